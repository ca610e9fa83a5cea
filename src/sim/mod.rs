//! The deterministic world. Its seed, its files and each tick's `Input` decide everything: it has no
//! window, clock, file or global.

#![deny(clippy::disallowed_methods)]

pub mod arena;
pub mod autopilot;
mod collide;
pub mod content;
pub mod entity;
pub mod event;
pub mod grid;
mod hash;
pub mod laser;
pub mod layout;
mod loot;
mod objects;
pub mod origin;
pub mod probe;
pub mod rules;
pub mod scenes;
mod script;
mod search;
pub mod ship;
pub mod soa;
pub mod store;
#[cfg(test)]
pub mod tests;
mod world;

pub use script::Limits;
pub use world::World;
