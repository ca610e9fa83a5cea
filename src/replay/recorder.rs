//! Makes a replay of a game as it is played.

use super::contents::{Replay, checksum};
use super::files::HeldFiles;
use super::limits::{MAX_EDITS_TIMES_FILES, MAX_STEPS};
use super::rewind::RecentPast;
use super::start::Start;
use crate::game::{Game, Input, content::Content};
use std::sync::Arc;

const STEPS_BETWEEN_CHECKSUMS: u32 = 60;
/// A checksum reads every entity, so with more than this many they are four times as far apart.
const MANY_ENTITIES: usize = 20_000;
/// Of a wait for a card or a continue, a replay keeps this much.
const MAX_WAITING_STEPS: u32 = 90;
/// A game that is won ticks on under its results. A replay keeps this much of that.
const TICKS_AFTER_END: u32 = 300;

pub struct Recorder {
    pub replay: Replay,
    /// Goes up whenever steps are taken back.
    pub rewinds: u32,
    files: HeldFiles,
    /// Only if it can be rewound.
    past: Option<RecentPast>,
    /// The game's tick after the last step, and how many steps have not moved it on.
    tick: u32,
    waiting_steps: u32,
    /// Whether the game has gone on without it, past its end or a limit.
    has_stopped: bool,
}

impl Recorder {
    /// `game` has had no tick yet.
    pub fn begin(start: Start, game: &Game) -> Recorder {
        let mut held = HeldFiles::default();
        let files = held.update(&start.target, &game.run().content);
        let (inputs, edits, checksums, summary) = Default::default();
        Recorder { files: held, ..Recorder::go_on(Replay { start, files, inputs, edits, checksums, summary }, game) }
    }

    /// `game` is the one at the end of `replay`.
    pub fn go_on(replay: Replay, game: &Game) -> Recorder {
        let (files, tick) = (HeldFiles::default(), game.arena().tick);
        let mut recorder =
            Recorder { replay, rewinds: 0, files, past: None, tick, waiting_steps: 0, has_stopped: false };
        recorder.add_checksum(game);
        recorder
    }

    /// Plays `inputs` on a copy of `first`, which has had no tick yet.
    pub fn replay_of(start: Start, first: &Game, inputs: impl IntoIterator<Item = Input>) -> Replay {
        let (mut recorder, mut game) = (Recorder::begin(start, first), first.clone());
        for input in inputs {
            game.tick(input, &mut ());
            recorder.add(input, &game);
        }
        recorder.add_checksum(&game);
        recorder.replay
    }

    /// Whether further ticks are being left out.
    pub fn is_idle(&self) -> bool {
        self.has_stopped || self.waiting_steps >= MAX_WAITING_STEPS
    }

    pub fn is_full(&self) -> bool {
        self.replay.steps() >= MAX_STEPS
    }

    /// Call after each tick.
    pub fn add(&mut self, input: Input, game: &Game) {
        let has_ticked = std::mem::replace(&mut self.tick, game.arena().tick) != self.tick;
        let is_waiting = !has_ticked && !input.resume && !input.reroll && input.choice.is_none();
        if self.has_stopped || is_waiting && self.is_idle() {
            return;
        }
        self.replay.inputs.push(input);
        self.waiting_steps = if is_waiting { self.waiting_steps + 1 } else { 0 };
        let steps = self.replay.steps();
        self.past.iter_mut().for_each(|past| past.add(steps, game));
        let is_over = self.is_full() || game.run().ended.is_some_and(|ended| self.tick >= ended + TICKS_AFTER_END);
        let interval = STEPS_BETWEEN_CHECKSUMS * if game.arena().entities.total() > MANY_ENTITIES { 4 } else { 1 };
        if is_over || self.is_idle() || steps >= self.replay.checked_steps() + interval {
            self.add_checksum(game);
        }
        self.has_stopped = is_over;
    }

    /// Call before the replay is written, so that it goes up to the last step.
    pub fn add_checksum(&mut self, game: &Game) {
        let (steps, Replay { checksums, summary, .. }) = (self.replay.steps(), &mut self.replay);
        if checksums.last().is_none_or(|&(last, _)| last < steps) {
            checksums.push((steps, checksum(game)));
            let run = game.run();
            (summary.points, summary.hits, summary.outcome) = (run.tally.score, run.tally.hits, run.outcome);
            summary.reached = game.status().reached();
        }
    }

    /// Gives `game` edited files, and records that. Nothing before it can then be rewound to.
    pub fn reload(&mut self, game: &mut Game, content: Arc<Content>) {
        self.add_checksum(game);
        let (files, steps) = (self.files.update(&self.replay.start.target, &content), self.replay.steps());
        self.has_stopped |= (self.replay.edits.len() + 1) * self.files.count() > MAX_EDITS_TIMES_FILES;
        game.reload(content);
        self.replay.edits.extend((!self.has_stopped).then_some((steps, files)));
        self.past = self.past.take().filter(|_| !self.has_stopped).map(|_| RecentPast::starting_at(steps, game));
    }

    pub fn allow_rewinding(&mut self, game: &Game) {
        self.past = Some(RecentPast::starting_at(self.replay.steps(), game));
    }

    /// How many steps ago the ship was last hit, if that can be undone.
    pub fn steps_since_hit(&self) -> Option<u32> {
        Some(self.replay.steps() - self.past.as_ref()?.last_hit()?)
    }

    pub fn can_rewind(&self) -> bool {
        self.past.as_ref().is_some_and(|past| past.first_step() < self.replay.steps())
    }

    /// The game of this many `steps` ago, or of as long ago as it still has. What followed is forgotten.
    pub fn rewind(&mut self, steps: u32) -> Option<Game> {
        let (can_rewind, replay) = (self.can_rewind(), &mut self.replay);
        let past = self.past.as_mut().filter(|_| can_rewind)?;
        let goal = replay.steps().saturating_sub(steps).max(past.first_step());
        let game = past.go_back_to(goal, |game, step| game.tick(replay.inputs[step as usize], &mut ()));
        // The first checkpoint was made after any edit at its step, so that edit stays.
        let edits = std::mem::take(&mut replay.edits);
        replay.truncate(goal);
        (replay.edits, replay.summary.is_practised) = (edits, true);
        (self.tick, self.waiting_steps, self.has_stopped) = (game.arena().tick, 0, false);
        self.rewinds += 1;
        Some(game)
    }
}
