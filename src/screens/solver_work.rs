//! Runs the solver between frames.

use crate::{platform, solver::Job};

/// What it may take of a frame that also shows a game.
pub const BACKGROUND_SECONDS: f64 = 0.006;

pub fn work_for<T>(seconds: f64, job: &mut Job<T>) -> Option<Result<T, String>> {
    let end = platform::seconds() + seconds;
    job.work_while(|_| platform::seconds() < end)
}
