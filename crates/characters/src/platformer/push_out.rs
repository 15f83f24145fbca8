//! Gets a platformer out of the walls and floors that the game has moved or grown it into.

use tilehit::bodies::Space;
use tilehit::internal::BODY_LIP;
use tilehit::{Aabb, Grid, Vec2};

use super::Platformer;
use super::mover::Mover;
use super::tolerances::ground_gap;
use crate::{Event, Report};

impl Platformer {
    /// Moves the platformer out of any wall, by at most `max_distance`. Returns whether it is clear.
    pub fn push_out(&mut self, grid: &Grid, max_distance: f32) -> bool {
        let Some(push) = grid.push_out(self.hitbox(), max_distance, self.settings.filter) else {
            return false;
        };
        self.position += push;
        true
    }

    /// Before a step, moves the platformer out of whatever it has been put into. A platformer that
    /// is being crushed stays where it is.
    pub(super) fn push_out_before_step(&mut self, space: Space, report: &mut Report) {
        let space = space.with_filter(self.settings.filter);
        self.grow_if_there_is_room(&space);
        if self.is_crushed {
            return;
        }
        let mut start = self.hitbox();
        let was_changed_by_game = self.is_new || self.ended_at != start;
        let was_only_resized = was_changed_by_game && self.was_resized_above_feet();
        if was_changed_by_game || self.is_misaligned_with_ground(&space) {
            self.put_feet_on_floor(&space, was_only_resized);
            if !was_changed_by_game && self.position != start.center && !space.overlaps(start) {
                // The feet have gone up a one-way lip, as in a walk. They were not in anything solid.
                start.center = self.position;
            }
        }
        if space.overlaps(self.hitbox()) {
            match space.push_out(self.hitbox(), start.size.x.max(start.size.y)) {
                Some(push) => self.position += push,
                None => report.events.add(Event::Stuck),
            }
        }
        // A push that only mends the rounding of a body's moves is not reported.
        let was_put_inside = was_changed_by_game
            && !was_only_resized
            && self.ground.is_none()
            && self.position != start.center;
        let is_more_than_rounding = (self.position - start.center).length() > ground_gap(start);
        report.events.add_if(is_more_than_rounding || was_put_inside, Event::PushedOut);
    }

    /// Keeps a platformer that is stuck with its feet in a floor from sinking through that floor.
    pub(super) fn hold_up_if_stuck(&mut self, mover: &Mover) {
        if mover.report.events.contains(Event::Stuck) && self.velocity.y > 0.0 {
            let height = mover.aabb.size.y / 8.0;
            let center = [mover.aabb.center.x, mover.aabb.max().y - height];
            let is_in_floor =
                mover.space().overlaps(Aabb::new(center, [mover.aabb.size.x, height]));
            if is_in_floor {
                self.velocity.y = 0.0;
            }
        }
    }

    /// Whether the hitbox has another size than after the last step, and its feet are no lower.
    fn was_resized_above_feet(&self) -> bool {
        let hitbox = self.hitbox();
        self.grounded.is_some()
            && hitbox.size != self.ended_at.size
            && hitbox.max().y - self.ended_at.max().y <= ground_gap(hitbox)
    }

    /// Whether the feet are not exactly on the body that the platformer stands on. That happens if
    /// a game works out its platforms' places afresh, and so rounds them differently.
    fn is_misaligned_with_ground(&self, space: &Space) -> bool {
        if self.anchor.is_some() {
            return false; // The ground is a ladder's top, which the step has yet to follow.
        }
        let ground = self.ground.and_then(|id| space.body(id));
        ground.is_some_and(|ground| ground.aabb.min().y != self.hitbox().max().y)
    }

    /// Lifts feet that are a little under a floor's top onto that floor. Pushing out can't do that
    /// for a one-way floor, which never counts as an overlap.
    fn put_feet_on_floor(&mut self, space: &Space, was_only_resized: bool) {
        if self.velocity.y < 0.0 || self.is_climbing {
            return;
        }
        let aabb = self.hitbox();
        let gap = ground_gap(aabb);
        // Feet on a ladder's top must not be set down on a floor that is just under that top.
        let is_on_body = self.ground.is_some() && self.anchor.is_none();
        if !is_on_body
            && space.cast_box(aabb, [0.0, gap]).is_some_and(|floor| !floor.started_inside)
        {
            return; // The feet are on a floor already.
        }
        // A box that has grown about its centre reaches into the floor by half of that growth.
        let old_height = if self.is_grounded() { self.ended_at.size.y } else { aabb.size.y };
        // One that `resize` has grown has its feet where they were.
        let sunk = aabb.max().y - self.ended_at.max().y;
        let growth = ((aabb.size.y - old_height) * 0.5).min(sunk).max(0.0);
        let lip = space.grid().layout().tile_size().y * BODY_LIP;
        // Feet that a resize has left just under a ledge belong there, unless it rounded them down.
        let lift = if was_only_resized { sunk.max(0.0) + gap / 4.0 } else { growth + lip + gap };
        // A body's top may also have been rounded to just below the feet.
        let extra_depth = if is_on_body { gap } else { 0.0 };
        let lifted = aabb.at(aabb.center - Vec2::new(0.0, lift));
        if let Some(floor) = space.cast_box(lifted, [0.0, lift + extra_depth])
            && floor.normal.y < 0.0
        {
            self.position = floor.position;
        }
    }
}
