//! The collision that the art of one cell brings with it.

use tilehit::{Aabb, Cell, Outline, Shape, Tile, Vec2};

use super::{ArtTile, CellCollision, Level, Role};

/// Which tiles of a layer bring collision.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Counts {
    Given,
    WithOwnData,
    All,
}

#[derive(Clone, Copy, Debug)]
struct ArtLayer {
    index: usize,
    /// From a cell of the grid to its own.
    offset: [i32; 2],
    counts: Counts,
}

/// Works out single cells as reading the level would. It holds until layers or tilesets change.
#[derive(Debug)]
pub struct ArtCollision {
    layers: Vec<ArtLayer>,
    /// The art of the last cell, and what came of it if that had no outlines.
    last_art: Vec<ArtTile>,
    last_result: Option<Option<Tile>>,
}

impl ArtCollision {
    /// For a level.
    pub fn new(level: &Level) -> Self {
        let source = &level.source;
        let has_markers = level.layers.iter().any(|layer| layer.role == Role::Collision);
        let art_layer = |(index, layer): (usize, &super::Layer)| {
            let collides = source.collision_layers.contains(&index);
            let could_collide = (has_markers || !source.is_choice_fixed)
                && layer.role == Role::Art
                && layer.visible
                && layer.solid_mark != Some(false);
            let counts = match layer.role {
                Role::Art | Role::Generated if !layer.has_parallax || collides => match collides {
                    true if source.wall_layers.contains(&layer.name) => Counts::All,
                    _ if collides || could_collide => Counts::WithOwnData,
                    _ => Counts::Given,
                },
                _ => return None,
            };
            Some(ArtLayer { index, offset: layer.offset_from(level.grid.layout())?, counts })
        };
        let layers: Vec<_> = level.layers.iter().enumerate().filter_map(art_layer).collect();
        Self { last_art: vec![ArtTile::NONE; layers.len()], layers, last_result: None }
    }

    /// Whether a tile brings collision, or says that it has none, in the layer with this index.
    pub fn counts(&self, level: &Level, layer: usize, tile: ArtTile) -> bool {
        let found = self.layers.iter().find(|known| known.index == layer);
        found.and_then(|layer| layer.kind_of(level, tile)).is_some()
    }

    /// `None` if none of the cell's art says anything.
    pub fn at(&mut self, level: &Level, cell: Cell) -> Option<CellCollision> {
        for (layer, last) in self.layers.iter().zip(&mut self.last_art) {
            let tile = level.layers[layer.index].tile(layer.own(cell));
            if std::mem::replace(last, tile) != tile {
                self.last_result = None;
            }
        }
        if let Some(result) = self.last_result {
            return result.map(CellCollision::plain);
        }
        let result = self.work_out(level, cell);
        if result.as_ref().is_none_or(|collision| collision.outlines.is_empty()) {
            self.last_result = Some(result.as_ref().map(|collision| collision.tile));
        }
        result
    }

    /// The cells of the grid in which a tile is painted that `is_wanted`, by its layer's index.
    pub fn cells_with(
        &self,
        level: &Level,
        is_wanted: impl Fn(usize, ArtTile) -> bool,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &ArtLayer { index, offset: [columns, rows], .. } in &self.layers {
            let wanted = level.layers[index].painted().filter(|&(_, tile)| is_wanted(index, tile));
            let in_grid = wanted.map(|(cell, _)| Cell::new(cell.column - columns, cell.row - rows));
            cells.extend(in_grid.filter(|&cell| level.grid.layout().index_of(cell).is_some()));
        }
        cells
    }

    fn work_out(&self, level: &Level, cell: Cell) -> Option<CellCollision> {
        let bounds = level.grid.layout().cell_bounds(cell);
        let mut result = None;
        for (layer, &art) in self.layers.iter().zip(&self.last_art) {
            let Some(kind) = layer.kind_of(level, art) else { continue };
            let all: &mut CellCollision = result.get_or_insert_default();
            let outlines = level.outlines_of(&level.layers[layer.index], layer.own(cell), art);
            if outlines.is_empty() {
                all.tile = all.tile.union(kind);
            }
            for outline in outlines {
                match as_tile(&outline, bounds) {
                    Some(tile) => all.tile = all.tile.union(tile),
                    None => all.outlines.push(outline.on_tile(cell, kind)),
                }
            }
        }
        result
    }
}

impl ArtLayer {
    fn own(&self, cell: Cell) -> Cell {
        Cell::new(cell.column + self.offset[0], cell.row + self.offset[1])
    }

    /// The shapes of a tile that doesn't fill its cell belong to no cell, so it says nothing here.
    fn kind_of(&self, level: &Level, tile: ArtTile) -> Option<Tile> {
        let layer = &level.layers[self.index];
        let tileset = layer.tileset_of(&level.tilesets, tile.id()?);
        let Some(info) = level.info_of(layer, tile).filter(|info| info.collision.is_some()) else {
            return (self.counts == Counts::All).then_some(Tile::SOLID);
        };
        let fills_cell = info.size.is_none_or(|size| {
            size == layer.cell_in_pixels()
                && tileset.is_none_or(|tileset| tileset.offset == Vec2::ZERO)
        });
        let counts = info.is_given || self.counts != Counts::Given && fills_cell;
        level.collision_of(layer, tile).filter(|_| counts)
    }
}

/// The tile that an outline is exactly, in a cell with these bounds.
fn as_tile(outline: &Outline, cell: Aabb) -> Option<Tile> {
    let (min, max, kind) = (cell.min(), cell.max(), outline.kind());
    let all = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
    let is_missing = |corner: &Vec2| outline.corners().all(|own| own != *corner);
    let missing: Vec<_> = all.into_iter().filter(is_missing).collect();
    match (outline.has_inside(), outline.corners().len(), &missing[..]) {
        (true, 4, []) => Some(kind),
        (true, 3, [open]) if kind == Tile::SOLID => {
            Some(Tile::new(Shape::slope(open.x == min.x, open.y == min.y)))
        }
        (false, 2, bottom) if kind == Tile::ONE_WAY && bottom == &all[2..] => Some(kind),
        _ => None,
    }
}
