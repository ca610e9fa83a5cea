//! A world being played in the window: its ticks, its effects and its picture.

use super::{Shell, lessons::Lessons, pace::Pace};
use crate::{
    measure::{Stopwatch, timed},
    platform::{self, heap},
    sim::{Limits, World, arena::Setup, autopilot::Autopilot, content::Content, scenes::Target, ship::Input},
    timeline::Timeline,
    view::{Effects, camera::Camera, captions, pen::Pen, profiler},
};
use macroquad::math::Rect;
use std::rc::Rc;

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
    /// Whether a menu lies over it.
    pub is_covered: bool,
    /// In the studio, which also sets how fast it runs, and the tick at which it stops.
    pub timeline: Option<Timeline>,
    pub speed: f64,
    pub last_tick: u32,
    /// Where the field was last drawn.
    pub area: Rect,
    /// What menus and the horde's HUD add to a player's input. Its `fire` is to fire always.
    pub orders: Input,
    effects: Effects,
    pace: Pace,
    /// Whether the last tick left the world as it was.
    is_waiting: bool,
    /// As the field was last drawn, which a finger's drag is measured against.
    zoom: f32,
}

pub fn world_of(target: &Target, content: Rc<Content>, shell: &Shell) -> World {
    let mut setup = Setup::new(shell.seed, shell.difficulty);
    if matches!(target, Target::Pattern(path) if platform::is_strangers(path)) {
        setup.limits = Limits::STRANGERS;
    }
    World::new(target, setup, content, shell.engine)
}

impl Session {
    pub fn new(target: Target, pilot: Pilot, shell: &Shell) -> Session {
        let world = world_of(&target, shell.library.content().clone(), shell);
        let orders = Input { fire: target == Target::Horde, ..Input::default() };
        Session {
            target,
            world,
            pilot,
            lessons: None,
            is_heard: false,
            is_covered: false,
            timeline: None,
            speed: 1.0,
            last_tick: u32::MAX,
            area: Rect::default(),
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
            let input = autopilot.decide(self.world.arena());
            self.world.tick(input, &mut ());
            self.timeline.iter_mut().for_each(|timeline| timeline.record(input, &self.world));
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
        self.pace.pass(shell.elapsed * f64::from(speed) / 100.0 * self.speed);
        while self.world.arena().tick < self.last_tick && self.pace.take_tick() {
            self.tick(shell);
            if platform::seconds() - start > LONGEST_CATCH_UP {
                return self.pace.forgive();
            }
        }
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        let (arena, frame) = (self.world.arena(), &mut shell.frame);
        let mut input = shell.controls.input(arena, self.zoom);
        let is_steering = matches!(self.pilot, Pilot::Player) && (input.steer != Default::default() || input.focus);
        let recorded = self.timeline.as_mut().and_then(|timeline| timeline.replay(arena.tick, is_steering));
        match &mut self.pilot {
            _ if recorded.is_some() => input = recorded.unwrap_or_default(),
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
        self.timeline.iter_mut().for_each(|timeline| timeline.record(input, &self.world));
        frame.drawing += timed(|| self.effects.follow(&self.world));
        self.lessons
            .iter_mut()
            .for_each(|lessons| lessons.follow(input, self.world.arena(), shell.controls.by_touch()));
        if self.is_heard {
            shell.audio.with(|mixer| mixer.hear(self.world.arena()));
        }
    }

    /// Shows `world` from now on, with no sparks left from the old one.
    pub fn cut_to(&mut self, world: World) {
        (self.world, self.effects, self.is_waiting) = (world, Effects::default(), true);
    }

    /// Shows it exactly as the last tick left it, until the next.
    pub fn hold_still(&mut self) {
        self.is_waiting = true;
    }

    /// The share of a tick by which the picture trails the world. A world that waits holds still.
    pub fn lag(&self, shell: &Shell) -> f32 {
        if shell.is_stepping || self.is_waiting { 0.0 } else { self.pace.lag() }
    }

    pub fn draw(&mut self, camera: &Camera, shell: &mut Shell) {
        self.draw_over(|_| {}, camera, shell);
    }

    /// `underlay` is drawn beneath hostile fire.
    pub fn draw_over(&mut self, underlay: impl FnOnce(&Pen), camera: &Camera, shell: &mut Shell) {
        self.area = camera.area;
        let lag = self.lag(shell);
        self.zoom = camera.zoom;
        let captions = || {
            captions::draw(&self.world, &self.effects, camera, &shell.pen);
            self.lessons
                .iter()
                .filter(|_| !self.is_covered)
                .for_each(|lessons| lessons.draw(&shell.controls, camera, &shell.pen));
            underlay(&shell.pen);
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
