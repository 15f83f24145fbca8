//! The places that a level can be opened from.

use std::path::PathBuf;
use std::sync::Arc;

use tilehit::{Grid, Tile};
use tilehit_editor::Editor;
use tilehit_levels::{Entity, EntityKind, Level, LevelFile, Options, Store};

use crate::bundled;

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A level file, and the rules file that goes with it.
    File(PathBuf, Option<PathBuf>),
    /// One of the [bundled] levels.
    Bundled(String),
    /// An empty room of `[columns, rows]` with square tiles of this size.
    New([u32; 2], f32),
    /// A new Tiled map for an image of tiles.
    FromImage {
        /// Where the map is written.
        path: PathBuf,
        /// The PNG file.
        image: PathBuf,
        /// The map's size, as `[columns, rows]`.
        size: [u32; 2],
        /// The side of a tile, in pixels.
        tile_size: u32,
    },
}

impl Origin {
    pub(super) fn open(&self, store: Arc<dyn Store>, options: &Options) -> Result<Editor, String> {
        let file = match self {
            Self::File(path, rules) => LevelFile::open_in(store, path, rules.as_deref(), options),
            Self::Bundled(name) => {
                let Some((_, bytes)) = bundled::LEVELS.iter().find(|(known, _)| known == name)
                else {
                    return Err(format!("there is no bundled level named {name:?}"));
                };
                LevelFile::from_bytes(store, name, bytes, options)
            }
            Self::New(size, tile_size) => {
                let level = empty_room(*size, *tile_size).map_err(|error| error.to_string())?;
                return Ok(Editor::new_in(store, level));
            }
            Self::FromImage { path, image, size, tile_size } => {
                LevelFile::create_in(store, path, image, *size, [*tile_size; 2])
            }
        };
        file.map(Editor::of_file).map_err(|error| error.to_string())
    }
}

/// Four walls, with a spawn on the middle of the floor.
fn empty_room(size: [u32; 2], tile_size: f32) -> Result<Level, tilehit::Error> {
    let [columns, rows] = size;
    let mut level = Level::new(Grid::new(size, [tile_size; 2])?);
    level.grid.fill([0, 0], size, Tile::SOLID)?;
    level.grid.fill([1, 1], [columns.saturating_sub(2), rows.saturating_sub(2)], Tile::EMPTY)?;
    let spawn = level.grid.layout().cell_bounds([columns as i32 / 2, rows as i32 - 2]).center;
    level.entities.push(Entity::new(EntityKind::Spawn, spawn));
    Ok(level)
}
