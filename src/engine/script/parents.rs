//! Finds where a parent is, and keeps lasers and tails on theirs.

use super::emitter::Emitters;
use crate::engine::{Arena, Blast, Body, Entity, EventKind, Parent, Role, Sprite};
use glam::Vec2;

/// `None` once it has ended.
pub(super) fn position_of(parent: Parent, emitters: &Emitters, arena: &Arena) -> Option<Vec2> {
    match parent {
        Parent::Emitter(id) => Some(emitters.get(id)?.pose(arena)?.position),
        Parent::Bullet(handle) => Some(arena.entities.get(handle)?.body.position),
        Parent::Point(point) => Some(point),
    }
}

/// After everything that can carry one has moved.
pub fn move_lasers(emitters: &Emitters, arena: &mut Arena) {
    let mut lasers = std::mem::take(&mut arena.lasers);
    lasers.retain_mut(|laser| {
        let parent = position_of(laser.parent, emitters, arena).filter(|_| arena.tick <= laser.end);
        let Some(position) = parent.map(|parent| parent + laser.offset) else { return false };
        laser.origin = Body { position, velocity: position - laser.origin.position };
        (laser.last_direction, laser.direction) = (laser.direction, laser.turn.rotate(laser.direction).normalize());
        if arena.tick == laser.lit && laser.is_hostile() {
            arena.events.push(EventKind::LaserLit, laser.origin, laser.sprite());
        }
        if let Some(damage) = laser.damage.filter(|_| arena.tick >= laser.lit) {
            let step = Some((laser.pattern, laser.place));
            arena.blasts.push(Blast { body: laser.beam(), radius: laser.radius, damage, step, is_continued: false });
        }
        true
    });
    arena.lasers = lasers;
}

/// After the bullets have moved. A shot's tail hurts all that it touches, as a weapon's laser does.
pub fn move_tails(Arena { tails, tail_points, entities, paints, blasts, tick, .. }: &mut Arena) {
    tails.retain_mut(|tail| {
        match entities.get(tail.bullet) {
            Some(Entity { body, sprite, role, .. }) => {
                tail.points.push_front(body.position);
                (tail.sprite, tail.paint, tail.role) = (sprite, *paints.of(tail.bullet.id, sprite), role);
            }
            None => tail.ticks_since_end += 1,
        }
        tail.points.truncate(tail.length.saturating_sub(tail.ticks_since_end) as usize);
        if let (Role::Shot(shot), true) = (tail.role, tail.is_harmful(*tick)) {
            for (index, (body, radius)) in tail.stretches().enumerate() {
                let (radius, is_continued) = (radius / Sprite::MAX_HITBOX_FRACTION, index + 2 < tail.points.len());
                blasts.push(Blast { body, radius, damage: shot.damage, step: Some(tail.step), is_continued });
            }
        }
        tail.points.len() > 1
    });
    *tail_points = tails.iter().map(|tail| tail.length as usize).sum();
}
