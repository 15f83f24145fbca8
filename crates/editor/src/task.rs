//! Work on another thread, so that it doesn't hold up a frame.

use std::thread::{self, JoinHandle};

/// At most one job on another thread. A browser has no threads, so there the job is done at once.
#[derive(Debug, Default)]
pub enum Task<T> {
    /// There is no job.
    #[default]
    Idle,
    /// The job is on its thread, and may have finished.
    Running(JoinHandle<T>),
    /// The job was done at once, and its result has not been taken.
    Done(T),
}

impl<T: Send + 'static> Task<T> {
    /// Starts a job.
    pub fn start(job: impl FnOnce() -> T + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            Self::Done(job())
        } else {
            Self::Running(thread::spawn(job))
        }
    }

    /// Whether there is a job whose result has not been taken.
    pub fn is_busy(&self) -> bool {
        !matches!(self, Self::Idle)
    }

    /// Takes the job's result if the job has finished.
    pub fn poll(&mut self) -> Option<T> {
        match self {
            Self::Running(thread) if !thread.is_finished() => None,
            _ => self.wait(),
        }
    }

    /// Waits for the job, and takes its result. Returns `None` if there is no job, or it panicked.
    pub fn wait(&mut self) -> Option<T> {
        match std::mem::take(self) {
            Self::Idle => None,
            Self::Running(thread) => thread.join().ok(),
            Self::Done(result) => Some(result),
        }
    }
}
