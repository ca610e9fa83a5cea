//! Scenes: what a game holds and when. The window, `sim`, `bench` and the tests all run these.

mod boss;
mod conversation;
mod follower;
mod horde;
mod horde_scene;
mod preview;
mod sandbox;
mod scene;
mod schedule;
pub mod spawns;
mod stage;
mod status;
mod stress;
mod stress_settings;
mod target;

pub use self::{
    boss::*,
    horde::{HALF_VIEW, HeldWeapon, HordeStatus, Mark, Offer},
    scene::*,
    schedule::*,
    stage::*,
    status::*,
    stress_settings::*,
    target::*,
};
