//! Horde mode's file, as data. `file.rs` reads the whole of it.

mod achievements;
mod arsenal;
mod curve;
mod enemies;
mod events;
mod fields;
mod file;

pub use self::{achievements::*, arsenal::*, enemies::*, events::*, file::*};
