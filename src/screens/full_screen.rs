//! Keeps the window's full-screen state and the saved setting in step.

use super::context::Context;
use crate::platform;
use macroquad::input::KeyCode;

/// How long a browser may take to enter or leave full screen.
const SWITCH_SECONDS: f64 = 1.5;

#[derive(Default)]
pub struct FullScreen {
    requested: bool,
    requested_at: f64,
    was_on: bool,
}

impl FullScreen {
    pub fn update(&mut self, Context { saves, controls, .. }: &mut Context) {
        if controls.pressed(&[KeyCode::F11]) && !platform::IS_PAGE {
            saves.settings.update(|settings| settings.full_screen ^= true);
        }
        let is_on = platform::is_full_screen() == Some(true);
        controls.has_left_full_screen = std::mem::replace(&mut self.was_on, is_on) && !is_on;
        let (wanted, now) = (saves.settings.full_screen, platform::seconds());
        if wanted != self.requested {
            (self.requested, self.requested_at) = (wanted, now);
            platform::set_full_screen(wanted);
        } else if platform::is_full_screen() == Some(!wanted) && now > self.requested_at + SWITCH_SECONDS {
            // The browser has refused the request, or has switched by itself.
            self.requested = !wanted;
            saves.settings.update(|settings| settings.full_screen = !wanted);
        }
    }
}
