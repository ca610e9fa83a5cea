//! What the program and its window need on Windows.

use crate::platform::LetterKey;
use macroquad::miniquad::window;
use std::{cell::Cell, ptr::null_mut};
use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetActiveWindow, MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{GetWindowRect, MB_ICONERROR, MessageBoxW};

#[cfg(target_arch = "aarch64")]
compile_error!(
    "miniquad gets no input on Windows for ARM. Build with --target x86_64-pc-windows-msvc, which runs there"
);

thread_local!(static WINDOWED: Cell<Option<RECT>> = const { Cell::new(None) });

/// The program has no console of its own, so that a double click opens none. Started from one, it prints there.
pub fn prepare_process() {
    // SAFETY: it takes a number, and fails harmlessly if there is no console or it has one already.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// An input method would take Z and X for the start of a word.
pub fn prepare_window() {
    window::set_ime_enabled(false);
}

pub fn show_failure(message: &str) {
    let [message, title] = [message, "curtainfire"].map(|text| Vec::from_iter(text.encode_utf16().chain([0])));
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR);
        }
    }
}

/// miniquad would leave the window as large as the screen. It changes the window after this frame, so what follows it
/// is asked of it too.
pub fn set_full_screen(is_on: bool) {
    window::set_fullscreen(is_on);
    if is_on {
        let (mut frame, (width, height)) = (RECT::default(), window::screen_size());
        // SAFETY: it writes one `RECT`, or nothing if no window is active.
        unsafe { GetWindowRect(GetActiveWindow(), &mut frame) };
        WINDOWED.set(Some(RECT { right: frame.left + width as i32, bottom: frame.top + height as i32, ..frame }));
    } else if let Some(RECT { left, top, right, bottom }) = WINDOWED.take() {
        window::set_window_size((right - left) as u32, (bottom - top) as u32);
        window::set_window_position(left as u32, top as u32);
    }
}

pub fn key_cap(key: LetterKey) -> Option<char> {
    // SAFETY: it takes and gives plain numbers.
    let letter = unsafe { MapVirtualKeyW(MapVirtualKeyW(key.scan_code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
    // The top bit marks a dead key.
    char::from_u32(letter & 0xffff)
}

pub use super::usual::{has_focus, is_key_down, key_by_place};
