//! One bit a tile, stored so that any block of 8 x 8 tiles is a single load.

use alloc::vec::Vec;

use super::storage::{filled, load};

/// The number of clamped tiles on each side, so that a block may hang over the border.
const PAD: i32 = 7;

/// Each byte holds the bit of its own tile and of the seven below it. So eight bytes in a row
/// are a block, a column each.
pub(crate) struct BlockTable {
    bytes: Vec<u8>,
    size: [i32; 2],
    stride: i32,
    /// The byte of cell (0, 0).
    start: i32,
}

crate::__clone_by_field!(BlockTable { bytes, size, stride, start });

impl BlockTable {
    /// Builds the table from the tiles' bits, top row first. `None` if memory runs out.
    pub(super) fn new<T: Copy>(
        size: [i32; 2],
        tiles: &[T],
        bit: impl Fn(T) -> bool,
    ) -> Option<Self> {
        let [columns, rows] = size.map(|side| side as usize);
        let pad = PAD as usize;
        let stride = columns + 2 * pad;
        let mut bytes = filled(stride * (rows + pad), 0)?;
        // From the bottom up, each row of bytes is the one below it, shifted, plus its own bits.
        let last_row = &tiles[(rows - 1) * columns..];
        let mut below: Vec<u8> = last_row.iter().map(|&tile| 0xff * u8::from(bit(tile))).collect();
        for (padded_row, line) in bytes.chunks_exact_mut(stride).enumerate().rev() {
            let source = &tiles[padded_row.saturating_sub(pad) * columns..][..columns];
            for (byte, &tile) in below.iter_mut().zip(source) {
                *byte = *byte << 1 | u8::from(bit(tile));
            }
            line[..pad].fill(below[0]);
            line[pad..][..columns].copy_from_slice(&below);
            line[pad + columns..].fill(below[columns - 1]);
        }
        Some(Self { bytes, size, stride: stride as i32, start: PAD * stride as i32 + PAD })
    }

    /// The 8 x 8 tiles from this one, which is in the grid or at most 7 left of or above it.
    #[inline]
    pub(crate) fn at(&self, column: i32, row: i32) -> u64 {
        let offset = (self.start + row * self.stride + column) as u32 as usize;
        load(&self.bytes, offset)
    }

    /// The bytes, the offset of cell (0, 0) and the length of a row, for vector gathers.
    #[inline]
    pub(crate) fn raw(&self) -> (&[u8], i32, i32) {
        (&self.bytes, self.start, self.stride)
    }

    /// Inverts the bit of a cell, and of the padding that repeats it.
    pub(super) fn toggle(&mut self, cell: [i32; 2]) {
        let is_on_border = (0..2).any(|axis| !(1..self.size[axis] - 1).contains(&cell[axis]));
        if is_on_border {
            self.toggle_on_border(cell);
            return;
        }
        // The fewer instructions between them, the more of these cache misses overlap.
        let own = self.start + cell[1] * self.stride + cell[0];
        for up in 0..8 {
            self.bytes[(own - up * self.stride) as usize] ^= 1 << up;
        }
    }

    fn toggle_on_border(&mut self, cell: [i32; 2]) {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let index = cell[axis];
            let first = if index == 0 { -PAD } else { index };
            let last = if index == self.size[axis] - 1 { index + PAD } else { index };
            (first, last)
        });
        for row in (top - 7).max(-PAD)..=cell[1] {
            let from_top = 0xff_u32 << (top - row).max(0);
            let to_bottom = (2 << (bottom - row)) - 1;
            let bits = from_top & to_bottom;
            let line = self.start + row * self.stride;
            for byte in &mut self.bytes[(line + left) as usize..=(line + right) as usize] {
                *byte ^= bits as u8;
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}
