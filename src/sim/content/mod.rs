//! The files that a world is made from, as data.

mod enemies;
mod horde;
mod path;
mod stage;
mod tuning;

pub use enemies::{EnemyKind, Hull, read_enemies};
pub use horde::{Breed, Horde, SHIP_PARAMS, Upgrade};
pub use path::Path;
pub use stage::{Act, Attack, Boss, Squad, Stage};
pub use tuning::Tuning;

use crate::{pattern::Program, problem::unknown, ron::Cursor};
use glam::{Vec2, vec2};
use std::{collections::BTreeMap, rc::Rc};

/// By path, as in `patterns/weapons/wide.ron`.
pub type Patterns = BTreeMap<String, Rc<Program>>;

#[derive(Clone, Default)]
pub struct Content {
    pub horde: Option<Rc<Horde>>,
    pub patterns: Patterns,
    pub tuning: Tuning,
    pub enemies: BTreeMap<String, Rc<EnemyKind>>,
    /// By scene name, as in `stage1`.
    pub stages: BTreeMap<String, Rc<Stage>>,
}

/// Where the story begins.
pub const FIRST_STAGE: &str = "stage1";

impl Content {
    /// The stages of the story, by scene name. It ends at one whose `next` is missing, or has been played.
    pub fn story(&self) -> Vec<(&str, &Rc<Stage>)> {
        let (mut story, mut next) = (Vec::new(), Some(FIRST_STAGE));
        while let Some((name, stage)) = next.and_then(|name| self.stages.get_key_value(name)) {
            story.push((name.as_str(), stage));
            next = stage.next.as_deref().filter(|next| story.iter().all(|(played, _)| played != next));
        }
        story
    }

    pub fn horde(&self) -> &Rc<Horde> {
        self.horde.as_ref().expect("a shipped one is loaded first, and never unloaded")
    }

    /// `path` must be shipped or have been read by `pattern_path`. Patterns are never unloaded.
    pub fn pattern(&self, path: &str) -> &Rc<Program> {
        &self.patterns[path]
    }
}

/// The entry of `known` that the text here names.
fn named<'a, T>(cursor: Cursor, kind: &str, known: &'a BTreeMap<String, T>) -> Option<&'a T> {
    let found = known.get(cursor.text());
    if let (None, Some(name)) = (found, cursor.as_text()) {
        cursor.report(|| unknown(kind, name, &known.keys().map(String::as_str).collect::<Vec<_>>()));
    }
    found
}

fn pattern_path(cursor: Cursor, patterns: &Patterns) -> String {
    named(cursor, "pattern", patterns).map(|program| program.path.clone()).unwrap_or_default()
}

const FARTHEST: f32 = 10_000.0;
/// An hour.
const LONGEST: u32 = 216_000;

fn coordinate(cursor: Cursor) -> f32 {
    cursor.within(-FARTHEST..=FARTHEST)
}

fn point(cursor: Cursor) -> Vec2 {
    let [x, y] = cursor.items("(x, y)").map(coordinate);
    vec2(x, y)
}

fn ticks(cursor: Cursor) -> u32 {
    cursor.whole(0..=LONGEST)
}
