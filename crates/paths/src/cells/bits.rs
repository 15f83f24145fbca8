//! One bit for each cell, in lines that can be searched 64 cells at a time.

use alloc::vec;
use alloc::vec::Vec;

/// There is a spare cell at each end of a line, and a spare line on each side.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    words: Vec<u64>,
    words_a_line: usize,
}

impl Lines {
    pub(super) fn new([length, count]: [u32; 2], is_set: bool) -> Self {
        let words_a_line = (length as usize + 2).div_ceil(64);
        Self {
            words: vec![if is_set { u64::MAX } else { 0 }; words_a_line * (count as usize + 2)],
            words_a_line,
        }
    }

    #[inline]
    fn bit_index(&self, [place, line]: [i32; 2]) -> usize {
        (line + 1) as usize * self.words_a_line * 64 + (place + 1) as usize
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

    /// The first set bit on a line from a cell on. There must be one.
    #[inline]
    pub(super) fn next_set(&self, cell: [i32; 2]) -> i32 {
        let index = self.bit_index(cell);
        let mut word = index / 64;
        let mut bits = self.words[word] & (u64::MAX << (index % 64));
        while bits == 0 {
            word += 1;
            bits = self.words[word];
        }
        cell[0] + (word * 64 + bits.trailing_zeros() as usize - index) as i32
    }

    /// The last set bit on a line up to a cell. There must be one.
    #[inline]
    pub(super) fn previous_set(&self, cell: [i32; 2]) -> i32 {
        let index = self.bit_index(cell);
        let mut word = index / 64;
        let mut bits = self.words[word] & (u64::MAX >> (63 - index % 64));
        while bits == 0 {
            word -= 1;
            bits = self.words[word];
        }
        cell[0] - (index - (word * 64 + 63 - bits.leading_zeros() as usize)) as i32
    }
}
