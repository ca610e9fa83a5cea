//! Draws a boss's health, its attack's name, bonus and time at the top of the field.

use super::ornaments::{draw_diamond, grown};
use super::palette::*;
use super::pen::{Pen, Style};
use crate::engine::pattern::look::Colour;
use crate::game::scenes::{BossStatus, COUNTDOWN_TICKS};
use crate::problem::grouped;
use macroquad::prelude::*;

const TIME_CELLS: u32 = 30;
const MAX_PIPS: usize = 12;
/// The colour of all that says that an attack is for survival.
pub const ICE: Color = tint(Colour::Cyan);

/// A row of cells that go out one by one, so that it cannot be taken for health.
fn draw_time_bar(bar: Rect, left: f32, pen: &Pen) {
    let width = bar.w / TIME_CELLS as f32;
    for index in 0..TIME_CELLS {
        let cell = Rect { x: bar.x + index as f32 * width, w: width * 0.7, ..bar };
        pen.fill(cell, BORDER.with_alpha(0.7));
        pen.fill(cell, ICE.with_alpha((left * TIME_CELLS as f32 - index as f32).clamp(0.0, 1.0)));
    }
}

/// In an attack's last seconds it changes colour, and beats.
fn draw_clock(boss: &BossStatus, end: Vec2, pen: &Pen) {
    let is_counting = boss.attack_age > 0 && boss.ticks_left <= COUNTDOWN_TICKS;
    let beat = if is_counting { (((boss.ticks_left + 59) % 60) as f32 / 59.0).powi(4) } else { 0.0 };
    // Running out of time loses an ordinary attack's bonus, but wins one that is for survival.
    let colour = match (is_counting, boss.is_survival) {
        (false, _) => TEXT,
        (true, false) => ROSE,
        (true, true) => MINT,
    };
    let style = Style::heading(22.0 + 10.0 * beat, colour).right().outlined();
    pen.text(&boss.ticks_left.div_ceil(60).to_string(), end + vec2(0.0, 6.0 * beat), style);
}

pub fn draw(boss: &BossStatus, area: Rect, pen: &Pen) {
    let bar = Rect::new(area.x + 16.0, area.y + 11.0, area.w - 72.0, 4.0);
    pen.fill(grown(bar, 2.5), BACKDROP.with_alpha(0.8));
    pen.outline(grown(bar, 2.5), BRASS);
    if boss.is_survival {
        draw_time_bar(bar, boss.health, pen);
        pen.text("SURVIVE", vec2(bar.center().x, area.y + 48.0), Style::mono(11.0, ICE).centred().outlined());
    } else {
        pen.gradient(Rect { w: bar.w * boss.health.clamp(0.0, 1.0), ..bar }, ROSE, AMBER);
    }
    [bar.x - 4.0, bar.right() + 4.0].into_iter().for_each(|x| draw_diamond(vec2(x, bar.center().y), 5.0, BRASS, pen));
    draw_clock(boss, vec2(area.right() - 10.0, area.y + 23.0), pen);
    let (name, width) = (Style::heading(13.0, TEXT).outlined(), bar.w * 0.48);
    pen.text_fitted(boss.name, vec2(bar.x, area.y + 33.0), name, width, 10.0);
    for pip in 0..boss.attacks_left.min(MAX_PIPS) {
        draw_diamond(vec2(bar.x + 4.0 + pip as f32 * 11.0, area.y + 44.0), 3.5, AMBER, pen);
    }
    if !boss.attack.is_empty() && boss.attack_age >= 0 {
        pen.text_fitted(boss.attack, vec2(bar.right(), area.y + 33.0), name.coloured(AMBER).right(), width, 10.0);
        let bonus = boss.bonus.map_or("no bonus".to_owned(), |bonus| format!("bonus {}", grouped(bonus)));
        pen.text(&bonus, vec2(bar.right(), area.y + 48.0), Style::mono(10.0, TEXT).right().outlined());
    }
}

/// How often the player has captured this attack, under its bonus.
pub fn draw_record(record: &str, area: Rect, pen: &Pen) {
    if !record.is_empty() {
        let at = vec2(area.right() - 56.0, area.y + 61.0);
        pen.text(&format!("captured {record}"), at, Style::mono(10.0, FAINT).right().outlined());
    }
}
