//! Enemies that arrive together, in a shape: rings, walls, stampedes and streams.

use super::crowd::MAX_DISTANCE;
use super::waves::{RING, Waves};
use crate::engine::pattern::angle::turned;
use crate::engine::{Arena, Body, Motion, TableId, World};
use crate::game::Run;
use crate::game::content::{Formation, HordeEnemy};
use fastrand::Rng;
use glam::Vec2;
use std::f32::consts::TAU;

/// Between neighbours, in their radii.
const SPACING: f32 = 2.1;
const WALL_LENGTH: f32 = 2000.0;
/// A wall has a gate in each stretch of this length.
const WALL_STRETCH: f32 = 400.0;
const GATE: f32 = 70.0;
/// A stampede is this many times as long as it is wide.
const HERD_LENGTH: f32 = 2.5;
const STREAM_TICKS: u32 = 480;
const STREAM_WIDTH: f32 = 50.0;

/// A formation that is arriving. Only a stream takes more than a tick.
#[derive(Clone)]
pub struct Arrival {
    pub formation: Formation,
    pub enemy: HordeEnemy,
    pub count: u32,
    /// The side that it comes from.
    pub bearing: Vec2,
    pub age: u32,
}

impl Arrival {
    /// Gives whether more are to come.
    pub fn update(&mut self, waves: &mut Waves, random: &mut Rng, run: &Run, world: &mut World) -> bool {
        let Arrival { formation, ref enemy, count, bearing, age } = *self;
        let (ship, distance) = (world.arena.player.body.position, RING.0 * waves.scale);
        let (spacing, speed) = (enemy.kind.sprite.radius() * SPACING, enemy.motion.speed);
        let mut march = |across: f32, back: f32, speed: f32| {
            let position = ship + bearing * (distance + back) + bearing.perp() * across;
            waves.add(&enemy.kind, Body { position, velocity: -bearing * speed }, Motion::Straight, run, world);
        };
        match formation {
            Formation::Wall => {
                let (in_row, first_gate) = ((WALL_LENGTH / spacing) as u32 + 1, random.f32() * WALL_STRETCH);
                let places = (0..count * 2).map(|place| ((place % in_row) as f32 * spacing, (place / in_row) as f32));
                let places = places.filter(|(along, _)| (along + first_gate) % WALL_STRETCH >= GATE);
                for (along, row) in places.take(count as usize) {
                    march(along - WALL_LENGTH / 2.0, row * spacing, speed);
                }
            }
            Formation::Stampede => {
                let radius = spacing * (count as f32 / HERD_LENGTH).sqrt() * 0.6;
                for _ in 0..count {
                    let at = turned(Vec2::X, f64::from(random.f32()) * 360.0) * (radius * random.f32().sqrt());
                    march(at.x, (at.y + radius) * HERD_LENGTH, speed * (0.96 + 0.08 * random.f32()));
                }
            }
            Formation::Ring => {
                // Its rows start half full, so that they fill as it closes.
                let in_row = count.div_ceil(count.div_ceil((TAU * distance / spacing / 2.0) as u32 + 1));
                for place in 0..count {
                    let way = turned(bearing, f64::from(place) * 360.0 / (f64::from(in_row) - 0.5));
                    let position = ship + way * (distance + (place / in_row) as f32 * spacing);
                    waves.add_chaser(enemy, position, speed, run, world);
                }
            }
            Formation::Stream => {
                // Its source swings from side to side, so that it winds.
                let source = turned(bearing, libm::sin(f64::from(age) * 0.035) * 9.0);
                for _ in count * age / STREAM_TICKS..count * (age + 1) / STREAM_TICKS {
                    let position = ship + source * distance + source.perp() * ((random.f32() - 0.5) * STREAM_WIDTH);
                    waves.add_chaser(enemy, position, speed, run, world);
                }
            }
        }
        self.age += 1;
        formation == Formation::Stream && self.age < STREAM_TICKS
    }
}

/// Removes the walls and stampedes that have gone by.
pub fn remove_passed(scale: f32, arena: &mut Arena) {
    let (ship, table) = (arena.player.body.position, &mut arena.entities[TableId::StraightEnemies]);
    let mut passed = Vec::new();
    table.for_each(|row, Body { position, velocity }, _| {
        let has_passed = (position - ship).dot(velocity.normalize_or_zero()) > MAX_DISTANCE * scale;
        passed.extend(has_passed.then_some(row));
    });
    table.remove(&passed);
}
