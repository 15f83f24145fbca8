//! A box that stands on a moving box is carried along.

use super::axis::{X, Y};
use super::movable::{AtSlope, Movable, Pusher, overlap_on, resting_slack, sides};
use super::{BodyId, Space};
use crate::sweep::Response;
use crate::sweep::among_bodies::{Path, flush_with};
use crate::{Aabb, Vec2};

/// Whether a box stands on another.
pub(crate) fn rests_on(aabb: Aabb, support: Aabb) -> bool {
    let gap = sides(support).min[Y] - sides(aabb).max[Y];
    (0.0..=resting_slack(aabb, support)).contains(&gap) && overlap_on(X, aabb, support)
}

/// Whether a box that rests on a carrier goes along with it. A floor that is level with the carrier
/// keeps the box if the box's middle is on that floor, or if the carrier passes inside that floor.
pub(super) fn is_carried(rider: &impl Movable, carrier: &Pusher) -> bool {
    if rider.obstacle(carrier.id).is_none() {
        return false;
    }
    let is_floor = |id| id != carrier.id && rider.is_floor(id);
    carrier.motion().y < 0.0 || !is_held(&rider.space(), rider.aabb(), carrier.from, is_floor)
}

/// Whether the level, or a body that passes `is_floor`, is under a box anywhere from its middle to
/// the nearest point of a carrier.
pub(super) fn is_held(
    space: &Space,
    aabb: Aabb,
    carrier: Aabb,
    is_floor: impl Fn(BodyId) -> bool,
) -> bool {
    let nearest = aabb.center.x.max(carrier.min().x).min(carrier.max().x);
    let strip = Aabb::new(
        [aabb.center.x.midpoint(nearest), aabb.center.y],
        [(aabb.center.x - nearest).abs(), aabb.size.y],
    );
    let gap = resting_slack(aabb, carrier);
    if space.level_alone().sweep(strip, [0.0, gap], Response::Stop).on_floor() {
        return true;
    }
    let mut is_on_body = false;
    let below = Path { start: sides(strip), delta: [0.0, gap.into()] };
    space.for_each_met(below, |id, body, _, _| {
        is_on_body |=
            is_floor(id) && rests_on(strip, body.aabb) && space.obstacle(id, body).is_some();
    });
    is_on_body
}

/// Moves a rider so that it keeps its place on the carrier, as far as there is room.
pub(super) fn ride(rider: &mut impl Movable, carrier: &Pusher) {
    let motion = carrier.motion();
    let goal_y = flush_with(rider.aabb(), sides(carrier.to), Vec2::new(0.0, -1.0)).y;
    let was_held_back = motion.y != 0.0 && rider.move_to(Y, goal_y, AtSlope::Stop).is_some();

    let goal_x = rider.start().center.x + motion.x;
    let is_behind = (goal_x - rider.aabb().center.x) * motion.x > 0.0;
    if is_behind {
        // A sloped ceiling must not lead the rider down, into its carrier or past it.
        rider.move_to(X, goal_x, AtSlope::Climb);
    }

    // A corner that blocked the vertical part of a diagonal move may be out of the way now.
    if was_held_back && overlap_on(X, rider.aabb(), carrier.to) {
        let is_rising = motion.y < 0.0;
        rider.move_to(Y, goal_y, if is_rising { AtSlope::Follow } else { AtSlope::Stop });
    }
}
