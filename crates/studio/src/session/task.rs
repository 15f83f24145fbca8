//! Work that must not hold up a frame.

use std::thread::{self, JoinHandle};

/// At most one job, on another thread.
#[derive(Debug)]
pub(super) struct Task<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Task<T> {
    pub(super) const IDLE: Self = Self(None);

    pub(super) fn start(job: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(thread::spawn(job)))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Its result, once, if it is done.
    pub(super) fn poll(&mut self) -> Option<T> {
        self.0.take_if(|job| job.is_finished())?.join().ok()
    }

    pub(super) fn wait(&mut self) -> Option<T> {
        self.0.take()?.join().ok()
    }
}
