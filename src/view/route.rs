//! Draws a way that a ship has flown or could fly, as where it is after each tick.

use super::{camera::Camera, palette::*, pen::Pen};
use macroquad::prelude::*;

const TRAIL_TICKS: usize = 24;
const AHEAD_TICKS: usize = 150;
/// From its nose, round to the right.
const OUTLINE: [Vec2; 4] = [vec2(0.0, -12.0), vec2(9.0, 9.0), vec2(0.0, 4.0), vec2(-9.0, 9.0)];

/// A ship's outline, which no bullet looks like. After the end of `path` there is none.
pub fn draw_ghost(path: &[Vec2], tick: u32, lag: f32, camera: &Camera, pen: &Pen) {
    let Some(flown) = path.get(..=tick as usize) else { return };
    for (age, step) in flown.windows(2).rev().take(TRAIL_TICKS).enumerate().skip(1) {
        let opacity = 0.5 * (1.0 - age as f32 / TRAIL_TICKS as f32);
        pen.line(camera.project(step[0]), camera.project(step[1]), 2.0, MINT.with_alpha(opacity));
    }
    let at = flown[tick as usize].lerp(flown[tick.saturating_sub(1) as usize], lag);
    let corners = OUTLINE.map(|corner| camera.project(at + corner));
    pen.polygon(&corners.map(|corner| (corner, MINT.with_alpha(0.22))));
    (0..4).for_each(|side| pen.line(corners[side], corners[(side + 1) % 4], 1.5, MINT.with_alpha(0.8)));
}

/// It is thicker on every third tick, and so more finely dashed where the ship is focused.
pub fn draw_way_ahead(path: &[Vec2], tick: u32, camera: &Camera, pen: &Pen) {
    let ahead = path.iter().enumerate().skip(tick as usize).take(AHEAD_TICKS).zip(path.iter().skip(tick as usize + 1));
    for ((at, &from), &to) in ahead.filter(|((_, from), to)| from != to) {
        let colour = MINT.with_alpha(0.85 - 0.7 * (at - tick as usize) as f32 / AHEAD_TICKS as f32);
        pen.line(camera.project(from), camera.project(to), if at.is_multiple_of(3) { 3.0 } else { 1.2 }, colour);
    }
}
