//! What sets an author's game apart from the shipped one: where it lies, its saves and its limits.

use super::archive::MAX_ALL_TEXT_BYTES;
use super::change::{Contents, FileChange};
use super::kinds::is_in_game;
use crate::engine::{Digest, pattern::Program};
use crate::game::content::{Act, Stage};
use crate::problem::{Place, Problem, grouped};
use crate::ron::{self, Cursor};
use crate::trees::CollectTree;
use std::{collections::BTreeMap, path::PathBuf};

const MAX_ENEMIES_IN_STAGE: usize = 20_000;
/// For a pattern's own `run`, of which every enemy that carries it has a copy.
const MAX_REGISTERS: usize = 1024;
const MAX_SAVE_NAME_CHARS: usize = 24;

/// Where a game's files are.
#[derive(Clone, Default, PartialEq)]
pub enum Home {
    #[default]
    WorkingDirectory,
    Folder(PathBuf),
    Zip,
}

impl Home {
    /// Where on disk the file at `path` is. One that is no part of a game is found from the working directory.
    pub fn file_of(&self, path: &str) -> Option<PathBuf> {
        match self {
            Home::Folder(folder) if is_in_game(path) => Some(folder.join(path)),
            Home::Zip if is_in_game(path) => None,
            _ => Some(path.into()),
        }
    }
}

/// The title, author and id in a `game.ron`, whether or not the rest of it is right.
pub(super) fn identity(text: &str) -> Option<[String; 3]> {
    let field = |root: Cursor, name| root.peek(name).and_then(Cursor::as_text).unwrap_or_default().to_owned();
    ron::read(text, |root| ["title", "author", "id"].map(|name| field(root, name))).ok()
}

#[derive(Clone)]
pub struct OwnGame {
    /// The folder for its saves. It has only small letters, digits and dashes, whatever the title.
    pub save_name: String,
    /// Tells apart the versions of a game, and a game from another that has copied its `game.ron`.
    pub edition: u32,
    /// Its text files as they were when it was opened.
    pub(super) texts: BTreeMap<String, String>,
    /// The length of each pattern, with those of the files that it uses.
    compiled_bytes: BTreeMap<String, usize>,
}

fn problem(cause: String) -> Vec<Problem> {
    vec![Problem::new(Place::START, cause)]
}

impl OwnGame {
    pub(super) fn new([title, author, id]: [String; 3], files: &[FileChange]) -> OwnGame {
        let text = |file: &FileChange| match &file.contents {
            Ok(Contents::Text(text)) => Some((file.path.clone(), text.clone())),
            _ => None,
        };
        let texts: BTreeMap<String, String> = files.iter().filter_map(text).collect_tree();
        let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let words: String = words.flat_map(|word| word.chars().chain(['-'])).take(MAX_SAVE_NAME_CHARS).collect();
        let save_name = format!("{}{:016x}", words.to_lowercase(), Digest::of((&*title, &*author, &*id)));
        let edition = texts.iter().fold(0, |hash, (path, text)| Digest::of((hash, &**path, &**text))) as u32;
        OwnGame { save_name, edition, texts, compiled_bytes: BTreeMap::new() }
    }

    /// Call before compiling a pattern, so that a long file that many use is not compiled without end.
    pub(super) fn check_room_for(&mut self, path: &str) -> Result<(), Vec<Problem>> {
        self.compiled_bytes.remove(path);
        if self.compiled_bytes.values().sum::<usize>() > MAX_ALL_TEXT_BYTES {
            let limit = grouped(MAX_ALL_TEXT_BYTES);
            return Err(problem(format!(
                "the game's patterns, each with the files that it uses, pass the limit of {limit} bytes"
            )));
        }
        Ok(())
    }

    pub(super) fn count_compiled(&mut self, path: &str, bytes: usize) {
        self.compiled_bytes.insert(path.to_owned(), bytes);
    }
}

pub(super) fn check_pattern(program: &Program) -> Result<(), Vec<Problem>> {
    let cause = || {
        format!("in a game, a pattern's `run` has a limit of about {} loops, nested or side by side", MAX_REGISTERS / 8)
    };
    if program.run.registers > MAX_REGISTERS { Err(problem(cause())) } else { Ok(()) }
}

pub(super) fn check_stage(stage: &Stage) -> Result<(), Vec<Problem>> {
    let squads = stage.acts.iter().flat_map(Act::squads);
    let count: usize = squads.map(|squad| squad.count as usize * squad.flips.len()).sum();
    let limit = grouped(MAX_ENEMIES_IN_STAGE);
    let cause =
        || format!("its squads have {} enemies, which passes a game's limit of {limit} in a stage", grouped(count));
    if count > MAX_ENEMIES_IN_STAGE { Err(problem(cause())) } else { Ok(()) }
}
