//! Lasers: a thin warning line, then a beam whose hit shape is the capsule that is drawn.

use super::{Body, Digest, EmitterId, Handle, PatternId, Sprite, StableHash, hash_as, touch};
use crate::{engine::pattern::look::Colour, problem::Place};
use glam::Vec2;

/// A hostile laser is always announced for this long.
pub use super::pattern::MIN_WARNING;
/// As with a bullet, the edge of a beam is harmless.
const HITBOX_FRACTION: f32 = 0.6;

/// What a laser or an orbiter rides on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parent {
    Emitter(EmitterId),
    Bullet(Handle),
    Point(Vec2),
}

impl StableHash for Parent {
    fn add_to(&self, digest: &mut Digest) {
        match self {
            Parent::Emitter(id) => digest.add((0, id)),
            Parent::Bullet(handle) => digest.add((1, handle)),
            Parent::Point(point) => digest.add((2, point)),
        }
    }
}

#[derive(Clone)]
pub struct Laser {
    /// Counts up, so that its steps can find it.
    pub number: u32,
    /// As a bullet's.
    pub emitter_tag: u16,
    pub pattern: PatternId,
    pub place: Place,
    /// It follows what fired it, and ends with it.
    pub parent: Parent,
    pub offset: Vec2,
    pub origin: Body,
    pub direction: Vec2,
    pub last_direction: Vec2,
    /// A cosine and a sine.
    pub turn: Vec2,
    pub length: f32,
    pub radius: f32,
    pub colour: Colour,
    /// The first and last ticks of its beam.
    pub lit: u32,
    pub end: u32,
    /// To each enemy on each tick. `None` if it is hostile.
    pub damage: Option<i32>,
}

hash_as!(Laser; |laser| (
    (laser.pattern, laser.parent, laser.origin, laser.offset, laser.direction, laser.turn),
    (laser.length, laser.radius, laser.colour as u8, laser.lit, laser.end, laser.damage),
));

impl Laser {
    pub fn is_hostile(&self) -> bool {
        self.damage.is_none()
    }

    pub fn hit_radius(&self) -> f32 {
        self.radius * HITBOX_FRACTION
    }

    pub fn sprite(&self) -> Sprite {
        Sprite::new(0, self.colour, self.radius)
    }

    /// As a body whose last step is the whole beam.
    pub fn beam(&self) -> Body {
        Body { position: self.origin.position + self.direction * self.length, velocity: self.direction * self.length }
    }

    /// Whether it swept over `player` during the tick.
    pub fn has_crossed(&self, player: &Body) -> bool {
        // Ahead of the origin and across the beam, now and a tick ago.
        let seen_from = |direction: Vec2, gap: Vec2| Vec2::new(gap.dot(direction), gap.perp_dot(direction));
        let gap = player.position - self.origin.position;
        let now = seen_from(self.direction, gap);
        let before = seen_from(self.last_direction, gap - player.velocity + self.origin.velocity);
        now.y * before.y < 0.0 && (0.0..=self.length).contains(&before.lerp(now, before.y / (before.y - now.y)).x)
    }

    /// Whether it came within `reach` of `player` during the tick, so that a sweep cannot skip over the player.
    pub(super) fn reaches(&self, player: &Body, reach: f32, was_lit: bool) -> bool {
        was_lit && self.has_crossed(player) || touch(&self.beam(), &Body::at(player.position), reach).is_some()
    }
}
