//! Work that is done a little at a time, so that a window can go on drawing, even in a page with no threads.
//!
//! The searches are `async` only so that they can stop in the middle of their loops. They wait for nothing.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// How much of a job is done, from 0 to 1.
#[derive(Clone, Default)]
pub struct Progress(Rc<Cell<f32>>);

impl Progress {
    /// It never goes back.
    pub fn set(&self, done: u32, all: u32) {
        self.0.set(self.0.get().max(done as f32 / all.max(1) as f32));
    }
}

pub struct Job<T> {
    work: Pin<Box<dyn Future<Output = Result<T, String>>>>,
    progress: Progress,
}

impl<T> Job<T> {
    pub(super) fn new<F: Future<Output = Result<T, String>> + 'static>(work: impl FnOnce(Progress) -> F) -> Job<T> {
        let progress = Progress::default();
        Job { work: Box::pin(work(progress.clone())), progress }
    }

    pub fn progress(&self) -> f32 {
        self.progress.0.get()
    }

    /// `goes_on` is given the progress after about each tick's worth of work. Do not call this again once it has given a result.
    pub fn work_while(&mut self, mut goes_on: impl FnMut(f32) -> bool) -> Option<Result<T, String>> {
        loop {
            if let Poll::Ready(result) = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return Some(result);
            } else if !goes_on(self.progress()) {
                return None;
            }
        }
    }

    pub fn finish(mut self, mut show: impl FnMut(f32)) -> Result<T, String> {
        let goes_on = |progress| {
            show(progress);
            true
        };
        self.work_while(goes_on).expect("it was never told to stop")
    }
}

/// Lets the job be put aside here.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}
