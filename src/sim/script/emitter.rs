//! Emitters: where a file's own `run` fires from, and what restarts it.

use super::{Entry, Owner, Pose, Scripts};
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
pub struct EmitterId(u32);

#[derive(Clone)]
pub struct Emitter {
    anchor: Anchor,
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
        Some(match self.anchor {
            Anchor::Point(position) => Pose { position, heading: Vec2::Y },
            Anchor::Enemy(enemy) => Pose { position: arena.entities.get(enemy)?.body.position, heading: Vec2::Y },
            Anchor::Ship => Pose { position: arena.ship.body.position, heading: arena.ship.aim },
        })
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
        (self.pattern, self.script, self.held, self.random.get_seed()).hash(state);
    }
}

impl Scripts {
    pub(super) fn emitter(&self, id: EmitterId) -> Option<&Emitter> {
        self.emitters[id.0 as usize].as_ref()
    }

    pub(super) fn emitter_mut(&mut self, id: EmitterId) -> Option<&mut Emitter> {
        self.emitters[id.0 as usize].as_mut()
    }

    /// An attack starts at once. The ship's weapon waits for `trigger`.
    pub fn add_emitter(&mut self, pattern: PatternId, anchor: Anchor, random: Rng) -> EmitterId {
        let index = self.emitters.iter().position(Option::is_none).unwrap_or(self.emitters.len());
        self.emitters.resize(self.emitters.len().max(index + 1), None);
        self.emitters[index] =
            Some(Emitter { anchor, pattern, script: None, held: false, seed: random.get_seed(), random });
        let id = EmitterId(index as u32);
        if !matches!(anchor, Anchor::Ship) {
            self.start_emitter(id);
        }
        id
    }

    pub fn remove_emitter(&mut self, id: EmitterId) {
        self.emitters[id.0 as usize] = None;
    }

    pub(super) fn remove_orphaned_emitters(&mut self, entities: &Entities) {
        self.emitters.iter_mut().for_each(|slot| _ = slot.take_if(|emitter| emitter.is_orphan(entities)));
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
        let script = self.start(pattern, Entry::File, Owner::Emitter(id), 0, random);
        if let Some(emitter) = self.emitter_mut(id) {
            emitter.script = Some(script);
        }
    }

    /// Restarts, with the random numbers that it first had, each emitter whose file has changed.
    pub(super) fn restart_emitters(&mut self, content: &Content) {
        for id in (0..self.emitters.len() as u32).map(EmitterId) {
            let Some(emitter) = self.emitter(id) else { continue };
            let old = self.patterns[emitter.pattern].casting.clone();
            let Some(program) = content.patterns.get(&old.program.path).filter(|new| !Rc::ptr_eq(new, &old.program))
            else {
                continue;
            };
            let pattern = self.patterns.load(program, old.side, &[]);
            let Some(emitter) = self.emitter_mut(id) else { continue };
            (emitter.pattern, emitter.script, emitter.random) = (pattern, None, Rng::with_seed(emitter.seed));
            if !matches!(emitter.anchor, Anchor::Ship) {
                self.start_emitter(id);
            }
        }
    }

    pub(super) fn emitter_patterns(&self) -> impl Iterator<Item = PatternId> {
        self.emitters.iter().flatten().map(|emitter| emitter.pattern)
    }
}
