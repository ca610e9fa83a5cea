//! The steps that change what runs them: `Change` for a bullet, and `Move` and `Spin` for an emitter.

use super::{
    Owner,
    emitter::Stance,
    run::{Flow, Outcome, Runner},
};
use crate::{
    pattern::{
        Change, Expression, Move, Spin,
        angle::{degrees_between, rotation, turned},
        look::Look,
    },
    sim::{
        entity::{Entity, Sprite},
        rules::{Motion, Steered},
    },
};
use glam::{Vec2, vec2};

/// What a `Change` ends with. An eased one keeps this in its registers.
#[derive(Clone, Copy)]
struct Goal {
    speed: f32,
    accel: f32,
    turn: f32,
    size: f32,
}

fn set_turn(course: &mut Steered, degrees: f64) {
    (course.turn_cos, course.turn_sin) = rotation(degrees).as_vec2().into();
}

impl Change {
    fn steers(&self) -> bool {
        self.aim || self.angle.is_some()
    }

    /// A new speed or heading holds, unless the step also gives `accel` or `turn`.
    fn finish(&self, goal: Goal, course: &mut Steered) {
        if self.style.speed.is_some() {
            course.speed = goal.speed;
        }
        if self.style.speed.is_some() || self.accel.is_some() {
            course.accel = goal.accel;
        }
        if self.steers() || self.turn.is_some() {
            set_turn(course, goal.turn.into());
        }
    }
}

impl Runner<'_> {
    fn measure_or(&mut self, expression: &Option<Expression>, what: &str, default: f32) -> Outcome<f32> {
        expression.as_ref().map_or(Ok(default), |expression| self.measure(expression, what))
    }

    /// Easing sets the bullet's `accel` and `turn` and sleeps, so the columns do the work. Only a size
    /// that eases needs the script on every tick.
    pub fn change(&mut self, change: &Change, registers: &mut [u32], resume: bool) -> Outcome<Flow> {
        let (Some(handle), Some(bullet)) = (self.owner.bullet(), self.bullet.take()) else { return Ok(Flow::Done) };
        let mut course = bullet.motion.course().expect("a bullet whose steps have a `Change` is steered");
        let (end, goal) = if resume {
            let [speed, accel, turn, size] = std::array::from_fn(|index| f32::from_bits(registers[index + 1]));
            (registers[0], Goal { speed, accel, turn, size })
        } else {
            self.begin_change(change, bullet, &mut course)?
        };
        if end > self.now {
            let Goal { speed, accel, turn, size } = goal;
            registers[..Change::REGISTERS].copy_from_slice(&[
                end,
                speed.to_bits(),
                accel.to_bits(),
                turn.to_bits(),
                size.to_bits(),
            ]);
        } else {
            change.finish(goal, &mut course);
        }
        if change.style.size.is_some() || change.look.is_some() {
            let ticks_left = if change.style.size.is_some() { end.saturating_sub(self.now).max(1) } else { 1 };
            let radius = bullet.sprite.radius();
            bullet.sprite = bullet.sprite.resized(radius + (goal.size - radius) / ticks_left as f32);
        }
        bullet.motion.set_course(course);
        self.arena.entities.write(handle.id, bullet);
        (self.bullet, self.scope.heading, self.scope.speed) = (Some(bullet), course.heading(), course.speed);
        Ok(self.until(if change.style.size.is_some() { end.min(self.now + 1) } else { end }))
    }

    /// Gives the tick that it ends on, and what it ends with.
    fn begin_change(&mut self, change: &Change, bullet: &mut Entity, course: &mut Steered) -> Outcome<(u32, Goal)> {
        let handedness = self.scope.handedness;
        let ticks = change.ticks.as_ref().map_or(Ok(0), |ticks| self.count(ticks, "ticks"))?;
        let goal = Goal {
            speed: self.measure_or(&change.style.speed, "speed", course.speed)?,
            accel: self.measure_or(&change.accel, "accel", 0.0)?,
            turn: self.measure_or(&change.turn, "turn", 0.0)? * handedness as f32,
            size: self.measure_or(
                &change.style.size,
                "size",
                change.look.map_or(bullet.sprite.radius(), Look::usual_size),
            )?,
        };
        if change.steers() {
            let angle = change.angle.as_ref().map_or(Ok(0.0), |angle| self.number(angle, "angle"))? * handedness;
            let from = if change.aim { self.toward_target() } else { course.heading() };
            if ticks == 0 {
                (course.heading_x, course.heading_y) = turned(from, angle).into();
            } else {
                set_turn(course, (degrees_between(course.heading(), from) + angle) / f64::from(ticks));
            }
        }
        if change.style.speed.is_some() && ticks > 0 {
            course.accel = (goal.speed - course.speed) / ticks as f32;
        }

        let colour = change.style.colour.as_ref().map(|colour| self.colour(colour)).transpose()?;
        let look = change.look.map_or(bullet.sprite.look(), |look| look as u8);
        bullet.sprite = Sprite::new(look, colour.unwrap_or(bullet.sprite.colour()), bullet.sprite.radius());

        match (&mut bullet.motion, &change.homing, &change.orbit) {
            (Motion::Guided(guided), homing, _) => {
                guided.gravity = self.measure_or(&change.gravity, "gravity", guided.gravity)?;
                // A new speed replaces what falling has added to the old one.
                guided.fall = if change.style.speed.is_some() { 0.0 } else { guided.fall };
                if let Some(homing) = homing {
                    guided.set_homing(self.number(homing, "homing")?);
                }
            }
            (Motion::Orbiting(orbiting), _, Some(orbit)) => {
                orbiting.set_orbit(self.number(orbit, "orbit")? * handedness)
            }
            _ => {}
        }
        Ok((self.now.saturating_add(ticks), goal))
    }

    pub fn stance(&mut self) -> Option<&mut Stance> {
        let Owner::Emitter(id) = self.owner else { return None };
        self.scripts.emitter_mut(id).map(|emitter| &mut emitter.stance)
    }

    /// Glides, starting and stopping gently.
    pub fn move_emitter(&mut self, movement: &Move, registers: &mut [u32], resume: bool) -> Outcome<Flow> {
        let offset = self.stance().map_or(Vec2::ZERO, |stance| stance.offset);
        if !resume {
            let (x, y) = (self.measure(&movement.x, "x")?, self.measure(&movement.y, "y")?);
            let end = self.now.saturating_add(self.count(&movement.ticks, "ticks")?);
            registers[..2].copy_from_slice(&[self.now, end]);
            registers[2..Move::REGISTERS].copy_from_slice(&[offset.x, offset.y, x, y].map(f32::to_bits));
        }
        let (start, end) = (registers[0], registers[1]);
        let [from, to] =
            [2, 4].map(|first| vec2(f32::from_bits(registers[first]), f32::from_bits(registers[first + 1])));
        let share = (self.now - start) as f32 / (end - start).max(1) as f32;
        let reached = if self.now >= end { to } else { from.lerp(to, share * share * (3.0 - 2.0 * share)) };
        if let Some(stance) = self.stance() {
            stance.offset = reached;
            self.scope.position += reached - offset;
        }
        Ok(self.until(end.min(self.now + 1)))
    }

    pub fn spin_emitter(&mut self, spin: &Spin) -> Outcome<()> {
        let (rate, accel) = (self.measure(&spin.turn, "turn")?, self.measure(&spin.accel, "accel")?);
        let limit = self.measure(&spin.limit, "limit")?.abs();
        if let Some(stance) = self.stance() {
            (stance.rate, stance.accel, stance.limit) = (rate.into(), accel.into(), limit.into());
        }
        Ok(())
    }
}
