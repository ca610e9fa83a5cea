//! What a touch screen shows over a running game: its buttons, and the horde's stick.

use super::button::Button;
use super::controls::{Controls, TOUCH_STICK_RADIUS};
use crate::game::{ControlScheme, Game, HitPenalty, Run};
use crate::view::{Pen, horde::hud::SLOT_HEIGHT, palette::*};
use macroquad::prelude::*;

const MARGIN: f32 = 12.0;
const KNOB_RADIUS: f32 = 20.0;

#[derive(Clone, Copy)]
pub enum TouchAction {
    Pause,
    Focus,
    Bomb,
    /// Back three seconds.
    Undo,
}

/// The lowest that a control may go. The horde has its weapons along the bottom.
fn floor(run: &Run, pen: &Pen) -> f32 {
    pen.size.y
        - MARGIN
        - if run.mode.controls == ControlScheme::TwinStick { pen.target_size(SLOT_HEIGHT) + 6.0 } else { 0.0 }
}

/// Upright, the buttons lie below the field. Sideways, they are all under the left thumb, and the right one steers.
pub fn buttons(game: &Game, can_undo: bool, controls: &Controls, pen: &Pen) -> Vec<Button<TouchAction>> {
    let (run, floor) = (game.run(), floor(game.run(), pen));
    let place = |left, width, height| Rect::new(left, floor - height, width, height);
    let [pause, focus, bomb] = if pen.size.x > pen.size.y {
        [place(MARGIN, 68.0, 48.0).offset(vec2(0.0, -68.0)), place(MARGIN, 68.0, 60.0), place(88.0, 68.0, 60.0)]
    } else {
        [place(MARGIN, 76.0, 52.0), place(100.0, 96.0, 68.0), place(pen.size.x - MARGIN - 96.0, 96.0, 68.0)]
    };
    let mut buttons = vec![Button::new(TouchAction::Pause, "PAUSE", pause, FAINT)];
    if game.status().dialogue.is_some() {
        return buttons;
    }
    let undo = pause.offset(if pen.size.x > pen.size.y { vec2(76.0, 0.0) } else { vec2(0.0, -60.0) });
    buttons.extend(can_undo.then(|| Button::new(TouchAction::Undo, "« 3 S", undo, FAINT)));
    buttons.push(Button::new(TouchAction::Focus, "FOCUS", focus, if controls.is_focus_locked { AMBER } else { TEXT }));
    let has_bombs = run.mode.hit_penalty == HitPenalty::Lives;
    buttons.extend(has_bombs.then(|| Button::new(TouchAction::Bomb, "BOMB", bomb, MINT)));
    buttons
}

pub fn draw(game: &Game, can_undo: bool, controls: &Controls, pen: &Pen) {
    let run = game.run();
    buttons(game, can_undo, controls, pen).iter().for_each(|button| button.draw(pen));
    if run.mode.controls == ControlScheme::TwinStick {
        // The stick comes to the thumb, wherever that lands. Until then it waits in the corner.
        let radius = TOUCH_STICK_RADIUS + KNOB_RADIUS;
        let corner = vec2(pen.size.x - MARGIN, floor(run, pen)) - radius;
        let ((middle, knob), opacity) = controls.touch_stick().map_or(((corner, corner), 0.25), |stick| (stick, 0.6));
        pen.ring(middle, radius, MINT.with_alpha(opacity));
        pen.disc(knob, KNOB_RADIUS, MINT.with_alpha(opacity));
    }
}
