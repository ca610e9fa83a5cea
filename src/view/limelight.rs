//! Draws the limelight: its beam, its pool, and round that the applause.

use super::field::{FieldPainter, FieldView};
use super::gpu::{Instance, Material, flush};
use super::palette::{AMBER, TEXT};
use super::pen::{Pen, Style};
use super::sprites::Aura;
use crate::engine::{Sprite, pattern::look::Colour};
use macroquad::prelude::*;

/// The pool's share of its sprite. `aura.frag` has the same number.
const POOL: f32 = 0.86;
/// The lamp hangs this far above the field.
const LAMP_HEIGHT: f32 = 70.0;

impl FieldPainter {
    pub(super) fn draw_limelight(&mut self, FieldView { game, effects, camera, lag, .. }: FieldView, pen: &Pen) {
        let (light, tuning, shown) = (&game.run().limelight, &game.run().content.tuning.limelight, &effects.limelight);
        if shown.brightness < 0.01 {
            return;
        }
        let (centre, half_size) = (light.body.position - light.body.velocity * lag, game.arena().bounds.half_size);
        // The beam is cut off at the top of the field.
        let lamp = vec2(-centre.x * 0.5, -half_size.y - LAMP_HEIGHT);
        let across = (centre - lamp).normalize_or_zero().perp() * tuning.radius;
        let entry = |foot: Vec2| lamp.lerp(foot, (LAMP_HEIGHT / (foot.y - lamp.y).max(LAMP_HEIGHT)).min(1.0));
        let glow = AMBER.with_alpha((0.05 + 0.04 * shown.warmth) * shown.brightness);
        let [left, right] = [centre + across, centre - across];
        let corners =
            [(entry(left), glow), (entry(right), glow), (right, glow.with_alpha(0.0)), (left, glow.with_alpha(0.0))];
        pen.polygon(&corners.map(|(at, colour)| (camera.project(at.clamp(-half_size, half_size)), colour)));
        flush();

        let sprite = Sprite::new(Aura::Limelight as u8, Colour::Yellow, tuning.radius / POOL);
        let pose = vec4(shown.applause, tuning.levels as f32, shown.warmth, 0.0);
        self.draw_posed(Material::Aura, shown.brightness, pose, [Instance::new(light.body, Some(Vec2::Y), sprite)]);
        let size = (15.0 + 7.0 * shown.swell) * camera.zoom;
        let style = Style::text(size, if light.has_ship { AMBER } else { TEXT }).centred();
        let at = camera.project(centre - vec2(0.0, tuning.radius * 0.6));
        if camera.area.contains(at) {
            pen.text(
                &format!("×{}", light.multiplier()),
                at,
                style.faded(shown.brightness * (0.55 + 0.35 * shown.warmth)),
            );
        }
        flush();
    }
}
