//! Draws the field, back to front. Hostile bullets go over everything else, small over large.

use super::camera::Camera;
use super::dots::{DOT_PIXELS, Projection};
use super::effects::Effects;
use super::game_id::GameId;
use super::gpu::{DrawStats, Gpu, Instance, Material, PaintedInstance, Shade, Uniforms, flush};
use super::layers::{Layers, SHOT_OPACITY};
use super::palette::{TINTS, Tints};
use super::pen::Pen;
use super::pictures::Manner;
use super::reduced::ReducedPicture;
use super::sprites;
use super::style::{ANY_SIZE, style};
use super::surround::Surround;
use crate::art::Looks;
use crate::assets::Assets;
use crate::engine::{Arena, Sprite, pattern::look::AnyLook};
use crate::game::{ControlScheme, Game, Outcome};
use crate::platform::Screenshot;
use crate::problem::FileProblem;
use crate::saves::Quality;
use macroquad::prelude::*;
use std::sync::Arc;

/// The shaders' clock starts again after this many ticks, before it would lose its precision.
const CLOCK_TICKS: u32 = 60 * 60 * 30;
/// Less than this would change no pixel.
const LEAST_OPACITY: f32 = 1.0 / 512.0;
const OWN_BEAM_OPACITY: f32 = 0.3;
const GLOW_OPACITY: f32 = 0.2;

/// What `FieldPainter::draw` draws.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    pub game: &'a Game,
    pub game_id: GameId,
    pub effects: &'a Effects,
    pub camera: &'a Camera,
    /// The fraction of a tick by which the picture trails the game.
    pub lag: f32,
}

/// Owns the GPU's buffers and the results of drawing, which are all that drawing may change.
#[derive(Default)]
pub struct FieldPainter {
    pub tints: Tints,
    pub quality: Quality,
    /// Otherwise the hit circle is shown only while the ship is focused.
    pub always_shows_hit_circle: bool,
    /// The time spent on the profiler's overlays, which is not counted as drawing.
    pub overlays_ms: f64,
    /// Pixels that a screen has read back, for its next update.
    pub captured: Option<Screenshot>,
    pub(super) gpu: Gpu,
    pub(super) layers: Layers,
    pub(super) reduced: ReducedPicture,
    pub(super) surround: Surround,
    /// The `view` and `frame` uniforms.
    view: Vec4,
    frame: Vec4,
}

impl FieldPainter {
    pub fn new() -> FieldPainter {
        FieldPainter { tints: TINTS, ..FieldPainter::default() }
    }

    pub fn compile_shaders(&mut self, assets: &Assets) -> Vec<FileProblem> {
        self.surround.forget();
        self.gpu.compile(assets)
    }

    /// Call before drawing a frame. It costs nothing unless the looks have changed.
    pub fn use_looks(&mut self, looks: &Arc<Looks>) {
        self.layers.pictures.use_looks(looks);
    }

    /// Call once between frames. Returns the counts of what the last one drew.
    pub fn end_frame(&mut self) -> DrawStats {
        self.layers.pictures.textures.end_frame();
        self.gpu.end_frame()
    }

    pub(super) fn set_camera(&mut self, camera: &Camera, pen: &Pen, shake_offset: Vec2, tick: u32, lag: f32) {
        flush();
        let to_clip = vec2(2.0, -2.0) / pen.size;
        let (scale, offset) = (to_clip * camera.zoom, camera.project(shake_offset) * to_clip + vec2(-1.0, 1.0));
        self.view = vec4(scale.x, scale.y, offset.x, offset.y);
        self.frame = vec4(lag, ((tick % CLOCK_TICKS) as f32 - lag) / 60.0, camera.zoom * pen.device_scale(), 1.0);
        self.gpu.clip = pen.to_device(camera.area);
    }

    /// For the camera that was set last.
    pub(super) fn uniforms(&self, style: Vec4) -> Uniforms {
        Uniforms::new(self.view, self.frame, style, self.tints)
    }

    /// `captions` draws whatever else lies on the field. It runs before hostile fire is drawn, so it hides no bullet.
    pub fn draw(&mut self, field: FieldView, pen: &Pen, captions: impl FnOnce()) {
        let FieldView { game, effects, camera, lag, .. } = field;
        let (arena, run, status) = (game.arena(), game.run(), game.status());
        self.set_camera(camera, pen, effects.shake_offset, arena.tick, lag);
        let frame = self.uniforms(Vec4::ZERO);
        self.layers.prepare(game, field.game_id, self.projection(field), &mut self.gpu, &frame);
        self.draw_place(field, &status, pen);
        self.draw_limelight(field, pen);
        // Enemies go over the horde's many gems, but under a stage's few items.
        let pickups_under_enemies = !run.mode.items_fall;
        if pickups_under_enemies {
            self.layers.draw_pickups(&mut self.gpu, &frame);
        }
        self.draw_sprites(Material::Spark, 1.0, sprites::sparks(Material::Spark, game, effects, self.quality));
        self.layers.draw_shots(&mut self.gpu, &frame);
        self.draw_sprites(Material::Beam, OWN_BEAM_OPACITY, sprites::beams(arena, false, lag));
        self.draw_lasers(arena, false, lag);
        // Nothing is large enough to hide a wide beam, and it would hide the boss and the ship.
        self.draw_sprites(Material::Beam, 1.0, sprites::beams(arena, true, lag));
        self.layers.draw_enemies(&mut self.gpu, &frame);
        self.draw_sprites(
            Material::Enemy,
            GLOW_OPACITY,
            sprites::glows(effects, status.boss.as_ref().map(|boss| boss.sprite)),
        );
        self.draw_boss(effects, &status, arena.tick);
        self.draw_sprites(Material::Aura, effects.boss.shield, sprites::boss_shield(game, effects));
        if !pickups_under_enemies {
            self.layers.draw_pickups(&mut self.gpu, &frame);
        }
        // Over the items that it has dropped.
        self.draw_dying_boss(effects, arena.tick);
        self.draw_sprites(Material::Effect, 1.0, sprites::sparks(Material::Effect, game, effects, self.quality));
        self.draw_banner(field, &status, pen);
        let has_ship = run.outcome != Outcome::Lost;
        if has_ship {
            for (aura, opacity) in sprites::ship_auras(game, effects) {
                self.draw_sprites(Material::Aura, opacity, [aura]);
            }
            self.draw_ship(game, effects);
            self.draw_sprites(Material::Ship, 1.0, sprites::pods(game, effects));
            self.draw_sprites(Material::Ship, effects.ship.focus, [sprites::focus_ring(game, effects.ship.focus)]);
        }
        captions();
        flush();
        self.layers.draw_harmless(&mut self.gpu, &frame);
        self.draw_lasers(arena, true, lag);
        self.layers.draw_bullets(pen.device_size(), &mut self.gpu, &frame);
        if has_ship {
            let opacity = if self.always_shows_hit_circle { 1.0 } else { effects.ship.focus };
            self.draw_sprites(Material::Ship, opacity, [sprites::hit_circle(game)]);
        }
    }

    /// A laser that swells fades from here, and leaves the beam that is drawn beneath it.
    fn draw_lasers(&mut self, arena: &Arena, hostile: bool, lag: f32) {
        let lasers = Vec::from_iter(sprites::lasers(arena, hostile, lag));
        for alike in lasers.chunk_by(|a, b| sprites::thinness(a) == sprites::thinness(b)) {
            let opacity = sprites::thinness(&alike[0]) * if hostile { 1.0 } else { SHOT_OPACITY };
            self.draw_sprites(Material::Laser, opacity, alike.iter().copied());
        }
    }

    fn projection(&self, FieldView { effects, camera, lag, .. }: FieldView) -> Projection {
        Projection {
            scale: self.view.xy(),
            offset: self.view.zw(),
            lag,
            dot_radius: DOT_PIXELS / self.frame.z,
            centre: camera.centre - effects.shake_offset,
            half_size: camera.area.size() / 2.0 / camera.zoom,
        }
    }

    /// For sprites that are few or all different, which the atlas would not help.
    pub(super) fn draw_sprites(
        &mut self,
        material: Material,
        opacity: f32,
        sprites: impl IntoIterator<Item = Instance>,
    ) {
        self.draw_posed(material, opacity, Vec4::ZERO, sprites);
    }

    /// Each fragment shader says what its `pose` holds.
    pub(super) fn draw_posed(
        &mut self,
        material: Material,
        opacity: f32,
        pose: Vec4,
        sprites: impl IntoIterator<Item = Instance>,
    ) {
        if opacity.abs() >= LEAST_OPACITY {
            let uniforms = Uniforms { pose: pose.into(), ..self.uniforms(style(material, ANY_SIZE)).faded(opacity) };
            let sprites = Vec::from_iter(sprites);
            match material {
                Material::Enemy | Material::Pickup => {
                    self.layers.pictures.draw_sprites(material, &sprites, &mut self.gpu, &uniforms)
                }
                _ => self.gpu.draw_sprites(material, &sprites, &uniforms),
            }
        }
    }

    /// The built-in hull, or the look that the ship's file names.
    fn draw_ship(&mut self, game: &Game, effects: &Effects) {
        let (hull, opacity) = sprites::ship(game, effects);
        let look = match game.run().ship_kind.look {
            AnyLook::Own(look) => look,
            AnyLook::BuiltIn(look) => {
                let (material, quad) = sprites::hull(look, hull);
                let pose = vec4(effects.ship.bank, effects.ship.focus, effects.ship.firing, 0.0);
                return self.draw_posed(material, opacity, pose, [quad]);
            }
        };
        let (colour, turns) = (hull.sprite.colour(), game.run().mode.controls == ControlScheme::TwinStick);
        // The hull's heading points backward.
        let quad = Instance { heading: -hull.heading, sprite: Sprite::own(look, colour, hull.sprite.radius()), ..hull };
        let quad = PaintedInstance::new(quad, Shade::opaque(self.tints[colour as usize]));
        let uniforms = self.uniforms(Vec4::ZERO).faded(opacity);
        let manner = Manner { turns, is_upright: false, ..Manner::UPRIGHT };
        self.layers.pictures.draw_one_look(&[quad], manner, &mut self.gpu, &uniforms);
    }
}
