//! Keys, the pointer and touches, gathered each frame and turned into `Input` for each tick.

use crate::{
    sim::{arena::Arena, ship::Input},
    view::pen::Pen,
};
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{EventHandler, KeyMods, TouchPhase},
    prelude::*,
};

pub const LEFT: &[KeyCode] = &[KeyCode::Left, KeyCode::A];
pub const RIGHT: &[KeyCode] = &[KeyCode::Right, KeyCode::D];
pub const UP: &[KeyCode] = &[KeyCode::Up, KeyCode::W];
pub const DOWN: &[KeyCode] = &[KeyCode::Down, KeyCode::S];
pub const CONFIRM: &[KeyCode] = &[KeyCode::Enter, KeyCode::KpEnter, KeyCode::Z, KeyCode::Space];
const FOCUS: &[KeyCode] = &[KeyCode::LeftShift, KeyCode::RightShift];
const FIRE: &[KeyCode] = &[KeyCode::Z, KeyCode::Space];
const BOMB: &[KeyCode] = &[KeyCode::X, KeyCode::Enter];

/// The ship goes a little further than the finger, so that a thumb can cross the field.
const DRAG_GAIN: f32 = 1.25;
/// How far the ship may trail the finger, in field pixels.
const LONGEST_DRAG: f32 = 120.0;

/// As a stick, a finger gives full speed this far from where it rested, in the pen's units.
const STICK_THROW: f32 = 28.0;

#[derive(Default)]
pub struct Controls {
    subscriber: usize,
    /// Window pixels to one of the pen's units.
    pixels: f32,
    /// This frame's key presses, and whether each was the keyboard's own repeat.
    keys: Vec<(KeyCode, bool)>,
    /// Presses that no tick has seen yet: a tap may be shorter than a frame, and a frame shorter than a tick.
    latched: Vec<KeyCode>,
    /// These are in the pen's units.
    pub click: Option<Vec2>,
    pub hover: Option<Vec2>,
    /// Where the mouse is, once it has moved.
    pub pointer: Option<Vec2>,
    /// This frame's turn of the wheel: -1, 0 or 1.
    pub wheel: i32,
    finger: Option<(u64, Vec2)>,
    drag: Vec2,
    stick: Vec2,
    /// Whether a finger, and not a key, was used last.
    pub by_touch: bool,
    pub is_unfocused: bool,
}

impl Controls {
    pub fn new() -> Controls {
        simulate_mouse_with_touch(false);
        Controls { subscriber: register_input_subscriber(), ..Controls::default() }
    }

    pub fn gather(&mut self, pen: &Pen) {
        self.keys.clear();
        self.wheel = 0;
        (self.click, self.hover, self.pixels) = (None, None, pen.scale * screen_dpi_scale());
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
    }

    pub fn pressed(&self, keys: &[KeyCode]) -> bool {
        self.keys.iter().any(|(key, is_repeat)| keys.contains(key) && !is_repeat)
    }

    /// Presses of `more`, less those of `fewer`, repeats included.
    pub fn steps(&self, fewer: &[KeyCode], more: &[KeyCode]) -> i32 {
        self.keys.iter().map(|(key, _)| i32::from(more.contains(key)) - i32::from(fewer.contains(key))).sum()
    }

    /// Whether `area` was clicked or tapped. If so, nothing else sees that click.
    pub fn take_click(&mut self, area: Rect) -> Option<Vec2> {
        self.click.take_if(|click| area.contains(*click))
    }

    /// As the bomb key would.
    pub fn bomb(&mut self) {
        self.latched.push(BOMB[0]);
    }

    /// Drops what was pressed for a menu, so that the ship does not act on it.
    pub fn forget(&mut self) {
        self.latched.clear();
        self.drag = Vec2::ZERO;
    }

    /// For one tick, on a field drawn at `zoom`. On a field with no edge a thumb would run out of
    /// screen, so there it works as a stick instead of dragging the ship.
    pub fn input(&mut self, arena: &Arena, zoom: f32) -> Input {
        let speed = arena.ship_speed(false);
        let tapped = |keys: &[KeyCode]| keys.iter().any(|key| self.latched.contains(key));
        let held = |keys: &[KeyCode]| tapped(keys) || keys.iter().any(|&key| is_key_down(key));
        let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
        let owed = (self.drag * DRAG_GAIN / zoom).clamp_length_max(LONGEST_DRAG);
        let dragged = owed.clamp_length_max(speed);
        let by_finger = if arena.field.follows_ship { self.stick / STICK_THROW } else { dragged / speed.max(1e-3) };
        let input = Input {
            steer: vec2(axis(LEFT, RIGHT), axis(UP, DOWN)) + by_finger,
            focus: held(FOCUS),
            fire: held(FIRE) || self.by_touch || is_mouse_button_down(MouseButton::Left),
            bomb: tapped(BOMB),
            ..Input::default()
        };
        self.latched.clear();
        self.drag = (owed - dragged) * zoom / DRAG_GAIN;
        input
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        self.keys.push((key, is_repeat));
        self.latched.extend((!is_repeat).then_some(key));
        (self.by_touch, self.is_unfocused) = (false, false);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.hover = Some(vec2(x, y) / self.pixels);
        self.pointer = self.hover;
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.wheel = i32::from(y < 0.0) - i32::from(y > 0.0);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            (self.click, self.is_unfocused) = (Some(vec2(x, y) / self.pixels), false);
        }
    }

    /// The first finger down steers. Others can only press buttons.
    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let at = vec2(x, y) / self.pixels;
        match (phase, self.finger.filter(|&(finger, _)| finger == id)) {
            (TouchPhase::Started, _) => {
                (self.click, self.by_touch, self.is_unfocused) = (Some(at), true, false);
                self.finger.get_or_insert((id, at));
            }
            (TouchPhase::Moved, Some((_, last))) => {
                (self.drag, self.finger) = (self.drag + at - last, Some((id, at)));
                self.stick = (self.stick + at - last).clamp_length_max(STICK_THROW);
            }
            (TouchPhase::Moved, None) => _ = self.finger.get_or_insert((id, at)),
            (_, Some(_)) => (self.finger, self.stick) = (None, Vec2::ZERO),
            (_, None) => {}
        }
    }

    /// miniquad reports a loss of focus this way, and macroquad releases every key on it.
    fn window_minimized_event(&mut self) {
        (self.is_unfocused, self.finger, self.stick) = (true, None, Vec2::ZERO);
        self.forget();
    }

    fn window_restored_event(&mut self) {
        self.is_unfocused = false;
    }
}
