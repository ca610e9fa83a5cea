//! How the race and the search for limits both show the layouts.

use crate::engine::LayoutKind;
use crate::view::palette::{AMBER, MINT, ROSE};
use macroquad::color::Color;

/// Slowest first. In a search, each result is then a good first guess for the next.
pub const LAYOUTS: [LayoutKind; 4] = [LayoutKind::Boxed, LayoutKind::Pooled, LayoutKind::Inline, LayoutKind::Soa];

pub fn colour_of(layout: LayoutKind) -> Color {
    match layout {
        LayoutKind::Boxed | LayoutKind::Pooled => ROSE,
        LayoutKind::Inline => AMBER,
        LayoutKind::Soa => MINT,
    }
}
