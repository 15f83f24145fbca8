//! Whether a box overlaps tiles.

use super::Shortcuts;
use super::footprint::Footprint;
use super::solid::Solid;
use crate::Grid;
use crate::sweep::Filter;

/// The first cell whose tile the box overlaps, row by row.
#[inline(always)]
pub(in crate::sweep) fn first_overlap<S: Shortcuts>(
    grid: &Grid,
    footprint: &Footprint,
    filter: Filter,
) -> Option<[i32; 2]> {
    if S::surely_empty(grid, footprint.cells) {
        return None;
    }
    footprint.cells.iter().find(|&cell| Solid::at(grid, cell, filter).overlaps(footprint))
}
