//! What follows from moving: shots and blasts against enemies, and everything against the player.
//! Threads may find what touches what, but all of this runs on one, in the order of the rows.

use super::{
    Arena, Blast, Circle, Contact, Enemy, EnemySearch, Entity, EventKind, Fields, Handle, HitBehaviour, Id, Kind,
    Limit, Listener, PatternId, Patterns, Scripts, TableId, coming_up, for_each_block, meet_player, rows_in,
};
use crate::problem::Place;

/// A shot picks this many enemies from those it met, one by one, before sorting the rest would pay.
const PICKS_BEFORE_SORTING: usize = 4;
/// Touches that each enemy adds to the limit, so that it never forbids a few blasts over a whole field of them.
const TOUCHES_PER_ENEMY: usize = 8;
const SHOTS_PREFETCHED: usize = 16;

/// Scratch buffers, kept between ticks so that a tick allocates nothing.
#[derive(Clone, Default)]
pub struct Collisions {
    pub search: EnemySearch,
    shots: Vec<Circle>,
    /// The shots that stop being harmless in this tick, and so hit what they already overlap.
    armed: Vec<Id>,
    met: Vec<Meeting>,
    ids: Vec<Id>,
    killed: Vec<Id>,
    rows: Vec<u32>,
    /// How often shots and blasts have touched an enemy in this tick.
    touches: usize,
}

/// A limit that a pattern has passed, and the step to blame.
type Runaway = (Limit, PatternId, Place);

/// When a shot met an enemy, and which, packed to sort by time: the time's bits above the enemy's id. A negative time
/// counts as 0.
type Meeting = u64;

fn meeting(time: f32, enemy: Id) -> Meeting {
    u64::from((time.to_bits() as i32).max(0) as u32) << 32 | u64::from(enemy.0)
}

fn circle_of(blast: &Blast) -> Circle {
    Circle { body: blast.body, radius: blast.radius, id: Id::default() }
}

impl Collisions {
    /// Puts the enemies in the grid, if anything is going to look for them.
    pub fn build_grid(&mut self, arena: &Arena) {
        self.shots.clear();
        self.armed.clear();
        for table in arena.entities.of_kind(Kind::Shot) {
            table.for_each(|row, body, sprite| {
                let id = Id::new(table.id, row);
                self.shots.extend(arena.is_harmful(id, sprite).then_some(Circle::new(body, sprite, id)));
                self.armed.extend((arena.paints.of(id, sprite).hurts_from == arena.tick).then_some(id));
            });
        }
        let searches = self.shots.iter().copied().chain(arena.blasts.iter().map(circle_of));
        self.search.prepare(searches, arena.enemies_collide, (&arena.entities, arena.bounds, &arena.options));
    }

    pub fn hit_enemies(&mut self, arena: &mut Arena, scripts: &mut Scripts, game: &mut impl Listener) {
        // The sort is stable, so the first of a shot's entries is how it began the tick.
        arena.changed_shots.sort_by_key(|&(id, _)| id);
        if let Err((limit, pattern, place)) = self.land_shots_and_blasts(arena, scripts, game) {
            scripts.stop_runaway(pattern, limit, place, arena);
        }
        arena.changed_shots.clear();
        arena.blasts.clear();
        if arena.enemies_collide {
            self.search.pairs(&arena.entities, &mut self.ids);
            self.damage_found(i32::MAX, arena, game);
        }
    }

    /// After a pattern has passed a limit, nothing else lands in that tick.
    fn land_shots_and_blasts(
        &mut self,
        arena: &mut Arena,
        scripts: &mut Scripts,
        game: &mut impl Listener,
    ) -> Result<(), Runaway> {
        let max_touches = arena.setup.limits.touches + arena.entities.count(Kind::Enemy) * TOUCHES_PER_ENEMY;
        self.touches = 0;
        for index in 0..self.shots.len() {
            if index % SHOTS_PREFETCHED == 0 {
                let coming = index..self.shots.len().min(index + SHOTS_PREFETCHED);
                self.search.prefetch(coming.start, &self.shots[coming], &arena.entities);
            }
            self.find_new_touches(index, arena);
            if self.touches > max_touches {
                blame_shot(Limit::Touches, self.shots[index].id, arena, scripts)?;
            }
            if self.met.is_empty() {
                continue;
            }
            let (shot, before) = (self.shots[index].id, arena.damage_dealt);
            let source = arena.entities[shot.table()].storage().0.role(shot.row() as usize).source();
            self.land_shot(shot, arena, scripts, game)?;
            source.iter().for_each(|source| scripts.patterns.add_damage(source.pattern, arena.damage_dealt - before));
        }
        for index in 0..arena.blasts.len() {
            let (blast, earlier) = (arena.blasts[index], self.ids.len());
            let search = (self.shots.len() + index, &circle_of(&blast));
            self.search.touching(search, &arena.entities, &mut self.ids, |enemy, _| enemy);
            self.touches += self.ids.len() - earlier;
            if blast.is_continued && self.touches <= max_touches {
                continue;
            } else if earlier > 0 {
                self.ids.sort_unstable();
                self.ids.dedup();
            }
            let before = arena.damage_dealt;
            self.damage_found(blast.damage, arena, game);
            blast
                .step
                .iter()
                .for_each(|&(pattern, _)| scripts.patterns.add_damage(pattern, arena.damage_dealt - before));
            if let Some((pattern, place)) = blast.step.filter(|_| self.touches > max_touches) {
                return Err((Limit::Touches, pattern, place));
            }
        }
        Ok(())
    }

    /// Only the order of the deaths can matter, so only they are sorted.
    fn damage_found(&mut self, damage: i32, arena: &mut Arena, game: &mut impl Listener) {
        for run in self.ids.chunk_by(Id::has_same_table) {
            let hit = arena.entities[run[0].table()].damage(run, damage, &mut self.killed);
            arena.damage_dealt = arena.damage_dealt.saturating_add(hit * damage as u64);
        }
        self.killed.sort_unstable();
        self.killed.dedup();
        self.killed.iter().for_each(|&enemy| report_death(enemy, arena, game));
        for run in self.killed.chunk_by(Id::has_same_table) {
            self.rows.extend(run.iter().map(|enemy| enemy.row()));
            arena.entities[run[0].table()].remove(&self.rows);
            self.rows.clear();
        }
        self.killed.clear();
        for enemy in self.ids.drain(..) {
            if !arena.events.has_room(EventKind::EnemyHit) {
                break;
            } else if arena.entities.is_live(enemy) {
                arena.events.push_for(EventKind::EnemyHit, enemy, &arena.entities);
            }
        }
    }

    /// Fills `met`. A shot hits an enemy on the tick that they begin to overlap, so it needs no list of those it has
    /// pierced.
    fn find_new_touches(&mut self, index: usize, Arena { entities, changed_shots, .. }: &Arena) {
        let shot = self.shots[index];
        let is_new = |id: Id| entities[id.table()].is_new(id.row());
        let changed = changed_shots.get(changed_shots.partition_point(|&(id, _)| id < shot.id));
        let before = changed.filter(|&&(id, _)| id == shot.id).map(|&(_, sprite)| sprite);
        self.met.clear();
        let has_appeared = is_new(shot.id) || self.armed.binary_search(&shot.id).is_ok();
        if has_appeared || before.is_some() {
            self.search.touching((index, &shot), entities, &mut self.met, |enemy, time| meeting(time, enemy));
        } else {
            let begun = |enemy, time| if time >= 0.0 || is_new(enemy) { meeting(time, enemy) } else { Meeting::MAX };
            self.search.touching((index, &shot), entities, &mut self.met, begun);
        }
        self.touches += self.met.len();
        self.met.retain(|&meeting| meeting != Meeting::MAX);
        // What it overlapped as the tick began is decided by the size that it had then.
        if let Some(before) = before.filter(|before| !before.is_hidden() && !has_appeared) {
            let old = Circle { radius: before.radius(), ..shot };
            let overlapped = |id: Id| old.touch(&entities[id.table()].circle(id.row())).is_some_and(|time| time < 0.0);
            let is_fresh = |enemy| entities.is_live(enemy) && (is_new(enemy) || !overlapped(enemy));
            self.met.retain(|&meeting| is_fresh(Id(meeting as u32)));
        }
    }

    /// Hits the enemies in `met`, in the order that the shot meets them, until it ends.
    fn land_shot(
        &mut self,
        shot: Id,
        arena: &mut Arena,
        scripts: &mut Scripts,
        game: &mut impl Listener,
    ) -> Result<(), Runaway> {
        let mut last = None;
        for pick in 0..self.met.len() {
            if pick == PICKS_BEFORE_SORTING {
                self.met.sort_unstable();
            }
            let later = self.met.iter().map(|&meeting| if Some(meeting) > last { meeting } else { Meeting::MAX });
            let next =
                if pick < PICKS_BEFORE_SORTING { later.fold(Meeting::MAX, Meeting::min) } else { self.met[pick] };
            last = Some(next);
            let (time, enemy) = (f32::from_bits((next >> 32) as u32), Id(next as u32));
            if !arena.entities.is_live(enemy) {
                continue;
            }
            let reaction = arena.entities[shot.table()].on_hit(shot.row(), Contact::Touch);
            damage_enemy(enemy, reaction.damage.unwrap_or(0), arena, game);
            if reaction.runs_on_hit {
                let entity = arena.entities.at(shot);
                if !scripts.start_on_hit(shot, &entity, time, arena.random.fork(), &arena.setup.limits) {
                    blame_shot(Limit::Scripts, shot, arena, scripts)?;
                }
            }
            if reaction.ends {
                arena.entities[shot.table()].remove(&[shot.row()]);
                break;
            }
        }
        Ok(())
    }

    /// Tests exactly those of `kinds` that their move marked as near the player.
    pub fn touch_player(&mut self, kinds: &[Kind], arena: &mut Arena, patterns: &Patterns, game: &mut impl Listener) {
        if !arena.player.is_present {
            return;
        }
        for table in kinds.iter().flat_map(|&kind| TableId::of_kind(kind)) {
            let marks = arena.entities[table].marks();
            if marks.is_empty() {
                continue;
            }
            let list = |block: usize| self.rows.extend(rows_in(block, marks[block].near));
            for_each_block(marks, arena.options.simd, |marks| marks.near != 0, list);
            for (index, &row) in self.rows.iter().enumerate() {
                let coming = coming_up(&self.rows, index);
                coming.iter().for_each(|&row| arena.entities[table].prefetch(row, Fields::BodyAndRole));
                meet_player(Id::new(table, row), arena, patterns, game);
            }
            self.rows.clear();
        }
    }
}

/// Fails, unless no pattern fired the shot.
fn blame_shot(limit: Limit, shot: Id, arena: &Arena, scripts: &Scripts) -> Result<(), Runaway> {
    let source = arena.entities.at(shot).role.source();
    source.map_or(Ok(()), |source| Err((limit, source.pattern, scripts.patterns.bullet_origin(source).place)))
}

fn damage_enemy(enemy: Id, damage: i32, arena: &mut Arena, game: &mut impl Listener) {
    arena.damage_dealt = arena.damage_dealt.saturating_add(damage as u64);
    if arena.entities[enemy.table()].on_hit(enemy.row(), Contact::Damage(damage)).ends {
        kill_enemy(enemy, arena, game);
    } else {
        arena.events.push_for(EventKind::EnemyHit, enemy, &arena.entities);
    }
}

/// Removes a live enemy as if it had been shot.
pub fn kill_enemy(enemy: Id, arena: &mut Arena, game: &mut impl Listener) {
    report_death(enemy, arena, game);
    arena.entities[enemy.table()].remove(&[enemy.row()]);
}

#[inline]
fn report_death(id: Id, arena: &mut Arena, game: &mut impl Listener) {
    game.enemy_died(id, Enemy::from_role(&arena.entities[id.table()].storage().0.role(id.row() as usize)), arena);
    arena.events.push_for(EventKind::EnemyDied, id, &arena.entities);
    if let Some(deaths) = &mut arena.deaths {
        let Entity { body, generation, .. } = arena.entities.at(id);
        deaths.push((Handle { id, generation }, body.position));
    }
}
