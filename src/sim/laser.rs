//! Lasers: a thin warning line, then a beam whose hit shape is the capsule that is drawn.

use super::{
    arena::{Arena, Blast},
    entity::{Body, Sprite},
    event::Happening,
    hash,
    origin::{Blame, Culprit},
    rules::{PatternId, touch},
    script::{Parent, Scripts},
    ship::Stakes,
};
use crate::{pattern::look::Colour, problem::Place};
use glam::Vec2;
use std::hash::{Hash, Hasher};

/// A hostile laser is always announced for this long.
pub const LEAST_WARNING: u32 = 45;
/// As with a bullet, the edge of a beam is harmless.
const HIT_SHARE: f32 = 0.6;
const TICKS_BETWEEN_GRAZES: u32 = 8;

#[derive(Clone)]
pub struct Laser {
    pub pattern: PatternId,
    pub place: Place,
    /// It follows what fired it, and ends with it.
    pub parent: Parent,
    pub offset: Vec2,
    pub origin: Body,
    pub direction: Vec2,
    pub last_direction: Vec2,
    /// A cosine and a sine.
    pub turn: Vec2,
    pub length: f32,
    pub radius: f32,
    pub colour: Colour,
    /// The first and last ticks of its beam.
    pub lit: u32,
    pub end: u32,
    /// To each enemy on each tick. `None` if it is hostile.
    pub damage: Option<i32>,
}

impl Hash for Laser {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::vectors(&[self.offset, self.direction, self.turn, Vec2::new(self.length, self.radius)], state);
        (self.pattern, self.parent, self.origin, self.colour, self.lit, self.end, self.damage).hash(state);
    }
}

impl Laser {
    pub fn is_hostile(&self) -> bool {
        self.damage.is_none()
    }

    pub fn hit_radius(&self) -> f32 {
        self.radius * HIT_SHARE
    }

    /// As a body whose last step is the whole beam.
    pub fn beam(&self) -> Body {
        Body { position: self.origin.position + self.direction * self.length, velocity: self.direction * self.length }
    }

    /// Whether it came within `reach` of `ship` during the tick, so that a sweep cannot skip over the ship.
    fn reaches(&self, ship: &Body, reach: f32, was_lit: bool) -> bool {
        // Ahead of the origin and across the beam, now and a tick ago.
        let seen_from = |direction: Vec2, gap: Vec2| Vec2::new(gap.dot(direction), gap.perp_dot(direction));
        let gap = ship.position - self.origin.position;
        let (now, before) = (
            seen_from(self.direction, gap),
            seen_from(self.last_direction, gap - ship.velocity + self.origin.velocity),
        );
        let crossed = was_lit
            && now.y * before.y < 0.0
            && (0.0..=self.length).contains(&before.lerp(now, before.y / (before.y - now.y)).x);
        crossed || touch(&self.beam(), &Body::at(ship.position), reach).is_some()
    }
}

impl Arena {
    /// After everything that can carry one has moved.
    pub(super) fn swing_lasers(&mut self, scripts: &Scripts) {
        let mut lasers = std::mem::take(&mut self.lasers);
        lasers.retain_mut(|laser| {
            let Some(anchor) = scripts.position_of(laser.parent, self).filter(|_| self.tick <= laser.end) else {
                return false;
            };
            laser.origin =
                Body { position: anchor + laser.offset, velocity: anchor + laser.offset - laser.origin.position };
            (laser.last_direction, laser.direction) = (laser.direction, laser.turn.rotate(laser.direction).normalize());
            if self.tick == laser.lit && laser.is_hostile() {
                self.events.push(Happening::LaserLit, laser.origin, Sprite::new(0, laser.colour, laser.radius));
            }
            if let Some(damage) = laser.damage.filter(|_| self.tick >= laser.lit) {
                self.blasts.push(Blast { body: laser.beam(), radius: laser.radius, damage });
            }
            true
        });
        self.lasers = lasers;
    }

    pub(super) fn touch_lasers(&mut self) {
        for index in 0..self.lasers.len() {
            let (laser, ship, tuning) = (&self.lasers[index], self.ship.body, &self.content.tuning.ship);
            if !laser.is_hostile() || self.tick < laser.lit || self.is_ship_safe() || self.ship.stakes == Stakes::Absent
            {
                continue;
            }
            let comes_within = |radius| laser.reaches(&ship, radius + laser.hit_radius(), self.tick > laser.lit);
            if comes_within(tuning.hit_radius) {
                self.culprit = Some(Culprit {
                    blame: Blame::Laser(laser.pattern, laser.place),
                    body: ship,
                    sprite: Sprite::new(0, laser.colour, laser.radius),
                });
                self.hit_ship(1.0);
            } else if self.tick.is_multiple_of(TICKS_BETWEEN_GRAZES) && comes_within(tuning.graze_radius) {
                self.graze(ship, Sprite::default());
            }
        }
    }
}
