//! What a platformer is doing, in one word.

use super::Platformer;
use crate::names::named_enum;

named_enum! {
    /// What a platformer is doing, for choosing an animation.
    pub enum State as "platformer state" {
        /// It stands on the ground, with no speed of its own.
        Idle = "idle",
        /// It walks, runs or skids on the ground.
        Run = "run",
        /// It rises through the air.
        Jump = "jump",
        /// It is in the air, and doesn't rise.
        Fall = "fall",
        /// It slides down a wall.
        WallSlide = "wall-slide",
        /// It hangs from a ledge.
        Hang = "hang",
        /// It is on a ladder.
        Climb = "climb",
        /// It is in water.
        Swim = "swim",
        /// It dashes.
        Dash = "dash",
        /// It has been knocked, and the keys don't work yet.
        Stunned = "stunned",
    }
}

impl Platformer {
    /// What the platformer is doing.
    pub fn state(&self) -> State {
        if self.dash.is_some() {
            State::Dash
        } else if self.stun_ticks > 0 {
            State::Stunned
        } else if self.ledge != 0 {
            State::Hang
        } else if self.is_climbing {
            State::Climb
        } else if self.is_swimming {
            State::Swim
        } else if self.is_grounded() {
            if self.velocity.x == 0.0 { State::Idle } else { State::Run }
        } else if self.velocity.y < 0.0 {
            State::Jump
        } else if self.is_sliding_down_wall() {
            State::WallSlide
        } else {
            State::Fall
        }
    }
}
