//! `pack`: checks a game's folder, and writes it as one zip.

use super::check::check_game;
use super::export::as_typed;
use super::game::read_game;
use super::{Failure, output};
use crate::assets::{Home, archive};
use crate::platform;
use crate::problem::grouped;
use std::{fs, io, io::Write, path::Path};

/// Whether a file that the game does not read should still go with it, as credits and licences should.
fn is_note(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    !name.starts_with('.') && (name.ends_with(".txt") || name.ends_with(".md") || name.starts_with("licen"))
}

pub fn pack(folder: &Path, zip: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let refuse = |cause: String| Failure::Input(format!("curtainfire: {}: {cause}", folder.display()));
    output::ZIP.check(Some(zip))?;
    if !folder.is_dir() {
        return Err(refuse("there is no such folder".to_owned()));
    }
    let files = read_game(folder)?;
    check_game(folder, Home::Folder(folder.to_owned()), files.clone())?;
    let notes = platform::files_of_game(folder).into_iter().filter(|path| is_note(path) && folder.join(path).is_file());
    let read =
        |path: String| Ok((fs::read(folder.join(&path)).map_err(|error| refuse(format!("{path}: {error}")))?, path));
    let notes: Vec<(Vec<u8>, String)> = notes.map(read).collect::<Result<_, Failure>>()?;
    let own = files.iter().filter_map(|file| Some((file.path.as_str(), file.contents.as_ref().ok()?.bytes())));
    let bytes = archive::pack(own.chain(notes.iter().map(|(bytes, path)| (path.as_str(), &bytes[..]))));
    let bytes = bytes.map_err(|error| Failure::cannot_write(zip, error))?;
    // What a player's copy would refuse is refused here.
    archive::unpack(io::Cursor::new(&bytes)).map_err(refuse)?;
    platform::write_file(zip, |mut file| file.write_all(&bytes)).map_err(|error| Failure::cannot_write(zip, error))?;
    let (count, size, shown) = (files.len() + notes.len(), grouped(bytes.len()), zip.display());
    Ok(writeln!(
        out,
        "Packed {count} files into {shown}, of {size} bytes. Play it: curtainfire --game {}",
        as_typed(zip)
    )?)
}
