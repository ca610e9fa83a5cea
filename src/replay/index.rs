//! Plays a replay through ahead of its viewer, to find what happens when, and to keep checkpoints to seek from.

use super::contents::Replay;
use crate::game::{Game, RunEvent};
use crate::timeline::{Checkpoint, Checkpoints};

/// A stress scene's ship is hit on every tick, and those are one mark.
const STEPS_BETWEEN_HITS: u32 = 30;
const MAX_MARKS: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind {
    Stage,
    /// A boss's attack, or one of the horde's events.
    Attack,
    Hit,
    Bomb,
}

pub struct Mark {
    pub step: u32,
    pub kind: MarkKind,
    pub name: String,
}

pub struct Index {
    /// In order.
    pub marks: Vec<Mark>,
    /// Why it has stopped short of the replay's end.
    pub failure: Option<String>,
    game: Game,
    steps: u32,
    checkpoints: Checkpoints,
    /// As of the last step.
    scene: String,
    attack: Option<usize>,
}

impl Index {
    pub fn new(first: &Game, max_bytes: usize) -> Index {
        let (game, checkpoints) = (first.clone(), Checkpoints::new(first, max_bytes));
        Index { marks: Vec::new(), failure: None, game, steps: 0, checkpoints, scene: String::new(), attack: None }
    }

    /// How many steps it has played, and the game after them.
    pub fn reached(&self) -> (u32, &Game) {
        (self.steps, &self.game)
    }

    pub fn is_finished(&self, replay: &Replay) -> bool {
        self.steps == replay.steps() || self.failure.is_some()
    }

    pub fn before(&self, step: u32) -> &Checkpoint {
        self.checkpoints.before(step)
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    /// Plays one step. Call until it `is_finished`.
    pub fn advance(&mut self, replay: &Replay) {
        let before = self.game.run().tally;
        self.failure = replay.play_step(&mut self.game, self.steps).err();
        if self.failure.is_some() {
            return;
        }
        self.steps += 1;
        self.checkpoints.add_if_due(self.steps, &self.game);
        let (run, status, step) = (self.game.run(), self.game.status(), self.steps);
        let was_just_hit = |mark: &Mark| mark.kind == MarkKind::Hit && mark.step + STEPS_BETWEEN_HITS > step;
        let is_hit = run.tally.hits > before.hits && !self.marks.last().is_some_and(was_just_hit);
        let mut mark = |kind, name: &str| {
            self.marks.extend((self.marks.len() < MAX_MARKS).then(|| Mark { step, kind, name: name.to_owned() }));
        };
        if let Some(stage) = &status.stage {
            if stage.scene != self.scene {
                self.scene = stage.scene.to_owned();
                mark(MarkKind::Stage, status.title);
            }
            let is_new = std::mem::replace(&mut self.attack, stage.attack_number) != stage.attack_number;
            if let Some(boss) = status.boss.as_ref().filter(|_| is_new) {
                mark(MarkKind::Attack, if boss.attack.is_empty() { boss.name } else { boss.attack });
            }
        }
        let has_event = run.events.iter().any(|event| event.kind == RunEvent::EventBegan);
        if let Some((name, _)) = status.horde.and_then(|horde| horde.last_event()).filter(|_| has_event) {
            mark(MarkKind::Attack, name);
        }
        if is_hit {
            mark(MarkKind::Hit, &format!("Hit by {}", run.last_hit.as_ref().map_or("something", |hit| hit.name())));
        }
        if run.tally.bombs > before.bombs {
            mark(MarkKind::Bomb, "Bomb");
        }
    }
}
