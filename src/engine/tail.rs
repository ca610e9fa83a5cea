//! Curved lasers and trails: the last ticks of a bullet's path, drawn behind it as a ribbon.

use super::{Body, Digest, Entity, Handle, Kind, Paint, PatternId, Role, Source, Sprite, hash_as, may_reach, touches};
use crate::problem::Place;
use glam::Vec2;
use std::collections::VecDeque;

/// Over this share of its length, the far end of a ribbon narrows to a point.
const TAPER: f32 = 0.3;

#[derive(Clone)]
pub struct Tail {
    pub bullet: Handle,
    /// Where its bullet has been, newest first. When the bullet ends, they run out from the far end.
    pub points: VecDeque<Vec2>,
    /// The most points that it has: one more than its ticks.
    pub length: u32,
    /// The points that it lacks at its head, because its bullet has ended.
    pub ticks_since_end: u32,
    /// A trail is only drawn.
    pub hurts: bool,
    /// These three are its bullet's, as they last were.
    pub sprite: Sprite,
    pub paint: Paint,
    pub role: Role,
    /// The `Fire` that made it.
    pub step: (PatternId, Place),
}

hash_as!(Tail; |tail| {
    let (points, state) = (tail.points.iter().copied().collect::<Vec<_>>(), (tail.sprite, tail.paint, tail.role));
    (tail.bullet, Digest::of(&points[..]), tail.length, tail.ticks_since_end, tail.hurts, state)
});

impl Tail {
    pub(super) fn new(bullet: Handle, entity: &Entity, ticks: u32, hurts: bool, step: (PatternId, Place)) -> Tail {
        let mut points = VecDeque::with_capacity(ticks as usize + 2);
        points.push_front(entity.body.position);
        let (Entity { sprite, role, .. }, length) = (*entity, ticks + 1);
        Tail { bullet, points, length, ticks_since_end: 0, hurts, sprite, paint: Paint::PLAIN, role, step }
    }

    pub fn is_hostile(&self) -> bool {
        self.bullet.id.table().kind() == Kind::Bullet
    }

    pub fn source(&self) -> Option<Source> {
        self.role.source()
    }

    pub fn is_harmful(&self, tick: u32) -> bool {
        self.hurts && !self.sprite.is_hidden() && !self.paint.is_harmless(tick)
    }

    /// Half its drawn width, at a place that counts as `points` does.
    pub fn radius_at(&self, point: f32) -> f32 {
        let from_end = 1.0 - (point + self.ticks_since_end as f32) / (self.length - 1) as f32;
        self.sprite.radius() * (from_end / TAPER).clamp(0.0, 1.0).sqrt()
    }

    /// Each stretch between two points, as a body whose last step it is, with the radius within which it hurts the ship.
    pub fn stretches(&self) -> impl Iterator<Item = (Body, f32)> {
        self.bodies().enumerate().map(|(index, body)| (body, self.hit_radius_of(index)))
    }

    fn bodies(&self) -> impl Iterator<Item = Body> {
        let pairs = self.points.iter().zip(self.points.iter().skip(1));
        pairs.map(|(&head, &behind)| Body { position: head, velocity: head - behind })
    }

    fn hit_radius_of(&self, stretch: usize) -> f32 {
        self.radius_at(stretch as f32 + 1.0) * Sprite::MAX_HITBOX_FRACTION
    }

    /// Whether it is within `reach` of where `player` is, or was half a tick ago.
    pub(super) fn reaches(&self, player: &Body, reach: f32) -> bool {
        let places = [player.position, player.position - player.velocity * 0.5].map(Body::at);
        let most = reach + self.sprite.radius() + player.velocity.abs().max_element() + 1.0;
        let mut near = self.bodies().enumerate().filter(|&(_, stretch)| may_reach(stretch, player.position, most));
        near.any(|(index, stretch)| {
            places.iter().any(|place| touches(&stretch, place, reach + self.hit_radius_of(index)))
        })
    }

    pub fn is_within(&self, centre: Vec2, radius: f32) -> bool {
        self.points.iter().any(|point| point.distance_squared(centre) <= radius * radius)
    }
}
