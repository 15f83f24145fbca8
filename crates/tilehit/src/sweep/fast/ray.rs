//! The usual ray: among whole tiles, inside the grid, and clear of every corner.
//!
//! Bits only tell *which* face is met. The numbers come from the same formulas as in the
//! definition, so a result never shows which way it was found.

use super::times::{beside, later, times_to};
use crate::bitboard::line::{Crossings, slope_of};
use crate::bitboard::{self, Estimate, MirroredBlock, masks};
use crate::simd::{Lanes, Quad};
use crate::sweep::exact::math::{flat_normal, widen};
use crate::sweep::{Contact, Filter};
use crate::{Grid, Outside, Shape, Tile, Vec2};

/// A ray's slope neither overflows nor vanishes if its length is between these, in tiles.
const SHORTEST: f32 = 1e-9;
const LONGEST: f32 = 1e30;
/// The most that a distance from the origin is off by in tiles, as a share of it.
const PLACE_ROUNDING: f32 = 2.0 * f32::EPSILON;
/// What each further block adds to the margin. The further away the start, the more rounding.
const ROUNDING_A_BLOCK: f32 = bitboard::ROUNDING / 4.0;

/// Follows a ray that starts well inside an empty cell, a block at a time, to the first whole
/// wall.
#[inline(always)]
pub(in crate::sweep) fn estimate(
    grid: &Grid,
    origin: Vec2,
    delta: Vec2,
    filter: Filter,
) -> Estimate<Contact> {
    let (start, direction) = (Quad::twice(origin), Quad::twice(delta));
    let place = grid.faces.in_tiles(start);
    let mut block = MirroredBlock { corner: place.to_int(), backward: direction.is_negative() };
    let mut point = (place - block.corner.int_sub(block.backward).to_float()).abs();
    let mut margin = place * Quad::splat(PLACE_ROUNDING) + super::least_margin(grid);
    let motion = direction.abs() * grid.faces.cells_per_pixel();
    let total = motion + motion.swap_axes();
    let is_usual = margin.lt(point.min(Quad::splat(1.0) - point))
        & grid.faces.contain(place)
        & Quad::splat(SHORTEST).lt(total)
        & total.lt(Quad::splat(LONGEST));
    if !is_usual.all() {
        return Estimate::Unsure;
    }
    let slope = slope_of(motion);
    let mut tiles = block.read(&grid.occupied);
    if tiles & 1 != 0 {
        return Estimate::Unsure;
    }
    loop {
        let Some((stop, sideways)) = next_stop(tiles, point, slope, margin) else {
            return Estimate::Unsure;
        };
        let offset = masks::first_cell(stop);
        block.corner = block.to_grid(offset);
        let [column, row, ..] = block.corner.ints();
        let Some(index) = grid.layout().index_of([column, row]) else {
            return if grid.outside() == Outside::Empty {
                Estimate::Clear
            } else {
                Estimate::Unsure
            };
        };
        // The block tells sooner than the tile does, which makes a wrong prediction cheaper.
        let tile = if tiles & stop == 0 { Tile::EMPTY } else { grid.tiles[index] };
        let shape = filter.shape_of(tile);
        if shape == Shape::Full {
            return hit_face(grid, block, start, delta, sideways, tile);
        }
        point = point - offset.to_float();
        margin = margin + Quad::splat(ROUNDING_A_BLOCK);
        let ends_before_cell = (point + margin + motion).signs() != 0;
        if ends_before_cell {
            return Estimate::Clear;
        }
        if shape != Shape::Empty {
            return Estimate::Unsure;
        }
        tiles = block.read(&grid.occupied);
    }
}

/// The bit of the next tile or far side of a block that a ray enters, and whether it does so
/// sideways. `None` if it passes within the margin of a corner on its way.
#[inline(always)]
fn next_stop(tiles: u64, point: Quad, slope: Quad, margin: Quad) -> Option<(u64, bool)> {
    // The highest that the ray can be, a column on, gives where it leaves each column.
    let highest =
        point + Quad::new([-1.0, 0.0, -1.0, 0.0]) + (margin ^ Quad::new([0.0, -0.0, 0.0, -0.0]));
    let exits = Crossings::new(highest, slope);
    let passed = exits.rows_passed();
    let up_to_exits = passed << 1 | masks::row(0);
    // It enters each column where it left the one before.
    let (before_entries, up_to_entries) = (passed << 8, up_to_exits << 8);

    let far_sides = masks::column(masks::LAST) | masks::row(masks::LAST);
    let stops = (tiles & !1 | far_sides) & up_to_exits & !before_entries;
    // The lowest bit is the first that the ray comes to.
    let stop = stops & stops.wrapping_neg();
    let [margin_x, margin_y, ..] = (margin + margin).floats();
    let doubt = exits.first_doubt(Quad::splat(margin_x) * slope + Quad::splat(margin_y));
    (stop.trailing_zeros() / 8 < doubt).then_some((stop, stop & up_to_entries != 0))
}

/// The contact with the tile in the corner of a block, if the ray gets that far.
#[inline(always)]
fn hit_face(
    grid: &Grid,
    block: MirroredBlock,
    start: Quad,
    delta: Vec2,
    sideways: bool,
    tile: Tile,
) -> Estimate<Contact> {
    let face = grid.faces.toward(block.corner, block.backward);
    let across = Quad::axis_mask(sideways);
    let times = times_to(face, start, widen(delta));
    let time = later(times);
    if time >= 1.0 {
        return Estimate::Clear;
    }
    let point = across.select(face, beside(start, widen(delta), times)).xy();
    let [column, row, ..] = block.corner.ints();
    Estimate::Meets(Contact {
        time: time as f32,
        position: point,
        point,
        normal: flat_normal(across, block.backward).xy(),
        cell: [column, row].into(),
        tile,
        outline: None,
        body: None,
        started_inside: false,
    })
}
