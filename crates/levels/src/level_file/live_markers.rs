//! Makes the values of an LDtk level follow its collision at once, and its generated art those. The
//! editor does so after each edit. A save or a merge does the same for whatever is left to do.

use std::collections::HashMap;

use tilehit::{Cell, Tile};

use super::marker_choice::{
    Marker, MarkerLayer, UsageCounts, count_usages, kind_or_own_stand_in, marker_for,
};
use crate::generated::{LayerCell, changed_sources, follow_values};
use crate::import::collision::own_collision;
use crate::model::{CellCollision, Like, shifted};
use crate::{ArtTile, Flips, Level};

/// Chooses the markers of one level. It holds until the level's size, layers or tilesets change.
#[derive(Debug, Default)]
pub struct LiveMarkers {
    layers: Vec<MarkerLayer>,
    usages: UsageCounts,
    by_kind: HashMap<Tile, Option<Marker>>,
}

impl LiveMarkers {
    /// Goes by how a level uses its markers now. `None` if its markers follow only on saving.
    pub fn of(level: &Level) -> Option<Self> {
        level.has_live_markers().then(|| Self::by_usage_in(level, level))
    }

    fn by_usage_in(base: &Level, level: &Level) -> Self {
        Self { layers: MarkerLayer::all_of(level), usages: count_usages(base), ..Self::default() }
    }

    /// The markers that must change to stand for the collision of a cell of the grid. A marker that
    /// does so already stays, since its value may mean more to a game.
    pub fn changes_for(&mut self, level: &Level, cell: Cell) -> Vec<(LayerCell, ArtTile)> {
        let kind = own_collision(level, cell).tile;
        let marked = self.marked_kind(level, cell);
        let fits = marked == Some(kind) || marked == Some(kind_or_own_stand_in(level, cell));
        let marker = if fits { None } else { self.marker_in(level, cell, kind) };
        // If no marker stands for this kind, the one that is there stays, and the sidecar overrules it.
        let keeps_markers = fits || (marker.is_none() && kind != Tile::EMPTY);
        let mut changes = Vec::new();
        for layer in &self.layers {
            let own = shifted(cell, layer.offset);
            let tile =
                marker.filter(|it| it.layer == layer.index).map_or(ArtTile::NONE, |it| it.tile);
            let held = as_held(level, *layer, cell);
            // A value that gives no collision is a decoration, and only a new marker takes its place.
            let is_decoration =
                tile == ArtTile::NONE && kind_of(level, *layer, held) == Tile::EMPTY;
            let is_kept =
                (keeps_markers || is_decoration) && level.layers[layer.index].has_part_at(own);
            let tile = if is_kept { held } else { tile };
            if layer.tile(level, cell) != tile {
                changes.push(((layer.index, own), tile));
            }
        }
        changes
    }

    /// The collision that a cell's markers stand for. `None` if one is in a layer that the cell's
    /// room doesn't have.
    fn marked_kind(&self, level: &Level, cell: Cell) -> Option<Tile> {
        let mut kind = Tile::EMPTY;
        for markers in &self.layers {
            let (layer, tile) = (&level.layers[markers.index], as_held(level, *markers, cell));
            if tile == ArtTile::NONE {
                continue;
            }
            if !layer.has_part_at(shifted(cell, markers.offset)) {
                return None;
            }
            kind = kind.union(kind_of(level, *markers, tile));
        }
        Some(kind)
    }

    fn marker_in(&mut self, level: &Level, cell: Cell, kind: Tile) -> Option<Marker> {
        let (layers, usages) = (&self.layers, &self.usages);
        let entry = self.by_kind.entry(kind);
        let marker = (*entry.or_insert_with(|| marker_for(kind, level, layers, usages)))?;
        // Stitching can make several layers of one name, each with some of the rooms.
        let in_room = layers.iter().find(|it| {
            let layer = &level.layers[it.index];
            layer.name == level.layers[marker.layer].name
                && layer.has_part_at(shifted(cell, it.offset))
        })?;
        Some(Marker { layer: in_room.index, ..marker })
    }
}

/// The collision that one marker stands for.
fn kind_of(level: &Level, markers: MarkerLayer, tile: ArtTile) -> Tile {
    let layer = &level.layers[markers.index];
    level.collision_of(layer, tile).unwrap_or(layer.meaning.0.kind())
}

/// A cell's marker as its file can hold it. A value that was mirrored with a selection has no flips.
fn as_held(level: &Level, markers: MarkerLayer, cell: Cell) -> ArtTile {
    let tile = markers.tile(level, cell);
    match tile.id() {
        Some(value) if level.layers[markers.index].has_values() => {
            ArtTile::new(value, Flips::default())
        }
        _ => tile,
    }
}

/// Makes an LDtk level's values and generated art follow all that was edited since `base`. Nothing
/// changes in any other level, or if they have followed already.
pub fn follow_edits(base: &Level, level: &mut Level) {
    if !level.has_live_markers() || base.grid.layout() != level.grid.layout() {
        return;
    }
    let mut markers = LiveMarkers::by_usage_in(base, level);
    let is_edited = |&cell: &Cell| {
        !CellCollision::of(&level.grid, cell).is_like(&CellCollision::of(&base.grid, cell))
    };
    let mut cells: Vec<Cell> = level.grid.layout().cells().filter(is_edited).collect();
    for (index, own) in changed_sources(base, level) {
        if let Some(layer) = markers.layers.iter().find(|layer| layer.index == index) {
            cells.push(shifted(own, layer.offset.map(i32::saturating_neg)));
        }
    }
    for cell in cells {
        for ((index, own), tile) in markers.changes_for(level, cell) {
            level.layers[index].set(own, tile);
        }
    }
    follow_values(base, level);
}
