//! Copies of a game, evenly spaced over all that has been played, in bounded memory.

use crate::game::Game;
use crate::platform::heap;

/// All the checkpoints of one game together take no more than this.
pub const MAX_BYTES: usize = 128 << 20;
const INITIAL_INTERVAL: u32 = 60;

pub struct Checkpoint {
    /// How many inputs the game has been given.
    pub step: u32,
    pub game: Game,
    pub bytes: usize,
}

impl Checkpoint {
    pub fn of(step: u32, game: &Game) -> Checkpoint {
        let before = heap::usage().bytes;
        let game = game.clone();
        Checkpoint { step, game, bytes: (heap::usage().bytes - before) as usize + size_of::<Checkpoint>() }
    }
}

pub struct Checkpoints {
    /// It is always kept, and does not count toward `max_bytes`.
    start: Checkpoint,
    later: Vec<Checkpoint>,
    /// Steps between two of them.
    interval: u32,
    max_bytes: usize,
}

impl Checkpoints {
    pub fn new(start: &Game, max_bytes: usize) -> Checkpoints {
        Checkpoints { start: Checkpoint::of(0, start), later: Vec::new(), interval: INITIAL_INTERVAL, max_bytes }
    }

    pub fn restart_from(&mut self, start: &Game) {
        *self = Checkpoints::new(start, self.max_bytes);
    }

    pub fn forget_after(&mut self, step: u32) {
        self.later.retain(|checkpoint| checkpoint.step <= step);
    }

    pub fn bytes(&self) -> usize {
        self.later.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    /// Call after each new step. Every other checkpoint is dropped while they exceed `max_bytes`.
    pub fn add_if_due(&mut self, step: u32, game: &Game) {
        if step.is_multiple_of(self.interval) {
            self.later.push(Checkpoint::of(step, game));
            while self.bytes() > self.max_bytes {
                self.interval *= 2;
                self.later.retain(|checkpoint| checkpoint.step.is_multiple_of(self.interval));
            }
        }
    }

    /// The latest one at or before `step`.
    pub fn before(&self, step: u32) -> &Checkpoint {
        self.later.iter().rfind(|checkpoint| checkpoint.step <= step).unwrap_or(&self.start)
    }
}
