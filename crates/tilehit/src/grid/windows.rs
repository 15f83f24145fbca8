//! One bit a tile, stored so that any 8 x 8 tiles are a single load.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use crate::simd::{Lanes, Quad};

/// The number of clamped tiles on each side, so that a window may hang over the border.
const PAD: i32 = 7;

/// In a window, byte `c` is column `c` and bit `r` of it is row `r`. These are all of column 0.
const COLUMN: u64 = 0xff;
/// All of row 0.
const ROW: u64 = 0x0101_0101_0101_0101;

/// The bits of one column of a window.
#[inline]
pub(crate) const fn column(index: i32) -> u64 {
    COLUMN << ((index & 7) * 8)
}

/// The bits of one row of a window.
#[inline]
pub(crate) const fn row(index: i32) -> u64 {
    ROW << (index & 7)
}

/// The bits of the rows whose own bits are set.
#[inline]
pub(crate) const fn rows(set: u8) -> u64 {
    ROW * set as u64
}

/// The bits of the columns whose own bits are set.
#[inline]
pub(crate) fn columns(set: u8) -> u64 {
    static MASKS: [u64; 256] = {
        let (mut masks, mut set) = ([0; 256], 1_usize);
        while set < 256 {
            masks[set] = masks[set & (set - 1)] | column(set.trailing_zeros() as i32);
            set += 1;
        }
        masks
    };
    MASKS[usize::from(set)]
}

/// A bit for each row of a window that has any bit set.
#[inline]
pub(crate) const fn occupied_rows(window: u64) -> u8 {
    let halves = window | window >> 32;
    let quarters = halves | halves >> 16;
    (quarters | quarters >> 8) as u8
}

/// A bit for each column of a window that has any bit set.
#[inline]
pub(crate) const fn occupied_columns(window: u64) -> u8 {
    let top_bits = (((window & (0x7f * ROW)) + 0x7f * ROW) | window) & (0x80 * ROW);
    // The product lines the eight top bits up in the last byte.
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// For each bit, the rectangle from the window's first tile to it.
const RECTANGLES: [u64; 64] = {
    let mut masks = [0; 64];
    let mut index = 0;
    while index < 64 {
        masks[index] = (u64::MAX >> (56 - index / 8 * 8)) & (ROW * ((2 << (index % 8)) - 1));
        index += 1;
    }
    masks
};

/// The bits from a window's top-left tile to the given one, inclusive.
#[inline]
pub(crate) fn up_to(last_column: i32, last_row: i32) -> u64 {
    RECTANGLES[(last_column * 8 + last_row) as usize % 64]
}

/// The bits of a rectangle, from the `[column, row]` of its first and last tiles. None if they are
/// the wrong way round.
#[inline(always)]
pub(crate) fn between(first: Quad, last: Quad) -> u64 {
    const ONWARD: [u64; 64] = {
        let (mut masks, mut index) = ([0; 64], 0);
        while index < 64 {
            masks[index] = (u64::MAX << (index / 8 * 8)) & rows(0xff << (index % 8));
            index += 1;
        }
        masks
    };
    let corners = first.join(last);
    let [first, _, last, _] = corners.int_shl::<3>().int_add(corners.swap_axes()).ints();
    ONWARD[first as usize % 64] & RECTANGLES[last as usize % 64]
}

/// The bit of one `[column, row]`.
#[inline(always)]
pub(crate) fn bit(cell: Quad) -> u64 {
    1_u64.wrapping_shl(cell.int_shl::<3>().int_add(cell.swap_axes()).ints()[0] as u32)
}

/// The `[column, row]` of a window's lowest bit, twice. The last cell if there is none.
#[inline(always)]
pub(crate) fn first_cell(window: u64) -> Quad {
    static CELLS: [[i32; 4]; 64] = {
        let (mut cells, mut bit) = ([[0; 4]; 64], 0);
        while bit < 64 {
            cells[bit as usize] = [bit / 8, bit % 8, bit / 8, bit % 8];
            bit += 1;
        }
        cells
    };
    Quad::from_ints(CELLS[(window | 1 << 63).trailing_zeros() as usize])
}

/// The first occupied column of one window and the first occupied row of another, twice. 8 for
/// none.
#[inline(always)]
pub(crate) fn first_column_and_row(columns: u64, rows: u64) -> Quad {
    let (column, row) = (columns.trailing_zeros() / 8, occupied_rows(rows).trailing_zeros());
    Quad::from_ints([column as i32, row as i32, column as i32, row as i32])
}

/// A window with the order of its columns, or of its rows, reversed.
#[inline(always)]
pub(crate) fn mirrored(window: u64, columns: bool, rows: bool) -> u64 {
    let turned = select_unpredictable(rows, window.reverse_bits(), window);
    select_unpredictable(columns != rows, turned.swap_bytes(), turned)
}

/// Each byte holds the bit of its own tile and of the seven below it.
#[derive(Clone)]
pub(crate) struct Windows {
    bytes: Vec<u8>,
    size: [i32; 2],
    stride: i32,
    /// The byte of cell (0, 0).
    start: i32,
}

impl Windows {
    /// Builds the table from the tiles' bits, top row first. `None` if memory runs out.
    pub(super) fn new<T: Copy>(
        size: [i32; 2],
        tiles: &[T],
        bit: impl Fn(T) -> bool,
    ) -> Option<Self> {
        let [columns, rows] = size.map(|side| side as usize);
        let pad = PAD as usize;
        let stride = columns + 2 * pad;
        let mut bytes = super::filled(stride * (rows + pad), 0)?;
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
        super::load(&self.bytes, offset)
    }

    /// The bytes, the offset of cell (0, 0) and the length of a row, for vector gathers.
    #[cfg(all(target_arch = "x86_64", feature = "std", not(feature = "__portable")))]
    pub(crate) fn raw(&self) -> (&[u8], i32, i32) {
        (&self.bytes, self.start, self.stride)
    }

    /// Inverts the bit of a cell, and of the padding that repeats it.
    pub(super) fn toggle(&mut self, cell: [i32; 2]) {
        if (0..2).all(|axis| (1..self.size[axis] - 1).contains(&cell[axis])) {
            // The fewer instructions between them, the more of these cache misses overlap.
            let own = self.start + cell[1] * self.stride + cell[0];
            return (0..8).for_each(|up| self.bytes[(own - up * self.stride) as usize] ^= 1 << up);
        }
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let index = cell[axis];
            let first = if index == 0 { -PAD } else { index };
            (first, if index == self.size[axis] - 1 { index + PAD } else { index })
        });
        for row in (top - 7).max(-PAD)..=cell[1] {
            let bits = (0xff_u32 << (top - row).max(0)) & ((2 << (bottom - row)) - 1);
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
