//! A share as a bar, and a level as a row of pips.

use crate::view::ornaments::{draw_diamond, grown};
use crate::view::{Pen, palette::*};
use macroquad::prelude::*;

pub(super) fn draw_bar(area: Rect, share: f32, colour: Color, pen: &Pen) {
    pen.fill(grown(area, 1.0), BACKDROP);
    pen.fill(area, BORDER);
    pen.fill(Rect { w: area.w * share.clamp(0.0, 1.0), ..area }, colour);
}

/// One for each level, rightward from `first`.
pub(super) fn draw_pips(level: u32, last: u32, first: Vec2, pen: &Pen) {
    for pip in 0..last {
        draw_diamond(first + vec2(pip as f32 * 8.0, 0.0), 3.0, if pip < level { MINT } else { BORDER }, pen);
    }
}
