//! What the window needs on macOS.

use macroquad::miniquad::native::apple::frameworks::{BOOL, NO, ObjcId, class, msg_send, sel, sel_impl};

/// miniquad reports that the focus is lost whenever the window is moved, and never that it is back.
// The macros of the `objc` crate ask about a feature that this one does not have.
#[allow(unexpected_cfgs)]
pub fn has_focus() -> Option<bool> {
    // SAFETY: this is the main thread, and both messages take nothing and give what is stated here.
    let is_active: BOOL = unsafe {
        let application: ObjcId = msg_send![class!(NSApplication), sharedApplication];
        msg_send![application, isActive]
    };
    Some(is_active != NO)
}

pub use super::usual::{
    is_key_down, key_by_place, key_cap, prepare_process, prepare_window, set_full_screen, show_failure,
};
