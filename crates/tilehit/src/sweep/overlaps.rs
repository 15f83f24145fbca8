//! Whether a box is in a wall.

use super::Filter;
use super::exact::footprint::Footprint;
use super::exact::overlap::first_overlap;
use super::fast::Fast;
use super::input::is_valid_box;
use crate::{Aabb, Grid};

impl Grid {
    /// Whether the box overlaps a blocking tile. Touching one is not overlapping it.
    ///
    /// False for NaN, a negative size, and beyond the limits.
    pub fn overlaps(&self, aabb: Aabb, filter: Filter) -> bool {
        is_valid_box(aabb)
            && first_overlap::<Fast>(self, &Footprint::new(self, aabb), filter).is_some()
    }
}
