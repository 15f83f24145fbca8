//! Recognises a format by its content, and hands over to its reader or writer.

#[cfg(feature = "aseprite")]
mod aseprite;
mod bytes;
mod csv;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod images;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "teeworlds")]
mod teeworlds;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "thit")]
mod thit;
#[cfg(feature = "tiled")]
mod tiled;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use tilehit::{Grid, Layout, Shape, Tile};

use crate::error::{Result, fail};
use crate::import::{Document, Import};
use crate::{Entity, EntityKind, Error, Level, Role, collision, files};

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
            _ => fail!("a level is saved as .thit, .txt or .map; choose one of those extensions"),
        }
    }

    pub(crate) fn of(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [b'T', b'H', b'I', b'T', ..] => return Ok(Self::Thit),
            [b'D', b'A', b'T', b'A', ..] | [b'A', b'T', b'A', b'D', ..] => {
                return Ok(Self::Teeworlds);
            }
            [_, _, _, _, 0xe0, 0xa5, ..] => return Ok(Self::Aseprite),
            _ => {}
        }
        let text = files::decode_text(bytes);
        let text = text.trim_start();
        if text.is_empty() {
            fail!("the file is empty");
        }
        if text.chars().take(4096).any(|letter| letter.is_control() && !letter.is_whitespace()) {
            fail!(
                "this is not a level: tilehit reads Teeworlds, Aseprite, Tiled, LDtk, CSV, text and .thit files"
            );
        }
        let is_ldtk =
            || ["\"jsonVersion\"", "\"layerInstances\""].iter().any(|key| text.contains(key));
        Ok(match text.as_bytes()[0] {
            b'{' if is_ldtk() => Self::Ldtk,
            b'{' | b'[' | b'<' => Self::Tiled,
            b'/' if text.starts_with("/*") || text.contains("\"layers\"") => Self::Tiled,
            _ if csv::looks_like(text) => Self::Csv,
            _ => Self::Text,
        })
    }
}

pub(crate) fn read(bytes: &[u8], import: &mut Import) -> Result<Level> {
    let format = Format::of(bytes)?;
    let text = || files::decode_text(bytes);
    if import.options.level.is_some() && !matches!(format, Format::Aseprite | Format::Ldtk) {
        fail!("a {format} file holds one level, so there is none to choose with `--level`");
    }
    let mut level: Level = match format {
        #[cfg(feature = "thit")]
        Format::Thit => with_own_grid(thit::read(bytes, import)?, import)?,
        #[cfg(feature = "text")]
        Format::Text => with_own_grid(text::read(&text())?, import)?,
        #[cfg(feature = "teeworlds")]
        Format::Teeworlds => teeworlds::read(bytes, import)?,
        #[cfg(feature = "aseprite")]
        Format::Aseprite => collision::build(aseprite::read(bytes, import)?, import)?,
        #[cfg(feature = "tiled")]
        Format::Tiled => collision::build(tiled::read(&text(), import)?, import)?,
        #[cfg(feature = "ldtk")]
        Format::Ldtk => collision::build(ldtk::read(&text(), import)?, import)?,
        #[cfg(feature = "csv")]
        Format::Csv => collision::build(csv::read(&text(), import)?, import)?,
        #[allow(unreachable_patterns, reason = "reached only if a feature is off")]
        _ => return Err(left_out(format)),
    };
    level.source.format = Some(format);
    Ok(level)
}

/// Applies the options on collision to a level whose file holds a finished grid.
fn with_own_grid(mut level: Level, import: &mut Import) -> Result<Level> {
    level.source.collision = "the file's own grid".to_owned();
    let options = import.options;
    match &options.rules {
        None if options.layer.is_none() => Ok(level),
        Some(rules) if options.layer.is_none() && rules.is_uniform() => {
            let (grid, outside) = (&level.grid, level.grid.outside());
            let solid = |cell| {
                Tile::new(if grid.tile(cell) == Tile::EMPTY { Shape::Empty } else { Shape::Full })
            };
            level.grid = Grid::from_fn(*grid.layout(), solid)?;
            level.grid.set_outside(outside);
            Ok(level)
        }
        _ if level.layers.is_empty() => fail!(
            "the file has a finished grid and no layers, so `--layer`, `--solid IDS` and rules don't apply"
        ),
        _ => {
            let Level { grid, entities, layers, tilesets, .. } = level;
            let mut level = collision::build(
                Document { layers, tilesets, entities, ..Document::default() },
                import,
            )?;
            level.grid.set_outside(grid.outside());
            Ok(level)
        }
    }
}

pub(crate) fn write(level: &Level, format: Format) -> Result<Vec<u8>> {
    match format {
        #[cfg(feature = "thit")]
        Format::Thit => thit::write(level),
        #[cfg(feature = "text")]
        Format::Text => Ok(text::write(level).into_bytes()),
        #[cfg(feature = "teeworlds")]
        Format::Teeworlds => teeworlds::write(level),
        Format::Aseprite | Format::Tiled | Format::Ldtk | Format::Csv => {
            fail!("{format} files are only read")
        }
        #[allow(unreachable_patterns, reason = "reached only if a feature is off")]
        _ => Err(left_out(format)),
    }
}

pub(crate) fn losses(level: &Level, format: Format) -> Vec<String> {
    let mut losses: Vec<String> = match format {
        #[cfg(feature = "text")]
        Format::Text => text::losses(level),
        #[cfg(feature = "teeworlds")]
        Format::Teeworlds => teeworlds::losses(level),
        Format::Thit => return Vec::new(),
        _ => return vec![format!("everything is lost, since {format} files can't be written")],
    };
    if level.layers.iter().any(|layer| layer.role != Role::Collision) {
        losses.push("the art is left out".to_owned());
    }
    losses
}

/// A line about some things, unless there are none.
fn counted(count: usize, what: &str) -> Option<String> {
    (count > 0).then(|| format!("{what} ({count})"))
}

/// The index of the cell that an entity is in, if that is in the grid.
fn cell_index(layout: &Layout, entity: &Entity) -> Option<usize> {
    layout.index_of(layout.cell_at(entity.position)?)
}

/// The entities that can take their cell's place in a file, by the cell's index: the first of a
/// known kind in each cell whose tile `has_room`.
fn entities_by_cell(level: &Level, has_room: impl Fn(Tile) -> bool) -> HashMap<usize, &Entity> {
    let fits = |entity: &&Entity| {
        entity.kind != EntityKind::Other && has_room(level.grid.tile_at(entity.position))
    };
    // Backwards, so that the first entity in a cell is the one that stays.
    let entities = level.entities.iter().rev().filter(fits);
    entities.filter_map(|entity| Some((cell_index(level.grid.layout(), entity)?, entity))).collect()
}

/// Whether an entity is all that its kind and its cell say.
fn is_plain(layout: &Layout, entity: &Entity) -> bool {
    layout
        .cell_at(entity.position)
        .is_some_and(|cell| *entity == Entity::new(entity.kind, layout.cell_bounds(cell).center))
}

fn left_out(format: Format) -> Error {
    let feature = format.to_string().to_lowercase();
    Error::new(format_args!(
        "this build has no support for {format} files; turn on the `{feature}` feature of tilehit-levels"
    ))
}
