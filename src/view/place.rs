//! Draws the place in which a game is played: a sky or scenery, a named attack's own, pictures, and the curtain.

use super::background::{self, Backdrop};
use super::effects::attack_reveal;
use super::field::{FieldPainter, FieldView};
use super::gpu::{Gpu, Uniforms, flush};
use super::pen::Pen;
use super::scenery::{MAX_LUMINANCE, Scenery};
use crate::game::content::{SceneryName, Sky};
use crate::game::scenes::{STAGE_CLEAR_TICKS, StageStatus, Status};
use macroquad::prelude::*;

/// The share of its light that a place loses behind a boss.
const BOSS_DIMMING: f32 = 0.3;
const CURTAIN_TICKS: f32 = 50.0;
/// In the units of a stage's scenery, whatever the size of the field.
const HALF_HEIGHT: f32 = 224.0;

/// From 0 to 1, as the curtain closes between stages.
fn closure(stage: &StageStatus, lag: f32) -> f32 {
    let ticks_left = stage.cleared.filter(|_| !stage.is_last).map(|ticks| STAGE_CLEAR_TICKS.saturating_sub(ticks));
    let from_edge = (stage.age as f32 - lag).min(ticks_left.map_or(f32::MAX, |left| left as f32 + lag));
    (1.0 - from_edge / CURTAIN_TICKS).clamp(0.0, 1.0)
}

impl FieldPainter {
    pub(super) fn draw_place(&mut self, field: FieldView, status: &Status, pen: &Pen) {
        let FieldView { game, effects, camera, lag, .. } = field;
        let Some(stage) = &status.stage else {
            return match self.found(status.horde.as_ref().and_then(|status| status.horde.scenery.as_ref())) {
                Some(name) => self.draw_ground(name, field, status, pen),
                None => self.draw_sky(Sky::Sea, 0.0, field, pen),
            };
        };
        // Compiling a boss's scenery as it opens would hold up a frame of the fight.
        stage.stage.all_scenery().for_each(|scenery| _ = self.gpu.has_scenery(&scenery.name));
        let (closure, curtain) = (closure(stage, lag), self.found(game.run().content.game.curtain.as_ref()));
        let darkness = if curtain.is_some() { 0.0 } else { closure };
        let half_size = game.arena().bounds.half_size + effects.shake_offset.abs();
        let (scale, ticks) = (HALF_HEIGHT / game.arena().bounds.half_size.y, f64::from(stage.age) - f64::from(lag));
        let mut placed = self.uniforms((half_size * scale).extend(0.0).extend(0.0));
        (placed.view[0], placed.view[1]) = (placed.view[0] / scale, placed.view[1] / scale);
        placed.frame[2] /= scale;
        let usual = Scenery {
            seconds: ticks as f32 / 60.0,
            progress: effects.progress.unwrap_or(stage.progress),
            max_luminance: MAX_LUMINANCE,
            focus: effects.boss.position_at(lag) * scale,
            field: game.arena().bounds.half_size * scale,
            ..Scenery::named("")
        };
        let brightness = (1.0 - darkness) * (1.0 - BOSS_DIMMING * effects.boss.dimming);
        let own = self.found(stage.stage.scenery.as_ref()).map(|name| Scenery { name, brightness, ..usual });
        let of_attacks = self.attack_scenery(field, status, usual);
        let is_hidden = of_attacks.iter().any(|scenery| scenery.reveal >= 1.0);
        let curtain = curtain.filter(|_| closure > 0.0).map(|name| Scenery { name, progress: closure, ..usual });

        // Layers of scenery that follow each other share one reduced picture.
        let is_all_scenery = is_hidden || (own.is_some() && stage.stage.background.is_empty());
        let in_front = of_attacks.into_iter().chain(curtain);
        if is_all_scenery {
            return self.draw_layers(own.filter(|_| !is_hidden).into_iter().chain(in_front), &placed, pen);
        }
        match (own, stage.stage.sky) {
            (Some(own), _) => self.draw_layers([own], &placed, pen),
            (None, Sky::Black) => {
                pen.fill(camera.area, BLACK);
                flush();
            }
            (None, sky) => self.draw_sky(sky, darkness, field, pen),
        }
        let (backdrop, frame) = (Backdrop { ticks, half_size, brightness }, self.uniforms(Vec4::ZERO));
        background::draw(&stage.stage.background, backdrop, &mut self.layers.pictures, &mut self.gpu, &frame);
        in_front.for_each(|scenery| scenery.draw(&mut self.gpu, &placed));
    }

    fn found<'a>(&mut self, scenery: Option<&'a SceneryName>) -> Option<&'a str> {
        scenery.map(|scenery| &*scenery.name).filter(|name| self.gpu.has_scenery(name))
    }

    /// That of the attack which has just ended, and then that of the one which is on.
    fn attack_scenery<'a>(
        &mut self,
        field: FieldView<'a>,
        status: &Status<'a>,
        usual: Scenery<'a>,
    ) -> Vec<Scenery<'a>> {
        let ended = field.effects.boss.scenery.as_ref().map(|ended| (&*ended.name, ended.attack_index, ended.reveal));
        let boss = status.boss.as_ref();
        let on = boss.and_then(|boss| Some((&*boss.scenery?.name, boss.attack_index, attack_reveal(boss))));
        let on = on.filter(|&(.., reveal)| reveal > 0.0);
        let ended = ended.filter(|&(_, index, _)| on.is_none_or(|(_, current, _)| current != index));
        let shown = ended.into_iter().chain(on).filter(|(name, ..)| self.gpu.has_scenery(name));
        shown.map(|(name, attack_index, reveal)| Scenery { name, attack_index, reveal, ..usual }).collect()
    }

    fn draw_layers<'a>(&mut self, layers: impl IntoIterator<Item = Scenery<'a>>, placed: &Uniforms, pen: &Pen) {
        self.reduced.draw(self.quality, pen.device_size(), &mut self.gpu, placed, |gpu, placed| {
            layers.into_iter().for_each(|scenery| scenery.draw(gpu, placed));
        });
    }

    /// The horde's, whose units are those of the field.
    fn draw_ground(
        &mut self,
        name: &str,
        FieldView { game, effects, camera, .. }: FieldView,
        status: &Status,
        pen: &Pen,
    ) {
        let half_size = game.arena().bounds.half_size + effects.shake_offset.abs();
        let placed = self.uniforms(vec4(half_size.x, half_size.y, camera.centre.x, camera.centre.y));
        let ground = Scenery {
            seconds: placed.frame[1],
            progress: status.horde.as_ref().map_or(0.0, |horde| horde.time_passed()),
            brightness: 1.0 - BOSS_DIMMING * effects.boss.dimming,
            max_luminance: MAX_LUMINANCE,
            focus: camera.centre,
            ..Scenery::named(name)
        };
        self.draw_layers([ground], &placed, pen);
    }

    fn draw_sky(&mut self, sky: Sky, darkness: f32, FieldView { game, effects, camera, .. }: FieldView, pen: &Pen) {
        let size = game.arena().bounds.half_size + effects.shake_offset.abs();
        let mut uniforms =
            self.uniforms(vec4(size.x, size.y, effects.boss.dimming, f32::from(sky as u8) + 0.5 * darkness));
        // The sky stays with the camera, and scrolls beneath it.
        let Uniforms { view, frame, .. } = &mut uniforms;
        (view[2], view[3]) = (view[2] + view[0] * camera.centre.x, view[3] + view[1] * camera.centre.y);
        (frame[0], frame[3]) = camera.centre.into();
        let paint = |gpu: &mut Gpu, uniforms: &Uniforms| gpu.draw_sky(sky as u8, uniforms);
        self.reduced.draw(self.quality, pen.device_size(), &mut self.gpu, &uniforms, paint);
    }
}
