//! Runs `Program`s. A script sleeps between its steps, so a tick costs only those that wake.
//!
//! `wake.rs` takes the scripts that are due, `steps.rs` runs one, and `fire.rs` puts its bullets in the world.

mod bullet_state;
mod bulletml;
mod bulletml_state;
mod cancel;
mod carriers;
mod change;
mod emitter;
mod fire;
mod lasers;
mod limits;
mod nearness;
mod orbits;
mod painting;
mod parents;
mod patterns;
mod react;
mod runner;
mod scripts;
mod shared_state;
mod sharing;
mod slots;
mod spawn;
mod state;
mod steps;
mod travel;
mod volley;
mod wake;
mod walls;
mod wheel;

pub use emitter::Anchor;
pub use limits::Limit;
pub use parents::{move_lasers, move_tails};
pub use patterns::{Origin, Patterns, Programs, Side};
pub use scripts::Scripts;
pub use state::Pose;
