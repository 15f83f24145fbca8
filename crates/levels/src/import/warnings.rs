//! Gathers a level's warnings, without repeats and up to a limit.

use std::fmt;

use crate::escape::printable;

const MAX_WARNINGS: usize = 40;

/// The first few different warnings about one subject.
#[derive(Default)]
pub(super) struct Warnings {
    lines: Vec<String>,
    has_more: bool,
}

impl Warnings {
    pub(super) fn add(&mut self, warning: impl fmt::Display) {
        if self.has_more {
            return;
        }
        let line = printable(&warning.to_string());
        if !self.lines.contains(&line) {
            self.has_more = self.lines.len() == MAX_WARNINGS;
            self.lines.extend((!self.has_more).then_some(line));
        }
    }

    pub(super) fn into_lines(self, subject: &str) -> impl Iterator<Item = String> {
        let more =
            self.has_more.then(|| format!("there are more warnings about {subject} than these"));
        self.lines.into_iter().chain(more)
    }
}
