//! Derives collision from the art for a part of a level, after an edit.
//!
//! The tiles go through the same `stamps`, `painting` and `canvas` as when a file is read, so the
//! editor shows the collision that the saved file will give.

use std::collections::HashMap;

use tilehit::{Aabb, Cell, Outline, Tile, Vec2};

use super::canvas::{Canvas, Derived};
use super::objects::{ObjectOutline, Objects, objects_near};
use super::painting::{LayerOnGrid, PaintedTile};
use super::placed::Placed;
use super::stamps::{Stamp, covers_other_cells};
use crate::error::Result;
use crate::import::budget::Budgets;
use crate::model::{CellCollision, CellRange, center_of, shifted, without};
use crate::{ArtTile, Layer, Level, Meaning, Role, RoomPlace, TileInfo};

/// Cells that are to be derived are taken in squares with this many cells a side. A long stroke
/// then costs what its own cells do, and not what the rectangle around it does.
const SQUARE_SIDE: i32 = 64;
/// Traced slopes are welded to their neighbours, whose corners may have moved to meet their own.
const WELD_REACH: i32 = 2;

/// Which tiles of a layer bring collision when they are painted.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Colliding {
    /// The layer is not a collision layer, so only tiles that were assigned a kind in the editor do.
    AssignedTiles,
    /// The layer is left out, but for the tiles that a rules file gives a meaning.
    ToldTiles,
    /// The layer will become a collision layer once it has a tile that says what it is.
    FirstTilesWithData,
    /// The layer collides by its tiles' own data, or by the rules.
    TilesWithData,
    /// Every tile of the layer is of this kind.
    AllTiles(Tile),
}

/// Which of the things that bring collision are to be derived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sources {
    /// All the art, all the objects, and the markers that are loose shapes.
    ArtAndObjects,
    /// The entities, the tiles that don't fill a cell of the grid, and all those of some layers.
    LooseShapes,
    /// The objects that are only collision.
    FixedObjects,
    /// The art and the objects, without the loose shapes.
    RestOfArt,
    /// All else that reading the file takes collision from. That includes its markers, which follow
    /// edits only in the saved file.
    RestOfFile,
    /// All that reading the file takes collision from.
    WholeFile,
}

impl Sources {
    fn objects(self) -> Objects {
        let entities = matches!(self, Self::ArtAndObjects | Self::LooseShapes | Self::WholeFile);
        Objects { entities, fixed: self != Self::LooseShapes }
    }
}

/// A layer whose tiles may bring collision.
#[derive(Debug)]
pub(super) struct SourceLayer {
    pub(super) index: usize,
    /// What to add to a cell of the grid to get the layer's own. `None` if they don't line up.
    pub(super) offset: Option<[i32; 2]>,
    colliding: Colliding,
    /// Even a tile that fills its cell is a loose shape in this layer.
    pub(super) is_all_loose: bool,
    /// Its tiles are markers. One that fills its cell follows that cell's collision, and doesn't give it.
    pub(super) has_markers: bool,
    /// False if surely none of its tiles is a loose shape.
    has_loose_tiles: bool,
    /// The stamps that have been needed so far, by id.
    stamps: HashMap<u32, Option<Stamp>>,
}

/// Derives the collision of any cells of one level. It holds until the level's size, layers or
/// tilesets change.
#[derive(Debug)]
pub struct Derivation {
    pub(super) layers: Vec<SourceLayer>,
    /// How many cells away from its own a tile can have an effect.
    reach: i32,
}

impl Derivation {
    /// Prepares to derive the collision of a level.
    pub fn new(level: &Level) -> Self {
        let mut derivation = Self { layers: Vec::new(), reach: WELD_REACH };
        let has_markers = level.layers.iter().any(|layer| layer.role == Role::Collision);
        for (index, layer) in level.layers.iter().enumerate() {
            let offset = layer.offset_from(level.grid.layout());
            let Some(colliding) = colliding_tiles(level, index) else { continue };
            if offset.is_none() && !level.source.collision_layers.contains(&index) {
                continue;
            }
            // Markers stand for a cell's own collision, and art comes and goes over that. A layer that
            // lacks some cells of the grid can't follow its collision there.
            let is_beside_own_collision = layer.role != Role::Collision
                && colliding != Colliding::AssignedTiles
                && (has_markers || !has_all_cells(level, index));
            let is_all_loose = offset.is_none() || is_beside_own_collision;
            let has_markers = layer.role == Role::Collision && offset.is_some();
            let has_loose_tiles = is_all_loose || may_reach_other_cells(level, layer);
            let stamps = HashMap::new();
            derivation.layers.push(SourceLayer {
                index,
                offset,
                colliding,
                is_all_loose,
                has_markers,
                has_loose_tiles,
                stamps,
            });
            derivation.reach = derivation.reach.max(reach_of_tiles(level, layer));
        }
        derivation
    }

    /// The collision that the art and the objects give to all the cells of the grid.
    pub(crate) fn whole(&mut self, level: &Level) -> Result<Derived> {
        self.derive(level, CellRange::all(level.grid.layout()), Sources::ArtAndObjects)
    }

    /// False if the level surely has no entity with a shape, and no tile that reaches other cells.
    pub(super) fn may_have_loose_shapes(&self, level: &Level) -> bool {
        level.entities.iter().any(|entity| entity.shape.0.is_some())
            || self.layers.iter().any(|source| source.has_loose_tiles)
    }

    /// The collision that some of its sources give to a window of the grid.
    pub(super) fn derive(
        &mut self,
        level: &Level,
        window: CellRange,
        sources: Sources,
    ) -> Result<Derived> {
        let objects = objects_near(level, window, sources.objects());
        if !level.knows_its_rooms() {
            return self.derive_part(level, None, objects.iter(), window, sources);
        }
        let layout = level.grid.layout();
        let mut by_room = vec![Vec::new(); level.rooms().len()];
        for object in &objects {
            by_room[object.room].push(object);
        }
        let mut world = Derived::empty(window);
        for (room, objects) in level.rooms().iter().zip(by_room) {
            let part = self.derive_part(level, Some(room), objects.into_iter(), window, sources)?;
            world.add_room(part, layout)?;
        }
        Ok(world)
    }

    /// The collision that one room of a world, by its index, gives to a window of the grid.
    pub(super) fn derive_room(
        &mut self,
        level: &Level,
        room: usize,
        window: CellRange,
        sources: Sources,
    ) -> Result<Derived> {
        let objects = objects_near(level, window, sources.objects());
        let own = objects.iter().filter(|object| object.room == room);
        self.derive_part(level, Some(&level.rooms()[room]), own, window, sources)
    }

    /// Derives one room of a world, or for `None` all of a level.
    fn derive_part<'a>(
        &mut self,
        level: &Level,
        room: Option<&RoomPlace>,
        objects: impl Iterator<Item = &'a ObjectOutline>,
        window: CellRange,
        sources: Sources,
    ) -> Result<Derived> {
        let layout = level.grid.layout();
        let kept = room.map_or(window, |room| window.shared_with(room.cells(layout)));
        let mut canvas = Canvas::for_window(*layout, kept).in_room(room);
        if matches!(sources, Sources::LooseShapes | Sources::FixedObjects) {
            canvas = canvas.noting_cells();
        }
        let mut budgets = Budgets::default();
        let near = window.grown(self.reach);
        for source in self.layers.iter_mut().filter(|source| source.may_be_among(sources)) {
            let layer = &level.layers[source.index];
            let mut own_cells = match source.offset {
                Some(offset) => near.shifted(offset),
                None => CellRange::under(near.bounds(layout), &layer.layout).grown(self.reach),
            };
            let mut part = None;
            if let Some(room) = room {
                part = room.layers.iter().find(|part| part.index == source.index);
                let Some(part) = part else { continue };
                own_cells = own_cells.shared_with(part.cells(&layer.layout));
            }
            let tiles = PaintedTile::all_in(layer, part, own_cells.within(&layer.layout));
            source.paint(level, tiles, sources, &mut canvas, &mut budgets)?;
        }
        for object in objects {
            canvas.put(Placed::free(object.outline.clone()), &mut budgets)?;
        }
        Ok(canvas.into_derived())
    }
}

/// The collision that a marker would give to a cell of the grid. `offset` is its layer's. `None` if
/// it gives none, or reaches other cells too.
pub(crate) fn collision_of_marker(
    level: &Level,
    (index, offset): (usize, [i32; 2]),
    cell: Cell,
    marker: ArtTile,
) -> Option<CellCollision> {
    let layer = &level.layers[index];
    let stamp = stamp_of(level, layer, colliding_tiles(level, index)?, marker.id()?)?;
    if is_loose_marker(level, index, marker) {
        return None;
    }
    let mut canvas = Canvas::for_window(*level.grid.layout(), CellRange::around(&[cell]));
    let on_grid = LayerOnGrid { layer, tilesets: &level.tilesets, offset: Some(offset) };
    let painted = PaintedTile::on_cell(shifted(cell, offset), marker);
    on_grid.paint_tile(painted, &stamp, &mut canvas, &mut Budgets::default()).ok()?;
    Some(canvas.into_derived().at(cell))
}

/// The cells of the grid that a marker in `cell` gives collision to, and the free outlines that it brings.
pub(crate) fn footprint_of_marker(
    level: &Level,
    (index, offset): (usize, [i32; 2]),
    cell: Cell,
    marker: ArtTile,
) -> (Vec<Cell>, Vec<Outline>) {
    let layer = &level.layers[index];
    let mut canvas = Canvas::for_footprint(*level.grid.layout());
    if let Some(stamp) = level.info_of(layer, marker).and_then(Stamp::of_own_data) {
        let on_grid = LayerOnGrid { layer, tilesets: &level.tilesets, offset: Some(offset) };
        let painted = PaintedTile::on_cell(shifted(cell, offset), marker);
        // A shape that is beyond the limits brings no collision.
        _ = on_grid.paint_tile(painted, &stamp, &mut canvas, &mut Budgets::default());
    }
    canvas.into_footprint()
}

/// Whether a marker of a layer is a loose shape, as a large tile is.
pub(crate) fn is_loose_marker(level: &Level, index: usize, marker: ArtTile) -> bool {
    let layer = &level.layers[index];
    let stamp = level.info_of(layer, marker).and_then(Stamp::of_own_data);
    let painted = PaintedTile::on_cell(Cell::default(), marker);
    stamp.is_some_and(|stamp| !painted.fills_cell(layer, &level.tilesets, &stamp))
}

/// Those of some free outlines that no large tile and no entity brings.
pub fn without_loose_shapes(level: &Level, outlines: Vec<Outline>) -> Vec<Outline> {
    let Some(bounds) = Aabb::around(outlines.iter().flat_map(Outline::corners)) else {
        return outlines;
    };
    let layout = level.grid.layout();
    let window = CellRange::under(bounds, layout).grown(1).within(layout);
    match Derivation::new(level).derive(level, window, Sources::LooseShapes) {
        Ok(shapes) => without(&outlines, &shapes.free_outlines, center_of),
        Err(_) => outlines,
    }
}

/// Sorts cells into the squares in which they are derived. Returns the cells of each square once.
pub(super) fn in_squares(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let square_of = |cell: &Cell| (cell.row / SQUARE_SIDE, cell.column / SQUARE_SIDE);
    cells.sort_unstable_by_key(|cell| (square_of(cell), cell.row, cell.column));
    cells.dedup();
    cells.chunk_by(|a, b| square_of(a) == square_of(b)).map(Vec::from).collect()
}

impl SourceLayer {
    /// The collision that a tile brings in this layer. `None` if the tile says nothing.
    pub(super) fn stamp(&mut self, level: &Level, id: u32) -> Option<&Stamp> {
        let (layer, colliding) = (&level.layers[self.index], self.colliding);
        self.stamps.entry(id).or_insert_with(|| stamp_of(level, layer, colliding, id)).as_ref()
    }

    pub(super) fn on_grid<'a>(&self, level: &'a Level) -> LayerOnGrid<'a> {
        let layer = &level.layers[self.index];
        LayerOnGrid { layer, tilesets: &level.tilesets, offset: self.offset }
    }

    fn may_be_among(&self, sources: Sources) -> bool {
        match sources {
            Sources::FixedObjects => false,
            Sources::RestOfArt => !self.has_markers,
            Sources::ArtAndObjects | Sources::LooseShapes => {
                !self.has_markers || self.has_loose_tiles
            }
            Sources::RestOfFile | Sources::WholeFile => true,
        }
    }

    /// Paints those of some of the layer's tiles that are among the sources.
    fn paint(
        &mut self,
        level: &Level,
        tiles: impl Iterator<Item = PaintedTile>,
        sources: Sources,
        canvas: &mut Canvas,
        budgets: &mut Budgets,
    ) -> Result<()> {
        let on_grid = self.on_grid(level);
        let (is_all_loose, has_markers) = (self.is_all_loose, self.has_markers);
        for painted in tiles {
            let Some(stamp) = painted.tile.id().and_then(|id| self.stamp(level, id)) else {
                continue;
            };
            let is_loose = || on_grid.is_loose(painted, stamp, is_all_loose, level);
            let is_wanted = match sources {
                Sources::WholeFile => true,
                Sources::ArtAndObjects => !has_markers || is_loose(),
                Sources::LooseShapes => is_loose(),
                Sources::RestOfArt | Sources::RestOfFile => !is_loose(),
                Sources::FixedObjects => false,
            };
            if is_wanted {
                on_grid.paint_tile(painted, stamp, canvas, budgets)?;
            }
        }
        Ok(())
    }
}

/// Whether any tile of a layer's tilesets is larger or smaller than a cell, or is drawn beside its own.
fn may_reach_other_cells(level: &Level, layer: &Layer) -> bool {
    let cell = layer.cell_in_pixels();
    let is_other_size = |size: Option<Vec2>| size.is_some_and(|size| size != cell);
    let reaches =
        |info: &TileInfo| is_other_size(info.size) || covers_other_cells(&info.outlines, cell);
    level.tilesets.get(layer.tilesets()).unwrap_or_default().iter().any(|tileset| {
        tileset.offset != Vec2::ZERO
            || is_other_size(tileset.tile_size)
            || tileset.tiles.values().any(reaches)
    })
}

/// Whether a layer has every cell of the grid, and is in every room of a world. One of an infinite map
/// has all cells, wherever its paint ends.
fn has_all_cells(level: &Level, index: usize) -> bool {
    let has_it = |room: &RoomPlace| room.layers.iter().any(|layer| layer.index == index);
    let layer = &level.layers[index];
    (layer.is_cropped || layer.layout == *level.grid.layout()) && level.rooms().iter().all(has_it)
}

/// `None` for a layer whose tiles never bring collision.
fn colliding_tiles(level: &Level, index: usize) -> Option<Colliding> {
    let (layer, source) = (&level.layers[index], &level.source);
    let is_art = matches!(layer.role, Role::Art | Role::Generated);
    if source.collision_layers.contains(&index) && (is_art || layer.role == Role::Collision) {
        return Some(match layer.meaning.0 {
            Meaning::Tile(kind) => Colliding::AllTiles(kind),
            Meaning::Marked => Colliding::TilesWithData,
            Meaning::Art => Colliding::ToldTiles,
        });
    }
    if !is_art || layer.has_parallax {
        return None;
    }
    Some(if layer.role == Role::Art && layer.meaning.0 == Meaning::Marked {
        Colliding::FirstTilesWithData
    } else {
        Colliding::AssignedTiles
    })
}

fn stamp_of(level: &Level, layer: &Layer, colliding: Colliding, id: u32) -> Option<Stamp> {
    let tileset = layer.tileset_of(&level.tilesets, id);
    let info = tileset.and_then(|tileset| tileset.tiles.get(&id));
    if let Colliding::AllTiles(kind) = colliding {
        return Some(Stamp::in_layer_of(kind, info));
    }
    let info = info?;
    let stamp = Stamp::of_own_data(info)?;
    // A tile is traced for the layers that collide, but its tileset may serve others too.
    let counts = match colliding {
        Colliding::AssignedTiles => false,
        Colliding::ToldTiles => info.is_told.0,
        Colliding::FirstTilesWithData => !stamp.is_traced,
        Colliding::TilesWithData | Colliding::AllTiles(_) => true,
    };
    if counts || info.is_assigned { Some(stamp) } else { None }
}

/// How many cells away from its own the collision of any tile of a layer can lie.
fn reach_of_tiles(level: &Level, layer: &Layer) -> i32 {
    let longest = |vector: Vec2| vector.x.abs().max(vector.y.abs());
    let mut pixels: f32 = 0.0;
    for tileset in level.tilesets.get(layer.tilesets()).unwrap_or_default() {
        for info in tileset.tiles.values().filter(|info| info.collision.is_some()) {
            let size = longest(info.size.unwrap_or_default());
            let corners = info.outlines.iter().flat_map(Outline::corners);
            // A flip can put a corner that lies beyond the picture on its other side.
            let farthest_corner = corners.map(longest).fold(0.0, f32::max);
            pixels = pixels.max(size + farthest_corner + longest(tileset.offset));
        }
    }
    let cell = layer.cell_in_pixels();
    // A decal may lie half a cell from its own.
    ((pixels / cell.x.min(cell.y)).ceil() as i32).saturating_add(1)
}

/// Gives some cells of the grid the collision that reading the level's layers would give them.
pub(crate) fn derive_as_on_reading(level: &mut Level, cells: Vec<Cell>) {
    let mut derivation = Derivation::new(level);
    for square in in_squares(cells) {
        let window = CellRange::around(&square).within(level.grid.layout());
        // Collision that would be beyond a level's limits is left out.
        let Ok(derived) = derivation.derive(level, window, Sources::WholeFile) else { continue };
        for cell in square {
            derived.at(cell).put(&mut level.grid, cell);
        }
    }
}
