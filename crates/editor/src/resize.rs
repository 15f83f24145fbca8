//! Adding and cutting columns and rows.

use tilehit::ErrorKind;
use tilehit_levels::Ability;

use crate::{Editor, Error};

impl Editor {
    /// Adds so many columns or rows at the left, the top, the right and the bottom, as one step to
    /// undo. A negative number cuts them off.
    ///
    /// # Errors
    ///
    /// If the size would be beyond the limits. Also if the level is a world, is from LDtk, or is an
    /// Aseprite file with several frames.
    pub fn add_margins(&mut self, [left, top, right, bottom]: [i32; 4]) -> Result<(), Error> {
        if [left, top, right, bottom] == [0; 4] {
            return Ok(());
        }
        if let Ability::No(reason) = self.level().abilities().resize {
            return Err(Error::new(ErrorKind::Unsupported, reason));
        }
        let [columns, rows] = self.level().grid.size();
        let size = [with_margins(columns, left, right), with_margins(rows, top, bottom)];
        let first_cell = [left.saturating_neg(), top.saturating_neg()];
        self.change_whole(|level| level.resize(first_cell, size))
    }
}

/// A length that doesn't fit a `u32` is clamped, and is then refused as beyond the limits.
fn with_margins(length: u32, before: i32, after: i32) -> u32 {
    let length = i64::from(length) + i64::from(before) + i64::from(after);
    length.clamp(0, u32::MAX.into()) as u32
}
