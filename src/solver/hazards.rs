//! All that could hurt the ship on one tick, and how near a ship comes to it.

use crate::engine::{Arena, Body, Id, Kind, Laser};
use crate::problem::grouped;
use glam::Vec2;

/// Gaps are measured up to this.
pub const FAR: f32 = 48.0;
const MAX_HAZARDS: usize = 30_000;

/// It covers the whole of its last step. `reach` is its radius and the ship's.
#[derive(Clone, Copy)]
pub struct Circle {
    pub body: Body,
    pub reach: f32,
}

/// How near to 0,0 a point came that ended a `step` at `end`.
#[inline(always)]
pub fn least_distance(end: Vec2, step: Vec2) -> f32 {
    let back = (end.dot(step) / (step.length_squared() + 1e-9)).clamp(0.0, 1.0);
    (end - step * back).length()
}

impl Circle {
    /// Whether it comes within `gap` of a ship somewhere in the box from `low` to `high`.
    #[inline]
    fn is_near(&self, low: Vec2, high: Vec2, gap: f32) -> bool {
        let (Body { position, velocity }, reach) = (self.body, self.reach + gap);
        let (from, to) = (position.min(position - velocity), position.max(position - velocity));
        (from.x <= high.x + reach) & (to.x >= low.x - reach) & (from.y <= high.y + reach) & (to.y >= low.y - reach)
    }
}

#[derive(Clone, Default)]
pub struct Hazards {
    /// Bullets and enemies, which move during the tick as the ship does.
    pub moving: Vec<Circle>,
    /// The stretches of tails, and beams, each of which is all there at once.
    pub lying: Vec<Circle>,
    /// Those that were lit a tick ago too, and so can sweep over the ship.
    sweeping: Vec<Laser>,
}

impl Hazards {
    /// Those of the tick that has just run.
    pub fn of(arena: &Arena) -> Result<Hazards, String> {
        let (mut found, ship, edge) = (Hazards::default(), arena.player.hit_radius, arena.bounds.half_size);
        let add = |list: &mut Vec<Circle>, body, radius: f32| {
            let circle = Circle { body, reach: radius + ship };
            list.extend(circle.is_near(-edge, edge, FAR).then_some(circle));
        };
        for table in arena.entities.of_kind(Kind::Bullet) {
            table.for_each(|row, body, sprite| {
                if arena.is_harmful(Id::new(table.id, row), sprite) {
                    add(&mut found.moving, body, sprite.hit_radius(&arena.own_hitboxes));
                }
            });
        }
        for table in arena.entities.of_kind(Kind::Enemy) {
            table.for_each(|_, body, sprite| add(&mut found.moving, body, sprite.body_radius()));
        }
        for tail in arena.tails.iter().filter(|tail| tail.is_hostile() && tail.is_harmful(arena.tick)) {
            tail.stretches().for_each(|(stretch, radius)| add(&mut found.lying, stretch, radius));
        }
        for laser in arena.lasers.iter().filter(|laser| laser.is_hostile() && laser.lit <= arena.tick) {
            add(&mut found.lying, laser.beam(), laser.hit_radius());
            found.sweeping.extend((laser.lit < arena.tick).then(|| laser.clone()));
        }
        if found.moving.len() + found.lying.len() > MAX_HAZARDS {
            let (tick, most) = (arena.tick, grouped(MAX_HAZARDS));
            return Err(format!("at tick {tick} the field has more than the {most} things that the solver can follow"));
        }
        Ok(found)
    }

    /// Becomes those of `all` that come within `gap` of the box from `low` to `high`.
    pub fn take_near(&mut self, all: &Hazards, low: Vec2, high: Vec2, gap: f32) {
        for (near, all) in [(&mut self.moving, &all.moving), (&mut self.lying, &all.lying)] {
            near.clear();
            near.extend(all.iter().filter(|circle| circle.is_near(low, high, gap)));
        }
        let corners = [low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)];
        let may_sweep = |laser: &&Laser| {
            let Body { position, velocity } = laser.origin;
            let now = corners.map(|corner| (corner - position).perp_dot(laser.direction) < 0.0);
            let before = corners.map(|corner| (corner - position + velocity).perp_dot(laser.last_direction) < 0.0);
            now.iter().chain(&before).any(|&side| side != now[0])
        };
        self.sweeping.clear();
        self.sweeping.extend(all.sweeping.iter().filter(may_sweep).cloned());
    }

    /// The least between the hit circle of `ship` and any of them, during the tick. At 0 or less it is hit.
    pub fn gap(&self, ship: Body) -> f32 {
        let mut least = if self.sweeping.iter().any(|laser| laser.has_crossed(&ship)) { 0.0 } else { FAR };
        for Circle { body, reach } in &self.moving {
            let gap = least_distance(body.position - ship.position, body.velocity - ship.velocity) - reach;
            least = if gap < least { gap } else { least };
        }
        for Circle { body, reach } in &self.lying {
            let distance_from = |place: Vec2| least_distance(body.position - place, body.velocity);
            let gap = distance_from(ship.position).min(distance_from(ship.position - ship.velocity * 0.5)) - reach;
            least = if gap < least { gap } else { least };
        }
        least
    }
}
