//! One straight part of a move, and what it can end on.

use super::footprint::{self, Footprint};
use super::math::{face_normal, flat_normal, narrow, widen};
use super::solid::Solid;
use crate::simd::{Lanes, Quad};
use crate::sweep::Filter;
use crate::{Aabb, Grid, Vec2};

/// What part of a tile was met. At the same moment, the one listed first wins.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::sweep) enum Surface {
    /// A floor or a ceiling.
    Level,
    /// A wall.
    Upright,
    /// Two slopes that face each other, met at once by a vertical move.
    Notch,
    Slope,
    /// A corner, met on its diagonal. It acts as a level surface.
    Corner,
}

/// A box meeting a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sweep) struct Touch {
    /// From 0 to 1 along the leg.
    pub(in crate::sweep) time: f64,
    pub(in crate::sweep) surface: Surface,
    pub(in crate::sweep) cell: [i32; 2],
}

impl Touch {
    /// A mask of the axis that is blocked. `None` on a slope.
    #[inline(always)]
    pub(super) fn flat_axis(&self) -> Option<Quad> {
        let is_flat = !matches!(self.surface, Surface::Slope | Surface::Notch);
        is_flat.then(|| Quad::axis_mask(self.surface == Surface::Upright))
    }
}

/// A box and the straight line that it moves along.
pub(in crate::sweep) struct Leg<'a> {
    pub(in crate::sweep) grid: &'a Grid,
    pub(in crate::sweep) filter: Filter,
    pub(in crate::sweep) start: Footprint,
    pub(in crate::sweep) delta: [f64; 2],
    /// `delta` in `f32`, twice, for estimates and signs.
    pub(in crate::sweep) rough_delta: Quad,
}

impl<'a> Leg<'a> {
    #[inline(always)]
    pub(in crate::sweep) fn new(grid: &'a Grid, filter: Filter, aabb: Aabb, delta: Vec2) -> Self {
        let start = Footprint::new(grid, aabb);
        Self { grid, filter, start, delta: widen(delta), rough_delta: Quad::twice(delta) }
    }

    /// Becomes the next leg.
    #[inline(always)]
    pub(super) fn turn(&mut self, start: Footprint, delta: [f64; 2]) {
        // Bounce after bounce can leave less than `f32` holds, which `cells` would not see.
        let kept = |part: f64| if part as f32 == 0.0 { 0.0_f64.copysign(part) } else { part };
        self.start = start;
        self.delta = [kept(delta[0]), kept(delta[1])];
        self.rough_delta = Quad::twice(narrow(delta));
    }

    /// The cells that the leg could touch: around its start and its end, with room for rounding.
    #[inline(always)]
    pub(in crate::sweep) fn cells(&self) -> Quad {
        let (start, delta) = (self.start.edges, self.rough_delta);
        let is_moving = Quad::splat(0.0).lt(delta.abs());
        let room = is_moving & (footprint::rounding(start, delta) | delta.sign_bits());
        let end = start + delta + room;
        self.grid.faces.cells_of(start.min(end).join(start.max(end).swap_halves()))
    }

    #[inline(always)]
    pub(super) fn solid(&self, cell: [i32; 2]) -> Solid {
        Solid::at(self.grid, cell, self.filter)
    }

    /// The direction out of the touched surface. For a slope it is not of unit length.
    #[inline(always)]
    pub(super) fn outward(&self, touch: &Touch) -> [f64; 2] {
        match touch.flat_axis() {
            Some(across) => widen(flat_normal(across, self.rough_delta).xy()),
            None if touch.surface == Surface::Notch => face_normal(1, self.delta),
            None => self.solid(touch.cell).slope().map_or([0.0; 2], |slope| slope.outward),
        }
    }

    /// The `[left, top, right, bottom]` of a cell.
    #[inline(always)]
    pub(super) fn bounds(&self, cell @ [column, row]: [i32; 2]) -> Quad {
        let faces = Quad::from_ints([column, row, column + 1, row + 1]);
        if self.grid.layout().index_of(cell).is_some() {
            self.grid.faces.at(faces)
        } else {
            self.grid.faces.at_any(faces)
        }
    }
}
