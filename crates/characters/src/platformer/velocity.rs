//! What the keys, gravity and leaving a platform do to a platformer's velocity.

use tilehit::Vec2;

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::{Event, Input};

impl Platformer {
    pub(super) fn choose_velocity(&mut self, mover: &mut Mover, input: Input, is_grounded: bool) {
        self.is_swimming = self.is_center_in_water(mover);
        self.update_jump_timers(input.jump, is_grounded || self.is_climbing || self.is_swimming);
        if let Some(velocity) = self.steering.take() {
            self.velocity = velocity;
            self.drift = 0.0;
            self.is_jumping = false;
            self.is_climbing = false;
            return;
        }
        self.grab_ladder(mover, input, is_grounded);

        let settings = if self.is_swimming { self.settings.in_water() } else { self.settings };
        self.accelerate_sideways(&settings, input, is_grounded);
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
            self.climb(mover, input);
        } else {
            self.cut_jump_if_released(&settings, input.jump);
            self.velocity.y =
                (self.velocity.y + settings.gravity).min(self.top_fall_speed(&settings));
        }
    }

    /// Brings the sideways speed closer to the one that the keys or the stick ask for.
    fn accelerate_sideways(&mut self, settings: &Settings, input: Input, is_grounded: bool) {
        let limit =
            if is_grounded { settings.ground_acceleration } else { settings.air_acceleration };
        let change = input.tilt().x * settings.run_speed - self.velocity.x;
        // `clamp` would panic on a setting that is NaN or negative.
        self.velocity.x += change.min(limit).max(-limit);
    }

    /// Takes over the speed of the body that the platformer has just left, if the settings say so.
    pub(super) fn inherit_velocity(&mut self, carried: Vec2) {
        if self.settings.inherits_velocity && !self.is_climbing {
            self.drift = carried.x;
            if self.is_jumping {
                self.velocity.y += carried.y.min(0.0);
            }
        }
    }
}
