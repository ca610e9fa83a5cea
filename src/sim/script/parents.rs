//! What orbiters and lasers hang on. Each parent's next position is foreseen before anything moves,
//! so that its orbiters can move in the same pass as it does, however deeply they nest.

use super::{Anchor, EmitterId, Owner, Scripts};
use crate::sim::{
    arena::Arena,
    entity::Entity,
    hash,
    rules::Motion,
    store::{Handle, Id, TableId},
};
use glam::Vec2;
use std::hash::{Hash, Hasher};

const ORBITERS: [TableId; 2] = [TableId::OrbitingBullets, TableId::OrbitingShots];

#[derive(Clone, Copy, Debug)]
pub enum Parent {
    Emitter(EmitterId),
    Bullet(Handle),
    Point(Vec2),
}

impl Hash for Parent {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Parent::Emitter(id) => (0_u8, id).hash(state),
            Parent::Bullet(handle) => (1_u8, handle).hash(state),
            Parent::Point(point) => hash::vectors(&[*point], state),
        }
    }
}

impl From<Owner> for Parent {
    fn from(owner: Owner) -> Parent {
        match owner {
            Owner::Emitter(id) => Parent::Emitter(id),
            Owner::Bullet(handle) => Parent::Bullet(handle),
            Owner::Spot(pose, _) => Parent::Point(pose.position),
        }
    }
}

/// The parent of the orbiters of one `Fire`.
#[derive(Clone)]
struct Hub {
    parent: Parent,
    /// Where it will be after this tick. `None` if it has ended.
    next: Option<Vec2>,
    has_orbiters: bool,
}

/// An orbiter's `link` is one more than its hub's index.
#[derive(Clone, Default)]
pub struct Hubs {
    hubs: Vec<Hub>,
    free: Vec<u32>,
    /// Those in use, oldest first, which puts every parent's own hub before its children's.
    order: Vec<u32>,
    orphans: Vec<Id>,
}

impl Hash for Hubs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.order.iter().for_each(|&index| (index, self.hubs[index as usize].parent).hash(state));
    }
}

impl Hubs {
    /// Gives the link for its orbiters.
    pub fn add(&mut self, parent: Parent) -> f32 {
        let (hub, index) =
            (Hub { parent, next: None, has_orbiters: false }, self.free.pop().unwrap_or(self.hubs.len() as u32));
        self.hubs.resize(self.hubs.len().max(index as usize + 1), hub.clone());
        self.hubs[index as usize] = hub;
        self.order.push(index);
        (index + 1) as f32
    }

    fn linked(&mut self, link: f32) -> &mut Hub {
        &mut self.hubs[link as usize - 1]
    }

    /// Cues an orbiter, or lets it go if its parent has ended.
    fn prepare(&self, entity: &mut Entity) {
        let Motion::Orbiting(orbiting) = &mut entity.motion else { return };
        match (orbiting.link as usize).checked_sub(1).map(|index| self.hubs[index].next) {
            Some(Some(next)) => (orbiting.cue_x, orbiting.cue_y) = next.into(),
            Some(None) => *orbiting = orbiting.released(entity.body.velocity),
            None => {}
        }
    }
}

impl Scripts {
    /// `None` once it has ended.
    pub fn position_of(&self, parent: Parent, arena: &Arena) -> Option<Vec2> {
        match parent {
            Parent::Emitter(id) => Some(self.emitter(id)?.pose(arena)?.position),
            Parent::Bullet(handle) => Some(arena.entities.get(handle)?.body.position),
            Parent::Point(point) => Some(point),
        }
    }

    fn foresee(&self, parent: Parent, arena: &Arena) -> Option<Vec2> {
        let next_of = |handle: Handle| {
            let mut entity = arena.entities.get(handle)?;
            self.hubs.prepare(&mut entity);
            Some(entity.motion.foresee(entity.body, &arena.surroundings(handle.id.table().kind())))
        };
        match parent {
            Parent::Bullet(handle) => next_of(handle),
            Parent::Emitter(id) => match self.emitter(id)? {
                emitter @ &super::Emitter { anchor: Anchor::Enemy(enemy), .. } => {
                    Some(next_of(enemy)? + emitter.stance.offset)
                }
                _ => self.position_of(parent, arena),
            },
            Parent::Point(point) => Some(point),
        }
    }

    pub fn guide_orbiters(&mut self, arena: &mut Arena) {
        for position in 0..self.hubs.order.len() {
            let index = self.hubs.order[position] as usize;
            self.hubs.hubs[index].next = self.foresee(self.hubs.hubs[index].parent, arena);
        }
        let hubs = &mut self.hubs;
        let mut orphans = std::mem::take(&mut hubs.orphans);
        for table in ORBITERS {
            arena.entities[table].guide(|slot, position, link| {
                let hub = hubs.linked(link);
                hub.has_orbiters = hub.next.is_some();
                orphans.extend(hub.next.is_none().then(|| Id::new(table, slot)));
                hub.next.unwrap_or(position)
            });
        }
        for id in orphans.drain(..) {
            let mut orphan = arena.entities.read(id);
            hubs.prepare(&mut orphan);
            arena.entities.write(id, &orphan);
        }
        hubs.orphans = orphans;
        hubs.order.retain(|&index| {
            let is_used = std::mem::take(&mut hubs.hubs[index as usize].has_orbiters);
            hubs.free.extend((!is_used).then_some(index));
            is_used
        });
    }
}
