//! Playing a stage, a stress scene or a pattern, with its pause and its ending.

use super::{
    Go, Screen, Shell,
    gallery::GALLERY,
    horde::HordeControls,
    menu::{Entry, Menu, button},
    session::{Pilot, Session},
};
use crate::{
    platform,
    problem::grouped,
    sim::{
        World,
        arena::Outcome,
        autopilot::Autopilot,
        scenes::{HALF_VIEW, Target},
        ship::Stakes,
    },
    view::{
        camera::Camera,
        horde_hud,
        hud::{Hint, Hud, flourish},
        palette::*,
        pen::{Pen, Style},
        profiler,
    },
};
use macroquad::prelude::*;

/// The ending waits this long, so that a hand still on the fire key does not dismiss it.
const ENDING_DELAY: u32 = 70;
const TOUCH_HINT_TICKS: u32 = 600;
const HINTS: [Hint; 7] = [
    ("Z", "fire"),
    ("X", "bomb"),
    ("← ↑ ↓ →", "move"),
    ("Shift", "focus"),
    ("Esc", "pause"),
    ("R", "restart"),
    ("F1", "profiler"),
];

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Restart,
    Gallery,
    Title,
}

pub struct Play {
    session: Session,
    is_paused: bool,
    /// The tick on which the game was won or lost.
    ended: Option<u32>,
    menu: Menu,
    horde: HordeControls,
}

impl Play {
    pub fn new(target: Target, shell: &mut Shell) -> Play {
        if let Target::Pattern(path) = &target {
            shell.library.stand_in_for(path);
        }
        let pilot = if shell.autopilot { Pilot::Auto(Autopilot::default()) } else { Pilot::Player };
        Play {
            session: Session::new(target, pilot, shell),
            is_paused: false,
            ended: None,
            menu: Menu::default(),
            horde: HordeControls::default(),
        }
    }

    fn shows_ending(&self) -> bool {
        self.ended.is_some_and(|tick| self.session.world.arena().tick >= tick + ENDING_DELAY)
    }

    /// With nothing to lose, a page that was left carries on as soon as the user is back.
    fn is_held(&self) -> bool {
        self.is_paused || (platform::is_user_away() && self.ended.is_none())
    }

    fn pause(&mut self, is_paused: bool) {
        (self.is_paused, self.menu) = (is_paused && self.ended.is_none(), Menu::default());
    }

    /// These two give the field's place.
    fn draw_framed(&mut self, shell: &mut Shell) -> Rect {
        let taken = if shell.shown.profiler { profiler::WIDTH + 8.0 } else { 0.0 };
        let hud = Hud::new(self.session.world.arena(), shell.pen.window()).clear_of(taken);
        self.session.draw(&hud.camera, shell);
        let ship = &self.session.world.arena().ship;
        let applies = |&(_, action): &Hint| match action {
            _ if shell.controls.by_touch => false,
            "fire" => ship.is_armed(),
            "bomb" => ship.stakes == Stakes::Lives,
            _ => true,
        };
        let hints: &[Hint] = &HINTS.into_iter().filter(applies).collect::<Vec<_>>();
        let caption = format!("{}{}", shell.difficulty.name(), if shell.autopilot { ", autopilot" } else { "" });
        hud.draw(&self.session.world, &caption, hints, &shell.pen, &mut shell.painter);

        hud.camera.area
    }

    fn draw_horde(&mut self, shell: &mut Shell) -> Rect {
        let ship = self.session.world.arena().ship.body;
        let camera = Camera::around(
            ship.position - ship.velocity * self.session.lag(shell),
            HALF_VIEW.length(),
            shell.pen.window(),
        );
        self.session.draw(&camera, shell);
        let is_live = !self.is_held() && self.ended.is_none();
        self.horde.draw(&mut self.session, &camera, is_live, shell);
        camera.area
    }

    fn touch_buttons(&mut self, shell: &mut Shell) {
        // The horde has its weapons along the bottom, and a hint of its own.
        let is_horde = self.session.target == Target::Horde;
        let corner = shell.pen.size - vec2(12.0, if is_horde { 50.0 } else { 12.0 });
        let (pen, controls) = (&shell.pen, &mut shell.controls);
        if button("PAUSE", Rect::new(12.0, corner.y - 52.0, 76.0, 52.0), FAINT, controls, pen) {
            self.pause(true);
        }
        if self.session.world.arena().tick < TOUCH_HINT_TICKS && !is_horde {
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

    fn show_menu(&mut self, field: Rect, shell: &mut Shell) -> Option<Choice> {
        let (arena, pen) = (self.session.world.arena(), &shell.pen);
        let (heading, colour) = match arena.outcome {
            Outcome::Running => ("Paused", TEXT),
            Outcome::Won if arena.field.follows_ship => ("Dawn", AMBER),
            Outcome::Won => ("Stage clear", AMBER),
            Outcome::Lost => ("Game over", ROSE),
        };
        pen.fill(field, BACKDROP.with_alpha(0.8));
        let (middle, mut y) = (field.center().x, field.center().y - if self.ended.is_none() { 80.0 } else { 140.0 });
        pen.text(heading, vec2(middle, y), Style::display(44.0, colour).centred());
        flourish(vec2(middle, y + 18.0), 150.0, colour, pen);
        y += 44.0;
        let entries = if self.ended.is_none() {
            vec![Entry::action(Choice::Resume, "Resume"), Entry::action(Choice::Restart, "Restart")]
        } else {
            y = draw_figures(&self.session.world, self.ended.unwrap_or(arena.tick), vec2(middle, y + 12.0), pen);
            vec![Entry::action(Choice::Restart, "Play again")]
        };
        let is_exhibit = matches!(&self.session.target, Target::Pattern(path) if path.starts_with(GALLERY));
        let leave = if is_exhibit {
            Entry::action(Choice::Gallery, "Back to the gallery")
        } else {
            Entry::action(Choice::Title, "Back to the title")
        };
        let entries: Vec<_> = entries.into_iter().chain([leave]).collect();
        self.menu
            .show(&entries, Rect::new(middle - 120.0, y, 240.0, 42.0), &mut shell.controls, pen)
            .map(|(choice, _)| choice)
    }
}

/// Gives the height below them.
fn draw_figures(world: &World, ended: u32, top: Vec2, pen: &Pen) -> f32 {
    let tally = &world.arena().tally;
    let [fourth, fifth] = match world.status().horde {
        Some(horde) => [("Level", grouped(horde.level)), ("Time", horde_hud::clock(ended))],
        None => [("Graze", grouped(tally.grazes)), ("Bombs used", grouped(tally.bombs))],
    };
    let figures = [
        ("Score", grouped(tally.score)),
        ("Enemies", grouped(tally.kills)),
        ("Hits taken", grouped(tally.hits)),
        fourth,
        fifth,
    ];
    for (row, (label, value)) in figures.iter().enumerate() {
        let y = top.y + row as f32 * 27.0;
        pen.text(label, vec2(top.x - 105.0, y), Style::display(17.0, FAINT));
        pen.text(value, vec2(top.x + 105.0, y), Style::display(19.0, TEXT).right());
    }
    top.y + figures.len() as f32 * 27.0
}

impl Screen for Play {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn is_a_game(&self) -> bool {
        true
    }

    fn update(&mut self, shell: &mut Shell) {
        if shell.controls.pressed(&[KeyCode::Escape, KeyCode::P]) {
            self.pause(!self.is_paused);
        }
        let has_something_to_lose = self.session.world.arena().ship.stakes.are_real() && !shell.autopilot;
        if shell.controls.is_unfocused && has_something_to_lose && !shell.is_stepping && !self.is_paused {
            self.pause(true);
        }
        if self.is_held() {
            return shell.controls.forget();
        }
        self.session.advance(shell);
        let arena = self.session.world.arena();
        if arena.outcome != Outcome::Running {
            self.ended.get_or_insert(arena.tick);
        }
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        let field = if self.session.target == Target::Horde { self.draw_horde(shell) } else { self.draw_framed(shell) };
        let mut choice = shell.controls.pressed(&[KeyCode::R]).then_some(Choice::Restart);
        if self.is_held() || self.shows_ending() {
            choice = self.show_menu(field, shell).or(choice);
        } else if shell.controls.by_touch {
            self.touch_buttons(shell);
        }
        match choice? {
            Choice::Resume => self.pause(false),
            Choice::Restart => return Some(Go::Play(self.session.target.clone())),
            Choice::Gallery => return Some(Go::Gallery),
            Choice::Title => return Some(Go::Title),
        }
        None
    }
}
