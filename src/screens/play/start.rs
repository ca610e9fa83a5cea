//! How a run begins: afresh, resumed, or taken over from a replay.

use super::ghost::Ghost;
use super::replay_keeper::ReplayKeeper;
use super::rewinding::Rewinding;
use super::state::Play;
use crate::game::content::MenuExtra;
use crate::game::scenes::Target;
use crate::game::{Difficulty, Practice};
use crate::platform;
use crate::replay::{Recorder, Start};
use crate::saves::Date;
use crate::screens::context::Context;
use crate::screens::credits::Credits;
use crate::screens::horde::{HordeControls, achievements};
use crate::screens::input_guard::InputGuard;
use crate::screens::score_keeper::ScoreKeeper;
use crate::screens::screen::{Handover, Transition};
use crate::screens::session::{Pilot, Session};
use crate::screens::tutorial::Tutorial;
use std::rc::Rc;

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
            // A mouse that has only worked the menu does not aim.
            context.controls.pointer = None;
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
    pub fn from_replay(handover: Rc<Handover>, context: &mut Context) -> Play {
        let (mut replay, game) = (handover.replay.clone(), handover.game.clone());
        let (target, difficulty) = (replay.start.target.clone(), replay.start.difficulty);
        if handover.resumed.is_none() {
            (replay.summary.is_practised, replay.summary.date) = (true, Date::now().0);
        }
        let mut session = Session::of_replay(target, game, Pilot::Player, context);
        session.recorder = Some(Recorder::go_on(replay, session.game()));
        let mut play = Play::of(session, difficulty, context);
        if let Some(earlier) = &handover.resumed {
            // Restarting it keeps its difficulty and its ship.
            let ship = play.session.game().run().content.ship_name();
            if context.assets.content().ships.contains_key(ship) {
                context.assets.choose_ship(ship);
            }
            context.difficulty = difficulty;
            let (name, Context { assets, saves, .. }) = (play.replay_keeper.name.clone(), &*context);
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
