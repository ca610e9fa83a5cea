//! Points to bosses, elites and prizes, and to the side from which a formation is about to come.

use super::gauges::draw_bar;
use super::hud::{HordeHud, SLOT_HEIGHT, TOP_BAR_HEIGHT};
use crate::game::scenes::Mark;
use crate::view::{FieldPainter, Pen, palette::*};
use macroquad::prelude::*;

const RADIUS: f32 = 15.0;
const WARNING_TICKS: u32 = 180;

/// Where the line from the middle of `window` along `way` meets the edge of the room that the HUD leaves.
fn at_edge(way: Vec2, window: Rect) -> Vec2 {
    let margin = vec2(0.0, TOP_BAR_HEIGHT.max(SLOT_HEIGHT) + if way.y < 0.0 { 34.0 } else { 10.0 }) + RADIUS + 14.0;
    window.center() + way * ((window.size() / 2.0 - margin).max(Vec2::ONE) / way.abs()).min_element()
}

fn draw_arrow(base: Vec2, way: Vec2, size: f32, colour: Color, pen: &Pen) {
    pen.polygon(&[way * size, way.perp() * size * 0.8, -way.perp() * size * 0.8].map(|corner| (base + corner, colour)));
}

pub fn draw(&HordeHud { game, status, camera, pen }: &HordeHud, painter: &mut FieldPainter) {
    let (window, seconds) = (camera.area, game.arena().tick as f32 / 60.0);
    for side in status.threatened_sides(WARNING_TICKS) {
        for step in 0..3 {
            // They run inward, as the formation will.
            let inward = (step as f32 + (seconds * 2.0).fract()) * 16.0;
            let (base, opacity) = (at_edge(side, window) - side * inward, (inward.min(48.0 - inward) / 10.0).min(1.0));
            draw_arrow(base + side * 2.0, -side, 17.0, BACKDROP.with_alpha(opacity), pen);
            draw_arrow(base, -side, 12.0, ROSE.with_alpha(opacity), pen);
        }
    }
    for thing in status.marked() {
        let (sprite, seen_at) = (thing.entity.sprite, camera.project(thing.entity.body.position));
        let colour = match thing.mark {
            Mark::Boss(_) => ROSE,
            Mark::Elite => AMBER,
            Mark::Prize(_) => MINT,
        };
        if window.contains(seen_at) && !matches!(thing.mark, Mark::Prize(_)) {
            let above = seen_at - vec2(0.0, sprite.radius() * camera.zoom * 1.6 + 6.0);
            draw_bar(Rect::new(above.x - 20.0, above.y, 40.0, 3.0), thing.health(), colour, pen);
            continue;
        }
        // A prize in view is drawn again, because the crowd walks over it.
        let way = (seen_at - window.center()).normalize_or_zero();
        let at = if window.contains(seen_at) { seen_at } else { at_edge(way, window) };
        if at != seen_at {
            draw_arrow(at + way * (RADIUS + 2.0), way, 9.0, colour, pen);
        }
        pen.disc(at, RADIUS, BACKDROP.with_alpha(0.9));
        pen.ring(at, RADIUS, colour);
        match thing.mark {
            Mark::Prize(item) => painter.draw_icons(&[(item, at)], RADIUS * 0.75, pen),
            _ => painter.draw_enemy_icon(sprite, at, RADIUS * 0.9, seconds, pen),
        }
    }
}
