//! A page has no files but those that it sends, and writes one by downloading it.

use super::host::*;
use crate::assets::{FileChange, Home, archive, decode, no_such_file, shipped_pattern};
use crate::problem::Problem;
use std::path::{Path, PathBuf};

/// Whether the pattern came from a share link, and so gets tighter limits.
pub fn is_from_share_link(path: &str) -> bool {
    path.starts_with("links/")
}

/// The editor takes the new text as if it had been typed, and sends it back.
pub fn edit_file(path: &Path, known: &str, edit: impl FnOnce(&str) -> Option<String>) -> Result<(), String> {
    send(Outbox::Edit, format!("{}\n{}", path.display(), edit(known).ok_or("it has an error")?).as_bytes());
    Ok(())
}

/// The browser numbers its downloads itself.
pub fn unused_file_name(stem: &str, extension: &str) -> PathBuf {
    format!("{stem}.{extension}").into()
}

pub fn save_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    send_named(Outbox::SaveFile, &path.to_string_lossy(), bytes);
    Ok(())
}

pub fn read_bytes(_: &Path, _: usize) -> Result<Vec<u8>, Problem> {
    Err(no_such_file())
}

pub fn read_text(_: impl AsRef<Path>) -> Result<String, Problem> {
    Err(no_such_file())
}

/// The user's draft, or else the shipped file. A share link's pattern sees no drafts but those of its own folder.
pub fn read_used_file(_: &Path, user: &str, path: &str) -> Result<String, Problem> {
    let is_in_reach = !is_from_share_link(user) || user.split('/').take(2).eq(path.split('/').take(2));
    let text = match is_in_reach && send(Outbox::LoadDraft, path.as_bytes()) {
        true => decode(receive(Inbox::Loaded).unwrap_or_default())?,
        false => shipped_pattern(path).ok_or_else(no_such_file)?.to_owned(),
    };
    send(Outbox::Used, format!("{user}\n{path}\n{text}").as_bytes());
    Ok(text)
}

pub fn write_file<T, E: From<std::io::Error>>(
    _: &std::path::Path,
    _: impl FnOnce(&std::fs::File) -> Result<T, E>,
) -> Result<T, E> {
    Err(std::io::Error::other("a page has no files").into())
}

pub fn read_game_file(path: &str, _: &Path) -> FileChange {
    FileChange::text(path, Err(no_such_file()))
}

pub fn game_files_in(_: &std::path::Path) -> Vec<String> {
    Vec::new()
}

pub fn files_of_game(_: &Path) -> Vec<String> {
    Vec::new()
}

pub fn read_zip(_: &Path) -> Result<Vec<FileChange>, String> {
    archive::unpack(std::io::Cursor::new(receive(Inbox::Game).ok_or(no_such_file().cause)?))
}

/// A site names its game with `--game`.
pub fn bundled_game() -> Option<PathBuf> {
    None
}

/// The files that the page has sent since this was last called.
pub fn read_overrides_in(_: &Path) -> Vec<FileChange> {
    std::iter::from_fn(|| Some(FileChange::bytes(&receive_text(Inbox::Files)?, Ok(receive(Inbox::Files)?)))).collect()
}

pub struct Watcher;

impl Watcher {
    pub fn start(_: Home, _: Option<String>) -> Watcher {
        Watcher
    }

    /// The page's editor sends every file that is edited.
    pub fn watch(&self, _: Vec<(String, Option<String>)>) {}

    pub fn changes(&self) -> Vec<FileChange> {
        read_overrides_in(Path::new(""))
    }
}
