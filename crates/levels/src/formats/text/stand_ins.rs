//! Rows that show the stand-ins of outlines, as a written level's do.

use tilehit::{Cell, Grid, Layout, Outline, Tile};

use super::letter_of;
use crate::error::Result;

/// The stand-ins of some outlines, with no tiles under them.
pub(super) struct StandIns(Option<Grid>);

impl StandIns {
    pub(super) fn of<'a>(
        layout: Layout,
        outlines: impl Iterator<Item = &'a Outline>,
    ) -> Result<Self> {
        let mut outlines = outlines.peekable();
        if outlines.peek().is_none() {
            return Ok(Self(None));
        }
        let mut grid = Grid::from_fn(layout, |_| Tile::EMPTY)?;
        for outline in outlines {
            grid.add_outline(outline.clone())?;
        }
        Ok(Self(Some(grid)))
    }

    /// What a cell whose letter means `shown` really holds: nothing, if that is the stand-in's letter.
    pub(super) fn under(&self, cell: Cell, shown: Tile) -> Tile {
        let is_stand_in =
            |grid: &Grid| letter_of(grid.tile_with_stand_ins(cell)) == letter_of(shown);
        if self.0.as_ref().is_some_and(is_stand_in) { Tile::EMPTY } else { shown }
    }
}
