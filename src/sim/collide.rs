//! What follows from moving: shots against enemies, blasts, and everything against the ship.
//! All of it runs on one thread, in slot order.

use super::{
    arena::{Arena, Blast, Outcome},
    entity::{Body, Sprite},
    event::Happening,
    grid::Circle,
    origin::{Blame, Culprit},
    rules::{Contact, Effect, Role, touch},
    script::{Pose, Scripts},
    search::Search,
    ship::Stakes,
    store::{Handle, Id, Kind, TableId},
};

/// A shot picks this many enemies from those it met, one by one, before sorting the rest would pay.
const PICKS_BEFORE_SORTING: usize = 4;
const SHOTS_WARMED: usize = 16;

/// Holds nothing between ticks but room to work in.
#[derive(Clone, Default)]
pub struct Collisions {
    pub search: Search,
    shots: Vec<Circle>,
    met: Vec<Meeting>,
    ids: Vec<Id>,
    slain: Vec<Id>,
    slots: Vec<u32>,
    near: Vec<(Body, Sprite)>,
}

/// The bits of a time from 0 to 1, which sort as it does, above those of the enemy met then. An earlier time counts as 0.
type Meeting = u64;

fn meeting(time: f32, enemy: Id) -> Meeting {
    u64::from((time.to_bits() as i32).max(0) as u32) << 32 | u64::from(enemy.to_bits())
}

fn parts(meeting: Meeting) -> (f32, Id) {
    (f32::from_bits((meeting >> 32) as u32), Id::from_bits(meeting as u32))
}

impl Blast {
    fn circle(&self) -> Circle {
        Circle { body: self.body, radius: self.radius, id: Id::default() }
    }
}

impl Collisions {
    /// Puts the enemies in the grid, if anything is going to look for them.
    pub fn sort_enemies(&mut self, arena: &Arena) {
        self.shots.clear();
        for table in arena.entities.of_kind(Kind::Shot) {
            table.visit(|slot, body, sprite| {
                let shot = Circle { body, radius: sprite.radius(), id: Id::new(table.id, slot) };
                self.shots.extend((!sprite.is_hidden()).then_some(shot));
            });
        }

        let searches = self.shots.iter().copied().chain(arena.blasts.iter().map(Blast::circle));
        self.search.prepare(searches, arena);
    }

    pub fn hit_enemies(&mut self, arena: &mut Arena, scripts: &mut Scripts) {
        for index in 0..self.shots.len() {
            if index % SHOTS_WARMED == 0 {
                self.search.grid.warm(&self.shots[index..self.shots.len().min(index + SHOTS_WARMED)]);
            }
            self.land_shot(index, arena, scripts);
        }
        for index in 0..arena.blasts.len() {
            let blast = arena.blasts[index];
            self.search.touching(self.shots.len() + index, &blast.circle(), arena, &mut self.ids, |enemy, _| enemy);
            self.damage_found(blast.damage, arena);
        }
        arena.blasts.clear();
        if arena.enemies_collide {
            self.search.pairs(arena, |first, second| self.ids.extend([first, second]));
            self.damage_found(i32::MAX, arena);
        }
    }

    /// Only the order of the deaths can matter, so only they are sorted.
    fn damage_found(&mut self, damage: i32, arena: &mut Arena) {
        for run in self.ids.chunk_by(|a, b| a.shares_table_with(*b)) {
            let hit = arena.entities[run[0].table()].damage(run, damage, &mut self.slain);
            arena.tally.damage = arena.tally.damage.saturating_add(hit * damage as u64);
        }
        self.slain.sort_unstable();
        self.slain.dedup();
        self.slain.iter().for_each(|&enemy| arena.leave_remains(enemy));
        for run in self.slain.chunk_by(|a, b| a.shares_table_with(*b)) {
            self.slots.extend(run.iter().map(|enemy| enemy.slot()));
            arena.entities[run[0].table()].remove(&self.slots);
            self.slots.clear();
        }
        self.slain.clear();
        for enemy in self.ids.drain(..) {
            if !arena.events.wants(Happening::EnemyHit) {
                break;
            } else if arena.entities.is_live(enemy) {
                arena.report(Happening::EnemyHit, enemy);
            }
        }
    }

    /// A shot hits an enemy on the tick that they begin to overlap, so it needs no list of those it
    /// has pierced. It takes them in the order that it meets them.
    fn land_shot(&mut self, index: usize, arena: &mut Arena, scripts: &mut Scripts) {
        let shot = self.shots[index];
        let is_fresh = |id: Id| arena.entities[id.table()].is_fresh(id.slot());
        self.met.clear();
        if is_fresh(shot.id) {
            self.search.touching(index, &shot, arena, &mut self.met, |enemy, time| meeting(time, enemy));
        } else {
            let begun = |enemy, time| if time >= 0.0 || is_fresh(enemy) { meeting(time, enemy) } else { Meeting::MAX };
            self.search.touching(index, &shot, arena, &mut self.met, begun);
            self.met.retain(|&meeting| meeting != Meeting::MAX);
        }
        let mut last = None;
        for pick in 0..self.met.len() {
            let next = if pick < PICKS_BEFORE_SORTING {
                self.met.iter().map(|&meeting| if Some(meeting) > last { meeting } else { Meeting::MAX }).min()
            } else {
                if pick == PICKS_BEFORE_SORTING {
                    self.met.sort_unstable();
                }
                Some(self.met[pick])
            };
            last = next;
            let Some((time, enemy)) = next.map(parts) else { break };
            if !arena.entities.is_live(enemy) {
                continue;
            }
            let reaction = arena.entities[shot.id.table()].hit(shot.id.slot(), Contact::Touch);
            if let Effect::Hurt { damage, detonates } = reaction.effect {
                hurt(enemy, damage, arena);
                if detonates {
                    detonate(shot.id, time, arena, scripts);
                }
            }
            if reaction.ends {
                arena.destroy(shot.id);
                break;
            }
        }
    }

    /// Tests exactly those of `kinds` that their move marked as near the ship.
    pub fn touch_ship(&mut self, kinds: &[Kind], arena: &mut Arena) {
        if arena.ship.stakes == Stakes::Absent || arena.outcome == Outcome::Lost {
            return;
        }
        for table in kinds.iter().flat_map(|&kind| TableId::of_kind(kind)) {
            arena.entities[table].near_ship(&mut self.slots);
            arena.entities[table].gather(&self.slots, &mut self.near);
            for (slot, (body, sprite)) in self.slots.drain(..).zip(self.near.drain(..)) {
                meet_ship(Id::new(table, slot), body, sprite, arena);
            }
        }
    }
}

fn hurt(enemy: Id, damage: i32, arena: &mut Arena) {
    arena.tally.damage = arena.tally.damage.saturating_add(damage as u64);
    if arena.entities[enemy.table()].hit(enemy.slot(), Contact::Damage(damage)).ends {
        arena.destroy(enemy);
    } else {
        arena.report(Happening::EnemyHit, enemy);
    }
}

/// `time` is how far through the tick the hit came.
fn detonate(id: Id, time: f32, arena: &mut Arena, scripts: &mut Scripts) {
    let entity = arena.entities.read(id);
    let Role::Shot(shot) = entity.role else { return };
    let pose = Pose { position: entity.body.position - entity.body.velocity * (1.0 - time), heading: entity.heading() };
    scripts.detonate(Handle { id, generation: entity.tag.generation }, &shot, pose, arena.random.fork());
}

impl Arena {
    /// The exact test, for something of `kind` that came near the ship.
    #[inline]
    pub fn contact(&self, kind: Kind, body: &Body, sprite: Sprite) -> Option<Contact> {
        let tuning = &self.content.tuning;
        let comes_within = |reach| touch(body, &self.ship.body, reach).is_some();
        match kind {
            Kind::Pickup => comes_within(tuning.items.speed).then_some(Contact::Touch),
            _ if self.is_ship_safe() => None,
            Kind::Enemy => comes_within(tuning.ship.hit_radius + sprite.body_radius()).then_some(Contact::Touch),
            _ if sprite.is_hidden() => None,
            _ if comes_within(tuning.ship.hit_radius + sprite.hit_radius()) => Some(Contact::Touch),
            _ => comes_within(tuning.ship.graze_radius + sprite.hit_radius()).then_some(Contact::Graze),
        }
    }
}

fn meet_ship(id: Id, body: Body, sprite: Sprite, arena: &mut Arena) {
    let kind = id.table().kind();
    let Some(contact) = arena.contact(kind, &body, sprite) else { return };
    let reaction = arena.entities[id.table()].hit(id.slot(), contact);
    match reaction.effect {
        Effect::Hurt { .. } => {
            // Within a swarm this is every few rows, and only the first of a tick is kept.
            if arena.events.count(Happening::ShipHit) == 0 {
                let unnamed = Blame::Other(if kind == Kind::Enemy { "an enemy" } else { "a bullet" });
                arena.culprit = Some(Culprit {
                    blame: arena.entities.read(id).role.source().map_or(unnamed, Blame::Bullet),
                    body,
                    sprite,
                });
            }
            arena.hit_ship(if kind == Kind::Enemy { (sprite.radius() / 5.0).clamp(1.0, 3.0) } else { 1.0 })
        }
        Effect::Graze => arena.graze(body, sprite),
        Effect::None => {}
    }
    match kind {
        _ if !reaction.ends => {}
        Kind::Pickup => arena.destroy(id),
        _ => arena.entities[id.table()].remove(&[id.slot()]),
    }
}
