//! One bit a tile, stored so that the next set tile in any of the four directions is one load.

use alloc::vec::Vec;

use super::storage::{filled, load};

/// Four bitmaps end to end: the tiles row by row, the same backwards, column by column, and the
/// same backwards. A step to the right, left, down or up is a step to the next bit of one of them.
pub(crate) struct Runs {
    bytes: Vec<u8>,
    size: [i32; 2],
}

/// A load at any bit offset brings at least this many bits.
const BITS_A_LOAD: i32 = 56;

crate::__clone_by_field!(Runs { bytes, size });

impl Runs {
    /// Builds the table from the tiles' bits, top row first. `None` if memory runs out.
    pub(super) fn new<T: Copy>(
        size: [i32; 2],
        tiles: &[T],
        bit: impl Fn(T) -> bool,
    ) -> Option<Self> {
        // Four bits a tile, rounded up, and room for a load at the last bit.
        let bytes = filled(tiles.len() / 2 + 1 + size_of::<u64>(), 0)?;
        let mut runs = Self { bytes, size };
        for (row, line) in (0..).zip(tiles.chunks_exact(size[0] as usize)) {
            for (column, _) in (0..).zip(line).filter(|&(_, &tile)| bit(tile)) {
                runs.toggle([column, row]);
            }
        }
        Some(runs)
    }

    /// The bit of a cell in the bitmap that runs along `axis`, and how far away the same place in
    /// the next row (or column, for axis 1) is.
    #[inline]
    pub(crate) fn locate(
        &self,
        [column, row]: [i32; 2],
        axis: usize,
        backward: bool,
    ) -> (i32, i32) {
        let [columns, rows] = self.size;
        let count = columns * rows;
        let (middle, index, stride) = core::hint::select_unpredictable(
            axis == 0,
            (count, row * columns + column, columns),
            (3 * count, column * rows + row, rows),
        );
        // Each backward bitmap ends where its forward one begins.
        let flip = -i32::from(backward);
        (middle + (index ^ flip), (stride ^ flip) - flip)
    }

    /// The least `offset` in `first..=last` for which bit `base + offset` is set.
    #[inline]
    pub(crate) fn next_set(&self, base: i32, mut first: i32, last: i32) -> Option<i32> {
        loop {
            let bit = (base + first) as u32;
            let word = load(&self.bytes, bit as usize / 8) >> (bit % 8);
            let clear = (word | 1 << BITS_A_LOAD).trailing_zeros() as i32;
            first += clear;
            if first > last {
                return None;
            }
            if clear < BITS_A_LOAD {
                return Some(first);
            }
        }
    }

    /// The bytes, for vector gathers.
    #[inline]
    pub(crate) fn raw(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub(super) fn toggle(&mut self, cell: [i32; 2]) {
        for (axis, backward) in [(0, false), (0, true), (1, false), (1, true)] {
            let bit = self.locate(cell, axis, backward).0 as usize;
            self.bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}
