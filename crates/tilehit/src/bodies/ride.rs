//! A box that stands on a moving box is carried along.

use super::axis::{X, Y};
use super::movable::{AtSlope, Movable, Pusher, overlap_on, resting_slack, sides};
use crate::sweep::among_bodies::flush_with;
use crate::{Aabb, Vec2};

/// Whether a box stands on another.
pub(super) fn rests_on(aabb: Aabb, support: Aabb) -> bool {
    let gap = sides(support).min[Y] - sides(aabb).max[Y];
    (0.0..=resting_slack(aabb, support)).contains(&gap) && overlap_on(X, aabb, support)
}

/// Moves a rider so that it keeps its place on the carrier, as far as there is room.
pub(super) fn ride(rider: &mut impl Movable, carrier: &Pusher) {
    let motion = carrier.motion();
    let goal_y = flush_with(rider.aabb(), sides(carrier.to), Vec2::new(0.0, -1.0)).y;
    let was_held_back = motion.y != 0.0 && rider.move_to(Y, goal_y, AtSlope::Stop).is_some();

    let goal_x = rider.start().center.x + motion.x;
    let is_behind = (goal_x - rider.aabb().center.x) * motion.x > 0.0;
    if is_behind {
        rider.move_to(X, goal_x, AtSlope::Follow);
    }

    // A corner that blocked the vertical part of a diagonal move may be out of the way now.
    if was_held_back && overlap_on(X, rider.aabb(), carrier.to) {
        let is_rising = motion.y < 0.0;
        rider.move_to(Y, goal_y, if is_rising { AtSlope::Follow } else { AtSlope::Stop });
    }
}
