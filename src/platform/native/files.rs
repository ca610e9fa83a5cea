//! Finds, reads and writes files.

use crate::assets::{
    FOLDERS, FileChange, GAME_FILE, MAX_DEPTH, MAX_TEXT_BYTES, archive, decode, is_game_file, is_in_game,
    is_pattern_text, max_bytes, no_such_file, shipped_pattern,
};
use crate::problem::{Place, Problem, cannot_write};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use walkdir::WalkDir;

/// How deep to look in a folder that the user names.
const MAX_SEARCH_DEPTH: usize = 12;

fn read_error(error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::NotFound => no_such_file(),
        io::ErrorKind::IsADirectory => Problem::new(Place::START, "this is a folder, not a file"),
        _ => Problem::new(Place::START, format!("the file cannot be read: {error}")),
    }
}

/// Stops one byte past `limit`.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| read_error(&error))?;
    Ok(bytes)
}

pub fn read_text(path: impl AsRef<Path>) -> Result<String, Problem> {
    decode(read_bytes(path.as_ref(), MAX_TEXT_BYTES)?)
}

/// Reads `file`, which the game knows as `path`.
pub fn read_game_file(path: &str, file: &Path) -> FileChange {
    FileChange::bytes(path, read_bytes(file, max_bytes(path)))
}

/// A file that a pattern uses, by its path from `root`. One that is not on disk may be a shipped one.
pub fn read_used_file(root: &Path, _user: &str, path: &str) -> Result<String, Problem> {
    let path = root.join(path);
    let shipped = || shipped_pattern(std::path::absolute(&path).ok()?.to_str()?).filter(|_| !path.exists());
    read_text(&path).or_else(|problem| shipped().map(str::to_owned).ok_or(problem))
}

/// Replaces the file with what `edit` makes of it. A shipped file may not be on disk, and then `known` is edited.
pub fn edit_file(path: &Path, known: &str, edit: impl FnOnce(&str) -> Option<String>) -> Result<(), String> {
    let text = if path.exists() { read_text(path).map_err(|problem| problem.cause)? } else { known.to_owned() };
    let edited = edit(&text).ok_or("it has an error")?;
    let made = fs::create_dir_all(path.parent().unwrap_or(path));
    made.and_then(|()| replace_file(path.to_owned(), &edited)).map_err(|error| error.to_string())
}

pub fn replace_file(path: PathBuf, text: &str) -> io::Result<()> {
    write_file(&path, |mut file| file.write_all(text.as_bytes()))
}

/// Writes the whole file or leaves it as it was, even if the disk fills or the program is killed.
pub fn write_file<T, E: From<io::Error>>(path: &Path, write: impl FnOnce(&File) -> Result<T, E>) -> Result<T, E> {
    let old = path.metadata().ok();
    // A device or a pipe cannot be replaced, and has nothing to lose.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&File::create(path)?);
    }
    // If the path is a symbolic link, replaces its target and keeps the link.
    let path = std::path::absolute(path.canonicalize().unwrap_or_else(|_| path.to_owned()))?;
    // Made this way, it has the permissions of any new file, and an error does not name it.
    let temporary = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    let written = write(temporary.as_file())?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(written)
}

/// The files in `root`'s `folder`, by their paths from `root`.
fn walk(root: &Path, folder: &Path, depth: usize) -> Vec<String> {
    // Editors keep their locks and drafts in hidden files.
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries =
        WalkDir::new(root.join(folder)).max_depth(depth).follow_links(true).into_iter().filter_entry(is_shown);
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    let paths =
        files.filter_map(|file| Some(file.path().strip_prefix(root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/")));
    paths.collect()
}

/// The patterns and assets anywhere under `folder`, in order.
pub fn game_files_in(folder: &Path) -> Vec<String> {
    let mut paths = walk(Path::new(""), folder, MAX_SEARCH_DEPTH);
    // The whole path tells what a file is, even from inside `assets/`.
    paths.retain(|path| std::path::absolute(path).is_ok_and(|whole| is_game_file(&whole.to_string_lossy())));
    paths.sort();
    paths
}

/// Every file at the top of `root` and under its `patterns/` and `assets/`, by its path from there.
pub fn files_of_game(root: &Path) -> Vec<String> {
    // Listed, and not opened by name, so that `Assets` is not taken for `assets` on some disks only.
    let top = fs::read_dir(Path::new(".").join(root)).into_iter().flatten().flatten();
    let names = top.filter_map(|entry| entry.file_name().into_string().ok());
    let files =
        |name: String| if FOLDERS.contains(&&*name) { walk(root, name.as_ref(), MAX_DEPTH) } else { vec![name] };
    names.flat_map(files).collect()
}

/// Those of them that the game reads.
pub fn overrides_in(root: &Path) -> Vec<String> {
    let is_pattern =
        |path: &str| path == GAME_FILE && read_text(root.join(path)).is_ok_and(|text| is_pattern_text(&text));
    files_of_game(root).into_iter().filter(|path| is_in_game(path) && !is_pattern(path)).collect()
}

pub fn read_overrides_in(root: &Path) -> Vec<FileChange> {
    overrides_in(root).into_iter().map(|path| read_game_file(&path, &root.join(&path))).collect()
}

pub fn read_zip(file: &Path) -> Result<Vec<FileChange>, String> {
    let opened = File::open(file).map_err(|error| read_error(&error).cause)?;
    archive::unpack(io::BufReader::new(opened))
}

/// The `game.zip` beside this program, if there is one.
pub fn bundled_game() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_file_name("game.zip")).filter(|zip| zip.is_file())
}

pub fn save_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_file(path, |mut file| file.write_all(bytes)).map_err(|error| cannot_write(path, error))
}

/// A file name that is not yet taken in the working directory.
pub fn unused_file_name(stem: &str, extension: &str) -> PathBuf {
    let numbered = |number| {
        PathBuf::from(if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") })
    };
    (1_u32..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
