//! Draws the tally of a stage that has been cleared. Its lines come one by one, and the bonus is counted up.

use super::camera::Camera;
use super::ornaments::{draw_divider, draw_entry, draw_placard};
use super::palette::*;
use super::pen::{Pen, Style};
use crate::game::{Tally, scenes::StageStatus};
use crate::problem::grouped;
use macroquad::prelude::*;

const SIZE: Vec2 = vec2(300.0, 284.0);
const ROW_TICKS: f32 = 9.0;
const COUNTING_TICKS: f32 = 36.0;

/// What was done in this stage alone.
fn rows(now: &Tally, before: &Tally) -> Vec<(&'static str, String)> {
    let unscathed = format!("{} of {}", now.bonuses - before.bonuses, now.attacks - before.attacks);
    let mut rows = vec![
        ("Enemies", grouped(now.kills - before.kills)),
        ("Graze", grouped(now.grazes - before.grazes)),
        ("Hits taken", grouped(now.hits - before.hits)),
        ("Attacks unscathed", unscathed),
    ];
    rows.extend(now.percent_in_light(before).map(|percent| ("In the limelight", format!("{percent}%"))));
    rows
}

/// `age` is in ticks.
pub fn draw(stage: &StageStatus, tally: &Tally, age: f32, camera: &Camera, pen: &Pen) {
    let scale = (camera.area.size() * 0.86 / SIZE).min_element().min(1.15);
    let (rise, size) = (1.0 - (age / 14.0).min(1.0), SIZE * scale);
    let top = camera.area.center() - vec2(0.0, size.y * 0.56 - rise * rise * 24.0);
    let (width, below) = (size.x - 44.0 * scale, |y: f32| top + vec2(0.0, y * scale));
    draw_placard(Rect::new(top.x - size.x / 2.0, top.y, size.x, size.y), 0.9 * (1.0 - rise), pen);
    pen.text_within(&stage.stage.name, below(34.0), Style::text(15.0 * scale, FAINT).centred(), width);
    pen.text_fitted("Stage clear", below(68.0), Style::heading(32.0 * scale, AMBER).centred(), width, 12.0);
    draw_divider(below(86.0), width / 2.0, AMBER, pen);
    let rows = rows(tally, &stage.tally_before);
    for (row, (label, value)) in rows.iter().enumerate() {
        let (left, opacity) = (
            below(116.0 + row as f32 * 100.0 / rows.len() as f32) - vec2(width / 2.0, 0.0),
            age / ROW_TICKS - row as f32 - 1.0,
        );
        draw_entry(label, value, left, width, 16.0 * scale, opacity.clamp(0.0, 1.0), pen);
    }
    let counted = ((age - ROW_TICKS * (rows.len() + 1) as f32) / COUNTING_TICKS).clamp(0.0, 1.0);
    let bonus = grouped((tally.last_bonus as f64 * f64::from(counted)).round() as u64);
    pen.text("BONUS", below(226.0), Style::mono(11.0 * scale, FAINT).centred().faded(counted * 4.0));
    pen.text(&bonus, below(258.0), Style::heading(30.0 * scale, TEXT).centred().faded(counted * 4.0));
}
