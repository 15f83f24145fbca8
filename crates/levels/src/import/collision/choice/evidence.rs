//! What the shape of a level says of its layers, whatever they are called.

use tilehit::{Aabb, Cell, Grid, Shape, Tile, Vec2};

use crate::import::{Body, Document, Object};
use crate::model::{CellRange, shifted};
use crate::{ArtTile, Layer, Role};

/// From where a layer of ground is seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    /// The player stands on top of it.
    Side,
    /// The player walks over it.
    Above,
    Unclear,
}

/// A document, and the grid that the decisions so far give.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub(super) document: &'a Document,
    pub(super) grid: &'a Grid,
}

/// Some cells, and how many of those the collision has already.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub(super) cells: usize,
    pub(super) covered: usize,
}

impl Cover {
    pub(super) fn is_mostly_covered(self) -> bool {
        2 * self.covered >= self.cells
    }
}

impl Evidence<'_> {
    /// Whether anything is a wall. Ledges alone make no level.
    pub(super) fn has_walls(self) -> bool {
        let is_wall = |shape| shape != Shape::Empty && shape != Tile::ONE_WAY.shape();
        self.grid.tiles().any(|(_, tile)| is_wall(tile.shape()))
            || self.grid.outlines().any(|(_, outline)| is_wall(outline.kind().shape()))
    }

    /// How many cells of the grid block.
    pub(super) fn wall_count(self) -> usize {
        self.grid.layout().cells().filter(|&cell| self.blocks_in(cell)).count()
    }

    /// Whether one of the grid's lowest rows mostly blocks, and its top row is mostly open.
    pub(super) fn has_floor_and_sky(self) -> bool {
        let [columns, rows] = self.grid.layout().size().map(|side| side as i32);
        let walls_in = |row| (0..columns).filter(|&it| self.blocks_in(Cell::new(it, row))).count();
        let half = columns as usize / 2;
        rows > 2 && (rows - 2..rows).any(|row| walls_in(row) > half) && walls_in(0) < half
    }

    /// Where the lowest row that has a wall ends.
    pub(super) fn bottom_of_walls(self) -> f32 {
        let layout = self.grid.layout();
        let [columns, rows] = layout.size().map(|side| side as i32);
        let has_wall = |&row: &i32| (0..columns).any(|it| self.blocks_in(Cell::new(it, row)));
        layout.cell_bounds([0, (0..rows).rfind(has_wall).unwrap_or(rows - 1)]).max().y
    }

    /// Whether a box lies on a wall, or reaches the grid's last row.
    pub(super) fn lies_low(self, area: Aabb) -> bool {
        let layout = self.grid.layout();
        let below = Vec2::new(area.center.x, area.max().y + layout.tile_size().y / 2.0);
        let last_row = layout.size()[1] as i32 - 1;
        self.blocks_at(below) || layout.cell_at(below).is_some_and(|cell| cell.row >= last_row)
    }

    /// Whether the objects that say that they are of a kind lie over most of a layer, but not over all.
    pub(super) fn is_mostly_outlined(self, layer: &Layer, kind: Tile) -> bool {
        // Objects seldom overlap, so a file in which they do so everywhere is not followed to the end.
        let mut steps_left = 4 * layer.cells.len();
        let mut is_under = Vec::new();
        for object in self.document.object_layers.iter().flat_map(|it| &it.objects) {
            if !matches!(object.body, Body::Figure(_)) || object.claim().kind() != Some(kind) {
                continue;
            }
            let range = CellRange::under(object.entity.aabb(), &layer.layout).within(&layer.layout);
            let Some(rest) = steps_left.checked_sub(range.count()) else { return false };
            steps_left = rest;
            is_under.resize(layer.cells.len(), false);
            for index in range.cells().filter_map(|cell| layer.layout.index_of(cell)) {
                is_under[index] = true;
            }
        }
        let (mut painted, mut under) = (0, 0);
        for (tile, &is_under) in layer.cells.iter().zip(&is_under) {
            if *tile != ArtTile::NONE {
                painted += 1;
                if is_under {
                    under += 1;
                }
            }
        }
        2 * under > painted && under < painted
    }

    pub(super) fn has_spawn_on(self, layer: &Layer) -> bool {
        let spawn = self.spawn().and_then(|spawn| layer.layout.cell_at(spawn.center));
        spawn.is_some_and(|cell| has_tile(layer, cell))
    }

    pub(super) fn lacks_a_tileset_of(self, index: usize) -> bool {
        let (layer, tilesets) = (&self.document.layers[index], &self.document.tilesets);
        let is_missing = |id| layer.tileset_of(tilesets, id).is_some_and(|it| it.missing.is_some());
        tilesets.iter().any(|it| it.missing.is_some())
            && layer.distinct_ids().into_iter().any(is_missing)
    }

    pub(super) fn blocks_at(self, point: Vec2) -> bool {
        let layout = self.grid.layout();
        let Some(cell) = layout.cell_at(point).filter(|&it| layout.index_of(it).is_some()) else {
            return false;
        };
        self.blocks_in(cell)
    }

    fn blocks_in(self, cell: Cell) -> bool {
        self.grid.tile_with_stand_ins(cell).shape() != Shape::Empty
    }

    /// The cells of a layer whose tile is wanted.
    pub(super) fn cover_of_tiles(
        self,
        layer: &Layer,
        is_wanted: impl Fn(ArtTile) -> bool,
    ) -> Cover {
        let mut cover = Cover::default();
        for (cell, _) in layer.painted().filter(|&(_, tile)| is_wanted(tile)) {
            cover.cells += 1;
            cover.covered += usize::from(self.blocks_at(layer.layout.cell_bounds(cell).center));
        }
        cover
    }

    /// The cells under the boxes of some objects. An object is covered if its middle is.
    pub(super) fn cover_of_objects<'a>(self, objects: impl Iterator<Item = &'a Object>) -> Cover {
        let mut cover = Cover::default();
        for object in objects.filter(|object| !matches!(object.body, Body::Nothing)) {
            let CellRange { first, end } =
                CellRange::under(object.entity.aabb(), self.grid.layout());
            let [columns, rows] = [end.column - first.column, end.row - first.row];
            let cells = columns.max(1) as usize * rows.max(1) as usize;
            cover.cells += cells;
            cover.covered += if self.blocks_at(object.entity.position) { cells } else { 0 };
        }
        cover
    }

    /// The player's first spawn. An object that is alone in a layer named for the player counts too.
    pub(super) fn spawn(self) -> Option<Aabb> {
        let of_layers = self.document.object_layers.iter();
        let objects = of_layers.clone().flat_map(|layer| &layer.objects).map(|it| &it.entity);
        let named = objects.chain(&self.document.entities).find(|entity| entity.kind.is_spawn());
        let alone = of_layers.filter(|layer| layer.name.eq_ignore_ascii_case("player"));
        let alone = alone.filter_map(|layer| Some(&layer.objects.first()?.entity)).next();
        named.or(alone).map(|entity| entity.aabb())
    }

    /// Whether anything that blocks lies straight under a point.
    pub(super) fn has_floor_under(self, point: Vec2) -> bool {
        let layout = self.grid.layout();
        let Some(Cell { column, row }) = layout.cell_at(point) else { return true };
        (row.max(0)..layout.size()[1] as i32)
            .any(|row| self.blocks_at(layout.cell_bounds([column, row]).center))
    }

    /// Whether nearly all the cells of a layer of tiles are painted. An infinite map has no such cells.
    pub(super) fn fills_the_map(self, index: usize) -> bool {
        let layer = &self.document.layers[index];
        let painted = layer.cells.iter().filter(|tile| tile.id().is_some()).count();
        !layer.is_cropped && 5 * painted >= 4 * layer.layout.cell_count()
    }

    /// Whether a layer of tiles is something to stand on, or to walk over.
    pub(super) fn view_of(self, index: usize) -> View {
        let layer = &self.document.layers[index];
        let is_painted = |point| layer.layout.cell_at(point).is_some_and(|it| has_tile(layer, it));
        let spawn = self.spawn().map(|spawn| spawn.center);
        if self.fills_the_map(index) || spawn.is_some_and(is_painted) {
            return View::Above;
        }

        let (on_it, beside_it) = self.things_around(index);
        if (on_it >= 3 && on_it > 2 * beside_it) || self.is_walled_in(layer) {
            return View::Above;
        }
        let has_spawn_above =
            spawn.and_then(|spawn| layer.layout.cell_at(spawn)).is_some_and(|cell| {
                let rows = cell.row.max(0)..layer.layout.size()[1] as i32;
                rows.into_iter().any(|row| has_tile(layer, Cell::new(cell.column, row)))
            });
        if has_spawn_above || beside_it > 2 * on_it || is_mostly_low(layer) {
            View::Side
        } else {
            View::Unclear
        }
    }

    /// How many of the objects, and of the tiles in front of a layer, lie on its cells, and how many
    /// stand on top of those.
    fn things_around(self, index: usize) -> (usize, usize) {
        let layer = &self.document.layers[index];
        let mut cells = Vec::new();
        for object in self.document.object_layers.iter().flat_map(|it| &it.objects) {
            cells.extend(layer.layout.cell_at(object.entity.position));
        }
        let is_art = |other: &&Layer| other.role == Role::Art && other.visible;
        for other in self.document.layers[index + 1..].iter().filter(is_art) {
            let centers = other.painted().map(|(cell, _)| other.layout.cell_bounds(cell).center);
            cells.extend(centers.filter_map(|center| layer.layout.cell_at(center)));
        }
        cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
        cells.dedup();
        let on_it = cells.iter().filter(|&&cell| has_tile(layer, cell)).count();
        let stands =
            |&&cell: &&Cell| !has_tile(layer, cell) && has_tile(layer, shifted(cell, [0, 1]));
        // Each thing that stands on a floor has more above it, so this kind counts double.
        (on_it, 2 * cells.iter().filter(stands).count())
    }

    /// Whether nearly all of the layer's upper edge meets walls, as that of a room's floor does.
    pub(super) fn is_walled_in(self, layer: &Layer) -> bool {
        let (mut edges, mut walled) = (0, 0);
        for (cell, _) in layer.painted() {
            let above = shifted(cell, [0, -1]);
            if cell.row > 0 && !has_tile(layer, above) {
                let blocks = |cell| self.blocks_at(layer.layout.cell_bounds(cell).center);
                edges += 1;
                walled += usize::from(blocks(above) || blocks(cell));
            }
        }
        edges > 0 && 5 * walled >= 4 * edges
    }
}

fn has_tile(layer: &Layer, cell: Cell) -> bool {
    layer.tile(cell) != ArtTile::NONE
}

/// Whether the layer's lowest rows are mostly painted, and its top row is mostly sky.
fn is_mostly_low(layer: &Layer) -> bool {
    let [columns, rows] = layer.layout.size().map(|side| side as i32);
    let painted_in =
        |row| (0..columns).filter(|&column| has_tile(layer, Cell::new(column, row))).count();
    let half = columns as usize / 2;
    (rows - 2..rows).any(|row| painted_in(row) > half) && painted_in(0) < half
}
