//! Moving along with a body that the platformer holds on to: a ladder, or a ledge. Such a body
//! doesn't carry the platformer as a lift does, so the platformer follows it.

use tilehit::bodies::BodyId;
use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::mover::Mover;
use super::resize::standing_at;
use super::tolerances::ground_gap;
use crate::among_bodies::Start;

/// A body that has gone more tiles than this in one tick has been put elsewhere, and takes nobody along.
const MAX_TILES_A_TICK: f32 = 4.0;

/// A body that the platformer holds on to or slides down, with that body's centre after the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Anchor {
    body: BodyId,
    center: Vec2,
}

impl Anchor {
    pub(super) fn to(mover: &Mover, body: BodyId) -> Option<Self> {
        Some(Self { body, center: mover.space().body(body)?.aabb.center })
    }

    pub(super) fn body(self) -> BodyId {
        self.body
    }

    /// The body's box, and how far it has moved since the last step.
    pub(super) fn body_and_motion(self, mover: &Mover) -> Option<(Aabb, Vec2)> {
        let body = mover.space().body(self.body)?.aabb;
        let motion = body.center - self.center;
        let reach = mover.tile_size().length() * MAX_TILES_A_TICK;
        if motion.length() <= reach { Some((body, motion)) } else { None }
    }
}

impl Platformer {
    /// Before a step, lets go of the anchor if the game has put the platformer wholly out of its old
    /// place, by placing the body or by setting the position.
    pub(super) fn leave_anchor_if_put_elsewhere(&mut self, start: &Start) {
        if self.anchor.is_none() {
            return;
        }
        let moved = start.center - start.carried - self.ended_at.center;
        let (size, gap) = (self.ended_at.size, ground_gap(self.ended_at));
        if moved.x.abs() > size.x + gap || moved.y.abs() > size.y + gap {
            self.anchor = None;
        }
    }

    /// Moves the box as far as the anchor has moved, and returns the anchor's motion. `carried` is
    /// how far bodies have moved the platformer already.
    pub(super) fn follow_anchor(&self, mover: &mut Mover, carried: Vec2) -> Option<Vec2> {
        let (body, motion) = self.anchor?.body_and_motion(mover)?;
        if !self.is_climbing && self.ledge == 0 && !self.is_grounded() {
            return None;
        }
        let mut rest = Vec2::new(lacking(motion.x, carried.x), lacking(motion.y, carried.y));
        if self.is_grounded() && motion.y != 0.0 {
            // Feet that are rounded to a float below a ladder's top would fall through it.
            let feet = Vec2::new(mover.aabb.center.x, body.min().y);
            rest.y = standing_at(feet, mover.aabb.size).center.y - mover.aabb.center.y;
        }
        if rest.y != 0.0 && self.is_climbing {
            // The top of a sinking ladder may have passed the feet, and must not hold them now.
            mover.advance_past_ladders(Vec2::new(0.0, rest.y));
        } else if rest.y != 0.0 {
            mover.advance(Vec2::new(0.0, rest.y));
        }
        if rest.x != 0.0 {
            mover.advance(Vec2::new(rest.x, 0.0));
        }
        Some(motion)
    }
}

/// The part of a motion along one axis that being carried has not made yet.
fn lacking(motion: f32, carried: f32) -> f32 {
    if motion > 0.0 {
        (motion - carried.max(0.0)).max(0.0)
    } else {
        (motion - carried.min(0.0)).min(0.0)
    }
}
