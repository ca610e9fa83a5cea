//! What differs between a native program and a page: the clock, files, threads and the window.

pub mod heap;
mod keys;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

pub use keys::LetterKey;
#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

/// An image, with its rows from top to bottom.
pub struct Screenshot {
    pub rgba: Vec<u8>,
    pub width: u16,
    pub height: u16,
}

/// Browsers will not play a GIF at 60 frames a second.
pub const TICKS_PER_GIF_FRAME: u32 = 2;

/// In hundredths of a second, as GIF requires. Delays of 3, 3 and 4 in turn average 30 frames a second.
fn gif_delay(frame: u32) -> u16 {
    [3, 3, 4][frame as usize % 3]
}

/// What the page, and mostly its editor, asks of the game.
// Natively there is no editor, and so none is ever made.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub enum EditorRequest {
    /// The files that wait are all there are: an author's whole game, or else changes to the shipped one.
    Reopen {
        is_own_game: bool,
    },
    /// The editor has this file open, because the user has picked it or has just edited it.
    Show {
        path: String,
        is_picked: bool,
    },
    Title,
    /// The user has opened a replay.
    Watch {
        replay: Vec<u8>,
        is_from_link: bool,
    },
}

/// The wall clock, in seconds since 1970 began.
pub fn unix_seconds() -> f64 {
    macroquad::miniquad::date::now()
}

/// Fills frames of left and right samples.
pub type AudioCallback = Box<dyn FnMut(&mut [[f32; 2]]) + Send>;

/// Every gamepad's state, merged. Sticks run from -1 to 1, with y growing downward.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Pad {
    pub sticks: [[f32; 2]; 2],
    /// One bit for each button, in the order of the W3C's standard gamepad.
    pub buttons: u32,
    pub connected: u32,
}
