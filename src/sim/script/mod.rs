//! Runs `Program`s. A script sleeps between its steps, so a tick costs only those that wake.

mod emitter;
mod fire;
mod limits;
mod patterns;
mod run;
mod wheel;

pub use emitter::{Anchor, EmitterId};
pub use limits::Limits;
pub use patterns::Side;

use super::{
    arena::Arena,
    content::Content,
    hash,
    rules::{PatternId, Shot},
    store::Handle,
};
use crate::{
    pattern::{Program, Steps},
    problem::FileProblem,
};
use emitter::Emitter;
use fastrand::Rng;
use glam::Vec2;
use limits::Stop;
use patterns::Patterns;
use run::Flow;
use smallvec::SmallVec;
use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    rc::Rc,
};
use wheel::Wheel;

type Registers = SmallVec<[u32; 8]>;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Vec2,
    pub heading: Vec2,
}

impl Hash for Pose {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::vectors(&[self.position, self.heading], state);
    }
}

/// Which steps of its program a script runs.
#[derive(Clone, Copy, Hash)]
enum Entry {
    File,
    Bullet(u32),
    OnHit(u32),
}

impl Entry {
    fn steps(self, program: &Program) -> &Steps {
        match self {
            Entry::File => &program.run,
            Entry::Bullet(kind) => &program.bullets[kind as usize].run,
            Entry::OnHit(kind) => &program.bullets[kind as usize].on_hit,
        }
    }
}

#[derive(Clone, Copy, Hash)]
enum Owner {
    Emitter(EmitterId),
    Bullet(Handle),
    /// A fixed place, such as that of a hit, with the bullet that `Vanish` would end.
    Spot(Pose, Option<Handle>),
}

#[derive(Clone)]
struct Script {
    pattern: PatternId,
    entry: Entry,
    owner: Owner,
    started: u32,
    wake: u32,
    /// `i` outside any `Every`.
    round: u32,
    random: Rng,
    /// Empty until it first runs.
    registers: Registers,
}

impl Hash for Script {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.pattern, self.entry, self.owner, self.started, self.wake, self.round, self.random.get_seed()).hash(state);
        self.registers.iter().for_each(|register| register.hash(state));
    }
}

#[derive(Clone, Default)]
pub struct Scripts {
    pub patterns: Patterns,
    emitters: Vec<Option<Emitter>>,
    /// A slot is reused only after the wheel has let go of it.
    slab: Vec<Option<Script>>,
    free: Vec<u32>,
    /// Registers that outgrew their script, kept so that a steady tick allocates nothing.
    spare_registers: Vec<Registers>,
    wheel: Wheel,
}

impl Scripts {
    pub fn count(&self) -> usize {
        self.patterns.iter().map(|(_, loaded)| loaded.scripts as usize).sum()
    }

    pub fn faults(&self) -> impl Iterator<Item = &FileProblem> {
        self.patterns.iter().filter(|(_, loaded)| !loaded.superseded).filter_map(|(_, loaded)| loaded.fault.as_ref())
    }

    fn add(&mut self, pattern: PatternId, entry: Entry, owner: Owner, round: u32, random: Rng) -> u32 {
        let now = self.wheel.now;
        let script =
            Script { pattern, entry, owner, started: now, wake: now, round, random, registers: Registers::new() };
        self.patterns[pattern].scripts += 1;
        let index = self.free.pop().unwrap_or_else(|| {
            self.slab.push(None);
            self.slab.len() as u32 - 1
        });
        self.slab[index as usize] = Some(script);
        index
    }

    fn start(&mut self, pattern: PatternId, entry: Entry, owner: Owner, round: u32, random: Rng) -> u32 {
        let index = self.add(pattern, entry, owner, round, random);
        self.wheel.push(index, self.wheel.now);
        index
    }

    /// Starts a file's `run` at a fixed place, without waiting for the next tick's scripts.
    pub fn run_at(&mut self, pattern: PatternId, pose: Pose, random: Rng, arena: &mut Arena) {
        let index = self.add(pattern, Entry::File, Owner::Spot(pose, None), 0, random);
        self.wake(index, arena);
    }

    /// Starts a shot's `on_hit` steps, which run with the next tick's scripts.
    pub fn detonate(&mut self, handle: Handle, shot: &Shot, pose: Pose, random: Rng) {
        let Some(source) = shot.source else { return };
        let kind = self.patterns[source.pattern].casting.program.fires[usize::from(source.fire)].bullet;
        self.start(source.pattern, Entry::OnHit(kind as u32), Owner::Spot(pose, Some(handle)), shot.round, random);
    }

    /// Runs every script that is due, those that start meanwhile too.
    pub fn run(&mut self, arena: &mut Arena) {
        self.remove_orphaned_emitters(&arena.entities);
        while let Some(index) = self.wheel.pop() {
            self.wake(index, arena);
        }
        self.limit_cover(arena);
        self.wheel.now += 1;
    }

    /// Where the script acts from. `None` if it is to end.
    fn pose(&self, index: u32, script: &Script, arena: &Arena) -> Option<Pose> {
        if self.patterns[script.pattern].fault.is_some() {
            return None;
        }
        match script.owner {
            Owner::Emitter(id) => self.emitter(id).filter(|emitter| emitter.script == Some(index))?.pose(arena),
            Owner::Bullet(handle) => arena
                .entities
                .get(handle)
                .map(|bullet| Pose { position: bullet.body.position, heading: bullet.heading() }),
            Owner::Spot(pose, _) => Some(pose),
        }
    }

    fn wake(&mut self, index: u32, arena: &mut Arena) {
        let Some(mut script) = self.slab[index as usize].take() else { return self.free.push(index) };
        let flow = match self.pose(index, &script, arena) {
            None => Ok(Flow::Done),
            Some(_) if script.wake > self.wheel.now => Ok(Flow::Sleep(script.wake)),
            Some(pose) => run::turn(self, arena, &mut script, pose),
        };
        match flow.map_err(|stop| *stop) {
            Ok(Flow::Sleep(wake)) => {
                script.wake = wake;
                self.slab[index as usize] = Some(script);
                return self.wheel.push(index, wake);
            }
            Ok(Flow::Done) => {}
            Err(Stop::Vanish) => {
                if let Owner::Bullet(bullet) | Owner::Spot(_, Some(bullet)) = script.owner {
                    arena.entities.remove(bullet);
                }
            }
            Err(Stop::BadNumber(problem)) => self.fault(script.pattern, problem),
            Err(Stop::Limit(limit, place)) => self.stop_runaway(script.pattern, limit, place, arena),
        }
        self.finish(index, script);
    }

    fn finish(&mut self, index: u32, script: Script) {
        self.patterns[script.pattern].scripts -= 1;
        self.free.push(index);
        let took_time = script.started < self.wheel.now;
        if script.registers.spilled() {
            self.spare_registers.push(script.registers);
        }
        let Owner::Emitter(id) = script.owner else { return };
        let Some(emitter) = self.emitter_mut(id).filter(|emitter| emitter.script == Some(index)) else { return };
        emitter.script = None;
        // A weapon whose run takes no time waits for the next tick's trigger instead.
        if emitter.held && took_time {
            self.start_emitter(id);
        }
    }

    /// Moves emitters to the new versions of their files. Bullets in flight keep the old ones.
    pub fn reload(&mut self, content: &Content, arena: &Arena) {
        let is_old =
            |program: &Rc<Program>| content.patterns.get(&program.path).is_some_and(|new| !Rc::ptr_eq(new, program));
        let old: Vec<_> = self.patterns.iter().filter(|(_, l)| is_old(&l.casting.program)).map(|(id, _)| id).collect();
        old.into_iter().for_each(|id| self.patterns[id].superseded = true);
        self.restart_emitters(content);
        self.sweep(arena);
        let mut used: BTreeSet<PatternId> = self.emitter_patterns().collect();
        used.extend(arena.entities.sources().map(|(_, source)| source.pattern));
        self.patterns.keep_only(&used);
    }
}

impl Hash for Scripts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.emitters, &self.slab).hash(state);
    }
}
