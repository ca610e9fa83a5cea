//! Keeps each swarm at its number, with waves that come from a ring around the ship.

use super::crowd::{self, Crowd};
use super::forces::Forces;
use crate::engine::pattern::{angle::turned, difficulty_of};
use crate::engine::{Anchor, Arena, Body, Crowding, Enemy, Entity, Handle, Motion, World, hash_as};
use crate::game::Run;
use crate::game::content::{EnemyKind, Horde, HordeEnemy};
use fastrand::Rng;
use glam::{Vec2, vec2};

/// What a 16:9 window shows. One of any other shape shows as much from corner to corner.
pub const HALF_VIEW: Vec2 = vec2(640.0, 360.0);
/// Enemies appear between these distances, which are outside any view.
pub const RING: (f32, f32) = (760.0, crowd::MAX_DISTANCE - 20.0);
/// The square pixels of ring for each member of a wave.
const AREA_PER_ENEMY: f32 = 900.0;
/// A small wave comes from one side, over this many degrees. A large one surrounds the ship.
const MIN_ARC: f32 = 80.0;
/// Stragglers are spread out as a wave of this many would be.
const RECYCLED_AS: f32 = 100.0;
/// This many fill the usual ring. The endless mode widens it for more.
const FULL_RING: f32 = 50_000.0;
/// In the endless mode, only the swarms of at least this many grow.
const LEAST_GROWING: f32 = 100.0;

#[derive(Clone)]
pub struct Waves {
    crowd: Crowd,
    /// The middle of the present wave.
    pub bearing: Vec2,
    /// The tick on which the endless mode began.
    pub endless_from: Option<u32>,
    /// What it multiplies the swarms' numbers by, and the size of the view and the ring.
    growth: f32,
    pub scale: f32,
    random: Rng,
}

hash_as!(Waves; |waves| (&waves.crowd.counts.0[..], waves.bearing, waves.endless_from, waves.random.get_seed()));

impl Waves {
    pub fn new(random: Rng) -> Waves {
        Waves { crowd: Crowd::default(), bearing: Vec2::X, endless_from: None, growth: 1.0, scale: 1.0, random }
    }

    /// A place in the ring, in the part that `count` enemies coming from `bearing` would fill.
    pub fn place(&mut self, bearing: Vec2, count: f32, arena: &Arena) -> Vec2 {
        let arc = (MIN_ARC + count * 0.3).min(360.0);
        let depth = (count * AREA_PER_ENEMY / (RING.0 * arc.to_radians())).clamp(60.0, RING.1 - RING.0);
        let outward = turned(bearing, f64::from((self.random.f32() - 0.5) * arc));
        arena.player.body.position + outward * ((RING.0 + depth * self.random.f32()) * self.scale)
    }

    /// The health that one of this kind has, if it appears now.
    fn health(&self, kind: &EnemyKind, horde: &Horde, arena: &Arena) -> i32 {
        let minutes = self.endless_from.map_or(0.0, |from| (arena.tick - from) as f32 / 3600.0);
        let hardening = horde.hardening.at(arena.tick) * (1.0 + minutes * horde.endless.map_or(0.0, |it| it.hardening));
        let toughness = horde.toughness[difficulty_of(arena.setup.rank)] * hardening;
        ((kind.enemy.health as f32 * toughness + 0.5) as i32).max(1)
    }

    pub fn add(&mut self, kind: &EnemyKind, body: Body, motion: Motion, run: &Run, world: &mut World) -> Handle {
        let health = self.health(kind, run.content.horde(), &world.arena);
        let handle = world.arena.entities.spawn(Entity::new(body, motion, kind.sprite, Enemy { health, ..kind.enemy }));
        *self.crowd.counts.of(kind.sprite) += u32::from(motion != Motion::Straight);
        if let Some(attack) = &kind.attack {
            world.add_attack(run.content.pattern(attack), Anchor::Enemy(handle), self.random.fork());
        }
        handle
    }

    /// Adds one that makes for the ship at exactly this speed.
    pub fn add_chaser(&mut self, enemy: &HordeEnemy, at: Vec2, speed: f32, run: &Run, world: &mut World) -> Handle {
        let heading = (world.arena.player.body.position - at).normalize_or_zero();
        let motion = Motion::Crowding(Crowding { speed, heading, ..enemy.motion });
        self.add(&enemy.kind, Body { position: at, velocity: heading * speed }, motion, run, world)
    }

    /// No two have quite the same speed, so none stays on top of another.
    pub fn spawn(&mut self, enemy: &HordeEnemy, position: Vec2, run: &Run, world: &mut World) -> Handle {
        let speed = enemy.motion.speed * (0.85 + 0.3 * self.random.f32());
        self.add_chaser(enemy, position, speed, run, world)
    }

    /// The crowd grows by the same share in each tick, and the view with it, so that it stays as dense.
    fn grow(&mut self, horde: &Horde, arena: &mut Arena) {
        let Some((from, endless)) = self.endless_from.zip(horde.endless) else { return };
        let numbers = horde.swarms.iter().map(|swarm| swarm.alive.at(arena.tick));
        let usual = numbers.filter(|&number| number >= LEAST_GROWING).sum::<f32>().max(1.0);
        let share = ((arena.tick - from) as f32 / endless.ticks as f32).min(1.0);
        self.growth = libm::powf((endless.alive as f32 / usual).max(1.0), share);
        self.scale = (usual * self.growth / usual.max(FULL_RING)).sqrt().max(1.0);
        arena.bounds.half_size = Vec2::splat(HALF_VIEW.length() * self.scale);
    }

    pub fn update(&mut self, horde: &Horde, forces: &Forces, run: &Run, world: &mut World) {
        let arena = &mut world.arena;
        self.grow(horde, arena);
        if arena.tick.is_multiple_of(crowd::TICKS_BETWEEN_UPDATES) {
            let jitter = vec2(self.random.f32(), self.random.f32());
            let tilt = turned(Vec2::X, f64::from(self.random.f32()) * 90.0);
            let grid = crowd::Grid::new(arena.player.body.position, self.scale, jitter, tilt);
            self.crowd.spread(&mut arena.entities[crowd::TABLE], grid, |winds| forces.blow(&grid, winds));
            self.recycle_stragglers(arena);
        }
        if !forces.is_lull() {
            self.send_wave(horde, run, world);
        }
    }

    /// A wave arrives over the first half of its time, and brings each swarm up to its number.
    fn send_wave(&mut self, horde: &Horde, run: &Run, world: &mut World) {
        let age = (world.arena.tick - 1) % horde.wave_ticks;
        if age == 0 {
            self.bearing = turned(Vec2::X, f64::from(self.random.f32()) * 360.0);
        }
        let Some(ticks_left) = (horde.wave_ticks / 2).checked_sub(age).filter(|&left| left > 0) else { return };
        for swarm in &horde.swarms {
            let usual = swarm.alive.at(world.arena.tick);
            let wanted = if usual >= LEAST_GROWING { usual * self.growth } else { usual };
            let missing = (wanted as u32).saturating_sub(*self.crowd.counts.of(swarm.enemy.kind.sprite));
            for _ in 0..missing / ticks_left {
                let position = self.place(self.bearing, wanted, &world.arena);
                self.spawn(&swarm.enemy, position, run, world);
            }
        }
    }

    /// Brings those left far behind round to the opposite side, which is where the ship is going.
    fn recycle_stragglers(&mut self, arena: &mut Arena) {
        let mut stragglers = std::mem::take(&mut self.crowd.stragglers);
        for row in stragglers.drain(..) {
            let mut enemy = arena.entities[crowd::TABLE].get(row);
            let bearing = (arena.player.body.position - enemy.body.position).normalize_or_zero();
            enemy.body.position = self.place(bearing, RECYCLED_AS, arena);
            arena.entities[crowd::TABLE].set(row, &enemy);
        }
        self.crowd.stragglers = stragglers;
    }
}
