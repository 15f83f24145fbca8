//! What `check` finds in the level, kept up with the edits.

use tilehit_levels::{Finding, Level};

use super::task::Task;

/// A level with more cells is checked on another thread.
const MAX_CELLS_AT_ONCE: usize = 1 << 14;

#[derive(Debug)]
pub(super) struct Findings {
    pub(super) list: Vec<Finding>,
    pub(super) is_stale: bool,
    task: Task<Vec<Finding>>,
}

impl Findings {
    pub(super) const UNKNOWN: Self = Self { list: Vec::new(), is_stale: true, task: Task::IDLE };

    pub(super) fn are_current(&self) -> bool {
        !self.is_stale && !self.task.is_busy()
    }

    pub(super) fn renew(&mut self, level: &Level) {
        if let Some(list) = self.task.poll() {
            self.list = list;
        }
        if self.task.is_busy() || !std::mem::take(&mut self.is_stale) {
            return;
        }
        if level.grid.layout().cell_count() <= MAX_CELLS_AT_ONCE {
            self.list = level.check();
        } else {
            let level = level.clone();
            self.task = Task::start(move || level.check());
        }
    }
}
