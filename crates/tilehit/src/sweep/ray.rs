//! Rays.
//!
//! A ray goes from cell to cell. Where it passes exactly through a corner of the cells, which it
//! does all the time along a grid line, it is stopped only if something solid reaches that corner
//! on its left and on its right. That one rule lets it graze surfaces and lone corners, and keeps
//! it out of seams and from between tiles that touch diagonally.

use super::footprint::Cells;
use super::ray_shortcut::estimate_ray;
use super::slope::Slope;
use super::{Contact, Filter, face_normal, narrow, offset_by, unit, widen};
use crate::grid::swath::Estimate;
use crate::simd::{Lanes, Quad};
use crate::{Grid, MAX_COORDINATE, Outside, Shape, Vec2};

struct Ray<'grid> {
    grid: &'grid Grid,
    filter: Filter,
    origin: [f64; 2],
    delta: [f64; 2],
    step: [i32; 2],
}

/// A cell that the ray is stopped by, when, and the normal there.
type Stop = ([i32; 2], f64, [f64; 2]);

impl Grid {
    /// Where a ray from `origin` to `origin + delta` first enters a blocking tile.
    ///
    /// A ray that grazes a surface or a lone corner misses, and so does one that ends on a surface.
    /// One that starts inside hits at once, with `started_inside`. `delta` may be of any finite
    /// length. NaN, or an origin beyond [`MAX_COORDINATE`], misses.
    #[inline]
    pub fn cast_ray(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<Contact> {
        self.trace(Vec2::of(origin), Vec2::of(delta), filter)
    }

    #[inline(always)]
    fn trace(&self, origin: Vec2, delta: Vec2, filter: Filter) -> Option<Contact> {
        let limits = Quad::new([MAX_COORDINATE, MAX_COORDINATE, f32::MAX, f32::MAX]);
        if !Quad::twice(origin).join(Quad::twice(delta)).abs().le(limits).all() {
            return None;
        }
        match estimate_ray(self, origin, delta, filter) {
            Estimate::Clear => None,
            Estimate::Meets(contact) => Some(contact),
            Estimate::Unsure => self.trace_exactly(origin, delta, filter),
        }
    }

    #[inline(never)]
    pub(super) fn trace_exactly(
        &self,
        origin: Vec2,
        delta: Vec2,
        filter: Filter,
    ) -> Option<Contact> {
        let step = delta.to_array().map(|part| if part < 0.0 { -1 } else { 1 });
        let ray = Ray { grid: self, filter, origin: widen(origin), delta: widen(delta), step };
        // On a face, the ray begins in the cell behind it and crosses the face at time zero.
        let Cells { first: after, last: before } = Cells::of(self, Quad::twice(origin));
        let around = [0, 1].map(|axis| [before[axis], after[axis]]);
        let cell = [0, 1].map(|axis| around[axis][usize::from(step[axis] < 0)]);
        if ray.shape(cell) != Shape::Empty && ray.starts_inside(around) {
            return Some(self.contact_inside(after, origin));
        }
        let stop = match (0..2).find(|&axis| ray.delta[axis] == 0.0 && before[axis] != after[axis])
        {
            Some(across) => ray.along_grid_line(cell, across),
            None => ray.through_cells(cell),
        };
        stop.map(|stop| self.ray_contact(origin, delta, stop))
    }

    /// On a flat face, the point is exactly on it.
    fn ray_contact(&self, origin: Vec2, delta: Vec2, (cell, time, normal): Stop) -> Contact {
        let reached = narrow(offset_by(origin, widen(delta), time));
        let face =
            [0, 1].map(|axis| self.rulers[axis].face(cell[axis] + i32::from(normal[axis] > 0.0)));
        let is_on_face = Quad::twice(narrow(normal)).swap_axes().abs().le(Quad::splat(0.0));
        let point = is_on_face.select(Quad::twice(face.into()), Quad::twice(reached)).xy();
        let (cell, tile) = (self.cell_of_contact(cell, point), self.tile(cell));
        Contact {
            time: time as f32,
            position: point,
            point,
            normal: narrow(normal),
            cell,
            tile,
            started_inside: false,
        }
    }
}

impl Ray<'_> {
    #[inline(always)]
    fn shape(&self, cell: [i32; 2]) -> Shape {
        self.filter.shape_of(self.grid.tile(cell))
    }

    /// When the ray leaves a column or row.
    #[inline(always)]
    fn exit(&self, axis: usize, index: i32) -> f64 {
        let face = self.grid.rulers[axis].face(index + i32::from(self.step[axis] > 0));
        let time = ((f64::from(face) - self.origin[axis]) / self.delta[axis]).abs();
        if self.delta[axis] == 0.0 { f64::INFINITY } else { time }
    }

    /// Whether it is solid all around the origin, which may lie on a face or a corner.
    fn starts_inside(&self, [columns, rows]: [[i32; 2]; 2]) -> bool {
        columns.into_iter().flat_map(|column| rows.map(|row| [column, row])).all(|cell| {
            let shape = self.shape(cell);
            Slope::new(self.grid, cell, shape)
                .map_or(shape == Shape::Full, |slope| slope.gap(self.origin) < 0.0)
        })
    }

    #[inline(always)]
    fn through_cells(&self, mut cell: [i32; 2]) -> Option<Stop> {
        let mut exits = [0, 1].map(|axis| self.exit(axis, cell[axis]));
        let mut entry = None;
        loop {
            if self.grid.layout().index_of(cell).is_none() {
                if self.has_left_for_good(cell) {
                    return None;
                }
                self.skip_outside(&mut cell, &mut exits);
            }
            let exit = if exits[0] < exits[1] { exits[0] } else { exits[1] };
            let shape = self.shape(cell);
            if shape != Shape::Empty
                && let Some(stop) = self.stop_in(cell, shape, entry, exit)
            {
                return Some(stop);
            }
            if exit >= 1.0 {
                return None;
            }
            if exits[0] == exits[1]
                && let Some(stop) = self.stop_at_corner(cell, exit)
            {
                return Some(stop);
            }
            for axis in 0..2 {
                if exits[axis] == exit {
                    cell[axis] += self.step[axis];
                    exits[axis] = self.exit(axis, cell[axis]);
                    entry = Some((exit, axis));
                }
            }
        }
    }

    /// Whether a cell is in an empty outside, and the ray is not heading back.
    fn has_left_for_good(&self, cell: [i32; 2]) -> bool {
        self.grid.outside() == Outside::Empty
            && (0..2).any(|axis| self.is_outside(axis, cell) && self.exit(axis, cell[axis]) >= 1.0)
    }

    fn is_outside(&self, axis: usize, cell: [i32; 2]) -> bool {
        !(0..self.grid.rulers[axis].count).contains(&cell[axis])
    }

    /// In an empty outside, jumps to just before the place where the ray comes in.
    fn skip_outside(&self, cell: &mut [i32; 2], exits: &mut [f64; 2]) {
        for (axis, other) in [(0, 1), (1, 0)] {
            if self.grid.outside() == Outside::Empty && self.is_outside(axis, *cell) {
                let arrival = (self.origin[other] + self.delta[other] * exits[axis]) as f32;
                let index =
                    Cells::of(self.grid, Quad::splat(arrival)).first[other] - 2 * self.step[other];
                if (index - cell[other]) * self.step[other] > 0 {
                    (cell[other], exits[other]) = (index, self.exit(other, index));
                }
            }
        }
    }

    /// `entry` is the time and the axis of the face that the ray came in by.
    fn stop_in(
        &self,
        cell: [i32; 2],
        shape: Shape,
        entry: Option<(f64, usize)>,
        exit: f64,
    ) -> Option<Stop> {
        let on_face = entry.map(|(time, axis)| (cell, time, face_normal(axis, self.delta)));
        match Slope::new(self.grid, cell, shape) {
            None if shape == Shape::Full => on_face,
            None => on_face.filter(|(_, _, normal)| normal[1] < 0.0),
            Some(slope) => {
                let entered = entry.map_or(0.0, |(time, _)| time);
                let (from, until) = slope.time_behind(self.origin, self.delta);
                if from >= entered {
                    (from < exit.min(1.0)).then(|| (cell, from.abs(), unit(slope.outward)))
                } else {
                    on_face.filter(|_| until > entered)
                }
            }
        }
    }

    /// A ray that runs between two rows or columns can be stopped only at a corner, or where it
    /// starts. `cell` is on the near side of the line.
    #[cold]
    fn along_grid_line(&self, mut cell: [i32; 2], across: usize) -> Option<Stop> {
        let along = 1 - across;
        loop {
            let time = self.exit(along, cell[along]);
            if time >= 1.0
                || self.has_left_for_good(self.beyond(cell, across)) && self.has_left_for_good(cell)
            {
                return None;
            }
            if let Some(stop) = self.stop_at_corner(cell, time) {
                return Some(stop);
            }
            cell = self.beyond(cell, along);
        }
    }

    fn beyond(&self, mut cell: [i32; 2], axis: usize) -> [i32; 2] {
        cell[axis] += self.step[axis];
        cell
    }

    /// The stop at the far corner of a cell, if solid reaches it on both sides of the ray.
    #[cold]
    fn stop_at_corner(&self, cell: [i32; 2], time: f64) -> Option<Stop> {
        let (beside, below) = (self.beyond(cell, 0), self.beyond(cell, 1));
        let diagonal = self.beyond(beside, 1);
        let reach = |neighbor: [i32; 2]| {
            let side = [0, 1].map(|axis| {
                if neighbor[axis] == cell[axis] { -self.step[axis] } else { self.step[axis] }
            });
            // A ray that starts here has not come through what lies behind it.
            let is_behind =
                (0..2).any(|axis| neighbor[axis] == cell[axis] && self.delta[axis] != 0.0);
            if time == 0.0 && is_behind { [false; 2] } else { self.sides_reached(neighbor, side) }
        };
        let [at_cell, at_beside, at_below, at_diagonal] =
            [cell, beside, below, diagonal].map(reach);
        if !(0..2)
            .all(|side| at_cell[side] || at_beside[side] || at_below[side] || at_diagonal[side])
        {
            return None;
        }
        // The corner may be the end of a long side that the ray comes at from the front.
        for neighbor in [diagonal, below, beside] {
            if let Some(slope) = Slope::new(self.grid, neighbor, self.shape(neighbor))
                && slope.time_behind(self.origin, self.delta).0 == time
            {
                return Some((neighbor, time, unit(slope.outward)));
            }
        }
        // A face wins over a corner, and a corner counts as level.
        let blocks = |sides: [bool; 2]| sides != [false; 2];
        let upright =
            self.delta[1] == 0.0 || self.delta[0] != 0.0 && blocks(at_beside) && !blocks(at_below);
        let nearest = if upright { (beside, at_beside) } else { (below, at_below) };
        let stopper = if blocks(at_diagonal) || !blocks(nearest.1) { diagonal } else { nearest.0 };
        Some((stopper, time, face_normal(usize::from(!upright), self.delta)))
    }

    /// Whether the tile in a cell reaches the corner on the ray's one side and on its other. `side`
    /// is the direction from the corner into the cell.
    fn sides_reached(&self, cell: [i32; 2], side: [i32; 2]) -> [bool; 2] {
        let shape = self.shape(cell);
        let [x, y] = side.map(f64::from);
        let fills = |axis: usize| shape.fills_side(axis, side[axis] < 0);
        let lands = shape == Shape::OneWay && y > 0.0 && self.delta[1] > 0.0;
        // The edges of the tile that start at the corner.
        let long_side = Slope::new(self.grid, cell, shape).filter(|_| fills(0) != fills(1));
        let edges = [
            (fills(1) || lands).then_some([x, 0.0]),
            fills(0).then_some([0.0, y]),
            long_side.map(|slope| [slope.outward[1].copysign(x), slope.outward[0].copysign(y)]),
            lands.then_some([0.0, y]),
        ];
        let turns =
            edges.map(|edge| edge.map_or(0.0, |[x, y]| self.delta[0] * y - self.delta[1] * x));
        [turns.iter().any(|turn| *turn > 0.0), turns.iter().any(|turn| *turn < 0.0)]
    }
}
