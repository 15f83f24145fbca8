use alloc::vec::Vec;

use super::layout::{Layout, unrounded_face};
use super::swath::Swath;
use crate::simd::{Lanes, Quad};

/// The faces between the cells along one axis.
///
/// Cell `-1` and the cell after the last stand for everything outside, and reach to infinity.
/// That bounds every walk by the size of the grid.
#[derive(Clone)]
pub(crate) struct Ruler {
    /// Cell `i` spans `faces[i + 1]..faces[i + 2]`.
    faces: Vec<f32>,
    origin: f32,
    cells_per_pixel: f32,
    pub(crate) count: i32,
}

impl Ruler {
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
}

/// The rulers of both axes, which index it, and the same lookups for four coordinates at once.
#[derive(Clone)]
pub(crate) struct Rulers {
    axes: [Ruler; 2],
    /// Each of these is `[x, y, x, y]`.
    origin: [f32; 4],
    tile_size: [f32; 4],
    cells_per_pixel: [f32; 4],
    count: [f32; 4],
    margin: [f32; 4],
    /// Every face is `origin + index * tile_size` in `f32`, as with any round tile size.
    is_regular: bool,
}

impl Rulers {
    pub(super) fn new(layout: &Layout) -> Self {
        let axes = [0, 1].map(|axis| Ruler::new(layout, axis));
        let lanes = |value: fn(&Ruler) -> f32| [0, 1, 0, 1].map(|axis| value(&axes[axis]));
        let (origin, tile) = (lanes(|ruler| ruler.origin), layout.tile_size());
        let tile_size = [tile.x, tile.y, tile.x, tile.y];
        let faces =
            || (0..2).flat_map(|axis| (0..=axes[axis].count).map(move |index| (axis, index)));
        let error = |(axis, index): (usize, i32)| {
            let exact = unrounded_face(origin[axis], tile_size[axis], index);
            ((f64::from(axes[axis].face(index)) - exact).abs() / f64::from(tile_size[axis])) as f32
        };
        Self {
            origin,
            tile_size,
            cells_per_pixel: lanes(|ruler| ruler.cells_per_pixel),
            count: lanes(|ruler| ruler.count as f32),
            is_regular: faces().all(|(axis, index)| {
                axes[axis].face(index) == origin[axis] + index as f32 * tile_size[axis]
            }),
            margin: [2.0 * faces().map(error).fold(0.0, f32::max) + Swath::ROUNDING; 4],
            axes,
        }
    }

    #[inline(always)]
    pub(crate) fn cells_per_pixel(&self) -> Quad {
        Quad::new(self.cells_per_pixel)
    }

    /// The least margin of a [`Swath`]. It allows for faces that rounding has moved.
    #[inline(always)]
    pub(crate) fn margin(&self) -> Quad {
        Quad::new(self.margin)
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

    /// [`Ruler::face`] for `[column, row, column, row]`, each from 0 to its count.
    #[inline(always)]
    pub(crate) fn faces(&self, cells: Quad) -> Quad {
        if self.is_regular {
            Quad::new(self.origin) + cells.to_float() * Quad::new(self.tile_size)
        } else {
            // A call to `look_up` here would cost every caller its registers.
            let cells = cells.ints();
            let face = |lane: usize| {
                unrounded_face(self.origin[lane], self.tile_size[lane], cells[lane]) as f32
            };
            Quad::new([face(0), face(1), face(2), face(3)])
        }
    }

    /// The same for cells outside the grid too, whose outer faces are infinite.
    #[inline(never)]
    pub(crate) fn look_up(&self, cells: Quad) -> Quad {
        let cells = cells.ints();
        Quad::new(core::array::from_fn(|lane| self.axes[lane % 2].face(cells[lane])))
    }

    /// The faces of cells that a motion comes to first. `backward` is a mask of its falling axes.
    #[inline(always)]
    pub(crate) fn faces_toward(&self, cells: Quad, backward: Quad) -> Quad {
        self.faces(cells.int_sub(backward))
    }

    /// For `[left, top, right, bottom]`, the cells just after the first two and just before the
    /// last two. So an edge on a face is not in the cell beyond it.
    #[inline(always)]
    pub(crate) fn cells(&self, edges: Quad) -> Quad {
        // `Layout::new` keeps the error of this estimate far below half a cell.
        let estimate = self.in_tiles(edges) + Quad::splat(0.5);
        let nearest_face = estimate.max(Quad::splat(0.0)).min(Quad::new(self.count)).to_int();
        let face = self.faces(nearest_face);
        nearest_face.int_add(edges.lt(face) | (edges.le(face) & Quad::from_ints([0, 0, -1, -1])))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.axes.iter().map(|ruler| size_of_val(ruler.faces.as_slice())).sum()
    }
}

impl core::ops::Index<usize> for Rulers {
    type Output = Ruler;

    #[inline]
    fn index(&self, axis: usize) -> &Ruler {
        &self.axes[axis]
    }
}
