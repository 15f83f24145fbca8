//! The shortest push that frees a box.
//!
//! The pushes that leave a box touching a given surface lie on a line. The shortest push that is
//! clear is the nearest point of one such line or the crossing of two, so those are all tried.

use super::Shortcuts;
use super::footprint::{self, Cells, Footprint};
use super::math::{dot, narrow};
use super::overlap::first_overlap;
use super::solid::Solid;
use crate::simd::Quad;
use crate::sweep::Filter;
use crate::sweep::input::is_valid_box;
use crate::{Aabb, Grid, Vec2};

/// The search is quadratic in its reach, so it stops at this many tiles.
const MAX_TILES: f32 = 32.0;

/// The pushes `p` with `dot(normal, p) == offset`.
#[derive(Clone, Copy)]
struct Line {
    normal: [f64; 2],
    offset: f64,
}

impl Line {
    fn nearest(self) -> [f64; 2] {
        self.normal.map(|part| part * self.offset / dot(self.normal, self.normal))
    }

    /// Not finite if the lines are parallel.
    fn crossing(self, other: Self) -> [f64; 2] {
        let ([a, b], [c, d]) = (self.normal, other.normal);
        [self.offset * d - b * other.offset, a * other.offset - self.offset * c]
            .map(|part| part / (a * d - b * c))
    }
}

#[derive(Clone, Copy)]
struct Search<'grid> {
    grid: &'grid Grid,
    filter: Filter,
    start: Footprint,
}

impl Search<'_> {
    /// The cells within `reach` of a point.
    fn cells_near(&self, [x, y]: [f64; 2], reach: Vec2) -> Cells {
        let point = narrow([x, y]);
        let (min, max) = (point - reach, point + reach);
        let ends = Cells::of(self.grid, Quad::new([min.x, min.y, max.x, max.y]));
        Cells { last: [0, 1].map(|axis| ends.last[axis].max(ends.first[axis])), ..ends }
    }

    /// For the faces across `axis` that a side of the box can meet within `reach` of a push.
    fn faces(self, axis: usize, push: [f64; 2], reach: Vec2) -> impl Iterator<Item = Line> {
        // The bottom before the top, so that of two equal pushes the upward one wins.
        [self.start.max(), self.start.min()].into_iter().flat_map(move |corner| {
            let cells =
                self.cells_near([0, 1].map(|axis| f64::from(corner[axis]) + push[axis]), reach);
            let ruler = &self.grid.faces[axis];
            (cells.first[axis].max(0)..=(cells.last[axis] + 1).min(ruler.count)).map(move |index| {
                Line {
                    normal: if axis == 0 { [1.0, 0.0] } else { [0.0, 1.0] },
                    offset: f64::from(ruler.face(index)) - f64::from(corner[axis]),
                }
            })
        })
    }

    /// For the slopes that a corner of the box can rest on within `reach` of a push. Each comes
    /// with the push that takes the corner to the middle of the slope.
    fn slopes(self, push: [f64; 2], reach: Vec2) -> impl Iterator<Item = (Line, [f64; 2])> {
        let (min, max) = (self.start.min(), self.start.max());
        [max, [min[0], max[1]], [max[0], min[1]], min].into_iter().flat_map(move |corner| {
            let corner = corner.map(f64::from);
            self.cells_near([0, 1].map(|axis| corner[axis] + push[axis]), reach).iter().filter_map(
                move |cell| {
                    let slope = Solid::at(self.grid, cell, self.filter).slope()?;
                    let middle = self.grid.layout().cell_bounds(cell).center.to_array();
                    let line = Line { normal: slope.outward, offset: -slope.gap(corner) };
                    let to_middle = [0, 1].map(|axis| f64::from(middle[axis]) - corner[axis]);
                    (slope.nearest_corner(&self.start) == corner).then_some((line, to_middle))
                },
            )
        })
    }

    fn candidates(self, reach: Vec2) -> impl Iterator<Item = [f64; 2]> {
        let (here, tile) = ([0.0; 2], self.grid.layout().tile_size());
        let straight =
            self.faces(1, here, reach).chain(self.faces(0, here, reach)).map(Line::nearest);
        let corners = self.faces(1, here, reach).flat_map(move |level| {
            self.faces(0, here, reach).map(move |upright| level.crossing(upright))
        });
        let sloped = self.slopes(here, reach).flat_map(move |(slope, middle)| {
            let faces = self.faces(1, middle, tile).chain(self.faces(0, middle, tile));
            let others = faces.chain(self.slopes(middle, tile).map(|(other, _)| other));
            others.map(move |other| slope.crossing(other)).chain([slope.nearest()])
        });
        straight.chain(corners).chain(sloped)
    }
}

pub(in crate::sweep) fn shortest<S: Shortcuts>(
    grid: &Grid,
    aabb: Aabb,
    max_distance: f32,
    filter: Filter,
) -> Option<Vec2> {
    let tile = grid.layout().tile_size();
    let reach = Vec2::from(tile.to_array().map(|side| max_distance.min(MAX_TILES * side)));
    let search = Search { grid, filter, start: Footprint::new(grid, aabb) };
    let (mut best, mut shortest) = (None, f32::INFINITY);
    for push in search.candidates(reach).map(narrow).filter(|push| push.length() <= max_distance) {
        if push.length() < shortest
            && let Some(clear) =
                clear_near::<S>(grid, aabb, push, filter).filter(|clear| clear.length() < shortest)
        {
            (best, shortest) = (Some(clear), clear.length());
        }
    }
    best
}

/// The push itself or, where rounding spoils it, one a float or two away.
fn clear_near<S: Shortcuts>(grid: &Grid, aabb: Aabb, push: Vec2, filter: Filter) -> Option<Vec2> {
    let reach = Vec2::new(push.x.abs(), push.y.abs()) * 2.0;
    let spacing = footprint::float_spacing(Aabb::new(aabb.center, aabb.size + reach));
    // On a slope, a float on one axis can be worth many on the other.
    let tile = grid.layout().tile_size();
    let coarse =
        Vec2::new(spacing.y * tile.x / tile.y, spacing.x * tile.y / tile.x) * 2.0 + spacing;
    // The tip of a wedge needs a fine step on one axis with a coarse one on the other.
    let steps = [Vec2::ZERO, -spacing, spacing, -coarse, coarse].map(|step| step * 2.0);
    let nudges = steps.into_iter().flat_map(|one| steps.map(|other| Vec2::new(one.x, other.y)));
    let is_clear = |push: &Vec2| {
        let pushed = aabb.at(aabb.center + *push);
        is_valid_box(pushed)
            && first_overlap::<S>(grid, &Footprint::new(grid, pushed), filter).is_none()
    };
    let nudged = || {
        nudges
            .map(|nudge| push + nudge)
            .filter(is_clear)
            .min_by(|a, b| a.length().total_cmp(&b.length()))
    };
    Some(push).filter(is_clear).or_else(nudged)
}
