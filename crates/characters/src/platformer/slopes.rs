//! Slopes: which are too steep, walking up at full speed, staying on downhill, and sliding down.

use tilehit::Vec2;
use tilehit::sweep::Contact;

use super::mover::{Mover, deflect};
use super::tolerances::{SLOPE_MARGIN, VEER};
use crate::among_bodies::Blocked;

/// The most changes of gradient that one tick's walk or fall follows.
const MAX_BENDS: usize = 8;
/// A drop of more than this share of a tile is a cliff, unless a slope leads down it.
const CLIFF: f32 = 0.25;

impl Mover<'_> {
    /// Whether a surface faces up, and isn't too steep to stand on.
    pub(super) fn is_ground(&self, contact: &Contact) -> bool {
        let normal = contact.normal;
        // Far from the origin, rounding makes each slope tile's normal a little different. The tile
        // size gives the same answer for all of them.
        let is_slope_tile = normal.x != 0.0 && contact.outline.is_none();
        let tile = self.tile_size();
        let (rise, run) =
            if is_slope_tile { (tile.y, tile.x) } else { (normal.x.abs(), -normal.y) };
        normal.y < 0.0 && rise <= run * self.max_slope * SLOPE_MARGIN
    }

    /// Moves sideways, climbing slopes at full speed. Returns the wall that stopped the box.
    pub(super) fn walk(&mut self, distance: f32) -> Option<Blocked> {
        let mut blocked = self.advance(Vec2::new(distance, 0.0))?;
        for _ in 1..MAX_BENDS {
            let Blocked { contact, rest } = blocked;
            let climb = if self.is_ground(&contact) {
                rest.x * contact.normal.x / -contact.normal.y * VEER
            } else if contact.normal.x == 0.0 {
                0.0 // A flat ceiling has ended the climb, but may leave room to go on level.
            } else {
                break;
            };
            blocked = self.advance(Vec2::new(rest.x, climb))?;
        }
        Some(blocked)
    }

    /// Moves down, and slides on along whatever is too steep to stand on. Returns whether the box
    /// has come to stand.
    pub(super) fn fall(&mut self, depth: f32) -> bool {
        let mut delta = Vec2::new(0.0, depth);
        for _ in 0..MAX_BENDS {
            let Some(blocked) = self.advance(delta) else { return false };
            let Blocked { contact, rest } = blocked;
            self.report.ground = Some(contact);
            delta = deflect(blocked);
            // Two steep sides that face each other hold the box as well as a floor does.
            let is_wedged = rest.x * contact.normal.x < 0.0 && contact.normal.y < 0.0;
            if self.is_ground(&contact) || is_wedged || delta.y <= 0.0 {
                break;
            }
        }
        true
    }

    /// How far a slope tile drops over a distance.
    pub(super) fn drop_of_tile_slope(&self, distance: f32) -> f32 {
        let tile = self.tile_size();
        distance * tile.y / tile.x * SLOPE_MARGIN
    }

    /// How far the box follows an outline down over a distance. An outline can have any gradient.
    pub(super) fn drop_of_outline_slope(&self, distance: f32) -> f32 {
        (distance * self.max_slope * SLOPE_MARGIN).min(distance + self.tile_size().y)
    }

    /// After a walk of `distance` that began with the centre at `start_y`, moves down onto ground
    /// that is at most `max_drop` lower than the start. Returns whether there is such ground.
    pub(super) fn follow_ground(&mut self, start_y: f32, max_drop: f32, distance: f32) -> bool {
        let depth = max_drop + (start_y - self.aabb.center.y);
        let cliff = (self.tile_size().y * CLIFF).max(self.step_height) * SLOPE_MARGIN;
        if max_drop <= cliff {
            return self.snap_down(depth);
        }
        let is_near_start_height = |mover: &Self| mover.aabb.center.y - start_y <= cliff;
        let mut lowered = *self;
        if !lowered.snap_down(depth) {
            return false;
        }
        if !is_near_start_height(&lowered) {
            // If the box has come down a slope and not off a cliff, it can walk back up.
            let mut back = lowered.without_bodies();
            back.walk(-distance);
            if !is_near_start_height(&back) {
                return false;
            }
        }
        *self = lowered;
        true
    }
}
