//! Where the autopilot would like to be, if nothing had to be dodged.

use crate::engine::{Arena, Kind};
use crate::game::Run;
use crate::game::scenes::{HordeStatus, Mark};
use glam::{Vec2, vec2};

/// The eight directions that keys can steer in.
pub const KEYS: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(0.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
];

/// In the horde it weighs what is within this, and the nearest most.
const SIGHT_RANGE: f32 = 330.0;
/// An enemy of this radius is worth shooting before the crowd, unless one of the crowd is within `URGENT_RANGE`.
const LARGE_RADIUS: f32 = 14.0;
const URGENT_RANGE: f32 = 70.0;
/// As much as the richest open ground.
const PRIZE_PULL: f32 = 1.0;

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

pub fn nearest_prize(horde: &HordeStatus, ship: Vec2) -> Option<Vec2> {
    let prizes = horde.marked().iter().filter(|thing| matches!(thing.mark, Mark::Prize(_)));
    prizes.map(|prize| prize.entity.body.position).min_by(|a, b| a.distance(ship).total_cmp(&b.distance(ship)))
}

/// For the horde: a point to make for, by how much lies in each direction, and where to aim, if anywhere.
pub fn open_ground(arena: &Arena, prize: Option<Vec2>) -> (Vec2, Option<Vec2>) {
    let ship = arena.player.body.position;
    let (mut danger, mut reward) = ([0.0; KEYS.len()], [0.0; KEYS.len()]);
    let (mut nearest, mut largest) = ((f32::INFINITY, None), (LARGE_RADIUS, None));
    for table in arena.entities.of_kind(Kind::Enemy) {
        table.for_each(|_, body, sprite| {
            let gap = body.position - ship;
            let distance_squared = gap.length_squared();
            if distance_squared < SIGHT_RANGE * SIGHT_RANGE {
                danger[sector(gap)] += 1000.0 / (distance_squared + 100.0);
                nearest = if distance_squared < nearest.0 { (distance_squared, Some(gap)) } else { nearest };
                if sprite.radius() > largest.0 {
                    largest = (sprite.radius(), Some(gap + body.velocity * 15.0));
                }
            }
        });
    }
    for table in arena.entities.of_kind(Kind::Pickup) {
        table.for_each(|_, body, sprite| {
            let gap = body.position - ship;
            if gap.length_squared() < SIGHT_RANGE * SIGHT_RANGE {
                reward[sector(gap)] += sprite.radius() * sprite.radius() / (gap.length() + 40.0);
            }
        });
    }
    let worth = |index: usize| reward[index] / (1.0 + reward[index]) / (1.0 + danger[index]) - danger[index] * 0.05;
    let pull: Vec2 = (0..KEYS.len()).map(|index| KEYS[index].normalize() * worth(index)).sum();
    let pull = pull + prize.map_or(Vec2::ZERO, |prize| (prize - ship).normalize_or_zero() * PRIZE_PULL);
    let aim = if nearest.0 < URGENT_RANGE * URGENT_RANGE { nearest.1 } else { largest.1.or(nearest.1) };
    (ship + (pull * 400.0).clamp_length_max(70.0), aim)
}

/// Under the enemy that most needs shooting, or else on the nearest item.
pub fn below_a_target(arena: &Arena) -> Vec2 {
    let (ship, half_size) = (arena.player.body.position, arena.bounds.half_size);
    let home = vec2(0.0, half_size.y * 0.7);
    let mut best = (f32::INFINITY, home);
    let mut consider = |cost: f32, point: Vec2| best = if cost < best.0 { (cost, point) } else { best };
    for table in arena.entities.of_kind(Kind::Enemy) {
        table.for_each(|_, body, sprite| {
            if body.position.abs().cmplt(half_size).all() && body.position.y < ship.y - 30.0 {
                let lead = body.position.x + body.velocity.x * (ship.y - body.position.y) / 14.0;
                consider((lead - ship.x).abs() - sprite.radius() * 5.0, vec2(lead, home.y));
            }
        });
    }
    for table in arena.entities.of_kind(Kind::Pickup) {
        table.for_each(|_, body, sprite| {
            if body.position.y > half_size.y * 0.2 {
                consider(body.position.distance(ship) - sprite.radius() * sprite.radius() * 4.0, body.position);
            }
        });
    }
    best.1
}

/// The part of the limelight that is nearest to being under a target.
pub fn in_the_limelight(run: &Run, arena: &Arena) -> Vec2 {
    let (centre, reach) = (run.limelight.body.position, run.content.tuning.limelight.radius * 0.5);
    centre + vec2((below_a_target(arena).x - centre.x).clamp(-reach, reach), reach * 0.5)
}
