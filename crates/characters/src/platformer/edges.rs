//! Noticing the edge of the ground, and stopping there.

use tilehit::bodies::Space;
use tilehit::sweep::Contact;
use tilehit::{Aabb, Vec2};

use super::Platformer;
use super::mover::{Mover, Stops};
use super::tolerances::{SLOPE_MARGIN, ground_gap};
use crate::Report;

/// The ground is felt with a foot that is this many times smaller than the box.
const FEET_A_BOX: u8 = 8;

/// How often a walk that has passed an edge is halved, to find where the box reaches that edge.
const HALVINGS: usize = 8;

impl Platformer {
    /// Whether the platformer stands with its side at or past the end of the ground. `direction` is
    /// negative for its left side, and positive for its right. A slope or a step that it would walk
    /// down is not an edge.
    ///
    /// `surroundings` is a `&Grid`, or [its body's space](tilehit::bodies::Bodies::space_of).
    pub fn is_at_edge<'a>(&self, surroundings: impl Into<Space<'a>>, direction: i32) -> bool {
        let space = surroundings.into();
        let mover =
            Mover::new(space, self.carried_hitbox(&space), &self.settings, Report::default());
        direction != 0 && self.is_grounded() && mover.is_at_edge(direction.signum() as f32)
    }
}

impl Mover<'_> {
    /// [Walks on the ground](Self::walk_on_ground), but no further than the first edge. Returns
    /// also whether an edge has stopped the box.
    pub(super) fn walk_to_edge(&mut self, velocity: Vec2, pushed: f32) -> (Stops, bool) {
        let (start, way) = (*self, velocity.x.signum());
        let walked = |run: f32| {
            let mut mover = start;
            let stops = mover.walk_on_ground(Vec2::new(run, velocity.y), pushed);
            (mover, stops)
        };
        let (whole_way, stops) = walked(velocity.x);
        if !whole_way.is_at_edge(way) {
            *self = whole_way;
            return (stops, false);
        }
        let (mut short, mut far) = (0.0, if start.is_at_edge(way) { 0.0 } else { velocity.x });
        for _ in 0..HALVINGS {
            if short == far {
                break;
            }
            let middle = f32::midpoint(short, far);
            if walked(middle).0.is_at_edge(way) {
                far = middle;
            } else {
                short = middle;
            }
        }
        let (at_edge, stops) = walked(far);
        *self = at_edge;
        (stops, true)
    }

    /// Follows the ground with a small foot, from one side of the box to just past the other. Depth
    /// alone can't tell an edge, since a box on a slope overhangs by a lot.
    fn is_at_edge(&self, way: f32) -> bool {
        let size = self.aabb.size / f32::from(FEET_A_BOX);
        let reach = size.x * self.max_slope * SLOPE_MARGIN + self.highest_step_anywhere();
        // No ground under the box is higher than this. Above it, the foot could meet a ceiling, or a
        // ledge that the box doesn't walk on.
        let highest = self.aabb.max().y - ground_gap(self.aabb);
        let mut foot = *self;
        // The height of the ground under the foot's last place, if there was any in reach.
        let mut ground = None;
        for place in 0..=FEET_A_BOX {
            let ahead = (f32::from(place) + 0.5) * size.x - self.aabb.size.x / 2.0;
            let level = ground.unwrap_or(self.aabb.max().y);
            let bottom = (level - reach).max(highest);
            foot.aabb = Aabb::new([self.aabb.center.x + way * ahead, bottom - size.y / 2.0], size);
            if place == FEET_A_BOX && foot.space().overlaps(foot.aabb) {
                return false; // A wall or rising ground comes before any edge.
            }
            let has_ground = foot.snap_down(level + reach - bottom);
            ground = if has_ground { Some(foot.aabb.max().y) } else { None };
        }
        ground.is_none() && !self.is_led_upward(way * size.x)
    }

    /// Whether a short walk takes the box up onto ground that the foot passes under, such as a
    /// one-way slope or a thin step.
    fn is_led_upward(&self, run: f32) -> bool {
        let mut ahead = *self;
        ahead.report.ground = None;
        ahead.walk_on_ground(Vec2::new(run, 1.0), 0.0);
        // Ground that the box has come onto touches it beyond the side that it has now.
        let side = self.aabb.center.x + (self.aabb.size.x / 2.0).copysign(run);
        let is_beyond = |ground: Contact| (ground.point.x - side) * run > 0.0;
        ahead.aabb.center.y < self.aabb.center.y && ahead.report.ground.is_some_and(is_beyond)
    }
}
