//! What a search through a platformer's moves has to know of its private state.

use super::Platformer;

/// What decides the effect of the jump key in the next step.
#[derive(Clone, Copy, Debug)]
pub struct JumpState {
    /// The key was held in the last step, so holding it on is no new press.
    pub was_held: bool,
    /// The platformer rises from a jump that letting go of the key cuts short.
    pub is_jumping: bool,
    /// For how many more steps a jump works without footing.
    pub coyote_ticks: u32,
    /// How many more jumps work in the air.
    pub air_jumps: u32,
    /// A wall jump keeps left and right from working.
    pub is_locked: bool,
}

impl Platformer {
    pub(crate) fn jump_state(&self) -> JumpState {
        JumpState {
            was_held: self.jump_was_held,
            is_jumping: self.is_jumping,
            coyote_ticks: self.may_jump.saturating_sub(1),
            air_jumps: self.settings.air_jumps.saturating_sub(self.air_jumps_made),
            is_locked: self.lock_ticks > 0,
        }
    }
}
