//! A slide among tiles of any kind, each of which is to this one move either a wall or nothing.

use super::slide::Slide;
use super::walls_ahead::Walls;
use crate::bitboard::masks;
use crate::simd::{Lanes, Quad};
use crate::sweep::exact::footprint::Footprint;
use crate::sweep::exact::solid::Solid;
use crate::sweep::{Contact, Filter, Moved};
use crate::{Grid, Shape};

/// Sorts the tiles into walls and nothing, and then slides among the walls. Returns `None`, with
/// nothing changed, to leave the move to the definition.
#[inline(never)]
pub(super) fn try_slide(
    grid: &Grid,
    moved: &mut Moved,
    solid: Walls,
    occupied: u64,
    filter: Filter,
) -> Option<()> {
    let slide = Slide::new(grid, moved.start, moved.velocity);
    if !slide.is_ordinary() {
        return None;
    }
    let (walls, has_ledges) = slide.sift(solid, occupied, filter)?;
    let asked = moved.velocity;
    if walls.solid == 0 {
        moved.position += asked;
    } else if slide.along_floor(walls.cells, walls.solid, filter, moved).is_none() {
        slide.among(&walls, moved)?;
    }
    if has_ledges && !slide.treats_ledges_right(moved, filter) {
        *moved = Moved::new(moved.start, asked);
        return None;
    }
    Some(())
}

impl Slide<'_> {
    /// The walls, and whether there are one-way tiles. One of those that the box is above counts
    /// as a wall. `None` if it may touch a slope.
    #[inline(always)]
    fn sift(&self, mut walls: Walls, occupied: u64, filter: Filter) -> Option<(Walls, bool)> {
        let grid = self.grid;
        let cells = walls.cells;
        let mut doubtful = if filter.ignores_marks() { occupied } else { occupied & !walls.solid };
        walls.solid &= !doubtful;

        let bottom = (self.center + self.half).xy().y;
        let mut has_ledges = false;
        while doubtful != 0 {
            let [column, row, ..] = masks::first_cell(doubtful).int_add(cells).ints();
            let lowest_bit = doubtful & doubtful.wrapping_neg();
            doubtful ^= lowest_bit;
            let shape = filter.unpredictable_shape_of(grid.tile_inside(column, row));
            if shape.slope_corner().is_some() && self.may_touch([column, row], cells, filter) {
                return None;
            }
            let is_ledge = shape == Shape::OneWay;
            has_ledges |= is_ledge;
            let is_wall = (shape == Shape::Full) | is_ledge & (bottom <= grid.faces[1].face(row));
            walls.solid |= if is_wall { lowest_bit } else { 0 };
        }
        Some((walls, has_ledges))
    }

    /// Whether a slope reaches into the rectangle around the whole move.
    #[inline(always)]
    fn may_touch(&self, slope: [i32; 2], cells: Quad, filter: Filter) -> bool {
        let start = self.center + self.half.either_way();
        let end = start + self.motion;
        let edges = start.min(end).join(start.max(end).swap_halves()) + self.rounding.either_way();
        Solid::at(self.grid, slope, filter).overlaps(&Footprint { edges, cells: cells.into() })
    }

    /// False if a one-way tile's side was taken for a wall, or if a leg ends so little below the
    /// top of a row that only rounding may have put it there.
    #[inline(always)]
    fn treats_ledges_right(&self, moved: &Moved, filter: Filter) -> bool {
        let is_sure = |center| {
            let bottom = Quad::twice(center) + self.half;
            let depth = bottom - self.grid.faces.nearest(bottom);
            (Quad::splat(0.0).lt(depth) & depth.le(self.rounding)).signs() & 0b10 == 0
        };
        let is_right = |contact: Contact| {
            let is_side = contact.normal.y == 0.0 && filter.shape_of(contact.tile) == Shape::OneWay;
            !is_side && is_sure(contact.position)
        };
        is_sure(moved.position) && moved.contacts().all(is_right)
    }
}
