//! Work that must not hold up a frame.

use std::thread::{self, JoinHandle};

/// At most one job, on another thread. A browser has none, so there the job is done at once.
#[derive(Debug)]
pub(super) struct Task<T>(Option<Job<T>>);

#[derive(Debug)]
enum Job<T> {
    Running(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Task<T> {
    pub(super) const IDLE: Self = Self(None);

    pub(super) fn start(job: impl FnOnce() -> T + Send + 'static) -> Self {
        let has_threads = cfg!(not(target_family = "wasm"));
        Self(Some(if has_threads { Job::Running(thread::spawn(job)) } else { Job::Done(job()) }))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Its result, once, if it is done.
    pub(super) fn poll(&mut self) -> Option<T> {
        match &self.0 {
            Some(Job::Running(thread)) if !thread.is_finished() => None,
            _ => self.wait(),
        }
    }

    pub(super) fn wait(&mut self) -> Option<T> {
        match self.0.take()? {
            Job::Running(thread) => thread.join().ok(),
            Job::Done(result) => Some(result),
        }
    }
}
