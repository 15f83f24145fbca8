//! How races are run, and the limits on those numbers.

use serde::{Deserialize, Serialize};
use tilehit_characters::ddnet::MAX_TEES;

use crate::{Error, Senses, check_range};

const MAX_RACERS: usize = 1 << 20;
/// 1 GiB of observations a step.
const MAX_VALUES: usize = 1 << 28;

/// How races are run.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Rules {
    /// The tees in one race, which meet each other.
    pub players: usize,
    /// The ticks for which an action is held.
    pub ticks_per_step: usize,
    /// The steps after which a race is cut short.
    pub max_steps: usize,
    /// Whether actions fire and choose weapons.
    pub weapons: bool,
    /// What racers observe.
    pub senses: Senses,
}

impl Rules {
    pub(crate) fn check(&self, count: usize) -> Result<(), Error> {
        check_range("players", self.players, 1, MAX_TEES)?;
        check_range("the number of races", count, 1, MAX_RACERS / self.players)?;
        check_range("ticks_per_step", self.ticks_per_step, 1, 1000)?;
        check_range("max_steps", self.max_steps, 1, i32::MAX as usize / self.ticks_per_step)?;
        self.senses.check()?;
        check_range(
            "the number of observed values",
            count * self.players * self.senses.size(),
            1,
            MAX_VALUES,
        )
    }
}
