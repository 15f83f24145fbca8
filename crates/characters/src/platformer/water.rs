//! Swimming. In water everything is slower, up and down steer, and each press of the jump key is
//! a stroke.

use tilehit::Vec2;

use super::mover::Mover;
use super::tags::has_tag_at;
use super::{Platformer, Settings};
use crate::Input;

impl Platformer {
    /// Whether the centre of the box is in water, which is when the platformer swims.
    pub(super) fn is_center_in_water(&self, mover: &Mover) -> bool {
        has_tag_at(mover.space(), mover.aabb.center, self.settings.water)
    }

    /// Whether up or down steers the platformer through water in this tick.
    pub(super) fn is_steering_in_water(&self, input: Input) -> bool {
        self.is_swimming
            && input.vertical != 0
            && self.settings.swim_speed > 0.0
            && !self.is_launched
    }

    /// Brings the vertical speed closer to the one that the keys ask for. `settings` are those that
    /// apply in water.
    pub(super) fn swim(&mut self, mover: &Mover, settings: &Settings, input: Input) {
        let wanted = input.tilt().y * self.settings.swim_speed;
        let in_air = self.settings.gravity.max(self.settings.air_acceleration);
        let acceleration = in_air * self.settings.water_speed;
        let speed = self.velocity.y;
        if speed < wanted && wanted < 0.0 {
            // A stroke is faster than swimming up, and fades as it would with no key held.
            self.velocity.y = (speed + settings.gravity).min(wanted);
            return;
        }
        self.velocity.y = if speed < wanted {
            (speed + acceleration).min(wanted)
        } else {
            (speed.min(settings.max_fall_speed) - acceleration).max(wanted)
        };
        // Swimming up ends at the surface, where the platformer floats and can leap out.
        let next = mover.aabb.center + Vec2::new(0.0, self.velocity.y);
        if self.velocity.y < 0.0 && !has_tag_at(mover.space(), next, self.settings.water) {
            self.velocity.y = 0.0;
        }
    }

    pub(super) fn is_head_in_water(&self, mover: &Mover) -> bool {
        let head = Vec2::new(mover.aabb.center.x, mover.aabb.min().y);
        has_tag_at(mover.space(), head, self.settings.water)
    }
}

impl Settings {
    /// The settings that apply while the platformer swims.
    pub(super) fn in_water(self) -> Self {
        // The platformer moves in slow motion, and sinks more slowly still.
        let slowed = self.retimed(self.water_speed, 1.0);
        Self {
            max_fall_speed: slowed.max_fall_speed * self.water_speed,
            coyote_ticks: self.coyote_ticks,
            jump_buffer_ticks: self.jump_buffer_ticks,
            ..slowed
        }
    }
}
