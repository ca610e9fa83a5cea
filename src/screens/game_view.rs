//! What playing a game and watching its replay both show: the field in its surround, the HUD's place, and dialogue.

use super::{context::Context, dialogue, session::Session};
use crate::game::{Difficulty, scenes::HALF_VIEW};
use crate::view::{Camera, FieldPainter, hud::Hud, profiler};
use macroquad::prelude::Rect;

pub fn hud(session: &Session, bounds: Rect, context: &Context) -> Hud {
    let profiler_width = if context.overlays.profiler { profiler::WIDTH + 8.0 } else { 0.0 };
    Hud::new(session.game().arena(), bounds).clear_of(profiler_width)
}

pub fn camera(session: &Session, bounds: Rect, context: &Context) -> Camera {
    let Some(horde) = session.game().status().horde else { return hud(session, bounds, context).camera };
    let (ship, lag) = (session.game().arena().player.body, session.lag(context));
    let area = Rect { h: bounds.h, ..profiler::uncovered(context.overlays, &context.pen) };
    Camera::around(ship.position - ship.velocity * lag, HALF_VIEW.length() * horde.view_scale(), area)
}

/// What goes under the scene's title.
pub fn caption(difficulty: Difficulty, marks: &str) -> String {
    format!("{}{}{marks}", difficulty.name(), if marks.is_empty() { "" } else { ", " })
}

pub fn draw_field(session: &Session, context: &Context, painter: &mut FieldPainter, under_bullets: impl FnOnce()) {
    if session.game().status().stage.is_some() {
        painter.draw_surround(&session.game().run().content.game, session.camera.area, &context.pen);
    }
    session.draw(context, painter, under_bullets);
}

pub fn draw_dialogue(session: &Session, context: &Context, painter: &mut FieldPainter) {
    if let Some(open) = session.game().status().dialogue {
        dialogue::draw(&open, session.camera.area, session.game().arena().tick as f32 / 60.0, context, painter);
    }
}
