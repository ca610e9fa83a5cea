//! Emitters: where a file's own `run` fires from.

use super::state::{InheritedScope, Pose};
use crate::engine::pattern::angle::turned;
use crate::engine::{Arena, Digest, EmitterId, Handle, Parent, PatternId, StableHash, hash_as};
use fastrand::Rng;
use glam::Vec2;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Point(Vec2),
    Enemy(Handle),
    Player,
}

/// How its own steps have moved and turned an emitter.
#[derive(Clone, Copy, Default)]
pub struct EmitterMotion {
    /// From its anchor.
    pub offset: Vec2,
    /// Where its steps have taken its anchor. `None` while they have left that to the game.
    pub place: Option<Vec2>,
    /// Whether it got there, in this tick, without passing what lies between.
    pub has_jumped: bool,
    /// In degrees, as is all of its spin.
    facing: f64,
    pub rate: f64,
    pub accel: f64,
    pub limit: f64,
}

impl EmitterMotion {
    pub(super) fn spin(&mut self) {
        self.rate += self.accel;
        if self.rate.abs() >= self.limit && self.rate * self.accel > 0.0 {
            (self.rate, self.accel) = (self.limit.copysign(self.rate), -self.accel);
        }
        self.facing = libm::fmod(self.facing + self.rate, 360.0);
    }
}

/// How an enemy that a pattern has spawned moves by itself.
#[derive(Clone, Copy)]
pub struct Spawned {
    /// An index into `Program::enemies`.
    pub kind: u32,
    /// What it rides on, if it orbits. `offset` is from that, and turns by `spin`.
    pub parent: Option<Parent>,
    pub offset: Vec2,
    pub spin: Vec2,
    pub velocity: Vec2,
    pub last_tick: u32,
}

hash_as!(Spawned; |own| (own.kind, own.parent, own.offset, own.spin, own.velocity, own.last_tick));

impl Spawned {
    /// Where it will be after this tick, given where its parent will be.
    pub(super) fn advance(&mut self, place: Vec2, parent: Option<Vec2>) -> Vec2 {
        let Some(parent) = parent else { return place + self.velocity };
        self.velocity = self.spin.rotate(self.velocity);
        self.offset = self.spin.rotate(self.offset) + self.velocity;
        parent + self.offset
    }
}

#[derive(Clone)]
pub struct Emitter {
    generation: u32,
    pub anchor: Anchor,
    pub motion: EmitterMotion,
    /// What it runs when it next starts.
    pub pattern: PatternId,
    /// Any other script that names this emitter has been replaced, and ends when it wakes.
    pub script: Option<u32>,
    /// Whether a weapon's fire is held.
    pub is_firing: bool,
    /// The way that a weapon faces, if that is not the player's aim.
    pub(super) aim: Option<Vec2>,
    seed: u64,
    /// What its scripts start from. Only one that was spawned has more than its random numbers here.
    pub(super) inherited: InheritedScope,
    /// Its `SharedState`s.
    pub(super) shared: SmallVec<[u32; 2]>,
    pub(super) spawned: Option<Spawned>,
    pub(super) full_health: i32,
    pub(super) has_on_death: bool,
}

impl Emitter {
    /// Back to how it began, with the random numbers that it first had.
    pub fn reset(&mut self, pattern: PatternId) {
        (self.pattern, self.script, self.motion) = (pattern, None, EmitterMotion::default());
        self.inherited.random = Rng::with_seed(self.seed);
        self.shared.clear();
    }

    pub fn carrier(&self) -> Option<Handle> {
        if let Anchor::Enemy(enemy) = self.anchor { Some(enemy) } else { None }
    }

    /// `None` once the enemy that carried it is gone.
    pub fn pose(&self, arena: &Arena) -> Option<Pose> {
        let (position, heading) = match self.anchor {
            Anchor::Point(position) => (position, Vec2::Y),
            Anchor::Enemy(enemy) => (arena.entities.get(enemy)?.body.position, Vec2::Y),
            Anchor::Player => (arena.player.body.position, self.aim.unwrap_or(arena.player.aim)),
        };
        let position = self.motion.place.unwrap_or(position);
        Some(Pose { position: position + self.motion.offset, heading: turned(heading, self.motion.facing) })
    }
}

impl StableHash for Emitter {
    fn add_to(&self, digest: &mut Digest) {
        match self.anchor {
            Anchor::Point(point) => digest.add((0, point)),
            Anchor::Enemy(enemy) => digest.add((1, enemy)),
            Anchor::Player => digest.add(2),
        }
        let EmitterMotion { offset, place, facing, rate, accel, limit, .. } = self.motion;
        digest.add((offset, facing, rate, accel, limit));
        digest.add((self.generation, self.pattern, self.script, self.is_firing, self.inherited.random.get_seed()));
        digest.add_if(self.aim.is_some(), self.aim);
        digest.add_if(
            place.is_some() || !self.shared.is_empty(),
            (place, self.spawned, &self.shared[..], self.full_health),
        );
    }
}

#[derive(Clone, Default)]
pub struct Emitters {
    list: Vec<Option<Emitter>>,
    /// The empty places of `list`.
    free: Vec<usize>,
    added: u32,
    /// How many of them patterns have spawned.
    pub(super) spawned: usize,
}

hash_as!(Emitters; |emitters| (&emitters.list[..], &emitters.free[..], emitters.added));

impl Emitters {
    pub fn get(&self, id: EmitterId) -> Option<&Emitter> {
        self.list.get(id.index as usize)?.as_ref().filter(|emitter| emitter.generation == id.generation)
    }

    pub fn get_mut(&mut self, id: EmitterId) -> Option<&mut Emitter> {
        self.list.get_mut(id.index as usize)?.as_mut().filter(|emitter| emitter.generation == id.generation)
    }

    pub fn iter(&self) -> impl Iterator<Item = (EmitterId, &Emitter)> {
        (0..self.places()).filter_map(|index| self.at(index))
    }

    pub(super) fn add(&mut self, pattern: PatternId, anchor: Anchor, inherited: InheritedScope) -> EmitterId {
        self.added += 1;
        let (index, generation) = (self.free.pop().unwrap_or(self.list.len()), self.added);
        self.list.resize(self.list.len().max(index + 1), None);
        let (seed, motion) = (inherited.random.get_seed(), EmitterMotion::default());
        self.list[index] = Some(Emitter {
            generation,
            anchor,
            motion,
            pattern,
            script: None,
            is_firing: false,
            aim: None,
            seed,
            inherited,
            shared: SmallVec::new(),
            spawned: None,
            full_health: 1,
            has_on_death: false,
        });
        EmitterId { index: index as u32, generation }
    }

    /// Makes a new emitter that of a spawned enemy: at `place`, facing `facing`, and turning by `rate` as it orbits.
    pub(super) fn make_spawned(&mut self, id: EmitterId, spawned: Spawned, (place, facing): (Vec2, f64), rate: f64) {
        self.spawned += 1;
        let Some(emitter) = self.get_mut(id) else { return };
        emitter.spawned = Some(spawned);
        emitter.motion = EmitterMotion { place: Some(place), facing, rate, limit: 180.0, ..emitter.motion };
    }

    pub fn remove(&mut self, id: EmitterId) {
        if let Some(emitter) = self.get(id) {
            self.spawned -= usize::from(emitter.spawned.is_some());
            self.list[id.index as usize] = None;
            self.free.push(id.index as usize);
        }
    }

    /// How many places `at` has, for a loop that changes them as it goes.
    pub(super) fn places(&self) -> usize {
        self.list.len()
    }

    pub(super) fn at(&self, index: usize) -> Option<(EmitterId, &Emitter)> {
        let emitter = self.list[index].as_ref()?;
        Some((EmitterId { index: index as u32, generation: emitter.generation }, emitter))
    }
}
