//! Keys, the pointer, touches and gamepads, polled each frame and turned into `Input` for each tick.

use super::key_labels::key_label;
use super::pad::Gamepad;
use crate::game::{ControlScheme, Input, Run, rounded_steer};
use crate::platform::{self, Gamepads, Pad};
use crate::saves::{Action, KEYS, Settings};
use crate::sound::Cue;
use crate::view::Pen;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::*;

/// Menu keys. They do not change when the ship's keys are rebound.
pub const LEFT: &[KeyCode] = &[KeyCode::Left, KeyCode::A];
pub const RIGHT: &[KeyCode] = &[KeyCode::Right, KeyCode::D];
pub const UP: &[KeyCode] = &[KeyCode::Up, KeyCode::W];
pub const DOWN: &[KeyCode] = &[KeyCode::Down, KeyCode::S];
pub const CONFIRM: &[KeyCode] = &[KeyCode::Enter, KeyCode::KpEnter, KeyCode::Z, KeyCode::Space];
pub const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};
pub const BACK: &[KeyCode] = &[KeyCode::Escape, KeyCode::Back];

/// The ship goes a little further than the finger, so that a thumb can cross the field.
const DRAG_GAIN: f32 = 1.25;
/// How far the ship may trail the finger, in field pixels.
const MAX_DRAG: f32 = 120.0;

/// As a stick, a finger gives full speed this far from where it rested, in the pen's units.
pub const TOUCH_STICK_RADIUS: f32 = 28.0;

const WHEEL_REST_SECONDS: f64 = 0.06;

/// The input device that was used last.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Device {
    #[default]
    Keys,
    Touch,
    Pad,
}

#[derive(Default)]
pub struct Controls {
    pads: Gamepads,
    pub pad: Gamepad,
    /// The keys of each `Action`.
    bindings: [Vec<KeyCode>; Action::ALL.len()],
    /// The menu sound to play this frame.
    pub cue: Option<Cue>,
    /// Set by the touch screen's bomb button.
    pub is_bomb_tapped: bool,
    /// Switched by the touch screen's focus button.
    pub is_focus_locked: bool,
    /// Whether the mouse's button or a finger is down.
    pub is_pressing: bool,
    subscriber: usize,
    /// Window pixels to one of the pen's units.
    pixels: f32,
    /// This frame's key presses, and whether each was the keyboard's own repeat.
    pub keys: Vec<(KeyCode, bool)>,
    /// The keys that are held, by their places, and what the key that is about to go down has typed.
    down: Vec<KeyCode>,
    typed: Option<char>,
    /// Presses that no tick has seen yet: a tap may be shorter than a frame, and a frame shorter than a tick.
    latched: Vec<KeyCode>,
    /// `click`, `hover` and `pointer` are in the pen's units.
    pub click: Option<Vec2>,
    pub hover: Option<Vec2>,
    /// Where the mouse is, once it has moved.
    pub pointer: Option<Vec2>,
    /// This frame's turn of the wheel: -1, 0 or 1.
    pub wheel: i32,
    /// The same, but only as a turn begins. A trackpad goes on turning it for a second after a swipe.
    pub wheel_flick: i32,
    /// When it last turned, if it has not been seen at rest since.
    turning_at: Option<f64>,
    finger: Option<(u64, Vec2)>,
    drag: Vec2,
    stick: Vec2,
    pub device: Device,
    pub is_unfocused: bool,
    /// A browser keeps the Esc that does this to itself.
    pub has_left_full_screen: bool,
}

impl Controls {
    pub fn new() -> Controls {
        simulate_mouse_with_touch(false);
        Controls { subscriber: register_input_subscriber(), ..Controls::default() }
    }

    pub fn poll(&mut self, pen: &Pen, settings: &Settings) {
        self.bindings.clone_from(&settings.keys);
        self.keys.clear();
        self.wheel = 0;
        (self.click, self.hover, self.pixels) = (None, None, pen.device_scale());
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        let pad = self.pads.read();
        self.finish_frame(pad, platform::has_focus(), platform::seconds());
    }

    fn finish_frame(&mut self, pad: Pad, has_focus: Option<bool>, seconds: f64) {
        self.wheel_flick = if self.turning_at.is_none() { self.wheel } else { 0 };
        let was_turning = self.turning_at.filter(|&at| seconds - at < WHEEL_REST_SECONDS);
        self.turning_at = if self.wheel == 0 { was_turning } else { Some(seconds) };
        self.is_unfocused &= has_focus != Some(true);
        // A pad reports its buttons even while another window has the focus.
        let pad = if self.is_unfocused { Pad { connected: pad.connected, ..Pad::default() } } else { pad };
        self.pad.update(pad, seconds, &mut self.keys);
        if self.pad.is_in_use() {
            self.device = Device::Pad;
        }
    }

    pub fn by_touch(&self) -> bool {
        self.device == Device::Touch
    }

    /// Where the middle of the touch stick is, and where the finger is, while one is down.
    pub fn touch_stick(&self) -> Option<(Vec2, Vec2)> {
        self.finger.map(|(_, at)| (at - self.stick, at))
    }

    /// Whether anything that fires, or that would choose in a menu, is down or has just been pressed.
    pub fn is_firing_or_choosing(&self) -> bool {
        let mut keys = CONFIRM.iter().chain(&self.bindings[Action::Fire as usize]);
        let by_key = keys.any(|&key| self.down.contains(&key) || self.pressed(&[key]));
        by_key || self.pad.holds(Action::Fire) || self.is_pressing || self.click.is_some()
    }

    /// Whether a key or a button that fires, or that would choose in a menu, has gone down in this frame.
    pub fn is_fire_or_confirm_pressed(&self) -> bool {
        self.pressed(CONFIRM) || self.pressed(&self.bindings[Action::Fire as usize]) || self.pad.is_fire_pressed()
    }

    /// Whether the digit for `index` is at hand, and does its usual job.
    pub fn has_digit(&self, index: usize) -> bool {
        self.device == Device::Keys && DIGITS.get(index).is_some_and(|&digit| self.is_unbound(digit))
    }

    /// Whether `key` is free to be a shortcut, because it does not control the ship.
    pub fn is_unbound(&self, key: KeyCode) -> bool {
        self.device == Device::Pad || !self.bindings.iter().any(|keys| keys.contains(&key))
    }

    pub fn pressed_unbound(&self, key: KeyCode) -> bool {
        self.pressed(&[key]) && self.is_unbound(key)
    }

    pub fn holds_unbound(&self, key: KeyCode) -> bool {
        (self.down.contains(&key) || self.pressed(&[key])) && self.is_unbound(key)
    }

    /// A key that has just been pressed, and could be bound.
    pub fn bindable(&self) -> Option<KeyCode> {
        KEYS.iter().copied().find(|&key| self.pressed(&[key]) && self.device == Device::Keys)
    }

    /// What to tell the player to press. `Left` stands for all four directions.
    pub fn label(&self, action: Action) -> String {
        let first =
            |action: Action| self.bindings[action as usize].first().map_or("none".into(), |&key| key_label(key));
        match (self.device, action) {
            (Device::Pad, _) => Gamepad::label(action).to_owned(),
            (_, Action::Left) => match [Action::Up, Action::Left, Action::Down, Action::Right].map(first).join(" ") {
                keys if keys == "Up Left Down Right" => "arrow keys".to_owned(),
                keys => keys,
            },
            _ => first(action),
        }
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

    /// Drops what was pressed for a menu, so that the ship does not act on it.
    pub fn clear_pending(&mut self) {
        self.latched.clear();
        self.pad.clear_pending();
        (self.drag, self.is_bomb_tapped) = (Vec2::ZERO, false);
    }

    /// The input for one tick, on a field drawn at `zoom`. On a field with no edge a thumb would run out of
    /// screen, so there it works as a stick instead of dragging the ship.
    pub fn input(&mut self, run: &Run, zoom: f32) -> Input {
        let speed = run.ship_speed(false);
        let keys = |action: Action| self.bindings[action as usize].iter();
        let tapped = |action| keys(action).any(|key| self.latched.contains(key)) || self.pad.holds(action);
        let held = |action| tapped(action) || keys(action).any(|&key| self.down.contains(&key));
        let axis = |less, more| f32::from(held(more)) - f32::from(held(less));
        let pending = (self.drag * DRAG_GAIN / zoom).clamp_length_max(MAX_DRAG);
        let dragged = pending.clamp_length_max(speed);
        let is_stick = run.mode.controls == ControlScheme::TwinStick;
        let by_finger =
            rounded_steer(if is_stick { self.stick / TOUCH_STICK_RADIUS } else { dragged / speed.max(1e-3) });
        let by_keys = vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down));
        let input = Input {
            steer: rounded_steer(by_keys + by_finger + self.pad.steer()),
            focus: held(Action::Focus) || (self.is_focus_locked && self.by_touch()),
            fire: held(Action::Fire) || self.by_touch() || is_mouse_button_down(MouseButton::Left),
            bomb: tapped(Action::Bomb) || self.is_bomb_tapped,
            ..Input::default()
        };
        self.clear_pending();
        // What rounding has left out is made up later, so that the ship stays under the finger.
        self.drag = (pending - if is_stick { dragged } else { by_finger * speed }) * zoom / DRAG_GAIN;
        input
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, typed: char, _: KeyMods, _: bool) {
        self.typed = Some(typed);
    }

    fn key_up_event(&mut self, named: KeyCode, _: KeyMods) {
        let key = if named == KeyCode::Unknown { named } else { platform::key_by_place(named, None) };
        self.down
            .retain(|&held| held != key && (key != KeyCode::Unknown || platform::is_key_down(held) != Some(false)));
    }

    fn key_down_event(&mut self, named: KeyCode, _: KeyMods, is_repeat: bool) {
        let key = platform::key_by_place(named, self.typed.take());
        // Under X11, a key that went up while the focus was away is still thought to be repeating.
        let is_repeat = is_repeat && self.down.contains(&key);
        self.down.extend((!self.down.contains(&key)).then_some(key));
        self.keys.push((key, is_repeat));
        self.latched.extend((!is_repeat).then_some(key));
        (self.device, self.is_unfocused) = (Device::Keys, false);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.hover = Some(vec2(x, y) / self.pixels);
        self.pointer = self.hover;
        self.device = if self.device == Device::Pad { Device::Keys } else { self.device };
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.wheel = i32::from(y < 0.0) - i32::from(y > 0.0);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            (self.click, self.is_unfocused, self.device) = (Some(vec2(x, y) / self.pixels), false, Device::Keys);
            (self.pointer, self.is_pressing) = (self.click, true);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.is_pressing &= button != MouseButton::Left;
    }

    /// The first finger down steers. Others can only press buttons.
    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let at = vec2(x, y) / self.pixels;
        match (phase, self.finger.filter(|&(finger, _)| finger == id)) {
            (TouchPhase::Started, _) => {
                (self.click, self.device, self.is_unfocused) = (Some(at), Device::Touch, false);
                self.finger.get_or_insert((id, at));
            }
            (TouchPhase::Moved, Some((_, last))) => {
                (self.drag, self.finger) = (self.drag + at - last, Some((id, at)));
                self.stick = (self.stick + at - last).clamp_length_max(TOUCH_STICK_RADIUS);
            }
            (TouchPhase::Moved, None) => _ = self.finger.get_or_insert((id, at)),
            (_, Some(_)) => (self.finger, self.stick) = (None, Vec2::ZERO),
            (_, None) => {}
        }
        (self.pointer, self.is_pressing) = (Some(at), self.finger.is_some());
    }

    /// miniquad reports a loss of focus this way.
    fn window_minimized_event(&mut self) {
        (self.is_unfocused, self.is_pressing, self.finger, self.stick) = (true, false, None, Vec2::ZERO);
        self.down.clear();
        self.clear_pending();
    }

    fn window_restored_event(&mut self) {
        self.is_unfocused = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swipe_on_a_trackpad_is_one_flick_and_each_notch_of_a_wheel_is_one() {
        for (frames_apart, flicks) in [(1, 1), (2, 1), (10, 6)] {
            let mut controls = Controls::default();
            let flick = |frame: u32| {
                controls.wheel = frame.is_multiple_of(frames_apart).into();
                controls.finish_frame(Pad::default(), None, f64::from(frame) / 60.0);
                controls.wheel_flick
            };
            assert_eq!((0..60).map(flick).sum::<i32>(), flicks);
        }
    }

    #[test]
    fn a_pad_is_ignored_without_the_focus_but_not_because_the_window_was_moved() {
        for (has_focus, fires) in [(None, false), (Some(false), false), (Some(true), true)] {
            let mut controls = Controls::default();
            controls.window_minimized_event();
            controls.finish_frame(Pad { buttons: 1, connected: 1, ..Pad::default() }, has_focus, 0.0);
            assert_eq!(controls.pad.holds(Action::Fire), fires);
        }
    }
}
