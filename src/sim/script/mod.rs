//! Runs `Program`s. A script sleeps between its steps, so a tick costs only those that wake.

mod bulletml;
mod change;
mod emitter;
mod fire;
mod limits;
mod parents;
mod patterns;
mod run;
mod volley;
mod wheel;

pub use emitter::{Anchor, EmitterId};
pub use limits::Limits;
pub use parents::Parent;
pub use patterns::Side;

use super::{
    arena::Arena,
    content::Content,
    entity::Entity,
    hash,
    origin::LineClock,
    rules::{PatternId, Shot},
    store::{Handle, Id},
};
use crate::{
    ordered::gathered,
    pattern::{Program, Steps},
    problem::FileProblem,
};
use emitter::Emitter;
use fastrand::Rng;
use glam::Vec2;
use limits::Stop;
use parents::Hubs;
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

impl Owner {
    fn bullet(self) -> Option<Handle> {
        match self {
            Owner::Bullet(handle) | Owner::Spot(_, Some(handle)) => Some(handle),
            _ => None,
        }
    }
}

/// What a script takes from the step that started it.
#[derive(Clone)]
struct Heritage {
    /// `i` outside any `Every`.
    round: u32,
    /// Whether a `Mirror` has turned all its angles the other way.
    is_mirrored: bool,
    random: Rng,
}

impl Heritage {
    fn fresh(random: Rng) -> Heritage {
        Heritage { round: 0, is_mirrored: false, random }
    }
}

#[derive(Clone)]
struct Script {
    pattern: PatternId,
    entry: Entry,
    owner: Owner,
    started: u32,
    wake: u32,
    heritage: Heritage,
    /// Empty until it first runs.
    registers: Registers,
    /// In place of those, if its pattern is BulletML.
    bulletml: Option<Box<bulletml::Body>>,
}

impl Script {
    /// What it counts as, toward the limit on scripts.
    fn weight(&self) -> u32 {
        1 + self.bulletml.as_ref().map_or(0, |body| body.burden())
    }
}

impl Hash for Script {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Heritage { round, is_mirrored, random } = &self.heritage;
        (self.pattern, self.entry, self.owner, self.started, self.wake, round, is_mirrored, random.get_seed())
            .hash(state);
        self.registers.iter().for_each(|register| register.hash(state));
        self.bulletml.hash(state);
    }
}

#[derive(Clone, Default)]
pub struct Scripts {
    pub patterns: Patterns,
    emitters: Vec<Option<Emitter>>,
    /// How many there have been, which tells an emitter from others that have had its place.
    emitters_added: u32,
    hubs: Hubs,
    /// A slot is reused only after the wheel has let go of it.
    slab: Vec<Option<Script>>,
    free: Vec<u32>,
    /// Registers that outgrew their script, kept so that a steady tick allocates nothing.
    spare_registers: Vec<Registers>,
    /// Room for the bullets of a `Fire` that have no row yet.
    unborn: Vec<Entity>,
    wheel: Wheel,
    pub line_clock: Option<LineClock>,
}

/// Makes one if there is none.
fn first_vacancy<T>(slots: &mut Vec<Option<T>>) -> usize {
    slots.iter().position(Option::is_none).unwrap_or_else(|| {
        slots.push(None);
        slots.len() - 1
    })
}

impl Scripts {
    pub fn count(&self) -> usize {
        self.patterns.iter().map(|(_, loaded)| loaded.scripts as usize).sum()
    }

    pub fn faults(&self) -> impl Iterator<Item = &FileProblem> {
        self.patterns.iter().filter(|(_, loaded)| !loaded.superseded).filter_map(|(_, loaded)| loaded.fault.as_ref())
    }

    /// Gives it a slot, but does not put it there.
    fn create(&mut self, pattern: PatternId, entry: Entry, owner: Owner, heritage: Heritage) -> (u32, Script) {
        self.patterns[pattern].scripts += 1;
        let index = self.free.pop().unwrap_or_else(|| {
            self.slab.push(None);
            self.slab.len() as u32 - 1
        });
        let now = self.wheel.now;
        (
            index,
            Script {
                pattern,
                entry,
                owner,
                started: now,
                wake: now,
                heritage,
                registers: Registers::new(),
                bulletml: None,
            },
        )
    }

    #[inline]
    fn sleep(&mut self, index: u32, script: Script) {
        self.wheel.push(index, script.wake);
        // The slot is empty. Forgetting its old value spares reading it, which would be a cache miss.
        std::mem::forget(self.slab[index as usize].replace(script));
    }

    fn start(&mut self, pattern: PatternId, entry: Entry, owner: Owner, heritage: Heritage) -> u32 {
        let (index, script) = self.create(pattern, entry, owner, heritage);
        self.sleep(index, script);
        index
    }

    /// Starts a file's `run` at a fixed place, without waiting for the next tick's scripts.
    pub fn run_at(&mut self, pattern: PatternId, pose: Pose, random: Rng, arena: &mut Arena) {
        let (index, script) = self.create(pattern, Entry::File, Owner::Spot(pose, None), Heritage::fresh(random));
        self.wake(index, script, arena);
    }

    /// Starts a shot's `on_hit` steps, which run with the next tick's scripts.
    pub fn detonate(&mut self, handle: Handle, shot: &Shot, pose: Pose, random: Rng) {
        let Some(source) = shot.source else { return };
        let kind = self.patterns[source.pattern].casting.program.fires[usize::from(source.fire)].bullet;
        let heritage = Heritage { round: shot.round, ..Heritage::fresh(random) };
        self.start(source.pattern, Entry::OnHit(kind as u32), Owner::Spot(pose, Some(handle)), heritage);
    }

    /// Runs every script that is due, those that start meanwhile too.
    pub fn run(&mut self, arena: &mut Arena) {
        self.advance_emitters(&arena.entities);
        while let Some(batch) = self.wheel.pop() {
            self.warm(batch.scripts(), arena);
            for &index in batch.scripts() {
                match self.slab[index as usize].take() {
                    Some(script) => self.wake(index, script, arena),
                    None => self.free.push(index),
                }
            }
        }
        self.limit_cover(arena);
        self.wheel.now += 1;
    }

    /// A script and its bullet's columns are a dozen cache misses. Reading those of a whole batch in
    /// tight loops first lets the misses overlap.
    fn warm(&self, scripts: &[u32], arena: &Arena) {
        let mut bullets = SmallVec::<[Id; wheel::BATCH]>::new();
        for script in scripts.iter().filter_map(|&index| self.slab[index as usize].as_ref()) {
            std::hint::black_box((script.wake, script.registers.len(), script.heritage.round));
            if let Owner::Bullet(bullet) = script.owner {
                bullets.push(bullet.id);
            }
        }
        for run in bullets.chunk_by(|a, b| a.table() == b.table()) {
            arena.entities[run[0].table()]
                .warm(&run.iter().map(|id| id.slot()).collect::<SmallVec<[u32; wheel::BATCH]>>());
        }
    }

    /// Where the script acts from, given its `bullet` if that lives. `None` if it is to end.
    #[inline]
    fn pose(&self, index: u32, script: &Script, bullet: Option<&Entity>, arena: &Arena) -> Option<Pose> {
        match script.owner {
            _ if self.patterns[script.pattern].fault.is_some() => None,
            Owner::Emitter(id) => self.emitter(id).filter(|emitter| emitter.script == Some(index))?.pose(arena),
            Owner::Bullet(_) => bullet.map(|bullet| Pose { position: bullet.body.position, heading: bullet.heading() }),
            Owner::Spot(pose, _) => Some(pose),
        }
    }

    fn wake(&mut self, index: u32, mut script: Script, arena: &mut Arena) {
        let mut bullet = script.owner.bullet().and_then(|handle| arena.entities.get(handle));
        let flow = match self.pose(index, &script, bullet.as_ref(), arena) {
            None => Ok(Flow::Done),
            Some(_) if script.wake > self.wheel.now => Ok(Flow::Sleep(script.wake)),
            Some(pose) => run::turn(self, arena, &mut script, pose, bullet.as_mut()),
        };
        match flow.map_err(|stop| *stop) {
            Ok(Flow::Sleep(wake)) => {
                script.wake = wake;
                return self.sleep(index, script);
            }
            Ok(Flow::Done) => {}
            Err(Stop::Vanish) => {
                if let Some(bullet) = script.owner.bullet() {
                    arena.entities.remove(bullet);
                }
            }
            Err(Stop::BadNumber(problem)) => self.fault(script.pattern, problem),
            Err(Stop::Limit(limit, place)) => self.stop_runaway(script.pattern, limit, place, arena),
        }
        self.finish(index, script);
    }

    fn finish(&mut self, index: u32, script: Script) {
        self.patterns[script.pattern].scripts -= script.weight();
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
        let mut used: BTreeSet<PatternId> = gathered(self.emitter_patterns());
        used.extend(arena.entities.sources().map(|(_, source)| source.pattern));
        used.extend(arena.lasers.iter().map(|laser| laser.pattern));
        used.extend(arena.culprit.and_then(|culprit| culprit.blame.pattern()));
        self.patterns.keep_only(&used);
    }
}

impl Hash for Scripts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.emitters, &self.hubs, &self.slab).hash(state);
    }
}
