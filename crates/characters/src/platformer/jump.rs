//! Jumps: coyote time, the jump buffer, air jumps, and the cut when the key is let go early.

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::{Event, Input};

impl Platformer {
    /// Counts down coyote time and the jump buffer. Footing restarts the first, and a new press of
    /// the key restarts the second.
    pub(super) fn update_jump_timers(&mut self, input: Input, has_footing: bool) {
        // A dash keeps a jump that is waiting, and the coyote time that such a jump needs.
        let elapsed = if self.dash.is_some() { 0 } else { 1 };
        if has_footing {
            self.air_jumps_made = 0;
        }
        // Each timer restarts with one more than its setting, which is for the current tick.
        self.may_jump = if has_footing {
            self.settings.coyote_ticks.saturating_add(1)
        } else {
            self.may_jump.saturating_sub(elapsed)
        };
        if input.jump && !self.jump_was_held {
            self.wants_jump = self.settings.jump_buffer_ticks.saturating_add(1);
            self.jump_kept_ticks = 0;
        } else if self.dash.is_none() {
            self.wants_jump = self.wants_jump.saturating_sub(1);
        } else if self.wants_jump > 0 && input.vertical <= 0 {
            self.jump_kept_ticks = self.jump_kept_ticks.saturating_add(1);
        }
        self.jump_was_held = input.jump;
    }

    /// Uses up the press of the jump key, and what is left of coyote time.
    pub(super) fn clear_jump_timers(&mut self) {
        self.may_jump = 0;
        self.wants_jump = 0;
    }

    /// Jumps from the platformer's footing or, with none, off a wall or else in the air. Returns
    /// whether it jumped.
    ///
    /// `settings` are those that apply in this tick, which differ in water.
    pub(super) fn try_jump(&mut self, settings: &Settings, mover: &mut Mover) -> bool {
        if self.is_launched || self.stun_ticks > 0 {
            return false;
        }
        if self.may_jump > 0 {
            // With its head out of the water, a swimmer leaps as from the ground.
            let is_stroke = self.is_swimming && self.is_head_in_water(mover);
            let speed = if is_stroke { settings.jump_speed } else { self.settings.jump_speed };
            self.velocity.y = self.velocity.y.min(-speed);
        } else {
            // A wall jump would replace the speed of a launch, and an air jump only adds to it.
            let has_left_wall = !self.is_thrown_sideways() && self.try_wall_jump(settings, mover);
            if !has_left_wall && !self.try_air_jump(settings, mover) {
                return false;
            }
        }
        self.clear_jump_timers();
        self.is_jumping = true;
        self.is_climbing = false;
        self.ledge = 0;
        true
    }

    fn try_air_jump(&mut self, settings: &Settings, mover: &mut Mover) -> bool {
        if self.air_jumps_made >= settings.air_jumps {
            return false;
        }
        self.air_jumps_made += 1;
        self.velocity.y = self.velocity.y.min(-settings.jump_speed);
        self.lock_ticks = 0;
        mover.report.events.add(Event::AirJumped);
        true
    }

    /// Slows a rising jump once, when the key is let go.
    pub(super) fn cut_jump_if_released(&mut self, settings: &Settings, is_key_held: bool) {
        let is_rising = self.velocity.y < 0.0;
        if self.is_jumping && is_rising && !is_key_held {
            self.velocity.y *= settings.jump_cut;
        }
        self.is_jumping &= is_rising && is_key_held;
    }

    /// Lets the jump key work in the next step even in the air, and during a launch. For a plain
    /// double jump, set [`air_jumps`](Settings::air_jumps).
    pub fn allow_jump(&mut self) {
        // The next step counts the timer down before it looks at it.
        self.may_jump = self.may_jump.max(2);
        self.is_launched = false;
    }
}
