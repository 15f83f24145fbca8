//! The usual ray: among whole tiles, inside the grid, and clear of every corner.
//!
//! Bits only tell *which* face is met. The numbers come from the same formulas as in the general
//! code, so a result never shows which way it was found.

use super::{Contact, Filter, axis_mask, beside, flat_normal, later, times_to, widen};
use crate::grid::heights::{Heights, slope_of};
use crate::grid::swath::{Estimate, Frame, Swath};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Grid, Outside, Shape, Tile, Vec2};

/// Follows a ray that starts well inside an empty cell, a window at a time, to the first whole
/// wall.
#[inline(always)]
pub(super) fn estimate_ray(
    grid: &Grid,
    origin: Vec2,
    delta: Vec2,
    filter: Filter,
) -> Estimate<Contact> {
    let (start, direction) = (Quad::twice(origin), Quad::twice(delta));
    let place = grid.rulers.in_tiles(start);
    let mut frame = Frame { corner: place.to_int(), backward: direction.is_negative() };
    let mut point = (place - frame.corner.int_sub(frame.backward).to_float()).abs();
    let mut margin = place * Quad::splat(2.0 * f32::EPSILON) + grid.rulers.margin();
    let motion = direction.abs() * grid.rulers.cells_per_pixel();
    let total = motion + motion.swap_axes();
    let is_plain = margin.lt(point.min(Quad::splat(1.0) - point))
        & grid.rulers.contain(place)
        & Quad::splat(1e-9).lt(total)
        & total.lt(Quad::splat(1e30));
    if !is_plain.all() {
        return Estimate::Unsure;
    }
    let (mut tiles, slope) = (frame.read(&grid.occupied), slope_of(motion));
    if tiles & 1 != 0 {
        return Estimate::Unsure;
    }
    loop {
        let Some((stop, sideways)) = next_stop(tiles, point, slope, margin) else {
            return Estimate::Unsure;
        };
        let offset = windows::first_cell(stop);
        frame.corner = frame.to_grid(offset);
        let [column, row, ..] = frame.corner.ints();
        let Some(index) = grid.layout().index_of([column, row]) else {
            return if grid.outside() == Outside::Empty {
                Estimate::Clear
            } else {
                Estimate::Unsure
            };
        };
        // The window tells sooner than the tile does, which makes a wrong prediction cheaper.
        let tile = if tiles & stop == 0 { Tile::EMPTY } else { grid.tiles[index] };
        let shape = filter.shape_of(tile);
        if shape == Shape::Full {
            return hit_face(grid, frame, start, delta, sideways, tile);
        }
        // The further away the start, the more the arithmetic rounds.
        (point, margin) = (point - offset.to_float(), margin + Quad::splat(Swath::ROUNDING / 4.0));
        if (point + margin + motion).signs() != 0 {
            return Estimate::Clear;
        }
        if shape != Shape::Empty {
            return Estimate::Unsure;
        }
        tiles = frame.read(&grid.occupied);
    }
}

/// The bit of the next tile or far side of a frame that a ray enters, and whether it does so
/// sideways. `None` if it passes within the margin of a corner on its way.
#[inline(always)]
fn next_stop(tiles: u64, point: Quad, slope: Quad, margin: Quad) -> Option<(u64, bool)> {
    // The highest that the ray can be, a column on, gives where it leaves each column.
    let highest =
        point + Quad::new([-1.0, 0.0, -1.0, 0.0]) + (margin ^ Quad::new([0.0, -0.0, 0.0, -0.0]));
    let exits = Heights::new(highest, slope);
    let passed = exits.rows_passed();
    let up_to_exits = passed << 1 | windows::row(0);
    let (before_entries, up_to_entries) = (passed << 8, up_to_exits << 8);

    let far_sides = windows::column(7) | windows::row(7);
    let stops = (tiles & !1 | far_sides) & up_to_exits & !before_entries;
    let stop = stops & stops.wrapping_neg();
    let [margin_x, margin_y, ..] = (margin + margin).floats();
    let doubt = exits.first_doubt(Quad::splat(margin_x) * slope + Quad::splat(margin_y));
    (stop.trailing_zeros() / 8 < doubt).then_some((stop, stop & up_to_entries != 0))
}

/// The contact with the tile in the corner of a frame, if the ray gets that far.
#[inline(always)]
fn hit_face(
    grid: &Grid,
    frame: Frame,
    start: Quad,
    delta: Vec2,
    sideways: bool,
    tile: Tile,
) -> Estimate<Contact> {
    let (face, across) =
        (grid.rulers.faces_toward(frame.corner, frame.backward), axis_mask(sideways));
    let times = times_to(face, start, widen(delta));
    let time = later(times);
    if time >= 1.0 {
        return Estimate::Clear;
    }
    let point = across.select(face, beside(start, widen(delta), times)).xy();
    let [column, row, ..] = frame.corner.ints();
    Estimate::Meets(Contact {
        time: time as f32,
        position: point,
        point,
        normal: flat_normal(across, frame.backward).xy(),
        cell: [column, row].into(),
        tile,
        started_inside: false,
    })
}
