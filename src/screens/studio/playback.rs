//! Plays, pauses, loops and seeks the studio's timeline. A seek is spread over as many frames as it needs.

use crate::game::Game;
use crate::platform;
use crate::screens::context::Context;
use crate::screens::session::{Pilot, Session};

/// A seek uses at most this much of each frame.
pub const FRAME_BUDGET_SECONDS: f64 = 0.008;
/// Ten minutes.
const MAX_TICKS: u32 = 36_000;
const MIN_TIMELINE_TICKS: u32 = 1800;
pub const SPEEDS: [f64; 4] = [1.0, 0.5, 0.25, 0.125];

/// The session keeps showing its old game until this one has reached `goal`.
struct Seek {
    game: Game,
    goal: u32,
}

#[derive(Default)]
pub struct Playback {
    pub is_paused: bool,
    /// The first and last ticks of the loop.
    pub loop_range: Option<(u32, u32)>,
    /// That of a stage or a boss's attack. A pattern's timeline grows as it plays.
    pub fixed_length: Option<u32>,
    seek: Option<Seek>,
    /// The CPU time that the last seek took.
    pub seek_seconds: f64,
}

impl Playback {
    /// Of the timeline as it is drawn, in ticks.
    pub fn length(&self, session: &Session) -> u32 {
        let played = session.timeline().samples().len() as u32;
        self.fixed_length.unwrap_or(played.next_multiple_of(600).max(MIN_TIMELINE_TICKS))
    }

    /// After this, play starts again from 0.
    fn last_tick(&self) -> u32 {
        self.fixed_length.unwrap_or(MAX_TICKS)
    }

    /// The current tick, or the goal of the seek that is under way.
    pub fn tick(&self, session: &Session) -> u32 {
        self.seek.as_ref().map_or(session.game().arena().tick, |seek| seek.goal)
    }

    pub fn time_text(&self, session: &Session) -> String {
        let tick = self.tick(session);
        format!("{}:{:02}.{:02}", tick / 3600, tick / 60 % 60, tick % 60 * 100 / 60)
    }

    /// The tick that the seek has reached, while there is one.
    pub fn seek_progress(&self) -> Option<u32> {
        self.seek.as_ref().map(|seek| seek.game.arena().tick)
    }

    /// Starts from whichever is nearest: a checkpoint, the session's game, or a seek that is under way.
    pub fn seek(&mut self, goal: u32, session: &Session) {
        let goal = goal.min(self.last_tick().max(self.tick(session)));
        let checkpoint = session.timeline().before(goal);
        let is_nearer = |game: &Game| (checkpoint.arena().tick..=goal).contains(&game.arena().tick);
        let game = match self.seek.take() {
            Some(seek) if is_nearer(&seek.game) => seek.game,
            // During a seek the session's game may predate an edit to the file, so it is not used then.
            None if is_nearer(session.game()) => session.game().clone(),
            _ => checkpoint.clone(),
        };
        (self.seek, self.seek_seconds) = (Some(Seek { game, goal }), 0.0);
    }

    /// Replays the recorded inputs from a new `start`, up to the current tick.
    pub fn restart_from(&mut self, start: Game, session: &mut Session) {
        (self.seek, self.seek_seconds) = (Some(Seek { game: start.clone(), goal: self.tick(session) }), 0.0);
        session.timeline_mut().restart_from(start);
    }

    fn continue_seek(&mut self, session: &mut Session, context: &Context) {
        let (Some(Seek { game, goal }), Some(timeline)) = (&mut self.seek, &mut session.timeline) else { return };
        let start = platform::seconds();
        game.set_options(context.engine);
        while game.arena().tick < *goal && platform::seconds() < start + FRAME_BUDGET_SECONDS {
            timeline.step(game, |game| match &mut session.pilot {
                Pilot::Auto => session.autopilot.decide(game),
                _ => session.ui_input,
            });
        }
        self.seek_seconds += platform::seconds() - start;
        if let Some(seek) = self.seek.take_if(|seek| seek.game.arena().tick == seek.goal) {
            session.replace_game(seek.game);
        }
    }

    pub fn update(&mut self, session: &mut Session, context: &mut Context) {
        let (first, last) =
            self.loop_range.unwrap_or((0, if context.is_stepping { u32::MAX } else { self.last_tick() }));
        if self.seek.is_none() && !self.is_paused && session.game().arena().tick >= last {
            self.seek(first, session);
        }
        if self.seek.is_some() || self.is_paused {
            self.continue_seek(session, context);
            session.is_still = true;
            context.controls.clear_pending();
        } else {
            session.last_tick = last;
            session.advance(context);
        }
    }

    pub fn set_loop_start(&mut self, tick: u32) {
        let last = self.loop_range.map(|(_, last)| last).filter(|&last| last > tick);
        self.loop_range = Some((tick, last.unwrap_or(tick + 240)));
    }

    pub fn set_loop_end(&mut self, tick: u32) {
        let first = self.loop_range.map(|(first, _)| first).filter(|&first| first < tick);
        self.loop_range = Some((first.unwrap_or(0), tick.max(1)));
    }
}
