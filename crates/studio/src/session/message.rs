//! The line at the foot of the window that says what has happened.

use std::fmt::Display;

use tilehit_levels::internal::printable;

use super::Session;

/// The line at the foot of the window.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// What happened.
    pub text: String,
    /// Whether something went wrong.
    pub is_problem: bool,
}

impl Session {
    /// Shows the text of a success or of an error. Returns whether the result was a success.
    pub fn report(&mut self, result: Result<String, impl Display>) -> bool {
        match result {
            Ok(text) => self.report_success(text),
            Err(error) => self.report_problem(error),
        }
        !self.message.is_problem
    }

    /// Says that something has worked.
    pub fn report_success(&mut self, text: impl Display) {
        self.message = Message { text: printable(&text.to_string()), is_problem: false };
    }

    /// Says that something went wrong.
    pub fn report_problem(&mut self, text: impl Display) {
        self.message = Message { text: printable(&text.to_string()), is_problem: true };
    }
}
