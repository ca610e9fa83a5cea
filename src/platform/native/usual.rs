//! What a desktop does where miniquad needs no help. Each system's own file takes from here what it does not replace.
#![allow(dead_code)]

use crate::platform::LetterKey;
use macroquad::input::KeyCode;

/// Before anything is printed.
pub fn prepare_process() {}

/// Once the window is open.
pub fn prepare_window() {}

/// For a user who may not see standard error.
pub fn show_failure(_message: &str) {}

pub fn set_full_screen(is_on: bool) {
    macroquad::window::set_fullscreen(is_on);
}

/// `None` where the window's events can be trusted for it.
pub fn has_focus() -> Option<bool> {
    None
}

/// The key that miniquad has called `named`, and that has just typed this.
pub fn key_by_place(named: KeyCode, _typed: Option<char>) -> KeyCode {
    named
}

/// `None` where every key that goes up is named.
pub fn is_key_down(_: KeyCode) -> Option<bool> {
    None
}

/// What the user's layout has on it, if that is known.
pub fn key_cap(_: LetterKey) -> Option<char> {
    None
}
