//! Whether a box is in a wall.

use super::Filter;
use super::exact::footprint::Footprint;
use super::exact::outlines::overlaps_any;
use super::exact::overlap::first_overlap;
use super::fast::Fast;
use super::input::is_valid_box;
use crate::grid::Outlined;
use crate::{Aabb, Grid};

impl Grid {
    /// Whether the box overlaps a blocking tile or outline. Touching one is not overlapping it.
    ///
    /// False for NaN, a negative size, and beyond the limits.
    pub fn overlaps(&self, aabb: Aabb, filter: Filter) -> bool {
        if !is_valid_box(aabb) {
            return false;
        }
        let tiles = self.swept_tiles();
        let footprint = Footprint::new(tiles, aabb);
        let is_in_outline =
            |level: &Outlined| overlaps_any(&level.outlines, footprint.bounds(), filter);
        first_overlap::<Fast>(tiles, &footprint, filter).is_some()
            || self.outlined.as_deref().is_some_and(is_in_outline)
    }
}
