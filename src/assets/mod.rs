//! The game's files: the shipped ones, those that override them, and the last good version of each.

pub mod archive;
mod change;
mod kinds;
mod media;
mod music;
mod own_game;
mod read;
mod shaders;
mod shipped;
mod source;
mod targets;
#[cfg(test)]
mod tests;
mod update;
mod used;

pub use change::*;
pub use kinds::*;
pub use media::Media;
pub use music::Music;
pub use own_game::{Home, OwnGame};
pub use shaders::*;
pub use shipped::{shipped_pattern, shipped_texts, starter_game};
pub use source::{add_stand_in, read_source};

use crate::art::Font;
use crate::engine::pattern;
use crate::game::content::Content;
use crate::problem::{FileProblem, Place, Problem, stem};
use crate::song::Song;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use used::UsedFiles;

const NO_SUCH_FILE: &str = "there is no such file";

pub fn no_such_file() -> Problem {
    Problem::new(Place::START, NO_SUCH_FILE)
}

/// Takes the path of a pattern, and that of a file which it uses. Gives that file's text.
type ReadUsedFile = dyn Fn(&str, &str) -> Result<String, Problem> + Send + Sync;

#[derive(Default)]
#[cfg_attr(test, derive(Clone))]
pub struct Assets {
    /// How many times `update` has been called.
    pub updates: u64,
    pub home: Home,
    /// `None` for the shipped game, edited or not.
    own_game: Option<OwnGame>,
    content: Arc<Content>,
    media: Media,
    /// The shipped game's order of stages.
    shipped_story: Vec<String>,
    songs: BTreeMap<String, Arc<Song>>,
    /// The latest text of each file, good or not, to be read again when what it names changes.
    texts: BTreeMap<String, String>,
    /// The text of each file's last good version, which is the one that is played.
    in_use: BTreeMap<String, String>,
    /// The files that the user has opened as patterns, wherever they lie.
    opened: BTreeSet<String>,
    problems: BTreeMap<String, Vec<FileProblem>>,
    used: UsedFiles,
    /// Without one, a pattern can use only the files in `texts`.
    read_used_file: Option<Arc<ReadUsedFile>>,
    /// The files in `texts` that have sound syntax and no `run`.
    without_run: BTreeSet<String>,
    /// The patterns whose last good version uses a file that differs from the shipped one.
    uses_edited: BTreeSet<String>,
}

impl Assets {
    pub fn shipped() -> Assets {
        let mut assets = Assets::default();
        assets.update(shipped_texts().into_iter().map(|(path, text)| FileChange::text(&path, Ok(text))).collect());
        assets
    }

    /// Lays the files of a folder or a zip over the shipped ones.
    pub fn open(&mut self, home: Home, files: Vec<FileChange>) {
        let identity = match files.iter().find(|file| file.path == GAME_FILE).map(|file| &file.contents) {
            Some(Ok(Contents::Text(text))) => Some(own_game::identity(text).unwrap_or_default()),
            found => found.map(|_| Default::default()),
        };
        // A game that has been handed over never passes for the shipped one, whatever it calls itself.
        let shipped = own_game::identity(&self.texts[GAME_FILE]).filter(|_| home == Home::WorkingDirectory);
        self.own_game = identity.filter(|own| Some(own) != shipped.as_ref()).map(|own| OwnGame::new(own, &files));
        self.home = home;
        self.update(files);
    }

    /// Starts again from the shipped files, and forgets every last good version.
    pub fn reopen(&mut self, home: Home, files: Vec<FileChange>) {
        *self = Assets { updates: self.updates, read_used_file: self.read_used_file.take(), ..Assets::shipped() };
        self.open(home, files);
    }

    pub fn own_game(&self) -> Option<&OwnGame> {
        self.own_game.as_ref()
    }

    /// Whether an author's `game.ron` has never loaded, so that the shipped one is still in use.
    pub fn has_stand_in_game(&self) -> bool {
        self.own_game.is_some() && self.in_use[GAME_FILE] == shipped::GAME_TEXT
    }

    /// From now on, `read` finds the files that patterns use, which may lie anywhere.
    pub fn read_used_files_with(
        &mut self,
        read: impl Fn(&str, &str) -> Result<String, Problem> + Send + Sync + 'static,
    ) {
        self.read_used_file = Some(Arc::new(read));
    }

    /// The used files that are new since this was last called, each with the text that was read, if any.
    pub fn take_files_to_watch(&mut self) -> Vec<(String, Option<String>)> {
        self.used.take_new()
    }

    /// Goes up whenever a used file turns out to have changed.
    pub fn used_file_changes(&self) -> u64 {
        self.used.changes
    }

    /// The patterns that use the file at `path`, also through others.
    pub fn users_of(&self, path: &str) -> impl Iterator<Item = &str> {
        self.used.users_of(path)
    }

    /// Whether a file is there only to be used. It need not compile by itself, and its users report its errors.
    pub fn is_only_used(&self, path: &str) -> bool {
        self.without_run.contains(path) && self.used.is_used(path) && !self.opened.contains(path)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Games that start from now on fly this ship. `name` must be one of the content's.
    pub fn choose_ship(&mut self, name: &str) {
        Arc::make_mut(&mut self.content).chosen_ship = Some(name.to_owned());
    }

    /// By their patterns. The horde then offers none of them.
    pub fn lock_weapons(&mut self, patterns: Vec<String>) {
        Arc::make_mut(&mut self.content).locked_weapons = patterns;
    }

    pub fn media(&self) -> &Media {
        &self.media
    }

    /// The one that `game.ron` names, if any.
    pub fn font(&self) -> Option<&Arc<Font>> {
        self.media.fonts.get(self.content.game.font.as_ref()?)
    }

    pub fn is_unchanged_by(&self, FileChange { path, contents }: &FileChange) -> bool {
        match contents {
            Ok(Contents::Text(text)) => self.text(path) == Some(text),
            Ok(Contents::Media(_)) => false,
            Err(_) => self.text(path).is_none(),
        }
    }

    /// A recording takes the place of a song with its name.
    pub fn music(&self, name: &str) -> Option<Music<'_>> {
        self.media.sounds.music.get(name).map(Music::Recorded).or(self.songs.get(name).map(Music::Song))
    }

    /// Those of broken songs too, which have errors of their own.
    pub fn music_names(&self) -> Vec<&str> {
        let songs = self.paths().filter(|path| FileKind::of(path) == FileKind::Song).map(stem);
        songs.chain(self.media.sounds.music.keys().map(String::as_str)).collect()
    }

    pub fn scenery_names(&self) -> Vec<&str> {
        self.paths().filter_map(scenery_name).collect()
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.used.text(path).or(self.texts.get(path).map(String::as_str))
    }

    /// Whether `update` has given it a text. One that has only been read for its users has none.
    pub fn has(&self, path: &str) -> bool {
        self.texts.contains_key(path)
    }

    /// Every file that has a text, good or not.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str)
    }

    /// Whether a file in `assets/` is left unread: it is no asset, and nothing names it.
    pub fn is_stray(&self, path: &str) -> bool {
        is_loose_in_assets(path) && !self.opened.contains(path) && !self.used.is_used(path) && !self.is_named(path)
    }

    /// Whether an asset has this path in it.
    fn is_named(&self, path: &str) -> bool {
        self.texts.iter().any(|(other, text)| text.contains(path) && FileKind::of(other) != FileKind::Pattern)
    }

    /// Reads a file as a pattern even if it lies in `assets/`. `read` gives its text, if that is not yet known.
    pub fn open_as_pattern(&mut self, path: &str, read: impl FnOnce() -> Result<String, Problem>) {
        let was_stray = self.is_stray(path);
        self.opened.insert(path.to_owned());
        if was_stray || !self.has(path) {
            self.update(vec![FileChange::text(path, read())]);
        }
    }

    /// Compiles a pattern again if it uses files. Nothing announces a change to the page's drafts of those.
    pub fn reread_files_used_by(&mut self, path: &str) {
        if self.texts.get(path).is_some_and(|text| !pattern::paths_used_by(path, text).is_empty()) {
            self.updates += 1;
            self.read_latest(FileKind::Pattern, path);
        }
    }

    /// The problems of every file that is broken or gone.
    pub fn problems(&self) -> impl Iterator<Item = &FileProblem> {
        self.problems.keys().flat_map(|path| self.problems_of(path))
    }

    /// The same, without those that only follow from another file's.
    pub fn root_problems(&self) -> impl Iterator<Item = &FileProblem> {
        self.problems().filter(|found| self.cause_of(found).is_none())
    }

    /// If `found` says that a name is unknown, and the file that would define it is broken, that file.
    pub fn cause_of(&self, found: &FileProblem) -> Option<&str> {
        let (kind, rest) = found.problem.cause.strip_prefix("unknown ")?.split_once(" `")?;
        let (path, _) = self.problems.get_key_value(&file_that_defines(kind, rest.split('`').next()?))?;
        (FileKind::of(path) < FileKind::of(&found.path) && !self.problems_of(path).is_empty()).then_some(path)
    }

    pub fn problems_of(&self, path: &str) -> &[FileProblem] {
        self.problems.get(path).filter(|_| !self.is_only_used(path)).map_or(&[], Vec::as_slice)
    }

    /// Gives a file that has never compiled an empty pattern to run until it does.
    pub fn stand_in_for(&mut self, path: &str) {
        if !self.content.patterns.contains_key(path) {
            _ = add_stand_in(path, Arc::make_mut(&mut self.content));
        }
    }
}
