//! The list of file formats.

use std::fmt;
use std::path::Path;

use crate::error::{Error, fail};

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Our packed format, `.thit`.
    Thit,
    /// One character a tile.
    Text,
    /// A Teeworlds or DDNet `.map`.
    Teeworlds,
    /// `.ase` or `.aseprite`.
    Aseprite,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// An LDtk project.
    Ldtk,
    /// Tile ids with commas, semicolons or tabs between them.
    Csv,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Thit => "thit",
            Self::Text => "text",
            Self::Teeworlds => "Teeworlds",
            Self::Aseprite => "Aseprite",
            Self::Tiled => "Tiled",
            Self::Ldtk => "LDtk",
            Self::Csv => "CSV",
        })
    }
}

impl Format {
    /// The format that a path's extension names: `.thit`, `.txt` or `.map`.
    ///
    /// # Errors
    ///
    /// For any other extension.
    pub fn for_saving(path: impl AsRef<Path>) -> Result<Self, Error> {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("thit") => Ok(Self::Thit),
            Some("txt") => Ok(Self::Text),
            Some("map") => Ok(Self::Teeworlds),
            _ => fail!(
                UnknownFormat,
                "a level is saved as .thit, .txt or .map; choose one of those extensions"
            ),
        }
    }
}
