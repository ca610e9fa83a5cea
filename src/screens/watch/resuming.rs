//! Plays a run that was left, as fast as it can and unseen, and then hands it to the player.

use crate::game::Game;
use crate::platform;
use crate::screens::context::Context;
use crate::screens::controls::BACK;
use crate::screens::screen::{Handover, Screen, Transition, Viewing};
use crate::screens::session::{Pilot, Session};
use crate::screens::waiting::draw_waiting;
use crate::view::{Camera, FieldPainter};
use std::rc::Rc;

const FRAME_SECONDS: f64 = 0.1;

pub struct Resuming {
    viewing: Rc<Viewing>,
    /// It is never shown, but every screen has one.
    session: Session,
    game: Game,
    step: u32,
}

impl Resuming {
    pub fn new(viewing: Rc<Viewing>, context: &Context) -> Resuming {
        let session =
            Session::of_replay(viewing.replay.start.target.clone(), viewing.first.clone(), Pilot::Nobody, context);
        Resuming { session, game: viewing.first.clone(), step: 0, viewing }
    }
}

impl Screen for Resuming {
    fn session(&self) -> &Session {
        &self.session
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    fn fits_fingers(&self) -> bool {
        true
    }

    fn update(&mut self, context: &mut Context) -> Option<Transition> {
        let (Viewing { replay, name, back, .. }, end) = (&*self.viewing, platform::seconds() + FRAME_SECONDS);
        if context.controls.pressed(BACK) {
            return Some(back.clone());
        }
        while self.step < replay.steps() && platform::seconds() < end {
            if let Err(cause) = replay.play_step(&mut self.game, self.step) {
                context.warn(format!("curtainfire: the run cannot be taken up again, because {cause}"));
                return Some(back.clone());
            }
            self.step += 1;
        }
        let handover =
            || Handover { replay: replay.clone(), game: self.game.clone(), resumed: name.clone(), back: back.clone() };
        (self.step == replay.steps()).then(|| Transition::PlayOn(Rc::new(handover())))
    }

    fn camera(&self, context: &Context) -> Camera {
        Camera::screen(context.pen.window())
    }

    fn draw(&self, context: &Context, _: &mut FieldPainter) {
        let share = self.step as f32 / self.viewing.replay.steps() as f32;
        draw_waiting("Finding your place", &self.game.status().reached(), share, &context.pen);
    }
}
