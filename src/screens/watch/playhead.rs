//! Where a viewer is in a replay: playing, paused, or seeking over as many frames as that needs.

use crate::game::Game;
use crate::platform;
use crate::replay::{Index, MarkKind, Replay};
use crate::screens::{context::Context, session::Session};
use crate::timeline::MAX_BYTES;

/// Of each frame. Nothing moves during a seek, so that may have more.
const INDEX_SECONDS: f64 = 0.006;
const SEEK_SECONDS: f64 = 0.03;
/// With `--frames`, whose pictures must not depend on the machine, the index plays this many steps in a frame.
const INDEX_STEPS: u32 = 4000;
/// Going back to a mark passes over one that is this near, so that pressing twice goes back two.
const STEPS_PAST_MARK: u32 = 45;
/// A viewer who goes to a hit wants to see it coming.
const STEPS_BEFORE_HIT: u32 = 120;

/// The session keeps showing its old game until this one has reached `goal`.
struct Seek {
    game: Game,
    step: u32,
    goal: u32,
}

pub struct Playhead {
    pub index: Index,
    pub is_paused: bool,
    /// Why it cannot be played past `last_step`.
    pub failure: Option<String>,
    pub last_step: u32,
    /// How many steps the session's game has played.
    step: u32,
    seek: Option<Seek>,
    /// The CPU time that the last seek took.
    pub seek_seconds: f64,
}

impl Playhead {
    pub fn new(replay: &Replay, first: &Game) -> Playhead {
        let (index, last_step) = (Index::new(first, MAX_BYTES), replay.steps());
        Playhead { index, is_paused: false, failure: None, last_step, step: 0, seek: None, seek_seconds: 0.0 }
    }

    /// The step that is shown.
    pub fn shown(&self) -> u32 {
        self.step
    }

    /// The same, or the goal of the seek that is under way.
    pub fn wanted(&self) -> u32 {
        self.seek.as_ref().map_or(self.step, |seek| seek.goal)
    }

    /// The step that a seek has reached, while there is one.
    pub fn seek_progress(&self) -> Option<u32> {
        let indexed = self.index.reached().0;
        self.seek.as_ref().map(|seek| if indexed < seek.goal { seek.step.max(indexed) } else { seek.step })
    }

    /// Starts from whichever is nearest: a checkpoint, the session's game, or a seek that is under way.
    pub fn seek(&mut self, goal: u32, session: &Session) {
        let goal = goal.min(self.last_step);
        let checkpoint = self.index.before(goal);
        let is_nearer = |step: u32| (checkpoint.step..=goal).contains(&step);
        let (step, game) = match self.seek.take() {
            Some(seek) if is_nearer(seek.step) => (seek.step, seek.game),
            _ if is_nearer(self.step) => (self.step, session.game().clone()),
            _ => (checkpoint.step, checkpoint.game.clone()),
        };
        (self.seek, self.seek_seconds) = (Some(Seek { game, step, goal }), 0.0);
    }

    pub fn seek_mark(&mut self, is_forward: bool, session: &Session) {
        let now = self.wanted();
        let lead = |kind| if matches!(kind, MarkKind::Hit | MarkKind::Bomb) { STEPS_BEFORE_HIT } else { 0 };
        let stops = self.index.marks.iter().map(|mark| mark.step.saturating_sub(lead(mark.kind)));
        let goal = match is_forward {
            true => stops.filter(|&stop| stop > now.max(1)).min().unwrap_or(self.index.reached().0.max(now)),
            false => stops.filter(|&stop| stop + STEPS_PAST_MARK < now).max().unwrap_or(0),
        };
        self.seek(goal, session);
    }

    /// Nothing after the last checksum that agreed can be trusted.
    fn fail(&mut self, cause: String, step: u32, replay: &Replay) {
        (self.failure, self.last_step, self.seek) = (Some(cause), replay.checked_before(step), None);
    }

    fn continue_seek(&mut self, replay: &Replay, session: &mut Session, context: &Context) {
        let (Some(seek), start) = (&mut self.seek, platform::seconds()) else { return };
        seek.game.set_options(context.engine);
        while seek.step < seek.goal && (context.is_stepping || platform::seconds() < start + SEEK_SECONDS) {
            // Past the index, the index does the seeking, so that nothing is played twice.
            if (seek.step..seek.goal).contains(&self.index.reached().0) && self.index.failure.is_none() {
                self.index.advance(replay);
                if self.index.reached().0 == seek.goal {
                    (seek.step, seek.game) = (seek.goal, self.index.reached().1.clone());
                }
                continue;
            }
            if let Err(cause) = replay.play_step(&mut seek.game, seek.step) {
                let step = seek.step;
                return self.fail(cause, step, replay);
            }
            seek.step += 1;
        }
        self.seek_seconds += platform::seconds() - start;
        if let Some(seek) = self.seek.take_if(|seek| seek.step == seek.goal) {
            self.step = seek.step;
            session.replace_game(seek.game);
            session.edit_game().set_options(context.engine);
        }
    }

    fn continue_index(&mut self, replay: &Replay, context: &Context) {
        let (end, last_step) = (platform::seconds() + INDEX_SECONDS, self.index.reached().0 + INDEX_STEPS);
        let has_time =
            |index: &Index| if context.is_stepping { index.reached().0 < last_step } else { platform::seconds() < end };
        while !self.index.is_finished(replay) && has_time(&self.index) {
            self.index.advance(replay);
        }
    }

    fn play_step(&mut self, replay: &Replay, session: &mut Session, context: &mut Context) -> Result<(), String> {
        if replay.has_edits_before(self.step) {
            replay.apply_edits(session.edit_game(), self.step)?;
        }
        session.tick_with(replay.inputs[self.step as usize], context);
        replay.verify(session.game(), self.step + 1)
    }

    pub fn update(&mut self, replay: &Replay, session: &mut Session, context: &mut Context) {
        if self.seek.is_some() {
            self.continue_seek(replay, session, context);
        } else {
            self.continue_index(replay, context);
        }
        if let Some(cause) = self.index.failure.clone().filter(|_| self.failure.is_none()) {
            self.fail(cause, self.index.reached().0, replay);
        }
        if self.seek.is_none() && self.step > self.last_step {
            self.seek(self.last_step, session);
        }
        self.is_paused |= self.wanted() == self.last_step;
        if self.is_paused || self.seek.is_some() {
            return session.is_still = true;
        }
        session.advance_by(context, |session, context| {
            let played = self.play_step(replay, session, context);
            played.err().into_iter().for_each(|cause| self.fail(cause, self.step, replay));
            self.step += 1;
            self.step < self.last_step
        });
    }
}
