//! Draws looks, ships and items off the field: in menus, in dialogue and beside the score. Places are in the pen's units.

use super::camera::Camera;
use super::field::FieldPainter;
use super::gpu::{Instance, Material, PaintedInstance, Shade, Uniforms, flush};
use super::pen::Pen;
use super::pictures::Manner;
use super::sprites;
use crate::engine::pattern::look::{AnyLook, Colour, OwnLook};
use crate::engine::{Body, Sprite};
use crate::game::Item;
use crate::game::content::{Icon, Portrait, ShipKind};
use macroquad::prelude::*;

/// A picture reaches no further than its radius, but the hull's wings do.
const HULL_REACH: f32 = 1.3;
/// In a portrait: how far each reaches, in radii, and the way that a hull's tail points.
const ENEMY_REACH: f32 = 1.65;
const PORTRAIT_HULL_REACH: f32 = 1.9;
const HULL_POSE: Vec2 = vec2(-0.5, 0.87);

fn square(centre: Vec2, radius: f32) -> Rect {
    Rect::new(centre.x - radius, centre.y - radius, radius * 2.0, radius * 2.0)
}

impl FieldPainter {
    /// The size at which `draw_look` draws `look` in an area of the size `room`.
    pub fn fitted_size(&self, look: OwnLook, room: Vec2) -> Vec2 {
        let picture = self.layers.pictures.looks.get(look.number.into());
        picture.map_or(room, |picture| picture.frame_size() * (room / picture.frame_size()).min_element())
    }

    /// Draws one of the game's own looks as large as fits in the middle of `area`, as it is `seconds` into its
    /// animation. The field's camera is left as it was, so captions may call this too.
    pub fn draw_look(&mut self, look: OwnLook, area: Rect, opacity: f32, seconds: f32, pen: &Pen) {
        self.draw_fitted(Sprite::own(look, Colour::White, 1.0), [1.0; 3], area, opacity, seconds, pen);
    }

    /// A tinted look takes `rgb`.
    fn draw_fitted(&mut self, sprite: Sprite, rgb: [f32; 3], area: Rect, opacity: f32, seconds: f32, pen: &Pen) {
        let Some(look) = self.layers.pictures.of(sprite).filter(|_| area.w > 0.0 && area.h > 0.0) else { return };
        let scale = (area.size() / look.frame_size()).min_element();
        let origin = area.center() + (look.origin - look.frame_size() / 2.0) * scale;
        // The sprite's radius is 1, and the camera's zoom gives it its size, which then has no limit.
        let (zoom, to_clip) = (look.radius_pixels() * scale, vec2(2.0, -2.0) / pen.size);
        let view = (to_clip * zoom).extend(origin.x * to_clip.x - 1.0).extend(origin.y * to_clip.y + 1.0);
        let frame = vec4(0.0, seconds, zoom * pen.device_scale(), opacity);
        let uniforms = Uniforms::new(view, frame, Vec4::ZERO, self.tints);
        let quad = Instance::new(Body::at(Vec2::ZERO), None, sprite.resized(1.0));
        let quad = PaintedInstance::new(quad, Shade::opaque(rgb));
        flush();
        let clip = std::mem::replace(&mut self.gpu.clip, pen.to_device(pen.window()));
        self.layers.pictures.draw_one_look(&[quad], Manner::UPRIGHT, &mut self.gpu, &uniforms);
        self.gpu.clip = clip;
    }

    /// The size at which `draw_portrait` draws in an area of the size `room`.
    pub fn portrait_size(&self, portrait: Portrait, room: Vec2) -> Vec2 {
        if let Portrait::Own(look) = portrait { self.fitted_size(look, room) } else { Vec2::splat(room.min_element()) }
    }

    /// As large as fits in the middle of `area`. `colour` is for a built-in look.
    pub fn draw_portrait(
        &mut self,
        portrait: Portrait,
        colour: Colour,
        area: Rect,
        opacity: f32,
        seconds: f32,
        pen: &Pen,
    ) {
        let (at, reach) = (area.center(), area.size().min_element() / 2.0);
        match portrait {
            Portrait::Own(look) => self.draw_look(look, area, opacity, seconds, pen),
            Portrait::Enemy(look) => {
                let quad =
                    Instance::new(Body::at(at), Some(Vec2::Y), Sprite::new(look as u8, colour, reach / ENEMY_REACH));
                // A negative opacity fades an enemy.
                self.draw_off_field((Material::Enemy, quad), -opacity, seconds, pen);
            }
            Portrait::Hull(hull) => {
                let quad =
                    Instance::new(Body::at(at), Some(HULL_POSE), Sprite::new(0, colour, reach / PORTRAIT_HULL_REACH));
                self.draw_off_field(sprites::hull(hull, quad), opacity, seconds, pen);
            }
        }
    }

    fn draw_off_field(&mut self, (material, quad): (Material, Instance), opacity: f32, seconds: f32, pen: &Pen) {
        self.set_camera(&Camera::screen(pen.window()), pen, Vec2::ZERO, (seconds * 60.0) as u32, 0.0);
        self.draw_sprites(material, opacity, [Instance { position: quad.position - pen.size / 2.0, ..quad }]);
    }

    pub fn draw_ship_icon(&mut self, ship: &ShipKind, at: Vec2, radius: f32, opacity: f32, seconds: f32, pen: &Pen) {
        match ship.look {
            AnyLook::Own(look) => {
                let (sprite, rgb) = (Sprite::own(look, ship.colour, 1.0), self.tints[ship.colour as usize]);
                self.draw_fitted(sprite, rgb, square(at, radius * HULL_REACH), opacity, seconds, pen);
            }
            AnyLook::BuiltIn(hull) => {
                let quad = Instance::new(Body::at(at), None, Sprite::new(0, ship.colour, radius));
                self.draw_off_field(sprites::hull(hull, quad), opacity, seconds, pen);
            }
        }
    }

    /// The enemy that has this `sprite`, within `reach` of `at`.
    pub fn draw_enemy_icon(&mut self, sprite: Sprite, at: Vec2, reach: f32, seconds: f32, pen: &Pen) {
        let quad = Instance::new(Body::at(at), Some(Vec2::Y), sprite.resized(reach / ENEMY_REACH));
        self.draw_off_field((Material::Enemy, quad), 1.0, seconds, pen);
    }

    /// That of one of the horde's weapons or upgrades.
    pub fn draw_sign(&mut self, icon: Icon, is_evolved: bool, at: Vec2, radius: f32, seconds: f32, pen: &Pen) {
        self.set_camera(&Camera::screen(pen.window()), pen, Vec2::ZERO, (seconds * 60.0) as u32, 0.0);
        let sprite = Sprite::new(icon.look as u8, icon.colour, radius * if is_evolved { 1.25 } else { 1.0 });
        let quad = Instance::new(Body::at(at - pen.size / 2.0), Some(Vec2::Y), sprite);
        self.draw_posed(Material::Icon, 1.0, Vec4::X * f32::from(is_evolved), [quad]);
    }

    /// Draws the signs of items, or the pictures that a game has put in their place.
    pub fn draw_icons(&mut self, icons: &[(Item, Vec2)], radius: f32, pen: &Pen) {
        self.set_camera(&Camera::screen(pen.window()), pen, Vec2::ZERO, 0, 0.0);
        let mut built_in = Vec::new();
        for &(item, at) in icons {
            let sprite = self.layers.pictures.for_item(item.sprite()).resized(radius);
            if sprite.own_look().is_some() {
                self.draw_fitted(sprite, self.tints[sprite.colour() as usize], square(at, radius), 1.0, 0.0, pen);
            } else {
                built_in.push(Instance::new(Body::at(at - pen.size / 2.0), None, sprite));
            }
        }
        self.draw_posed(Material::Pickup, 1.0, Vec4::X, built_in);
    }
}
