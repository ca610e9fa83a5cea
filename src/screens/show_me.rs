//! Practice's "Show me": waits for the solver, and then shows its route as a replay.

use super::context::Context;
use super::controls::BACK;
use super::screen::{Screen, Transition, Viewing};
use super::session::{Pilot, Session};
use super::solver_work::work_for;
use super::waiting::draw_waiting;
use crate::game::scenes::Target;
use crate::replay::{Recorder, Start};
use crate::solver::{self, Job, Route};
use crate::view::{Camera, FieldPainter};
use std::rc::Rc;

/// Of each frame, as there is nothing else to do.
const FRAME_SECONDS: f64 = 0.08;

pub struct ShowMe {
    /// It is never shown, and stays at the attack's start.
    session: Session,
    job: Job<Route>,
}

impl ShowMe {
    pub fn new(attack: Target, context: &Context) -> ShowMe {
        let ticks = solver::default_ticks(&attack, context.assets.content());
        let mut session = Session::new(attack, Pilot::Nobody, context);
        session.edit_game().practise(context.practice_choices().start);
        ShowMe { job: solver::solve(session.game().clone(), ticks), session }
    }

    fn watch(&self, route: Route, context: &mut Context) -> Transition {
        let (first, practice) = (self.session.game().clone(), context.practice_choices().start);
        let mut replay = Recorder::replay_of(Start::of(&self.session.target, practice, &first), &first, route.inputs);
        replay.summary.is_automatic = true;
        context.notify(match route.trap {
            None => "one way through, without a shot. Take over whenever you like".to_owned(),
            Some(_) => "no way through was found. This is the route that got furthest".to_owned(),
        });
        let viewing = Viewing { replay, first, name: None, back: Transition::Practice, route: route.path };
        Transition::Watch { viewing: Rc::new(viewing), step: 0, is_paused: false }
    }
}

impl Screen for ShowMe {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn reload(&mut self, _: &Context) {}

    fn fits_fingers(&self) -> bool {
        true
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        if context.controls.pressed(BACK) {
            return Some(Transition::Practice);
        }
        Some(match work_for(FRAME_SECONDS, &mut self.job)? {
            Ok(route) => self.watch(route, context),
            Err(cause) => {
                context.warn(format!("curtainfire: {cause}"));
                Transition::Practice
            }
        })
    }

    fn camera(&self, context: &Context) -> Camera {
        Camera::screen(context.pen.window())
    }

    fn draw(&self, context: &Context, _: &mut FieldPainter) {
        draw_waiting("Finding a way", "with no shot and no bomb", self.job.progress(), &context.pen);
    }
}
