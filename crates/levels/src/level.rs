use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehit::{Grid, Layout, Tile, Vec2};

use crate::error::{Context, Result, fail};
use crate::import::Import;
use crate::{ArtTile, Entity, Error, Format, Layer, Options, Role, Tileset, files, formats};

/// A grid, with what an editor and a renderer need around it.
///
/// Two levels are equal if their content is, wherever they came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The collision.
    pub grid: Grid,
    /// Spawns, pickups and other objects.
    pub entities: Vec<Entity>,
    /// The layers, from the back to the front.
    pub layers: Vec<Layer>,
    /// The tilesets that the layers use.
    pub tilesets: Vec<Tileset>,
    /// How it was read.
    pub source: Source,
    /// The Teeworlds map that it came from, so that saving can keep all the rest of it.
    pub(crate) original_map: Option<Arc<[u8]>>,
}

/// How a level was read.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The file's format. `None` for a level made in code.
    pub format: Option<Format>,
    /// Where the collision came from, in words.
    pub collision: String,
    /// The names of all the levels in the file, if it can hold several.
    pub levels: Vec<String>,
    /// What was skipped or approximated.
    pub warnings: Vec<String>,
    /// The other files that [`Level::open`] read for it.
    pub dependencies: Vec<PathBuf>,
    /// The places in `layers` of those that collision came from, or should have.
    pub(crate) collision_layers: Vec<usize>,
    /// Collision came from shapes, which are drawn apart from the art.
    pub(crate) has_collision_objects: bool,
    /// Rules with no default were applied, so every painted tile should have one.
    pub(crate) rules_should_cover: bool,
}

impl Level {
    /// A level with no art and no entities.
    pub fn new(grid: Grid) -> Self {
        let (entities, layers, tilesets) = Default::default();
        Self { grid, entities, layers, tilesets, source: Source::default(), original_map: None }
    }

    /// Reads a file of any format, with the files that it refers to.
    ///
    /// # Errors
    ///
    /// If it can't be read, is damaged or beyond the limits, or has no collision to be found.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &Options::default())
    }

    /// [`open`](Self::open), with options.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open), or if the options name something that the file lacks.
    pub fn open_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let (path, mut dependencies) = (path.as_ref(), Vec::new());
        let bytes = files::read(path).at(path.display())?;
        let mut resolve = |reference: &str| {
            let found = files::locate(files::folder_of(path), reference)?;
            dependencies.push(found.clone());
            files::read(&found)
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut level =
            Self::import(&bytes, Import::new(&name, options, &mut resolve)).at(path.display())?;
        level.source.dependencies = dependencies;
        Ok(level)
    }

    /// Reads a level that needs no other file, such as `include_bytes!("level.thit")`.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(bytes, &Options::default(), |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Reads a level from memory. `resolve` supplies the files that it refers to, by their paths
    /// from the level's folder, with `/` between the parts.
    ///
    /// # Errors
    ///
    /// As [`open_with`](Self::open_with).
    pub fn read(
        bytes: &[u8],
        options: &Options,
        mut resolve: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        Self::import(bytes, Import::new("tiles", options, &mut resolve))
    }

    fn import(bytes: &[u8], mut import: Import) -> Result<Self> {
        let mut level = formats::read(bytes, &mut import)?;
        if let Some(tile_size) = import.options.tile_size {
            level.rescale(tile_size)?;
        }
        if let Some(outside) = import.options.outside {
            level.grid.set_outside(outside);
        }
        level.source.warnings = import.into_warnings();
        Ok(level)
    }

    /// The positions of the spawns.
    pub fn spawns(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.entities.iter().filter(|entity| entity.kind.is_spawn()).map(|entity| entity.position)
    }

    /// The collision that a tile of a layer brings with it, if its data or the rules give it any.
    pub fn collision_of(&self, layer: &Layer, tile: ArtTile) -> Option<Tile> {
        let id = tile.id()?;
        let collision = layer.tileset_of(&self.tilesets, id)?.tiles.get(&id)?.collision?;
        Some(tile.flips().turn(collision))
    }

    /// Changes the number of columns and rows, keeping the top-left corner. The layers that line up
    /// with the grid follow, and entities that end up outside are dropped.
    ///
    /// # Errors
    ///
    /// If the size is beyond the limits. Nothing changes then.
    pub fn resize(&mut self, size: impl Into<[u32; 2]>) -> Result<(), Error> {
        let old = *self.grid.layout();
        let new = Layout::new(size, old.tile_size(), old.origin())?;
        let mut grid = Grid::from_fn(new, |cell| {
            old.index_of(cell).map_or(Tile::EMPTY, |_| self.grid.tile(cell))
        })?;
        grid.set_outside(self.grid.outside());
        self.grid = grid;
        for layer in self
            .layers
            .iter_mut()
            .filter(|layer| layer.layout == old && layer.role != Role::Picture)
        {
            layer.cells = new.cells().map(|cell| layer.tile(cell)).collect();
            layer.decals.retain(|decal| new.index_of(decal.cell).is_some());
            layer.layout = new;
        }
        let is_in = |layout: &Layout, entity: &Entity| {
            layout.cell_at(entity.position).and_then(|cell| layout.index_of(cell)).is_some()
        };
        self.entities.retain(|entity| is_in(&new, entity) || !is_in(&old, entity));
        Ok(())
    }

    fn rescale(&mut self, tile_size: [f32; 2]) -> Result<()> {
        let old = self.grid.layout().tile_size();
        let scale = |Vec2 { x, y }| Vec2::new(x / old.x * tile_size[0], y / old.y * tile_size[1]);
        if old.to_array() == tile_size {
            return Ok(());
        }
        self.grid = self.grid.scaled(tile_size, scale(self.grid.layout().origin()))?;
        for layer in &mut self.layers {
            layer.layout = Layout::new(
                layer.layout.size(),
                scale(layer.layout.tile_size()),
                scale(layer.layout.origin()),
            )?;
            layer.scale = scale(layer.scale);
        }
        self.entities.iter_mut().for_each(|entity| entity.position = scale(entity.position));
        Ok(())
    }

    /// What saving in a format would lose, in words. `.thit` loses nothing.
    pub fn losses(&self, format: Format) -> Vec<String> {
        formats::losses(self, format)
    }

    /// The level as a file of a format that [can be written](Format::for_saving).
    ///
    /// # Errors
    ///
    /// For any other format, or a DDNet map that was resized and has physics layers.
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
        let save = || {
            let bytes = self.to_bytes(Format::for_saving(path)?)?;
            let existing = path.is_file().then(|| files::read(path).ok()).flatten();
            if let Some(format @ (Format::Aseprite | Format::Tiled | Format::Ldtk)) =
                existing.and_then(|old| Format::of(&old).ok())
            {
                fail!(
                    "it holds a level from {format}, which is never overwritten; choose another name"
                );
            }
            files::write(path, &bytes).map_err(Error::new)
        };
        save().at(path.display())
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.entities, &self.layers, &self.tilesets, &self.original_map)
            == (&other.grid, &other.entities, &other.layers, &other.tilesets, &other.original_map)
    }
}
