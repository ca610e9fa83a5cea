//! Horde mode's tick: the ship fires, the crowd moves, events come, and levels are earned.

use super::horde::equipment::{Equipment, count_damage};
use super::horde::events::Schedule;
use super::horde::forces::{Forces, Shaping};
use super::horde::formations::{Arrival, remove_passed};
use super::horde::marked::Marked;
use super::horde::waves::Waves;
use super::horde::{HALF_VIEW, HordeStatus, Offer, Progression};
use super::{Scene, Status};
use crate::engine::{Bounds, Digest, Probe, TargetRange, World};
use crate::game::content::{CrowdShape, Horde, HordeEvent, HordeEventKind};
use crate::game::flying::launch_ship;
use crate::game::items::clear_bullets;
use crate::game::{Input, Mode, Outcome, Run, RunEvent};
use fastrand::Rng;
use glam::Vec2;
use std::sync::Arc;

const TARGET_RANGE: TargetRange = TargetRange { distance: 280.0, large_radius: 14.0 };
/// From the ship to where a prize is put.
const PRIZE_DISTANCE: f32 = 560.0;
/// A chest with nothing left to offer gives back this share of the ship's health.
const EMPTY_CHEST_HEALING: f32 = 0.5;
/// The crowd has closed over the ship by the time that the endless mode is chosen, so it begins with a lull.
const ENDLESS_LULL_TICKS: u32 = 240;

#[derive(Clone)]
pub struct HordeScene {
    horde: Arc<Horde>,
    progression: Progression,
    equipment: Equipment,
    forces: Forces,
    arrivals: Vec<Arrival>,
    waves: Waves,
    schedule: Schedule,
    marked: Marked,
    /// Its name and its tick.
    last_event: Option<(String, u32)>,
    /// For the places within formations.
    random: Rng,
}

impl HordeScene {
    pub fn open(run: &mut Run, world: &mut World) -> HordeScene {
        world.arena.bounds = Bounds { centre: Vec2::ZERO, half_size: Vec2::splat(HALF_VIEW.length()), margin: 16.0 };
        world.arena.targets.range = Some(TARGET_RANGE);
        launch_ship(Vec2::ZERO, Mode::HORDE, run, &mut world.arena);
        let (horde, setup, locked) =
            (run.content.horde().clone(), world.arena.setup, run.content.locked_weapons.clone());
        let mut scene = HordeScene {
            progression: Progression::new(&horde, run.content.ship_name(), locked, setup.random("upgrades")),
            equipment: Equipment::default(),
            forces: Forces::default(),
            arrivals: Vec::new(),
            waves: Waves::new(setup.random("horde")),
            schedule: Schedule::new(&horde, setup, 0),
            marked: Marked::default(),
            last_event: None,
            random: setup.random("formations"),
            horde,
        };
        scene.equip(run, world);
        scene
    }

    fn equip(&mut self, run: &mut Run, world: &mut World) {
        self.equipment.equip(&self.progression.build, &self.horde, run, world);
    }

    fn begin(&mut self, event: &HordeEvent, bearing: Vec2, run: &mut Run, world: &mut World) {
        let (ship, tick) = (world.arena.player.body.position, world.arena.tick);
        match event.happening {
            HordeEventKind::Formation { formation, ref enemy, count } => {
                self.arrivals.push(Arrival { formation, enemy: enemy.clone(), count, bearing, age: 0 });
            }
            HordeEventKind::Shape { shape, ticks } => {
                self.forces.shaping = Some(Shaping { shape, centre: ship, bearing, last_tick: tick + ticks });
            }
            HordeEventKind::Elite(ref enemy) => self.marked.add_elite(enemy, bearing, &mut self.waves, run, world),
            HordeEventKind::Prize(item) => {
                self.marked.add_prize(item, ship + bearing * PRIZE_DISTANCE, run, &mut world.arena)
            }
        }
        self.last_event = Some((event.name.clone(), tick));
        run.report_at_ship(RunEvent::EventBegan, &world.arena);
    }

    fn can_begin_endless(&self, run: &Run) -> bool {
        run.outcome == Outcome::Won && self.horde.endless.is_some()
    }

    fn begin_endless(&mut self, run: &mut Run, World { arena, .. }: &mut World) {
        let (centre, last_tick) = (arena.player.body.position, arena.tick + ENDLESS_LULL_TICKS);
        (run.outcome, self.waves.endless_from) = (Outcome::Running, Some(arena.tick));
        run.ship.safe_until = run.ship.safe_until.max(last_tick);
        self.forces.shaping = Some(Shaping { shape: CrowdShape::Lull, centre, bearing: Vec2::X, last_tick });
        run.ship.horde_stats.iter_mut().for_each(|stats| stats.heal(stats.max_health));
        clear_bullets(arena);
    }

    fn aim_and_fire(&mut self, input: Input, run: &Run, world: &mut World) {
        let (ship, build) = (world.arena.player.body.position, &mut self.progression.build);
        let aim = input.aim.or_else(|| Some(world.arena.nearest_enemy(ship)? - ship));
        world.arena.player.aim = aim.and_then(Vec2::try_normalize).unwrap_or(world.arena.player.aim);
        build.aimed = input.weapon.map(usize::from).filter(|&slot| slot < build.weapons.len()).unwrap_or(build.aimed);
        self.equipment.fire(build.aimed, input.fire, run.outcome == Outcome::Running, world);
    }
}

impl Scene for HordeScene {
    fn is_waiting(&mut self, input: Input, run: &mut Run, world: &mut World) -> bool {
        if input.reroll {
            self.progression.reroll(&self.horde);
        } else if let Some(offer) = input.choice.and_then(|place| self.progression.take(place.into(), &self.horde)) {
            self.equip(run, world);
            if let Offer::Evolution(_) = offer {
                run.report_at_ship(RunEvent::Evolved, &world.arena);
            }
        }
        // The endless mode takes up where the win left off, however long the player thinks about it.
        let is_deciding = self.can_begin_endless(run) && run.is_ready_for_ending(world.arena.tick) && !input.resume;
        !self.progression.offers.is_empty() || is_deciding
    }

    /// A bomb goes off as it is picked up.
    fn ship_input(&self, input: Input, run: &Run) -> Input {
        Input { bomb: run.ship.bombs > 0, ..input }
    }

    fn before_tick(&mut self, input: Input, run: &mut Run, world: &mut World) {
        let (horde, tick) = (self.horde.clone(), world.arena.tick);
        if input.resume && self.can_begin_endless(run) {
            self.begin_endless(run, world);
        }
        self.aim_and_fire(input, run, world);
        self.forces.update(tick);
        self.waves.update(&horde, &self.forces, run, world);
        while let Some((event, bearing)) = self.schedule.take_due(&horde, tick) {
            if run.outcome == Outcome::Running {
                self.begin(event, bearing, run, world);
            }
        }
        self.arrivals.retain_mut(|arrival| arrival.update(&mut self.waves, &mut self.random, run, world));
        if tick.is_multiple_of(60) {
            remove_passed(self.waves.scale, &mut world.arena);
        }
        self.marked.update(run, &mut world.arena);
        self.marked.add_due_bosses(&horde, &mut self.waves, run, world);
        let is_dawn = tick >= horde.ticks && self.waves.endless_from.is_none() && self.marked.are_bosses_beaten(&horde);
        if is_dawn && run.outcome == Outcome::Running {
            run.outcome = Outcome::Won;
            // The dawn has a bomb's flash and sound.
            run.report_at_ship(RunEvent::Bombed, &world.arena);
        }
    }

    fn after_tick(&mut self, run: &mut Run, world: &mut World, _: &mut dyn Probe) {
        count_damage(&mut self.progression.build, &self.horde, &mut world.scripts);
        world.arena.requests.pushes.iter().for_each(|&push| self.forces.push(push));
        let chests = run.ship.horde_stats.map_or(0, |stats| stats.chests);
        if run.outcome == Outcome::Running && self.progression.earn(run.tally.experience, chests, &self.horde) {
            run.report_at_ship(RunEvent::PoweredUp, &world.arena);
            if self.progression.is_chest && self.progression.offers.is_empty() {
                run.ship.horde_stats.iter_mut().for_each(|stats| stats.heal(stats.max_health * EMPTY_CHEST_HEALING));
            }
        }
    }

    fn reload(&mut self, run: &mut Run, world: &mut World) {
        let old = std::mem::replace(&mut self.horde, run.content.horde().clone());
        self.progression.carry_over(&old, &self.horde, run.content.ship_name());
        self.schedule = Schedule::new(&self.horde, world.arena.setup, world.arena.tick);
        self.equip(run, world);
    }

    fn status<'a>(&'a self, run: &'a Run, world: &World) -> Status<'a> {
        let HordeScene { horde, progression, waves, schedule, marked, last_event, .. } = self;
        let status =
            HordeStatus { horde, progression, waves, schedule, marked, last_event, run, tick: world.arena.tick };
        Status { title: &horde.name, horde: Some(status), ..Status::default() }
    }

    fn hash(&self) -> u64 {
        let events = (&self.schedule, &self.marked, self.arrivals.len(), self.random.get_seed());
        Digest::of((&self.waves, &self.progression, &self.forces, events))
    }
}
