//! Writing a level, and saying beforehand what that loses.

use std::path::Path;

use crate::error::{Context, Error, fail};
use crate::io::store::store;
use crate::{Format, Level, formats};

impl Level {
    /// What saving in a format would lose, in words. `.thit` loses nothing.
    pub fn losses(&self, format: Format) -> Vec<String> {
        formats::losses(self, format)
    }

    /// What saving to a path would lose: by its format, and of the file that is there.
    ///
    /// # Errors
    ///
    /// If its extension names no format that [can be written](Format::for_saving).
    pub fn losses_at(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let path = path.as_ref();
        let mut losses = self.losses(Format::for_saving(path)?);
        losses.extend(
            store().read_if_regular(path).and_then(|old| formats::loss_by_replacing(&old, self)),
        );
        Ok(losses)
    }

    /// The level as a file of a format that [can be written](Format::for_saving).
    ///
    /// # Errors
    ///
    /// For any other format, a file that would pass the limits on reading, or a map that was
    /// resized and whose DDNet layers are damaged.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        formats::write(self, format)
    }

    /// Writes the level, whole or not at all, in the format that the path's extension names. Needs
    /// the `save` feature.
    ///
    /// # Errors
    ///
    /// As [`to_bytes`](Self::to_bytes), if writing fails, or if that would overwrite an Aseprite,
    /// Tiled or LDtk file.
    #[cfg(feature = "save")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let bytes = self.bytes_for(path).at(path.display())?;
        store().write(path, &bytes).at(path.display())
    }

    fn bytes_for(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let format = Format::for_saving(path)?;
        let old_format =
            store().read_if_regular(path).and_then(|old| formats::format_of(&old).ok());
        if let Some(old @ (Format::Aseprite | Format::Tiled | Format::Ldtk)) = old_format {
            fail!(
                Unsupported,
                "it holds a level from {old}, which is never overwritten; choose another name"
            );
        }
        self.to_bytes(format)
    }
}
