//! Crouching and standing up.

use tilehit::bodies::Space;
use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::tolerances::ground_gap;

impl Platformer {
    /// Changes the hitbox's size and keeps the feet where they are, as for crouching and standing
    /// up. A box that grows wider moves away from a wall or up a slope. Returns false, with nothing
    /// changed, if there is no room.
    ///
    /// `surroundings` is a `&Grid`, or [its body's space](tilehit::bodies::Bodies::space_of).
    pub fn resize<'a>(
        &mut self,
        surroundings: impl Into<Space<'a>>,
        size: impl Into<[f32; 2]>,
    ) -> bool {
        let space = surroundings.into().with_filter(self.settings.filter);
        let old = self.hitbox();
        let new = standing_at(Vec2::new(old.center.x, old.max().y), size.into().into());
        let growth_each_side = (new.size.x - old.size.x).max(0.0) * 0.5;
        let max_push = growth_each_side * self.settings.max_slope.max(1.0) + ground_gap(new);
        let Some(push) = space.push_out(new, max_push) else { return false };
        if push.y > 0.0 {
            return false; // A downward push could take the box through a ledge.
        }
        self.position = new.center + push;
        self.settings.size = new.size;
        true
    }
}

/// The box of some size that has the middle of its bottom at `feet`, or a float above that.
fn standing_at(feet: Vec2, size: Vec2) -> Aabb {
    let aabb = Aabb::new([feet.x, feet.y - size.y * 0.5], size);
    if aabb.max().y > feet.y { aabb.at([feet.x, aabb.center.y.next_down()]) } else { aabb }
}
