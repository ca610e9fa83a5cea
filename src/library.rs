//! The game's files: the shipped ones, those that override them, and the last good version of each.

use crate::{
    pattern,
    platform::Change,
    problem::{FileProblem, Problem, stem},
    ron,
    sim::{
        content::{Content, Horde, Stage, Tuning, read_enemies},
        scenes::Target,
    },
};
use include_dir::{Dir, include_dir};
use std::{collections::BTreeMap, path::Path, rc::Rc};

static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const TUNING: &str = "assets/tuning.ron";
const HORDE: &str = "assets/horde.ron";
const ENEMIES: &str = "assets/enemies.ron";

/// What a file is, by where it lies. They load in this order, as each may name those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Pattern,
    Tuning,
    Enemies,
    Stage,
    Horde,
    Shader,
}

impl FileKind {
    pub fn of(path: &str) -> FileKind {
        let path = Path::new(path);
        match path.parent() {
            _ if path.ends_with(TUNING) => FileKind::Tuning,
            _ if path.ends_with(ENEMIES) => FileKind::Enemies,
            _ if path.ends_with(HORDE) => FileKind::Horde,
            Some(folder) if folder.ends_with("assets/stages") => FileKind::Stage,
            Some(folder) if folder.ends_with("assets/shaders") => FileKind::Shader,
            _ => FileKind::Pattern,
        }
    }
}

pub struct Library {
    content: Rc<Content>,
    /// The latest text of each file, good or not, to be read again when what it names changes.
    texts: BTreeMap<String, String>,
    problems: BTreeMap<String, Vec<FileProblem>>,
}

fn embedded(folder: &str, dir: &Dir, files: &mut BTreeMap<String, String>) {
    for file in dir.files() {
        let path = format!("{folder}/{}", file.path().to_string_lossy());
        // An editor's backup in the source tree is no part of the game.
        if path.ends_with(".ron") || FileKind::of(&path) == FileKind::Shader {
            files.insert(path, String::from_utf8_lossy(file.contents()).into_owned());
        }
    }
    dir.dirs().for_each(|dir| embedded(folder, dir, files));
}

impl Library {
    pub fn shipped() -> Library {
        let mut texts = BTreeMap::new();
        embedded("patterns", &PATTERNS, &mut texts);
        embedded("assets", &ASSETS, &mut texts);
        let mut library = Library { content: Rc::default(), texts: BTreeMap::new(), problems: BTreeMap::new() };
        library.update(texts.into_iter().map(|(path, text)| Change { path, text: Ok(text) }).collect());
        library
    }

    pub fn content(&self) -> &Rc<Content> {
        &self.content
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.texts.get(path).map(String::as_str)
    }

    /// Those of every file that is broken or gone.
    pub fn problems(&self) -> impl Iterator<Item = &FileProblem> {
        self.problems.values().flatten()
    }

    pub fn problems_of(&self, path: &str) -> &[FileProblem] {
        self.problems.get(path).map_or(&[], Vec::as_slice)
    }

    /// Those of the files that `target` is made from.
    pub fn problems_for<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = &'a FileProblem> {
        let patterns = target.patterns(&self.content);
        self.problems().filter(move |problem| match (FileKind::of(&problem.path), target) {
            (FileKind::Pattern, _) => patterns.contains(&problem.path.as_str()),
            (FileKind::Tuning, _) | (FileKind::Horde, Target::Horde) | (FileKind::Stage, Target::Story) => true,
            (FileKind::Enemies, _) => target.is_a_game(),
            (FileKind::Stage, Target::Stage(name) | Target::Attack(name, _)) => stem(&problem.path) == name,
            _ => false,
        })
    }

    /// Gives a file that has never compiled an empty pattern to run until it does.
    pub fn stand_in_for(&mut self, path: &str) {
        if let (false, Ok(empty)) = (self.content.patterns.contains_key(path), pattern::compile(path, "(run: [])")) {
            Rc::make_mut(&mut self.content).patterns.insert(path.to_owned(), Rc::new(empty));
        }
    }

    /// Takes in changed files. One that is broken or gone leaves its last good version in place.
    pub fn update(&mut self, changes: Vec<Change>) {
        let mut to_read = Vec::new();
        for Change { path, text } in changes {
            match text {
                Ok(text) => {
                    to_read.push((FileKind::of(&path), path.clone()));
                    self.texts.insert(path, text);
                }
                Err(problem) => {
                    self.texts.remove(&path);
                    self.report(&path, vec![problem]);
                }
            }
        }
        // A stage or the horde holds its enemies, and a broken asset may have lacked only a file that has now come.
        let enemies_changed = to_read.iter().any(|(kind, _)| *kind == FileKind::Enemies);
        for (kind, path) in self.texts.keys().map(|path| (FileKind::of(path), path)) {
            let may_have_lacked = kind != FileKind::Pattern && self.problems.contains_key(path);
            if may_have_lacked || (matches!(kind, FileKind::Stage | FileKind::Horde) && enemies_changed) {
                to_read.push((kind, path.clone()));
            }
        }
        to_read.sort();
        to_read.dedup();
        for (kind, path) in to_read {
            match self.read(kind, &path) {
                Ok(()) => drop(self.problems.remove(&path)),
                Err(problems) => self.report(&path, problems),
            }
        }
    }

    fn report(&mut self, path: &str, problems: Vec<Problem>) {
        self.problems.insert(path.to_owned(), problems.into_iter().map(|problem| problem.in_file(path)).collect());
    }

    fn read(&mut self, kind: FileKind, path: &str) -> Result<(), Vec<Problem>> {
        let Some(text) = self.texts.get(path) else {
            return Err(self.problems_of(path).iter().map(|p| p.problem.clone()).collect());
        };
        let content = Rc::make_mut(&mut self.content);
        match kind {
            FileKind::Pattern => drop(content.patterns.insert(path.to_owned(), Rc::new(pattern::compile(path, text)?))),
            FileKind::Tuning => content.tuning = ron::read(text, |root| Tuning::read(root, &content.patterns))?,
            FileKind::Enemies => content.enemies = ron::read(text, |root| read_enemies(root, &content.patterns))?,
            FileKind::Stage => {
                let stage = ron::read(text, |root| Stage::read(root, content))?;
                content.stages.insert(stem(path).to_owned(), Rc::new(stage));
            }
            FileKind::Horde => content.horde = Some(Rc::new(ron::read(text, |root| Horde::read(root, content))?)),
            // Only a window can compile these.
            FileKind::Shader => {}
        }
        Ok(())
    }
}
