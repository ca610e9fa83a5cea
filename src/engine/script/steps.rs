//! One turn of one script: its steps, from where it slept to where it sleeps again.

use super::bulletml_state::BulletmlState;
use super::limits::{Limit, MAX_ROUNDS, Stop};
use super::patterns::Side;
use super::runner::{Flow, Runner, StepResult};
use super::scripts::Scripts;
use super::state::{InheritedScope, Pose, Script};
use crate::engine::pattern::{
    Action, Call, EVERY_REGISTERS, Every, MAX_LOCALS, Scope, Step, Steps, Vars, look::Colour,
};
use crate::engine::{Arena, Blast, Body, Entity, EventKind, FireIndex, NEVER, Probe, Sprite};
use crate::problem::Place;
use glam::Vec2;
use std::{mem::swap, sync::Arc};

/// In a branch's register: it has ended. No script wakes on tick 0.
const ENDED: u32 = 0;
/// In pixels.
const MAX_SHAKE: f32 = 16.0;

pub fn run_script(
    scripts: &mut Scripts,
    arena: &mut Arena,
    script: &mut Script,
    pose: Pose,
    bullet: Option<&mut Entity>,
    probe: &mut dyn Probe,
) -> StepResult<Flow> {
    let (now, pattern) = (scripts.wheel.now, script.pattern);
    // An emitter's script starts without asking for room, and a crowd of enemies can carry any number of them.
    if script.registers.is_empty() && scripts.total_weight > arena.setup.limits.all_scripts {
        return Err(Box::new(Stop::Limit(Limit::Scripts, Place::START)));
    }
    let loaded = &scripts.patterns[pattern];
    let work = if loaded.work.0 == now { loaded.work.1 } else { 0 };
    let kept = scripts.last_run.take().filter(|last| Arc::ptr_eq(last, &loaded.bound));
    let bound = kept.unwrap_or_else(|| loaded.bound.clone());
    let steps = script.entry.steps(&bound.program);
    let resume = !script.registers.is_empty();
    if !resume {
        if steps.registers > script.registers.inline_size() {
            script.registers = scripts.spare_registers.pop().unwrap_or_default();
            script.registers.clear();
        }
        script.registers.resize(steps.registers, 0);
    }
    let FireIndex { round, index, count } = script.inherited.fired_as;
    let (mut vars, InheritedScope { shared, bullet_state, .. }) = (Vars::default(), script.inherited.clone());
    swap_vars(scripts, shared, bullet_state, &mut vars);
    let scope = Scope {
        params: &bound.params,
        locals: [0.0; MAX_LOCALS],
        vars: &mut vars,
        target: Vec2::ZERO,
        health: 1.0,
        round,
        age: now - script.started,
        index,
        count,
        along: None,
        position: pose.position,
        heading: pose.heading,
        speed: bullet.as_deref().map_or(0.0, Entity::speed),
        handedness: if script.inherited.is_mirrored { -1.0 } else { 1.0 },
        rank: arena.setup.rank,
        random: &mut script.inherited.random,
        fixed_random: arena.setup.fixed_random,
    };
    let (owner, place, probe) = (script.owner, Place::START, probe.times_lines().then_some(probe as &mut dyn Probe));
    let mut runner =
        Runner { scripts, arena, bound: &bound, pattern, owner, shared, bullet, scope, now, place, work, probe };
    let flow = match &bound.program.bulletml {
        None => runner.steps(steps, &mut script.registers, resume),
        Some(document) => {
            let state = script.bulletml.get_or_insert_with(|| Box::new(BulletmlState::emitter(document, now)));
            runner.run_bulletml(document, state)
        }
    };
    runner.probe.into_iter().for_each(|probe| probe.enter_line(None));
    runner.scripts.patterns[pattern].work = (now, runner.work);
    scripts.last_run = Some(bound);
    swap_vars(scripts, shared, bullet_state, &mut vars);
    flow
}

/// A script holds its vars for its turn, and then gives them back. No other script runs meanwhile.
#[inline]
fn swap_vars(scripts: &mut Scripts, shared: u32, bullet_state: u32, vars: &mut Vars) {
    if let Some(root) = scripts.shared_states.get(shared).map(|state| state.root) {
        swap(&mut scripts.shared_states[root].vars, &mut vars.file);
    }
    if let Some(state) = scripts.bullet_states.slots.get_mut(bullet_state) {
        swap(&mut state.vars, &mut vars.own);
    }
}

impl Runner<'_> {
    /// With `resume`, carries on from `registers`; without, starts afresh.
    pub fn steps(&mut self, steps: &Steps, registers: &mut [u32], resume: bool) -> StepResult<Flow> {
        let Some((current, registers)) = registers.split_first_mut() else { return Ok(Flow::Done) };
        let first = if resume { *current as usize } else { 0 };
        for (index, step) in steps.steps.iter().enumerate().skip(first) {
            let flow = self.step(step, registers, resume && index == first)?;
            if flow != Flow::Done {
                *current = index as u32;
                return Ok(flow);
            }
        }
        Ok(Flow::Done)
    }

    fn step(&mut self, step: &Step, registers: &mut [u32], resume: bool) -> StepResult<Flow> {
        self.begin_step(step.place)?;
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
                let outer_locals = self.scope.locals;
                let flow = self.call(call, registers, resume);
                self.scope.locals = outer_locals;
                flow
            }
            Action::Laser(laser) => self.laser(laser).map(|()| Flow::Done),
            Action::Change(change) => self.change(change, registers, resume),
            Action::Move(movement) => self.move_emitter(movement, registers, resume),
            Action::Spin(spin) => self.spin_emitter(spin).map(|()| Flow::Done),
            Action::Set(var, value) => self.set(*var, value).map(|()| Flow::Done),
            Action::If(branches) => self.branch(branches, registers, resume),
            Action::WaitUntil(wait) => self.wait_until(&wait.0, wait.1.as_ref()),
            Action::Signal(name) => name.map_or(Ok(()), |name| self.signal(name)).map(|()| Flow::Done),
            Action::Travel(travel) => self.travel(travel, registers, resume),
            Action::Pull(pull) => self.pull(pull, &mut registers[0], resume),
            Action::Push { radius, strength } => self.push(radius, strength).map(|()| Flow::Done),
            Action::Spawn(kind, volley) => self.spawn(*kind, volley).map(|()| Flow::Done),
            Action::Cancel(cancel) => self.cancel(cancel).map(|()| Flow::Done),
            Action::Sound(sound) => Ok(self.report(EventKind::Sounded, *sound, 0.0)),
            Action::Shake(pixels) => self
                .bounded_number(pixels, "Shake")
                .map(|pixels| self.report(EventKind::Shook, 0, pixels.clamp(0.0, MAX_SHAKE))),
            Action::Vanish => Err(Box::new(Stop::Vanish)),
            Action::Explode { radius, damage } => {
                let (radius, damage) = (self.bounded_number(radius, "radius")?.max(0.0), self.damage(damage)?);
                if self.bound.side == Side::Player {
                    self.count_work(100)?;
                    let body = Body::at(self.scope.position);
                    self.arena.events.push(EventKind::Exploded, body, Sprite::new(0, Colour::Orange, radius));
                    self.arena.blasts.push(Blast {
                        body,
                        radius,
                        damage,
                        step: Some((self.pattern, self.place)),
                        is_continued: false,
                    });
                }
                Ok(Flow::Done)
            }
        }
    }

    fn report(&mut self, event: EventKind, look: u8, radius: f32) -> Flow {
        self.arena.events.push(event, Body::at(self.scope.position), Sprite::new(look, Colour::White, radius));
        Flow::Done
    }

    fn every(&mut self, every: &Every, registers: &mut [u32], mut resume: bool) -> StepResult<Flow> {
        let place = self.place;
        let Some((own, body)) = registers.split_first_chunk_mut::<EVERY_REGISTERS>() else { return Ok(Flow::Done) };
        let [round, times, ticks, deadline, round_end] = own;
        if !resume {
            *ticks = self.count(&every.ticks, "ticks")?;
            *times = self.count_or(&every.times, "times", NEVER)?;
            *deadline = self.now.saturating_add(self.count_or(&every.until, "until", NEVER)?);
            *round = 0;
        }
        let first_round = *round;
        while *round < *times && (resume || self.now < *deadline) {
            if !resume {
                *round_end = self.now.saturating_add(*ticks);
            }
            self.scope.round = *round;
            every.local.into_iter().for_each(|local| self.scope.locals[local] = f64::from(*round));
            let flow = self.steps(&every.run, body, resume)?;
            if flow != Flow::Done {
                return Ok(flow);
            }
            if *round_end > self.now {
                // Past its last step, the body has nothing to do when it is resumed.
                body[0] = every.run.steps.len() as u32;
                return Ok(Flow::Sleep(*round_end));
            }
            (*round, resume, self.place) = (*round + 1, false, place);
            self.count_work(1)?;
            if every.times.is_none() && *round - first_round >= MAX_ROUNDS {
                return Err(self.limit(Limit::Rounds));
            }
        }
        Ok(Flow::Done)
    }

    /// Each argument is worked out once, and kept in two registers.
    fn call(&mut self, call: &Call, registers: &mut [u32], resume: bool) -> StepResult<Flow> {
        let (kept, body) = registers.split_at_mut(call.arguments.len() * 2);
        let kept = kept.as_chunks_mut().0;
        if !resume {
            for (pair, argument) in kept.iter_mut().zip(&call.arguments) {
                let bits = self.number(argument, "with")?.to_bits();
                *pair = [bits as u32, (bits >> 32) as u32];
            }
        }
        for (argument, [low, high]) in self.scope.locals.iter_mut().zip(kept) {
            *argument = f64::from_bits(u64::from(*high) << 32 | u64::from(*low));
        }
        self.steps(&call.part, body, resume)
    }

    /// Each branch has a register for the tick that it wakes, followed by its own.
    fn together(&mut self, branches: &[(usize, Step)], mut registers: &mut [u32], resume: bool) -> StepResult<Flow> {
        let mut earliest = None;
        for (size, branch) in branches {
            let Some([wake, own @ ..]) = registers.split_off_mut(..1 + size) else { break };
            if !resume || (*wake != ENDED && *wake <= self.now) {
                *wake = match self.step(branch, own, resume)? {
                    Flow::Done => ENDED,
                    Flow::Sleep(tick) => tick,
                    Flow::SleepUntilNear(_) => self.now + 1,
                };
            }
            if *wake != ENDED {
                earliest = Some(earliest.unwrap_or(NEVER).min(*wake));
            }
        }
        Ok(earliest.map_or(Flow::Done, Flow::Sleep))
    }
}
