//! The page as a platform: its clock, its output and its window.

mod devices;
mod editor;
mod files;
mod host;
mod pictures;
mod storage;

pub use {devices::*, editor::*, files::*, pictures::*, storage::*};

use host::*;
use std::{ffi::OsString, fmt::Display, io::Write, panic};

pub const IS_PAGE: bool = true;

/// A panic would otherwise reach the page as a bare trap, with its message lost.
fn report_panics() {
    panic::set_hook(Box::new(|panic| report_failure(&panic.to_string())));
}

pub fn is_user_away() -> bool {
    is_away()
}

pub fn arguments() -> Vec<OsString> {
    report_panics();
    std::iter::from_fn(|| receive_text(Inbox::Arguments)).map(OsString::from).collect()
}

pub fn seconds() -> f64 {
    now() / 1e3
}

struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        send(Outbox::Output, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn output() -> impl Write {
    Output
}

pub fn say(message: impl Display) {
    send(Outbox::Message, message.to_string().as_bytes());
}

pub fn report_failure(message: &str) {
    send(Outbox::Failure, message.as_bytes());
}

/// Gives whether it fits in a link.
pub fn copy_replay_link(replay: &[u8]) -> bool {
    send_named(Outbox::CopyReplayLink, "", replay)
}

/// Does nothing: a page has no exit status, and has already been sent the output or the failure.
pub fn quit(_: u8) {}

pub fn cores() -> usize {
    1
}

pub fn start_threads(_: usize) {}

/// Returns at once: the browser drives the frames. The page has already checked for WebGL.
pub fn open_window(config: macroquad::conf::Conf, game: impl Future<Output = ()> + 'static, _: fn()) {
    macroquad::Window::from_config(config, async {
        // miniquad has just put its own hook in place.
        report_panics();
        game.await;
    });
}

pub struct Progress;

impl Progress {
    pub fn start() -> Progress {
        Progress
    }

    pub fn show(&self, fraction: f64, _: &str) {
        show_progress(fraction);
    }
}

/// miniquad's own clipboard only answers the browser's Copy command.
pub fn copy_text(text: &str) {
    send(Outbox::Copy, text.as_bytes());
}
