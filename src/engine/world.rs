//! The engine's world, and its tick.

use super::{
    Anchor, Arena, Bounds, Collisions, EmitterId, EngineOptions, Kind, Listener, Probe, Scripts, Setup, Side, System,
    TableId, hash_as, move_lasers, move_tails, touch_lasers, touch_tails,
};
use crate::engine::pattern::Program;
use fastrand::Rng;
use glam::Vec2;
use std::sync::Arc;

#[derive(Clone)]
pub struct World {
    pub arena: Arena,
    pub scripts: Scripts,
    collisions: Collisions,
}

// This covers all that decides what happens next.
hash_as!(World; |world| (&world.arena, &world.scripts));

impl World {
    pub fn new(setup: Setup, bounds: Bounds, options: EngineOptions) -> World {
        let arena = Arena::new(setup, bounds, options);
        World { arena, scripts: Scripts::default(), collisions: Collisions::default() }
    }

    /// Runs the tick `arena.tick`. The game counts that up first, and moves the player.
    pub fn tick(&mut self, game: &mut impl Listener, probe: &mut dyn Probe) {
        let World { arena, scripts, collisions } = self;

        scripts.run(arena, probe);
        probe.lap(System::Scripts);

        arena.aim_homing_shots();
        scripts.parents.aim_orbiters(&scripts.emitters, arena);
        arena.advance(Kind::Bullet);
        arena.advance(Kind::Shot);
        probe.lap(System::Bullets);
        arena.advance(Kind::Enemy);
        probe.lap(System::Enemies);
        move_lasers(&scripts.emitters, arena);
        move_tails(arena);
        scripts.start_on_wall(arena);
        probe.lap(System::Bullets);

        collisions.build_grid(arena);
        probe.lap(System::Grid);
        collisions.hit_enemies(arena, scripts, game);
        probe.lap(System::Hits);
        collisions.touch_player(&[Kind::Bullet, Kind::Enemy], arena, &scripts.patterns, game);
        touch_lasers(arena, &scripts.patterns, game);
        touch_tails(arena, &scripts.patterns, game);
        probe.lap(System::Contacts);
        arena.advance(Kind::Pickup);
        collisions.touch_player(&[Kind::Pickup], arena, &scripts.patterns, game);
        probe.lap(System::Pickups);

        arena.entities.used_tables().for_each(|table| table.remove_dead(arena.options.simd));
        probe.lap(System::RemoveDead);
    }

    /// Runs the next tick with no script and no collision: all that is flying carries on, and nothing is fired.
    pub fn coast(&mut self) {
        let World { arena, scripts, .. } = self;
        arena.tick += 1;
        scripts.parents.aim_orbiters(&scripts.emitters, arena);
        [Kind::Bullet, Kind::Enemy].into_iter().for_each(|kind| arena.advance(kind));
        move_lasers(&scripts.emitters, arena);
        move_tails(arena);
        arena.entities.used_tables().for_each(|table| table.remove_dead(arena.options.simd));
    }

    /// Starts a hostile pattern, with its own params.
    pub fn add_attack(&mut self, program: &Arc<Program>, anchor: Anchor, random: Rng) -> EmitterId {
        let pattern = self.scripts.patterns.load(program, Side::Hostile, &[]);
        let emitter = self.scripts.add_emitter(pattern, anchor, random);
        if let Anchor::Enemy(enemy) = anchor {
            self.scripts.set_full_health(emitter, self.arena.entities.get(enemy).map_or(1, |enemy| enemy.health()));
        }
        emitter
    }

    /// Changes how the world is stored and worked on, and nothing of what happens in it.
    pub fn set_options(&mut self, options: EngineOptions) {
        let old = std::mem::replace(&mut self.arena.options, options);
        if (old.layout, old.pad) != (options.layout, options.pad) {
            TableId::ALL.into_iter().for_each(|table| self.arena.entities[table].change_layout(&options));
        }
    }

    /// Whether nothing is left that could move or fire.
    pub fn is_finished(&self) -> bool {
        self.arena.entities.total() + self.arena.lasers.len() + self.arena.tails.len() + self.scripts.count() == 0
    }

    /// The cells of the broadphase as the last tick left them: each one's corner, side and population.
    pub fn occupied_cells(&self) -> impl Iterator<Item = (Vec2, f32, u32)> {
        self.collisions.search.occupied_cells()
    }
}
