//! What a replay holds, and how a game is played from it.
//!
//! Its time is in steps, each of which is one `Input`. A step is a tick, unless the game is waiting for a choice.

use super::files::Files;
use super::start::Start;
use crate::engine::EngineOptions;
use crate::game::{Game, Input, Outcome, content::Content};
use std::sync::Arc;

#[derive(Clone)]
pub struct Replay {
    pub start: Start,
    pub(super) files: Files,
    pub inputs: Vec<Input>,
    /// These two are in order, each with the number of steps before it. A checksum comes before an edit at its step.
    pub(super) edits: Vec<(u32, Files)>,
    pub(super) checksums: Vec<(u32, u32)>,
    pub summary: Summary,
}

/// How the run stood at its last checksum, for lists. Nothing that is played depends on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub points: u64,
    pub hits: u64,
    pub outcome: Outcome,
    /// The name of the stage, or the horde's level.
    pub reached: String,
    /// When it began, in seconds since 1970 began. Commands write 0, so that the same run gives the same file.
    pub date: u32,
    pub is_edited: bool,
    pub is_slowed: bool,
    /// Whether it was rewound, taken over from a replay, or given a start of the player's choosing.
    pub is_practised: bool,
    /// Whether the autopilot or the solver flew any of it.
    pub is_automatic: bool,
}

impl Summary {
    pub fn marks(&self) -> impl Iterator<Item = &'static str> {
        let marks = [
            (self.is_edited, "edited"),
            (self.is_slowed, "slowed"),
            (self.is_practised, "practised"),
            (self.is_automatic, "automatic"),
        ];
        marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark))
    }
}

pub fn checksum(game: &Game) -> u32 {
    game.hash() as u32
}

impl Replay {
    pub fn steps(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// How many steps a file of it would have. Those after the last checksum are left out.
    pub fn checked_steps(&self) -> u32 {
        self.checksums.last().map_or(0, |&(step, _)| step)
    }

    /// The step of the last checksum at or before `step`.
    pub fn checked_before(&self, step: u32) -> u32 {
        self.checksums.iter().map(|&(at, _)| at).rfind(|&at| at <= step).unwrap_or(0)
    }

    /// Whether it was played from the files that `content` has, with no edit.
    pub fn is_of(&self, content: &Content) -> bool {
        self.files.match_those_of(content) && self.edits.iter().all(|(_, files)| files.sources.is_empty())
    }

    pub fn first_game(&self, options: EngineOptions) -> Result<Game, String> {
        let game = self.start.open(self.files.added_to(Content::default())?, options)?;
        self.verify(&game, 0)?;
        Ok(game)
    }

    fn edits_before(&self, step: u32) -> &[(u32, Files)] {
        let later = &self.edits[self.edits.partition_point(|&(at, _)| at < step)..];
        &later[..later.partition_point(|&(at, _)| at == step)]
    }

    pub fn has_edits_before(&self, step: u32) -> bool {
        !self.edits_before(step).is_empty()
    }

    /// Call before giving `game` the input of `step`, counted from 0.
    pub fn apply_edits(&self, game: &mut Game, step: u32) -> Result<(), String> {
        for (_, files) in self.edits_before(step) {
            let edited = files.added_to(Content::clone(&game.run().content));
            game.reload(Arc::new(edited.map_err(|cause| format!("at tick {}, {cause}", game.arena().tick))?));
        }
        Ok(())
    }

    /// Call once `game` has played this many `steps`.
    pub fn verify(&self, game: &Game, steps: u32) -> Result<(), String> {
        let found = self.checksums.binary_search_by_key(&steps, |&(at, _)| at);
        if found.is_ok_and(|index| self.checksums[index].1 != checksum(game)) {
            let cause = game.errors().next().map(|error| format!(", after this error: {error}")).unwrap_or_default();
            return Err(format!("it departs from its checksums at tick {}{cause}", game.arena().tick));
        }
        Ok(())
    }

    pub fn play_step(&self, game: &mut Game, step: u32) -> Result<(), String> {
        self.apply_edits(game, step)?;
        game.tick(self.inputs[step as usize], &mut ());
        self.verify(game, step + 1)
    }

    /// The game as it ends.
    pub fn play_through(&self, options: EngineOptions) -> Result<Game, String> {
        let mut game = self.first_game(options)?;
        (0..self.steps()).try_for_each(|step| self.play_step(&mut game, step))?;
        Ok(game)
    }

    /// Keeps only this many `steps`.
    pub fn truncate(&mut self, steps: u32) {
        self.inputs.truncate(steps as usize);
        self.edits.retain(|&(at, _)| at < steps);
        self.checksums.retain(|&(at, _)| at <= steps);
    }
}
