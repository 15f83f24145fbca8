//! Outlines on their way into the grid.

use tilehit::{Cell, Outline, Tile, Vec2};

/// An outline that has been put into the world.
pub(super) struct Placed {
    pub(super) outline: Outline,
    /// The cell of the tile that the outline is part of, and that tile's stand-in.
    pub(super) home: Option<(Cell, Tile)>,
    /// The size of a pixel, if the outline was traced from pixels.
    pub(super) pixel: Option<Vec2>,
}

impl Placed {
    /// An outline that is not part of any tile.
    pub(super) fn free(outline: Outline) -> Self {
        Self { outline, home: None, pixel: None }
    }

    /// The outline as a grid takes it.
    pub(super) fn into_outline(self) -> Outline {
        match self.home {
            Some((cell, stand_in)) => self.outline.on_tile(cell, stand_in),
            None => self.outline,
        }
    }
}
