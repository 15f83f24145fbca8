//! A driven box pushes what is in its way, and crushes what has no room to get away.

use super::Space;
use super::axis::{X, Y, across, along, axis_of, coordinate};
use super::movable::{AtSlope, Movable, Pusher, overlap, overlap_on, resting_slack, sides};
use crate::sweep::among_bodies::{cast_at, flush_with};
use crate::{Aabb, Vec2};

/// A box that is caught may find room once others have moved, so all pushes are tried up to this
/// many times in a tick.
pub(super) const PUSH_ROUNDS: usize = 4;

/// What became of a box that was to get out of a pusher's way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PushOutcome {
    /// The box is clear of the pusher.
    Clear,
    /// A rising one-way pusher has passed into the box, which had no room above.
    ScrapedOff,
    /// A solid pusher overlaps the box, which had no room.
    Crushed,
}

/// A pusher has run into a box, and the box is not yet clear of it.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The normal of the pusher's side that met the box.
    pub(super) side: Vec2,
    /// Along that normal, the coordinate at which the box's centre would be clear.
    clear_at: f32,
}

/// Pushes a box out of a pusher's way. A box that has no room slips out sideways if the pusher
/// catches at most `squeeze` of it.
pub(super) fn push(pushed: &mut impl Movable, pusher: &Pusher, squeeze: f32) -> PushOutcome {
    let Some(obstacle) = pushed.obstacle(pusher.id) else { return PushOutcome::Clear };
    if obstacle.is_one_way {
        return lift(pushed, pusher);
    }
    if let Some(hit) = hit_by(pushed, pusher) {
        pushed.move_to(axis_of(hit.side), hit.clear_at, AtSlope::Follow);
    }
    let is_clear = match hit_by(pushed, pusher) {
        Some(hit) => squeeze_out(pushed, pusher, hit.side, squeeze),
        // The box may have been crushed in an earlier tick, or have been put inside the pusher.
        None => !overlap(pushed.aabb(), pusher.to),
    };
    if is_clear { PushOutcome::Clear } else { PushOutcome::Crushed }
}

/// Pushes a box with a one-way pusher, which pushes only with its top and never crushes.
fn lift(pushed: &mut impl Movable, pusher: &Pusher) -> PushOutcome {
    let is_by_top = |hit: &Hit| hit.side.y < 0.0;
    if let Some(hit) = hit_by(pushed, pusher).filter(is_by_top) {
        pushed.move_to(axis_of(hit.side), hit.clear_at, AtSlope::Follow);
    }
    match hit_by(pushed, pusher).filter(is_by_top) {
        Some(_) => PushOutcome::ScrapedOff,
        None => PushOutcome::Clear,
    }
}

/// Moves a box along the pusher's `side` and past its nearer end, if that is at most
/// `max_distance` away. Returns whether the box got there.
fn squeeze_out(pushed: &mut impl Movable, pusher: &Pusher, side: Vec2, max_distance: f32) -> bool {
    let aabb = pushed.aabb();
    let axis = across(axis_of(side));
    let center = coordinate(aabb.center, axis);
    let past_end = |way| coordinate(flush_with(aabb, sides(pusher.to), along(axis, way)), axis);
    let (before, after) = (past_end(-1.0), past_end(1.0));
    let goal = if center - before <= after - center { before } else { after };
    let is_near = (goal - center).abs() <= max_distance + resting_slack(aabb, pusher.to);
    is_near && pushed.move_to(axis, goal, AtSlope::Follow).is_none()
}

/// The space that a box moves in while it is pushed. A pusher that has hit the box is left out,
/// since a fast one may have ended its move beyond the box, where it would block the box's escape.
pub(super) fn space_while_pushed<'a>(pushed: &'a impl Movable, pusher: &Pusher) -> Space<'a> {
    match hit_by(pushed, pusher) {
        Some(_) => pushed.space().without(pusher.id),
        None => pushed.space(),
    }
}

/// How a pusher has hit a box in this tick. Returns `None` if it has not, or the box is clear again.
pub(super) fn hit_by(pushed: &impl Movable, pusher: &Pusher) -> Option<Hit> {
    let now = pushed.aabb();
    let side = side_met(pushed.start(), now, pusher)?;
    let axis = axis_of(side);
    let clear_at = coordinate(flush_with(now, sides(pusher.to), side), axis);
    let is_short_of_clear = (clear_at - coordinate(now.center, axis)) * (side.x + side.y) > 0.0;
    if is_short_of_clear && overlap_on(across(axis), now, pusher.to) {
        Some(Hit { side, clear_at })
    } else {
        None
    }
}

/// The normal of the pusher's side that a box has met on its way from `start` to `now`.
fn side_met(start: Aabb, now: Aabb, pusher: &Pusher) -> Option<Vec2> {
    // Seen from the pusher, it is the box that has moved.
    let relative_motion = (now.center - start.center) - pusher.motion();
    match cast_at(start, relative_motion, sides(pusher.from)) {
        Some(contact) if contact.started_inside => None,
        Some(contact) => Some(contact.normal),
        None => side_entered_by_rounding(start, now, pusher),
    }
}

/// The ends of both moves were rounded, which can close a gap that the exact moves leave open.
/// Of the pusher's sides that the box was clear of, this returns the one that it is least deep in.
fn side_entered_by_rounding(start: Aabb, now: Aabb, pusher: &Pusher) -> Option<Vec2> {
    let (box_before, box_after) = (sides(start), sides(now));
    let (pusher_before, pusher_after) = (sides(pusher.from), sides(pusher.to));
    if !box_after.overlaps(pusher_after) {
        return None;
    }
    let mut best_side = None;
    let mut least_depth = f32::INFINITY;
    let mut consider = |side: Vec2, depth: f32| {
        if depth < least_depth {
            best_side = Some(side);
            least_depth = depth;
        }
    };
    for axis in [Y, X] {
        if box_before.max[axis] <= pusher_before.min[axis] {
            consider(along(axis, -1.0), box_after.max[axis] - pusher_after.min[axis]);
        }
        if box_before.min[axis] >= pusher_before.max[axis] {
            consider(along(axis, 1.0), pusher_after.max[axis] - box_after.min[axis]);
        }
    }
    best_side
}
