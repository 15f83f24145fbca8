//! What the keys, gravity and leaving a platform do to a platformer's velocity.

use tilehit::Vec2;

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::{Event, Input};

impl Platformer {
    pub(super) fn choose_velocity(&mut self, mover: &mut Mover, input: Input, is_grounded: bool) {
        self.is_swimming = self.is_center_in_water(mover);
        let is_holding_on = self.is_climbing || self.ledge != 0;
        self.update_jump_timers(input, is_grounded || is_holding_on || self.is_swimming);
        let dash = self.continue_dash();
        if let Some(velocity) = self.steering.take().or(dash) {
            self.let_go();
            self.velocity = velocity;
            return;
        }
        let settings = if self.is_swimming { self.settings.in_water() } else { self.settings };
        self.end_spent_launch(&settings);
        self.grab_ladder(mover, input, is_grounded);
        if self.is_climbing {
            self.ledge = 0;
        } else if self.ledge != 0 {
            self.keep_hold_of_ledge(mover, input);
        }

        self.accelerate_sideways(mover, &settings, input, is_grounded);
        if self.wants_jump > 0 {
            if is_grounded && self.drops_by_jump_key(mover, input) {
                mover.drop_through_ledges();
                self.clear_jump_timers();
            } else if self.try_jump(&settings, mover) {
                mover.report.events.add(Event::Jumped);
                return;
            }
        }
        if self.is_climbing {
            self.velocity = input.tilt() * self.settings.climb_speed;
        } else if self.ledge != 0 {
            self.velocity = Vec2::ZERO;
        } else {
            self.cut_jump_if_released(&settings, input.jump);
            if self.is_steering_in_water(input) {
                self.swim(mover, &settings, input);
            } else {
                self.apply_gravity(&settings);
            }
        }
    }

    fn apply_gravity(&mut self, settings: &Settings) {
        let mut top_speed = self.top_fall_speed(settings);
        if self.is_launched {
            top_speed = top_speed.max(self.velocity.y);
        }
        let was_rising = self.velocity.y < 0.0;
        self.velocity.y = (self.velocity.y + settings.gravity).min(top_speed);
        if self.is_launched && was_rising && self.velocity.y >= 0.0 {
            self.end_launch();
        }
    }

    /// Brings the sideways speed closer to the one that the keys or the stick ask for.
    fn accelerate_sideways(
        &mut self,
        mover: &Mover,
        settings: &Settings,
        input: Input,
        is_grounded: bool,
    ) {
        let limit = if is_grounded {
            let grip = self.surface(mover.space().grid()).map_or(1.0, |surface| surface.grip);
            settings.ground_acceleration * grip
        } else if self.stun_ticks > 0 || self.lock_ticks > 0 {
            return;
        } else {
            settings.air_acceleration
        };
        let change = input.tilt().x * settings.run_speed - self.velocity.x;
        // `clamp` would panic on a setting that is NaN or negative.
        self.velocity.x += change.min(limit).max(-limit);
    }

    /// Takes over the speed of the body or the belt that the platformer has just left, if the
    /// settings say so.
    pub(super) fn inherit_velocity(&mut self, carried: Vec2) {
        if self.settings.inherits_velocity && !self.is_climbing && self.ledge == 0 {
            self.drift = carried.x;
            if self.is_jumping {
                self.velocity.y += carried.y.min(0.0);
            }
        }
    }
}
