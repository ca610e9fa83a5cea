//! The studio's timeline: the inputs of a run, and what came of them.

use super::checkpoints::Checkpoints;
use crate::game::{Game, Input};

/// The counts after one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    pub bullets: u32,
    /// `hits` and `damage` are totals so far.
    pub hits: u64,
    pub damage: u64,
}

pub struct Timeline {
    /// `inputs[0]` is the input of tick 1.
    inputs: Vec<Input>,
    /// `samples[0]` is the sample of tick 0. After an edit there may be fewer samples than inputs.
    samples: Vec<Sample>,
    checkpoints: Checkpoints,
    /// How many times recorded samples have been discarded, so that a reader can tell that its copy is stale.
    pub rewrites: u32,
}

impl Timeline {
    pub fn new(start: &Game, max_bytes: usize) -> Timeline {
        let checkpoints = Checkpoints::new(start, max_bytes);
        Timeline { inputs: Vec::new(), samples: vec![Sample::default()], checkpoints, rewrites: 0 }
    }

    /// Keeps the inputs, to be replayed from a new starting game.
    pub fn restart_from(&mut self, start: Game) {
        self.forget_outcomes_after(0);
        self.checkpoints.restart_from(&start);
    }

    /// Call straight after `restart_from`. Gives the inputs that it had.
    pub fn replace_inputs(&mut self, inputs: Vec<Input>) -> Vec<Input> {
        std::mem::replace(&mut self.inputs, inputs)
    }

    fn forget_outcomes_after(&mut self, tick: u32) {
        self.samples.truncate(tick as usize + 1);
        self.checkpoints.forget_after(tick);
        self.rewrites += 1;
    }

    pub fn forget_after(&mut self, tick: u32) {
        if self.inputs.len() > tick as usize {
            self.inputs.truncate(tick as usize);
            self.forget_outcomes_after(tick);
        }
    }

    /// The recorded input that follows `tick`, if any. If the player takes over, later inputs are discarded.
    pub fn replay(&mut self, tick: u32, takes_over: bool) -> Option<Input> {
        if takes_over {
            self.forget_after(tick);
        }
        self.input_after(tick)
    }

    pub fn input_after(&self, tick: u32) -> Option<Input> {
        self.inputs.get(tick as usize).copied()
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    /// Call after every tick, whether it is new or is being replayed.
    pub fn record(&mut self, input: Input, game: &Game) {
        let (arena, run) = (game.arena(), game.run());
        if self.inputs.len() + 1 == arena.tick as usize {
            self.inputs.push(input);
        }
        if self.samples.len() == arena.tick as usize {
            let bullets = arena.entities.bullets() as u32;
            self.samples.push(Sample { bullets, hits: run.tally.hits, damage: arena.damage_dealt });
            self.checkpoints.add_if_due(arena.tick, game);
        }
    }

    /// The latest checkpoint at or before `tick`.
    pub fn before(&self, tick: u32) -> &Game {
        &self.checkpoints.before(tick).game
    }

    /// Runs one tick of `game`. Past the recorded inputs, `new_input` gives the next.
    pub fn step(&mut self, game: &mut Game, new_input: impl FnOnce(&Game) -> Input) {
        let input = self.input_after(game.arena().tick).unwrap_or_else(|| new_input(game));
        game.tick(input, &mut ());
        self.record(input, game);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Autopilot;
    use crate::game::tests::playing;
    use crate::timeline::MAX_BYTES;

    const FILE: &str = "patterns/starter.ron";

    fn seek(timeline: &mut Timeline, tick: u32) -> Game {
        let mut game = timeline.before(tick).clone();
        while game.arena().tick < tick {
            timeline.step(&mut game, |_| Input::default());
        }
        game
    }

    /// With the hash after each tick.
    fn recorded(max_bytes: usize) -> (Timeline, Vec<u64>) {
        let (mut game, mut autopilot) = (playing(FILE), Autopilot::default());
        let (mut timeline, mut hashes) = (Timeline::new(&game, max_bytes), vec![game.hash()]);
        for _ in 0..1500 {
            timeline.step(&mut game, |game| autopilot.decide(game));
            assert!(timeline.checkpoint_bytes() <= max_bytes);
            hashes.push(game.hash());
        }
        (timeline, hashes)
    }

    #[test]
    fn seeking_gives_the_state_that_playing_did_in_any_memory() {
        let mut random = fastrand::Rng::with_seed(1);
        let kept = [MAX_BYTES, 300_000, 0].map(|max_bytes| {
            let (mut timeline, hashes) = recorded(max_bytes);
            for tick in (0..20).map(|_| random.u32(..=1500)).chain([0, 60, 1500]) {
                assert_eq!(seek(&mut timeline, tick).hash(), hashes[tick as usize], "{tick} in {max_bytes}");
            }
            (1..=1500).filter(|&tick| timeline.before(tick).arena().tick == tick).count()
        });
        assert!(kept[0] == 25 && (1..13).contains(&kept[1]) && kept[2] == 0, "{kept:?}");
    }

    #[test]
    fn taking_over_forgets_the_old_future_and_an_edit_keeps_the_inputs() {
        let (mut timeline, hashes) = recorded(MAX_BYTES);
        let ship = seek(&mut timeline, 900).arena().player.body;
        timeline.restart_from(playing("patterns/gallery/rose.ron"));
        let edited = seek(&mut timeline, 900);
        assert!(edited.arena().player.body == ship && edited.hash() != hashes[900]);

        timeline.restart_from(playing(FILE));
        assert_eq!((seek(&mut timeline, 900).hash(), timeline.replay(400, true)), (hashes[900], None));
        assert_eq!((timeline.samples().len(), seek(&mut timeline, 400).hash()), (401, hashes[400]));
        assert_ne!(seek(&mut timeline, 900).hash(), hashes[900]);
    }
}
