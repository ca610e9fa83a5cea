//! The kinds of thing that are drawn, and the shader files that draw each.

use super::inputs::Input;
use crate::game::content::EnemyLook;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Sky,
    Bullet,
    Shot,
    Enemy,
    Pickup,
    Ship,
    Spark,
    Laser,
    Dot,
    PaintedBullet,
    PaintedShot,
    Ribbon,
    /// A wide laser.
    Beam,
    Aura,
    Effect,
    /// The enemies from `EnemyLook::Kite` on, and the ships after the first. A folder that the first release exported
    /// replaces `enemy.frag` and `ship.frag`, so these have files of their own.
    Prop,
    Hull,
    /// The sign of one of the horde's weapons or upgrades.
    Icon,
    /// An enemy of a pixel or two.
    Speck,
}

use Material::*;

impl Material {
    pub const ALL: [Material; 19] = [
        Sky,
        Bullet,
        Shot,
        Enemy,
        Pickup,
        Ship,
        Spark,
        Laser,
        Dot,
        PaintedBullet,
        PaintedShot,
        Ribbon,
        Beam,
        Aura,
        Effect,
        Prop,
        Hull,
        Icon,
        Speck,
    ];

    /// The one whose shader has this look of it.
    pub(super) fn for_look(self, look: u8) -> Material {
        if self == Enemy && look >= EnemyLook::Kite as u8 { Prop } else { self }
    }

    /// Its vertex shader and its fragment shader.
    pub fn paths(self) -> [String; 2] {
        let (vertex, fragment) = match self {
            Sky => ("sky", "sky"),
            Bullet | Shot => ("sprite", "bullet"),
            Enemy => ("sprite", "enemy"),
            Pickup => ("sprite", "pickup"),
            Ship => ("sprite", "ship"),
            Spark => ("sprite", "spark"),
            Laser => ("laser", "laser"),
            Dot => ("dot", "dot"),
            PaintedBullet | PaintedShot => ("painted", "painted"),
            Ribbon => ("ribbon", "ribbon"),
            Beam => ("laser", "beam"),
            Aura => ("sprite", "aura"),
            Effect => ("sprite", "effect"),
            Prop => ("sprite", "prop"),
            Hull => ("sprite", "hull"),
            Icon => ("sprite", "icon"),
            Speck => ("speck", "speck"),
        };
        [format!("assets/shaders/{vertex}.vert"), format!("assets/shaders/{fragment}.frag")]
    }

    /// The macro that is defined for both.
    pub fn macro_name(self) -> &'static str {
        match self {
            Sky => "SKY",
            Bullet | PaintedBullet => "BULLET",
            Shot | PaintedShot => "SHOT",
            Enemy | Prop => "ENEMY",
            Pickup => "PICKUP",
            Ship | Hull => "SHIP",
            Spark | Effect => "SPARK",
            Laser | Beam => "LASER",
            Dot | Speck => "DOT",
            Icon => "ICON",
            Ribbon => "RIBBON",
            Aura => "AURA",
        }
    }

    pub(super) fn input(self) -> Input {
        match self {
            Sky => Input::Corners,
            Dot | Speck => Input::Points,
            PaintedBullet | PaintedShot => Input::PaintedQuads,
            Ribbon => Input::RibbonQuads,
            _ => Input::Quads,
        }
    }
}
