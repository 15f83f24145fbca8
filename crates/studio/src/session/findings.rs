//! What `check` finds in the level, kept up with the edits, and fixing it.

use tilehit_editor::internal::Task;
use tilehit_levels::{Finding, Level};

use super::Session;

/// A level with more cells is checked on another thread.
const MAX_CELLS_AT_ONCE: usize = 1 << 14;

#[derive(Debug, Default)]
pub(super) struct Findings {
    /// The result of the last check that has finished.
    pub(super) list: Vec<Finding>,
    /// Whether a check of the level as it is now has been started.
    is_check_started: bool,
    check: Task<Vec<Finding>>,
}

impl Findings {
    /// Notes that the level has changed.
    pub(super) fn invalidate(&mut self) {
        self.is_check_started = false;
    }

    fn update(&mut self, level: &Level) {
        if let Some(list) = self.check.poll() {
            self.list = list;
        }
        if self.is_check_started || self.check.is_busy() {
            return;
        }
        self.is_check_started = true;
        if level.grid.layout().cell_count() <= MAX_CELLS_AT_ONCE {
            self.list = level.check();
        } else {
            let level = level.clone();
            self.check = Task::start(move || level.check());
        }
    }
}

impl Session {
    /// What `check` finds in the level. During a stroke or a long check, these are the findings from
    /// before.
    pub fn findings(&mut self) -> &[Finding] {
        self.update_findings();
        &self.findings.list
    }

    pub(super) fn update_findings(&mut self) {
        if !self.editor.is_drawing() {
            self.findings.update(self.editor.level());
        }
    }

    /// Whether the [findings](Self::findings) are those of the level as it is now.
    pub fn are_findings_current(&self) -> bool {
        self.findings.is_check_started && !self.findings.check.is_busy()
    }

    /// Fixes the findings that `is_wanted` chooses, and reports how many were fixed.
    pub fn fix(&mut self, is_wanted: impl Fn(&Finding) -> bool) {
        let wanted: Vec<_> =
            self.findings.list.iter().filter(|finding| is_wanted(finding)).cloned().collect();
        let fixed = self.editor.fix(&wanted).len();
        let text = format!("Fixed {fixed} of {}", wanted.len());
        if fixed == wanted.len() {
            self.report_success(text);
        } else {
            self.report_problem(format!("{text}; the rest has to be fixed by hand"));
        }
    }
}
