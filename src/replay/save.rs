//! Writes a replay as a file of the user's.

use super::contents::Replay;
use super::format::{pack, unpack};
use crate::{platform, problem::cannot_write};
use std::path::Path;

/// A file that could not be read again is not written.
pub fn save(path: &Path, replay: &Replay) -> Result<(), String> {
    let bytes = pack(replay);
    unpack(&bytes).map_err(|cause| cannot_write(path, cause))?;
    platform::save_file(path, &bytes)
}
