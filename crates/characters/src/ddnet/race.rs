//! The state of one tee's race. The rules for it are in `tick/race_clock.rs`.

use tilehit::ddnet::ids;

const SPLITS: usize = (ids::LAST_SPLIT - ids::FIRST_SPLIT + 1) as usize;

/// How far a race has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stage {
    /// The tee has not touched the start line.
    #[default]
    NotStarted,
    /// The clock runs.
    Running,
    /// The tee has finished, in so many ticks.
    Finished(i32),
}

/// A tee's race.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Race {
    /// How far the race has come.
    pub stage: Stage,
    /// The tick at which the race began, as moved by penalties and bonuses.
    pub start: i32,
    /// The last time checkpoint that counted, from 1 to 25, or 0.
    pub latest_split: u8,
    /// The seconds on the clock at each time checkpoint, or 0 if the tee has not passed it.
    pub(super) splits: [f32; SPLITS],
}

impl Race {
    /// The seconds on the clock at a time checkpoint, from 1 to 25, if the tee has passed it.
    pub fn split(&self, number: u8) -> Option<f32> {
        let seconds = *self.splits.get(usize::from(number).checked_sub(1)?)?;
        (seconds != 0.0).then_some(seconds)
    }
}
