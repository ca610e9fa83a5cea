//! Replays: a run's start, files and input, from which it can be played again anywhere. `docs/replays.md` has the format.

mod bytes;
mod contents;
mod files;
mod format;
mod index;
mod inputs;
mod limits;
mod recorder;
mod rewind;
mod save;
mod start;
#[cfg(test)]
mod tests;

pub use contents::{Replay, Summary};
pub use format::{SIGNATURE, journal_since, pack, unpack};
pub use index::{Index, Mark, MarkKind};
pub use limits::{MAX_BYTES, MAX_STRESS_COUNT, playback_limits};
pub use recorder::Recorder;
pub use save::save;
pub use start::Start;
