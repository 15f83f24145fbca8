//! Crouching and standing up.

use tilehit::bodies::Space;
use tilehit::sweep::Response;
use tilehit::{Aabb, Vec2, internal};

use super::head_room::without_liftable_load;
use super::tolerances::ground_gap;
use super::{Platformer, Settings};
use crate::among_bodies::Start;

impl Platformer {
    /// Changes the hitbox's size and keeps the feet where they are, as for crouching and standing
    /// up. A box that grows wider moves away from a wall or up a slope, and one that grows taller
    /// lifts what it [carries](Settings::carries). Returns false, with nothing changed, if there is
    /// no room.
    ///
    /// `surroundings` is a `&Grid`, or [its body's space](tilehit::bodies::Bodies::space_of).
    pub fn resize<'a>(
        &mut self,
        surroundings: impl Into<Space<'a>>,
        size: impl Into<[f32; 2]>,
    ) -> bool {
        let space = surroundings.into().with_filter(self.settings.filter);
        let (size, old) = (Vec2::from(size.into()), self.carried_hitbox(&space));
        let settings = Settings { size, ..self.settings };
        let room = |climb| {
            without_liftable_load(space, &settings, climb, |space| self.room_for(&space, old, size))
        };
        let Some(center) = room(0.0) else { return false };
        // A box that widens on a slope stands higher, and so has to lift its load further.
        let climb = old.max().y - Aabb::new(center, size).max().y;
        if climb > 0.0 && room(climb) != Some(center) {
            return false;
        }
        // The next step adds how far the body has been carried.
        if center != old.center {
            self.position = center + (self.position - old.center);
        }
        self.settings.size = size;
        self.kept_size = None;
        true
    }

    /// The hitbox where the next step will start. A lift may have moved the body since the last one.
    pub(super) fn carried_hitbox(&self, space: &Space) -> Aabb {
        let hitbox = self.hitbox();
        let Some(body) = internal::own_body(space) else { return hitbox };
        if self.is_just_teleported() {
            return hitbox;
        }
        hitbox.at(Start::unless_placed(hitbox, self.ended_at.center, body.aabb, self.is_new).center)
    }

    /// Before a step, puts off a growth of the size in the settings for as long as there is no room
    /// for it. A box that grew into both a floor and a ceiling would be held by neither.
    pub(super) fn grow_if_there_is_room(&mut self, space: &Space) {
        let wanted = self.settings.size;
        let old = Aabb::new(self.position, self.ended_at.size);
        if self.is_new || wanted == old.size && self.kept_size.is_none() {
            return;
        }
        let room = self.room_for(space, old, wanted);
        if self.kept_size.is_some() {
            if let Some(center) = room {
                self.position = center;
                self.ended_at = Aabb::new(center, wanted);
                self.kept_size = None;
            }
            return;
        }
        // In the air, a box can also grow downward from a ceiling.
        let growth = (wanted - old.size).length();
        let fits_in_air = !self.is_grounded() && space.push_out(self.hitbox(), growth).is_some();
        let is_growing = wanted.x > old.size.x || wanted.y > old.size.y;
        // `resize` has found room, but being carried can round the box into a wall.
        let fits = || space.push_out(self.hitbox(), ground_gap(self.hitbox())).is_some();
        if is_growing && room.is_none() && !fits_in_air && !fits() {
            self.kept_size = Some(old.size);
        }
    }

    /// The centre at which a box of a new size has its feet where the old box has them, or as near
    /// to that as its growth requires.
    fn room_for(&self, space: &Space, old: Aabb, size: Vec2) -> Option<Vec2> {
        let feet = Vec2::new(old.center.x, old.max().y);
        let new = if size == old.size { old } else { standing_at(feet, size) };
        let growth_each_side = (new.size.x - old.size.x).max(0.0) * 0.5;
        let max_push = growth_each_side * self.settings.max_slope.max(1.0) + ground_gap(new);
        let push = space.push_out(new, max_push)?;
        if push == Vec2::ZERO {
            return Some(new.center);
        }
        // A downward push could take the box through a ledge. A push out of the old box would leave
        // behind what carries the platformer, and what it carries.
        let pushed = new.at(new.center + push);
        let is_near = pushed.max().y > old.min().y + ground_gap(old) && pushed.overlaps(old);
        if push.y <= 0.0 && is_near && has_way(space, old, size, push) {
            Some(pushed.center)
        } else {
            None
        }
    }
}

/// Whether the part of a box that it keeps in a new size can move by `push`, one axis after the other.
/// A box that could not would grow through something thin.
fn has_way(space: &Space, old: Aabb, size: Vec2, push: Vec2) -> bool {
    let kept = Vec2::new(size.x.min(old.size.x), size.y.min(old.size.y));
    let kept = standing_at(Vec2::new(old.center.x, old.max().y), kept);
    // The last bit of the way is left out, since it may end flush with a wall.
    let short = |length: f32| (length.abs() - ground_gap(old)).max(0.0).copysign(length);
    let is_free = |aabb, delta: Vec2| {
        let delta = [short(delta.x), short(delta.y)];
        space.sweep(aabb, delta, Response::Stop).contacts().next().is_none()
    };
    let (sideways, upward) = (Vec2::new(push.x, 0.0), Vec2::new(0.0, push.y));
    let is_way =
        |first, second| is_free(kept, first) && is_free(kept.at(kept.center + first), second);
    is_way(upward, sideways) || is_way(sideways, upward)
}

/// The box of some size that has the middle of its bottom at `feet`, or a float above that.
pub(super) fn standing_at(feet: Vec2, size: Vec2) -> Aabb {
    let aabb = Aabb::new([feet.x, feet.y - size.y * 0.5], size);
    if aabb.max().y > feet.y { aabb.at([feet.x, aabb.center.y.next_down()]) } else { aabb }
}
