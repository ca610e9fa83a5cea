//! What a replay may hold, and what it may do as it plays. Anyone may have written it.

use crate::engine::Limits;

/// Of the file, and again of what it unpacks to.
pub const MAX_BYTES: usize = 16 << 20;
/// Six hours.
pub const MAX_STEPS: u32 = 6 * 60 * 60 * 60;
pub const MAX_STRESS_COUNT: u32 = 1_000_000;
pub const MAX_FILES: usize = 10_000;
/// Each edit copies the list of files, and a checkpoint may keep that copy.
pub const MAX_EDITS_TIMES_FILES: usize = 1_000_000;

/// Those under which a run plays back, if it was played under `limits`: the tighter of them and a stranger's game's.
pub fn playback_limits(limits: Limits) -> Limits {
    if limits == Limits::UNTRUSTED { limits } else { Limits::GAME }
}
