//! Merges the layers and tilesets of many rooms, so that what they share is there only once.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use tilehit::{Cell, Layout, Vec2};

use super::Room;
use crate::error::Result;
use crate::import::budget::{Budgets, LEAST_LAYER_CELLS};
use crate::model::{CellRange, StitchedLayer, cells_between, moved, shifted, united};
use crate::{ArtTile, Decal, Layer, Level, Role, TileInfo, Tileset};

/// Removes from the level's tilesets what they know of tiles that no layer uses.
pub(super) fn drop_unused_tiles(level: &mut Level) {
    // Each entry is a tileset's index in the level, and the id of a tile in it.
    let mut used = HashSet::new();
    for layer in &level.layers {
        let tilesets = level.tilesets.get(layer.tilesets()).unwrap_or_default();
        for id in ids_to_keep(layer, tilesets) {
            // An id belongs to the last tileset that starts at or before it.
            let end = layer.tilesets.start + tilesets.partition_point(|set| set.first_id <= id);
            if let Some(index) = end.checked_sub(1) {
                used.insert((index, id));
            }
        }
    }
    for (index, tileset) in level.tilesets.iter_mut().enumerate() {
        tileset.tiles.retain(|&id, _| used.contains(&(index, id)));
    }
}

/// The ids that a layer uses, and those that it can get when a value of an IntGrid is changed.
fn ids_to_keep(layer: &Layer, tilesets: &[Tileset]) -> BTreeSet<u32> {
    let mut ids = layer.distinct_ids();
    for part in &layer.parts.0 {
        if let Some(generator) = &part.generator {
            ids.extend(generator.rules.tile_ids());
        } else if part.has_values {
            ids.extend(tilesets.iter().flat_map(|tileset| tileset.tiles.keys()));
        }
    }
    ids
}

/// Lets the level's tiles share their pixels with equal ones in `pictures`.
pub(super) fn share_pictures(level: &mut Level, pictures: &mut HashSet<Arc<[[u8; 4]]>>) {
    let tiles = level.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut());
    for image in tiles.filter_map(|info| info.image.as_mut()) {
        if let Some(known) = pictures.get(&image.pixels) {
            image.pixels = known.clone();
        } else {
            pictures.insert(image.pixels.clone());
        }
    }
}

/// The layers of several rooms that become one.
struct Group<'a> {
    layout: Layout,
    tilesets: Range<usize>,
    collides: bool,
    parts: Vec<Part<'a>>,
}

/// One room's layer.
struct Part<'a> {
    /// The index of the room among those that are stitched.
    room: usize,
    layer: &'a Layer,
    /// The layer's layout, moved to where its room is in the world.
    layout: Layout,
}

/// The merged art of the rooms that have been added so far.
#[derive(Default)]
pub(super) struct Art<'a> {
    /// The layers to be, from the back to the front.
    groups: Vec<Group<'a>>,
    tilesets: Vec<Tileset>,
    /// The ranges of `tilesets` that layers use.
    runs: Vec<Range<usize>>,
}

impl<'a> Art<'a> {
    pub(super) fn add(&mut self, room_index: usize, room: &'a Room) -> Result<()> {
        // A room's layers keep their order, so each may only join a group in front of the last one.
        let mut behind = 0;
        for (index, layer) in room.level.layers.iter().enumerate() {
            let tilesets =
                self.add_tilesets(room.level.tilesets.get(layer.tilesets()).unwrap_or_default());
            let layout = moved(&layer.layout, room.offset)?;
            let collides = room.level.source.collision_layers.contains(&index);
            let part = Part { room: room_index, layer, layout };
            if let Some((place, united_layout)) = self.group_to_join(&part, &tilesets, behind)? {
                let group = &mut self.groups[place];
                group.layout = united_layout;
                group.collides |= collides;
                group.parts.push(part);
                behind = place + 1;
            } else {
                self.groups.insert(behind, Group { layout, tilesets, collides, parts: vec![part] });
                behind += 1;
            }
        }
        Ok(())
    }

    /// Finds the first group from `start` on that a layer can join. Returns the group's index, and
    /// the layout that holds both.
    fn group_to_join(
        &self,
        part: &Part,
        tilesets: &Range<usize>,
        start: usize,
    ) -> Result<Option<(usize, Layout)>> {
        for (place, group) in self.groups.iter().enumerate().skip(start) {
            if group.tilesets == *tilesets
                && are_alike(group.parts[0].layer, part.layer)
                && let Some(layout) = united(&group.layout, &part.layout)
            {
                return Ok(Some((place, layout?)));
            }
        }
        Ok(None)
    }

    pub(super) fn put_into(self, level: &mut Level) -> Result<()> {
        let mut budgets = Budgets::default();
        for group in &self.groups {
            budgets.cells.spend((group.layout.cell_count() as u64).max(LEAST_LAYER_CELLS))?;
        }
        let places = self.groups.iter().enumerate().filter(|(_, group)| group.collides);
        level.source.collision_layers = places.map(|(place, _)| place).collect();
        level.layers = self.groups.iter().map(Group::to_layer).collect();
        // The groups have the order that each room's layers have.
        for (index, group) in self.groups.iter().enumerate() {
            let shared = group.shared_painted_cells(&level.layers[index]);
            for part in &group.parts {
                let layer = StitchedLayer {
                    index,
                    id: part.layer.id.0.clone(),
                    bounds: part.layout.bounds(),
                    own_tiles: Arc::new(group.tiles_of(part, &shared)),
                };
                level.source.rooms[part.room].layers.push(layer);
            }
        }
        level.tilesets = self.tilesets;
        Ok(())
    }

    /// Adds a layer's tilesets, unless another room has added the same ones. Returns their range.
    fn add_tilesets(&mut self, tilesets: &[Tileset]) -> Range<usize> {
        let fits = |run: &&Range<usize>| {
            run.len() == tilesets.len()
                && self.tilesets[(*run).clone()]
                    .iter()
                    .zip(tilesets)
                    .all(|(known, other)| is_same_tileset(known, other))
        };
        let Some(run) = self.runs.iter().find(fits).cloned() else {
            let run = self.tilesets.len()..self.tilesets.len() + tilesets.len();
            self.tilesets.extend_from_slice(tilesets);
            self.runs.push(run.clone());
            return run;
        };
        for (known, tileset) in self.tilesets[run.clone()].iter_mut().zip(tilesets) {
            for (&id, info) in &tileset.tiles {
                known.tiles.entry(id).or_insert_with(|| info.clone());
            }
        }
        run
    }
}

/// Each room keeps only the tiles that it uses, so only the tiles that both have are compared.
fn is_same_tileset(known: &Tileset, other: &Tileset) -> bool {
    let span = |tileset: &Tileset| (tileset.first_id, tileset.end_id, tileset.offset);
    let agrees = |(id, info): (&u32, &TileInfo)| {
        known.tiles.get(id).is_none_or(|known| is_same_tile(known, info))
    };
    known.name == other.name && span(known) == span(other) && other.tiles.iter().all(agrees)
}

/// Maps with tilesets or rules of their own can give one picture different data. Only the rooms that collide by
/// a tile trace it, so that difference doesn't count.
fn is_same_tile(known: &TileInfo, other: &TileInfo) -> bool {
    let has_same_data = (&known.names, &known.properties) == (&other.names, &other.properties);
    let is_traced = known.is_traced.0 || other.is_traced.0;
    let has_same_collision =
        (known.collision, &known.outlines) == (other.collision, &other.outlines);
    known.image == other.image
        && has_same_data
        && (is_traced || has_same_collision)
        && (known.is_assigned, known.is_told.0) == (other.is_assigned, other.is_told.0)
}

fn are_alike(layer: &Layer, other: &Layer) -> bool {
    let look = |layer: &Layer| {
        (
            layer.role,
            layer.meaning.0,
            layer.visible,
            layer.opacity,
            layer.scale,
            layer.draws_backwards,
            layer.has_parallax,
            layer.is_cropped,
        )
    };
    layer.role != Role::Picture && layer.name == other.name && look(layer) == look(other)
}

impl Group<'_> {
    /// The cells of the united layer that are a part's.
    fn cells_of(&self, part: &Part) -> CellRange {
        let start = cells_between(&self.layout, &part.layout).unwrap_or_default();
        CellRange::all(&part.layout).shifted(start)
    }

    /// The cells that several parts have, and that are painted in `whole`, the united layer.
    fn shared_painted_cells(&self, whole: &Layer) -> HashSet<Cell> {
        let shared = CellRange::shared_by(self.parts.iter().map(|part| self.cells_of(part)));
        let is_painted = |&cell: &Cell| {
            whole.tile(cell) != ArtTile::NONE || whole.decals_in(cell).next().is_some()
        };
        shared.into_iter().filter(is_painted).collect()
    }

    /// What a part has in those of some cells of the united layer that are its own.
    fn tiles_of(
        &self,
        part: &Part,
        cells: &HashSet<Cell>,
    ) -> BTreeMap<Cell, (ArtTile, Vec<Decal>)> {
        let mut tiles = BTreeMap::new();
        if cells.is_empty() {
            return tiles;
        }
        for (cell, own_cell) in self.cells_of(part).cells().zip(part.layout.cells()) {
            if cells.contains(&cell) {
                let decals = part.layer.decals_in(own_cell).map(|decal| Decal { cell, ..decal });
                tiles.insert(cell, (part.layer.tile(own_cell), decals.collect()));
            }
        }
        tiles
    }

    fn to_layer(&self) -> Layer {
        let first = self.parts[0].layer;
        let mut whole = Layer {
            name: first.name.clone(),
            // Each map of a world numbers its own layers.
            id: Default::default(),
            group: Default::default(),
            layout: self.layout,
            cells: vec![ArtTile::NONE; self.layout.cell_count()].into(),
            scenery: first.scenery.clone(),
            decals: Vec::new(),
            parts: Default::default(),
            tilesets: self.tilesets.clone(),
            ..*first
        };
        for Part { layer, layout, .. } in &self.parts {
            let start = cells_between(&self.layout, layout).unwrap_or_default();
            whole.parts.0.extend(layer.parts.0.iter().map(|part| part.shifted(start)));
            for (cell, tile) in layer.painted() {
                let cell = shifted(cell, start);
                // Where rooms overlap, the later one is drawn over the other.
                if whole.tile(cell) == ArtTile::NONE {
                    whole.set(cell, tile);
                } else {
                    whole.decals.push(Decal { cell, offset: Vec2::ZERO, tile, opacity: 1.0 });
                }
            }
            for decal in &layer.decals {
                whole.decals.push(Decal { cell: shifted(decal.cell, start), ..*decal });
            }
        }
        whole.decals.sort_by_key(|decal| (decal.cell.row, decal.cell.column));
        whole
    }
}
