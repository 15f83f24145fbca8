use alloc::vec::Vec;

use super::Layout;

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
    pub(super) fn new(layout: &Layout, axis: usize) -> Self {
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

    /// The cell just after a finite coordinate: on a face, the one that begins there.
    #[inline]
    pub(crate) fn cell_after(&self, coordinate: f32) -> i32 {
        let near = self.nearest_face(coordinate);
        near - i32::from(coordinate < self.face(near))
    }

    /// The cell just before a finite coordinate: on a face, the one that ends there.
    #[inline]
    pub(crate) fn cell_before(&self, coordinate: f32) -> i32 {
        let near = self.nearest_face(coordinate);
        near - i32::from(coordinate <= self.face(near))
    }

    /// `Layout::new` keeps the error of this estimate far below half a cell.
    #[inline]
    fn nearest_face(&self, coordinate: f32) -> i32 {
        let estimate = (coordinate - self.origin) * self.cells_per_pixel + 0.5;
        crate::simd::truncate_into(estimate, self.count as f32)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.faces.as_slice())
    }
}
