//! What is shown while the player waits for some work.

use crate::view::ornaments::{draw_divider, draw_placard};
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

/// `share` is how much is done, from 0 to 1.
pub fn draw_waiting(heading: &str, note: &str, share: f32, pen: &Pen) {
    let (middle, width) = (pen.window().center(), pen.size.x.min(420.0) - 20.0);
    draw_placard(Rect::new(middle.x - width / 2.0, middle.y - 90.0, width, 180.0), 0.92, pen);
    pen.text_fitted(heading, middle - vec2(0.0, 34.0), Style::heading(30.0, TEXT).centred(), width - 48.0, 14.0);
    draw_divider(middle - vec2(0.0, 16.0), width / 2.0 - 40.0, BRASS, pen);
    pen.text_fitted(note, middle + vec2(0.0, 16.0), Style::text(16.0, FAINT).centred(), width - 48.0, 11.0);
    let track = Rect::new(middle.x - width / 2.0 + 40.0, middle.y + 42.0, width - 80.0, 6.0);
    pen.fill(track, BORDER);
    pen.fill(Rect { w: track.w * share, ..track }, AMBER);
}
