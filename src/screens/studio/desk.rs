//! Where the studio's parts lie in the window, and its buttons and keys.

use super::{ruler::clock, transport::Transport};
use crate::{
    platform,
    screens::{
        Shell,
        controls::{BACK, Device},
        menu::button,
        session::{Pilot, Session},
    },
    view::{hud, palette::*, pen::Style, profiler},
};
use macroquad::prelude::*;

const PANEL_WIDTH: f32 = 232.0;
const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Pause,
    Move(i32),
    Rewind,
    Speed,
    /// The start of the loop, or its end.
    Mark(bool),
    Unloop,
    Difficulty,
    Pilot,
    Heat,
    Png,
    Gif,
    Keep,
    Restart,
    Tell,
    Leave,
}

/// The key, its name, and what the list beside the field says of it.
const KEYS: [(KeyCode, Order, &str, &str); 18] = [
    (KeyCode::Space, Order::Pause, "Space", "pause"),
    (KeyCode::P, Order::Pause, "", ""),
    (KeyCode::Comma, Order::Move(-1), ", .", "a tick"),
    (KeyCode::Period, Order::Move(1), "", ""),
    (KeyCode::Q, Order::Move(-60), "Q E", "a second"),
    (KeyCode::E, Order::Move(60), "", ""),
    (KeyCode::Home, Order::Rewind, "Home", "to the start"),
    (KeyCode::T, Order::Speed, "T", "slow down"),
    (KeyCode::I, Order::Mark(true), "I O", "loop in, out"),
    (KeyCode::O, Order::Mark(false), "", ""),
    (KeyCode::L, Order::Unloop, "L", "no loop"),
    (KeyCode::N, Order::Difficulty, "N", "difficulty"),
    (KeyCode::F, Order::Pilot, "F", "autopilot"),
    (KeyCode::H, Order::Heat, "H", "heat map"),
    (KeyCode::K, Order::Keep, if platform::IS_PAGE { "" } else { "K" }, "keep sliders"),
    (KeyCode::C, Order::Png, "C G", "PNG, GIF"),
    (KeyCode::G, Order::Gif, "", ""),
    (KeyCode::R, Order::Restart, "R", "restart"),
];

pub struct Desk {
    pub field: Rect,
    pub ruler: Rect,
    pub panel: Rect,
    transport: Rect,
    /// Where there is room to list the keys.
    keys: Option<Rect>,
}

impl Desk {
    pub fn new(shell: &Shell, field_size: Vec2) -> Desk {
        let left = if shell.shown.profiler && shell.pen.size.x > 900.0 { profiler::WIDTH } else { 0.0 } + MARGIN;
        let (width, height) = (shell.pen.size.x - left - MARGIN, shell.pen.size.y);
        let is_wide = width > 560.0;
        let below = if is_wide { 0.0 } else { (height * 0.34).min(260.0) };
        let transport = Rect::new(left, height - below - 38.0, width, 30.0);
        let ruler = Rect::new(left, transport.y - 50.0, width, 42.0);
        let mut field = Rect::new(left, MARGIN, width, ruler.y - 2.0 * MARGIN);
        if !is_wide {
            return Desk {
                field,
                ruler,
                transport,
                panel: Rect::new(left + 4.0, height - below, width - 8.0, below),
                keys: None,
            };
        }
        let wanted = field.h * field_size.x / field_size.y;
        let has_keys = width - wanted >= 2.0 * (PANEL_WIDTH + 28.0);
        field.w = wanted.min(width - PANEL_WIDTH - 28.0);
        field.x += if has_keys { (width - field.w) / 2.0 } else { (width - PANEL_WIDTH - 28.0 - field.w) / 2.0 };
        let panel = Rect::new(field.right() + 20.0, field.y, PANEL_WIDTH, field.h);
        Desk {
            field,
            ruler,
            transport,
            panel,
            keys: has_keys.then_some(Rect { x: field.x - 20.0 - PANEL_WIDTH, ..panel }),
        }
    }

    /// In the order that they were pressed.
    pub fn keys(shell: &Shell) -> Vec<Order> {
        let order = |&(key, is_repeat): &(KeyCode, bool)| {
            let order = match key {
                KeyCode::Pause => Order::Pause,
                KeyCode::F8 => Order::Tell,
                _ if BACK.contains(&key) => Order::Leave,
                // The ship fires by itself here, so it has no use for the space bar.
                _ => {
                    KEYS.iter()
                        .find(|known| known.0 == key && (key == KeyCode::Space || shell.controls.is_spare(key)))?
                        .1
                }
            };
            (!is_repeat || matches!(order, Order::Move(_))).then_some(order)
        };
        shell.controls.keys.iter().filter_map(order).collect()
    }

    pub fn draw_keys(&self, shell: &Shell) {
        let (Some(area), pen) = (self.keys.filter(|_| shell.controls.device == Device::Keys), &shell.pen) else {
            return;
        };
        let listed = KEYS.iter().filter(|key| !key.2.is_empty()).map(|&(_, _, key, does)| (key.to_owned(), does));
        let more = [("1-9 - =", "a slider"), ("click", "select a bullet"), ("F1", "profiler")]
            .map(|(key, does)| (key.to_owned(), does));
        hud::draw_wordmark(area.point() + vec2(area.w, 48.0), pen);
        pen.text("studio", vec2(area.right(), area.y + 74.0), Style::display(19.0, FAINT).right());
        hud::draw_hints(&listed.chain(more).collect::<Vec<_>>(), vec2(area.right(), area.bottom()), pen);
    }

    /// Each is a label, whether it is lit, and what it does.
    fn row(area: Rect, buttons: &[(&str, bool, Order)], shell: &mut Shell) -> Option<Order> {
        let (width, mut clicked) = ((area.w + 4.0) / buttons.len() as f32, None);
        for (index, &(label, is_lit, order)) in buttons.iter().enumerate() {
            let place = Rect { x: area.x + index as f32 * width, w: width - 4.0, ..area };
            clicked = button(label, place, if is_lit { AMBER } else { FAINT }, &mut shell.controls, &shell.pen)
                .then_some(order)
                .or(clicked);
        }
        clicked
    }

    pub fn show_transport(&self, transport: &Transport, session: &Session, shell: &mut Shell) -> Option<Order> {
        let area = Rect { w: self.transport.w.min(480.0), ..self.transport };
        if self.transport.w > 580.0 {
            let at = vec2(self.transport.right(), area.y + 21.0);
            shell.pen.text(&clock(transport.tick(session)), at, Style::figures(16.0, TEXT).right());
        }
        let speed = if session.speed < 1.0 { format!("1/{}", (1.0 / session.speed) as u32) } else { "1×".to_owned() };
        let is_looping = transport.stretch.is_some();
        let buttons = [
            ("Start", false, Order::Rewind),
            ("‹", false, Order::Move(-1)),
            (if transport.is_paused { "Play" } else { "Pause" }, true, Order::Pause),
            ("›", false, Order::Move(1)),
            (&*speed, session.speed < 1.0, Order::Speed),
            ("In", is_looping, Order::Mark(true)),
            ("Out", is_looping, Order::Mark(false)),
        ];
        let unloop = is_looping.then_some(("Free", false, Order::Unloop));
        Desk::row(area, &buttons.into_iter().chain(unloop).collect::<Vec<_>>(), shell)
    }

    /// Along the foot of the panel, which it shortens.
    pub fn show_tools(
        &mut self,
        has_heat: bool,
        can_keep: bool,
        session: &Session,
        shell: &mut Shell,
    ) -> Option<Order> {
        let tools = [
            (shell.difficulty.name(), false, Order::Difficulty),
            ("Auto", matches!(session.pilot, Pilot::Auto(_)), Order::Pilot),
            ("Heat", has_heat, Order::Heat),
            ("PNG", false, Order::Png),
            ("GIF", false, Order::Gif),
            if can_keep { ("Keep", true, Order::Keep) } else { ("Back", false, Order::Leave) },
        ];
        let mut clicked = None;
        for row in tools.chunks(if self.panel.w > 360.0 { 6 } else { 3 }).rev() {
            self.panel.h -= 34.0;
            clicked = Desk::row(Rect { y: self.panel.bottom() + 2.0, h: 28.0, ..self.panel }, row, shell).or(clicked);
        }
        clicked
    }
}
