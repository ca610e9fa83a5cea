//! One turn of one script: its steps, from where it slept to where it sleeps again.

use super::{
    Owner, Pose, Script, Scripts, Side, bulletml,
    limits::{LARGEST_NUMBER, Limit, MOST_ROUNDS, Stop},
    patterns::Casting,
};
use crate::{
    pattern::{Action, Call, Every, Expression, MOST_ARGUMENTS, Scope, Step, Steps},
    problem::{Place, Problem, grouped},
    sim::{
        arena::{Arena, Blast},
        entity::{Body, Entity, NEVER},
        rules::PatternId,
    },
};

/// In a branch's register: it has ended. No script wakes on tick 0.
const ENDED: u32 = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Done,
    /// Until this tick.
    Sleep(u32),
}

pub type Outcome<T> = Result<T, Box<Stop>>;

pub struct Runner<'a> {
    pub scripts: &'a mut Scripts,
    pub arena: &'a mut Arena,
    pub casting: &'a Casting,
    pub pattern: PatternId,
    pub owner: Owner,
    /// The owner's record, if it is a live bullet.
    pub bullet: Option<&'a mut Entity>,
    pub scope: Scope<'a>,
    pub now: u32,
    /// That of the step being run, for faults.
    pub place: Place,
    work: u32,
}

pub fn turn(
    scripts: &mut Scripts,
    arena: &mut Arena,
    script: &mut Script,
    pose: Pose,
    bullet: Option<&mut Entity>,
) -> Outcome<Flow> {
    let (now, pattern) = (scripts.wheel.now, script.pattern);
    let loaded = &scripts.patterns[pattern];
    let (casting, work) = (loaded.casting.clone(), if loaded.work.0 == now { loaded.work.1 } else { 0 });
    let steps = script.entry.steps(&casting.program);
    let resume = !script.registers.is_empty();
    if !resume {
        if steps.registers > script.registers.inline_size() {
            script.registers = scripts.spare_registers.pop().unwrap_or_default();
            script.registers.clear();
        }
        script.registers.resize(steps.registers, 0);
    }
    let scope = Scope {
        params: &casting.params,
        arguments: [0.0; MOST_ARGUMENTS],
        round: script.heritage.round,
        age: now - script.started,
        index: 0,
        count: 1,
        along: None,
        position: pose.position,
        heading: pose.heading,
        speed: bullet.as_deref().map_or(0.0, Entity::speed),
        handedness: if script.heritage.is_mirrored { -1.0 } else { 1.0 },
        rank: arena.setup.rank,
        random: &mut script.heritage.random,
        fixed_random: arena.setup.fixed_random,
    };
    let mut runner = Runner {
        scripts,
        arena,
        casting: &casting,
        pattern,
        owner: script.owner,
        bullet,
        scope,
        now,
        place: Place::START,
        work,
    };
    let flow = match &casting.program.bulletml {
        None => runner.steps(steps, &mut script.registers, resume),
        Some(document) => runner.run_bulletml(
            document,
            script.bulletml.get_or_insert_with(|| Box::new(bulletml::Body::emitter(document, now))),
        ),
    };
    scripts.patterns[pattern].work = (now, runner.work);
    scripts.line_clock.iter_mut().for_each(|clock| clock.switch_to(None));
    flow
}

impl Runner<'_> {
    pub fn limit(&self, limit: Limit) -> Box<Stop> {
        Box::new(Stop::Limit(limit, self.place))
    }

    /// Begins the step at `place`.
    #[inline]
    pub fn reach(&mut self, place: Place) -> Outcome<()> {
        self.place = place;
        if let Some(clock) = &mut self.scripts.line_clock {
            clock.switch_to(Some((self.pattern, place.line)));
        }
        self.spend(1)
    }

    #[inline]
    pub fn spend(&mut self, work: u32) -> Outcome<()> {
        self.work += work;
        if self.work > self.arena.setup.limits.work { Err(self.limit(Limit::Work)) } else { Ok(()) }
    }

    #[cold]
    fn bad_number(&self, what: &str, value: f64) -> Box<Stop> {
        let cause = if value.is_finite() {
            format!("`{what}` is {value:e}, past the limit of {}", grouped(LARGEST_NUMBER))
        } else {
            format!("`{what}` is not a finite number; is there a division by zero?")
        };
        Box::new(Stop::BadNumber(Problem::new(self.place, cause)))
    }

    #[inline]
    pub fn finite(&self, value: f64, what: &str) -> Outcome<f64> {
        if value.is_finite() { Ok(value) } else { Err(self.bad_number(what, value)) }
    }

    #[inline]
    pub fn bounded(&self, value: f64, what: &str) -> Outcome<f32> {
        if value.abs() <= LARGEST_NUMBER { Ok(value as f32) } else { Err(self.bad_number(what, value)) }
    }

    #[inline]
    pub fn number(&mut self, expression: &Expression, what: &str) -> Outcome<f64> {
        self.spend(expression.cost)?;
        let value = expression.value(&mut self.scope);
        self.finite(value, what)
    }

    /// A number that goes into the world as a speed or a distance.
    #[inline]
    pub fn measure(&mut self, expression: &Expression, what: &str) -> Outcome<f32> {
        let value = self.number(expression, what)?;
        self.bounded(value, what)
    }

    /// To the nearest whole number; less than 0 is 0.
    #[inline]
    pub fn count(&mut self, expression: &Expression, what: &str) -> Outcome<u32> {
        self.number(expression, what).map(|value| (value + 0.5) as u32)
    }

    pub fn damage(&mut self, expression: &Expression) -> Outcome<i32> {
        self.count(expression, "damage").map(|damage| i32::try_from(damage).unwrap_or(i32::MAX))
    }

    pub fn until(&self, tick: u32) -> Flow {
        if tick > self.now { Flow::Sleep(tick) } else { Flow::Done }
    }

    /// With `resume`, carries on from `registers`; without, starts afresh.
    fn steps(&mut self, steps: &Steps, registers: &mut [u32], resume: bool) -> Outcome<Flow> {
        let Some((current, registers)) = registers.split_first_mut() else { return Ok(Flow::Done) };
        let first = if resume { *current as usize } else { 0 };
        for (index, step) in steps.steps.iter().enumerate().skip(first) {
            if let sleep @ Flow::Sleep(_) = self.step(step, registers, resume && index == first)? {
                *current = index as u32;
                return Ok(sleep);
            }
        }
        Ok(Flow::Done)
    }

    fn step(&mut self, step: &Step, registers: &mut [u32], resume: bool) -> Outcome<Flow> {
        self.reach(step.place)?;
        match &step.action {
            Action::Fire(fire) => self.fire(*fire).map(|()| Flow::Done),
            Action::Wait(ticks) => {
                if !resume {
                    registers[0] = self.now.saturating_add(self.count(ticks, "Wait")?);
                }
                Ok(self.until(registers[0]))
            }
            Action::Every(every) => {
                let outer_round = self.scope.round;
                let flow = self.every(every, registers, resume);
                self.scope.round = outer_round;
                flow
            }
            Action::Together(branches) => self.together(branches, registers, resume),
            Action::Do(steps) => self.steps(steps, registers, resume),
            Action::Call(call) => {
                let outer_arguments = self.scope.arguments;
                let flow = self.call(call, registers, resume);
                self.scope.arguments = outer_arguments;
                flow
            }
            Action::Laser(laser) => self.laser(laser).map(|()| Flow::Done),
            Action::Change(change) => self.change(change, registers, resume),
            Action::Move(movement) => self.move_emitter(movement, registers, resume),
            Action::Spin(spin) => self.spin_emitter(spin).map(|()| Flow::Done),
            Action::Vanish => Err(Box::new(Stop::Vanish)),
            Action::Explode { radius, damage } => {
                let (radius, damage) = (self.measure(radius, "radius")?.max(0.0), self.damage(damage)?);
                if self.casting.side == Side::Ship {
                    self.spend(100)?;
                    self.arena.explode(Blast { body: Body::at(self.scope.position), radius, damage });
                }
                Ok(Flow::Done)
            }
        }
    }

    fn every(&mut self, every: &Every, registers: &mut [u32], mut resume: bool) -> Outcome<Flow> {
        let place = self.place;
        let Some(([round, times, ticks, deadline, round_end], body)) =
            registers.split_first_chunk_mut::<{ Every::REGISTERS }>()
        else {
            return Ok(Flow::Done);
        };
        if !resume {
            *ticks = self.count(&every.ticks, "ticks")?;
            *times = every.times.as_ref().map_or(Ok(NEVER), |times| self.count(times, "times"))?;
            *deadline =
                self.now.saturating_add(every.until.as_ref().map_or(Ok(NEVER), |until| self.count(until, "until"))?);
            *round = 0;
        }
        let first_round = *round;
        while *round < *times && (resume || self.now < *deadline) {
            if !resume {
                *round_end = self.now.saturating_add(*ticks);
            }
            self.scope.round = *round;
            if let sleep @ Flow::Sleep(_) = self.steps(&every.run, body, resume)? {
                return Ok(sleep);
            }
            if *round_end > self.now {
                // Past its last step, the body has nothing to do when it is resumed.
                body[0] = every.run.steps.len() as u32;
                return Ok(Flow::Sleep(*round_end));
            }
            (*round, resume, self.place) = (*round + 1, false, place);
            self.spend(1)?;
            if every.times.is_none() && *round - first_round >= MOST_ROUNDS {
                return Err(self.limit(Limit::Rounds));
            }
        }
        Ok(Flow::Done)
    }

    /// Each argument is worked out once, and kept in two registers.
    fn call(&mut self, call: &Call, registers: &mut [u32], resume: bool) -> Outcome<Flow> {
        let (kept, body) = registers.split_at_mut(call.arguments.len() * 2);
        let kept = kept.as_chunks_mut().0;
        if !resume {
            for (pair, argument) in kept.iter_mut().zip(&call.arguments) {
                let bits = self.number(argument, "with")?.to_bits();
                *pair = [bits as u32, (bits >> 32) as u32];
            }
        }
        for (argument, [low, high]) in self.scope.arguments.iter_mut().zip(kept) {
            *argument = f64::from_bits(u64::from(*high) << 32 | u64::from(*low));
        }
        self.steps(&call.part, body, resume)
    }

    /// Each branch has a register for the tick that it wakes, followed by its own.
    fn together(&mut self, branches: &[(usize, Step)], mut registers: &mut [u32], resume: bool) -> Outcome<Flow> {
        let mut earliest = None;
        for (size, branch) in branches {
            let Some([wake, own @ ..]) = registers.split_off_mut(..1 + size) else { break };
            if !resume || (*wake != ENDED && *wake <= self.now) {
                *wake = if let Flow::Sleep(tick) = self.step(branch, own, resume)? { tick } else { ENDED };
            }
            if *wake != ENDED {
                earliest = Some(earliest.unwrap_or(NEVER).min(*wake));
            }
        }
        Ok(earliest.map_or(Flow::Done, Flow::Sleep))
    }
}
