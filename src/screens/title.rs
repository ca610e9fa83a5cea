//! The first screen: the menus, beside a stage that the autopilot is playing.

use super::{
    Go, Screen, Shell,
    menu::{Entry, Menu, cycled},
    options::Options,
    practice::Practice,
    scoreboard::Scoreboard,
    session::{Pilot, Session},
};
use crate::{
    platform,
    sim::{
        arena::{Difficulty, Outcome},
        autopilot::Autopilot,
        scenes::Target,
    },
    view::{camera::Camera, palette::*, pen::Style},
};
use macroquad::prelude::*;

/// The game behind the menu starts here, where its field is busy.
const OPENING_TICKS: u32 = 1330;
const PAGE: Vec2 = vec2(350.0, 490.0);

#[derive(Clone, Copy)]
enum Choice {
    Story,
    Horde,
    Difficulty,
    Practice,
    Gallery,
    Laboratory,
    Scores,
    Options,
    Quit,
}

pub enum Page {
    Main,
    Practice(Practice),
    Scores(Scoreboard),
    Options(Options),
}

pub struct Title {
    session: Session,
    menu: Menu,
    page: Page,
}

fn demonstration(shell: &Shell) -> Session {
    let mut session = Session::new(Target::Story, Pilot::Auto(Autopilot::default()), shell);
    session.skip(OPENING_TICKS);
    session
}

impl Title {
    pub fn new(page: Page, shell: &Shell) -> Title {
        Title { session: demonstration(shell), menu: Menu::default(), page }
    }

    /// Gives the room that is left for a page.
    fn draw_backdrop(&mut self, shell: &mut Shell) -> Rect {
        let (window, half_size) = (shell.pen.window(), self.session.world.arena().field.half_size);
        let mut camera = Camera::fit(half_size, window);
        let has_room_beside = window.w > camera.area.w + PAGE.x + 50.0;
        if has_room_beside {
            camera.area.x += PAGE.x / 2.0 + 15.0;
        } else {
            camera = Camera::cover(half_size, window);
        }
        self.session.draw(&camera, shell);

        let (pen, area) = (&shell.pen, camera.area);
        if has_room_beside {
            pen.gradient(Rect { w: 70.0, x: area.x - 1.0, ..area }, BACKDROP, BACKDROP.with_alpha(0.0));
            pen.gradient(Rect { w: 70.0, x: area.right() - 69.0, ..area }, BACKDROP.with_alpha(0.0), BACKDROP);
        } else {
            pen.fill(window, BACKDROP.with_alpha(0.74));
        }
        let left = if has_room_beside { area.x - PAGE.x - 25.0 } else { (window.w - PAGE.x) / 2.0 };
        Rect::new(left, ((window.h - PAGE.y) / 2.0).max(0.0), PAGE.x, PAGE.y)
    }

    fn show_main(&mut self, page: Rect, shell: &mut Shell) -> Option<Go> {
        let (pen, at, name) = (&shell.pen, page.point() + vec2(10.0, 62.0), Style::display(68.0, TEXT));
        let curtain = pen.text("curtain", at, name);
        pen.text("fire", at + vec2(curtain, 0.0), name.coloured(AMBER));
        pen.gradient(Rect::new(at.x, at.y + 20.0, 330.0, 1.2), AMBER, AMBER.with_alpha(0.0));
        pen.text("Find the gap.", at + vec2(4.0, 46.0), Style::display(18.0, FAINT));

        let mut entries = vec![
            Entry::action(Choice::Story, "Story"),
            Entry::action(Choice::Horde, "Horde"),
            Entry::setting(Choice::Difficulty, "Difficulty", shell.difficulty.name()),
            Entry::action(Choice::Practice, "Practice"),
            Entry::action(Choice::Gallery, "Gallery"),
            Entry::action(Choice::Laboratory, "Laboratory"),
            Entry::action(Choice::Scores, "Scores"),
            Entry::action(Choice::Options, "Options"),
        ];
        entries.extend((!platform::IS_PAGE).then(|| Entry::action(Choice::Quit, "Quit")));
        match self.menu.show(&entries, Rect::new(page.x, at.y + 68.0, page.w - 20.0, 40.0), &mut shell.controls, pen)? {
            (Choice::Story, _) => return Some(Go::Play(Target::Story)),
            (Choice::Horde, _) => return Some(Go::Play(Target::Horde)),
            (Choice::Difficulty, step) => shell.difficulty = cycled(&Difficulty::ALL, shell.difficulty, step),
            (Choice::Practice, _) => self.page = Page::Practice(Practice::default()),
            (Choice::Gallery, _) => return Some(Go::Gallery),
            (Choice::Laboratory, _) => return Some(Go::Laboratory),
            (Choice::Scores, _) => self.page = Page::Scores(Scoreboard::default()),
            (Choice::Options, _) => self.page = Page::Options(Options::default()),
            (Choice::Quit, _) => return Some(Go::Quit),
        }
        None
    }
}

impl Screen for Title {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn update(&mut self, shell: &mut Shell) {
        self.session.advance(shell);
        if self.session.world.arena().outcome != Outcome::Running {
            self.session = demonstration(shell);
        }
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        let page = self.draw_backdrop(shell);
        let go = match &mut self.page {
            Page::Main => self.show_main(page, shell),
            Page::Practice(practice) => practice.show(page, shell),
            Page::Scores(scores) => scores.show(page, shell).then_some(Go::Title),
            Page::Options(options) => options.show(page, shell).then_some(Go::Title),
        };
        if let Some(Go::Title) = go {
            self.page = Page::Main;
            return None;
        }
        go
    }
}
