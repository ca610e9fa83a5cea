//! The screens' part of horde mode: its page, its controls, its cards and its achievements.

pub mod achievements;
mod cards;
mod controls;
mod page;
pub mod panels;

pub use controls::HordeControls;
pub use page::HordePage;
