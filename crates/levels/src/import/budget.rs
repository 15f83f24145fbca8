//! The limits on memory. A small file can ask for a great deal, so each amount is spent before it
//! is allocated.

use tilehit::Layout;

use crate::error::{Result, fail};
use crate::io::paths::MAX_FILE_BYTES;

/// How deep groups, elements and properties may nest.
pub(crate) const MAX_DEPTH: usize = 48;
/// The most entities in a map or a text level.
pub(crate) const MAX_ENTITIES: usize = 1 << 18;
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
    pub(crate) known_tiles: Budget,
    /// What grows by being used often, such as a template's name and corners.
    pub(crate) details: Budget,
    pub(crate) file_bytes: Budget,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            cells: Budget::new("cells in all its layers", Layout::MAX_TILES.into()),
            pixels: Budget::new("pixels in all its images", 1 << 25),
            tile_pixels: Budget::new("pixels in the tiles that are cut from its images", 1 << 25),
            known_tiles: Budget::new("tiles in all its tilesets", 1 << 20),
            details: Budget::new("bytes of objects, names and properties", 1 << 27),
            file_bytes: Budget::new("bytes in the files that it refers to", MAX_FILE_BYTES),
        }
    }
}
