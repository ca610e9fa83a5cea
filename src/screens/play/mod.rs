//! The play screen, for a game, a stress scene or the million bullets, with its pause and game-over menus.

mod frame;
mod ghost;
mod menus;
mod replay_keeper;
mod rewinding;
mod start;
mod state;

pub use state::Play;
