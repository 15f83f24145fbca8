//! Turns frames of any length into ticks of one length.

use tilehit::ErrorKind;

use crate::Error;

/// After a longer frame, such as a pause in a debugger, the game doesn't try to catch up.
const MAX_FRAME_SECONDS: f32 = 0.25;
const MAX_TICKS_PER_SECOND: f32 = 10_000.0;

/// Says how many ticks to play in each frame, and how far the frame is into the next tick.
///
/// ```
/// use tilehit_characters::Clock;
///
/// let mut clock = Clock::new(64.0)?;
/// assert_eq!(clock.advance(2.5 / 64.0), 2);
/// assert_eq!(clock.alpha(), 0.5);
/// # Ok::<(), tilehit_characters::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    ticks_per_second: f64,
    /// The part of a tick that has passed and has not been played.
    lag: f64,
}

impl Clock {
    /// A clock at the start of a tick.
    ///
    /// # Errors
    ///
    /// If the rate is not from 1 to 10,000.
    pub fn new(ticks_per_second: f32) -> Result<Self, Error> {
        if !(1.0..=MAX_TICKS_PER_SECOND).contains(&ticks_per_second) {
            let message = format_args!(
                "a clock must have from 1 to {MAX_TICKS_PER_SECOND} ticks a second, not {ticks_per_second}"
            );
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        Ok(Self { ticks_per_second: ticks_per_second.into(), lag: 0.0 })
    }

    /// Lets a frame's time pass, and returns the number of ticks to play now. A frame counts as at
    /// most a quarter of a second, and as nothing if `seconds` is negative or NaN.
    #[must_use]
    pub fn advance(&mut self, seconds: f32) -> u32 {
        if seconds > 0.0 {
            self.lag += f64::from(seconds.min(MAX_FRAME_SECONDS)) * self.ticks_per_second;
        }
        let ticks = self.lag as u32;
        self.lag -= f64::from(ticks);
        ticks
    }

    /// How far the frame is into the next tick, from 0 to 1. Give it to each `drawn_at`.
    pub fn alpha(&self) -> f32 {
        self.lag as f32
    }
}
