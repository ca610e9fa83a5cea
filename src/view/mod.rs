//! Draws the world. It reads the world and its events, and changes nothing.

pub mod camera;
pub mod captions;
mod capture;
pub mod culprit;
mod dots;
mod effects;
mod field;
mod gpu;
pub mod horde_hud;
pub mod hud;
pub mod notice;
pub mod palette;
pub mod pen;
pub mod profiler;
mod sprites;
mod uploads;

pub use capture::capture;
pub use effects::Effects;
pub use field::FieldPainter;
pub use gpu::flush;
