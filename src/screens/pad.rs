//! Maps a gamepad's sticks and buttons to the ship's actions and to menu keys.

use crate::{platform::Pad, saves::Action};
use macroquad::prelude::*;

/// A stick at rest is seldom quite in the middle.
const DEAD_ZONE: f32 = 0.22;
/// In a menu, a stick that is pushed this far acts as an arrow key.
const MENU_THRESHOLD: f32 = 0.55;
const FIRST_REPEAT_SECONDS: f64 = 0.4;
const REPEAT_SECONDS: f64 = 0.11;

const A: u32 = 1 << 0;
const B: u32 = 1 << 1;
const X: u32 = 1 << 2;
const Y: u32 = 1 << 3;
const LEFT_BUMPER: u32 = 1 << 4;
const RIGHT_BUMPER: u32 = 1 << 5;
const LEFT_TRIGGER: u32 = 1 << 6;
const RIGHT_TRIGGER: u32 = 1 << 7;
const FIRE: u32 = A | RIGHT_TRIGGER;
const START: u32 = 1 << 9;
const ARROWS: [(u32, KeyCode, Vec2); 4] = [
    (1 << 12, KeyCode::Up, Vec2::NEG_Y),
    (1 << 13, KeyCode::Down, Vec2::Y),
    (1 << 14, KeyCode::Left, Vec2::NEG_X),
    (1 << 15, KeyCode::Right, Vec2::X),
];
/// The key that each button acts as in menus. `Back` and `Pause` cannot be bound, so no player's key acts as them.
const AS_KEYS: [(u32, KeyCode); 6] = [
    (A, KeyCode::Enter),
    (B, KeyCode::Back),
    (START, KeyCode::Pause),
    (Y, KeyCode::F),
    (LEFT_BUMPER, KeyCode::Q),
    (RIGHT_BUMPER, KeyCode::E),
];

#[derive(Default)]
pub struct Gamepad {
    now: Pad,
    /// The buttons that are down. The left stick counts as the four arrows.
    down: u32,
    /// Presses that no tick has seen yet.
    latched: u32,
    /// Those of this frame.
    pressed: u32,
    next_repeat: f64,
    pub was_unplugged: bool,
}

/// Zero within the dead zone, and rising smoothly from there to a length of 1.
fn past_dead_zone(stick: [f32; 2]) -> Vec2 {
    let stick = Vec2::from(stick);
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (0.95 - DEAD_ZONE)).clamp(0.0, 1.0)
}

impl Gamepad {
    /// Adds this frame's presses to `keys`, each with whether it is a repeat.
    pub fn update(&mut self, pad: Pad, seconds: f64, keys: &mut Vec<(KeyCode, bool)>) {
        self.was_unplugged = pad.connected < self.now.connected;
        let is_pushed = |way: Vec2| Vec2::from(pad.sticks[0]).dot(way) > MENU_THRESHOLD;
        let down = ARROWS.iter().fold(pad.buttons, |down, &(bit, _, way)| down | if is_pushed(way) { bit } else { 0 });
        let pressed = down & !self.down;
        (self.now, self.down, self.pressed, self.latched) = (pad, down, pressed, self.latched | pressed);

        let repeats = pressed == 0 && seconds >= self.next_repeat;
        if pressed != 0 || repeats {
            self.next_repeat = seconds + if repeats { REPEAT_SECONDS } else { FIRST_REPEAT_SECONDS };
        }
        let arrows = if repeats { down } else { pressed };
        keys.extend(ARROWS.iter().filter(|arrow| arrow.0 & arrows != 0).map(|arrow| (arrow.1, repeats)));
        keys.extend(AS_KEYS.iter().filter(|(bit, _)| pressed & bit != 0).map(|&(_, key)| (key, false)));
    }

    pub fn is_in_use(&self) -> bool {
        self.down != 0 || self.aim().is_some()
    }

    pub fn steer(&self) -> Vec2 {
        ARROWS.iter().filter(|arrow| self.now.buttons & arrow.0 != 0).map(|arrow| arrow.2).sum::<Vec2>()
            + past_dead_zone(self.now.sticks[0])
    }

    pub fn aim(&self) -> Option<Vec2> {
        past_dead_zone(self.now.sticks[1]).try_normalize()
    }

    pub fn holds(&self, action: Action) -> bool {
        match action {
            Action::Fire => (self.down | self.latched) & FIRE != 0,
            Action::Focus => self.down & (X | LEFT_TRIGGER) != 0,
            Action::Bomb => self.latched & B != 0,
            _ => false,
        }
    }

    pub fn holds_left_bumper(&self) -> bool {
        self.down & LEFT_BUMPER != 0
    }

    pub fn is_fire_pressed(&self) -> bool {
        self.pressed & FIRE != 0
    }

    /// Y, which no action of the ship has.
    pub fn is_skip_pressed(&self) -> bool {
        self.pressed & Y != 0
    }

    pub fn clear_pending(&mut self) {
        self.latched = 0;
    }

    pub fn label(action: Action) -> &'static str {
        match action {
            Action::Fire => "A or RT",
            Action::Focus => "X or LT",
            Action::Bomb => "B",
            _ => "left stick",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaning(x: f32) -> Pad {
        Pad { sticks: [[x, 0.0]; 2], buttons: 0, connected: 1 }
    }

    #[test]
    fn a_stick_does_nothing_within_its_dead_zone_and_reaches_full_speed() {
        let mut pad = Gamepad::default();
        for (x, percent, aim) in [(0.2, 0.0, None), (0.585, 50.0, Some(Vec2::X)), (1.0, 100.0, Some(Vec2::X))] {
            pad.update(leaning(x), 0.0, &mut Vec::new());
            assert_eq!(((pad.steer().x * 100.0).round(), pad.aim()), (percent, aim));
        }
    }

    #[test]
    fn a_held_trigger_is_pressed_only_once_and_the_skip_button_drops_no_bomb() {
        let mut pad = Gamepad::default();
        let seen = [RIGHT_TRIGGER, RIGHT_TRIGGER, RIGHT_TRIGGER | Y, A].map(|buttons| {
            pad.update(Pad { buttons, ..leaning(0.0) }, 0.0, &mut Vec::new());
            (pad.is_fire_pressed(), pad.is_skip_pressed(), pad.holds(Action::Bomb))
        });
        assert_eq!(seen, [(true, false, false), (false, false, false), (false, true, false), (true, false, false)]);
    }

    #[test]
    fn a_held_stick_repeats_in_menus_and_unplugging_is_noticed() {
        let (mut pad, mut keys) = (Gamepad::default(), Vec::new());
        (0..36).for_each(|frame| pad.update(leaning(-1.0), f64::from(frame) / 60.0, &mut keys));
        assert_eq!(keys, [(KeyCode::Left, false), (KeyCode::Left, true), (KeyCode::Left, true)]);
        assert!(!pad.was_unplugged);
        pad.update(Pad::default(), 1.0, &mut keys);
        assert!(pad.was_unplugged && pad.steer() == Vec2::ZERO);
    }
}
