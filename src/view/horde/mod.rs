//! What the horde draws over its field: the HUD, the markers at its edges, the cards, and the build.

pub mod build;
pub mod cards;
mod gauges;
pub mod hud;
pub mod markers;
