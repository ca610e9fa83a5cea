//! `new` and `export`: write shipped files to disk, and never overwrite a file.

use super::game::{chosen_game, read_game};
use super::{Failure, arguments::SharedArgs, fail_on_problems};
use crate::assets::{GAME_FILE, shipped_texts, starter_game};
use crate::engine::Digest;
use crate::engine::pattern::is_bulletml;
use crate::platform;
use nanoserde::SerRon;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

const STARTER: &str = "patterns/starter.ron";
const MAX_TITLE_CHARS: usize = 60;

/// Gives `false` if the file already exists.
fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, Failure> {
    let written = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        created => created.map_err(|error| Failure::cannot_write(path, error))?.write_all(bytes),
    };
    // Part of a file would override the shipped one, and would be skipped by the next `export`.
    written
        .map(|()| true)
        .inspect_err(|_| _ = fs::remove_file(path))
        .map_err(|error| Failure::cannot_write(path, error))
}

/// For a command that is to be pasted. Every shell takes double quotes round spaces.
pub fn as_typed(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains([' ', '\'', '(', ')', '&', ';']) { format!("\"{text}\"") } else { text }
}

pub fn new(path: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let shown = path.display();
    if is_bulletml(path) {
        return Err(Failure::Input(format!("curtainfire: `new` writes RON, but {shown} would be read as BulletML")));
    } else if !write_new(path, shipped_texts()[STARTER].as_bytes())? {
        return Err(Failure::Input(format!("curtainfire: {shown} already exists, and is left as it is")));
    }
    Ok(writeln!(out, "Wrote {shown}. Play it, and edit it while it runs: curtainfire play {}", as_typed(path))?)
}

/// Gives how many were not there yet.
fn write_all_new(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<usize, Failure> {
    let mut written = 0;
    for (name, bytes) in files {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| Failure::cannot_write(parent, error))?;
        written += usize::from(write_new(&path, bytes)?);
    }
    Ok(written)
}

pub fn new_game(folder: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let (mut files, shown) = (starter_game(), folder.display());
    if let Some(taken) = files.keys().map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::Input(format!("curtainfire: {} already exists, so nothing is written", taken.display())));
    }
    let whole = std::path::absolute(folder).map_err(|error| Failure::cannot_write(folder, error))?;
    let title = whole.file_name().map_or("My game".into(), |name| name.to_string_lossy());
    let title: String = title.chars().filter(|c| !c.is_control()).take(MAX_TITLE_CHARS).collect();
    let id = format!("{:016x}", Digest::of((platform::unix_seconds(), &*whole.to_string_lossy())));
    files.entry(GAME_FILE.to_owned()).and_modify(|bytes| {
        let text = String::from_utf8_lossy(bytes).replace("\"ID\"", &id.serialize_ron());
        *bytes = text.replace("\"TITLE\"", &title.serialize_ron()).into_bytes();
    });
    let count = write_all_new(folder, &files)?;
    let typed = as_typed(folder);
    Ok(writeln!(out, "Wrote {count} files to {shown}. Play it, and edit it while it runs: curtainfire --game {typed}")?)
}

pub fn export(folder: &Path, shared: &SharedArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let mut files: BTreeMap<_, _> = shipped_texts().into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
    for file in chosen_game(shared).map_or(Ok(Vec::new()), |game| read_game(&game))? {
        match file.contents {
            Ok(contents) => _ = files.insert(file.path, contents.bytes().to_vec()),
            Err(problem) => fail_on_problems(&[problem.in_file(&file.path)])?,
        }
    }
    let written = write_all_new(folder, &files)?;
    let left = files.len() - written;
    let kept = if left > 0 { format!(", and left {left} that were there as they are") } else { String::new() };
    let shown = folder.display();
    Ok(writeln!(out, "Wrote {written} files to {shown}{kept}. Run curtainfire in that folder to play with them.")?)
}
