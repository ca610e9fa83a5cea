//! Keeps orbiters on their parents. Each parent's next position is worked out before anything moves, so that its
//! orbiters can move in the same pass as it does, however deeply they nest.

use super::emitter::{Anchor, Emitter, Emitters};
use super::parents::position_of;
use crate::engine::{Arena, Course, Entity, Handle, Id, Motion, Orbit, Parent, TableId, hash_as, next_position};
use glam::Vec2;

/// The parent of the orbiters of one `Fire`.
#[derive(Clone, Copy)]
struct OrbitParent {
    parent: Parent,
    /// Where it will be after this tick. `None` if it has ended.
    next: Option<Vec2>,
    has_orbiters: bool,
}

/// `Orbit::parent` is one more than an index of `list`.
#[derive(Clone, Default)]
pub struct OrbitParents {
    list: Vec<OrbitParent>,
    free: Vec<usize>,
    /// Those in use, oldest first, which puts every parent before the parents that orbit it.
    order: Vec<usize>,
    orphans: Vec<Id>,
}

hash_as!(OrbitParent; |entry| entry.parent);
hash_as!(OrbitParents; |parents| (&parents.list[..], &parents.order[..]));

impl OrbitParents {
    /// Gives the `Orbit::parent` for its orbiters.
    pub(super) fn add(&mut self, parent: Parent) -> f32 {
        let entry = OrbitParent { parent, next: None, has_orbiters: false };
        let index = self.free.pop().unwrap_or(self.list.len());
        self.list.resize(self.list.len().max(index + 1), entry);
        self.list[index] = entry;
        self.order.push(index);
        (index + 1) as f32
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Parent> {
        self.order.iter().map(|&index| self.list[index].parent)
    }

    /// Sets an orbiter's target. If its parent has ended, it flies straight on at the velocity that it had.
    fn aim(&self, entity: &mut Entity) {
        let (Motion::Orbiting(course, orbit), velocity) = (&mut entity.motion, entity.body.velocity) else { return };
        match (orbit.parent as usize).checked_sub(1).map(|index| self.list[index].next) {
            Some(Some(next)) => orbit.target = next,
            Some(None) => {
                let heading = velocity.try_normalize().unwrap_or(course.heading);
                *course = Course { heading, speed: velocity.length(), accel: 0.0, turn: Vec2::X };
                *orbit = Orbit::new(Vec2::ZERO, 0.0);
            }
            None => {}
        }
    }

    pub(super) fn next_position_of(&self, parent: Parent, emitters: &Emitters, arena: &Arena) -> Option<Vec2> {
        let next_of = |handle: Handle| {
            let mut entity = arena.entities.get(handle)?;
            self.aim(&mut entity);
            Some(next_position(entity.body, entity.motion, &arena.player.field(handle.id.table().kind(), arena.bounds)))
        };
        match parent {
            Parent::Bullet(handle) => next_of(handle),
            Parent::Emitter(id) => match *emitters.get(id)? {
                Emitter { anchor: Anchor::Enemy(enemy), motion, .. } if motion.place.is_none() => {
                    Some(next_of(enemy)? + motion.offset)
                }
                _ => position_of(parent, emitters, arena),
            },
            Parent::Point(point) => Some(point),
        }
    }

    pub fn aim_orbiters(&mut self, emitters: &Emitters, arena: &mut Arena) {
        if self.order.is_empty() {
            return;
        }
        for &index in &self.order {
            self.list[index].next = self.next_position_of(self.list[index].parent, emitters, arena);
        }
        for table in [TableId::OrbitingBullets, TableId::OrbitingShots] {
            arena.entities[table].set_targets(|row, position, parent| {
                let entry = &mut self.list[parent as usize - 1];
                entry.has_orbiters = entry.next.is_some();
                self.orphans.extend(entry.next.is_none().then(|| Id::new(table, row)));
                entry.next.unwrap_or(position)
            });
        }
        while let Some(id) = self.orphans.pop() {
            let mut orphan = arena.entities.at(id);
            self.aim(&mut orphan);
            arena.entities.set(id, &orphan);
        }
        self.order.retain(|&index| {
            let is_used = std::mem::take(&mut self.list[index].has_orbiters);
            self.free.extend((!is_used).then_some(index));
            is_used
        });
    }
}
