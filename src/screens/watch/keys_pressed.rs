//! Draws what the player of a replay was pressing.

use crate::game::Input;
use crate::view::{Pen, Style, palette::*};
use macroquad::prelude::*;

const SIZE: Vec2 = vec2(122.0, 64.0);
/// A direction is lit by more of a lean than this.
const LEAN: f32 = 0.2;

fn draw_key(area: Rect, is_down: bool, pen: &Pen) {
    pen.fill(area, if is_down { AMBER } else { BACKDROP.with_alpha(0.7) });
    pen.outline(area, if is_down { AMBER } else { BRASS });
}

/// In the bottom left corner of `field`, or beside that if there is room. `has_bombed` lasts longer than the one tick.
pub fn draw(input: Input, has_bombed: bool, field: Rect, pen: &Pen) {
    let is_beside = field.x > SIZE.x + 32.0;
    let corner = vec2(field.x + if is_beside { -SIZE.x - 24.0 } else { 6.0 }, field.bottom() - SIZE.y - 6.0);
    pen.fill(Rect::new(corner.x, corner.y, SIZE.x, SIZE.y), PANEL.with_alpha(if is_beside { 0.86 } else { 0.4 }));
    let middle = corner + vec2(32.0, 32.0);
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let at = middle + way * 18.0 - 8.0;
        draw_key(Rect::new(at.x, at.y, 16.0, 16.0), input.steer.dot(way) > LEAN, pen);
    }
    pen.disc(middle + input.steer.clamp_length_max(1.0) * 7.0, 2.5, TEXT);
    for (row, (label, is_down)) in
        [("fire", input.fire), ("focus", input.focus), ("bomb", has_bombed)].into_iter().enumerate()
    {
        let area = Rect::new(corner.x + 66.0, corner.y + 6.0 + row as f32 * 18.0, 50.0, 16.0);
        draw_key(area, is_down, pen);
        pen.text(
            label,
            area.center() + vec2(0.0, 3.5),
            Style::mono(10.0, if is_down { BACKDROP } else { FAINT }).centred(),
        );
    }
}
