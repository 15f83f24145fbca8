//! A box that stands on a floor and is pressed onto it, as most characters are in most ticks.
//!
//! It meets the floor at once. If nothing is beside it, the rest of the move is one addition.

use core::hint::select_unpredictable;

use super::slide::Slide;
use crate::bitboard::masks;
use crate::simd::{Lanes, Quad};
use crate::sweep::{Contact, Filter, Moved};
use crate::{Shape, Vec2};

impl Slide<'_> {
    /// `around` is the cells of its move, which are in the grid and fit a block. `blocking` has a bit for each of them that
    /// may block.
    #[inline(always)]
    pub(super) fn along_floor(
        &self,
        around: Quad,
        blocking: u64,
        filter: Filter,
        moved: &mut Moved,
    ) -> Option<()> {
        let faces = &self.grid.faces;
        let [left, _, right, bottom] = (self.center + self.half.either_way()).floats();
        let center = self.center.xy();
        let [first_column, first_row, _, last_row] = around.ints();

        // These two are estimates, which the faces themselves then confirm.
        let foot = faces.in_tiles(Quad::twice(Vec2::new(center.x, bottom)));
        let [middle, floor, ..] = (foot + Quad::new([0.0, 0.5, 0.0, 0.5])).to_int().ints();
        // Most boxes that fail at all fail here, so this branch is easy to predict.
        if faces[1].ends_of(floor)?[0] != bottom {
            return None;
        }
        let rows_beside = floor - first_row;
        let is_pressed_down = (rows_beside > 0) & (floor <= last_row);
        let [start, end] = faces[0].ends_of(middle)?;
        let rounding = self.rounding.xy().x;
        let is_over_middle = (start + rounding < center.x) & (center.x + rounding < end);
        let is_clear_beside = blocking & masks::up_to(masks::LAST, rows_beside - 1) == 0;
        if !(is_pressed_down & is_over_middle & is_clear_beside & self.is_ordinary()) {
            return None;
        }

        // The tile under the centre wins. Failing that, the box may reach one other.
        let has_middle =
            blocking & masks::column(middle - first_column) & masks::row(rows_beside) != 0;
        let other = middle + i32::from(right > end) - i32::from(left < start);
        let column = select_unpredictable(has_middle, middle, other);
        let tile = self.grid.tile_inside(column, floor);
        if !matches!(filter.unpredictable_shape_of(tile), Shape::Full | Shape::OneWay) {
            return None;
        }

        let [start, end] = faces[0].ends_of(column)?;
        let first_touching = if left > start { left } else { start };
        let last_touching = if right < end { right } else { end };
        moved.contacts[0] = Some(Contact {
            position: center,
            point: Vec2::new((first_touching + last_touching) * 0.5, bottom),
            normal: Vec2::new(0.0, -1.0),
            cell: [column, floor].into(),
            tile,
            ..Contact::default()
        });
        let sideways = self.motion.xy().x;
        moved.position = Vec2::new(center.x + sideways, center.y);
        // Adding zero turns -0 into 0, as the definition does.
        moved.velocity = Vec2::new(sideways + 0.0, 0.0);
        Some(())
    }
}
