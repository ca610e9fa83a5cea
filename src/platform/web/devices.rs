//! The screen, keyboard, pads and sound, as a page reaches them.

use super::host::*;
use crate::platform::{AudioCallback, LetterKey, Pad};
use macroquad::input::KeyCode;

pub fn set_full_screen(is_on: bool) {
    ask_full_screen(is_on);
}

pub fn has_focus() -> Option<bool> {
    None
}

/// A browser names keys by their places.
pub fn key_by_place(named: KeyCode, _: Option<char>) -> KeyCode {
    named
}

pub fn is_key_down(_: KeyCode) -> Option<bool> {
    None
}

pub fn key_cap(key: LetterKey) -> Option<char> {
    char::from_u32(cap_of_key(key.us_cap.into()))
}

pub fn is_full_screen() -> Option<bool> {
    Some(full_screen())
}

#[derive(Default)]
pub struct Gamepads {}

impl Gamepads {
    pub fn read(&mut self) -> Pad {
        let mut pad = Pad::default();
        // SAFETY: the page writes four floats and two integers, which is what a `Pad` is.
        unsafe { read_pads(&mut pad) };
        pad
    }
}

pub struct AudioOutput {
    sample_rate: u32,
    fill: AudioCallback,
    frames: Vec<[f32; 2]>,
}

impl AudioOutput {
    pub fn open(sample_rate: u32, fill: AudioCallback) -> Result<AudioOutput, String> {
        let output = has_sound().then(|| AudioOutput { sample_rate, fill, frames: Vec::new() });
        output.ok_or_else(|| "this browser has no Web Audio".to_owned())
    }

    /// Call once a frame.
    pub fn feed(&mut self) {
        self.frames.resize(frames_wanted(self.sample_rate), [0.0; 2]);
        if !self.frames.is_empty() {
            (self.fill)(&mut self.frames);
            // SAFETY: the page copies that many frames.
            unsafe { play_frames(self.frames.as_ptr(), self.frames.len(), self.sample_rate) };
        }
    }
}
