//! Races under DDNet's physics on any level: a [`Course`], [`Races`] to learn from, and a
//! [`Search`] for a run that finishes. It serves the Python package, and is not a stable API.

#![forbid(unsafe_code)]

mod action;
mod course;
mod distances;
mod observation;
mod races;
mod rays;
mod reward;
mod rules;
mod search;

pub use action::Action;
pub use course::{Course, Plan};
pub use observation::Senses;
pub use races::{Outcome, Races};
pub use rules::Rules;
pub use search::{Findings, Search, Task};

/// Why a race can't be set up, or an action can't be taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<tilehit_characters::Error> for Error {
    fn from(error: tilehit_characters::Error) -> Self {
        Self(error.to_string())
    }
}

fn check_range(name: &str, value: usize, least: usize, most: usize) -> Result<(), Error> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(Error(format!("{name} must be from {least} to {most}, not {value}")))
    }
}
