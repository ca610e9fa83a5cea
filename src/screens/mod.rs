//! What the window shows, and what its keys do.

mod app;
mod audio;
mod controls;
mod drawing;
mod ending;
mod gallery;
mod horde;
mod laboratory;
mod lessons;
mod menu;
mod options;
mod pace;
mod pad;
mod play;
mod practice;
mod preferences;
mod recording;
mod run;
mod scoreboard;
mod session;
mod studio;
mod title;

pub use app::{App, Launch};
pub use drawing::compare_drawing;
pub use recording::Recording;

use crate::{
    library::Library,
    measure::frames::{Frame, History},
    platform,
    saves::Saves,
    sim::{arena::Difficulty, layout::Engine, scenes::Target},
    view::{FieldPainter, notice::News, pen::Pen, profiler::Shown},
};
use audio::Audio;
use controls::Controls;
use macroquad::miniquad::conf::{Conf, Platform};
use session::Session;

/// What every screen shares.
struct Shell {
    library: Library,
    painter: FieldPainter,
    pen: Pen,
    controls: Controls,
    audio: Audio,
    saves: Saves,
    engine: Engine,
    seed: u64,
    difficulty: Difficulty,
    autopilot: bool,
    /// The pattern that the gallery last showed.
    exhibit: usize,
    /// The stage that practice last offered.
    practised: usize,
    /// For the autopilot to play unseen, when the first scene opens.
    skipped_ticks: u32,
    /// Whether each frame runs exactly one tick, whatever the clock says.
    is_stepping: bool,
    /// Seconds since the last frame.
    elapsed: f64,
    shown: Shown,
    /// This frame's times so far, and those of the frames before it.
    frame: Frame,
    history: History,
    news: News,
    /// What has gone wrong, and until when each is shown.
    warnings: Vec<(String, f64)>,
}

const WARNING_SECONDS: f64 = 10.0;

/// These two say it in the window and on standard error.
impl Shell {
    fn tell(&mut self, news: String) {
        platform::say(&news);
        self.news.tell(news, platform::seconds());
    }

    fn warn(&mut self, warning: String) {
        platform::say(&warning);
        self.warnings.push((warning, platform::seconds() + WARNING_SECONDS));
    }
}

enum Go {
    Title,
    Play(Target),
    Practice,
    Gallery,
    Laboratory,
    Quit,
}

trait Screen {
    fn session(&mut self) -> &mut Session;
    /// Whether its session is being played, and is not just a backdrop.
    fn is_a_game(&self) -> bool {
        false
    }
    /// Whether its session's world is about to be replaced.
    fn is_catching_up(&self) -> bool {
        false
    }
    /// After files have changed.
    fn reload(&mut self, shell: &Shell) {
        self.session().world.reload(shell.library.content().clone());
    }
    fn update(&mut self, shell: &mut Shell);
    /// Menus act as they are drawn, so this may ask for another screen.
    fn draw(&mut self, shell: &mut Shell) -> Option<Go>;
}

pub fn window_config((width, height): (u16, u16), waits_for_display: bool) -> macroquad::conf::Conf {
    let platform = Platform { swap_interval: Some(waits_for_display.into()), ..Platform::default() };
    let window_title = "curtainfire".to_owned();
    Conf {
        window_title,
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        platform,
        icon: None,
        ..Conf::default()
    }
    .into()
}
