//! The plain record of one bullet, enemy or pickup, which every layout can take and give back.

use super::{
    hash,
    rules::{Motion, Role},
};
use crate::pattern::look::{Colour, Look};
use glam::Vec2;
use std::hash::{Hash, Hasher};

/// The end tick of something that lives until it is culled or destroyed.
pub const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Entity {
    pub body: Body,
    pub motion: Motion,
    pub sprite: Sprite,
    pub tag: Tag,
    pub role: Role,
}

impl Entity {
    pub fn new(body: Body, motion: impl Into<Motion>, sprite: Sprite, role: impl Into<Role>) -> Entity {
        Entity { body, motion: motion.into(), sprite, tag: Tag { generation: 0, end: NEVER }, role: role.into() }
    }

    pub fn speed(&self) -> f32 {
        self.motion.course().map_or_else(|| self.body.velocity.length(), |course| course.speed)
    }

    pub fn heading(&self) -> Vec2 {
        self.motion.heading().unwrap_or_else(|| self.body.velocity.try_normalize().unwrap_or(Vec2::Y))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub position: Vec2,
    /// The displacement of the last tick. Swept tests and the shader's interpolation both rely on it.
    pub velocity: Vec2,
}

impl Body {
    pub fn at(position: Vec2) -> Body {
        Body { position, velocity: Vec2::ZERO }
    }

    #[inline(always)]
    pub fn is_within(&self, centre: Vec2, radius: f32) -> bool {
        self.position.distance_squared(centre) <= radius * radius
    }
}

impl Hash for Body {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash::vectors(&[self.position, self.velocity], state);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Tag {
    /// Tells this entity from the others that have had its slot.
    pub generation: u32,
    /// The last tick that it lives.
    pub end: u32,
}

/// How something is drawn, in the four bytes that the shader reads: its look, its colour, and its radius in
/// 32nds of a pixel. As separate fields, they would keep a loop that reads one from being wholly vectorised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
#[repr(transparent)]
pub struct Sprite(u32);

impl Sprite {
    /// Nothing touches the ship with more of its radius than this.
    pub const LARGEST_HIT_SHARE: f32 = 0.6;

    #[inline]
    pub fn new(look: u8, colour: Colour, radius: f32) -> Sprite {
        Sprite(u32::from(look) | (colour as u32) << 8).resized(radius)
    }

    #[inline]
    pub fn resized(self, radius: f32) -> Sprite {
        Sprite(self.0 & 0xffff | u32::from((radius * 32.0 + 0.5) as u16) << 16)
    }

    #[inline(always)]
    pub fn look(self) -> u8 {
        self.0 as u8
    }

    pub fn colour(self) -> Colour {
        Colour::ALL[usize::from((self.0 >> 8) as u8)]
    }

    #[inline(always)]
    pub fn radius(self) -> f32 {
        (self.0 >> 16) as f32 / 32.0
    }

    /// Whether a bullet is neither seen nor felt.
    #[inline]
    pub fn is_hidden(self) -> bool {
        self.0 & 0xff == Look::Hidden as u32
    }

    /// The radius within which a hostile bullet hurts.
    pub fn hit_radius(self) -> f32 {
        self.radius() * Look::ALL[usize::from(self.look())].hit_share()
    }

    /// The radius within which an enemy hurts. Shots hit its whole radius.
    pub fn body_radius(self) -> f32 {
        self.radius() * Sprite::LARGEST_HIT_SHARE
    }
}
