//! The desktop as a platform: its clock, standard streams, threads and window.

mod files;
#[cfg_attr(all(target_os = "linux", not(feature = "gamepad")), path = "no_pads.rs")]
mod pads;
mod pictures;
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
mod speaker;
mod storage;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod usual;
mod watcher;

pub use files::{
    bundled_game, edit_file, files_of_game, game_files_in, read_bytes, read_game_file, read_overrides_in, read_text,
    read_used_file, read_zip, save_file, unused_file_name, write_file,
};
pub use pads::Gamepads;
pub use pictures::{GifRecorder, save_png};
pub use speaker::AudioOutput;
pub use storage::Storage;
pub use system::{has_focus, is_key_down, key_by_place, key_cap, set_full_screen};
pub use watcher::Watcher;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::panic;
use std::sync::LazyLock;
use std::time::Instant;

pub const IS_PAGE: bool = false;

/// Whether the pattern came from a share link. Only the page opens those.
pub fn is_from_share_link(_path: &str) -> bool {
    false
}

/// Natively, a pattern plays on while its author is in their editor.
pub fn is_user_away() -> bool {
    false
}

pub fn arguments() -> Vec<OsString> {
    system::prepare_process();
    std::env::args_os().collect()
}

/// Seconds since the first call.
pub fn seconds() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

pub fn output() -> impl Write {
    io::BufWriter::new(io::stdout())
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic when the reader has gone.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Says why the program is about to end.
pub fn report_failure(message: &str) {
    say(message);
    system::show_failure(message);
}

/// Does nothing: only the page has an editor.
pub fn show_in_editor(_path: &str, _place: Option<crate::problem::Place>) {}

pub fn take_editor_requests() -> Vec<super::EditorRequest> {
    Vec::new()
}

pub fn report_problems(_json: &str) {}

pub fn report_view(_path: &str, _query: &str) {}

/// Does nothing: only the page shows a game's title outside the window.
pub fn report_game(_title: &str, _author: &str) {}

pub fn report_run(_is_in_run: bool) {}

pub fn copy_text(text: &str) {
    macroquad::miniquad::window::clipboard_set(text);
}

/// Gives false: only the page has an address to link to.
pub fn copy_replay_link(_replay: &[u8]) -> bool {
    false
}

/// `None`, because natively only the game changes this setting. On the page, the browser can too.
pub fn is_full_screen() -> Option<bool> {
    None
}

pub fn quit(status: u8) {
    std::process::exit(status.into());
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn start_threads(threads: usize) {
    // With this thread in the pool, handing over work allocates nothing and wakes one thread fewer.
    // If threads cannot be had, rayon runs everything here.
    _ = rayon_core::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global();
}

/// Runs `game` until the window closes. If none can be opened, it calls `on_failure`, which must end the program.
pub fn open_window(config: macroquad::conf::Conf, game: impl Future<Output = ()> + 'static, on_failure: fn()) {
    // miniquad's only way to report a missing display or driver is to panic.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |_| on_failure()));
    macroquad::Window::from_config(config, async {
        panic::set_hook(report);
        system::prepare_window();
        game.await;
    });
}

/// A bar on standard error, where that is a terminal.
pub struct Progress(ProgressBar);

const PROGRESS_STEPS: f64 = 1000.0;

impl Progress {
    pub fn start() -> Progress {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {msg}").expect("it is valid");
        Progress(ProgressBar::new(PROGRESS_STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, fraction: f64, label: &str) {
        self.0.set_position((fraction * PROGRESS_STEPS) as u64);
        self.0.set_message(label.to_owned());
    }
}
