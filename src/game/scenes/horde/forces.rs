//! What moves the crowd beside its own will: the weapons' pushes, and the shapes that it takes for a while.

use super::crowd::{Grid, MAX_DISTANCE};
use crate::engine::{Digest, Push, StableHash};
use crate::game::content::CrowdShape;
use glam::Vec2;
use std::f32::consts::TAU;

const PUSH_TICKS: u32 = 12;
/// More at once are dropped, which bounds the work.
const MAX_PUSHES: usize = 64;
/// A shape is a wind of up to this many times an enemy's speed, toward the middle of its nearest band.
const SHAPE_STRENGTH: f32 = 1.9;
/// From one band to the next, in pixels.
const BAND: f32 = 250.0;
const SPIRAL_ARMS: f32 = 5.0;
/// This near the ship, enemies break out of a shape and make for it.
const BREAKING_RADIUS: f32 = 110.0;
/// In a lull the crowd keeps this far away.
const LULL_RADIUS: f32 = 330.0;

#[derive(Clone, Copy)]
pub struct Shaping {
    pub shape: CrowdShape,
    /// Where the ship was when it began.
    pub centre: Vec2,
    pub bearing: Vec2,
    pub last_tick: u32,
}

#[derive(Clone, Default)]
pub struct Forces {
    /// Each with its last tick.
    pushes: Vec<(Push, u32)>,
    pub shaping: Option<Shaping>,
    tick: u32,
}

impl StableHash for Forces {
    fn add_to(&self, digest: &mut Digest) {
        self.pushes.iter().for_each(|(push, last)| digest.add((push.centre, push.radius, push.strength, last)));
        self.shaping.iter().for_each(|it| digest.add((it.shape as u8, it.centre, it.bearing, it.last_tick)));
    }
}

/// Like a sine, with a period of 1, but made of straight lines.
#[inline]
fn zigzag(turns: f32) -> f32 {
    (turns - turns.floor() - 0.5).abs() * 4.0 - 1.0
}

impl Forces {
    pub fn push(&mut self, push: Push) {
        self.pushes.extend((self.pushes.len() < MAX_PUSHES).then_some((push, self.tick + PUSH_TICKS)));
    }

    pub fn update(&mut self, tick: u32) {
        self.tick = tick;
        self.pushes.retain(|&(_, last)| tick <= last);
        self.shaping.take_if(|shaping| tick > shaping.last_tick);
    }

    /// No wave comes in one.
    pub fn is_lull(&self) -> bool {
        self.shaping.is_some_and(|shaping| shaping.shape == CrowdShape::Lull)
    }

    /// Adds to the wind in each cell of `grid`.
    pub fn blow(&self, grid: &Grid, winds: &mut [Vec2]) {
        for &(Push { centre, radius, strength }, _) in &self.pushes {
            grid.for_each_cell(centre, radius, |cell, at| {
                let (away, distance) = way_and_length(at - centre);
                winds[cell] += away * (strength * (3.0 - 3.0 * distance / radius).clamp(0.0, 1.0));
            });
        }
        if let Some(shaping) = self.shaping {
            let (seconds, band) = (self.tick as f32 / 60.0, BAND * grid.scale.sqrt());
            grid.for_each_cell(grid.ship, MAX_DISTANCE * grid.scale, |cell, at| {
                winds[cell] += shaping.wind(at, grid.ship, seconds, band) * SHAPE_STRENGTH;
            });
        }
    }
}

#[inline]
fn way_and_length(gap: Vec2) -> (Vec2, f32) {
    let length = (gap.length_squared() + 1.0).sqrt();
    (gap / length, length)
}

impl Shaping {
    #[inline]
    fn wind(&self, at: Vec2, ship: Vec2, seconds: f32, band: f32) -> Vec2 {
        let ((from_ship, gap), (away, distance)) = (way_and_length(at - ship), way_and_length(at - self.centre));
        let wind = match self.shape {
            CrowdShape::Lull => return from_ship * ((LULL_RADIUS - gap) / 40.0).clamp(0.0, 1.2),
            CrowdShape::Lanes => self.bearing * zigzag((at - self.centre).dot(self.bearing) / band),
            CrowdShape::Waves => away * zigzag(distance / band + seconds * 0.22),
            CrowdShape::Spiral => {
                let turns = libm::atan2f(away.y, away.x) * (SPIRAL_ARMS / TAU) + distance / band + seconds * 0.16;
                // Across the arm, which lies more and more around the middle as it goes out.
                let across = away / band + away.perp() * (SPIRAL_ARMS / TAU / distance);
                across.normalize_or_zero() * zigzag(turns)
            }
        };
        wind * (gap / BREAKING_RADIUS - 1.0).clamp(0.0, 1.0)
    }
}
