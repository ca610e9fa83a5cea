//! A world being played in the window: its ticks, its effects and its picture.

use super::{Shell, lessons::Lessons, pace::Pace};
use crate::{
    measure::{Stopwatch, timed},
    platform::{self, heap},
    sim::{Limits, World, arena::Setup, autopilot::Autopilot, scenes::Target, ship::Input},
    view::{Effects, camera::Camera, captions, profiler},
};

/// Once a frame's ticks have taken this long it is drawn, however many more are due.
const LONGEST_CATCH_UP: f64 = 0.012;

pub enum Pilot {
    Player,
    Auto(Autopilot),
    Nobody,
}

pub struct Session {
    pub target: Target,
    pub world: World,
    pub pilot: Pilot,
    pub lessons: Option<Lessons>,
    /// Whether its events make sounds.
    pub is_heard: bool,
    /// What menus and the horde's HUD add to a player's input. Its `fire` is to fire always.
    pub orders: Input,
    effects: Effects,
    pace: Pace,
    /// Whether the last tick left the world as it was.
    is_waiting: bool,
    /// As the field was last drawn, which a finger's drag is measured against.
    zoom: f32,
}

impl Session {
    pub fn new(target: Target, pilot: Pilot, shell: &Shell) -> Session {
        let mut setup = Setup::new(shell.seed, shell.difficulty);
        if matches!(&target, Target::Pattern(path) if platform::is_strangers(path)) {
            setup.limits = Limits::STRANGERS;
        }
        let world = World::new(&target, setup, shell.library.content().clone(), shell.engine);
        let orders = Input { fire: target == Target::Horde, ..Input::default() };
        Session {
            target,
            world,
            pilot,
            lessons: None,
            is_heard: false,
            orders,
            effects: Effects::default(),
            pace: Pace::default(),
            is_waiting: false,
            zoom: 1.0,
        }
    }

    /// Lets the autopilot play the first ticks unseen.
    pub fn skip(&mut self, ticks: u32) {
        let mut autopilot = Autopilot::default();
        for _ in 0..ticks {
            self.world.tick(autopilot.decide(self.world.arena()), &mut ());
            self.effects.follow(&self.world);
        }
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, shell: &mut Shell) {
        let settings = &shell.saves.settings;
        (self.effects.has_flashes, self.effects.has_shake) = (settings.flashes, settings.shake);
        if shell.is_stepping {
            return self.tick(shell);
        } else if platform::is_user_away() {
            return;
        }
        let start = platform::seconds();
        let speed = if matches!(self.pilot, Pilot::Player) { settings.speed } else { 100 };
        self.pace.pass(shell.elapsed * f64::from(speed) / 100.0);
        while self.pace.take_tick() {
            self.tick(shell);
            if platform::seconds() - start > LONGEST_CATCH_UP {
                return self.pace.forgive();
            }
        }
    }

    fn tick(&mut self, shell: &mut Shell) {
        let (arena, frame) = (self.world.arena(), &mut shell.frame);
        let mut input = shell.controls.input(arena, self.zoom);
        match &mut self.pilot {
            Pilot::Player => {
                let Input { fire, aim, weapon, choice, resume, .. } = &mut self.orders;
                input = Input {
                    fire: input.fire || *fire,
                    aim: *aim,
                    weapon: weapon.take(),
                    choice: choice.take(),
                    resume: std::mem::take(resume),
                    ..input
                };
            }
            Pilot::Auto(autopilot) => frame.autopilot += timed(|| input = autopilot.decide(arena)),
            Pilot::Nobody => input = Input::default(),
        }
        let (allocations, mut stopwatch) = (heap::usage().allocations, Stopwatch::start());
        let before = self.world.arena().tick;
        self.world.tick(input, &mut stopwatch);
        self.is_waiting = self.world.arena().tick == before;
        frame.allocations += (heap::usage().allocations - allocations) as f64;
        frame.systems.iter_mut().zip(stopwatch.laps).for_each(|(total, lap)| *total += lap);
        frame.ticks += 1.0;
        frame.drawing += timed(|| self.effects.follow(&self.world));
        self.lessons
            .iter_mut()
            .for_each(|lessons| lessons.follow(input, self.world.arena(), shell.controls.by_touch()));
        if self.is_heard {
            shell.audio.with(|mixer| mixer.hear(self.world.arena()));
        }
    }

    /// The share of a tick by which the picture trails the world. A world that waits holds still.
    pub fn lag(&self, shell: &Shell) -> f32 {
        if shell.is_stepping || self.is_waiting { 0.0 } else { self.pace.lag() }
    }

    pub fn draw(&mut self, camera: &Camera, shell: &mut Shell) {
        let lag = self.lag(shell);
        self.zoom = camera.zoom;
        let captions = || {
            captions::draw(&self.world, &self.effects, camera, &shell.pen);
            self.lessons.iter().for_each(|lessons| lessons.draw(&shell.controls, camera, &shell.pen));
        };
        shell.painter.draw(&self.world, &self.effects, camera, &shell.pen, lag, captions);
        let marks = timed(|| {
            if shell.shown.grid {
                profiler::draw_grid(&self.world, camera, &shell.pen);
            }
            if shell.shown.hit_circles {
                profiler::draw_hit_circles(&self.world, camera, &shell.pen, lag);
            }
        });
        // The whole of a screen's drawing is timed around this.
        shell.frame.profiler += marks;
        shell.frame.drawing -= marks;
    }
}
