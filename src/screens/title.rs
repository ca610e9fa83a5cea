//! The first screen: a menu, beside a stage that the autopilot is playing.

use super::{
    Go, Screen, Shell,
    menu::{Entry, Menu, cycled},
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

const FIRST_STAGE: &str = "stage1";
/// The stage behind the menu starts here, where its field is busy.
const OPENING_TICKS: u32 = 1330;

#[derive(Clone, Copy)]
enum Choice {
    Stage,
    Horde,
    Difficulty,
    Gallery,
    Laboratory,
    Quit,
}

pub struct Title {
    session: Session,
    menu: Menu,
}

fn demonstration(shell: &Shell) -> Session {
    let mut session = Session::new(Target::Stage(FIRST_STAGE.to_owned()), Pilot::Auto(Autopilot::default()), shell);
    session.skip(OPENING_TICKS);
    session
}

impl Title {
    pub fn new(shell: &Shell) -> Title {
        Title { session: demonstration(shell), menu: Menu::default() }
    }
}

impl Screen for Title {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn update(&mut self, shell: &mut Shell) {
        if !platform::is_user_away() {
            self.session.advance(shell);
        }
        if self.session.world.arena().outcome != Outcome::Running {
            self.session = demonstration(shell);
        }
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        let (window, half_size) = (shell.pen.window(), self.session.world.arena().field.half_size);
        let mut camera = Camera::fit(half_size, window);
        let has_room_beside = window.w > camera.area.w + 380.0;
        if has_room_beside {
            camera.area.x += 190.0;
        } else {
            camera = Camera::cover(half_size, window);
        }
        self.session.draw(&camera, shell);

        let (pen, area) = (&shell.pen, camera.area);
        if has_room_beside {
            pen.gradient(Rect { w: 70.0, x: area.x - 1.0, ..area }, BACKDROP, BACKDROP.with_alpha(0.0));
            pen.gradient(Rect { w: 70.0, x: area.right() - 69.0, ..area }, BACKDROP.with_alpha(0.0), BACKDROP);
        } else {
            pen.fill(window, BACKDROP.with_alpha(0.66));
        }
        let (left, top) =
            (if has_room_beside { area.x - 360.0 } else { window.w / 2.0 - 160.0 }, window.h / 2.0 - 160.0);
        let name = Style::display(68.0, TEXT);
        let curtain = pen.text("curtain", vec2(left, top), name);
        pen.text("fire", vec2(left + curtain, top), name.coloured(AMBER));
        pen.gradient(Rect::new(left, top + 20.0, 330.0, 1.2), AMBER, AMBER.with_alpha(0.0));
        pen.text("Find the gap.", vec2(left + 2.0, top + 48.0), Style::display(18.0, FAINT));

        let mut entries = vec![
            Entry::action(Choice::Stage, "Stage"),
            Entry::action(Choice::Horde, "Horde"),
            Entry::setting(Choice::Difficulty, "Difficulty", shell.difficulty.name()),
            Entry::action(Choice::Gallery, "Gallery"),
            Entry::action(Choice::Laboratory, "Laboratory"),
        ];
        entries.extend((!platform::IS_PAGE).then(|| Entry::action(Choice::Quit, "Quit")));
        // The page lists the keys itself, where there is a keyboard.
        let hint = if platform::IS_PAGE { "" } else { "↑ ↓ choose    Enter starts" };
        pen.text(hint, vec2(left + 15.0, top + 112.0 + entries.len() as f32 * 44.0), Style::figures(11.0, FAINT));
        match self.menu.show(&entries, Rect::new(left, top + 80.0, 320.0, 44.0), &mut shell.controls, pen)? {
            (Choice::Horde, _) => return Some(Go::Play(Target::Horde)),
            (Choice::Stage, _) => return Some(Go::Play(Target::Story)),
            (Choice::Difficulty, step) => shell.difficulty = cycled(&Difficulty::ALL, shell.difficulty, step),
            (Choice::Gallery, _) => return Some(Go::Gallery),
            (Choice::Laboratory, _) => return Some(Go::Laboratory),
            (Choice::Quit, _) => return Some(Go::Quit),
        }
        None
    }
}
