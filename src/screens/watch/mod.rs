//! Watching a replay, and playing one through to take its run up again.

mod bar;
mod frame;
mod keys_pressed;
mod playhead;
mod resuming;

pub use frame::Watch;
pub use resuming::Resuming;
