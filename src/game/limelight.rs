//! The limelight, which roams a stage, and the applause that is won in it. Applause multiplies every score.

use super::content::LimelightTuning;
use crate::engine::{Body, hash_as};
use glam::Vec2;

/// The share of the way to its path that the light covers in a tick, so that it never jumps from one path to another.
const EASING: f32 = 0.04;
/// At the top, applause can still grow by this much of a level, so that a step out of the light does not lose it.
const HEADROOM: f32 = 0.999;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Limelight {
    /// While it is off, applause is neither won nor lost.
    pub is_on: bool,
    pub body: Body,
    pub has_ship: bool,
    /// In levels, from 0.
    pub applause: f32,
    ticks_outside: u32,
    /// The level at the start of the last tick.
    last_level: u32,
}

hash_as!(Limelight; |it| (it.is_on, it.body.position, it.applause, it.ticks_outside));

impl Limelight {
    #[inline]
    pub fn multiplier(&self) -> u32 {
        1 + self.applause as u32
    }

    /// For a graze or a kill. Each level takes more of them than the last.
    #[inline]
    pub fn applaud(&mut self, tuning: &LimelightTuning) {
        if self.has_ship {
            let share = 1.0 / (tuning.claps_per_level * self.multiplier()) as f32;
            self.applause = (self.applause + share).min((tuning.levels - 1) as f32 + HEADROOM);
        }
    }

    /// For a bomb.
    pub fn halve_applause(&mut self) {
        self.applause /= 2.0;
    }

    /// Call on each tick of a stage. With no `goal` the light is off. Gives whether the multiplier has gone up.
    pub fn follow(&mut self, goal: Option<Vec2>, ship: Body, tuning: &LimelightTuning) -> bool {
        let velocity = goal.map_or(Vec2::ZERO, |goal| (goal - self.body.position) * EASING);
        (self.is_on, self.body) = (goal.is_some(), Body { position: self.body.position + velocity, velocity });
        self.has_ship = self.is_on && ship.is_within(self.body.position, tuning.radius);
        self.ticks_outside = if self.has_ship { 0 } else { self.ticks_outside + u32::from(self.is_on) };
        if self.is_on && self.ticks_outside > tuning.patience_ticks {
            self.applause = (self.applause - 1.0 / tuning.fade_ticks as f32).max(0.0);
        }
        let level = self.applause as u32;
        level > std::mem::replace(&mut self.last_level, level)
    }
}
