//! Going back in a practised run, for as long as a key is held or by three seconds at once.

use crate::game::Outcome;
use crate::screens::controls::{Controls, Device};
use crate::screens::{context::Context, key_labels::key_label, session::Session};
use crate::view::{Pen, Style, hud::Hint, palette::*};
use macroquad::prelude::*;

const REWIND_KEY: KeyCode = KeyCode::C;
const UNDO_KEY: KeyCode = KeyCode::V;
const STEPS_A_SECOND: f64 = 150.0;
const UNDO_STEPS: u32 = 180;
/// For this long after a hit, going back counts from the hit.
const STEPS_TO_UNDO_HIT: u32 = 240;
/// The game stands still for this long before the player has to fly again.
const SECONDS_AFTER_REWIND: f64 = 0.4;
const SECONDS_TO_GET_READY: f64 = 1.2;

#[derive(Default)]
pub struct Rewinding {
    is_held: bool,
    /// The fraction of a step that the last frame left over.
    steps_due: f64,
    seconds_to_wait: f64,
}

/// The horde has a pad's bumpers for its weapons.
fn has_bumpers(session: &Session, controls: &Controls) -> bool {
    controls.device == Device::Pad && session.game().status().horde.is_none()
}

/// `None` if the player has neither at hand.
fn label(key: KeyCode, bumper: &str, session: &Session, controls: &Controls) -> Option<String> {
    let is_free = controls.device == Device::Keys && controls.is_unbound(key);
    if has_bumpers(session, controls) { Some(bumper.to_owned()) } else { is_free.then(|| key_label(key)) }
}

fn steps_since_hit(session: &Session) -> Option<u32> {
    let is_lost = session.game().run().outcome == Outcome::Lost;
    session.recorder.as_ref()?.steps_since_hit().filter(|&steps| is_lost || steps < STEPS_TO_UNDO_HIT)
}

impl Rewinding {
    pub fn new(session: &mut Session) -> Rewinding {
        session.allow_rewinding();
        Rewinding::default()
    }

    pub fn after_a_moment(self) -> Rewinding {
        Rewinding { seconds_to_wait: SECONDS_TO_GET_READY, ..self }
    }

    pub fn holds_the_game(&self) -> bool {
        self.is_held || self.seconds_to_wait > 0.0
    }

    /// The steps to three seconds before the last hit, or before now.
    pub fn undo(&mut self, session: &Session) -> u32 {
        self.seconds_to_wait = SECONDS_TO_GET_READY;
        steps_since_hit(session).unwrap_or(0) + UNDO_STEPS
    }

    /// The steps to go back by in this frame, if any.
    pub fn update(&mut self, session: &Session, Context { controls, elapsed, .. }: &Context) -> Option<u32> {
        let has_bumpers = has_bumpers(session, controls);
        self.seconds_to_wait -= elapsed.min(0.1);
        self.is_held = controls.holds_unbound(REWIND_KEY) || has_bumpers && controls.pad.holds_left_bumper();
        if controls.pressed_unbound(UNDO_KEY) || has_bumpers && controls.pressed(&[KeyCode::E]) {
            return Some(self.undo(session));
        } else if !self.is_held {
            return None;
        }
        let due = self.steps_due + elapsed.min(0.1) * STEPS_A_SECOND;
        (self.steps_due, self.seconds_to_wait) = (due.fract(), SECONDS_AFTER_REWIND);
        Some(due as u32).filter(|&steps| steps > 0)
    }

    pub fn hints(session: &Session, controls: &Controls) -> Vec<Hint> {
        let hints = [
            (label(REWIND_KEY, "LB", session, controls), "hold to rewind"),
            (label(UNDO_KEY, "RB", session, controls), "back 3 seconds"),
        ];
        hints.into_iter().filter_map(|(key, does)| Some((key?, does))).collect()
    }

    /// It belongs under the bullets.
    pub fn draw(&self, session: &Session, controls: &Controls, pen: &Pen) {
        let (camera, style) = (&session.camera, Style::heading(15.0, MINT).centred().outlined());
        let (ship, at) = (camera.project(session.game().arena().player.body.position), camera.area.center());
        if self.is_held {
            pen.fill(camera.area, MINT.with_alpha(0.06));
            let can_rewind = session.recorder.as_ref().is_some_and(|recorder| recorder.can_rewind());
            pen.text(if can_rewind { "« Rewinding" } else { "No further back" }, at, style);
        } else if self.seconds_to_wait > 0.0 {
            pen.ring(ship, (10.0 + self.seconds_to_wait as f32 * 40.0) * camera.zoom, MINT);
        } else if steps_since_hit(session).is_some()
            && let Some(key) = label(UNDO_KEY, "RB", session, controls)
        {
            pen.text(&format!("{key}: back to before the hit"), vec2(at.x, camera.area.bottom() - 12.0), style);
        }
    }
}
