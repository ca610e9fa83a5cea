//! Where the autopilot goes and aims in horde mode, by how much lies in each of eight directions.

use super::KEYS;
use crate::sim::{arena::Arena, store::Kind};
use glam::Vec2;

/// It minds what is within this, and pays most heed to what is nearest.
const SIGHT: f32 = 330.0;
/// An enemy of this radius is worth shooting before the crowd, unless that is pressing.
const LARGE: f32 = 14.0;
const PRESSING: f32 = 70.0;

/// The index in `KEYS` of the direction nearest to `gap`.
#[inline]
fn sector(gap: Vec2) -> usize {
    let (across, down) = (usize::from(gap.x < 0.0), usize::from(gap.y < 0.0));
    match gap.abs() {
        size if size.x > size.y * 2.4 => across,
        size if size.y > size.x * 2.4 => 2 + down,
        _ => 4 + across + 2 * down,
    }
}

/// A point to make for, and the direction to aim in, if there is anything to shoot.
pub fn plan(arena: &Arena) -> (Vec2, Option<Vec2>) {
    let ship = arena.ship.body.position;
    let (mut danger, mut reward) = ([0.0; KEYS.len()], [0.0; KEYS.len()]);
    let (mut nearest, mut largest) = ((f32::INFINITY, None), (LARGE, None));
    for table in arena.entities.of_kind(Kind::Enemy) {
        table.visit(|_, body, sprite| {
            let gap = body.position - ship;
            let distance_squared = gap.length_squared();
            if distance_squared < SIGHT * SIGHT {
                danger[sector(gap)] += 1000.0 / (distance_squared + 100.0);
                nearest = if distance_squared < nearest.0 { (distance_squared, Some(gap)) } else { nearest };
                largest = if sprite.radius() > largest.0 {
                    (sprite.radius(), Some(gap + body.velocity * 15.0))
                } else {
                    largest
                };
            }
        });
    }
    for table in arena.entities.of_kind(Kind::Pickup) {
        table.visit(|_, body, sprite| {
            let gap = body.position - ship;
            if gap.length_squared() < SIGHT * SIGHT {
                reward[sector(gap)] += sprite.radius() * sprite.radius() / (gap.length() + 40.0);
            }
        });
    }
    let worth = |index: usize| reward[index] / (1.0 + reward[index]) / (1.0 + danger[index]) - danger[index] * 0.05;
    let pull: Vec2 = (0..KEYS.len()).map(|index| KEYS[index].normalize() * worth(index)).sum();
    let aim = if nearest.0 < PRESSING * PRESSING { nearest.1 } else { largest.1.or(nearest.1) };
    (ship + (pull * 400.0).clamp_length_max(70.0), aim)
}
