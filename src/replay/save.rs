//! Writes a replay as a file of the user's.

use super::contents::Replay;
use super::format::{pack, unpack};
use crate::platform;
use std::path::Path;

/// A file that could not be read again is not written.
pub fn save(path: &Path, replay: &Replay) -> Result<(), String> {
    let bytes = pack(replay);
    unpack(&bytes).map_err(|cause| format!("curtainfire: cannot write {}: {cause}", path.display()))?;
    platform::save_file(path, &bytes)
}
