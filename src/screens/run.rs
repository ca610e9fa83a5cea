//! What a player's run leaves in the saved files: how far it came, and its score.

use super::Shell;
use crate::{
    saves::Score,
    sim::{World, arena::Outcome, scenes::Target},
};

pub struct Run {
    /// With none, it leaves no score.
    scene: Option<String>,
    /// The high score when it began.
    pub best: Option<u64>,
    is_edited: bool,
    is_slowed: bool,
    /// How many of the library's updates have been looked at.
    edits_seen: Option<u64>,
    is_scored: bool,
}

impl Run {
    pub fn new(target: &Target, shell: &Shell) -> Run {
        let scene = match target {
            Target::Story => Some("story".to_owned()),
            Target::Horde => Some("horde".to_owned()),
            Target::Stage(scene) => Some(scene.clone()),
            _ => None,
        };
        let best = scene.as_ref().and_then(|scene| shell.saves.scores.best(scene, shell.difficulty));
        Run { scene, best, is_edited: false, is_slowed: false, edits_seen: None, is_scored: false }
    }

    /// What the scores will say of it, if anything.
    pub fn mark(&self) -> Option<&'static str> {
        [None, Some("edited"), Some("slowed"), Some("edited, slowed")]
            [usize::from(self.is_edited) + 2 * usize::from(self.is_slowed)]
    }

    /// Once a frame, while it is being played.
    pub fn follow(&mut self, target: &Target, world: &World, shell: &mut Shell) {
        let Some(scene) = &self.scene else { return };
        let (arena, status) = (world.arena(), world.status());
        if self.edits_seen.replace(shell.library.updates) != Some(shell.library.updates) {
            self.is_edited |= shell.library.is_edited(target);
        }
        self.is_slowed |= shell.saves.settings.speed < 100;
        if let Some(stage) = &status.stage
            && shell.saves.progress.attacks_reached(stage.scene) < Some(stage.attacks_reached)
        {
            shell.saves.progress.update(|progress| progress.reach(stage.scene, stage.attacks_reached));
        }
        // A game that is continued ends more than once, and each ending has its score.
        let is_over = arena.outcome != Outcome::Running;
        if !std::mem::replace(&mut self.is_scored, is_over) && is_over {
            let score = Score {
                scene: scene.clone(),
                difficulty: shell.difficulty,
                points: arena.tally.score,
                is_won: arena.outcome == Outcome::Won,
                reached: status.horde.map_or(status.title.to_owned(), |horde| format!("Level {}", horde.level)),
                continues: arena.tally.continues,
                is_edited: self.is_edited,
                is_slowed: self.is_slowed,
            };
            shell.saves.scores.update(|scores| scores.add(score));
        }
    }
}
