//! The world, as other programs see it.

use super::{
    Anchor, Columns, Config, EmitterId, Enemy, EnemyId, Event, Kind, Laser, OWN_ENEMY_LOOK, Pattern, Player, Problem,
    Requests, Sprite, Tail,
};
use crate::engine::{
    self, Body, Bounds, Digest, Durability, EngineOptions, Entity, Limits, Motion, Programs, Setup, Side, TableId,
    pattern::look::Colour,
};
use glam::Vec2;

/// In the order of `Kind`.
const KINDS: [engine::Kind; 3] = [engine::Kind::Bullet, engine::Kind::Shot, engine::Kind::Enemy];
const MARGIN: f32 = 64.0;
/// Unused patterns are looked for whenever this many emitters have been added, as that reads every bullet.
const EMITTERS_BETWEEN_CLEANUPS: u64 = 256;

/// A field with a player, and the emitters, bullets and enemies in it. It is `Send`, and a clone is a whole copy.
///
/// # Panics
/// Any method that is given a position or velocity which is not finite, or a radius which is negative or NaN, panics.
#[derive(Clone)]
pub struct World {
    world: engine::World,
    player: Player,
    weapons: Vec<engine::EmitterId>,
    emitters_added: u64,
}

#[track_caller]
fn finite(vector: Vec2, what: &str) -> Vec2 {
    assert!(vector.is_finite(), "{what} must be finite, and is {vector}");
    vector
}

#[track_caller]
fn radius(radius: f32) -> f32 {
    assert!(radius >= 0.0, "a radius cannot be {radius}");
    radius
}

fn entity_of(enemy: Enemy) -> Entity {
    let position = finite(enemy.position, "an enemy's position");
    let body = Body { position, velocity: finite(enemy.velocity, "an enemy's velocity") };
    let role = engine::Enemy { health: enemy.health, durability: Durability::Solid, user_data: [0; 3] };
    Entity::new(body, Motion::Straight, engine::Sprite::new(OWN_ENEMY_LOOK, Colour::White, radius(enemy.radius)), role)
}

impl World {
    /// An empty world, with the player in the middle. It panics if the field is under a pixel wide or high, or the
    /// rank is not from 0 to 1.
    pub fn new(config: Config) -> World {
        let size = finite(config.size, "the field's size");
        assert!(size.min_element() >= 1.0, "the field is too small: {size}");
        assert!((0.0..=1.0).contains(&config.rank), "the rank is from 0 to 1, and not {}", config.rank);
        let limits = if config.is_untrusted { Limits::UNTRUSTED } else { Limits::DEFAULT };
        let setup = Setup { limits, ..Setup::new(config.seed, config.rank) };
        let bounds = Bounds { centre: Vec2::ZERO, half_size: config.size / 2.0, margin: MARGIN };
        let mut world =
            engine::World::new(setup, bounds, EngineOptions { threads: config.threads, ..Default::default() });
        world.arena.events.max_per_kind = usize::MAX;
        let (position, aim) = (Vec2::ZERO, Vec2::NEG_Y);
        let player = Player { position, aim, is_firing: false, is_safe: false, hit_radius: 2.0, graze_radius: 20.0 };
        World { world, player, weapons: Vec::new(), emitters_added: 0 }
    }

    /// Runs the patterns, moves everything, and finds what has hit what.
    pub fn tick(&mut self) {
        let engine::World { arena, scripts, .. } = &mut self.world;
        let Player { position, aim, is_firing, is_safe, hit_radius, graze_radius } = self.player;
        let velocity = finite(position, "the player's position") - arena.player.body.position;
        let body = Body { position, velocity: if arena.tick == 0 { Vec2::ZERO } else { velocity } };
        let (hit_radius, graze_radius) = (radius(hit_radius), radius(graze_radius));
        let aim = aim.try_normalize().unwrap_or(arena.player.aim);
        arena.player =
            engine::Player { body, aim, is_present: true, is_safe, hit_radius, graze_radius, ..arena.player };
        for &weapon in &self.weapons {
            let pattern = scripts.emitters.get(weapon).map(|emitter| emitter.pattern);
            pattern.into_iter().for_each(|pattern| scripts.trigger(weapon, pattern, is_firing));
        }
        arena.events.clear();
        arena.tick += 1;
        self.world.tick(&mut (), &mut ());
        self.world.scripts.remove_finished_attacks(&self.world.arena);
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u32 {
        self.world.arena.tick
    }

    /// The player, as it was last set.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The player, to move it or change it for the next tick.
    pub fn player_mut(&mut self) -> &mut Player {
        &mut self.player
    }

    /// Starts `pattern` as an attack on the player. It first runs in the next tick, and faces down the field. The
    /// emitter is removed once its `run` has ended, and so have its lasers and the bullets that orbit it.
    ///
    /// On an enemy, the pattern's `health` is a share of what the enemy has now. Once the pattern has moved the enemy,
    /// it overrules [`World::set_enemy`]'s position and velocity.
    pub fn add_emitter(&mut self, pattern: &Pattern, anchor: Anchor) -> EmitterId {
        let anchor = match anchor {
            Anchor::Point(point) => engine::Anchor::Point(finite(point, "an emitter's position")),
            Anchor::Enemy(enemy) => engine::Anchor::Enemy(enemy.0),
        };
        let emitter = self.add(pattern, Side::Hostile, anchor);
        if let engine::Anchor::Enemy(enemy) = anchor
            && let Some(Enemy { health, .. }) = self.enemy(EnemyId(enemy))
        {
            self.world.scripts.set_full_health(emitter.0, health);
        }
        emitter
    }

    /// Gives the player `pattern` as a weapon. While [`Player::is_firing`] is set, its `run` starts again whenever it
    /// ends. A `run` under way always finishes, so write one volley and a `Wait`, and not an endless `Every`.
    pub fn add_weapon(&mut self, pattern: &Pattern) -> EmitterId {
        let weapon = self.add(pattern, Side::Player, engine::Anchor::Player);
        self.weapons.push(weapon.0);
        weapon
    }

    fn add(&mut self, pattern: &Pattern, side: Side, anchor: engine::Anchor) -> EmitterId {
        let engine::World { arena, scripts, .. } = &mut self.world;
        self.emitters_added += 1;
        if self.emitters_added.is_multiple_of(EMITTERS_BETWEEN_CLEANUPS) {
            scripts.reload(&Programs::new(), arena);
        }
        let pattern = scripts.patterns.load(&pattern.0, side, &[]);
        EmitterId(scripts.add_emitter(pattern, anchor, arena.setup.random(("emitter", self.emitters_added))))
    }

    /// Stops an emitter or a weapon, if it is still there. Its bullets fly on, and its lasers end.
    pub fn remove_emitter(&mut self, id: EmitterId) {
        self.world.scripts.emitters.remove(id.0);
        self.weapons.retain(|&weapon| weapon != id.0);
    }

    /// Restarts with a newly compiled `pattern` every emitter and weapon that runs an older one of the same path.
    /// Bullets in flight keep the old one. Call it when a file has been edited.
    pub fn replace_pattern(&mut self, Pattern(program): &Pattern) {
        self.world.scripts.reload(&Programs::from([(program.path.clone(), program.clone())]), &self.world.arena);
    }

    /// Adds an enemy.
    pub fn add_enemy(&mut self, enemy: Enemy) -> EnemyId {
        EnemyId(self.world.arena.entities.spawn(entity_of(enemy)))
    }

    /// The enemy as it is now, or `None` if it is gone.
    pub fn enemy(&self, id: EnemyId) -> Option<Enemy> {
        let entity @ Entity { body: Body { position, velocity }, sprite, .. } = self.world.arena.entities.get(id.0)?;
        Some(Enemy { position, velocity, radius: sprite.radius(), health: entity.health() })
    }

    /// How to draw an enemy that a pattern has spawned. `None` if it is one that you added, or is gone.
    pub fn spawned_sprite(&self, id: EnemyId) -> Option<Sprite> {
        let enemy = self.world.arena.entities.get(id.0).filter(|enemy| enemy.sprite.look() != OWN_ENEMY_LOOK)?;
        Some(Sprite::of_enemy(enemy.sprite, enemy.body.velocity.try_normalize().unwrap_or(Vec2::Y)))
    }

    /// Every enemy, also those that patterns have spawned.
    pub fn enemies(&self) -> impl Iterator<Item = (EnemyId, Enemy)> {
        let table = &self.world.arena.entities[TableId::StraightEnemies];
        table.rows().map(|row| EnemyId(table.handle(row))).filter_map(|id| Some((id, self.enemy(id)?)))
    }

    /// Steers, moves, resizes or heals an enemy, if it is still there. It keeps its id and its emitters.
    pub fn set_enemy(&mut self, id: EnemyId, enemy: Enemy) {
        let changed = Entity { generation: id.0.generation, ..entity_of(enemy) };
        self.world
            .arena
            .entities
            .update(id.0, |entity| *entity = Entity { sprite: entity.sprite.resized(enemy.radius), ..changed });
    }

    /// Removes an enemy, if it is still there, with no event.
    pub fn remove_enemy(&mut self, id: EnemyId) {
        self.world.arena.entities.remove(id.0);
    }

    /// Removes the hostile bullets and tails, and the hostile lasers that start, `within` this of `centre`. Gives how many
    /// visible bullets there were. With `f32::INFINITY` it clears the field.
    pub fn clear_bullets(&mut self, centre: Vec2, within: f32) -> usize {
        let max_events = std::mem::take(&mut self.world.arena.events.max_per_kind);
        let (cleared, _) = self.world.arena.cancel_bullets(finite(centre, "the centre"), radius(within), 0);
        self.world.arena.events.max_per_kind = max_events;
        cleared as usize
    }

    /// How many there are of `kind`, hidden bullets too.
    pub fn count(&self, kind: Kind) -> usize {
        self.world.arena.entities.count(KINDS[kind as usize])
    }

    /// The tables of `kind`. There is one for each way of moving that is in use. Nothing is copied.
    pub fn columns(&self, kind: Kind) -> impl Iterator<Item = Columns<'_>> {
        let arena = &self.world.arena;
        arena.entities.of_kind(KINDS[kind as usize]).filter_map(|table| Columns::of(table, arena))
    }

    /// Every `tail` and `trail`, except those of `Hidden` bullets.
    pub fn tails(&self) -> impl Iterator<Item = Tail<'_>> {
        self.world.arena.tails.iter().filter(|tail| !tail.sprite.is_hidden()).map(|tail| Tail::of(tail, self.ticks()))
    }

    /// Every laser, lit or not.
    pub fn lasers(&self) -> impl Iterator<Item = Laser> {
        self.world.arena.lasers.iter().map(|laser| Laser {
            start: laser.origin.position,
            end: laser.beam().position,
            radius: laser.radius,
            rgb: laser.colour.rgb(),
            is_lit: self.ticks() >= laser.lit,
            is_hostile: laser.is_hostile(),
        })
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.world.arena.events.as_slice().iter().filter_map(Event::of)
    }

    /// What the last tick's patterns ask you to do to the player, and the items that they ask you to drop.
    pub fn requests(&self) -> Requests<'_> {
        let engine::Requests { pull, holds_player, ref items, .. } = self.world.arena.requests;
        Requests { pull, holds_player, items }
    }

    /// Why each stopped pattern was stopped: it passed a limit, or worked out a number that is not finite. All its
    /// emitters stop, later ones too, until it is compiled again and given to [`World::replace_pattern`].
    pub fn errors(&self) -> impl Iterator<Item = Problem> {
        self.world.scripts.patterns.errors().map(Problem::new)
    }

    /// A checksum of the state, to tell whether two worlds are still in step. Compare only those
    /// of one release.
    pub fn hash(&self) -> u64 {
        let Player { position, aim, is_firing, is_safe, hit_radius, graze_radius } = self.player;
        Digest::of((&self.world, position, aim, is_firing, is_safe, hit_radius, graze_radius, self.emitters_added))
    }
}
