//! What the play screen holds, how a run begins in it, and how it is played and kept.

use super::ghost::Ghost;
use super::replay_keeper::ReplayKeeper;
use super::rewinding::Rewinding;
use crate::game::content::MenuExtra;
use crate::game::scenes::Target;
use crate::game::{Difficulty, Outcome, Practice};
use crate::platform;
use crate::replay::{Recorder, Start};
use crate::saves::Date;
use crate::screens::context::Context;
use crate::screens::controls::BACK;
use crate::screens::credits::Credits;
use crate::screens::horde::{HordeControls, achievements};
use crate::screens::input_guard::InputGuard;
use crate::screens::options::OptionsPage;
use crate::screens::score_keeper::ScoreKeeper;
use crate::screens::screen::{Handover, Transition};
use crate::screens::session::{Pilot, Session};
use crate::screens::tutorial::Tutorial;
use macroquad::prelude::KeyCode;
use std::rc::Rc;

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

pub fn shows_source(target: &Target, context: &Context) -> bool {
    !target.is_a_game() || context.assets.is_edited(target)
}

fn exit_from(target: &Target, context: &Context) -> (&'static str, Transition) {
    match target {
        Target::Pattern(_) if context.assets.content().game.title_screen.offers(MenuExtra::Laboratory) => {
            ("Back to the laboratory", Transition::Laboratory)
        }
        Target::Stage(_) | Target::Attack(..) => ("Back to practice", Transition::Practice),
        _ => ("Back to the title", Transition::Title),
    }
}

fn tell_of_the_run(session: &Session, is_human: bool, context: &mut Context) {
    if session.target == Target::Horde && is_human {
        platform::say(format_args!("this horde is --seed {}", session.game().arena().setup.seed));
    }
    if let Some(stage) = context.assets.content().first_stage_left_out().filter(|_| session.target == Target::Story) {
        context.notify(format!("this folder's story ends early: give its last stage `next: \"{stage}\"` to go on"));
    }
}

impl Play {
    fn of(mut session: Session, difficulty: Difficulty, context: &Context) -> Play {
        session.is_backdrop = false;
        Play {
            difficulty,
            score_keeper: None,
            replay_keeper: ReplayKeeper::new(&session, &context.saves),
            rewinding: None,
            ghost: None,
            restart: Transition::Play(session.target.clone()),
            exit: exit_from(&session.target, context),
            is_paused: false,
            selected: 0,
            options: None,
            question: None,
            guard: InputGuard::default(),
            shows_source: !session.has_own_files && shows_source(&session.target, context),
            horde: HordeControls::default(),
            shows_build: false,
            credits: (session.target == Target::Story).then(Credits::default),
            session,
        }
    }

    pub fn new(target: Target, context: &mut Context) -> Play {
        let is_human = !context.autopilot && !context.is_stepping && context.skipped_ticks == 0;
        if target == Target::Horde {
            achievements::lock_weapons(is_human, context);
        }
        let is_practice = matches!(target, Target::Stage(_) | Target::Attack(..));
        let choices = context.practice_choices();
        let is_practised = matches!(target, Target::Attack(..)) || choices.change_the_run();
        let mut session = Session::new(target, Pilot::new(context.autopilot), context);
        session.edit_game().practise(choices.start);
        session.speed = f64::from(choices.speed) / 100.0;
        if session.target.is_a_game() || context.record_to.is_some() {
            session.recorder = Some(begin_recording(&session, choices.start, is_practised, context));
        }
        let is_stage = matches!(session.target, Target::Story | Target::Stage(_)) && !is_practised;
        session.tutorial = (is_human && is_stage && !context.saves.progress.tutorial_done).then(Tutorial::default);
        session.skip(std::mem::take(&mut context.skipped_ticks));
        tell_of_the_run(&session, is_human, context);
        let mut play = Play::of(session, context.difficulty, context);
        if is_human {
            let name = play.replay_keeper.name.clone();
            let mut keeper =
                ScoreKeeper::new(&play.session.target, play.difficulty, name, &context.assets, &context.saves);
            (keeper.is_practised, keeper.is_slowed) = (is_practised, choices.speed < 100);
            play.score_keeper = Some(keeper);
        }
        if is_practice && !context.autopilot && !context.is_stepping {
            play.rewinding = Some(Rewinding::new(&mut play.session));
            play.ghost = Ghost::of_best_try(&play.session, context);
        }
        play
    }

    /// A run that was left goes on as it was. Any other becomes practice.
    pub fn from_replay(handover: Rc<Handover>, context: &Context) -> Play {
        let (mut replay, game) = (handover.replay.clone(), handover.game.clone());
        let (target, difficulty) = (replay.start.target.clone(), replay.start.difficulty);
        if handover.resumed.is_none() {
            (replay.summary.is_practised, replay.summary.date) = (true, Date::now().0);
        }
        let mut session = Session::of_replay(target, game, Pilot::Player, context);
        session.recorder = Some(Recorder::go_on(replay, session.game()));
        let mut play = Play::of(session, difficulty, context);
        if let Some(earlier) = &handover.resumed {
            let (name, Context { assets, saves, .. }) = (play.replay_keeper.name.clone(), context);
            let mut keeper = ScoreKeeper::new(&play.session.target, difficulty, name, assets, saves);
            keeper.go_on_from(earlier, &handover.replay, play.session.game(), assets, saves);
            (play.score_keeper, play.is_paused, play.replay_keeper.earlier) =
                (Some(keeper), true, Some(earlier.clone()));
        } else {
            play.rewinding = Some(Rewinding::new(&mut play.session).after_a_moment());
            (play.exit, play.credits) = (("Back to the replay", handover.back.clone()), None);
            play.replay_keeper.taken_over_at = Some(handover.replay.steps());
            play.restart = Transition::PlayOn(handover);
        }
        play
    }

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
        self.ghost.iter_mut().for_each(|ghost| ghost.keep_up_with(self.session.game()));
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

fn begin_recording(session: &Session, practice: Practice, is_practised: bool, context: &Context) -> Recorder {
    let mut recorder = Recorder::begin(Start::of(&session.target, practice, session.game()), session.game());
    let summary = &mut recorder.replay.summary;
    summary.date = if context.is_stepping { 0 } else { Date::now().0 };
    (summary.is_practised, summary.is_edited) =
        (is_practised, session.target.is_a_game() && context.assets.is_edited(&session.target));
    summary.is_automatic = context.autopilot || context.skipped_ticks > 0;
    recorder
}
