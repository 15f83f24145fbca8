//! What becomes of a box when another moves under it or into it: it rides, gives way, or is crushed.
//!
//! Each rule names the place that the box has to get to, and not a distance. So a box that two
//! others carry or push in one tick still moves only once.

use super::{BodyId, Space};
use crate::float::{RESTING_FLOATS, SLOPE_MARGIN, VEER};
use crate::geometry::Bounds;
use crate::sweep::Contact;
use crate::sweep::among_bodies::{cast_at, edges, float_spacing, flush_with};
use crate::{Aabb, Vec2};

/// The most slopes and lips that one push follows.
const MAX_BENDS: usize = 8;

/// A box that has moved in this tick, and is at its destination already.
#[derive(Clone, Copy)]
pub(super) struct Pusher {
    pub(super) id: BodyId,
    pub(super) from: Aabb,
    pub(super) to: Aabb,
}

impl Pusher {
    /// A space for a load to move in. If this has gone into the load or past it, it is left out.
    pub(super) fn clearing<'a>(&self, space: Space<'a>, load: &impl Load) -> Space<'a> {
        if load.caught_by(self).is_some() { space.without(self.id) } else { space }
    }
}

/// What is left to do after a load has yielded to a pusher.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Yielded {
    Clear,
    /// A one-way box has passed it, for want of room above.
    ScrapedOff,
    Crushed,
}

/// A load that is caught may find room once others have moved. So many rounds are tried.
pub(super) const ROUNDS: usize = 4;

/// A box that others move. It is one of many stored bodies, or a character among platforms.
pub(super) trait Load: Sized {
    fn aabb(&self) -> Aabb;

    /// Where it was when the tick began.
    fn start(&self) -> Aabb;

    /// The steepest slope that it is pushed along, as rise over run.
    fn max_slope(&self) -> f32;

    /// All that blocks it.
    fn space(&self) -> Space<'_>;

    /// Moves in a straight line, up to the first thing that doesn't give way.
    fn travel(&mut self, delta: Vec2) -> Option<Contact>;

    /// Takes its centre to a coordinate. Returns what stopped it short of that.
    fn go_to(&mut self, axis: usize, goal: f32, follows_slopes: bool) -> Option<Contact> {
        let mut drift = 0.0;
        let mut obstacle = None;
        for _ in 0..MAX_BENDS {
            let rest = goal - self.aabb().center.to_array()[axis];
            if rest == 0.0 {
                return None;
            }
            obstacle = self.travel(along(axis, rest) + along(1 - axis, drift * rest));
            drift = 0.0;
            // With nothing in the way, only rounding can have missed the goal.
            let Some(contact) = obstacle else { continue };
            let normal = contact.normal.to_array();
            let (against, across) = (normal[axis], normal[1 - axis]);
            if against * rest >= 0.0 {
                continue;
            }
            if follows_slopes && against.abs() <= across.abs() * self.max_slope() * SLOPE_MARGIN {
                drift = -against / across * VEER;
            } else if axis == 1 || !self.hop_over_lip(&contact) {
                break;
            }
        }
        obstacle
    }

    /// Rises onto a top that is above its floor only by rounding. Returns whether it was one.
    fn hop_over_lip(&mut self, contact: &Contact) -> bool {
        let aabb = self.aabb();
        let slack = resting_slack(aabb, aabb);
        let is_lip = contact.normal.y == 0.0 && aabb.max().y - contact.point.y <= slack;
        if is_lip {
            self.travel(Vec2::new(0.0, -2.0 * slack));
        }
        is_lip && self.aabb() != aabb
    }

    /// Keeps its place on a box that it stood on, as far as there is room.
    fn ride(&mut self, carrier: &Pusher) {
        let top = edges(carrier.to).into();
        let height = flush_with(self.aabb(), top, Vec2::new(0.0, -1.0)).y;
        let motion = carrier.to.center - carrier.from.center;
        // A corner can be in the way of either part of a diagonal move, but not of both orders.
        let is_held_back = motion.y != 0.0 && self.go_to(1, height, false).is_some();
        let goal = self.start().center.x + motion.x;
        if (goal - self.aabb().center.x) * motion.x > 0.0 {
            self.go_to(0, goal, true);
        }
        if is_held_back && is_level_with(self.aabb(), carrier.to, 0) {
            self.go_to(1, height, motion.y < 0.0);
        }
    }

    /// The side of a pusher that has run into it and that it isn't yet clear of, and the coordinate
    /// at which its centre would be.
    fn caught_by(&self, pusher: &Pusher) -> Option<(Vec2, f32)> {
        let now = self.aabb();
        let side = side_met(self.start(), now, pusher)?;
        let axis = usize::from(side.x == 0.0);
        let goal = flush_with(now, edges(pusher.to).into(), side).to_array()[axis];
        let is_short = (goal - now.center.to_array()[axis]) * (side.x + side.y) > 0.0;
        (is_short && is_level_with(now, pusher.to, 1 - axis)).then_some((side, goal))
    }

    /// Slips out sideways from before a pusher's `side`, by at most `distance`. Returns whether
    /// it did.
    fn squeeze_out(&mut self, pusher: &Pusher, side: Vec2, distance: f32) -> bool {
        let aabb = self.aabb();
        let axis = usize::from(side.x != 0.0);
        let center = aabb.center.to_array()[axis];
        let [before, after] = [-1.0, 1.0].map(|way| {
            flush_with(aabb, edges(pusher.to).into(), along(axis, way)).to_array()[axis]
        });
        let goal = if center - before <= after - center { before } else { after };
        let is_near = (goal - center).abs() <= distance + resting_slack(aabb, pusher.to);
        is_near && self.go_to(axis, goal, true).is_none()
    }

    /// Gets out of the way of a driven box, if it can.
    fn yield_to(&mut self, pusher: &Pusher, squeeze: f32) -> Yielded {
        let Some(is_one_way) = self.blocking_of(pusher.id) else { return Yielded::Clear };
        let caught =
            |load: &Self| load.caught_by(pusher).filter(|(side, _)| !is_one_way || side.y < 0.0);
        if let Some((side, goal)) = caught(self) {
            self.go_to(usize::from(side.x == 0.0), goal, true);
        }
        // It may have been crushed in an earlier tick, or have been put there.
        let is_inside =
            |load: &Self| (0..2).all(|axis| is_level_with(load.aabb(), pusher.to, axis));
        match caught(self) {
            Some(_) if is_one_way => Yielded::ScrapedOff,
            Some((side, _)) if !self.squeeze_out(pusher, side, squeeze) => Yielded::Crushed,
            None if !is_one_way && is_inside(self) => Yielded::Crushed,
            _ => Yielded::Clear,
        }
    }

    /// Whether a body is one-way to it. `None` if that body doesn't block it.
    fn blocking_of(&self, id: BodyId) -> Option<bool> {
        let space = self.space();
        Some(space.obstacle(id, &space.body(id)?)?.is_one_way)
    }
}

/// The side of a pusher that a box has met on its way from `start` to `now`.
fn side_met(start: Aabb, now: Aabb, pusher: &Pusher) -> Option<Vec2> {
    // Seen from the pusher, it is the box that has moved.
    let delta = (now.center - start.center) - (pusher.to.center - pusher.from.center);
    let [from, to] = [pusher.from, pusher.to].map(|aabb| Bounds::from(edges(aabb)));
    if let Some(contact) = cast_at(start, delta, from) {
        return (!contact.started_inside).then_some(contact.normal);
    }
    // The ends of both moves were rounded, which can close a gap that the exact moves leave open.
    let (before, after) = (Bounds::from(edges(start)), Bounds::from(edges(now)));
    let sides = [1, 0].into_iter().flat_map(|axis| {
        [
            (before.max[axis] <= from.min[axis], after.max[axis] - to.min[axis], along(axis, -1.0)),
            (before.min[axis] >= from.max[axis], to.max[axis] - after.min[axis], along(axis, 1.0)),
        ]
    });
    let entered = sides.filter(|&(was_clear, ..)| was_clear && after.overlaps(to));
    entered.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(.., side)| side)
}

/// Whether a box stands on another.
pub(super) fn rests_on(aabb: Aabb, support: Aabb) -> bool {
    let gap = Bounds::from(edges(support)).min[1] - Bounds::from(edges(aabb)).max[1];
    (0.0..=resting_slack(aabb, support)).contains(&gap) && is_level_with(aabb, support, 0)
}

/// How far above a box another can be and still rest on it.
pub(super) fn resting_slack(aabb: Aabb, support: Aabb) -> f32 {
    let [own, others] = [aabb, support].map(float_spacing);
    RESTING_FLOATS * own.y.max(others.y)
}

/// Whether two boxes overlap on one axis.
fn is_level_with(aabb: Aabb, other: Aabb, axis: usize) -> bool {
    let [own, others] = [aabb, other].map(|aabb| Bounds::from(edges(aabb)));
    own.min[axis] < others.max[axis] && others.min[axis] < own.max[axis]
}

pub(super) fn along(axis: usize, length: f32) -> Vec2 {
    if axis == 0 { Vec2::new(length, 0.0) } else { Vec2::new(0.0, length) }
}
