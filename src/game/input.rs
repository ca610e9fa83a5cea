//! The `Input` that is the only way to fly the ship.

use glam::Vec2;

/// What a stick, a finger or a mouse gives is rounded to one of this many steps from 0 to 1, so that a replay can hold
/// it exactly and briefly. A step of steering is a seventh of a pixel a tick, and a step of aim a fifth of a degree.
pub const STEER_STEPS: f32 = 32.0;
pub const AIM_STEPS: f32 = 256.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// A share of full speed in each direction. Longer than 1 counts as 1, so diagonals are no faster.
    pub steer: Vec2,
    pub focus: bool,
    pub fire: bool,
    pub bomb: bool,
    /// Takes a continue, if the game is lost and has one. After the horde is won, it begins the endless mode.
    pub resume: bool,
    pub dialogue: Option<DialogueInput>,
    /// The rest is for the horde. With no direction to aim in, the ship aims at the nearest enemy.
    pub aim: Option<Vec2>,
    pub weapon: Option<u8>,
    /// One of the cards on offer.
    pub choice: Option<u8>,
    /// Asks for other cards, in place of a choice.
    pub reroll: bool,
}

/// What is done to a dialogue on one tick. With none open, it does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogueInput {
    /// Shows the rest of the line, or if all of it is shown, the next.
    Advance,
    Skip,
}

/// Adding 0 turns -0 into 0.
fn rounded(vector: Vec2, steps: f32) -> Vec2 {
    (vector * steps).round() / steps + 0.0
}

/// It leaves what keys give as it is.
pub fn rounded_steer(steer: Vec2) -> Vec2 {
    rounded(steer / steer.abs().max_element().max(1.0), STEER_STEPS)
}

pub fn rounded_aim(aim: Vec2) -> Vec2 {
    rounded(aim.normalize_or_zero(), AIM_STEPS)
}
