//! What is kept between runs: settings, progress, scores, records and replays.

mod date;
mod file;
mod progress;
mod quality;
mod records;
mod replays;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

pub use date::Date;
pub use progress::Progress;
pub use quality::{Quality, QualityChoice};
pub use records::{AttackKey, AttackRecord, Records, ShipRecord};
pub use replays::Replays;
pub use scores::{HORDE, STORY, Score, Scores, current_rules};
pub use settings::{Action, KEYS, MAX_VOLUME, SPEEDS, Settings, key_name};

use crate::{assets::OwnGame, platform::Storage};
use file::SaveFile;

/// One of the files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveKind {
    Settings,
    Progress,
    Scores,
    Records,
}

impl SaveKind {
    pub fn name(self) -> &'static str {
        ["settings", "progress", "scores", "records"][self as usize]
    }
}

pub struct Saves {
    pub settings: SaveFile<Settings>,
    pub progress: SaveFile<Progress>,
    pub scores: SaveFile<Scores>,
    pub records: SaveFile<Records>,
    pub replays: Replays,
}

impl Saves {
    #[cfg(test)]
    pub fn open(storage: Option<Storage>) -> Saves {
        Saves::open_for(None, storage)
    }

    /// An author's game has progress, scores and records of its own. The settings are the player's, in every game.
    pub fn open_for(game: Option<&OwnGame>, storage: Option<Storage>) -> Saves {
        let own = storage.clone().map(|all| game.map_or(all.clone(), |game| all.of_game(&game.save_name)));
        Saves {
            settings: SaveFile::open(storage),
            progress: SaveFile::open(own.clone()),
            scores: SaveFile::open(own.clone()),
            records: SaveFile::open(own.clone()),
            replays: Replays::open(own),
        }
    }

    /// Deletes none while the scores cannot be read, as any might be a score's.
    pub fn delete_old_replays(&mut self, outdated: Option<&str>) {
        self.scores.reload();
        if self.scores.is_stored() {
            self.replays.delete_old(&self.scores, outdated);
        }
    }

    /// The files that are damaged, or are from a newer version.
    pub fn unreadable(&self) -> Vec<SaveKind> {
        let files = [
            (SaveKind::Settings, self.settings.is_unreadable()),
            (SaveKind::Progress, self.progress.is_unreadable()),
            (SaveKind::Scores, self.scores.is_unreadable()),
            (SaveKind::Records, self.records.is_unreadable()),
        ];
        files.into_iter().filter_map(|(kind, is_unreadable)| is_unreadable.then_some(kind)).collect()
    }

    /// Starts an unreadable file afresh, and keeps the old one. Returns what to tell the player.
    pub fn reset(&mut self, kind: SaveKind) -> Result<String, String> {
        match kind {
            SaveKind::Settings => self.settings.reset(),
            SaveKind::Progress => self.progress.reset(),
            SaveKind::Scores => self.scores.reset(),
            SaveKind::Records => self.records.reset(),
        }
    }

    /// Gives each failure once.
    pub fn take_errors(&mut self) -> impl Iterator<Item = String> + use<> {
        let errors = [
            &mut self.settings.error,
            &mut self.progress.error,
            &mut self.scores.error,
            &mut self.records.error,
            &mut self.replays.error,
        ];
        errors.map(Option::take).into_iter().flatten()
    }
}
