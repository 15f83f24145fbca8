//! Writing a level as a whole new file, and saying beforehand what that loses. Saving edits into
//! the file that a level came from is the job of `level_file`.

use std::path::Path;

use crate::error::{Context, Error, fail};
use crate::io::disk::Disk;
use crate::io::store::Store;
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
        self.losses_in(&Disk, path.as_ref())
    }

    /// [`losses_at`](Self::losses_at), for a path in any store.
    ///
    /// # Errors
    ///
    /// As [`losses_at`](Self::losses_at).
    pub fn losses_in(&self, store: &dyn Store, path: &Path) -> Result<Vec<String>, Error> {
        let mut losses = self.losses(Format::for_saving(path)?);
        if let Ok(old) = store.read_regular(path) {
            losses.extend(formats::loss_by_replacing(&old, self));
        }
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
        self.export_to(&Disk, path.as_ref())
    }

    pub(crate) fn export_to(&self, store: &dyn Store, path: &Path) -> Result<(), Error> {
        let format = Format::for_saving(path).at(path.display())?;
        refuse_to_replace_an_editors_file(store, path).at(path.display())?;
        let bytes = self.to_bytes(format).at(path.display())?;
        store.write(path, &bytes).at(path.display())
    }
}

fn refuse_to_replace_an_editors_file(store: &dyn Store, path: &Path) -> Result<(), Error> {
    let Ok(old) = store.read_regular(path) else { return Ok(()) };
    if let Ok(old @ (Format::Aseprite | Format::Tiled | Format::Ldtk)) = formats::format_of(&old) {
        fail!(
            Unsupported,
            "it holds a level from {old}, which is never overwritten; choose another name"
        );
    }
    Ok(())
}
