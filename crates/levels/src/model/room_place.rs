//! What a stitched world remembers of each of its rooms, so that an edit can be derived and saved as
//! if that room were open alone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tilehit::{Aabb, Cell, Layout, Vec2};

use super::{
    ArtTile, CellCollision, CellRange, Decal, Entity, LayerId, Level, LevelId, Like, Meaning,
    Topic, split_id,
};

/// One of the levels in a stitched one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomPlace {
    /// Its name.
    pub name: String,
    /// The part of the world that it takes up.
    pub bounds: Aabb,
    /// The part that its own grid covers. That of an infinite map may be another.
    pub(crate) grid_bounds: Aabb,
    pub(crate) id: LevelId,
    /// What the ids of its entities start with, in a Tiled world.
    pub(crate) id_prefix: String,
    /// What each of the room's own layers has become.
    pub(crate) layers: Vec<StitchedLayer>,
    /// Which of the world's fixed outlines are this room's.
    pub(crate) fixed_outlines: Range<usize>,
    /// The room's part in the cells that another room has too. A cell is left out if the room's art
    /// and objects alone give that part.
    pub(crate) shared_cells: Arc<BTreeMap<Cell, SharedCell>>,
    /// These two are as in the room's own [`Source`](crate::Source), since each map may have rules of its own.
    pub(crate) told: Arc<[(Topic, Meaning)]>,
    pub(crate) object_layers: Arc<[(String, Meaning)]>,
}

/// A layer of a room, as a part of one of the stitched level's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StitchedLayer {
    /// The index of the stitched level's layer.
    pub(crate) index: usize,
    /// The id that the layer has in its room.
    pub(crate) id: LayerId,
    /// The part of the world that the room's layer covers.
    pub(crate) bounds: Aabb,
    /// The room's own tile and decals in each painted cell that another room's layer has too. The
    /// stitched layer has those of all the rooms there.
    pub(crate) own_tiles: Arc<BTreeMap<Cell, (ArtTile, Vec<Decal>)>>,
}

/// One room's collision, as it was read, in a cell that another room has too.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SharedCell {
    pub(crate) whole: CellCollision,
    /// What lay under the room's loose shapes, such as a marker's wall or a hazard from a rules file.
    pub(crate) own: CellCollision,
    pub(crate) of_shapes: CellCollision,
    /// What the rest of the room's art gave.
    pub(crate) of_art: CellCollision,
}

/// The room that an entity of a world was read from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HomeRoom {
    /// The room's [key](RoomPlace::key).
    pub(crate) room: Arc<str>,
    /// Where the entity lay, from the room's corner.
    position: Vec2,
}

impl RoomPlace {
    /// Whether a point is in it. It owns its left and top edges.
    pub fn contains(&self, point: Vec2) -> bool {
        has_point(self.bounds, point)
    }

    /// Whether an entity's id is from this room's map, in a Tiled world.
    pub(crate) fn has_id(&self, id: &str) -> bool {
        !self.id_prefix.is_empty() && split_id(id).is_some_and(|(map, _)| map == self.id_prefix)
    }

    /// The cells of the world's grid that the room's own grid has.
    pub(crate) fn cells(&self, grid: &Layout) -> CellRange {
        cells_within(self.grid_bounds, grid)
    }

    /// Makes entities remember that they were read from this room, and where.
    pub(crate) fn adopt(&self, entities: &mut [Entity]) {
        let room: Arc<str> = self.key().into();
        for entity in entities {
            let position = entity.position - self.bounds.min();
            entity.origin.0.home = Some(HomeRoom { room: room.clone(), position });
        }
    }

    /// Whether an entity was read from this room.
    pub(crate) fn is_home_of(&self, entity: &Entity) -> bool {
        entity.origin.0.home.as_ref().is_some_and(|home| *home.room == *self.key())
    }

    /// What tells the room from the others in any version of its world.
    fn key(&self) -> &str {
        if self.id_prefix.is_empty() {
            self.id.best().unwrap_or(&self.name)
        } else {
            &self.id_prefix
        }
    }
}

impl StitchedLayer {
    /// The cells of the stitched layer, which has this layout, that are the room's.
    pub(crate) fn cells(&self, layout: &Layout) -> CellRange {
        cells_within(self.bounds, layout)
    }
}

impl Level {
    /// The index of the room that a point is in, or else of the nearest room.
    pub(crate) fn room_for(&self, point: Vec2) -> Option<usize> {
        let distance = |room: &RoomPlace| {
            let (min, max) = (room.bounds.min(), room.bounds.max());
            let nearest = Vec2::new(point.x.clamp(min.x, max.x), point.y.clamp(min.y, max.y));
            (point - nearest).length()
        };
        let rooms = self.rooms();
        let nearest = || {
            (0..rooms.len()).min_by(|&a, &b| distance(&rooms[a]).total_cmp(&distance(&rooms[b])))
        };
        rooms.iter().position(|room| room.contains(point)).or_else(nearest)
    }

    /// The index of the room that an entity belongs to. An entity stays in the room that it was read
    /// from, even if it lies outside that, unless it was moved into another. A new one is in the
    /// nearest room.
    pub(crate) fn room_of(&self, entity: &Entity) -> Option<usize> {
        let rooms = self.rooms();
        if let Some(map) = rooms.iter().position(|room| room.has_id(&entity.id)) {
            return Some(map);
        }
        let nearest = self.room_for(entity.position)?;
        let Some(home) = &entity.origin.0.home else { return Some(nearest) };
        let Some(index) = rooms.iter().position(|room| *room.key() == *home.room) else {
            return Some(nearest);
        };
        let has_left = !(entity.position - rooms[index].bounds.min()).is_like(&home.position)
            && !rooms[index].contains(entity.position)
            && rooms[nearest].contains(entity.position);
        Some(if has_left { nearest } else { index })
    }

    /// The rooms whose own grids have a cell of the world's.
    pub(crate) fn rooms_with(&self, cell: Cell) -> impl Iterator<Item = &RoomPlace> {
        let center = self.grid.layout().cell_bounds(cell).center;
        self.rooms().iter().filter(move |room| has_point(room.grid_bounds, center))
    }

    /// The rooms whose part of a layer has the place of a cell.
    pub(crate) fn rooms_with_layer_at(
        &self,
        layer: usize,
        cell: Aabb,
    ) -> impl Iterator<Item = &RoomPlace> {
        let has_it =
            move |it: &StitchedLayer| it.index == layer && has_point(it.bounds, cell.center);
        self.rooms().iter().filter(move |room| room.layers.iter().any(has_it))
    }

    /// Whether a cell of the grid is in several rooms.
    pub(crate) fn is_shared(&self, cell: Cell) -> bool {
        self.rooms_with(cell).nth(1).is_some()
    }

    /// The cells of the grid that are in several rooms, row by row.
    pub(crate) fn shared_cells(&self) -> Vec<Cell> {
        let layout = self.grid.layout();
        CellRange::shared_by(self.rooms().iter().map(|room| room.cells(layout)))
    }

    /// False for a single level, and for a world from a backup whose files no longer fit it.
    pub(crate) fn knows_its_rooms(&self) -> bool {
        self.rooms().iter().any(|room| !room.layers.is_empty() || !room.fixed_outlines.is_empty())
            || (!self.rooms().is_empty() && self.layers.is_empty())
    }

    /// Makes a cell of a layer the same for all the rooms that have it.
    pub(crate) fn forget_own_tiles(&mut self, layer: usize, cell: Cell) {
        for part in self.source.rooms.iter_mut().flat_map(|room| &mut room.layers) {
            if part.index == layer && part.own_tiles.contains_key(&cell) {
                Arc::make_mut(&mut part.own_tiles).remove(&cell);
            }
        }
    }
}

/// A box owns its left and top edges.
pub(crate) fn has_point(bounds: Aabb, Vec2 { x, y }: Vec2) -> bool {
    let (min, max) = (bounds.min(), bounds.max());
    (min.x..max.x).contains(&x) && (min.y..max.y).contains(&y)
}

/// The cells that a box consists of. The box is shrunk first, so that rounding adds none.
fn cells_within(bounds: Aabb, layout: &Layout) -> CellRange {
    CellRange::under(Aabb::new(bounds.center, bounds.size - layout.tile_size() * 0.5), layout)
}
