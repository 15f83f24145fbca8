//! The first thing in a box's way.

use super::exact::legs;
use super::exact::outlines::TilesAndShapes;
use super::exact::terrain::Tiles;
use super::fast::Fast;
use super::input::is_valid_move;
use super::{Contact, Filter};
use crate::grid::Outlined;
use crate::{Aabb, Grid, Vec2};

impl Grid {
    /// The first tile or outline that a box moving by `delta` would run into.
    ///
    /// A box that overlaps a tile hits at once, with `started_inside`. One that only ends up
    /// touching a tile misses. So does NaN, a negative size, and anything beyond the limits.
    pub fn cast_box(
        &self,
        aabb: Aabb,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<Contact> {
        cast_box(self, aabb, delta.into(), filter)
    }
}

/// Not generic, so that it is compiled once, here. An array is passed in one register.
fn cast_box(grid: &Grid, aabb: Aabb, delta: [f32; 2], filter: Filter) -> Option<Contact> {
    let delta = Vec2::from(delta);
    if !is_valid_move(aabb, delta) {
        return None;
    }
    match grid.outlined.as_deref() {
        None => legs::cast(&Tiles::<Fast>::ONLY, grid, aabb, delta, filter),
        Some(Outlined { tiles, outlines, .. }) => legs::cast(
            &TilesAndShapes::<Fast, _, _>::of_level(outlines),
            tiles,
            aabb,
            delta,
            filter,
        ),
    }
}
