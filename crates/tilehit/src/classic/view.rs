//! A grid as the classic rules see it.

use super::releases::Rules;
use crate::error::{Cause, Error};
use crate::{Flags, Grid};

/// A grid seen under the classic rules: the counterpart of Teeworlds' `CCollision`.
///
/// The border tiles extend for ever, and slopes and one-way tiles are empty. The view is free to
/// make and to copy. To edit the grid, drop the view and make another.
#[derive(Clone, Copy, Debug)]
pub struct Classic<'grid> {
    pub(super) grid: &'grid Grid,
    pub(super) rules: Rules,
    /// The bottom-right pixel, twice, to clamp four lanes with.
    pub(super) last_pixel: [f32; 4],
}

impl Grid {
    /// Views the grid under the classic rules.
    ///
    /// # Errors
    ///
    /// Unless the tiles are 32 x 32 px and start at `(0, 0)`. [`Grid::scaled`] makes such a copy.
    #[inline]
    pub fn classic(&self, rules: Rules) -> Result<Classic<'_>, Error> {
        match self.classic_if_suitable(rules) {
            Some(view) => Ok(view),
            None => {
                let (tile_size, origin) = (self.layout().tile_size(), self.layout().origin());
                Err(Cause::NotClassic { tile_size, origin }.into())
            }
        }
    }

    /// As [`classic`](Self::classic). A view that has been through a `Result` is stored in halves,
    /// and loading its lanes as a whole then stalls the processor for a sixth of a tee's tick.
    #[inline(always)]
    pub(crate) fn classic_if_suitable(&self, rules: Rules) -> Option<Classic<'_>> {
        let last_pixel = self.last_classic_pixel.as_ref()?;
        Some(Classic { grid: self, rules, last_pixel: *last_pixel })
    }
}

impl<'grid> Classic<'grid> {
    /// The grid that is viewed.
    #[inline]
    pub(crate) fn grid(&self) -> &'grid Grid {
        self.grid
    }

    /// The rules of this view.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same grid under other rules.
    #[inline]
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.grid.size()[0]
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.grid.size()[1]
    }

    /// For a cell in the grid.
    #[inline(always)]
    pub(super) fn flags(&self, column: i32, row: i32) -> Flags {
        self.grid.tile_inside(column, row).classic_flags()
    }

    /// Only whole tiles are solid, so that flag needs no look at the shape.
    #[inline(always)]
    pub(super) fn has(&self, column: i32, row: i32, flag: Flags) -> bool {
        let tile = self.grid.tile_inside(column, row);
        let flags = if flag == Flags::SOLID { tile.flags() } else { tile.classic_flags() };
        flags.contains(flag)
    }
}
