//! Telling whether another program's version of a level was made from the one that we saved.

use std::collections::HashSet;

use super::{count_changes, count_lacking};
use crate::editing::Files;
use crate::{Level, Options};

/// How much of what we saved is in their version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uptake {
    /// Their program never saw it, and has saved over it.
    Nothing,
    /// They have changed the rest on purpose, or saw only an earlier save. Only the user knows.
    Part,
    /// All of it.
    Whole,
}

impl Uptake {
    /// From the files as their program last wrote them, as we left them, and as they are now.
    pub fn of([held, saved, now]: [&Files; 3], options: &Options) -> Self {
        if saved.is_kept_in(now, held) {
            return Self::Whole;
        }
        // No other program reads or writes a rules file, so those tell nothing.
        let levels = [held, saved, now].map(|files| files.without_amendments().level(options));
        let [Ok(held), Ok(saved), Ok(now)] = &levels else { return Self::Nothing };
        match count_lacking(held, saved, now) {
            0 => Self::Whole,
            lacking if lacking < count_changes(held, saved) => Self::Part,
            _ if shares_new_entity(held, saved, now) => Self::Part,
            _ => Self::Nothing,
        }
    }
}

fn shares_new_entity(held: &Level, saved: &Level, now: &Level) -> bool {
    let [held, saved, now]: [HashSet<_>; 3] = [held, saved, now]
        .map(|level| level.entities.iter().map(|entity| (&entity.id, &entity.name)).collect());
    saved.difference(&held).any(|entity| now.contains(entity))
}
