//! The tiles under eight rectangles. A lane holds half a block: four columns of eight rows.

use crate::Flags;
use crate::classic::fast::cells::clamped_cells;
use crate::classic::view::Classic;
use crate::grid::BlockTable;
use crate::simd::wide::Wide;

/// One bit in each of a lane's four columns.
pub(super) const TOP_ROW: i32 = 0x0101_0101;

/// A rectangle of cells in each lane.
pub(super) struct Area<L> {
    pub(super) first: [L; 2],
    /// Its bits in the half block at `first`.
    pub(super) mask: L,
    /// The lanes in which half a block holds it.
    pub(super) fits: L,
}

impl<L: Wide> Area<L> {
    #[inline(always)]
    pub(super) fn new(map: &Classic, min: [L; 2], max: [L; 2]) -> Self {
        let (last_x, last_y) = (L::splat(map.last_pixel[0]), L::splat(map.last_pixel[1]));
        let first = [clamped_cells(min[0], last_x), clamped_cells(min[1], last_y)];
        let columns = clamped_cells(max[0], last_x).int_sub(first[0]);
        let rows = clamped_cells(max[1], last_y).int_sub(first[1]);
        // All the bits of the first columns, and the first rows of every column.
        let column_bits =
            L::int_splat(0x100).int_shl(columns.int_shl(L::int_splat(3))).int_sub(L::int_splat(1));
        let row_bits = L::int_splat(2 * TOP_ROW).int_shl(rows).int_sub(L::int_splat(TOP_ROW));
        let fits = (columns.int_shr::<2>() | rows.int_shr::<3>()).is_zero();
        Self { first, mask: column_bits & row_bits, fits }
    }

    #[inline(always)]
    pub(super) fn read(&self, table: &BlockTable) -> L {
        let (bytes, start, stride) = table.raw();
        let offsets = self.first[1].int_mul(L::int_splat(stride)).int_add(self.first[0]);
        L::gather(bytes, offsets.int_add(L::int_splat(start))) & self.mask
    }
}

impl Classic<'_> {
    /// A mask of the boxes, none larger than a tile, that have a corner on a tile with the flag,
    /// which is solid or death.
    #[inline(always)]
    pub(crate) fn small_boxes_touch<L: Wide>(&self, min: [L; 2], max: [L; 2], flag: Flags) -> L {
        let table = if flag == Flags::SOLID { &self.grid.solid } else { &self.grid.deadly };
        let is_finite = min[0].abs().le(L::splat(f32::MAX)) & min[1].abs().le(L::splat(f32::MAX));
        Area::new(self, min, max).read(table).is_zero().not_and(is_finite)
    }
}
