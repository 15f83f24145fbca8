//! The shortest push that frees a box.
//!
//! The pushes that leave a box touching a given surface lie on a line. The shortest push that is
//! clear is the nearest point of one such line or the crossing of two. Each cell within reach adds
//! a few of those, so the work is in proportion to the cells.

use super::Shortcuts;
use super::footprint::{self, Cells, Footprint};
use super::math::{narrow, widen};
use super::outlines::{self, Shapes};
use super::recent_blockers::Blockers;
use super::resting::Line;
use super::solid::{Slope, Solid};
use crate::simd::Quad;
use crate::sweep::Filter;
use crate::sweep::input::is_valid_box;
use crate::{Aabb, Grid, Vec2};

/// The search is quadratic in its reach, so it stops at this many tiles.
const MAX_TILES: f32 = 32.0;

pub(in crate::sweep) fn shortest<S: Shortcuts>(
    shapes: Shapes,
    aabb: Aabb,
    max_distance: f32,
) -> Option<Vec2> {
    let Shapes { tiles: grid, filter, .. } = shapes;
    let scene = Scene { grid, filter, start: Footprint::new(grid, aabb) };
    let mut best =
        Best { scene, shapes, aabb, max_distance, push: None, blockers: Blockers::default() };
    for push in scene.straight_pushes(best.reach()) {
        best.consider::<S>(push);
    }
    if shapes.has_any_in(scene.start.bounds().grown(best.reach())) {
        // Widening step by step keeps a shallow push from looking at all that is in range.
        for share in [1.0 / 256.0, 1.0 / 16.0, 1.0] {
            let reach = best.reach() * share;
            outlines::push::for_each_push(&shapes, aabb, reach, |push| best.consider::<S>(push));
            if best.push.is_some_and(|push| push.length() <= reach.x.min(reach.y)) {
                break;
            }
        }
    }
    for cell in scene.cells_near(scene.start.edges, best.reach()).iter() {
        match Solid::at(grid, cell, filter) {
            Solid::Full => continue,
            Solid::Empty | Solid::OneWay => {}
            Solid::Slope(slope) => {
                scene.pushes_onto_slope(slope, cell).for_each(|push| best.consider::<S>(push));
            }
        }
        scene.pushes_into_corner(cell).for_each(|push| best.consider::<S>(push));
    }
    best.push
}

/// The box and the tiles, which give the pushes that are worth trying.
#[derive(Clone, Copy)]
struct Scene<'grid> {
    grid: &'grid Grid,
    filter: Filter,
    start: Footprint,
}

impl Scene<'_> {
    /// The cells of `[left, top, right, bottom]` and those within `reach` of it, touching included.
    fn cells_near(&self, edges: Quad, reach: Vec2) -> Cells {
        let cells = Cells::of(self.grid, edges + Quad::twice(reach).either_way());
        Cells {
            first: cells.first.map(|index| (index - 1).max(-1)),
            last: [0, 1].map(|axis| (cells.last[axis] + 1).min(self.grid.faces[axis].count)),
        }
    }

    /// How far an edge of the box is from a face.
    fn offset(&self, axis: usize, edges: [f32; 2], face: i32) -> f64 {
        f64::from(self.grid.faces[axis].face(face)) - f64::from(edges[axis])
    }

    /// Along one axis, until the edge that trails is on a face. Up is first, so that it wins a tie.
    fn straight_pushes(self, reach: Vec2) -> impl Iterator<Item = [f64; 2]> {
        let near = self.cells_near(self.start.edges, reach);
        let covered = self.start.cells;
        [1, 0].into_iter().flat_map(move |axis| {
            let faces_before = (near.first[axis] + 1..=covered.last[axis]).rev();
            let faces_after = covered.first[axis] + 1..=near.last[axis];
            let back = faces_before.map(move |face| self.offset(axis, self.start.max(), face));
            let forth = faces_after.map(move |face| self.offset(axis, self.start.min(), face));
            back.chain(forth).map(move |offset| Line::across(axis, offset).nearest())
        })
    }

    /// Those that take the box's trailing corner to the same corner of an open cell.
    fn pushes_into_corner(self, cell: [i32; 2]) -> impl Iterator<Item = [f64; 2]> {
        let [across, down] = [0, 1].map(|axis| {
            let back = self.offset(axis, self.start.max(), cell[axis] + 1);
            let forth = self.offset(axis, self.start.min(), cell[axis]);
            [(back < 0.0).then_some(back), (forth > 0.0).then_some(forth)].into_iter().flatten()
        });
        down.flat_map(move |y| across.clone().map(move |x| [x, y]))
    }

    /// Those that rest the box on a slope, alone or with any surface that it could touch from there.
    fn pushes_onto_slope(self, slope: Slope, cell: [i32; 2]) -> impl Iterator<Item = [f64; 2]> {
        let bounds = self.grid.layout().cell_bounds(cell);
        let to_middle = bounds.center - narrow(slope.nearest_corner(&self.start));
        let [left, top] = self.start.min();
        let [right, bottom] = self.start.max();
        let around = move |corner: [f32; 2]| {
            let moved = Quad::twice(Vec2::from(corner) + to_middle);
            self.cells_near(moved, Vec2::ZERO)
        };

        let flat = [[right, bottom], [left, top]].into_iter().flat_map(move |corner| {
            let cells = around(corner);
            [1, 0].into_iter().flat_map(move |axis| {
                (cells.first[axis]..=cells.last[axis] + 1)
                    .map(move |face| Line::across(axis, self.offset(axis, corner, face)))
            })
        });
        let corners = [[right, bottom], [left, bottom], [right, top], [left, top]];
        let sloped = corners.into_iter().flat_map(move |corner| {
            around(corner)
                .iter()
                .filter_map(move |cell| Solid::at(self.grid, cell, self.filter).slope())
                .filter(move |other| other.nearest_corner(&self.start) == widen(corner.into()))
                .map(move |other| Line::resting_on(other, &self.start))
        });
        let line = Line::resting_on(slope, &self.start);
        let crossings = flat.chain(sloped).map(move |other| line.crossing(other));
        core::iter::once(line.nearest()).chain(crossings)
    }
}

/// The shortest clear push so far.
struct Best<'grid> {
    scene: Scene<'grid>,
    shapes: Shapes<'grid>,
    aabb: Aabb,
    max_distance: f32,
    push: Option<Vec2>,
    blockers: Blockers,
}

impl Best<'_> {
    /// How far away a better push can be, on each axis.
    fn reach(&self) -> Vec2 {
        let distance = self.push.map_or(self.max_distance, Vec2::length);
        let tile = self.scene.grid.layout().tile_size();
        tile.to_array().map(|side| distance.min(MAX_TILES * side)).into()
    }

    fn consider<S: Shortcuts>(&mut self, push: [f64; 2]) {
        let push = narrow(push);
        let to_beat = self.push.map_or(f32::INFINITY, Vec2::length);
        if push.length() <= self.max_distance
            && push.length() < to_beat
            && let Some(clear) = self.clear_near::<S>(push)
            && clear.length() < to_beat
        {
            self.push = Some(clear);
        }
    }

    /// The push itself or, where rounding spoils it, one a few floats away.
    fn clear_near<S: Shortcuts>(&mut self, push: Vec2) -> Option<Vec2> {
        let Aabb { center, size } = self.aabb;
        let swept = size + Vec2::new(push.x.abs(), push.y.abs()) * 2.0;
        let spacing = footprint::float_spacing(Aabb::new(center, swept));
        let fine = spacing * 2.0;
        let coarse =
            footprint::spacing_on_slope(self.scene.grid.layout().tile_size(), spacing) * 4.0;

        // If a tile reaches this deep into the box, no nudge can help.
        let core = Aabb::new(center + push, size - (coarse + fine) * 2.0);
        if core.size.x > fine.x && core.size.y > fine.y && !self.is_clear::<S>(core) {
            return None;
        }
        if self.is_clear::<S>(self.aabb.at(center + push)) {
            return Some(push);
        }
        // The tip of a wedge needs a fine step on one axis with a coarse one on the other.
        let steps = [Vec2::ZERO, -fine, fine, -coarse, coarse];
        let nudges = steps.into_iter().flat_map(|one| steps.map(|other| Vec2::new(one.x, other.y)));
        let mut shortest: Option<Vec2> = None;
        for nudged in nudges.map(|nudge| push + nudge) {
            let is_shorter = shortest.is_none_or(|other| nudged.length() < other.length());
            if is_shorter && self.is_clear::<S>(self.aabb.at(center + nudged)) {
                shortest = Some(nudged);
            }
        }
        shortest
    }

    fn is_clear<S: Shortcuts>(&mut self, aabb: Aabb) -> bool {
        if !is_valid_box(aabb) {
            return false;
        }
        let Scene { grid, filter, .. } = self.scene;
        let place = Footprint::new(grid, aabb);
        let blocks = |cell| Solid::at(grid, cell, filter).overlaps(&place);
        (S::surely_empty(grid, place.cells) || !self.blockers.any_in(place.cells, blocks))
            && !self.shapes.overlap(place.bounds())
    }
}
