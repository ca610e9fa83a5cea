//! What the window needs on Linux: keys by their places.
//!
//! Under X11, miniquad names a key by the first thing that the layout puts on it, and has no name for most of those. So
//! this asks the server for the layout, over a connection of its own. Wayland runs the game through XWayland.

use crate::platform::LetterKey;
use libloading::Library;
use macroquad::input::KeyCode;
use std::cell::RefCell;
use std::ffi::{c_char, c_int, c_ulong, c_void};
use std::{ptr, slice};

/// X11's number for a key is this much more than its scan code.
const FIRST_KEY: u8 = 8;

type Display = *mut c_void;
type GetMapping = unsafe extern "C" fn(Display, u8, c_int, *mut c_int) -> *mut c_ulong;

struct Keyboard {
    x11: Library,
    xkb: Library,
    display: Display,
    /// All that each key can type, with what it types by itself in the first layout first.
    letters: Vec<(LetterKey, Vec<char>)>,
}

thread_local!(static KEYBOARD: RefCell<Option<Keyboard>> = const { RefCell::new(None) });

impl Keyboard {
    fn open() -> Option<Keyboard> {
        // SAFETY: miniquad has loaded both libraries already, and this is XOpenDisplay's signature.
        unsafe {
            let (x11, xkb) = (Library::new("libX11.so.6").ok()?, Library::new("libxkbcommon.so.0").ok()?);
            let display = x11.get::<unsafe extern "C" fn(*const c_char) -> Display>(b"XOpenDisplay").ok()?(ptr::null());
            (!display.is_null()).then_some(Keyboard { x11, xkb, display, letters: Vec::new() })
        }
    }

    fn read_layout(&mut self) -> Option<()> {
        let (count, mut each) = (usize::from(LetterKey::all().last()?.scan_code) + 1, 0);
        // SAFETY: these are their signatures, the display is open, and the server gives `each` symbols for every key.
        unsafe {
            let to_letter = self.xkb.get::<unsafe extern "C" fn(u32) -> u32>(b"xkb_keysym_to_utf32").ok()?;
            let free = self.x11.get::<unsafe extern "C" fn(*mut c_ulong) -> c_int>(b"XFree").ok()?;
            let first = self.x11.get::<GetMapping>(b"XGetKeyboardMapping").ok()?(
                self.display,
                FIRST_KEY,
                count as c_int,
                &mut each,
            );
            let symbols = slice::from_raw_parts(ptr::NonNull::new(first)?.as_ptr(), count * each as usize);
            let letters_of = |key: LetterKey| {
                let own = &symbols[usize::from(key.scan_code) * each as usize..][..each as usize];
                (key, own.iter().map(|&symbol| char::from_u32(to_letter(symbol as u32)).unwrap_or('\0')).collect())
            };
            self.letters = LetterKey::all().map(letters_of).collect();
            free(first);
        }
        Some(())
    }

    fn is_down(&self, key: LetterKey) -> Option<bool> {
        let (mut bits, number) = ([0_u8; 32], usize::from(key.scan_code + FIRST_KEY));
        // SAFETY: this is its signature, and it writes 32 bytes.
        unsafe {
            self.x11.get::<unsafe extern "C" fn(Display, *mut u8) -> c_int>(b"XQueryKeymap").ok()?(
                self.display,
                bits.as_mut_ptr(),
            )
        };
        Some(bits[number / 8] >> (number % 8) & 1 == 1)
    }
}

pub fn prepare_window() {
    KEYBOARD.set(Keyboard::open().and_then(|mut keyboard| keyboard.read_layout().map(|()| keyboard)));
}

/// The key that miniquad has called `named`, and that has just `typed` this.
pub fn key_by_place(named: KeyCode, typed: Option<char>) -> KeyCode {
    let first_letter = LetterKey::of(named).map(|key| key.us_cap);
    if first_letter.is_none() && named != KeyCode::Unknown {
        return named;
    }
    let found = KEYBOARD.with_borrow_mut(|keyboard| {
        let keyboard = keyboard.as_mut()?;
        // The user may have changed it.
        keyboard.read_layout();
        let is_it = |key: LetterKey, letters: &[char]| match (first_letter, typed) {
            (Some(letter), _) => letters.first() == Some(&letter),
            (None, Some(typed)) => {
                LetterKey::all().all(|key| letters.first() != Some(&key.us_cap)) && letters.contains(&typed)
            }
            // An accent's key types nothing by itself.
            (None, None) => letters.first() == Some(&'\0') && keyboard.is_down(key) == Some(true),
        };
        keyboard.letters.iter().find(|(key, letters)| is_it(*key, letters)).map(|(key, _)| key.code)
    });
    found.unwrap_or(named)
}

/// For when a key with no name has gone up. `None` if this one cannot be it.
pub fn is_key_down(key: KeyCode) -> Option<bool> {
    KEYBOARD.with_borrow(|keyboard| keyboard.as_ref()?.is_down(LetterKey::of(key)?))
}

pub fn key_cap(key: LetterKey) -> Option<char> {
    KEYBOARD.with_borrow(|keyboard| {
        keyboard.as_ref()?.letters.iter().find(|(own, _)| own.code == key.code)?.1.first().copied()
    })
}

pub use super::usual::{has_focus, prepare_process, set_full_screen, show_failure};
