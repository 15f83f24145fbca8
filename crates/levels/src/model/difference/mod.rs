//! A level that is held as its difference from another one, so that a step of an editor's history
//! costs about what it changed.

mod cells;
mod lists;

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use cells::{CellsDifference, likely_offsets};
use lists::{BagDifference, MapDifference, tile_heap_bytes};
pub use lists::{ListDifference, outlines_bytes};
use tilehit::ddnet::{Layers, Tiles};
use tilehit::{Aabb, Cell, Grid, Layout, Outline, Tile, Vec2};

use super::{ArtTile, CellCollision, Decal, Entity, Layer, Level, TileInfo, Tileset};

/// A level without all that it shares with a base.
#[derive(Debug)]
pub struct LevelDifference {
    /// The level with its large parts taken out. All the small ones are simply kept here.
    shell: Level,
    grid: GridDifference,
    entities: ListDifference<Entity>,
    layers: Vec<LayerDifference>,
    /// For each tileset, the index of its like in the base, and its tiles.
    tilesets: Vec<(usize, MapDifference<u32, TileInfo>)>,
    ddnet: Option<DdnetDifference>,
    under_shapes: MapDifference<Cell, CellCollision>,
    definitions: ListDifference<Entity>,
    fixed_outlines: ListDifference<Outline>,
    /// `None` if the base has the same.
    tile_objects: Option<Vec<Aabb>>,
    has_map_of_base: bool,
}

impl LevelDifference {
    /// Holds `level` as its difference from `base`.
    pub fn new(mut level: Level, base: &Level) -> Self {
        let shift = base.source.shift - level.source.shift;
        let grid = GridDifference::new(&level.grid, &base.grid, shift);
        if let Ok(smallest) = Grid::new([1, 1], [1.0, 1.0]) {
            level.grid = smallest;
        }
        let mut layers = Vec::new();
        for (index, layer) in level.layers.iter_mut().enumerate() {
            layers.push(LayerDifference::take_from(layer, index, &base.layers, shift));
        }
        let mut tilesets = Vec::new();
        for (index, tileset) in level.tilesets.iter_mut().enumerate() {
            let like = index_of_like(&base.tilesets, index, |other| other.name == tileset.name);
            let is_identical =
                |a: &TileInfo, b: &TileInfo| a == b && a.is_traced.0 == b.is_traced.0;
            let (tiles, base) = (take(&mut tileset.tiles), tiles_of(&base.tilesets, like));
            tilesets.push((like, MapDifference::new(&tiles, base, is_identical)));
        }
        let has_map_of_base = level.original_map == base.original_map;
        if has_map_of_base && let Some(map) = &mut level.original_map {
            *map = Arc::default();
        }
        let (own, theirs) = (&mut level.source, &base.source);
        let (definitions, fixed) =
            (take(&mut own.entity_definitions), take(&mut own.fixed_outlines));
        let under_shapes = take(&mut level.under_shapes.0);
        Self {
            grid,
            entities: ListDifference::new(&take(&mut level.entities), &base.entities),
            layers,
            tilesets,
            ddnet: level.ddnet.take().map(|it| DdnetDifference::new(it, base, shift)),
            under_shapes: MapDifference::new(&under_shapes, &base.under_shapes.0, PartialEq::eq),
            definitions: ListDifference::new(&definitions, &theirs.entity_definitions),
            fixed_outlines: ListDifference::new(&fixed, &theirs.fixed_outlines),
            tile_objects: Some(take(&mut own.tile_objects)).filter(|it| *it != theirs.tile_objects),
            has_map_of_base,
            shell: level,
        }
    }

    /// The level, from a base with the same content as before.
    pub fn level(&self, base: &Level) -> Level {
        let mut level = self.shell.clone();
        // A grid that has been made once can be made again.
        level.grid = self.grid.grid(&base.grid).unwrap_or_else(|| base.grid.clone());
        level.entities = self.entities.list(&base.entities);
        for (layer, difference) in level.layers.iter_mut().zip(&self.layers) {
            difference.put_into(layer, &base.layers);
        }
        for (tileset, (like, tiles)) in level.tilesets.iter_mut().zip(&self.tilesets) {
            tileset.tiles = tiles.map(tiles_of(&base.tilesets, *like));
        }
        level.ddnet = self.ddnet.as_ref().and_then(|ddnet| ddnet.layers(base));
        level.under_shapes.0 = self.under_shapes.map(&base.under_shapes.0).into();
        if self.has_map_of_base {
            level.original_map.clone_from(&base.original_map);
        }
        let (own, theirs) = (&mut level.source, &base.source);
        own.entity_definitions = self.definitions.list(&theirs.entity_definitions).into();
        own.fixed_outlines = self.fixed_outlines.list(&theirs.fixed_outlines).into();
        own.tile_objects.clone_from(self.tile_objects.as_ref().unwrap_or(&theirs.tile_objects));
        level
    }

    /// The level without its cells, entities and pictures, to change its notes.
    pub fn shell_mut(&mut self) -> &mut Level {
        &mut self.shell
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let Level { source, properties, original_map, .. } = &self.shell;
        let mut bytes = size_of::<Self>() + properties.bytes() as usize;
        for text in source.levels.iter().chain(&source.warnings).chain(&source.comments) {
            bytes += size_of::<String>() + text.len();
        }
        bytes += size_of_val(source.rooms.as_slice());
        bytes += original_map.as_ref().map_or(0, |map| map.len());
        bytes += self.grid.tiles.bytes() + self.grid.outlines.bytes();
        bytes += self.entities.bytes() + self.definitions.bytes() + self.fixed_outlines.bytes();
        bytes += self.under_shapes.bytes(|cell| outlines_bytes(&cell.outlines));
        bytes += self.tile_objects.as_deref().map_or(0, size_of_val);
        bytes += self.ddnet.as_ref().map_or(0, |ddnet| ddnet.cells.bytes());
        for (layer, difference) in self.shell.layers.iter().zip(&self.layers) {
            bytes += size_of::<Layer>() + difference.cells.bytes() + difference.decals.bytes();
            if let Some(scenery) = layer.scenery() {
                bytes += size_of_val(scenery.quads.as_slice());
                bytes += scenery.texture.as_ref().map_or(0, |image| size_of_val(image.pixels()));
            }
        }
        for (_, tiles) in &self.tilesets {
            bytes += size_of::<Tileset>() + tiles.bytes(tile_heap_bytes);
        }
        bytes
    }
}

/// The index of a fitting item, preferably the given one. If none fits, that is the result too.
fn index_of_like<T>(items: &[T], index: usize, fits: impl Fn(&T) -> bool) -> usize {
    if items.get(index).is_some_and(&fits) {
        return index;
    }
    items.iter().position(fits).unwrap_or(index)
}

fn tiles_of(tilesets: &[Tileset], index: usize) -> &BTreeMap<u32, TileInfo> {
    static NO_TILES: BTreeMap<u32, TileInfo> = BTreeMap::new();
    tilesets.get(index).map_or(&NO_TILES, |tileset| &tileset.tiles)
}

#[derive(Debug)]
struct GridDifference {
    layout: Layout,
    outside: tilehit::Outside,
    tiles: CellsDifference<Tile>,
    outlines: BagDifference<Outline>,
}

impl GridDifference {
    fn new(grid: &Grid, base: &Grid, shift: Vec2) -> Self {
        let layout = *grid.layout();
        let offsets = likely_offsets(&layout, base.layout(), shift);
        let tiles = CellsDifference::new(&layout, |it| grid.tile(it), tiles_in(base), &offsets);
        let outlines = BagDifference::new(&outlines_in(grid), &outlines_in(base));
        Self { layout, outside: grid.outside(), tiles, outlines }
    }

    fn grid(&self, base: &Grid) -> Option<Grid> {
        let tiles = self.tiles.values(&self.layout, tiles_in(base));
        let tile = |cell| self.layout.index_of(cell).map_or(Tile::EMPTY, |index| tiles[index]);
        let mut grid = Grid::from_fn(self.layout, tile).ok()?;
        grid.set_outside(self.outside);
        for outline in self.outlines.list(&outlines_in(base)) {
            _ = grid.add_outline(outline);
        }
        Some(grid)
    }
}

fn tiles_in(grid: &Grid) -> impl Fn(Cell) -> Tile {
    |cell| if grid.layout().index_of(cell).is_some() { grid.tile(cell) } else { Tile::EMPTY }
}

fn outlines_in(grid: &Grid) -> Vec<Outline> {
    grid.outlines().map(|(_, outline)| outline.clone()).collect()
}

#[derive(Debug)]
struct LayerDifference {
    /// The index of the base's layer that it is compared with. There may be none.
    like: usize,
    cells: CellsDifference<ArtTile>,
    decals: ListDifference<Decal>,
    has_scenery_of_base: bool,
}

impl LayerDifference {
    fn take_from(layer: &mut Layer, index: usize, bases: &[Layer], shift: Vec2) -> Self {
        let is_it = |other: &Layer| other.name == layer.name && other.id.0 == layer.id.0;
        let like = index_of_like(bases, index, is_it);
        let base = bases.get(like);
        let base_layout = base.map_or(&layer.layout, Layer::layout);
        let offsets = likely_offsets(&layer.layout, base_layout, shift);
        let cells =
            CellsDifference::new(&layer.layout, |it| layer.tile(it), art_in(base), &offsets);
        layer.cells = Arc::default();
        let decals = ListDifference::new(&take(&mut layer.decals), decals_in(base));
        let has_scenery_of_base = base.is_some_and(|base| base.scenery == layer.scenery);
        if has_scenery_of_base {
            layer.scenery = None;
        }
        Self { like, cells, decals, has_scenery_of_base }
    }

    fn put_into(&self, layer: &mut Layer, bases: &[Layer]) {
        let base = bases.get(self.like);
        layer.cells = self.cells.values(&layer.layout, art_in(base)).into();
        layer.decals = self.decals.list(decals_in(base));
        if let Some(base) = base {
            if self.has_scenery_of_base {
                layer.scenery.clone_from(&base.scenery);
            }
            // The file's versions of the level may hold these cells too.
            if layer.cells == base.cells {
                layer.cells = base.cells.clone();
            }
        }
    }
}

fn art_in(layer: Option<&Layer>) -> impl Fn(Cell) -> ArtTile {
    move |cell| layer.map_or(ArtTile::NONE, |layer| layer.tile(cell))
}

fn decals_in(layer: Option<&Layer>) -> &[Decal] {
    layer.map_or(&[], |layer| &layer.decals)
}

#[derive(Debug)]
struct DdnetDifference {
    layout: Layout,
    settings: Vec<String>,
    has_switch_layer: bool,
    cells: CellsDifference<Tiles>,
}

impl DdnetDifference {
    fn new(layers: Layers, base: &Level, shift: Vec2) -> Self {
        let layout = *layers.layout();
        let base_layout = base.ddnet.as_ref().map_or(&layout, Layers::layout);
        let offsets = likely_offsets(&layout, base_layout, shift);
        let cells = CellsDifference::new(&layout, |it| layers.get(it), ddnet_in(base), &offsets);
        Self { layout, has_switch_layer: layers.has_switch_layer, settings: layers.settings, cells }
    }

    fn layers(&self, base: &Level) -> Option<Layers> {
        let mut layers = Layers::new(self.layout.size()).ok()?;
        for (cell, new) in self.layout.cells().zip(self.cells.values(&self.layout, ddnet_in(base)))
        {
            if new != Tiles::default() {
                _ = layers.edit(cell, |tiles| *tiles = new);
            }
        }
        layers.settings.clone_from(&self.settings);
        layers.has_switch_layer = self.has_switch_layer;
        Some(layers)
    }
}

fn ddnet_in(level: &Level) -> impl Fn(Cell) -> Tiles {
    |cell| level.ddnet.as_ref().map(|layers| layers.get(cell)).unwrap_or_default()
}
