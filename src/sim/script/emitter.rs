//! Emitters: where a file's own `run` fires from, and what restarts it.

use super::{Entry, Heritage, Owner, Pose, Scripts};
use crate::pattern::angle::turned;
use crate::sim::{
    arena::Arena,
    content::Content,
    hash,
    rules::PatternId,
    store::{Entities, Handle},
};
use fastrand::Rng;
use glam::Vec2;
use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Point(Vec2),
    Enemy(Handle),
    Ship,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct EmitterId {
    index: u32,
    serial: u32,
}

/// How its own steps have moved and turned an emitter.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    /// From its anchor.
    pub offset: Vec2,
    /// In degrees, as is all of its spin.
    facing: f64,
    pub rate: f64,
    pub accel: f64,
    pub limit: f64,
}

impl Stance {
    fn spin(&mut self) {
        self.rate += self.accel;
        if self.rate.abs() >= self.limit && self.rate * self.accel > 0.0 {
            (self.rate, self.accel) = (self.limit.copysign(self.rate), -self.accel);
        }
        self.facing = libm::fmod(self.facing + self.rate, 360.0);
    }
}

#[derive(Clone)]
pub struct Emitter {
    serial: u32,
    pub(super) anchor: Anchor,
    pub(super) stance: Stance,
    /// What it runs when it next starts.
    pattern: PatternId,
    /// Any other script that names this emitter has been replaced, and ends when it wakes.
    pub(super) script: Option<u32>,
    /// Whether a weapon's fire is held.
    pub(super) held: bool,
    seed: u64,
    random: Rng,
}

impl Emitter {
    /// `None` once the enemy that carried it is gone.
    pub fn pose(&self, arena: &Arena) -> Option<Pose> {
        let (position, heading) = match self.anchor {
            Anchor::Point(position) => (position, Vec2::Y),
            Anchor::Enemy(enemy) => (arena.entities.get(enemy)?.body.position, Vec2::Y),
            Anchor::Ship => (arena.ship.body.position, arena.ship.aim),
        };
        Some(Pose { position: position + self.stance.offset, heading: turned(heading, self.stance.facing) })
    }

    fn is_orphan(&self, entities: &Entities) -> bool {
        matches!(self.anchor, Anchor::Enemy(enemy) if entities.get(enemy).is_none())
    }
}

impl Hash for Emitter {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.anchor {
            Anchor::Point(point) => hash::vectors(&[point], state),
            Anchor::Enemy(enemy) => enemy.hash(state),
            Anchor::Ship => {}
        }
        let Stance { offset, facing, rate, accel, limit } = self.stance;
        hash::vectors(&[offset], state);
        [facing, rate, accel, limit].iter().for_each(|number| state.write_u64(number.to_bits()));
        (self.serial, self.pattern, self.script, self.held, self.random.get_seed()).hash(state);
    }
}

impl Scripts {
    pub fn emitter(&self, id: EmitterId) -> Option<&Emitter> {
        self.emitters[id.index as usize].as_ref().filter(|emitter| emitter.serial == id.serial)
    }

    pub(super) fn emitter_mut(&mut self, id: EmitterId) -> Option<&mut Emitter> {
        self.emitters[id.index as usize].as_mut().filter(|emitter| emitter.serial == id.serial)
    }

    /// An attack starts at once. The ship's weapon waits for `trigger`.
    pub fn add_emitter(&mut self, pattern: PatternId, anchor: Anchor, random: Rng) -> EmitterId {
        let index = super::first_vacancy(&mut self.emitters);
        self.emitters_added += 1;
        let (serial, seed, stance) = (self.emitters_added, random.get_seed(), Stance::default());
        self.emitters[index] =
            Some(Emitter { serial, anchor, stance, pattern, script: None, held: false, seed, random });
        let id = EmitterId { index: index as u32, serial };
        if !matches!(anchor, Anchor::Ship) {
            self.start_emitter(id);
        }
        id
    }

    pub fn remove_emitter(&mut self, id: EmitterId) {
        self.emitters[id.index as usize].take_if(|emitter| emitter.serial == id.serial);
    }

    /// Spins each emitter, and removes those whose enemy is gone.
    pub(super) fn advance_emitters(&mut self, entities: &Entities) {
        for slot in &mut self.emitters {
            slot.take_if(|emitter| emitter.is_orphan(entities));
            slot.iter_mut().for_each(|emitter| emitter.stance.spin());
        }
    }

    /// Holds or releases a weapon's fire. A run under way finishes first, even if `pattern` has changed.
    pub fn trigger(&mut self, id: EmitterId, pattern: PatternId, held: bool) {
        let Some(emitter) = self.emitter_mut(id) else { return };
        (emitter.pattern, emitter.held) = (pattern, held);
        if held && emitter.script.is_none() {
            self.start_emitter(id);
        }
    }

    pub(super) fn start_emitter(&mut self, id: EmitterId) {
        let Some(emitter) = self.emitter_mut(id) else { return };
        let (pattern, random) = (emitter.pattern, emitter.random.fork());
        let script = self.start(pattern, Entry::File, Owner::Emitter(id), Heritage::fresh(random));
        if let Some(emitter) = self.emitter_mut(id) {
            emitter.script = Some(script);
        }
    }

    /// Restarts, with the random numbers that it first had, each emitter whose file has changed.
    pub(super) fn restart_emitters(&mut self, content: &Content) {
        for index in 0..self.emitters.len() {
            let Some(emitter) = &self.emitters[index] else { continue };
            let id = EmitterId { index: index as u32, serial: emitter.serial };
            let old = self.patterns[emitter.pattern].casting.clone();
            let Some(program) = content.patterns.get(&old.program.path).filter(|new| !Rc::ptr_eq(new, &old.program))
            else {
                continue;
            };
            let pattern = self.patterns.load(program, old.side, &[]);
            let Some(emitter) = self.emitter_mut(id) else { continue };
            (emitter.pattern, emitter.script, emitter.random) = (pattern, None, Rng::with_seed(emitter.seed));
            emitter.stance = Stance::default();
            if !matches!(emitter.anchor, Anchor::Ship) {
                self.start_emitter(id);
            }
        }
    }

    pub(super) fn emitter_patterns(&self) -> impl Iterator<Item = PatternId> {
        self.emitters.iter().flatten().map(|emitter| emitter.pattern)
    }
}
