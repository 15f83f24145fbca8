//! Casting and moving a box.

use super::footprint::{self, Cells};
use super::touch::Leg;
use super::{Contact, Filter, MAX_CONTACTS, Moved, Response, dot, narrow, offset_by, widen};
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Grid, MAX_SPEED, Vec2};

impl Grid {
    /// The first tile that a box moving by `delta` would run into.
    ///
    /// A box that overlaps a tile hits at once, with `started_inside`. One that only ends up
    /// touching a tile misses. So does NaN, a negative size, and anything beyond the limits.
    pub fn cast_box(
        &self,
        aabb: Aabb,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<Contact> {
        self.first_contact(aabb, Vec2::of(delta), filter)
    }

    /// Moves a box by `delta`, sliding along whatever it meets.
    ///
    /// ```
    /// # use tilehit::{Aabb, Filter, Grid, Tile};
    /// let mut grid = Grid::new([4, 2], [16.0, 16.0])?;
    /// grid.fill([0, 1], [4, 1], Tile::SOLID)?;
    /// let moved = grid.slide(Aabb::new([8.0, 4.0], [16.0, 16.0]), [30.0, 10.0], Filter::default());
    /// assert_eq!(moved.position, [38.0, 8.0].into());
    /// assert_eq!(moved.velocity, [30.0, 0.0].into());
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    #[inline(always)]
    pub fn slide(&self, aabb: Aabb, delta: impl Into<[f32; 2]>, filter: Filter) -> Moved {
        self.sweep(aabb, delta, Response::Slide, filter)
    }

    /// Moves a box by `delta`, with any response to what it meets.
    #[inline(always)]
    pub fn sweep(
        &self,
        aabb: Aabb,
        delta: impl Into<[f32; 2]>,
        response: Response,
        filter: Filter,
    ) -> Moved {
        let mut moved = Moved::new(aabb, Vec2::of(delta));
        self.advance(&mut moved, response, filter);
        moved
    }

    fn first_contact(&self, aabb: Aabb, delta: Vec2, filter: Filter) -> Option<Contact> {
        if !is_valid_move(aabb, delta) {
            return None;
        }
        let leg = Leg::new(self, filter, aabb, delta);
        if let Some(cell) = leg.start.first_overlap(self, filter) {
            return Some(self.contact_inside(cell, aabb.center));
        }
        let touch = leg.first_touch(leg.reach())?;
        let (position, end) = leg.settle(aabb, Some(&touch));
        Some(leg.contact(&touch, position, &end))
    }

    pub(super) fn contact_inside(&self, cell: [i32; 2], position: Vec2) -> Contact {
        let (tile, cell) = (self.tile(cell), self.cell_of_contact(cell, position));
        Contact {
            position,
            point: position,
            cell,
            tile,
            started_inside: true,
            ..Contact::default()
        }
    }

    /// The cells of the rectangle around the start and the end. For most moves it is empty.
    #[inline(always)]
    pub(super) fn cells_around(&self, aabb: Aabb, delta: Vec2) -> Quad {
        let (start, end) = (footprint::edges(aabb), footprint::edges(aabb.at(aabb.center + delta)));
        self.rulers.cells(start.min(end).join(start.max(end).swap_halves()))
    }

    #[inline(always)]
    fn advance(&self, moved: &mut Moved, response: Response, filter: Filter) {
        let (aabb, delta) = (moved.start, moved.velocity);
        let elasticity = if let Response::Bounce(elasticity) = response { elasticity } else { 0.0 };
        if !is_valid_move(aabb, delta) || !(0.0..=1.0).contains(&elasticity) {
            return moved.refused = true;
        }
        let around = self.cells_around(aabb, delta);
        if Cells::from(around).surely_empty(self) {
            moved.position += delta;
        } else if response != Response::Slide || self.slide_at_once(moved, around, filter).is_none()
        {
            self.advance_leg_by_leg(moved, response, elasticity, filter);
        }
    }

    pub(super) fn advance_leg_by_leg(
        &self,
        moved: &mut Moved,
        response: Response,
        elasticity: f32,
        filter: Filter,
    ) {
        let (aabb, delta) = (moved.start, moved.velocity);

        let mut leg = Leg::new(self, filter, aabb, delta);
        let (mut time_left, mut last_normal) = (1.0, [0.0; 2]);
        for count in 0..MAX_CONTACTS {
            let (from, reach) = (moved.position, leg.reach());
            if count > 0 && Cells::from(reach).surely_empty(self) {
                return moved.position = narrow(offset_by(from, leg.delta, 1.0));
            }
            moved.started_inside |= count == 0 && leg.start.first_overlap(self, filter).is_some();
            let touch = leg.first_touch(reach);
            let (position, end) = leg.settle(aabb.at(from), touch.as_ref());
            moved.position = position;
            let Some(touch) = touch else { return };

            time_left *= 1.0 - touch.time;
            moved.contacts[count] = Some(Contact {
                time: (1.0 - time_left) as f32,
                ..leg.contact(&touch, position, &end)
            });
            match response {
                Response::Stop => return moved.velocity = Vec2::ZERO,
                Response::PassThrough => return moved.position = aabb.center + delta,
                Response::Slide | Response::Bounce(_) => {}
            }

            let normal = leg.outward(&touch);
            let mut rest = deflect(
                [leg.delta[0] * (1.0 - touch.time), leg.delta[1] * (1.0 - touch.time)],
                normal,
                elasticity,
            );
            moved.velocity = narrow(deflect(widen(moved.velocity), normal, elasticity));
            // Aim an untouched axis at its original goal, so that the rounding of a stop on the
            // way doesn't show in the result. If rounding has carried it past, it has arrived.
            for axis in 0..2 {
                let to_goal = widen(from)[axis] + leg.delta[axis] - widen(position)[axis];
                let to_goal = if to_goal * leg.delta[axis] < 0.0 { 0.0 } else { to_goal };
                let is_untouched = (normal[axis] == 0.0) & (leg.delta[axis] != 0.0);
                rest[axis] = [rest[axis], to_goal][usize::from(is_untouched)];
            }
            // In a wedge, each side would hand the motion back to the other for ever.
            if elasticity == 0.0
                && dot(rest, last_normal) < 0.0
                && is_same_place(aabb.at(from), position)
            {
                return moved.velocity = Vec2::ZERO;
            }
            if rest == [0.0; 2] {
                return;
            }
            leg.turn(end, rest);
            last_normal = normal;
        }
        moved.out_of_contacts = true;
    }
}

#[inline]
fn is_valid_move(aabb: Aabb, delta: Vec2) -> bool {
    footprint::is_valid(aabb) && delta.is_within(MAX_SPEED)
}

/// Removes the part of a motion that goes into a surface, and gives back `elasticity` of it.
#[inline(always)]
fn deflect(motion: [f64; 2], normal: [f64; 2], elasticity: f32) -> [f64; 2] {
    let into = dot(motion, normal).min(0.0) / dot(normal, normal) * (1.0 + f64::from(elasticity));
    let deflected = [motion[0] - normal[0] * into, motion[1] - normal[1] * into];
    // Head on against a slope, only rounding is left.
    if dot(deflected, deflected) > dot(motion, motion) * 1e-24 { deflected } else { [0.0; 2] }
}

/// Whether a box has moved by no more than settling it can account for.
fn is_same_place(aabb: Aabb, position: Vec2) -> bool {
    let spacing = footprint::float_spacing(aabb);
    (position - aabb.center).is_within(32.0 * spacing.x.max(spacing.y))
}
