//! How the autopilot dodges.
//!
//! At each look it tries a few dozen moves, each a key held for a while and then let go, against every
//! nearby threat flown straight on, and takes the first step of the best.

use super::cards::choose_card;
use super::goals::{KEYS, below_a_target, in_the_limelight, nearest_prize, open_ground};
use super::{PilotPlan, PilotStyle};
use crate::engine::{Arena, Body, Id, Kind, Laser, Sprite};
use crate::game::{ControlScheme, DialogueInput, Game, Input, Run, scenes::HordeStatus};
use glam::{Vec2, vec2};

/// How many ticks it looks ahead.
const LOOKAHEAD_TICKS: f32 = 36.0;
/// A threat whose path stays further away than this is not worth weighing.
const DANGER_RANGE: f32 = 90.0;
/// It keeps clear of a warning line or a harmless bullet from this many ticks before it hurts.
const LASER_NOTICE_TICKS: u32 = 30;
/// A beam of more than this radius is a place to keep out of, and not a row of bullets.
const WIDE_BEAM: f32 = 16.0;
const MAX_THREATS: usize = 96;
/// On a stage it misjudges each bullet's velocity by up to this share, afresh at each look, as an eye would.
/// Otherwise it would thread any pattern, and say nothing about how hard one is.
const MISJUDGEMENT: f32 = 0.5;
/// One more hold, for stages: they may have a wall of bullets whose gap is far away.
const DASH: (bool, f32) = (false, 32.0);
/// A gap narrower than this counts as a risk.
const SAFE_GAP: f32 = 9.0;
/// Whether to focus, and how many ticks to hold the keys.
const HOLDS: [(bool, f32); 5] = [(true, 2.0), (true, 7.0), (true, 18.0), (false, 6.0), (false, 16.0)];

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
    plan: PilotPlan,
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

/// Every way out of a wide beam starts inside it, so only where a move ends tells a good one from a bad one.
fn depth_in_wide_beams(point: Vec2, arena: &Arena) -> f32 {
    let depth = |laser: &Laser| {
        let along = (point - laser.origin.position).dot(laser.direction).clamp(0.0, laser.length);
        (laser.radius + SAFE_GAP - point.distance(laser.origin.position + laser.direction * along)).max(0.0)
    };
    arena.lasers.iter().filter(|laser| laser.is_hostile() && laser.radius > WIDE_BEAM).map(depth).sum()
}

impl Autopilot {
    pub fn new(plan: PilotPlan) -> Autopilot {
        Autopilot { plan, ..Autopilot::default() }
    }

    pub fn decide(&mut self, game: &Game) -> Input {
        let (run, arena, horde) = (game.run(), game.arena(), game.status().horde);
        if arena.tick.is_multiple_of(self.plan.style.ticks_between_looks()) {
            self.held = self.think(run, arena, horde);
        } else if arena.tick >= self.release && run.mode.controls == ControlScheme::Vertical {
            self.held.steer = Vec2::ZERO;
        }
        let resume = if horde.is_some() { self.plan.is_endless } else { self.plan.style == PilotStyle::Newcomer };
        self.with_card(Input { dialogue: Some(DialogueInput::Skip), resume, ..self.held }, game)
    }

    /// `input`, with its choice among the horde's cards.
    pub fn with_card(&self, input: Input, game: &Game) -> Input {
        let card = game.status().horde.and_then(|horde| choose_card(&self.plan.preferred, &horde, &game.run().content));
        card.map_or(input, |(place, reroll)| Input { choice: Some(place), reroll, ..input })
    }

    fn think(&mut self, run: &Run, arena: &Arena, horde: Option<HordeStatus>) -> Input {
        self.look(run, arena);
        let (ship, room) = (arena.player.body.position, run.ship_limits(arena));
        let (goal, aim) = match run.mode.controls {
            ControlScheme::TwinStick => open_ground(arena, horde.and_then(|horde| nearest_prize(&horde, ship))),
            _ if self.plan.style == PilotStyle::Bold && run.limelight.is_on => (in_the_limelight(run, arena), None),
            ControlScheme::Vertical => (below_a_target(arena), None),
        };
        let cost = |travel: Vec2, ticks: f32| {
            let end = ship + travel;
            let off_goal = ((end - goal) * vec2(1.0, 0.6)).length();
            let cornered = (end.abs() - (room - 30.0)).max(Vec2::ZERO).length();
            self.risk(travel, ticks)
                + depth_in_wide_beams(end, arena)
                + off_goal * self.plan.style.eagerness()
                + cornered * 0.01
                + ticks * 0.001
        };
        let mut best = (cost(Vec2::ZERO, 1.0), Vec2::ZERO, true, 1.0);
        for (focus, ticks) in HOLDS.into_iter().chain((!run.mode.is_endless).then_some(DASH)) {
            let speed = run.ship_speed(focus);
            for keys in KEYS {
                let travel = (ship + keys.normalize() * speed * ticks).clamp(-room, room) - ship;
                let cost = cost(travel, ticks);
                if cost < best.0 {
                    best = (cost, keys, focus, ticks);
                }
            }
        }
        let (_, steer, focus, ticks) = best;
        self.release = arena.tick + ticks as u32;
        // It bombs as a quick player would: once it sees that it has been hit. In the horde it aims its
        // first weapon.
        let bomb = run.ship.rescue_until.is_some() && self.plan.style != PilotStyle::Newcomer;
        Input { steer, focus, fire: true, bomb, aim, ..Input::default() }
    }

    fn look(&mut self, run: &Run, arena: &Arena) {
        self.threats.clear();
        let (ship, hit_radius) = (arena.player.body.position, run.ship_kind.hit_radius);
        let mut random = arena.setup.random(("eye", arena.tick));
        let doubt = if run.mode.controls == ControlScheme::TwinStick { 0.0 } else { MISJUDGEMENT };
        let soon = arena.tick + LASER_NOTICE_TICKS;
        let will_hurt = |id, sprite: Sprite| !sprite.is_hidden() && !arena.paints.of(id, sprite).is_harmless(soon);
        for kind in [Kind::Bullet, Kind::Enemy] {
            for table in arena.entities.of_kind(kind) {
                let range = DANGER_RANGE + table.radii().1;
                table.for_each(|row, body, sprite| {
                    let body = Body { position: body.position - ship, ..body };
                    if (body.position.abs() - body.velocity.abs() * LOOKAHEAD_TICKS).cmpgt(Vec2::splat(range)).any() {
                        return;
                    }
                    let (_, gap_squared) = closest(body.position, body.velocity, LOOKAHEAD_TICKS);
                    if gap_squared < range * range && (kind == Kind::Enemy || will_hurt(Id::new(table.id, row), sprite))
                    {
                        let radius = if kind == Kind::Enemy {
                            sprite.body_radius()
                        } else {
                            sprite.hit_radius(&arena.own_hitboxes)
                        };
                        let reach = hit_radius + radius;
                        let nearness = (gap_squared.sqrt() - reach).max(0.0) + body.position.length() * 0.5;
                        let error = (vec2(random.f32(), random.f32()) - 0.5) * (2.0 * doubt * body.velocity.length());
                        let body = Body { velocity: body.velocity + error, ..body };
                        self.threats.push(Threat { body, reach, nearness });
                    }
                });
            }
        }
        // A beam is taken as a row of bullets along the stretch nearest the ship.
        for laser in
            arena.lasers.iter().filter(|laser| laser.is_hostile() && laser.lit <= soon && laser.radius <= WIDE_BEAM)
        {
            let nearest = (ship - laser.origin.position).dot(laser.direction);
            for step in -4..=4 {
                let along = (nearest + step as f32 * (laser.radius + 4.0)).clamp(0.0, laser.length);
                let position = laser.origin.position + laser.direction * along - ship;
                let velocity = laser.origin.velocity + (laser.direction - laser.last_direction) * along;
                let (reach, nearness) = (hit_radius + laser.radius, position.length() * 0.5);
                self.threats.push(Threat { body: Body { position, velocity }, reach, nearness });
            }
        }
        for tail in arena.tails.iter().filter(|tail| tail.is_hostile() && tail.is_harmful(soon)) {
            for (stretch, radius) in
                tail.stretches().step_by(2).filter(|(stretch, _)| stretch.is_within(ship, DANGER_RANGE))
            {
                let (body, reach) =
                    (Body::at(stretch.position - ship), hit_radius + radius + stretch.velocity.length());
                self.threats.push(Threat { body, reach, nearness: body.position.length() });
            }
        }
        // A wind that carries the ship one way brings everything else toward it from that side.
        self.threats.iter_mut().for_each(|threat| threat.body.velocity -= arena.requests.pull);
        // The sort is stable, so the same ones are kept on every target.
        self.threats.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
        self.threats.truncate(MAX_THREATS);
    }

    /// The risk of covering `travel` in `ticks`, then standing still.
    fn risk(&self, travel: Vec2, ticks: f32) -> f32 {
        let velocity = travel / ticks;
        let mut risk = 0.0;
        for Threat { body, reach, .. } in &self.threats {
            let moving = closest(body.position, body.velocity - velocity, ticks);
            let resting =
                closest(body.position + body.velocity * ticks - travel, body.velocity, LOOKAHEAD_TICKS - ticks);
            for (time, gap_squared) in [moving, (resting.0 + ticks, resting.1)] {
                if gap_squared < (reach + SAFE_GAP) * (reach + SAFE_GAP) {
                    let gap = gap_squared.sqrt() - reach;
                    let (tightness, urgency) = (1.0 - gap / SAFE_GAP, 6.0 / (6.0 + time));
                    risk += (tightness * tightness + if gap < 1.0 { 30.0 * urgency } else { 0.0 }) * urgency * 2.0;
                }
            }
        }
        risk
    }
}
