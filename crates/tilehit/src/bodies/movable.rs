//! A box that other boxes move, and how it gets to where it is sent: along slopes and over lips.
//!
//! The rules of riding, pushing and crushing are written once, against [`Movable`]. Each rule names
//! the coordinate that the box has to reach, and not a distance. So a box that two others carry or
//! push in one tick still moves only once.

use super::axis::{X, Y, across, along, coordinate};
use super::lips::height_on_lip;
use super::{BodyId, Space};
use crate::float::{RESTING_FLOATS, SLOPE_CLEARANCE_FLOATS, SLOPE_MARGIN, VEER};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Obstacle, edges, float_spacing};
use crate::sweep::{Contact, Response};
use crate::{Aabb, Vec2};

/// The most slopes and lips that one push follows.
const MAX_BENDS: usize = 16;

/// A box that carries or pushes others. It has already made this tick's move.
#[derive(Clone, Copy)]
pub(super) struct Pusher {
    pub(super) id: BodyId,
    pub(super) from: Aabb,
    pub(super) to: Aabb,
}

impl Pusher {
    pub(super) fn motion(&self) -> Vec2 {
        self.to.center - self.from.center
    }
}

/// What a box does when a slope is in the way of its move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtSlope {
    /// It goes on along the slope, unless that is too steep.
    Follow,
    /// It goes on only along a slope that leads up.
    Climb,
    Stop,
}

/// A box that others can move: a stored body, or a character among a list of platforms.
pub(super) trait Movable {
    /// Where the box is now.
    fn aabb(&self) -> Aabb;

    /// Where the box was when the tick began.
    fn start(&self) -> Aabb;

    /// The steepest slope that the box is pushed along, as rise over run.
    fn max_slope(&self) -> f32;

    /// Whether the level is seen from above, and so has no floors.
    fn is_top_down(&self) -> bool;

    /// Whether a body is fixed and stands still in this tick, so that it holds a box as a floor does.
    fn is_floor(&self, id: BodyId) -> bool;

    /// Everything that can block the box.
    fn space(&self) -> Space<'_>;

    /// Moves the box in a straight line, up to the first thing that doesn't give way.
    fn move_straight(&mut self, delta: Vec2) -> Option<Contact>;

    /// How a body blocks this box. Returns `None` if the box passes through that body.
    fn obstacle(&self, id: BodyId) -> Option<Obstacle> {
        let space = self.space();
        space.obstacle(id, &space.body(id)?)
    }

    /// Moves the box until its centre is at `goal` on one axis. Returns what stopped it short.
    fn move_to(&mut self, axis: usize, goal: f32, at_slope: AtSlope) -> Option<Contact> {
        // How far the next move goes on the other axis, for each pixel along this one.
        let mut gradient = 0.0;
        // How much further than that it goes, to keep off a slope.
        let mut clearance = 0.0;
        let mut has_met_slope = false;
        let mut obstacle = None;
        for _ in 0..MAX_BENDS {
            let rest = goal - coordinate(self.aabb().center, axis);
            if rest == 0.0 {
                return None;
            }
            let (before, aside) = (self.aabb(), gradient * rest + clearance);
            obstacle = self.move_straight(along(axis, rest) + along(across(axis), aside));
            if obstacle.is_none() && has_met_slope && self.aabb() == before {
                // A move of one float can meet nothing, and yet be rounded into the slope. The solver
                // then takes the move back.
                let further = along(axis, rest * RESTING_FLOATS);
                obstacle = self.space().sweep(before, further, Response::Stop).contacts().next();
            }
            gradient = 0.0;
            clearance = 0.0;
            // With nothing in the way, only rounding can have missed the goal.
            let Some(contact) = obstacle else { continue };
            let normal_along = coordinate(contact.normal, axis);
            let normal_across = coordinate(contact.normal, across(axis));
            if normal_along * rest >= 0.0 {
                continue; // The surface only stopped the move on the other axis.
            }
            let follows = at_slope == AtSlope::Follow
                || (at_slope == AtSlope::Climb && contact.normal.y < 0.0);
            if follows
                && normal_along.abs() <= normal_across.abs() * self.max_slope() * SLOPE_MARGIN
            {
                gradient = -normal_along / normal_across * VEER;
                if has_met_slope {
                    // The veer is a share of the move. Far from the origin that is less than a
                    // float, so the last move may have been rounded back into the slope.
                    let spacing = float_spacing(self.aabb());
                    let one_float = coordinate(spacing, across(axis))
                        + coordinate(spacing, axis) * gradient.abs();
                    clearance = (SLOPE_CLEARANCE_FLOATS * one_float).copysign(normal_across);
                }
                has_met_slope = true;
            } else if axis == Y || !self.hop_over_lip(&contact) {
                break;
            }
        }
        obstacle
    }

    /// Lifts the box over a wall whose top is only a little above the box's bottom. Returns whether
    /// the contact was with such a lip, and the box had room to rise.
    fn hop_over_lip(&mut self, contact: &Contact) -> bool {
        let before = self.aabb();
        let slack = resting_slack(before, before);
        let is_only_rounding = contact.normal.y == 0.0 && before.max().y - contact.point.y <= slack;
        if is_only_rounding {
            self.move_straight(Vec2::new(0.0, -2.0 * slack));
        } else if !self.is_top_down()
            && let Some(height) = height_on_lip(&self.space(), before, contact)
        {
            self.move_straight(Vec2::new(0.0, height - before.center.y));
        }
        self.aabb() != before
    }
}

/// A box's sides, rounded as the solver rounds them.
#[inline(always)]
pub(super) fn sides(aabb: Aabb) -> Bounds {
    edges(aabb).into()
}

/// How far above its support a box can be and still rest on it.
pub(super) fn resting_slack(aabb: Aabb, support: Aabb) -> f32 {
    RESTING_FLOATS * float_spacing(aabb).y.max(float_spacing(support).y)
}

/// Whether two boxes overlap on one axis.
pub(super) fn overlap_on(axis: usize, a: Aabb, b: Aabb) -> bool {
    let (a, b) = (sides(a), sides(b));
    a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]
}

/// Whether two boxes overlap on both axes.
pub(super) fn overlap(a: Aabb, b: Aabb) -> bool {
    overlap_on(X, a, b) && overlap_on(Y, a, b)
}
