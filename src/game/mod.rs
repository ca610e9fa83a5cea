//! The rules of a run: the ship, lives, score, stages, the horde and the stress scenes. It is a user of `engine`.
//!
//! Its seed, its files and each tick's `Input` decide everything. `Game::tick` is the place to start reading.
#![deny(clippy::disallowed_methods)]

mod autopilot;
mod contacts;
pub mod content;
mod difficulty;
mod flying;
mod input;
mod items;
mod limelight;
mod lives;
mod loot;
mod mode;
mod practice;
mod run;
pub mod scenes;
mod ship;
#[cfg(test)]
pub mod tests;
mod tick;

pub use self::{
    autopilot::*, difficulty::*, input::*, limelight::Limelight, loot::*, mode::*, practice::*, run::*, ship::*,
    tick::*,
};
