//! Dropping through ledges: one-way tiles, outlines and bodies, and the tops of ladders.

use tilehit::bodies::{Body, BodyId};
use tilehit::{Shape, Vec2};

use super::Platformer;
use super::mover::Mover;
use super::raft::Raft;
use super::tolerances::ground_gap;
use crate::Input;
use crate::among_bodies::Start;

impl Platformer {
    /// Whether down is held, and that alone is enough to drop.
    pub(super) fn drops_by_down_alone(&self, input: Input) -> bool {
        input.vertical > 0 && !self.settings.drops_with_jump
    }

    /// Whether a press of the jump key, on the ground, is a drop and not a jump.
    pub(super) fn drops_by_jump_key(&self, mover: &Mover, input: Input) -> bool {
        // A dash keeps a press for longer than the jump buffer, but a late down is not a part of it.
        let is_with_down = input.vertical > 0 && self.wants_jump > self.jump_kept_ticks;
        self.settings.drops_with_jump && is_with_down && stands_only_on_ledges(*mover)
    }

    /// Called when the platformer leaves the body that it stood on. If it is dropping through that
    /// body, it keeps the body's downward speed, and ignores the body until it is clear.
    pub(super) fn start_drop_through_body(&mut self, mover: &Mover, ground: BodyId, carried: Vec2) {
        if mover.is_dropping() && !self.is_jumping && one_way_body(mover, ground).is_some() {
            self.velocity.y += carried.y.max(0.0);
            self.dropped_from = Some(ground);
        }
    }

    /// Stops ignoring the body that the platformer dropped through, once it is clear of that body or
    /// has landed. The new ground would give way otherwise, as soon as the two were level.
    pub(super) fn end_drop_through_body(&mut self, mover: &Mover, is_grounded: bool) {
        let Some(id) = self.dropped_from else { return };
        // Only the height counts, since the platformer may have moved on into the next plank.
        let is_still_inside = one_way_body(mover, id).is_some_and(|body| {
            body.aabb.min().y < mover.aabb.max().y && mover.aabb.min().y < body.aabb.max().y
        });
        if is_grounded || !is_still_inside {
            self.end_drop();
        }
    }

    /// Before a step, ends a drop if the game has put the feet higher than the last step left them,
    /// by placing the body or by setting the position. They may be on top of the same body again.
    pub(super) fn end_drop_if_put_higher(&mut self, start: &Start) {
        if self.dropped_from.is_none() {
            return;
        }
        let feet = self.hitbox().at(start.center - start.carried).max().y;
        if feet < self.ended_at.max().y - ground_gap(self.ended_at) {
            self.end_drop();
        }
    }

    fn end_drop(&mut self) {
        self.dropped_from = None;
        self.raft = Raft::default();
    }
}

/// Whether a box that is on the ground would have none if it dropped through ledges.
pub(super) fn stands_only_on_ledges(mut mover: Mover) -> bool {
    mover.drop_through_ledges();
    !mover.snap_down(0.0)
}

/// The body with an id, if it is one-way.
fn one_way_body(mover: &Mover, id: BodyId) -> Option<Body> {
    mover.space().body(id).filter(|body| body.kind.shape() == Shape::OneWay)
}
