//! The limits on memory. A small file can ask for a great deal, so each amount is spent before it
//! is allocated.

use tilehit::{Layout, Outline};

use crate::error::{Result, fail};
use crate::io::paths::MAX_FILE_BYTES;

/// How deep groups, elements and properties may nest.
pub(crate) const MAX_DEPTH: usize = 48;
/// The most entities in a map or a text level.
pub(crate) const MAX_ENTITIES: usize = 1 << 18;
const MAX_OUTLINES: u64 = 1 << 20;
/// A layer costs at least this many cells, which bounds their number.
pub(crate) const LEAST_LAYER_CELLS: u64 = 1024;

/// What is left of one limit.
pub(crate) struct Budget {
    what: &'static str,
    limit: u64,
    left: u64,
}

impl Budget {
    pub(crate) fn new(what: &'static str, limit: u64) -> Self {
        Self { what, limit, left: limit }
    }

    pub(crate) fn spend(&mut self, amount: u64) -> Result<()> {
        if amount > self.left {
            fail!(TooLarge, "the level has more than the limit of {} {}", self.limit, self.what);
        }
        self.left -= amount;
        Ok(())
    }

    /// For work that is done already: if it was too much, nothing is left for more.
    pub(crate) fn charge(&mut self, amount: u64) -> Result<()> {
        self.spend(amount).inspect_err(|_| self.left = 0)
    }
}

/// The limits of one level.
pub(crate) struct Budgets {
    pub(crate) cells: Budget,
    pub(crate) pixels: Budget,
    pub(crate) tile_pixels: Budget,
    pub(crate) traced_pixels: Budget,
    pub(crate) known_tiles: Budget,
    /// What grows by being used often, such as a template's name and corners.
    pub(crate) details: Budget,
    pub(crate) file_bytes: Budget,
    pub(crate) stand_ins: Budget,
    outlines: Budget,
    corners: Budget,
    /// Outlines may lie on top of each other, so this isn't bounded by the grid.
    pub(crate) covered_cells: Budget,
    pub(crate) rule_steps: Budget,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            cells: Budget::new("cells in all its layers", Layout::MAX_TILES.into()),
            pixels: Budget::new("pixels in all its images", 1 << 25),
            tile_pixels: Budget::new("pixels in the tiles that are cut from its images", 1 << 25),
            traced_pixels: Budget::new("pixels to take shapes from", 1 << 26),
            known_tiles: Budget::new("tiles in all its tilesets", 1 << 20),
            details: Budget::new("bytes of objects, names and properties", 1 << 27),
            stand_ins: Budget::new("stand-ins for outlines", Layout::MAX_TILES.into()),
            outlines: Budget::new("outlines", MAX_OUTLINES),
            corners: Budget::new("corners in all its outlines", 1 << 23),
            covered_cells: Budget::new("cells under its shapes", 1 << 27),
            rule_steps: Budget::new("steps to work out its auto-layers", 1 << 32),
            file_bytes: Budget::new("bytes in the files that it refers to", MAX_FILE_BYTES),
        }
    }
}

impl Budgets {
    /// For all the levels of a project together. Each reads its tilesets anew, and keeps little of
    /// them, so there is more room for that.
    pub(crate) fn for_project() -> Self {
        const REREADINGS: u64 = 32;
        let mut budgets = Self::default();
        let Self { tile_pixels, traced_pixels, known_tiles, file_bytes, .. } = &mut budgets;
        for budget in [tile_pixels, traced_pixels, known_tiles, file_bytes] {
            *budget = Budget::new(budget.what, budget.limit * REREADINGS);
        }
        budgets
    }

    /// For outlines that are gathered before there is a grid to put them in.
    pub(crate) fn check_outline_count(count: usize) -> Result<()> {
        Budget::new("outlines", MAX_OUTLINES).spend(count as u64)
    }

    pub(crate) fn spend_on_outline(&mut self, outline: &Outline) -> Result<()> {
        self.outlines.spend(1)?;
        self.corners.spend(outline.corners().len() as u64)
    }

    /// For an outline that goes into a grid, where a free one marks the cells that it covers.
    pub(crate) fn spend_on_placing(&mut self, outline: &Outline, layout: &Layout) -> Result<()> {
        self.spend_on_outline(outline)?;
        let in_cells = |size: tilehit::Vec2| {
            let cells =
                |axis: usize| size.to_array()[axis].abs() / layout.tile_size().to_array()[axis];
            [0, 1].map(|axis| (cells(axis) as u64).min(layout.size()[axis].into()))
        };
        /// A cell on the border takes about this many times the work of one inside.
        const BORDER_COST: u64 = 16;
        let edges = outline.corners().zip(outline.corners().skip(1));
        let border: u64 = edges.flat_map(|(from, to)| in_cells(to - from)).sum();
        let [columns, rows] = in_cells(outline.bounds().size);
        let inside = if outline.has_inside() { columns * rows } else { 0 };
        self.covered_cells.spend(inside + border * BORDER_COST)
    }
}
