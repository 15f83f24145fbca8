//! Turns the exact end of a leg into `f32` without letting the box into a tile.
//!
//! The promise that a clear box stays clear rests on this file: every position is put to the same
//! test that `overlaps` uses before it is returned. `slide` skips that test, so it is held to the
//! same bits as the loop that comes here.

use super::Shortcuts;
use super::footprint::{self, Footprint};
use super::leg::{Leg, Touch};
use super::math::{narrow, offset_by};
use super::overlap::overlaps_cell;
use super::solid::Solid;
use crate::float::SAME_TIME;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Vec2};

/// On each axis, the centre that puts a box's leading edge on a face, or one float short of it.
/// `mirror` is the sign bits of the motion.
#[inline(always)]
pub(in crate::sweep) fn against_faces(faces: Quad, half: Quad, mirror: Quad) -> Quad {
    let face = faces ^ mirror;
    let center = face - half;
    let one_float = face.lt(center + half) & (center.is_negative() | Quad::int_splat(1));
    // Adding zero turns the -0 of a mirrored zero into 0.
    (center.int_sub(one_float) ^ mirror) + Quad::splat(0.0)
}

impl Leg<'_> {
    /// The centre of the box at a touch or, with none, at the end of the leg.
    #[inline(always)]
    pub(super) fn settle<S: Shortcuts>(
        &self,
        aabb: Aabb,
        touch: Option<&Touch>,
    ) -> (Vec2, Footprint) {
        let time = touch.map_or(1.0, |touch| touch.time);
        if time == 0.0 {
            return (aabb.center, self.start);
        }
        let mut center = narrow(offset_by(aabb.center, self.delta, time));
        if let Some((touch, across)) = touch.and_then(|touch| Some((touch, touch.flat_axis()?))) {
            let (bounds, mirror) = (self.bounds(touch.cell), self.rough_delta.sign_bits());
            let faces = mirror.is_negative().select(bounds.swap_halves(), bounds);
            let against = against_faces(faces, footprint::half_size(aabb.at(center)), mirror);
            center = across.select(against, Quad::twice(center)).xy();
        }
        let end = Footprint::new(self.grid, aabb.at(center));
        if S::surely_empty(self.grid, end.cells) {
            (center, end)
        } else {
            self.nudge_clear(aabb, center, time).unwrap_or_else(|| self.back_off(aabb, time))
        }
    }

    /// At the tip of a wedge, the nearest clear float can be a long way back on one axis. The start
    /// of the leg is the last resort, and is always right.
    #[cold]
    fn back_off(&self, aabb: Aabb, time: f64) -> (Vec2, Footprint) {
        (1..=20)
            .rev()
            .map(|halvings| time - time / f64::from(1 << halvings))
            .find_map(|time| {
                self.nudge_clear(aabb, narrow(offset_by(aabb.center, self.delta, time)), time)
            })
            .unwrap_or((aabb.center, self.start))
    }

    /// Tries the rounded end and then its neighbouring floats, backward first. An axis that isn't
    /// moving is left alone.
    #[inline(never)]
    fn nudge_clear(&self, aabb: Aabb, rounded: Vec2, time: f64) -> Option<(Vec2, Footprint)> {
        const NUDGES: [[f32; 2]; 8] = [
            [0.0, -1.0],
            [-1.0, 0.0],
            [0.0, 1.0],
            [1.0, 0.0],
            [-1.0, -1.0],
            [1.0, -1.0],
            [-1.0, 1.0],
            [1.0, 1.0],
        ];
        let spacing =
            [aabb, aabb.at(rounded)].map(|aabb| footprint::float_spacing(aabb).to_array());
        let [unit_x, unit_y] = [0, 1].map(|axis| match self.delta[axis] {
            0.0 => 0.0,
            delta => spacing[0][axis].max(spacing[1][axis]).copysign(delta as f32),
        });
        let nudges = [1.0, 2.0, 4.0].into_iter().flat_map(|floats| {
            NUDGES.map(|[x, y]| rounded + Vec2::new(x * unit_x, y * unit_y) * floats)
        });
        core::iter::once(rounded)
            .chain(nudges)
            .map(|center| (center, Footprint::new(self.grid, aabb.at(center))))
            .find(|(_, end)| self.may_end_at(end, time))
    }

    /// False if the box is in a tile that it didn't start in, or if only rounding has taken it
    /// below the top of a one-way tile.
    fn may_end_at(&self, end: &Footprint, time: f64) -> bool {
        let (grid, filter) = (self.grid, self.filter);
        let exact_bottom = f64::from(self.start.max()[1]) + self.delta[1] * time;
        let noise = self.delta[1].abs() * SAME_TIME;
        end.cells.iter().all(|cell| match Solid::at(grid, cell, filter) {
            Solid::OneWay => f64::from(grid.faces[1].face(cell[1])) < exact_bottom - noise,
            _ => {
                !overlaps_cell(grid, end, cell, filter)
                    || overlaps_cell(grid, &self.start, cell, filter)
            }
        })
    }
}
