//! Refuses to write a picture, a sound, a plot, a zip or a replay over a file of another kind.

use super::Failure;
use crate::assets::has_game_extension;
use crate::replay;
use std::{fs::File, io::Read, path::Path};

pub struct OutputKind {
    flag: &'static str,
    extension: &'static str,
    /// How such a file starts.
    signature: &'static [u8],
}

pub const PNG: OutputKind = OutputKind { flag: "--screenshot", extension: "png", signature: b"\x89PNG" };
pub const GIF: OutputKind = OutputKind { flag: "--gif", extension: "gif", signature: b"GIF8" };
pub const WAV: OutputKind = OutputKind { flag: "--out", extension: "wav", signature: b"RIFF" };
pub const ZIP: OutputKind = OutputKind { flag: "--out", extension: "zip", signature: b"PK" };
pub const REPLAY: OutputKind = OutputKind { flag: "--record", extension: "replay", signature: replay::SIGNATURE };
pub const SVG: OutputKind = OutputKind { flag: "--svg", extension: "svg", signature: b"<svg" };

impl OutputKind {
    /// Whether the file holds something that is not of this kind, by its name or by its start.
    fn would_destroy(&self, file: &Path) -> bool {
        let mut start = Vec::new();
        let is_named_so = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension));
        if file.is_file() && !is_named_so {
            _ = File::open(file).and_then(|file| file.take(self.signature.len() as u64).read_to_end(&mut start));
        }
        !start.is_empty() && start != self.signature
    }

    /// Call before the work whose result goes to `path`.
    pub fn check(&self, path: Option<&Path>) -> Result<(), Failure> {
        let Some(path) = path else { return Ok(()) };
        let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let cause = match self.would_destroy(&file) {
            true => "is a file of another kind, and is left as it is",
            false if has_game_extension(&file) => "would be read as a pattern or an asset",
            false if file.metadata().is_ok_and(|old| old.permissions().readonly()) => "is read-only",
            false => return Ok(()),
        };
        let OutputKind { flag, extension, .. } = self;
        Err(Failure::Input(format!("curtainfire: {flag} writes a .{extension} file, but {} {cause}", path.display())))
    }
}
