//! What the play screen holds, and how its run is played and kept.

use super::ghost::Ghost;
use super::replay_keeper::ReplayKeeper;
use super::rewinding::Rewinding;
use crate::game::{Difficulty, Outcome};
use crate::platform;
use crate::replay::Recorder;
use crate::screens::context::Context;
use crate::screens::controls::BACK;
use crate::screens::credits::Credits;
use crate::screens::horde::{HordeControls, achievements};
use crate::screens::input_guard::InputGuard;
use crate::screens::options::OptionsPage;
use crate::screens::score_keeper::ScoreKeeper;
use crate::screens::screen::Transition;
use crate::screens::session::Session;
use macroquad::prelude::KeyCode;

/// Asked before a run is given up for anything but a choice in the pause menu.
pub struct Question {
    pub heading: &'static str,
    pub answer: &'static str,
    pub transition: Transition,
}

pub struct Play {
    pub(super) session: Session,
    pub(super) difficulty: Difficulty,
    /// `None` if the autopilot has played any of the game, or it was taken over from a replay.
    pub(super) score_keeper: Option<ScoreKeeper>,
    pub(super) replay_keeper: ReplayKeeper,
    /// Only in practice.
    pub(super) rewinding: Option<Rewinding>,
    pub(super) ghost: Option<Ghost>,
    pub(super) restart: Transition,
    /// The menu entry that leads back to the screen that started this game.
    pub(super) exit: (&'static str, Transition),
    pub(super) is_paused: bool,
    pub(super) selected: usize,
    pub(super) options: Option<OptionsPage>,
    pub(super) question: Option<Question>,
    /// For the question and the game-over menu, which both open under a player's hands.
    pub(super) guard: InputGuard,
    /// Whether the line that last hit the ship is named. It is of use only to an author.
    pub(super) shows_source: bool,
    pub(super) horde: HordeControls,
    /// Whether the horde's build is shown in place of the menu.
    pub(super) shows_build: bool,
    /// For the story, until they have rolled or been skipped.
    pub(super) credits: Option<Credits>,
}

impl Play {
    pub(super) fn has_ended(&self) -> bool {
        self.session.game().run().ended.is_some()
    }

    /// Leaving the page stops the game too. Unless that also paused it, it resumes as soon as the user is back.
    pub(super) fn is_stopped(&self) -> bool {
        self.is_paused || (platform::is_user_away() && !self.has_ended())
    }

    pub(super) fn is_running(&self) -> bool {
        !self.is_stopped() && !self.has_ended()
    }

    pub(super) fn is_menu_open(&self) -> bool {
        self.is_stopped() || self.session.game().run().is_ready_for_ending(self.session.game().arena().tick)
    }

    pub(super) fn is_rolling_credits(&self) -> bool {
        self.credits.is_some() && self.session.game().run().outcome == Outcome::Won && self.is_menu_open()
    }

    /// Such as "edited, slowed".
    pub(super) fn marks(&self) -> String {
        Vec::from_iter(self.session.recorder.iter().flat_map(|recorder| recorder.replay.summary.marks())).join(", ")
    }

    /// Returns `transition` if there is no run to lose, which is one with a score to keep. Otherwise it pauses, and asks.
    pub(super) fn ask(
        &mut self,
        heading: &'static str,
        answer: &'static str,
        transition: Transition,
    ) -> Option<Transition> {
        if !self.score_keeper.as_ref().is_some_and(ScoreKeeper::keeps_scores) || self.has_ended() {
            return Some(transition);
        }
        self.set_paused(true);
        (self.question, self.options) = (Some(Question { heading, answer, transition }), None);
        None
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.selected) = (is_paused && !self.has_ended(), 0);
        if !self.has_ended() {
            (self.question, self.guard) = (None, InputGuard::default());
        }
    }

    /// Saves the score and the replay as they stand.
    pub(super) fn save(&mut self, context: &mut Context) {
        self.score_keeper.iter_mut().for_each(|keeper| keeper.save(self.session.game(), &mut context.saves));
        self.session.add_checksum();
        self.replay_keeper.write_journal(&self.session, &mut context.saves);
    }

    /// From here on it is practice. A score that it has already saved stays, with the replay that goes with that.
    pub(super) fn go_back(&mut self, steps: u32, context: &mut Context) {
        if !self.session.recorder.as_ref().is_some_and(Recorder::can_rewind) {
            return;
        }
        if let Some(keeper) = self.score_keeper.as_mut().filter(|keeper| !keeper.is_rewound) {
            if keeper.has_saved() {
                keeper.save(self.session.game(), &mut context.saves);
                self.replay_keeper.finish(&mut self.session, &mut context.saves);
                self.replay_keeper = ReplayKeeper::new(&self.session, &context.saves);
            }
            (keeper.is_practised, keeper.is_rewound) = (true, true);
        }
        self.session.rewind(steps);
        self.set_paused(false);
    }

    pub(super) fn update_game(&mut self, context: &mut Context) {
        let controls = &context.controls;
        let is_pause_pressed = controls.pressed(if self.is_paused { BACK } else { &[KeyCode::Escape] })
            || controls.pressed(&[KeyCode::Pause])
            || controls.pressed_unbound(KeyCode::P);
        let can_lose = self.session.game().run().mode.can_be_lost() && !context.autopilot && !context.is_stepping;
        let auto_pauses = (controls.is_unfocused || controls.pad.was_unplugged || controls.has_left_full_screen)
            && can_lose
            && !self.is_paused;
        let was_stopped = self.is_stopped();
        if (is_pause_pressed && self.options.is_none()) || auto_pauses {
            self.set_paused(!self.is_paused);
        }
        if was_stopped || self.is_stopped() {
            // A page can be closed without warning, and a paused game may never be resumed.
            self.save(context);
            return context.controls.clear_pending();
        }
        if let Some(steps) = self.rewinding.as_mut().and_then(|it| it.update(&self.session, context)) {
            self.go_back(steps, context);
        }
        if self.rewinding.as_ref().is_some_and(Rewinding::holds_the_game) {
            self.session.is_still = true;
            return context.controls.clear_pending();
        }
        self.session.advance(context);
        if let Some(ghost) = self.ghost.as_mut().filter(|_| context.practice.has_ghost) {
            ghost.keep_up_with(self.session.game());
        }
        self.keep_results(context);
    }

    fn keep_results(&mut self, context: &mut Context) {
        if let Some(keeper) = &mut self.score_keeper {
            let game = self.session.game();
            keeper.update(&self.session.target, game, &context.assets, &mut context.saves);
            if let Some(status) = game.status().horde.filter(|_| !keeper.is_edited) {
                achievements::award(&status, &game.run().content, context);
            }
            for summary in self.session.recorder.iter_mut().map(|recorder| &mut recorder.replay.summary) {
                (summary.is_edited, summary.is_slowed) = (keeper.is_edited, keeper.is_slowed);
            }
        }
        self.replay_keeper.write_journal(&self.session, &mut context.saves);
        if self.session.tutorial.take_if(|tutorial| tutorial.is_finished()).is_some() {
            context.saves.progress.update(|progress| progress.tutorial_done = true);
        }
    }
}
