//! Sets of cells in a block.
//!
//! Byte `c` of a block is its column `c`, and bit `r` of that byte is row `r`. So `0x0300` is the top
//! two cells of the second column.

use core::hint::select_unpredictable;

use crate::simd::{Lanes, Quad};

/// The last column of a block, and its last row.
pub(crate) const LAST: i32 = 7;

/// All of column 0.
const COLUMN: u64 = 0xff;
/// All of row 0.
const ROW: u64 = 0x0101_0101_0101_0101;

/// Whether a block holds a rectangle of cells whose last is so many columns and rows past its first.
#[inline(always)]
pub(crate) const fn fits(columns: i32, rows: i32) -> bool {
    (columns | rows) as u32 <= LAST as u32
}

/// The bits of one column of a block.
#[inline]
pub(crate) const fn column(index: i32) -> u64 {
    COLUMN << ((index & 7) * 8)
}

/// The bits of one row of a block.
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

/// A bit for each row of a block that has any bit set: all its bytes ORed together.
#[inline]
pub(crate) const fn occupied_rows(block: u64) -> u8 {
    let halves = block | block >> 32;
    let quarters = halves | halves >> 16;
    (quarters | quarters >> 8) as u8
}

/// A bit for each column of a block that has any bit set.
#[inline]
pub(crate) const fn occupied_columns(block: u64) -> u8 {
    // Adding 0x7f carries any of a byte's seven low bits into its top one.
    let top_bits = (((block & (0x7f * ROW)) + 0x7f * ROW) | block) & (0x80 * ROW);
    // The product lines the eight top bits up in the last byte.
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// For each bit, the rectangle from the block's first tile to it.
const RECTANGLES: [u64; 64] = {
    let mut masks = [0; 64];
    let mut index = 0;
    while index < 64 {
        masks[index] = (u64::MAX >> (56 - index / 8 * 8)) & (ROW * ((2 << (index % 8)) - 1));
        index += 1;
    }
    masks
};

/// The bits from a block's top-left tile to the given one, inclusive.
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
    let [first, _, last, _] = bit_numbers(first.join(last)).ints();
    ONWARD[first as usize % 64] & RECTANGLES[last as usize % 64]
}

/// `column * 8 + row`, in the x lane of each `[column, row]`.
#[inline(always)]
fn bit_numbers(cells: Quad) -> Quad {
    cells.int_shl::<3>().int_add(cells.swap_axes())
}

/// The bit of one `[column, row]`.
#[inline(always)]
pub(crate) fn bit(cell: Quad) -> u64 {
    1_u64.wrapping_shl(bit_numbers(cell).ints()[0] as u32)
}

/// The `[column, row]` of a block's lowest bit, twice. The last cell if there is none.
#[inline(always)]
pub(crate) fn first_cell(block: u64) -> Quad {
    static CELLS: [[i32; 4]; 64] = {
        let (mut cells, mut bit) = ([[0; 4]; 64], 0);
        while bit < 64 {
            cells[bit as usize] = [bit / 8, bit % 8, bit / 8, bit % 8];
            bit += 1;
        }
        cells
    };
    Quad::from_ints(CELLS[(block | 1 << 63).trailing_zeros() as usize])
}

/// The first occupied column of one block and the first occupied row of another, twice. 8 for
/// none.
#[inline(always)]
pub(crate) fn first_column_and_row(columns: u64, rows: u64) -> Quad {
    let column = (columns.trailing_zeros() / 8) as i32;
    let row = occupied_rows(rows).trailing_zeros() as i32;
    Quad::from_ints([column, row, column, row])
}

/// A block with the order of its columns, or of its rows, reversed.
#[inline(always)]
pub(crate) fn mirrored(block: u64, columns: bool, rows: bool) -> u64 {
    // Reversing all the bits mirrors both axes, and swapping the bytes only the columns.
    let turned = select_unpredictable(rows, block.reverse_bits(), block);
    select_unpredictable(columns != rows, turned.swap_bytes(), turned)
}
