//! What stands beside the horde's pause menu and its results: the build, and the achievements.

use super::achievements;
use crate::game::Game;
use crate::screens::{context::Context, controls::Device};
use crate::view::ornaments::{draw_placard, grown};
use crate::view::{FieldPainter, Pen, Style, horde::build, palette::*};
use macroquad::prelude::*;

const WIDTH: f32 = 268.0;
const GAP: f32 = 6.0;

/// Whether there is room for them on both sides of the menu's placard. If not, the menu has an entry for the build.
pub fn fit_beside(placard: Rect, area: Rect, pen: &Pen) -> bool {
    !pen.is_for_fingers && placard.x - area.x >= WIDTH + GAP
}

pub fn draw_beside(placard: Rect, game: &Game, context: &Context, painter: &mut FieldPainter) {
    let (Some(status), pen) = (game.status().horde, &context.pen) else { return };
    let left = Rect { x: placard.x - GAP - WIDTH, w: WIDTH, ..placard };
    draw_placard(left, 0.9, pen);
    build::draw(&status, &game.run().content, grown(left, -16.0), pen, painter);
    if !status.horde.achievements.is_empty() {
        let right = Rect { x: placard.right() + GAP, ..left };
        draw_placard(right, 0.9, pen);
        achievements::draw(grown(right, -16.0), context, painter);
    }
}

/// In place of the menu.
pub fn draw_build_alone(area: Rect, game: &Game, Context { pen, controls, .. }: &Context, painter: &mut FieldPainter) {
    let Some(status) = game.status().horde else { return };
    let size =
        (area.size() - vec2(32.0, 64.0)).min(if area.w > area.h { vec2(680.0, 320.0) } else { vec2(380.0, 520.0) });
    let page = Rect::new(area.center().x - size.x / 2.0, area.center().y - size.y / 2.0 - 12.0, size.x, size.y);
    pen.fill(area, BACKDROP.with_alpha(0.94));
    build::draw(&status, &game.run().content, page, pen, painter);
    let how = match controls.device {
        Device::Keys => "Enter goes back",
        Device::Pad => "A goes back",
        Device::Touch => "tap to go back",
    };
    pen.text(how, vec2(page.center().x, page.bottom() + 26.0), Style::mono(12.0, FAINT).centred());
}
