//! Searches for a way through a pattern, with no shot and no bomb. `docs/solver.md` describes the method.
//!
//! It counts work and never time, so its answer is the same on every machine. `search.rs` is the place to start reading.
#![deny(clippy::disallowed_methods)]

mod beam;
mod flight;
mod guide;
mod hazards;
mod job;
mod moves;
mod rating;
mod reacting;
mod route;
mod safe_spots;
mod search;
#[cfg(test)]
mod tests;

pub use job::Job;
pub use rating::{RATING_REACTION, Rating};
pub use reacting::react;
pub use route::{MAX_MARGIN, Route, Trap, default_ticks};
pub use safe_spots::{SafeSpots, safe_spots};
pub use search::solve;
