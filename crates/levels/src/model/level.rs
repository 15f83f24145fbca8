use std::path::PathBuf;
use std::sync::Arc;

use tilehit::ddnet::Layers;
use tilehit::{Grid, Layout, Outline, Tile, Vec2};

use super::{ArtTile, Entity, Format, Layer, Properties, Role, Tileset};
use crate::error::{Error, Result};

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
    /// The properties of a Tiled map, or the fields of an LDtk level.
    pub properties: Properties,
    /// What a DDNet map has beyond that. Its game layer leaves out the walls, death tiles, spawns
    /// and pickups, which the grid and the entities hold. [`to_ddnet`](Self::to_ddnet) has all.
    pub ddnet: Option<Layers>,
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
    /// For each layer of an editor's file, whether it collides and why.
    pub verdicts: Vec<Verdict>,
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
    /// A text level had comments, which are not kept.
    pub(crate) has_comments: bool,
    /// Rules with no default were applied, so every painted tile should have one.
    pub(crate) rules_should_cover: bool,
}

/// Whether a layer collides, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The layer's name.
    pub layer: String,
    /// Whether any collision comes from it.
    pub collides: bool,
    /// Why, in words.
    pub reason: String,
}

impl Level {
    /// A level with no art and no entities.
    pub fn new(grid: Grid) -> Self {
        let (entities, layers, tilesets, properties, source) = Default::default();
        Self {
            grid,
            entities,
            layers,
            tilesets,
            properties,
            ddnet: None,
            source,
            original_map: None,
        }
    }

    /// The positions of the spawns.
    pub fn spawns(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.entities.iter().filter(|entity| entity.kind.is_spawn()).map(|entity| entity.position)
    }

    /// The entity that a [reference](crate::Value::Reference) names.
    pub fn entity(&self, id: &str) -> Option<&Entity> {
        self.entities.iter().find(|entity| !id.is_empty() && entity.id == id)
    }

    /// The collision that a tile of a layer brings with it, if its data or the rules give it any.
    pub fn collision_of(&self, layer: &Layer, tile: ArtTile) -> Option<Tile> {
        let id = tile.id()?;
        let collision = layer.tileset_of(&self.tilesets, id)?.tiles.get(&id)?.collision?;
        Some(tile.flips().turn(collision))
    }

    /// The exact collision of a tile that is painted in a cell of a layer, in the world. None if
    /// [`collision_of`](Self::collision_of) is all there is to it.
    pub fn outlines_of(
        &self,
        layer: &Layer,
        cell: impl Into<[i32; 2]>,
        tile: ArtTile,
    ) -> Vec<Outline> {
        let Some(id) = tile.id() else { return Vec::new() };
        let tileset = layer.tileset_of(&self.tilesets, id);
        let Some(info) = tileset.and_then(|tileset| tileset.tiles.get(&id)) else {
            return Vec::new();
        };
        let frame = layer.frame_of(cell.into(), tile, tileset, info.size);
        info.outlines.iter().filter_map(|outline| frame.place(outline).ok()).collect()
    }

    /// Changes the number of columns and rows, keeping the top-left corner. The layers that line up
    /// with the grid follow, as do DDNet's, and entities that end up outside are dropped.
    ///
    /// # Errors
    ///
    /// If the size is beyond the limits. Nothing changes then.
    pub fn resize(&mut self, size: impl Into<[u32; 2]>) -> Result<(), Error> {
        let old = *self.grid.layout();
        let new = Layout::new(size, old.tile_size(), old.origin())?;
        let mut grid = Grid::from_fn(new, |cell| {
            old.index_of(cell).map_or(Tile::EMPTY, |_| self.grid.swept_tile(cell))
        })?;
        grid.set_outside(self.grid.outside());
        for (_, outline) in self.grid.outlines() {
            if outline.tile().is_none_or(|(cell, _)| new.index_of(cell).is_some()) {
                grid.add_outline(outline.clone())?;
            }
        }
        self.ddnet = self.ddnet.as_ref().map(|layers| layers.resized(new.size())).transpose()?;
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

    pub(crate) fn rescale(&mut self, tile_size: [f32; 2]) -> Result<()> {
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
        for entity in &mut self.entities {
            entity.map_points(scale);
            entity.size = scale(entity.size);
        }
        self.properties.map_points(scale);
        Ok(())
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.entities, &self.layers, &self.tilesets, &self.original_map)
            == (&other.grid, &other.entities, &other.layers, &other.tilesets, &other.original_map)
            && (&self.properties, &self.ddnet) == (&other.properties, &other.ddnet)
    }
}
