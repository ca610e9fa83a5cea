//! What a keyboard can do on one tick, and where that takes the ship.

use crate::engine::Arena;
use crate::game::{DialogueInput, Game, Input};
use glam::{Vec2, vec2};

pub(super) const MOVES: usize = 17;
const DIRECTIONS: [(f32, f32); 8] =
    [(-1.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];

/// No key, or one of eight directions, focused or not.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Move(u8);

impl Move {
    pub const STILL: Move = Move(0);
    pub const UP_AND_LEFT: Move = Move(15);
    pub const UP_AND_RIGHT: Move = Move(16);

    pub fn all() -> impl Iterator<Item = Move> {
        (0..MOVES as u8).map(Move)
    }

    pub fn input(self) -> Input {
        let (x, y) = self.0.checked_sub(1).map_or((0.0, 0.0), |index| DIRECTIONS[usize::from(index) % 8]);
        // A ship that stands is focused, as a player's would be, so that its hit circle shows.
        Input { steer: vec2(x, y), focus: self.0 <= 8, dialogue: Some(DialogueInput::Skip), ..Input::default() }
    }
}

/// What a pattern does to the ship's next move.
#[derive(Clone, Copy, Default)]
pub struct Forces {
    pub pull: Vec2,
    pub is_held: bool,
}

impl Forces {
    pub fn of(arena: &Arena) -> Forces {
        Forces { pull: arena.requests.pull, is_held: arena.requests.holds_player }
    }
}

/// It moves exactly as the game's ship does.
pub struct ShipModel {
    steps: [Vec2; MOVES],
    pub speed: f32,
    pub limits: Vec2,
}

impl ShipModel {
    pub fn of(game: &Game) -> ShipModel {
        let (run, inputs) = (game.run(), std::array::from_fn(|index| Move(index as u8).input()));
        let steps = inputs.map(|input: Input| input.steer.clamp_length_max(1.0) * run.ship_speed(input.focus));
        ShipModel { steps, speed: run.ship_speed(false), limits: run.ship_limits(game.arena()).max(Vec2::ONE) }
    }

    #[inline]
    pub fn moved(&self, from: Vec2, keys: Move, forces: Forces) -> Vec2 {
        let step = if forces.is_held { Vec2::ZERO } else { self.steps[usize::from(keys.0)] };
        (from + step + forces.pull).clamp(-self.limits, self.limits)
    }
}
