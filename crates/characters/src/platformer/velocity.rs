//! What the keys and gravity do to a platformer's velocity.

use tilehit::{Aabb, Vec2};

use super::mover::Mover;
use super::{Platformer, Settings};
use crate::{Event, Input};

/// It can jump off a wall that is this share of its width away.
const WALL_REACH: f32 = 1.0 / 8.0;

impl Platformer {
    pub(super) fn choose_velocity(&mut self, mover: &mut Mover, input: Input, grounded: bool) {
        let water = self.settings.water;
        self.is_swimming = mover.has_tag_in(Aabb::new(mover.aabb.center, Vec2::ZERO), water);
        self.count_down(input.jump, grounded || self.is_climbing || self.is_swimming);
        if let Some(velocity) = self.steering.take() {
            self.velocity = velocity;
            self.drift = 0.0;
            self.is_jumping = false;
            self.is_climbing = false;
            return;
        }
        self.grab_ladder(mover, input, grounded);

        let feel = if self.is_swimming { self.settings.in_water() } else { self.settings };
        self.run(&feel, input, grounded);
        if self.wants_jump > 0 && self.jump(&feel, mover, input, grounded) {
            mover.report.events.add(Event::Jumped);
        } else if self.is_climbing {
            self.climb(mover, input);
        } else {
            self.fall(&feel, input.jump);
        }
    }

    fn count_down(&mut self, key: bool, has_footing: bool) {
        let Settings { coyote_ticks, jump_buffer_ticks, .. } = self.settings;
        let count_down = |restart: bool, full: u32, left: u32| {
            if restart { full.saturating_add(1) } else { left.saturating_sub(1) }
        };
        self.may_jump = count_down(has_footing, coyote_ticks, self.may_jump);
        self.wants_jump =
            count_down(key && !self.jump_was_held, jump_buffer_ticks, self.wants_jump);
        self.jump_was_held = key;
    }

    fn run(&mut self, feel: &Settings, input: Input, grounded: bool) {
        let most = if grounded { feel.ground_acceleration } else { feel.air_acceleration };
        let change = input.tilt().x * feel.run_speed - self.velocity.x;
        self.velocity.x += change.min(most).max(-most);
    }

    /// Uses up the press of the key, if it can. Returns whether that was by a jump.
    fn jump(&mut self, feel: &Settings, mover: &mut Mover, input: Input, grounded: bool) -> bool {
        if grounded && feel.drops_with_jump && input.vertical > 0 && mover.stands_on_ledge() {
            mover.drop_through_ledges();
            self.may_jump = 0;
            self.wants_jump = 0;
            return false;
        }
        if self.may_jump > 0 {
            // With its head out of the water, it leaps as from the ground.
            let head = Vec2::new(mover.aabb.center.x, mover.aabb.min().y);
            let is_under =
                self.is_swimming && mover.has_tag_in(Aabb::new(head, Vec2::ZERO), feel.water);
            let speed = if is_under { feel.jump_speed } else { self.settings.jump_speed };
            self.velocity.y = self.velocity.y.min(-speed);
        } else if feel.wall_jump != Vec2::ZERO
            && let Some(away) = mover.away_from_wall(feel.size.x * WALL_REACH)
        {
            self.velocity =
                Vec2::new(away * feel.wall_jump.x, self.velocity.y.min(-feel.wall_jump.y));
            self.drift = 0.0;
            mover.report.events.add(Event::WallJumped);
        } else {
            return false;
        }
        self.may_jump = 0;
        self.wants_jump = 0;
        self.is_jumping = true;
        self.is_climbing = false;
        true
    }

    fn fall(&mut self, feel: &Settings, key: bool) {
        if self.is_jumping && !key && self.velocity.y < 0.0 {
            self.velocity.y *= feel.jump_cut;
        }
        self.is_jumping &= key && self.velocity.y < 0.0;
        let is_sliding = self.wall != 0 && feel.wall_slide_speed > 0.0;
        let most = if is_sliding { feel.wall_slide_speed } else { feel.max_fall_speed };
        self.velocity.y = (self.velocity.y + feel.gravity).min(most);
    }
}
