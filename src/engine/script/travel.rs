//! The steps that move others: `Go`, `Dash` and `Follow` for the emitter's carrier, `Pull` and `Hold` for the
//! player, and `Push` for a crowd.

use super::runner::{Flow, Runner, StepResult};
use crate::engine::pattern::{Expression, MOVE_REGISTERS, Pull, Travel, Way, angle::turned};
use crate::engine::{Push, Side};
use glam::{Vec2, vec2};

/// In pixels a tick, from all the steps that pull together.
const MAX_PULL: f32 = 50.0;

/// Starts and stops gently. `registers` hold the ticks that it starts and ends, and the points that it goes from and to.
pub fn glide(registers: &[u32], now: u32) -> Vec2 {
    let (start, end, from, to) = (registers[0], registers[1], point_in(&registers[2..]), point_in(&registers[4..]));
    let share = (now - start) as f32 / (end - start).max(1) as f32;
    if now >= end { to } else { from.lerp(to, share * share * (3.0 - 2.0 * share)) }
}

fn point_in(registers: &[u32]) -> Vec2 {
    vec2(f32::from_bits(registers[0]), f32::from_bits(registers[1]))
}

const MAX_PUSH_RADIUS: f32 = 600.0;
const MAX_PUSH: f32 = 20.0;

impl Runner<'_> {
    pub fn travel(&mut self, Travel { way, ticks }: &Travel, registers: &mut [u32], resume: bool) -> StepResult<Flow> {
        let Some(&mut motion) = self.emitter_motion() else { return Ok(Flow::Done) };
        let here = motion.place.unwrap_or(self.scope.position - motion.offset);
        if !resume {
            let (goal, end) = (self.goal(way, here)?, self.now.saturating_add(self.count(ticks, "ticks")?));
            registers[..2].copy_from_slice(&[self.now, end]);
            registers[2..MOVE_REGISTERS].copy_from_slice(&[here.x, here.y, goal.x, goal.y].map(f32::to_bits));
        }
        let (start, end, goal) = (registers[0], registers[1], point_in(&registers[4..]));
        let reached = match way {
            Way::Go { .. } => glide(registers, self.now),
            _ if self.now >= end => here,
            Way::Dash { .. } => here + goal,
            Way::Follow { .. } => {
                here + self
                    .target()
                    .map_or(Vec2::ZERO, |target| (target - here).clamp_length_max(goal.x.abs()) * goal.x.signum())
            }
        };
        let jumps = start == end && reached != here;
        if let Some(motion) = self.emitter_motion() {
            (motion.place, motion.has_jumped) = (Some(reached), motion.has_jumped || jumps);
        }
        self.scope.position = reached + motion.offset;
        Ok(self.until(end.min(self.now.saturating_add(1))))
    }

    /// Where a `Go` ends, a `Dash`'s velocity, or a `Follow`'s speed.
    fn goal(&mut self, way: &Way, here: Vec2) -> StepResult<Vec2> {
        let handedness = self.scope.handedness;
        let mut given = |number: &Option<Expression>, what| {
            number.as_ref().map(|number| self.bounded_number(number, what)).transpose()
        };
        Ok(match way {
            Way::Go { x, y } => {
                vec2(given(x, "x")?.map_or(here.x, |x| x * handedness as f32), given(y, "y")?.unwrap_or(here.y))
            }
            Way::Dash { angle, aim, speed } => {
                let facing = if *aim { self.toward_target() } else { self.scope.heading };
                turned(facing, self.number(angle, "angle")? * handedness) * self.bounded_number(speed, "speed")?
            }
            Way::Follow { speed } => Vec2::splat(self.bounded_number(speed, "speed")?),
        })
    }

    /// It asks again on each tick, so it ends with its script.
    pub fn pull(&mut self, pull: &Pull, end: &mut u32, resume: bool) -> StepResult<Flow> {
        if !resume {
            *end = self.now.saturating_add(self.count(&pull.ticks, "ticks")?);
        }
        if self.now >= *end {
            return Ok(Flow::Done);
        }
        if let Some(speed) = &pull.speed {
            let (speed, gap) =
                (self.bounded_number(speed, "speed")?, self.scope.position - self.arena.player.body.position);
            let (way, most) = match &pull.angle {
                Some(angle) => {
                    (turned(Vec2::Y, f64::from(self.bounded_number(angle, "angle")?) * self.scope.handedness), f32::MAX)
                }
                // Where a weapon is, the player is too, so the way that it faces stands in.
                None => gap.try_normalize().map_or((self.scope.heading, f32::MAX), |way| (way, gap.length())),
            };
            let total = &mut self.arena.requests.pull;
            *total = (*total + way * speed.min(most)).clamp_length_max(MAX_PULL);
        } else {
            self.arena.requests.holds_player = true;
        }
        Ok(Flow::Sleep(self.now + 1))
    }

    pub fn push(&mut self, radius: &Expression, strength: &Expression) -> StepResult<()> {
        let radius = self.bounded_number(radius, "radius")?.clamp(1.0, MAX_PUSH_RADIUS);
        let strength = self.bounded_number(strength, "strength")?.clamp(-MAX_PUSH, MAX_PUSH);
        if self.bound.side == Side::Player {
            self.count_work(100)?;
            self.arena.requests.pushes.push(Push { centre: self.scope.position, radius, strength });
        }
        Ok(())
    }
}
