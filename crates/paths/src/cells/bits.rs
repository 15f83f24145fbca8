//! One bit for each cell, in lines that can be read 64 cells at a time.

use alloc::vec;
use alloc::vec::Vec;

/// Each line has a word of clear bits before it and after it, and there is a clear line on each side.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    words: Vec<u64>,
    words_a_line: usize,
}

impl Lines {
    pub(super) fn new(length: u32, count: u32) -> Self {
        let words_a_line = (length as usize).div_ceil(64) + 3;
        Self { words: vec![0; words_a_line * (count as usize + 2)], words_a_line }
    }

    #[inline]
    fn bit_index(&self, [place, line]: [i32; 2]) -> usize {
        (line + 1) as usize * self.words_a_line * 64 + (place + 64) as usize
    }

    /// The cell may be just off the grid.
    #[inline]
    pub(super) fn get(&self, cell: [i32; 2]) -> bool {
        let index = self.bit_index(cell);
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, cell: [i32; 2], is_set: bool) {
        let index = self.bit_index(cell);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(is_set) << (index % 64);
    }

    /// A cell in the lowest bit, and the 63 after it on its line. It may be up to 64 cells off the grid.
    #[inline]
    pub(super) fn window(&self, cell: [i32; 2]) -> u64 {
        let index = self.bit_index(cell);
        let pair = &self.words[index / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }
}

/// The same bits by rows and by columns.
#[derive(Clone, Debug)]
pub(super) struct Bitmap {
    pub(super) by_axis: [Lines; 2],
}

impl Bitmap {
    pub(super) fn new([columns, rows]: [u32; 2]) -> Self {
        Self { by_axis: [Lines::new(columns, rows), Lines::new(rows, columns)] }
    }

    #[inline]
    pub(super) fn get(&self, cell: [i32; 2]) -> bool {
        self.by_axis[0].get(cell)
    }

    pub(super) fn set(&mut self, [column, row]: [i32; 2], is_set: bool) {
        self.by_axis[0].set([column, row], is_set);
        self.by_axis[1].set([row, column], is_set);
    }
}
