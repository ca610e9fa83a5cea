//! One save file: RON with a format version, which is never lost if it cannot be read.

use crate::game::Difficulty;
use crate::platform::Storage;
use crate::problem::Problem;
use crate::ron::{self, Cursor, Fields};
use nanoserde::SerRon;
use std::ops::Deref;

const VERSION: u32 = 1;
/// How a save spells each `Difficulty`.
pub const DIFFICULTIES: [&str; 4] = ["Easy", "Normal", "Hard", "Lunatic"];

pub trait SaveData: Default {
    const FILE: &str;
    fn read(fields: &mut Fields) -> Self;
    /// The fields as RON, one a line.
    fn lines(&self) -> Vec<String>;
}

pub fn ron_string(text: &str) -> String {
    text.to_owned().serialize_ron()
}

pub fn read_difficulty(cursor: Cursor) -> Difficulty {
    Difficulty::ALL[cursor.word("difficulty", &DIFFICULTIES)]
}

fn parse<T: SaveData>(text: &str) -> Result<T, Problem> {
    let mut newer = None;
    let read = ron::read(text, |root| {
        root.record(|fields| {
            let cursor = fields.need("version");
            let version = cursor.whole(1..=u32::MAX);
            let cause =
                format!("it is of format version {version}, from a newer curtainfire; this one reads {VERSION}");
            newer = (version > VERSION).then(|| Problem::new(cursor.place, cause));
            T::read(fields)
        })
    });
    newer.map_or(read.map_err(|mut problems| problems.swap_remove(0)), Err)
}

fn to_text<T: SaveData>(data: &T) -> String {
    let lines: String = data.lines().iter().map(|line| format!("    {line}\n")).collect();
    format!("(\n    version: {VERSION},\n{lines})\n")
}

pub struct SaveFile<T> {
    data: T,
    /// `None` once reading or writing has failed, or if nothing is to be saved. The data is then only in memory.
    storage: Option<Storage>,
    /// Where the file is, if it could not be read.
    unreadable: Option<Storage>,
    /// Why reading or writing failed, until the message is taken to be shown.
    pub(super) error: Option<String>,
}

impl<T: SaveData> SaveFile<T> {
    pub fn open(storage: Option<Storage>) -> SaveFile<T> {
        let mut saved = SaveFile { data: T::default(), storage, unreadable: None, error: None };
        saved.reload();
        saved
    }

    pub(super) fn reload(&mut self) {
        let Some(storage) = &self.storage else { return };
        match storage.read(T::FILE).map(|text| parse(&text?)) {
            None => {}
            Some(Ok(data)) => self.data = data,
            Some(Err(problem)) => {
                let problem = problem.in_file(&storage.place_of(T::FILE));
                self.error = Some(format!(
                    "{problem}. The file is left as it is, and nothing is saved to it until it is reset in Options"
                ));
                self.unreadable = self.storage.take();
            }
        }
    }

    /// Whether changes reach the disk.
    pub fn is_stored(&self) -> bool {
        self.storage.is_some()
    }

    pub fn is_unreadable(&self) -> bool {
        self.unreadable.is_some()
    }

    /// Sets an unreadable file aside under a new name, and saves what is in memory. Returns what to tell the player.
    pub fn reset(&mut self) -> Result<String, String> {
        // The file may have been mended or removed since.
        self.storage = self.unreadable.take().or(self.storage.take());
        self.reload();
        self.error = None;
        let mut message = format!("{} is in use again", T::FILE);
        if let Some(storage) = &self.unreadable {
            let mut names = (1..).map(|number| format!("{}.old{number}", T::FILE));
            let kept = names.find(|name| storage.read(name).is_none()).expect("the names never run out");
            let failure =
                |error| format!("cannot set {} aside: {error}. It is left as it is", storage.place_of(T::FILE));
            storage.set_aside(T::FILE, &kept).map_err(failure)?;
            message = format!("reset; the old file is {kept}");
            self.storage = self.unreadable.take();
        }
        self.write();
        self.error.take().map_or(Ok(message), Err)
    }

    /// The file is read again first, so that what another copy of the game has saved is not lost.
    pub fn update<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        self.reload();
        let result = change(&mut self.data);
        self.write();
        result
    }

    fn write(&mut self) {
        if let Some(storage) = &self.storage
            && let Err(error) = storage.write(T::FILE, &to_text(&self.data))
        {
            self.error = Some(format!("cannot write {}: {error}. Play goes on, unsaved", storage.place_of(T::FILE)));
            self.storage = None;
        }
    }
}

impl<T> Deref for SaveFile<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}
