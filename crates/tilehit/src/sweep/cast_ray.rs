//! The first thing on a line.

use super::exact::obstacles::{NoObstacles, Obstacles};
use super::exact::outlines::Shapes;
use super::input::is_valid_ray;
use super::{Contact, Filter, exact, fast};
use crate::bitboard::Estimate;
use crate::{Grid, Vec2};

impl Grid {
    /// Where a ray from `origin` to `origin + delta` first enters a blocking tile or outline.
    ///
    /// A ray that grazes a surface or a lone corner misses, and so does one that ends on a tile. One
    /// that ends on the edge of an outline hits it.
    /// One that starts inside hits at once, with `started_inside`. `delta` may be of any finite
    /// length. NaN, or an origin beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE), misses.
    #[inline(always)]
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
    match &grid.outlined {
        None => on_tiles(grid, origin, delta, filter),
        Some(_) => among_shapes(grid, &NoObstacles, origin, delta, filter),
    }
}

#[inline(never)]
pub(super) fn among_shapes(
    grid: &Grid,
    obstacles: &dyn Obstacles,
    origin: Vec2,
    delta: Vec2,
    filter: Filter,
) -> Option<Contact> {
    let on_tile = on_tiles(grid.swept_tiles(), origin, delta, filter);
    exact::outlines::ray::cast(Shapes::new(grid, obstacles, filter), origin, delta, on_tile)
}

#[inline(always)]
fn on_tiles(grid: &Grid, origin: Vec2, delta: Vec2, filter: Filter) -> Option<Contact> {
    match fast::ray::estimate(grid, origin, delta, filter) {
        Estimate::Clear => None,
        Estimate::Meets(contact) => Some(contact),
        Estimate::Unsure => exact::ray::cast(grid, origin, delta, filter),
    }
}
