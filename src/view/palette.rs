//! Every colour: those that patterns name, and those of the interface.

use crate::pattern::look::Colour;
use macroquad::color::Color;

/// In the order of `Colour`.
pub const TINTS: [[f32; 3]; Colour::ALL.len()] = [
    [1.0, 0.20, 0.24],
    [1.0, 0.52, 0.14],
    [1.0, 0.84, 0.18],
    [0.66, 0.95, 0.20],
    [0.20, 0.86, 0.36],
    [0.12, 0.86, 0.70],
    [0.20, 0.80, 1.0],
    [0.22, 0.48, 1.0],
    [0.44, 0.38, 1.0],
    [0.68, 0.34, 1.0],
    [0.96, 0.24, 0.88],
    [1.0, 0.44, 0.66],
    [0.76, 0.80, 0.90],
];

pub const fn tint(colour: Colour) -> Color {
    let [r, g, b] = TINTS[colour as usize];
    Color::new(r, g, b, 1.0)
}

pub const BACKDROP: Color = Color::new(0.027, 0.027, 0.055, 1.0);
pub const PANEL: Color = Color::new(0.04, 0.043, 0.085, 0.94);
pub const RULE: Color = Color::new(0.20, 0.21, 0.36, 1.0);
pub const TEXT: Color = Color::new(0.93, 0.93, 0.98, 1.0);
pub const FAINT: Color = Color::new(0.60, 0.62, 0.76, 1.0);
pub const AMBER: Color = Color::new(1.0, 0.80, 0.42, 1.0);
pub const ROSE: Color = Color::new(1.0, 0.44, 0.62, 1.0);
pub const MINT: Color = Color::new(0.36, 0.90, 0.70, 1.0);
