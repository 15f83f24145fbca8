//! The first thing on a line.

use super::input::is_valid_ray;
use super::{Contact, Filter, exact, fast};
use crate::bitboard::Estimate;
use crate::{Grid, Vec2};

impl Grid {
    /// Where a ray from `origin` to `origin + delta` first enters a blocking tile.
    ///
    /// A ray that grazes a surface or a lone corner misses, and so does one that ends on a surface.
    /// One that starts inside hits at once, with `started_inside`. `delta` may be of any finite
    /// length. NaN, or an origin beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE), misses.
    #[inline]
    pub fn cast_ray(
        &self,
        origin: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        filter: Filter,
    ) -> Option<Contact> {
        cast_ray(self, Vec2::of(origin), Vec2::of(delta), filter)
    }
}

#[inline(always)]
fn cast_ray(grid: &Grid, origin: Vec2, delta: Vec2, filter: Filter) -> Option<Contact> {
    if !is_valid_ray(origin, delta) {
        return None;
    }
    match fast::ray::estimate(grid, origin, delta, filter) {
        Estimate::Clear => None,
        Estimate::Meets(contact) => Some(contact),
        Estimate::Unsure => exact::ray::cast(grid, origin, delta, filter),
    }
}
