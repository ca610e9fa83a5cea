//! Reads and writes save files in the player's data folder.

use super::files::{read_text, replace_file, write_file};
use crate::problem::Problem;
use std::{env, fs, io, io::Write, path::PathBuf};

#[derive(Clone)]
pub struct Storage(pub PathBuf);

impl Storage {
    pub fn default_location() -> Option<Storage> {
        let chosen = env::var_os("CURTAINFIRE_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(dirs::data_dir()?.join("curtainfire"))).map(Storage)
    }

    /// A place within this one, for one game's saves.
    pub fn of_game(&self, name: &str) -> Storage {
        Storage(self.0.join("games").join(name))
    }

    /// The save file's path, for messages.
    pub fn place_of(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    /// `None` if the file has never been written.
    pub fn read(&self, name: &str) -> Option<Result<String, Problem>> {
        let path = self.0.join(name);
        path.symlink_metadata().is_ok().then(|| read_text(path))
    }

    /// Keeps the file's bytes under `new_name`, so that `name` can be written over.
    pub fn set_aside(&self, name: &str, new_name: &str) -> io::Result<()> {
        fs::rename(self.0.join(name), self.0.join(new_name))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        replace_file(self.0.join(name), text)
    }

    fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub fn replay_names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.replays()).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    pub fn read_replay(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.replays().join(name)).ok()
    }

    pub fn write_replay(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.replays())?;
        write_file(&self.replays().join(name), |mut file| file.write_all(bytes))
    }

    /// This and `add_to_replay` do not wait for the disk, so they cost a frame nothing. What they write outlasts the
    /// process, but perhaps not a power cut.
    pub fn start_replay(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.replays())?;
        fs::write(self.replays().join(name), bytes)
    }

    pub fn add_to_replay(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::File::options().append(true).open(self.replays().join(name))?.write_all(bytes)
    }

    pub fn delete_replay(&self, name: &str) {
        _ = fs::remove_file(self.replays().join(name));
    }
}
