//! Makes the window and the sound follow the options, each frame.

use super::{Shell, session::Session};
use crate::{
    platform,
    saves::LOUDEST,
    view::palette::{COLOUR_BLIND_TINTS, TINTS},
};
use macroquad::input::KeyCode;

/// How long a browser may take to go to or from full screen.
const FULL_SCREEN_SECONDS: f64 = 1.5;

#[derive(Default)]
pub struct Preferences {
    /// What was last asked for, and when.
    full_screen: (bool, f64),
}

impl Preferences {
    pub fn follow(&mut self, session: &Session, shell: &mut Shell) {
        shell.painter.tints = if shell.saves.settings.colour_blind { COLOUR_BLIND_TINTS } else { TINTS };
        self.follow_full_screen(shell);
        shell.saves.troubles().for_each(|trouble| shell.warn(trouble));

        let Shell { audio, saves, library, controls, .. } = shell;
        let (status, cue) = (session.world.status(), controls.cue.take());
        audio.with(|mixer| {
            let volumes = [saves.settings.music, saves.settings.effects].map(|volume| volume as f32 / LOUDEST as f32);
            mixer.volumes = if platform::is_user_away() { [0.0; 2] } else { volumes };
            mixer.play(library.song(if session.is_heard { status.music() } else { "title" }));
            cue.into_iter().for_each(|cue| mixer.cue(cue));
        });
        audio.feed();
    }

    fn follow_full_screen(&mut self, Shell { saves, controls, .. }: &mut Shell) {
        if controls.pressed(&[KeyCode::F11]) && !platform::IS_PAGE {
            saves.settings.update(|settings| settings.full_screen ^= true);
        }
        let (wanted, now) = (saves.settings.full_screen, platform::seconds());
        if wanted != self.full_screen.0 {
            self.full_screen = (wanted, now);
            platform::set_full_screen(wanted);
        } else if platform::is_full_screen() == Some(!wanted) && now > self.full_screen.1 + FULL_SCREEN_SECONDS {
            // The browser has refused, or has changed it by itself.
            self.full_screen.0 = !wanted;
            saves.settings.update(|settings| settings.full_screen = !wanted);
        }
    }
}
