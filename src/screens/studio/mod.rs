//! The studio: a pattern, a stage or a ship, with its timeline, its sliders, and the line behind each bullet.

mod commands;
mod export;
mod finger_layout;
mod frame;
mod game_copy;
mod heat_map;
mod layout;
mod marks;
mod panel;
mod paths;
mod playback;
mod readout;
mod scrubber;
mod selection;
mod sliders;
mod solution;
mod state;
mod tooltip;
mod zoom;

pub use state::Studio;
