//! Playing a game, a stress scene or the million, with its pause.

use super::{
    Go, Screen, Shell,
    controls::{BACK, Device},
    ending,
    horde::HordeControls,
    lessons::Lessons,
    menu::{Entry, Menu, button},
    options::Options,
    run::Run,
    session::{Pilot, Session},
};
use crate::{
    platform,
    saves::Action,
    sim::{
        arena::Outcome,
        autopilot::Autopilot,
        scenes::{HALF_VIEW, Target},
        ship::Stakes,
    },
    view::{
        camera::Camera,
        culprit,
        hud::{Hint, Hud, flourish},
        palette::*,
        pen::Style,
        profiler,
    },
};
use macroquad::prelude::*;

const TOUCH_HINT_TICKS: u32 = 600;

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Continue,
    Restart,
    Options,
    Leave,
}

pub struct Play {
    session: Session,
    /// `None` if the autopilot has had a hand in it.
    run: Option<Run>,
    is_paused: bool,
    menu: Menu,
    options: Option<Options>,
    horde: HordeControls,
}

impl Play {
    pub fn new(target: Target, shell: &mut Shell) -> Play {
        let pilot = if shell.autopilot { Pilot::Auto(Autopilot::default()) } else { Pilot::Player };
        let mut session = Session::new(target, pilot, shell);
        let is_own = !shell.autopilot && !shell.is_stepping && shell.skipped_ticks == 0;
        if is_own && matches!(session.target, Target::Story | Target::Stage(_)) && !shell.saves.progress.is_taught {
            session.lessons = Some(Lessons::default());
        }
        session.skip(std::mem::take(&mut shell.skipped_ticks));
        session.is_heard = true;
        let run = is_own.then(|| Run::new(&session.target, shell));
        Play { session, run, is_paused: false, menu: Menu::default(), options: None, horde: HordeControls::default() }
    }

    fn has_ended(&self) -> bool {
        self.session.world.arena().ended.is_some()
    }

    /// With nothing to lose, a page that was left carries on as soon as the user is back.
    fn is_held(&self) -> bool {
        self.is_paused || (platform::is_user_away() && !self.has_ended())
    }

    fn pause(&mut self, is_paused: bool) {
        (self.is_paused, self.menu) = (is_paused && !self.has_ended(), Menu::default());
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let (controls, ship) = (&shell.controls, &self.session.world.arena().ship);
        let actions = [
            (Action::Fire, "fire", ship.is_armed()),
            (Action::Bomb, "bomb", ship.stakes == Stakes::Lives || ship.bombs > 0),
            (Action::Left, "move", true),
            (Action::Focus, "focus", true),
        ];
        let others: &[_] = match controls.device {
            Device::Touch => return Vec::new(),
            Device::Pad => &[("Start", "pause")],
            Device::Keys => &[("Esc", "pause"), ("R", "restart"), ("F1", "profiler")],
        };
        let actions =
            actions.into_iter().filter(|action| action.2).map(|(action, does, _)| (controls.label(action), does));
        actions.chain(others.iter().map(|&(key, does)| (key.to_owned(), does))).collect()
    }

    /// These two give the field's place.
    fn draw_framed(&mut self, shell: &mut Shell) -> Camera {
        let taken = if shell.shown.profiler { profiler::WIDTH + 8.0 } else { 0.0 };
        let mut hud = Hud::new(self.session.world.arena(), shell.pen.window()).clear_of(taken);
        hud.best = self.run.as_ref().and_then(|run| run.best);
        self.session.draw(&hud.camera, shell);
        let mark = self.run.as_ref().and_then(Run::mark).or(shell.autopilot.then_some("autopilot"));
        let caption = [shell.difficulty.name()].into_iter().chain(mark).collect::<Vec<_>>().join(", ");
        hud.draw(&self.session.world, &caption, &self.hints(shell), &shell.pen, &mut shell.painter);
        hud.camera
    }

    fn draw_horde(&mut self, shell: &mut Shell) -> Camera {
        let ship = self.session.world.arena().ship.body;
        let camera = Camera::around(
            ship.position - ship.velocity * self.session.lag(shell),
            HALF_VIEW.length(),
            shell.pen.window(),
        );
        self.session.draw(&camera, shell);
        let is_live = !self.is_held() && !self.has_ended();
        self.horde.draw(&mut self.session, &camera, is_live, shell);
        camera
    }

    fn touch_buttons(&mut self, shell: &mut Shell) {
        // The horde has its weapons along the bottom, and a hint of its own.
        let is_horde = self.session.target == Target::Horde;
        let corner = shell.pen.size - vec2(12.0, if is_horde { 50.0 } else { 12.0 });
        let (pen, controls) = (&shell.pen, &mut shell.controls);
        if button("PAUSE", Rect::new(12.0, corner.y - 52.0, 76.0, 52.0), FAINT, controls, pen) {
            self.pause(true);
        }
        if self.session.world.arena().tick < TOUCH_HINT_TICKS && !is_horde && self.session.lessons.is_none() {
            pen.text(
                "drag anywhere to fly",
                vec2(corner.x / 2.0 - 4.0, corner.y - 22.0),
                Style::figures(12.0, FAINT).centred(),
            );
        }
        let has_bombs = self.session.world.arena().ship.stakes == Stakes::Lives;
        if has_bombs && button("BOMB", Rect::new(corner.x - 96.0, corner.y - 68.0, 96.0, 68.0), MINT, controls, pen) {
            controls.bomb();
        }
    }

    /// Where it was started from.
    fn way_back(&self) -> (&'static str, Go) {
        match &self.session.target {
            Target::Pattern(_) => ("Back to the laboratory", Go::Laboratory),
            Target::Stage(_) | Target::Attack(..) => ("Back to practice", Go::Practice),
            _ => ("Back to the title", Go::Title),
        }
    }

    fn show_menu(&mut self, camera: Camera, shell: &mut Shell) -> Option<Choice> {
        let field = camera.area;
        let (world, pen, middle) = (&self.session.world, &shell.pen, field.center());
        pen.fill(field, BACKDROP.with_alpha(0.84));
        if let Some(options) = &mut self.options {
            let width = (field.w - 24.0).min(360.0);
            if options.show(Rect::new(middle.x - width / 2.0, (middle.y - 220.0).max(field.y), width, field.h), shell) {
                self.options = None;
            }
            return None;
        }
        if world.arena().outcome != Outcome::Won {
            culprit::draw(world, &camera, pen);
        }
        let mut entries = Vec::new();
        let y = if let Some(ticks) = world.arena().ended {
            let left = world.status().stage.map_or(0, |stage| stage.continues_left);
            let can_continue = left > 0 && world.arena().outcome == Outcome::Lost;
            entries.extend(can_continue.then(|| Entry::action(Choice::Continue, &format!("Continue  ({left} left)"))));
            entries.push(Entry::action(Choice::Restart, "Play again"));
            ending::draw(&self.session.target, world, self.run.as_ref(), ticks, field, pen)
        } else {
            pen.text("Paused", middle - vec2(0.0, 90.0), Style::display(44.0, TEXT).centred());
            flourish(middle - vec2(0.0, 72.0), 150.0, TEXT, pen);
            entries.extend(
                [(Choice::Resume, "Resume"), (Choice::Restart, "Restart"), (Choice::Options, "Options")]
                    .map(|(choice, label)| Entry::action(choice, label)),
            );
            middle.y - 46.0
        };
        entries.push(Entry::action(Choice::Leave, self.way_back().0));
        let chosen = self.menu.show(&entries, Rect::new(middle.x - 138.0, y, 276.0, 40.0), &mut shell.controls, pen);
        chosen.map(|(choice, _)| choice)
    }
}

impl Screen for Play {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn is_a_game(&self) -> bool {
        true
    }

    fn update(&mut self, shell: &mut Shell) {
        let controls = &shell.controls;
        let is_asked = controls.pressed(if self.is_paused { BACK } else { &[KeyCode::Escape] })
            || controls.pressed(&[KeyCode::Pause])
            || controls.pressed_spare(KeyCode::P);
        let has_something_to_lose =
            self.session.world.arena().ship.stakes.are_real() && !shell.autopilot && !shell.is_stepping;
        let is_adrift =
            (controls.is_unfocused || controls.pad.was_unplugged) && has_something_to_lose && !self.is_paused;
        let was_held = self.is_held();
        if (is_asked && self.options.is_none()) || is_adrift {
            self.pause(!self.is_paused);
        }
        if was_held || self.is_held() {
            return shell.controls.forget();
        }
        self.session.advance(shell);
        self.run.iter_mut().for_each(|run| run.follow(&self.session.target, &self.session.world, shell));
        if self.session.lessons.take_if(|lessons| lessons.are_over()).is_some() {
            shell.saves.progress.update(|progress| progress.is_taught = true);
        }
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        self.session.is_covered = self.is_held() || self.has_ended();
        let camera =
            if self.session.target == Target::Horde { self.draw_horde(shell) } else { self.draw_framed(shell) };
        let mut choice =
            (shell.controls.pressed_spare(KeyCode::R) && self.options.is_none()).then_some(Choice::Restart);
        if self.is_held() || self.session.world.arena().is_ready_for_ending() {
            choice = self.show_menu(camera, shell).or(choice);
        } else if shell.controls.by_touch() {
            self.touch_buttons(shell);
        }
        match choice? {
            Choice::Resume => self.pause(false),
            Choice::Continue => self.session.orders.resume = true,
            Choice::Restart => return Some(Go::Play(self.session.target.clone())),
            Choice::Options => (self.is_paused, self.options) = (true, Some(Options::default())),
            Choice::Leave => return Some(self.way_back().1),
        }
        // The key that chose may be the bomb's too.
        shell.controls.forget();
        None
    }
}
