//! The laboratory: a stress scene with its dials, and a race between the layouts.

mod chart;
mod dial;

use super::{
    Go, Screen, Shell,
    controls::BACK,
    menu::{Entry, Menu, cycled},
    session::{Pilot, Session},
};
use crate::{
    sim::{
        layout::LayoutKind,
        scenes::{Dials, MILLION, Stress, Target},
    },
    view::{hud::Hud, palette::*, pen::Style},
};
use chart::Chart;
use dial::Dial;
use macroquad::prelude::*;

const PANEL_WIDTH: f32 = 290.0;
const MOST_ROWS: f32 = 14.0;

#[derive(Clone, Copy)]
enum Choice {
    Scene,
    Layout,
    Dial(Dial),
    Race,
    Million,
    Title,
}

pub struct Laboratory {
    session: Session,
    scene: Stress,
    dials: Dials,
    menu: Menu,
    chart: Option<Chart>,
}

impl Laboratory {
    pub fn new(shell: &Shell) -> Laboratory {
        Laboratory::of(Stress::Bullets, shell)
    }

    fn of(scene: Stress, shell: &Shell) -> Laboratory {
        let dials = scene.usual_dials();
        Laboratory {
            session: Session::new(Target::Stress(scene, dials), Pilot::Nobody, shell),
            scene,
            dials,
            menu: Menu::default(),
            chart: None,
        }
    }

    fn entries(&self, shell: &Shell) -> Vec<Entry<Choice>> {
        let dials = Dial::of(self.scene)
            .iter()
            .map(|&dial| Entry::setting(Choice::Dial(dial), dial.label(self.scene), dial.shown(self.dials)));
        [
            Entry::setting(Choice::Scene, "Scene", self.scene.name()),
            Entry::setting(Choice::Layout, "Layout", shell.engine.layout.name()),
        ]
        .into_iter()
        .chain(dials)
        .chain([
            Entry::action(Choice::Race, "Race the layouts  (R)"),
            Entry::action(Choice::Million, "See a million bullets"),
            Entry::action(Choice::Title, "Back to the title"),
        ])
        .collect()
    }

    fn show_panel(&mut self, panel: Rect, shell: &mut Shell) -> Option<(Choice, i32)> {
        let (pen, entries, now) = (&shell.pen, self.entries(shell), shell.history.now());
        pen.panel(panel);
        pen.text("Laboratory", panel.point() + vec2(20.0, 34.0), Style::display(24.0, TEXT));
        let speed = format!("{:.2} ms a tick", now.simulation() / now.ticks.max(1e-9));
        pen.text(&speed, vec2(panel.right() - 14.0, panel.y + 32.0), Style::figures(11.5, MINT).right());
        let first = Rect::new(panel.x + 8.0, panel.y + 50.0, panel.w - 16.0, ((panel.h - 56.0) / MOST_ROWS).min(32.0));
        if panel.h > first.h * MOST_ROWS + 140.0 {
            let style = Style::figures(10.5, FAINT);
            let lines = pen.wrap(dial::about(self.scene), style, panel.w - 40.0);
            for (row, line) in ["F1 shows where the time goes.", ""]
                .into_iter()
                .chain(lines.iter().rev().map(String::as_str))
                .enumerate()
            {
                pen.text(line, vec2(panel.x + 20.0, panel.bottom() - 18.0 - row as f32 * 15.0), style);
            }
        }
        self.menu.show(&entries, first, &mut shell.controls, pen)
    }
}

impl Screen for Laboratory {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn update(&mut self, shell: &mut Shell) {
        match &mut self.chart {
            Some(chart) => chart.run_a_while(),
            None => self.session.advance(shell),
        }
    }

    fn draw(&mut self, shell: &mut Shell) -> Option<Go> {
        let is_leaving = shell.controls.pressed(BACK);
        if let Some(chart) = &self.chart {
            if chart.show(shell) || is_leaving {
                self.chart = None;
            }
            return None;
        }
        let window = shell.pen.window();
        let (room, panel) = if window.w > window.h {
            (Rect { w: window.w - PANEL_WIDTH, ..window }, Rect { x: window.w - PANEL_WIDTH, w: PANEL_WIDTH, ..window })
        } else {
            (Rect { h: window.h * 0.38, ..window }, Rect { y: window.h * 0.38, h: window.h * 0.62, ..window })
        };
        let hud = Hud::new(self.session.world.arena(), room);
        self.session.draw(&hud.camera, shell);
        hud.draw(&self.session.world, "", &[], &shell.pen, &mut shell.painter);

        let by_key = is_leaving
            .then_some((Choice::Title, 1))
            .or(shell.controls.pressed(&[KeyCode::R]).then_some((Choice::Race, 1)));
        match self.show_panel(panel, shell).or(by_key)? {
            (Choice::Scene, step) => *self = Laboratory::of(cycled(&Stress::ALL, self.scene, step), shell),
            (Choice::Layout, step) => shell.engine.layout = cycled(&LayoutKind::ALL, shell.engine.layout, step),
            (Choice::Dial(dial), step) => {
                dial.turn(self.scene, &mut self.dials, step);
                self.session.world.set_dials(self.dials);
            }
            (Choice::Race, _) => self.chart = Some(Chart::start(self.scene, self.dials, shell)),
            (Choice::Million, _) => return Some(Go::Play(Target::Pattern(MILLION.to_owned()))),
            (Choice::Title, _) => return Some(Go::Title),
        }
        None
    }
}
