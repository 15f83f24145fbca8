//! Swimming. In water everything is slower, and each press of the jump key is a stroke.

use tilehit::Vec2;

use super::mover::Mover;
use super::tags::has_tag_at;
use super::{Platformer, Settings};

impl Platformer {
    /// Whether the centre of the box is in water, which is when the platformer swims.
    pub(super) fn is_center_in_water(&self, mover: &Mover) -> bool {
        has_tag_at(mover.space(), mover.aabb.center, self.settings.water)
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
