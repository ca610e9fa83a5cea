//! Going back in a game: copies of it from which to play on, and the studio's record of what was pressed.

mod checkpoints;
mod history;

pub use checkpoints::{Checkpoint, Checkpoints, MAX_BYTES};
pub use history::Timeline;
