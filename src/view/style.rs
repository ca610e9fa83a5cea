//! How `sprite.vert` is told to place each material's quads.

use super::effects::SparkKind;
use super::gpu::Material;
use crate::game::content::EnemyLook;
use glam::{Vec2, Vec4, vec2};

pub const ANY_SIZE: Vec2 = vec2(0.0, 1e9);
/// However small a sprite or the window is, `sprite.vert` draws it with this radius in device pixels.
pub const LEAST_PIXELS: f32 = 1.2;

/// The size of a sprite's quad in radii.
pub fn quad_size(material: Material) -> f32 {
    match material {
        Material::Bullet => 1.4,
        Material::Shot => 1.1,
        Material::Enemy => 1.75,
        Material::Pickup => 1.0,
        Material::Ship | Material::Hull => 1.9,
        Material::Spark | Material::Effect | Material::Aura => 1.02,
        // The rest have vertex shaders of their own.
        _ => 1.0,
    }
}

/// The `style` uniform, for drawing the sprites whose radius is in the range `radii`.
pub fn style(material: Material, radii: Vec2) -> Vec4 {
    let first_turning_look = match material {
        Material::Enemy => EnemyLook::Mite as u8,
        Material::Pickup => u8::MAX,
        Material::Spark => SparkKind::Streak.look().1,
        Material::Effect => SparkKind::Scrap.look().1,
        _ => 0,
    };
    radii.extend(quad_size(material)).extend(first_turning_look.into())
}

/// Whether `sprite.vert` sets this look's clock by where it is, so that a crowd does not beat its wings as one.
pub fn has_own_clock(material: Material, look: u8) -> bool {
    material == Material::Enemy && (EnemyLook::Mite as u8..=EnemyLook::Comet as u8).contains(&look)
}
