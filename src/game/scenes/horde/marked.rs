//! The few things that the horde keeps an eye on, and that the screen points to: bosses, elites and prizes.

use super::waves::Waves;
use crate::engine::{Arena, Body, Digest, Entity, Handle, StableHash, World};
use crate::game::content::{Horde, HordeEnemy};
use crate::game::items::drop_item;
use crate::game::{Item, Run, RunEvent};
use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// By name.
    Boss(String),
    Elite,
    Prize(Item),
}

#[derive(Clone)]
pub struct MarkedThing {
    pub mark: Mark,
    /// As it was when it was last seen.
    pub entity: Entity,
    full_health: i32,
    handle: Handle,
    has_chest: bool,
}

#[derive(Clone, Default)]
pub struct Marked {
    pub things: Vec<MarkedThing>,
    /// The names of the bosses that have come, so that an edit does not bring one back.
    bosses_met: Vec<String>,
    pub bosses_beaten: u32,
}

impl StableHash for Marked {
    fn add_to(&self, digest: &mut Digest) {
        digest.add((self.bosses_met.len(), self.bosses_beaten));
        self.things.iter().for_each(|thing| digest.add(thing.handle));
    }
}

impl MarkedThing {
    /// An enemy's, from 0 to 1.
    pub fn health(&self) -> f32 {
        self.entity.health() as f32 / self.full_health as f32
    }
}

impl Marked {
    fn watch(&mut self, mark: Mark, handle: Handle, has_chest: bool, arena: &Arena) {
        let entity = arena.entities.get(handle).expect("it has just been added");
        let full_health = if let Mark::Prize(_) = mark { 1 } else { entity.health() };
        self.things.push(MarkedThing { mark, entity, full_health, handle, has_chest });
    }

    pub fn add_prize(&mut self, item: Item, position: Vec2, run: &Run, arena: &mut Arena) {
        self.watch(Mark::Prize(item), drop_item(item, position, run, arena), false, arena);
    }

    pub fn add_elite(&mut self, enemy: &HordeEnemy, bearing: Vec2, waves: &mut Waves, run: &Run, world: &mut World) {
        let position = waves.place(bearing, 1.0, &world.arena);
        self.watch(Mark::Elite, waves.spawn(enemy, position, run, world), true, &world.arena);
    }

    pub fn add_due_bosses(&mut self, horde: &Horde, waves: &mut Waves, run: &mut Run, world: &mut World) {
        for boss in &horde.bosses {
            if world.arena.tick >= boss.tick && !self.bosses_met.contains(&boss.name) {
                let position = waves.place(waves.bearing, 1.0, &world.arena);
                let handle = waves.spawn(&boss.enemy, position, run, world);
                self.watch(Mark::Boss(boss.name.clone()), handle, boss.has_chest, &world.arena);
                self.bosses_met.push(boss.name.clone());
                run.report(RunEvent::BossEntered, Body::at(position), boss.enemy.kind.sprite);
            }
        }
    }

    pub fn are_bosses_beaten(&self, horde: &Horde) -> bool {
        let is_one_alive = self.things.iter().any(|thing| matches!(thing.mark, Mark::Boss(_)));
        !is_one_alive && horde.bosses.iter().all(|boss| self.bosses_met.contains(&boss.name))
    }

    /// Follows each thing, and drops the chests of those that have died.
    pub fn update(&mut self, run: &mut Run, arena: &mut Arena) {
        let mut chests = Vec::new();
        self.things.retain_mut(|thing| {
            if let Some(entity) = arena.entities.get(thing.handle) {
                thing.entity = entity;
                return true;
            }
            if let Mark::Boss(_) = thing.mark {
                self.bosses_beaten += 1;
                run.report(RunEvent::AttackEnded, thing.entity.body, thing.entity.sprite);
            }
            chests.extend(thing.has_chest.then_some(thing.entity.body.position));
            false
        });
        chests.into_iter().for_each(|position| self.add_prize(Item::Chest, position, run, arena));
    }
}
