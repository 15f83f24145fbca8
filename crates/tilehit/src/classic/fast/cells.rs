//! From coordinates to cells and back, on lanes.

use crate::bitboard::masks;
use crate::classic::releases::TILE_SIZE;
use crate::classic::view::Classic;
use crate::simd::{Lanes, Quad};
use crate::{Flags, Vec2};

/// The clamped column or row of each coordinate.
///
/// It equals the clamped `pixel(v) / 32`, because everything left of the grid clamps to 0 however
/// it rounds. So cell `c` begins at exactly `32 c - 0.5`.
#[inline(always)]
pub(super) fn clamped_cells<L: Lanes>(coordinates: L, last_pixel: L) -> L {
    let pixels = (coordinates + L::splat(0.5)).max(L::splat(0.0)).min(last_pixel);
    pixels.to_int().int_shr::<5>()
}

/// The cells of two points.
#[inline(always)]
pub(in crate::classic) fn cells_of(map: &Classic, points: Quad) -> Quad {
    clamped_cells(points, Quad::new(map.last_pixel))
}

/// Where a coordinate leaves its cell, mirrored so that it is rising: negated if `velocity` is
/// negative. Cell 1 gives 63.5 going forward, and -31.5 going back.
#[inline(always)]
pub(super) fn mirrored_exit<L: Lanes>(cells: L, velocity: L) -> L {
    let begin = cells.to_float() * L::splat(TILE_SIZE) - L::splat(0.5);
    let exit = begin + velocity.is_negative().not_and(L::splat(TILE_SIZE));
    exit ^ velocity.sign_bits()
}

/// Whether a corner of a box is on a tile with the flag, which is solid or death.
#[inline(always)]
pub(in crate::classic) fn corners_have(map: &Classic, min: Vec2, max: Vec2, flag: Flags) -> bool {
    let edges = Quad::new([min.x, min.y, max.x, max.y]);
    let cells = cells_of(map, edges);
    let table = if flag == Flags::SOLID { &map.grid.solid } else { &map.grid.deadly };
    let [left, top, right, bottom] = cells.ints();
    let [columns, rows, ..] = cells.swap_halves().int_sub(cells).ints();

    let has_corner_on_every_tile = (columns | rows) as u32 <= 1;
    let found = if has_corner_on_every_tile {
        table.at(left, top) & masks::up_to(columns, rows) != 0
    } else {
        let has = |column, row| table.at(column, row) & 1 != 0;
        has(left, top) | has(right, top) | has(left, bottom) | has(right, bottom)
    };
    let is_finite = edges.abs().le(Quad::splat(f32::MAX)).all();
    found & is_finite
}
