//! `Laser`, and the `Change` in a laser's own steps.

use super::limits::Limit;
use super::patterns::Side;
use super::runner::{Flow, Runner, StepResult};
use super::state::{Entry, Owner};
use super::volley::Member;
use crate::engine::pattern::angle::rotation;
use crate::engine::pattern::{CHANGE_REGISTERS, Change, LaserStep};
use crate::engine::{Body, Laser, MIN_WARNING, Parent};

fn length_of(number: f32) -> f32 {
    number.clamp(0.0, 10_000.0)
}

fn radius_of(width: f32) -> f32 {
    width.clamp(2.0, 1000.0) / 2.0
}

impl Runner<'_> {
    pub fn laser(&mut self, laser: &LaserStep) -> StepResult<()> {
        let spread = self.spread(&laser.volley)?;
        self.scripts.patterns[self.pattern].last_fire = self.place;
        if self.arena.lasers.len().saturating_add(spread.total as usize) > self.arena.setup.limits.lasers {
            return Err(self.limit(Limit::Lasers));
        }
        self.for_each_member(&spread, |runner, member| runner.light_one(laser, member))
    }

    fn light_one(&mut self, laser: &LaserStep, member: &Member) -> StepResult<()> {
        let (is_hostile, damage) = (self.bound.side == Side::Hostile, self.damage(&laser.damage)?);
        let warning = self.count_or(&laser.warning, "warning", 0)?;
        let lit = self.now.saturating_add(if is_hostile { warning.max(MIN_WARNING) } else { warning });
        let (run, number) = (laser.run, self.arena.lasers_made);
        // One that comes from a point of the field stays there.
        let parent =
            if laser.volley.from.is_some() { Parent::Point(self.scope.position) } else { self.owner.as_parent() };
        let laser = Laser {
            number,
            emitter_tag: self.emitter_tag(),
            pattern: self.pattern,
            place: self.place,
            parent,
            offset: member.offset,
            origin: Body::at(self.scope.position + member.offset),
            direction: member.heading,
            last_direction: member.heading,
            turn: rotation(self.number(&laser.turn, "turn")? * member.handedness).as_vec2(),
            length: length_of(self.bounded_number(&laser.length, "length")?),
            radius: radius_of(self.bounded_number(&laser.width, "width")?),
            colour: self.colour(&laser.colour)?,
            lit,
            end: lit.saturating_add(self.count(&laser.life, "life")?) - 1,
            damage: (!is_hostile).then_some(damage),
        };
        self.arena.lasers_made = number.wrapping_add(1);
        self.arena.lasers.push(laser);
        if let Some(run) = run {
            self.make_room_for_script()?;
            let (owner, inherited) = (Owner::Laser(number, parent), self.inherit(member));
            self.scripts.start(self.pattern, Entry::Laser(run), owner, inherited);
        }
        Ok(())
    }

    /// Its length and width ease evenly, a step on each tick. Its angle eases by its `turn`, as a bullet's does.
    pub fn change_laser(
        &mut self,
        number: u32,
        change: &Change,
        registers: &mut [u32],
        resume: bool,
    ) -> StepResult<Flow> {
        let Some(index) = self.arena.laser(number) else { return Ok(Flow::Done) };
        let mut laser = self.arena.lasers[index].clone();
        let (end, goal @ [length, radius, turn]) = match resume {
            true => (registers[0], std::array::from_fn(|index| f32::from_bits(registers[index + 1]))),
            false => self.begin_laser_change(change, &mut laser)?,
        };
        let ticks_left = end.saturating_sub(self.now).max(1) as f32;
        if change.length.is_some() {
            laser.length += (length - laser.length) / ticks_left;
        }
        if change.width.is_some() {
            laser.radius += (radius - laser.radius) / ticks_left;
        }
        if end > self.now {
            registers[0] = end;
            registers[1..CHANGE_REGISTERS - 1].copy_from_slice(&goal.map(f32::to_bits));
        } else if change.steers() || change.turn.is_some() {
            laser.turn = rotation(turn.into()).as_vec2();
        }
        self.scope.heading = laser.direction;
        self.arena.lasers[index] = laser;
        Ok(self.until(end.min(self.now.saturating_add(1))))
    }

    /// Gives the tick that it ends on, and the length, radius and turn that it ends with.
    fn begin_laser_change(&mut self, change: &Change, laser: &mut Laser) -> StepResult<(u32, [f32; 3])> {
        let ticks = self.count_or(&change.ticks, "ticks", 0)?;
        let length = length_of(self.bounded_or(&change.length, "length", 0.0)?);
        let radius = radius_of(self.bounded_or(&change.width, "width", 0.0)?);
        let turn = self.bounded_or(&change.turn, "turn", 0.0)? * self.scope.handedness as f32;
        self.steer(change, ticks, &mut laser.direction, &mut laser.turn)?;
        laser.colour = change.style.colour.as_ref().map_or(Ok(laser.colour), |colour| self.colour(colour))?;
        Ok((self.now.saturating_add(ticks), [length, radius, turn]))
    }
}
