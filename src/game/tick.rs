//! A whole game: the engine's world, the run and the scene. Only `tick` moves it on.

use super::content::Content;
use super::flying::fly_ship;
use super::items::drop_cancelled;
use super::scenes::{Scene, Status, StressSettings, Target};
use super::{HitPenalty, Input, Limelight, Outcome, Practice, Reward, Run};
use crate::engine::{Arena, Body, Digest, Durability, EngineOptions, Kind, OwnHitboxes, Probe, Setup, System, World};
use crate::problem::FileProblem;
use glam::Vec2;
use std::sync::Arc;

/// A pattern can spawn enemies without end, so they drop nothing.
const SPAWNED_ENEMY_REWARD: Reward = Reward { score: 100, drops: 0 };

#[derive(Clone)]
pub struct Game {
    pub(super) world: World,
    pub(super) run: Run,
    scene: Box<dyn Scene>,
}

impl Game {
    pub fn new(target: &Target, setup: Setup, content: Arc<Content>, options: EngineOptions) -> Game {
        let (mut world, mut run) = (World::new(setup, content.tuning.field, options), Run::new(content));
        world.arena.spawned_enemy_data = SPAWNED_ENEMY_REWARD.enemy(1, Durability::Solid).user_data;
        world.arena.own_hitboxes = OwnHitboxes::of(run.content.names.looks.values());
        Game { scene: target.open(&mut run, &mut world), world, run }
    }

    pub fn tick(&mut self, input: Input, probe: &mut dyn Probe) {
        let Game { world, run, scene } = self;
        world.arena.events.clear();
        run.events.clear();
        if scene.is_waiting(input, run, world) {
            return;
        }
        world.arena.tick += 1;

        fly_ship(scene.ship_input(input, run), run, world);
        probe.lap(System::Ship);
        scene.before_tick(input, run, world);
        run.update_player(&mut world.arena);
        if run.ended.is_none() {
            run.tally.peak_enemies = run.tally.peak_enemies.max(world.arena.entities.count(Kind::Enemy) as u64);
        }
        probe.lap(System::Scene);
        world.tick(run, probe);
        drop_cancelled(run, &mut world.arena);
        scene.after_tick(run, world, probe);
        probe.lap(System::Scene);

        run.ended = run.ended.or(Some(world.arena.tick)).filter(|_| run.outcome != Outcome::Running);
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn arena(&self) -> &Arena {
        &self.world.arena
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn status(&self) -> Status<'_> {
        self.scene.status(&self.run, &self.world)
    }

    /// Why each stopped pattern was stopped.
    pub fn errors(&self) -> impl Iterator<Item = &FileProblem> {
        self.world.scripts.patterns.errors()
    }

    /// Carries on with edited files.
    pub fn reload(&mut self, content: Arc<Content>) {
        self.world.arena.own_hitboxes = OwnHitboxes::of(content.names.looks.values());
        self.world.scripts.reload(&content.patterns, &self.world.arena);
        (self.run.ship_kind, self.run.content) = (content.ship().clone(), content);
        self.scene.reload(&mut self.run, &mut self.world);
    }

    pub fn set_options(&mut self, options: EngineOptions) {
        self.world.set_options(options);
    }

    /// Changes a stress scene while it runs.
    pub fn set_stress_settings(&mut self, settings: StressSettings) {
        self.scene.set_stress_settings(settings, &mut self.run, &mut self.world);
        self.world.scripts.reload(&self.run.content.patterns, &self.world.arena);
    }

    /// Call before the first tick.
    pub fn practise(&mut self, Practice { act, spare_lives, bombs, power }: Practice) {
        let (ship, tuning) = (&mut self.run.ship, &self.run.content.tuning);
        (ship.spare_lives, ship.bombs) = (spare_lives.unwrap_or(ship.spare_lives), bombs.unwrap_or(ship.bombs));
        ship.power = power.map_or(ship.power, |level| tuning.power.items_for(level));
        act.into_iter().for_each(|act| self.scene.start_at_act(act as usize));
    }

    /// For the studio: hits are only counted, and a pattern's `health` stays at this share.
    pub fn try_out(&mut self, health: f64) {
        (self.run.mode.hit_penalty, self.run.mode.boss_health) = (HitPenalty::TRIAL, Some(health));
        self.world.arena.setup.health = health;
    }

    /// Nothing hurts the ship from now on.
    pub fn shield_ship(&mut self) {
        self.run.ship.safe_until = u32::MAX;
    }

    /// For the solver: the ship flies on after the hit that it has just taken, and can be hit again at once.
    pub fn forgive_hit(&mut self) {
        (self.run.ship.rescue_until, self.run.ship.safe_until) = (None, 0);
    }

    pub fn place_ship(&mut self, position: Vec2) {
        self.world.arena.player.body = Body::at(position);
    }

    /// Covers the world, the run and the scene. It is the same on every layout and target, and replays depend on it.
    pub fn hash(&self) -> u64 {
        let (hash, light) = (Digest::of((&self.world, &self.run, self.scene.hash())), self.run.limelight);
        if light == Limelight::default() { hash } else { Digest::of((hash, light)) }
    }
}
