//! Turning the time of frames into ticks: the tick rate, pausing, stalls and smoothing.

use tilehit::Vec2;
use tilehit_characters::Input;
use tilehit_characters::tee::TICKS_PER_SECOND;

use super::Game;

const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// After a stall, the game skips ahead rather than racing to catch up.
const MAX_LAG_SECONDS: f32 = 0.2;

impl Game {
    /// Lets time pass with these keys held. Returns whether any tick used them.
    pub fn advance(&mut self, seconds: f32, input: Input) -> bool {
        self.lag = if self.paused { 0.0 } else { (self.lag + seconds).min(MAX_LAG_SECONDS) };
        let has_ticked = self.lag >= TICK_SECONDS;
        while self.lag >= TICK_SECONDS && !self.paused {
            self.lag -= TICK_SECONDS;
            self.step(input);
        }
        has_ticked
    }

    /// What to add to the player's position to draw it between its last two ticks.
    pub fn smoothing(&self) -> Vec2 {
        if self.paused { Vec2::ZERO } else { self.last_move * (self.lag / TICK_SECONDS - 1.0) }
    }
}
