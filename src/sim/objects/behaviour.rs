//! One object, and the traits through which its behaviour is reached.

use crate::sim::{
    entity::{Body, Entity, Sprite, Tag},
    rules::{Contact, Fate, Moving, Reaction, Remains, Surroundings},
};
use glam::Vec2;

/// What an object found as it moved.
pub struct Moved {
    pub gone: bool,
    pub near: bool,
}

/// How a thing moves.
pub trait Moves {
    fn advance(&mut self, around: &Surroundings) -> Moved;
    fn body(&self) -> Body;
    /// Asks `cue` where to go, given its position and its link, if it has one.
    fn take_cue(&mut self, cue: &mut dyn FnMut(Vec2, f32) -> Vec2);
}

/// What a thing does on a hit and at its end.
pub trait Reacts {
    fn on_hit(&mut self, contact: Contact) -> Reaction;
    fn on_end(&self) -> Remains;
}

pub trait Object: Moves + Reacts + 'static {
    fn create(entity: &Entity) -> Self
    where
        Self: Sized;
    /// Becomes `entity`, and keeps nothing of what it was.
    fn assume(&mut self, entity: &Entity);
    fn record(&self) -> Entity;
    fn appearance(&self) -> (Body, Sprite);
}

/// The fields that every tick touches come first, so that they share a cache line however large `PAD` is.
#[repr(C)]
pub struct Actor<M, F, const PAD: usize> {
    body: Body,
    motion: M,
    sprite: Sprite,
    tag: Tag,
    fate: F,
    pad: [u8; PAD],
}

impl<M: Moving, F, const PAD: usize> Moves for Actor<M, F, PAD> {
    #[inline]
    fn advance(&mut self, around: &Surroundings) -> Moved {
        self.motion.advance(&mut self.body, around);
        Moved { gone: around.is_outside(&self.body), near: around.may_reach_ship(&self.body) }
    }

    #[inline]
    fn body(&self) -> Body {
        self.body
    }

    fn take_cue(&mut self, cue: &mut dyn FnMut(Vec2, f32) -> Vec2) {
        if let Some((link, [x, y])) = self.motion.cue().filter(|&(link, _)| link != 0.0) {
            (*x, *y) = cue(self.body.position, link).into();
        }
    }
}

impl<M, F: Fate, const PAD: usize> Reacts for Actor<M, F, PAD> {
    fn on_hit(&mut self, contact: Contact) -> Reaction {
        self.fate.on_hit(contact)
    }

    fn on_end(&self) -> Remains {
        self.fate.on_end()
    }
}

impl<M: Moving, F: Fate, const PAD: usize> Object for Actor<M, F, PAD> {
    fn create(entity: &Entity) -> Self {
        let Entity { body, sprite, tag, .. } = *entity;
        Actor { body, motion: M::of(&entity.motion), sprite, tag, fate: F::of(&entity.role), pad: [0; PAD] }
    }

    fn assume(&mut self, entity: &Entity) {
        *self = Self::create(entity);
    }

    fn record(&self) -> Entity {
        Entity {
            body: self.body,
            motion: self.motion.into(),
            sprite: self.sprite,
            tag: self.tag,
            role: self.fate.into(),
        }
    }

    #[inline]
    fn appearance(&self) -> (Body, Sprite) {
        (self.body, self.sprite)
    }
}
