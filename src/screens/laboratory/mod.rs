//! The laboratory: a stress scene with its dials, a benchmark of the layouts, and a search for their limits.

mod capacity;
mod chart;
mod dial;
mod layouts;
mod pages;

use super::button::Button;
use super::context::Context;
use super::controls::{BACK, DOWN, UP};
use super::menu::{Entry, Menu, cycled, wrapped};
use super::screen::{Screen, Transition};
use super::session::{Pilot, Session};
use crate::engine::LayoutKind;
use crate::game::scenes::{MILLION, Stress, StressSettings, Target};
use crate::view::{Camera, FieldPainter, Style, hud::Hud, palette::*, profiler};
use capacity::Capacity;
use chart::Chart;
use dial::Dial;
use macroquad::prelude::*;
use pages::{MAX_ROWS, Pages};

const PANEL_WIDTH: f32 = 290.0;

#[derive(Clone)]
enum Choice {
    Scene,
    Layout,
    Dial(Dial),
    Benchmark,
    Capacity,
    Screen(Transition),
}

pub struct Laboratory {
    session: Session,
    scene: Stress,
    settings: StressSettings,
    selected: usize,
    chart: Option<Chart>,
    capacity: Option<Capacity>,
}

/// The areas of the field and of the panel.
fn split_window(context: &Context) -> (Rect, Rect) {
    let (window, free) = (context.pen.window(), profiler::uncovered(context.overlays, &context.pen));
    if free.x > 0.0 || (window.w > window.h && free.y == 0.0) {
        let panel = Rect { x: window.w - PANEL_WIDTH, w: PANEL_WIDTH, ..window };
        (Rect { w: free.w - PANEL_WIDTH, ..free }, panel)
    } else {
        let top = (window.h * 0.38).max(free.y);
        (Rect { h: top, ..window }, Rect { y: top, h: window.h - top, ..window })
    }
}

impl Laboratory {
    pub fn new(scene: Stress, context: &Context) -> Laboratory {
        let settings = scene.default_settings();
        let session = Session::new(Target::Stress(scene, settings), Pilot::Nobody, context);
        Laboratory { session, scene, settings, selected: 0, chart: None, capacity: None }
    }

    fn hud(&self, context: &Context) -> Hud {
        Hud::new(self.session.game().arena(), split_window(context).0)
    }

    fn entries(&self, context: &Context) -> Vec<Entry<Choice>> {
        let mut entries = vec![
            Entry::setting(Choice::Scene, "Scene", self.scene.name()),
            Entry::setting(Choice::Layout, "Layout", context.engine.layout.name()),
        ];
        for &dial in Dial::of(self.scene) {
            entries.push(Entry::setting(Choice::Dial(dial), dial.label(self.scene), dial.value_text(self.settings)));
        }
        entries.push(Entry::action(Choice::Benchmark, "Race the layouts  (R)"));
        entries.push(Entry::action(Choice::Capacity, "Bullets at 60 fps  (B)"));
        let million = Transition::Play(Target::Pattern(MILLION.to_owned()));
        entries.push(Entry::action(Choice::Screen(million), "See a million bullets"));
        entries.push(Entry::action(Choice::Screen(Transition::Title), "Back to the title"));
        entries
    }

    /// The page of the menu that holds the selected entry.
    fn menu(&self, context: &Context) -> (Menu<Choice>, Pages) {
        let mut entries = self.entries(context);
        let pages = Pages::new(split_window(context).1, entries.len(), context.pen.is_for_fingers);
        let shown = entries.drain(pages.around(self.selected)).collect();
        (Menu::new(shown, pages.first_row, &context.pen), pages)
    }

    fn page_button(&self, pages: &Pages) -> Option<Button<usize>> {
        Some(Button::new(pages.after(self.selected), &pages.button_label(self.selected), pages.button?, TEXT))
    }

    /// Returns the entry that was chosen, and for a setting how many steps to change it by.
    fn update_menu(&mut self, context: &mut Context) -> Option<(Choice, i32)> {
        let ((menu, pages), count) = (self.menu(context), self.entries(context).len());
        let (shown, controls) = (pages.around(self.selected), &mut context.controls);
        let by_keys = Some(wrapped(self.selected, controls.steps(UP, DOWN), count));
        let by_button = self.page_button(&pages).and_then(|button| button.clicked(controls));
        if let Some(entry) = by_button.or(by_keys).filter(|entry| !shown.contains(entry)) {
            self.selected = entry;
            return None;
        }
        let mut row = self.selected - shown.start;
        let chosen = menu.update(&mut row, controls);
        self.selected = shown.start + row;
        chosen.or(controls.pressed(BACK).then_some((Choice::Screen(Transition::Title), 1)))
    }

    fn close_capacity(&mut self, context: &mut Context) {
        if let Some(capacity) = self.capacity.take() {
            capacity.close(context);
        }
    }

    fn draw_panel(&self, context: &Context) {
        let (pen, now, (_, panel)) = (&context.pen, context.history.now(), split_window(context));
        pen.panel(panel);
        let (menu, pages) = self.menu(context);
        let speed = format!("{:.2} ms a tick", now.simulation() / now.ticks.max(1e-9));
        let (title_style, speed_style) = (Style::heading(24.0, TEXT), Style::mono(11.5, MINT));
        if let Some(button) = self.page_button(&pages) {
            pen.text("Laboratory", panel.point() + vec2(20.0, 25.0), title_style);
            pen.text(&speed, panel.point() + vec2(20.0, 44.0), speed_style);
            button.draw(pen);
        } else {
            let room = panel.w - 44.0 - pen.width("00.00 ms a tick", speed_style);
            pen.text_fitted("Laboratory", panel.point() + vec2(20.0, 32.0), title_style, room, 12.0);
            pen.text(&speed, vec2(panel.right() - 14.0, panel.y + 32.0), speed_style.right());
        }
        if panel.h > pages.first_row.h * MAX_ROWS + 140.0 {
            let style = Style::mono(10.5, FAINT);
            let mut lines = pen.wrap(dial::about(self.scene), style, panel.w - 40.0);
            lines.extend(["", "F1 shows where the time goes."].map(str::to_owned));
            pen.lines(lines.into_iter().rev(), vec2(panel.x + 20.0, panel.bottom() - 18.0), -15.0, style);
        }
        menu.draw(self.selected - pages.around(self.selected).start, pen);
    }
}

impl Screen for Laboratory {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn leave(&mut self, context: &mut Context) {
        self.close_capacity(context);
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        if let Some(capacity) = &mut self.capacity {
            if capacity.update(context) {
                self.close_capacity(context);
            }
            return None;
        }
        if let Some(chart) = &mut self.chart {
            let is_closed = chart.update(context);
            self.chart.take_if(|_| is_closed);
            return None;
        }
        self.session.advance(context);
        let chosen = self.update_menu(context);
        let shortcut = |key, choice| context.controls.pressed(&[key]).then_some((choice, 1));
        match chosen.or(shortcut(KeyCode::R, Choice::Benchmark)).or(shortcut(KeyCode::B, Choice::Capacity))? {
            (Choice::Scene, step) => *self = Laboratory::new(cycled(&Stress::ALL, self.scene, step), context),
            (Choice::Layout, step) => context.engine.layout = cycled(&LayoutKind::ALL, context.engine.layout, step),
            (Choice::Dial(dial), step) => match dial.turned(self.scene, self.settings, step) {
                Ok(settings) => {
                    self.settings = settings;
                    self.session.edit_game().set_stress_settings(settings);
                }
                Err(cause) => context.notify(cause),
            },
            (Choice::Benchmark, _) => self.chart = Some(Chart::start(self.scene, self.settings, context)),
            (Choice::Capacity, _) => self.capacity = Some(Capacity::start(context)),
            (Choice::Screen(transition), _) => return Some(transition),
        }
        None
    }

    fn camera(&self, context: &Context) -> Camera {
        self.hud(context).camera
    }

    fn draw(&self, context: &Context, painter: &mut FieldPainter) {
        if let Some(chart) = &self.chart {
            return chart.draw(&context.pen);
        } else if let Some(capacity) = &self.capacity {
            return capacity.draw(context, painter);
        }
        self.session.draw(context, painter, || {});
        self.hud(context).draw(self.session.game(), "", &[], &context.pen, painter);
        self.draw_panel(context);
    }
}
