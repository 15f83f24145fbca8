//! The faces between a grid's cells, and the cells that coordinates are in.

use alloc::vec::Vec;

use super::layout::{Layout, unrounded_face};
use crate::simd::{Lanes, Quad};

/// The faces between the cells along one axis.
///
/// Cell `-1` and the cell after the last stand for everything outside, and reach to infinity.
/// That bounds every traversal by the size of the grid.
pub(crate) struct AxisFaces {
    /// Cell `i` spans `faces[i + 1]..faces[i + 2]`.
    faces: Vec<f32>,
    origin: f32,
    cells_per_pixel: f32,
    pub(crate) count: i32,
}

crate::__clone_by_field!(AxisFaces { faces, origin, cells_per_pixel, count });

impl AxisFaces {
    fn new(layout: &Layout, axis: usize) -> Self {
        let count = layout.size()[axis] as i32;
        let inner = (0..=count).map(|index| layout.face(axis, index));
        Self {
            faces: [f32::NEG_INFINITY].into_iter().chain(inner).chain([f32::INFINITY]).collect(),
            origin: layout.face(axis, 0),
            cells_per_pixel: 1.0 / layout.tile_size().to_array()[axis],
            count,
        }
    }

    /// Where a cell begins, for cells from `-1` to `count + 1`.
    #[inline]
    pub(crate) fn face(&self, cell: i32) -> f32 {
        self.faces[(cell + 1) as usize]
    }

    /// Where any cell begins and ends. `None` beyond the two that stand for the outside.
    #[inline(always)]
    pub(crate) fn ends_of(&self, cell: i32) -> Option<[f32; 2]> {
        self.faces.get(cell.wrapping_add(1) as u32 as usize..)?.first_chunk().copied()
    }
}

/// The faces of both axes, which index it, and the same lookups for four coordinates at once.
pub(crate) struct Faces {
    axes: [AxisFaces; 2],
    /// Each of these is `[x, y, x, y]`.
    origin: [f32; 4],
    tile_size: [f32; 4],
    cells_per_pixel: [f32; 4],
    count: [f32; 4],
    unevenness: [f32; 4],
    /// Every face is `origin + index * tile_size` in `f32`, as with any round tile size.
    is_regular: bool,
}

crate::__clone_by_field!(Faces {
    axes,
    origin,
    tile_size,
    cells_per_pixel,
    count,
    unevenness,
    is_regular
});

impl Faces {
    pub(super) fn new(layout: &Layout) -> Self {
        let axes = [0, 1].map(|axis| AxisFaces::new(layout, axis));
        let lanes = |value: fn(&AxisFaces) -> f32| [0, 1, 0, 1].map(|axis| value(&axes[axis]));
        let origin = lanes(|faces| faces.origin);
        let tile_size = Quad::twice(layout.tile_size()).floats();

        let (mut is_regular, mut worst_error) = (true, 0.0_f32);
        for (axis, faces) in axes.iter().enumerate() {
            for index in 0..=faces.count {
                let face = faces.face(index);
                is_regular &= face == origin[axis] + index as f32 * tile_size[axis];
                let error = f64::from(face) - unrounded_face(origin[axis], tile_size[axis], index);
                worst_error = worst_error.max((error.abs() / f64::from(tile_size[axis])) as f32);
            }
        }
        Self {
            origin,
            tile_size,
            cells_per_pixel: lanes(|faces| faces.cells_per_pixel),
            count: lanes(|faces| faces.count as f32),
            unevenness: [2.0 * worst_error; 4],
            is_regular,
            axes,
        }
    }

    #[inline(always)]
    pub(crate) fn cells_per_pixel(&self) -> Quad {
        Quad::new(self.cells_per_pixel)
    }

    /// The most that rounding has changed the distance between two faces, in tiles.
    #[inline(always)]
    pub(crate) fn unevenness(&self) -> Quad {
        Quad::new(self.unevenness)
    }

    /// Points as distances from the origin in tiles, to within 2^-22 of each.
    #[inline(always)]
    pub(crate) fn in_tiles(&self, points: Quad) -> Quad {
        (points - Quad::new(self.origin)) * self.cells_per_pixel()
    }

    /// A mask of the distances in tiles that are inside the grid.
    #[inline(always)]
    pub(crate) fn contain(&self, places: Quad) -> Quad {
        Quad::splat(0.0).le(places) & places.lt(Quad::new(self.count))
    }

    /// [`AxisFaces::face`] for `[column, row, column, row]`, each from 0 to its count.
    #[inline(always)]
    pub(crate) fn at(&self, cells: Quad) -> Quad {
        if self.is_regular {
            Quad::new(self.origin) + cells.to_float() * Quad::new(self.tile_size)
        } else {
            // A call to `at_any` here would cost every caller its registers.
            let cells = cells.ints();
            let face = |lane: usize| {
                unrounded_face(self.origin[lane], self.tile_size[lane], cells[lane]) as f32
            };
            Quad::new([face(0), face(1), face(2), face(3)])
        }
    }

    /// The same for cells outside the grid too, whose outer faces are infinite.
    #[inline(never)]
    pub(crate) fn at_any(&self, cells: Quad) -> Quad {
        let cells = cells.ints();
        Quad::new(core::array::from_fn(|lane| self.axes[lane % 2].face(cells[lane])))
    }

    /// The faces of cells that a motion comes to first. `backward` is a mask of its falling axes.
    #[inline(always)]
    pub(crate) fn toward(&self, cells: Quad, backward: Quad) -> Quad {
        self.at(cells.int_sub(backward))
    }

    /// For `[left, top, right, bottom]`, the cells just after the first two and just before the
    /// last two. So an edge on a face is not in the cell beyond it.
    #[inline(always)]
    pub(crate) fn cells_of(&self, edges: Quad) -> Quad {
        let nearest_face = self.nearest_index(edges);
        let face = self.at(nearest_face);
        let far_edges = Quad::from_ints([0, 0, -1, -1]);
        let is_before_face = edges.lt(face) | (edges.le(face) & far_edges);
        // A set mask is -1.
        nearest_face.int_add(is_before_face)
    }

    /// The face that is nearest to each coordinate.
    #[inline]
    pub(crate) fn nearest(&self, points: Quad) -> Quad {
        self.at(self.nearest_index(points))
    }

    #[inline(always)]
    fn nearest_index(&self, points: Quad) -> Quad {
        // `Layout::new` keeps the error of this estimate far below half a cell.
        let estimate = self.in_tiles(points) + Quad::splat(0.5);
        estimate.max(Quad::splat(0.0)).min(Quad::new(self.count)).to_int()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.axes.iter().map(|axis| size_of_val(axis.faces.as_slice())).sum()
    }
}

impl core::ops::Index<usize> for Faces {
    type Output = AxisFaces;

    #[inline]
    fn index(&self, axis: usize) -> &AxisFaces {
        &self.axes[axis]
    }
}
