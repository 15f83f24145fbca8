//! Rays.
//!
//! A ray goes from cell to cell. Where it passes exactly through a corner of the cells, which it
//! does all the time along a grid line, it is stopped only if something solid reaches that corner
//! on its left and on its right. That one rule lets it graze surfaces and lone corners, and keeps
//! it out of seams and from between tiles that touch diagonally.

use super::contact;
use super::footprint::Cells;
use super::math::{face_normal, narrow, offset_by, unit, widen};
use super::solid::Solid;
use crate::simd::{Lanes, Quad};
use crate::sweep::{Contact, Filter};
use crate::{Grid, Outside, Vec2};

struct Ray<'grid> {
    grid: &'grid Grid,
    filter: Filter,
    origin: [f64; 2],
    delta: [f64; 2],
    step: [i32; 2],
}

/// Where a ray is stopped.
#[derive(Clone, Copy)]
struct Stop {
    cell: [i32; 2],
    time: f64,
    normal: [f64; 2],
}

/// The face by which a ray came into a cell.
#[derive(Clone, Copy)]
struct Entry {
    time: f64,
    axis: usize,
}

#[inline(never)]
pub(in crate::sweep) fn cast(
    grid: &Grid,
    origin: Vec2,
    delta: Vec2,
    filter: Filter,
) -> Option<Contact> {
    let step = delta.to_array().map(|part| if part < 0.0 { -1 } else { 1 });
    let ray = Ray { grid, filter, origin: widen(origin), delta: widen(delta), step };
    // On a face, the ray begins in the cell behind it and crosses the face at time zero.
    let Cells { first: after, last: before } = Cells::of(grid, Quad::twice(origin));
    let around = [0, 1].map(|axis| [before[axis], after[axis]]);
    let cell = [0, 1].map(|axis| around[axis][usize::from(step[axis] < 0)]);
    if !matches!(ray.solid(cell), Solid::Empty) && ray.starts_inside(around) {
        return Some(contact::inside(grid, after, origin));
    }
    let is_on_grid_line = |&axis: &usize| ray.delta[axis] == 0.0 && before[axis] != after[axis];
    let stop = match (0..2).find(is_on_grid_line) {
        Some(across) => ray.along_grid_line(cell, across),
        None => ray.through_cells(cell),
    }?;
    Some(describe(grid, origin, delta, stop))
}

/// On a flat face, the point is exactly on it.
fn describe(grid: &Grid, origin: Vec2, delta: Vec2, Stop { cell, time, normal }: Stop) -> Contact {
    let reached = narrow(offset_by(origin, widen(delta), time));
    let face = [0, 1].map(|axis| grid.faces[axis].face(cell[axis] + i32::from(normal[axis] > 0.0)));
    let is_on_face = Quad::twice(narrow(normal)).swap_axes().abs().le(Quad::splat(0.0));
    let point = is_on_face.select(Quad::twice(face.into()), Quad::twice(reached)).xy();
    Contact {
        time: time as f32,
        position: point,
        point,
        normal: narrow(normal),
        cell: contact::true_cell(grid, cell, point),
        tile: grid.stored_tile(cell),
        outline: None,
        body: None,
        started_inside: false,
    }
}

impl Ray<'_> {
    #[inline(always)]
    fn solid(&self, cell: [i32; 2]) -> Solid {
        Solid::at(self.grid, cell, self.filter)
    }

    /// When the ray leaves a column or row.
    #[inline(always)]
    fn exit(&self, axis: usize, index: i32) -> f64 {
        let face = self.grid.faces[axis].face(index + i32::from(self.step[axis] > 0));
        let time = ((f64::from(face) - self.origin[axis]) / self.delta[axis]).abs();
        if self.delta[axis] == 0.0 { f64::INFINITY } else { time }
    }

    /// Whether it is solid all around the origin, which may lie on a face or a corner.
    fn starts_inside(&self, [columns, rows]: [[i32; 2]; 2]) -> bool {
        let mut cells = columns.into_iter().flat_map(|column| rows.map(|row| [column, row]));
        cells.all(|cell| self.solid(cell).holds(self.origin))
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
            if let Some(stop) = self.stop_in(cell, entry, exit) {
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
                    entry = Some(Entry { time: exit, axis });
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
        !(0..self.grid.faces[axis].count).contains(&cell[axis])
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

    /// The stop in a cell that the ray leaves at `exit`. The first cell has no entry.
    #[inline(always)]
    fn stop_in(&self, cell: [i32; 2], entry: Option<Entry>, exit: f64) -> Option<Stop> {
        let on_face = || {
            entry.map(|Entry { time, axis }| Stop {
                cell,
                time,
                normal: face_normal(axis, self.delta),
            })
        };
        match self.solid(cell) {
            Solid::Empty => None,
            Solid::Full => on_face(),
            Solid::OneWay => on_face().filter(|stop| stop.normal[1] < 0.0),
            Solid::Slope(slope) => {
                let entered = entry.map_or(0.0, |entry| entry.time);
                let (from, until) = slope.time_behind(self.origin, self.delta);
                if from >= entered {
                    let stop = || Stop { cell, time: from.abs(), normal: unit(slope.outward) };
                    (from < exit.min(1.0)).then(stop)
                } else {
                    on_face().filter(|_| until > entered)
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
            let both_sides = [cell, self.beyond(cell, across)];
            if time >= 1.0 || both_sides.into_iter().all(|side| self.has_left_for_good(side)) {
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
        let sides_reached = |neighbor: [i32; 2]| {
            let side = [0, 1].map(|axis| {
                if neighbor[axis] == cell[axis] { -self.step[axis] } else { self.step[axis] }
            });
            // A ray that starts here has not come through what lies behind it.
            let is_behind =
                (0..2).any(|axis| neighbor[axis] == cell[axis] && self.delta[axis] != 0.0);
            if time == 0.0 && is_behind { [false; 2] } else { self.sides_reached(neighbor, side) }
        };
        let [at_cell, at_beside, at_below, at_diagonal] =
            [cell, beside, below, diagonal].map(sides_reached);
        let is_reached =
            |side: usize| at_cell[side] || at_beside[side] || at_below[side] || at_diagonal[side];
        if !(0..2).all(is_reached) {
            return None;
        }
        // The corner may be the end of a long side that the ray comes at from the front.
        for neighbor in [diagonal, below, beside] {
            if let Solid::Slope(slope) = self.solid(neighbor)
                && slope.time_behind(self.origin, self.delta).0 == time
            {
                return Some(Stop { cell: neighbor, time, normal: unit(slope.outward) });
            }
        }
        // A face wins over a corner, and a corner counts as level.
        let blocks = |sides: [bool; 2]| sides != [false; 2];
        let upright =
            self.delta[1] == 0.0 || self.delta[0] != 0.0 && blocks(at_beside) && !blocks(at_below);
        let (nearest, at_nearest) = if upright { (beside, at_beside) } else { (below, at_below) };
        let cell = if blocks(at_diagonal) || !blocks(at_nearest) { diagonal } else { nearest };
        Some(Stop { cell, time, normal: face_normal(usize::from(!upright), self.delta) })
    }

    /// Whether the tile in a cell reaches the corner on the ray's one side and on its other. `side`
    /// is the direction from the corner into the cell.
    fn sides_reached(&self, cell: [i32; 2], side: [i32; 2]) -> [bool; 2] {
        let solid = self.solid(cell);
        let [x, y] = side.map(f64::from);
        let fills = |axis: usize| solid.fills_side(axis, side[axis] < 0);
        let lands = matches!(solid, Solid::OneWay) && y > 0.0 && self.delta[1] > 0.0;
        // The edges of the tile that start at the corner.
        let long_side = solid.slope().filter(|_| fills(0) != fills(1));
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
