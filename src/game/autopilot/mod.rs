//! Plays the game through `Input`, from what a player sees: where things are, their size and their speed.

mod cards;
mod dodging;
mod goals;
mod style;

pub use dodging::Autopilot;
pub use style::{PilotPlan, PilotStyle};
