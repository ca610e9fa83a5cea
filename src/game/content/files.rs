//! All of a game's files together.

use super::{EnemyKinds, GameFile, Horde, Known, ShipKind, ShipKinds, Stage, Tuning};
use crate::engine::{
    Programs,
    pattern::{GameNames, Program},
};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Default)]
pub struct Content {
    pub game: GameFile,
    /// Whether each stage's `next` says what follows it. Otherwise `game.ron` does.
    pub follows_next: bool,
    pub names: GameNames,
    pub horde: Option<Arc<Horde>>,
    pub patterns: Programs,
    pub tuning: Tuning,
    pub ships: ShipKinds,
    /// One of `ships`, which the player has chosen in place of the game's first.
    pub chosen_ship: Option<String>,
    /// The patterns of the horde's weapons that the player has yet to unlock.
    pub locked_weapons: Vec<String>,
    pub enemies: EnemyKinds,
    /// By scene name, as in `stage1`.
    pub stages: BTreeMap<String, Arc<Stage>>,
    /// What each of the above was last read from, by path.
    pub sources: BTreeMap<String, Arc<Source>>,
}

/// All that is needed to read a file again.
#[derive(PartialEq)]
pub struct Source {
    pub text: String,
    /// The other files that it was read with, by path: those that a pattern uses, the shipped enemies that a game adds
    /// to, or the fonts that `game.ron` may name, which have no text.
    pub used: Vec<(String, String)>,
}

impl Source {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.used.iter().map(|(_, text)| text.as_str()).chain([self.text.as_str()])
    }
}

impl Content {
    pub fn first_stage(&self) -> &str {
        &self.game.stages[0]
    }

    /// The stages of the story, by scene name.
    pub fn story(&self) -> Vec<(&str, &Arc<Stage>)> {
        if !self.follows_next {
            return self.game.stages.iter().map(|name| (name.as_str(), &self.stages[name])).collect();
        }
        // It ends at a stage whose `next` is missing, or has been played.
        let (mut story, mut next) = (Vec::new(), Some(self.first_stage()));
        while let Some((name, stage)) = next.and_then(|name| self.stages.get_key_value(name)) {
            story.push((name.as_str(), stage));
            next = stage.next.as_deref().filter(|next| story.iter().all(|(played, _)| played != next));
        }
        story
    }

    /// A shipped stage that is not played, because the story ends before it at a stage that has no `next`.
    pub fn first_stage_left_out(&self) -> Option<&str> {
        let story = self.story();
        let is_cut_short = self.follows_next && story.last().is_some_and(|(_, stage)| stage.next.is_none());
        let is_left_out = |name: &&String| story.iter().all(|(played, _)| played != name);
        self.game.stages.iter().find(is_left_out).filter(|_| is_cut_short).map(String::as_str)
    }

    /// The story, and then the other stages whose scene names pass `is_wanted`.
    pub fn story_and(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<(&str, &Arc<Stage>)> {
        let story = self.story();
        let others = self.stages.iter().map(|(name, stage)| (name.as_str(), stage));
        let others = others.filter(|&(name, _)| story.iter().all(|&(told, _)| told != name) && is_wanted(name));
        story.iter().copied().chain(others).collect()
    }

    /// The stem of the file of the ship that is flown.
    pub fn ship_name(&self) -> &str {
        self.chosen_ship.as_ref().unwrap_or(&self.game.ships[0])
    }

    pub fn ship(&self) -> &Arc<ShipKind> {
        &self.ships[self.ship_name()]
    }

    pub fn known(&self) -> Known<'_> {
        Known { patterns: &self.patterns, enemies: &self.enemies, ships: &self.ships, names: &self.names }
    }

    pub fn horde(&self) -> &Arc<Horde> {
        self.horde.as_ref().expect("a shipped one is loaded first, and never unloaded")
    }

    /// `path` must be shipped or have been read by `pattern_path`. Programs are never unloaded.
    pub fn pattern(&self, path: &str) -> &Arc<Program> {
        &self.patterns[path]
    }
}
