//! The world, and its one door: `tick`.

use super::{
    arena::{Arena, Outcome, Setup},
    collide::Collisions,
    content::Content,
    hash::Digest,
    layout::Engine,
    probe::{Probe, System},
    scenes::{Dials, Scene, Status, Target},
    script::Scripts,
    ship::Input,
    store::Kind,
};
use crate::problem::FileProblem;
use glam::Vec2;
use std::{
    hash::{Hash, Hasher},
    rc::Rc,
};

#[derive(Clone)]
pub struct World {
    pub(super) arena: Arena,
    pub(super) scripts: Scripts,
    collisions: Collisions,
    scene: Box<dyn Scene>,
    lineage: Lineage,
}

/// Tells a view whether this is the world that it last drew. A clone is another, as is one that has been
/// changed other than by a tick.
#[derive(Default)]
struct Lineage(Rc<()>);

impl Clone for Lineage {
    fn clone(&self) -> Lineage {
        Lineage::default()
    }
}

impl World {
    pub fn new(target: &Target, setup: Setup, content: Rc<Content>, engine: Engine) -> World {
        let (mut arena, mut scripts) = (Arena::new(setup, content, engine), Scripts::default());
        let scene = target.open(&mut arena, &mut scripts);
        World { arena, scripts, collisions: Collisions::default(), scene, lineage: Lineage::default() }
    }

    pub fn tick(&mut self, input: Input, probe: &mut dyn Probe) {
        let World { arena, scripts, collisions, scene, .. } = self;
        arena.events.clear();
        if scene.is_waiting(input, arena, scripts) {
            return;
        }
        arena.tick += 1;
        arena.fly_ship(input, scripts);
        probe.lap(System::Ship);
        scene.direct(input, arena, scripts);
        arena.take_census();
        probe.lap(System::Scene);
        scripts.run(arena);
        probe.lap(System::Scripts);
        arena.guide_shots();
        scripts.guide_orbiters(arena);
        arena.advance(&[Kind::Bullet, Kind::Shot]);
        probe.lap(System::Bullets);
        arena.advance(&[Kind::Enemy]);
        probe.lap(System::Enemies);
        arena.swing_lasers(scripts);
        probe.lap(System::Bullets);
        collisions.sort_enemies(arena);
        probe.lap(System::Grid);
        collisions.hit_enemies(arena, scripts);
        probe.lap(System::Hits);
        collisions.touch_ship(&[Kind::Bullet, Kind::Enemy], arena);
        arena.touch_lasers();
        probe.lap(System::Contacts);
        arena.advance(&[Kind::Pickup]);
        collisions.touch_ship(&[Kind::Pickup], arena);
        probe.lap(System::Pickups);
        arena.entities.reap();
        probe.lap(System::Reap);
        scene.replenish(arena, scripts);
        probe.lap(System::Scene);
        arena.ended = arena.ended.or(Some(arena.tick)).filter(|_| arena.outcome != Outcome::Running);
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn status(&self) -> Status<'_> {
        self.scene.status(&self.arena, &self.scripts)
    }

    /// Whether nothing is left that could move or fire.
    pub fn is_spent(&self) -> bool {
        self.arena.entities.total() + self.arena.lasers.len() + self.script_count() == 0
    }

    pub fn script_count(&self) -> usize {
        self.scripts.count()
    }

    /// Why each stopped pattern was stopped.
    pub fn faults(&self) -> impl Iterator<Item = &FileProblem> {
        self.scripts.faults()
    }

    /// Carries on with edited files.
    pub fn reload(&mut self, content: Rc<Content>) {
        self.scripts.reload(&content, &self.arena);
        (self.arena.content, self.lineage) = (content, Lineage::default());
        self.scene.reload(&mut self.arena, &mut self.scripts);
    }

    /// Changes how the world is stored and worked on, and nothing of what happens in it.
    pub fn set_engine(&mut self, engine: Engine) {
        let old = std::mem::replace(&mut self.arena.engine, engine);
        if (old.layout, old.pad) != (engine.layout, engine.pad) {
            self.arena.entities.rebuild(&engine);
            self.lineage = Lineage::default();
        }
    }

    /// Changes a stress scene while it runs.
    pub fn set_dials(&mut self, dials: Dials) {
        self.lineage = Lineage::default();
        self.scene.set_dials(dials, &mut self.arena, &mut self.scripts);
        self.scripts.reload(&self.arena.content, &self.arena);
    }

    /// Nothing touches it from now on.
    pub fn shield_ship(&mut self) {
        self.arena.ship.safe_until = u32::MAX;
    }

    /// Compare it by address.
    pub fn lineage(&self) -> &Rc<()> {
        &self.lineage.0
    }

    /// The cells of the broadphase as the last tick left them: each one's corner, side and population.
    pub fn occupied_cells(&self) -> impl Iterator<Item = (Vec2, f32, u32)> {
        self.collisions.search.occupied_cells()
    }

    /// Covers all that decides what happens next. Comparable within one version of the game only.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        (&self.arena, &self.scripts).hash(&mut digest);
        self.scene.digest(&mut digest);
        digest.finish()
    }
}
