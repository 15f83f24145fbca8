//! What has changed in a level, for a game that keeps a picture or a copy of it.

use tilehit::Cell;

use crate::area::Area;

/// What has changed in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// The top-left and bottom-right corners of the cells whose collision, art or DDNet tiles have
    /// changed.
    pub cells: Option<[Cell; 2]>,
    /// Entities came, went or changed.
    pub entities: bool,
    /// Outlines came or went.
    pub outlines: bool,
    /// Anything may have changed, also the level's size, layers and tilesets.
    pub everything: bool,
}

impl Changes {
    pub(crate) const EVERYTHING: Self =
        Self { cells: None, entities: true, outlines: true, everything: true };

    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    pub(crate) fn of_cell(cell: Cell) -> Self {
        Self { cells: Some([cell; 2]), ..Self::default() }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        if let Some([first, last]) = other.cells {
            let mut area = Area { first, last };
            if let Some([first, last]) = self.cells {
                area = area.with(Area { first, last });
            }
            self.cells = Some([area.first, area.last]);
        }
        self.entities |= other.entities;
        self.outlines |= other.outlines;
        self.everything |= other.everything;
    }
}
