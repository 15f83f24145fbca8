//! A whole slide among whole walls, without going leg by leg.
//!
//! The box meets one wall, follows it, and meets one more at most. Both are found in the same
//! window. Every number is the one that the general loop in `moves` would reach.

use super::footprint;
use super::outlook::Outlook;
use super::settle::against_faces;
use super::touch::touching_point;
use super::{Contact, Filter, Moved, beside, is_well_within, later, narrow, times_to, widen};
use crate::grid::swath::{Estimate, Wall, cell_of};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Grid, Vec2};

/// A box and its move. Each vector is `[x, y, x, y]`.
struct Slide<'grid> {
    outlook: Outlook<'grid>,
    center: Quad,
    half: Quad,
    motion: Quad,
}

impl Grid {
    /// `around` is the cells from the start of the move to its end. `None`, with nothing changed,
    /// leaves the move to the general loop.
    #[inline(never)]
    pub(super) fn slide_at_once(
        &self,
        moved: &mut Moved,
        around: Quad,
        filter: Filter,
    ) -> Option<()> {
        let (aabb, motion) = (moved.start, Quad::twice(moved.velocity));
        let slide = Slide {
            outlook: Outlook::new(self, filter, footprint::edges(aabb), motion, around)?,
            center: Quad::twice(aabb.center),
            half: Quad::twice(aabb.size) * Quad::splat(0.5),
            motion,
        };
        if !slide.is_ordinary(around) {
            return None;
        }
        match slide.outlook.first_wall(widen(moved.velocity)) {
            Estimate::Clear => moved.position += moved.velocity,
            Estimate::Meets(wall) => slide.follow(&wall, moved)?,
            Estimate::Unsure => return None,
        }
        Some(())
    }
}

impl Slide<'_> {
    /// False for the rare inputs that the general loop has a special rule for.
    #[inline(always)]
    fn is_ordinary(&self, around: Quad) -> bool {
        let (zero, extent) = (Quad::splat(0.0), self.motion.abs());
        // Rounding must not take the end into a cell that was not looked at.
        let span = around.swap_halves().int_sub(around).to_float().abs();
        let stays_within = self.outlook.swath.furthest().lt(span + Quad::splat(1.0));
        // Motion that is next to nothing is dropped, a point is given a size, and -0 becomes 0.
        let has_weight = (extent.swap_axes() * Quad::splat(1e-11)).lt(extent);
        let has_size = (self.outlook.rounding + Quad::splat(footprint::LEAST_HALF)).lt(self.half);
        let is_off_zero = zero.lt(self.center.abs());
        ((extent.le(zero) | (stays_within & has_weight)) & has_size & is_off_zero).all()
    }

    /// Moves up to the first wall, and then along it.
    #[inline(always)]
    fn follow(&self, wall: &Wall, moved: &mut Moved) -> Option<()> {
        let (outlook, across, mirror) = (&self.outlook, wall.across, self.motion.sign_bits());
        let (faces, from, delta) =
            (outlook.faces(wall.last), widen(self.center.xy()), widen(self.motion.xy()));
        let times = times_to(faces, outlook.lead, delta);
        let time = Some(later(times)).filter(|&time| is_well_within(time))?;
        let stop = across
            .select(against_faces(faces, self.half, mirror), beside(self.center, delta, times));
        let stop = Quad::mask(time == 0.0).select(self.center, stop);
        let cell = outlook.nearest_to_center(wall)?;

        let to = widen(stop.xy());
        let rest = [from[0] + delta[0] - to[0], from[1] + delta[1] - to[1]];
        match self.end_of(wall) {
            Estimate::Clear => {
                let end = Quad::twice(narrow([to[0] + rest[0], to[1] + rest[1]]));
                moved.position = across.select(stop, end).xy();
                moved.velocity = across.not_and(self.motion + Quad::splat(0.0)).xy();
            }
            Estimate::Meets(next_cell) => {
                let (faces, along) = (outlook.faces(next_cell), across.swap_axes());
                let times = times_to(faces, stop + (self.half | mirror), rest);
                let next_time = times[(across.signs() & 1) as usize];
                if !is_well_within(next_time) {
                    return None;
                }
                let end = (along & Quad::mask(next_time != 0.0))
                    .select(against_faces(faces, self.half, mirror), stop);
                let time_left = (1.0 - time) * (1.0 - next_time);
                moved.contacts[1] = Some(self.contact(next_cell, along, end, time_left));
                (moved.position, moved.velocity) = (end.xy(), Vec2::ZERO);
            }
            Estimate::Unsure => return None,
        }
        moved.contacts[0] = Some(self.contact(cell, across, stop, 1.0 - time));
        Some(())
    }

    /// The cell that stops the box as it slides along a wall.
    #[inline(always)]
    fn end_of(&self, wall: &Wall) -> Estimate<Quad> {
        let (Outlook { swath, solid, .. }, across) = (&self.outlook, wall.across);
        let (face, size) = (wall.last.to_float(), swath.lead - swath.trail);
        // The lane reaches from the wall to the box's far side, which is known to within the margin.
        let (near_side, far_side) =
            (wall.last.int_add(across), cell_of(face - size + swath.leeway()));
        let lane_end = across.select(near_side, Quad::int_splat(7));
        let ahead = solid & windows::between(across.select(far_side, near_side), lane_end);
        if ahead == 0 {
            return Estimate::Clear;
        }
        let first = windows::first_column_and_row(ahead, ahead);
        let met = windows::between(
            across.select(far_side.swap_halves(), first),
            across.select(near_side, first),
        );
        let under_center = cell_of(face - size * Quad::splat(0.5) + swath.leeway());
        match self.outlook.nearest(
            ahead & met,
            across.swap_axes(),
            across.select(under_center, first),
        ) {
            Some(cell) if ahead & met != 0 => Estimate::Meets(cell),
            _ => Estimate::Unsure,
        }
    }

    /// The contact with a cell of the frame, when the box is at `center`.
    #[inline(always)]
    fn contact(&self, cell: Quad, across: Quad, center: Quad, time_left: f64) -> Contact {
        let (grid, cell) = (self.outlook.grid, self.outlook.frame.to_grid(cell));
        let [column, row, ..] = cell.ints();
        let normal = across & (Quad::splat(-1.0) ^ self.motion.sign_bits());
        let bounds = grid.rulers.faces(cell.int_add(Quad::from_ints([0, 0, 1, 1])));
        let edges = center + (self.half ^ Quad::new([-0.0, -0.0, 0.0, 0.0]));
        Contact {
            time: (1.0 - time_left) as f32,
            position: center.xy(),
            point: touching_point(edges, bounds, normal),
            normal: normal.xy(),
            cell: [column, row].into(),
            tile: grid.tiles[(row as u32 * grid.size()[0] + column as u32) as usize],
            started_inside: false,
        }
    }
}
