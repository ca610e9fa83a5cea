//! Plays the game through `Input`, from what a player sees: where things are, their size and their speed.
//!
//! At each look it tries a few dozen moves, each a key held for a while and then let go, against every
//! nearby threat flown straight on, and takes the first step of the best.

mod roaming;

use super::{arena::Arena, entity::Body, ship::Input, store::Kind};
use crate::ordered::keep_least;
use glam::{Vec2, vec2};

/// How many ticks it looks ahead.
const HORIZON: f32 = 36.0;
/// A threat whose path stays further away than this is not worth weighing.
const CONCERN: f32 = 90.0;
/// It keeps clear of a warning line from this many ticks before it lights.
const LASER_NOTICE: u32 = 30;
/// Ten times a second, as a person might. What it has not seen by then can hit it.
const TICKS_BETWEEN_LOOKS: u32 = 6;
const MOST_THREATS: usize = 96;
/// On a stage it misjudges each bullet's velocity by up to this share, afresh at each look, as an eye would.
/// Otherwise it would thread any pattern, and say nothing about how hard one is.
const MISJUDGEMENT: f32 = 0.5;
/// A stage may have a wall, whose gap is far away.
const DASH: (bool, f32) = (false, 32.0);
/// A gap narrower than this counts as a risk.
const COMFORT: f32 = 9.0;
/// Whether to focus, and how many ticks to hold the keys.
const HOLDS: [(bool, f32); 5] = [(true, 2.0), (true, 7.0), (true, 18.0), (false, 6.0), (false, 16.0)];
const KEYS: [Vec2; 8] = [
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(0.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
];

#[derive(Clone, Copy)]
struct Threat {
    /// Relative to the ship.
    body: Body,
    reach: f32,
    /// How near it comes if the ship stays still.
    nearness: f32,
}

#[derive(Default)]
pub struct Autopilot {
    threats: Vec<Threat>,
    held: Input,
    /// The tick after which it lets the keys go.
    release: u32,
}

/// When within `ticks` a point that starts at `start` is nearest the origin, and the square of how near.
#[inline]
fn closest(start: Vec2, velocity: Vec2, ticks: f32) -> (f32, f32) {
    let time = (-start.dot(velocity) / (velocity.length_squared() + 1e-6)).clamp(ticks.min(0.5), ticks);
    (time, (start + velocity * time).length_squared())
}

impl Autopilot {
    pub fn decide(&mut self, arena: &Arena) -> Input {
        if arena.tick.is_multiple_of(TICKS_BETWEEN_LOOKS) {
            self.held = self.think(arena);
        } else if arena.tick >= self.release && !arena.field.follows_ship {
            self.held.steer = Vec2::ZERO;
        }
        self.held
    }

    fn think(&mut self, arena: &Arena) -> Input {
        self.look(arena);
        let (ship, room) = (arena.ship.body.position, arena.ship_room());
        let (goal, aim) = if arena.field.follows_ship { roaming::plan(arena) } else { (goal(arena), None) };
        let cost = |travel: Vec2, ticks: f32| {
            let end = ship + travel;
            let cornered = (end.abs() - (room - 30.0)).max(Vec2::ZERO).length();
            self.risk(travel, ticks)
                + ((end - goal) * vec2(1.0, 0.6)).length() * 0.004
                + cornered * 0.01
                + ticks * 0.001
        };
        let mut best = (cost(Vec2::ZERO, 1.0), Vec2::ZERO, true, 1.0);
        for (focus, ticks) in HOLDS.into_iter().chain((!arena.field.follows_ship).then_some(DASH)) {
            let speed = arena.ship_speed(focus);
            for keys in KEYS {
                let travel = (ship + keys.normalize() * speed * ticks).clamp(-room, room) - ship;
                let cost = cost(travel, ticks);
                if cost < best.0 {
                    best = (cost, keys, focus, ticks);
                }
            }
        }
        self.release = arena.tick + best.3 as u32;
        // It bombs as a quick player would: once it sees that it has been hit. In the horde it keeps its
        // first weapon, and takes the first upgrade on offer.
        Input {
            steer: best.1,
            focus: best.2,
            fire: true,
            bomb: arena.ship.doomed_until.is_some(),
            resume: false,
            aim,
            weapon: None,
            choice: Some(0),
        }
    }

    fn look(&mut self, arena: &Arena) {
        self.threats.clear();
        let (ship, hit_radius) = (arena.ship.body.position, arena.content.tuning.ship.hit_radius);
        let (mut random, doubt) =
            (arena.generator(("eye", arena.tick)), if arena.field.follows_ship { 0.0 } else { MISJUDGEMENT });
        for kind in [Kind::Bullet, Kind::Enemy] {
            for table in arena.entities.of_kind(kind) {
                let concern = CONCERN + table.largest_radius();
                table.visit(|_, body, sprite| {
                    let body = Body { position: body.position - ship, ..body };
                    if (body.position.abs() - body.velocity.abs() * HORIZON).cmpgt(Vec2::splat(concern)).any() {
                        return;
                    }
                    let (_, gap_squared) = closest(body.position, body.velocity, HORIZON);
                    if gap_squared < concern * concern && !(kind == Kind::Bullet && sprite.is_hidden()) {
                        let reach =
                            hit_radius + if kind == Kind::Enemy { sprite.body_radius() } else { sprite.hit_radius() };
                        let nearness = (gap_squared.sqrt() - reach).max(0.0) + body.position.length() * 0.5;
                        let error = (vec2(random.f32(), random.f32()) - 0.5) * (2.0 * doubt * body.velocity.length());
                        self.threats.push(Threat {
                            body: Body { velocity: body.velocity + error, ..body },
                            reach,
                            nearness,
                        });
                    }
                });
            }
        }
        // A beam is taken as a row of bullets along the stretch nearest the ship.
        for laser in arena.lasers.iter().filter(|laser| laser.is_hostile() && laser.lit <= arena.tick + LASER_NOTICE) {
            let nearest = (ship - laser.origin.position).dot(laser.direction);
            for step in -4..=4 {
                let along = (nearest + step as f32 * (laser.radius + 4.0)).clamp(0.0, laser.length);
                let position = laser.origin.position + laser.direction * along - ship;
                let velocity = laser.origin.velocity + (laser.direction - laser.last_direction) * along;
                let nearness = position.length() * 0.5;
                self.threats.push(Threat {
                    body: Body { position, velocity },
                    reach: hit_radius + laser.radius,
                    nearness,
                });
            }
        }
        keep_least(&mut self.threats, MOST_THREATS, |threat| threat.nearness);
    }

    /// Of covering `travel` in `ticks`, then standing still.
    fn risk(&self, travel: Vec2, ticks: f32) -> f32 {
        let velocity = travel / ticks;
        let mut risk = 0.0;
        for Threat { body, reach, .. } in &self.threats {
            let moving = closest(body.position, body.velocity - velocity, ticks);
            let resting = closest(body.position + body.velocity * ticks - travel, body.velocity, HORIZON - ticks);
            for (time, gap_squared) in [moving, (resting.0 + ticks, resting.1)] {
                if gap_squared < (reach + COMFORT) * (reach + COMFORT) {
                    let gap = gap_squared.sqrt() - reach;
                    let (tightness, urgency) = (1.0 - gap / COMFORT, 6.0 / (6.0 + time));
                    risk += (tightness * tightness + if gap < 1.0 { 30.0 * urgency } else { 0.0 }) * urgency * 2.0;
                }
            }
        }
        risk
    }
}

/// Under the enemy that most needs shooting, or else on the nearest item.
fn goal(arena: &Arena) -> Vec2 {
    let (ship, half_size) = (arena.ship.body.position, arena.field.half_size);
    let home = vec2(0.0, half_size.y * 0.7);
    let mut best = (f32::INFINITY, home);
    let mut consider = |cost: f32, point: Vec2| best = if cost < best.0 { (cost, point) } else { best };
    for table in arena.entities.of_kind(Kind::Enemy) {
        table.visit(|_, body, sprite| {
            if body.position.abs().cmplt(half_size).all() && body.position.y < ship.y - 30.0 {
                let lead = body.position.x + body.velocity.x * (ship.y - body.position.y) / 14.0;
                consider((lead - ship.x).abs() - sprite.radius() * 5.0, vec2(lead, home.y));
            }
        });
    }
    for table in arena.entities.of_kind(Kind::Pickup) {
        table.visit(|_, body, sprite| {
            if body.position.y > half_size.y * 0.2 {
                consider(body.position.distance(ship) - sprite.radius() * sprite.radius() * 4.0, body.position);
            }
        });
    }
    best.1
}
