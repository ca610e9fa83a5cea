//! The player's folder.

use super::read_text;
use crate::problem::Problem;
use std::{
    env, fs,
    io::{self, Write},
    path::PathBuf,
};

#[derive(Clone)]
pub struct Storage(pub PathBuf);

impl Storage {
    pub fn usual() -> Option<Storage> {
        let chosen = env::var_os("CURTAINFIRE_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(dirs::data_dir()?.join("curtainfire"))).map(Storage)
    }

    /// As messages show it.
    pub fn place_of(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    /// `None` if it has never been written.
    pub fn read(&self, name: &str) -> Option<Result<String, Problem>> {
        let path = self.0.join(name);
        path.symlink_metadata().is_ok().then(|| read_text(path))
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        replace_file(self.0.join(name), text)
    }
}

/// Whenever the program is stopped, the file is either all old or all new.
pub fn replace_file(path: PathBuf, text: &str) -> io::Result<()> {
    // Through a link, it is the file that is replaced.
    let path = std::path::absolute(path.canonicalize().unwrap_or(path))?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
