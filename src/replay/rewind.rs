//! The recent past of a run that is being practised, from which any moment of it can be had again at once.

use crate::game::Game;
use crate::timeline::Checkpoint;
use std::collections::VecDeque;

/// The oldest checkpoints are dropped to stay within this.
const MAX_BYTES: usize = 96 << 20;
const INTERVAL: u32 = 30;

pub struct RecentPast {
    /// From the oldest. There is always one.
    checkpoints: VecDeque<Checkpoint>,
    bytes: usize,
    /// The steps after which the ship had just been hit.
    hits: Vec<u32>,
    hits_seen: u64,
}

impl RecentPast {
    pub fn starting_at(step: u32, game: &Game) -> RecentPast {
        let (first, hits_seen) = (Checkpoint::of(step, game), game.run().tally.hits);
        RecentPast { bytes: first.bytes, checkpoints: [first].into(), hits: Vec::new(), hits_seen }
    }

    /// Call once `game` has played this many `steps`.
    pub fn add(&mut self, steps: u32, game: &Game) {
        let hits = game.run().tally.hits;
        self.hits.extend((std::mem::replace(&mut self.hits_seen, hits) < hits).then_some(steps));
        if steps.is_multiple_of(INTERVAL) {
            let checkpoint = Checkpoint::of(steps, game);
            self.bytes += checkpoint.bytes;
            self.checkpoints.push_back(checkpoint);
            while self.bytes > MAX_BYTES && self.checkpoints.len() > 1 {
                self.bytes -= self.checkpoints.pop_front().map_or(0, |oldest| oldest.bytes);
            }
        }
    }

    pub fn first_step(&self) -> u32 {
        self.checkpoints[0].step
    }

    pub fn last_hit(&self) -> Option<u32> {
        self.hits.last().copied()
    }

    /// Forgets what followed `steps`, which is no less than `first_step`. `play` gives a game the input of a step.
    pub fn go_back_to(&mut self, steps: u32, play: impl Fn(&mut Game, u32)) -> Game {
        self.checkpoints.retain(|checkpoint| checkpoint.step <= steps);
        self.hits.retain(|&hit| hit <= steps);
        let nearest = &self.checkpoints[self.checkpoints.len() - 1];
        let mut game = nearest.game.clone();
        (nearest.step..steps).for_each(|step| play(&mut game, step));
        (self.bytes, self.hits_seen) = (self.checkpoints.iter().map(|it| it.bytes).sum(), game.run().tally.hits);
        game
    }
}
