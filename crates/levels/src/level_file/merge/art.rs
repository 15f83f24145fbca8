//! Merging the list of layers, and the tiles that are painted in each.

use std::collections::BTreeMap;

use tilehit::{Cell, Tile};

use super::merger::{Keep, Merger};
use crate::generated::{differing_cells, follow_values, redo_cells};
use crate::model::{CellRange, LayerId, LayerPart, Like, Renumbering, Uncompared, shifted};
use crate::{ArtTile, Decal, Layer, Level, Role};

impl Merger<'_> {
    /// Adds and removes the layers that we have, and merges their order.
    pub(super) fn merge_layer_list(&mut self) {
        self.remove_undone_layers();
        let layers = &self.ours.layers;
        let of_tiles: Vec<usize> = (0..layers.len()).filter(|&it| layers[it].has_cells()).collect();
        let lacking = self.ours.layers_beyond(&self.merged.level);
        for &index in &lacking {
            self.add_layer_if_needed(index, &of_tiles);
        }
        self.reorder_layers(&of_tiles, &lacking);
    }

    /// A layer that undoing has taken from us goes. If they have painted in it, that is a conflict.
    fn remove_undone_layers(&mut self) {
        if self.merged.level.abilities().change_layers.require().is_err() {
            return;
        }
        let mut undone: BTreeMap<usize, bool> = BTreeMap::new();
        for base in self.bases.both() {
            for index in base.layers_beyond(self.ours) {
                let Some(theirs) = base.matching_layer(index, &self.merged.level) else { continue };
                let layer = &self.merged.level.layers[theirs];
                *undone.entry(theirs).or_default() |= layer.cells == base.layers[index].cells;
            }
        }
        for (index, is_untouched) in undone.into_iter().rev() {
            if !is_untouched {
                self.merged.conflicts += 1;
            }
            if is_untouched || self.keep == Keep::Mine {
                self.merged.level.remove_layer(index);
                self.merged.edits += 1;
            }
        }
    }

    /// A layer that they have deleted and we have painted in is a conflict. If ours stays, it is whole.
    fn add_layer_if_needed(&mut self, index: usize, our_layers: &[usize]) {
        let (ours, as_read) = (self.ours, self.bases.as_read);
        let layer = &ours.layers[index];
        if !ours.rooms().is_empty() {
            return;
        }
        if let Some(old) = ours.matching_layer(index, as_read) {
            if layer.cells_changed_since(Some(&as_read.layers[old])).is_empty() {
                return;
            }
            self.merged.conflicts += 1;
            if self.keep == Keep::Theirs {
                return;
            }
        }
        let theirs = &mut self.merged.level;
        let with_same_tilesets = our_layers
            .iter()
            .filter(|&&other| ours.layers[other].tilesets == layer.tilesets)
            .find_map(|&other| ours.matching_layer(other, theirs));
        let like = with_same_tilesets.or_else(|| layer_with_tilesets_of(layer, ours, theirs));
        let Some(like) = like else { return };
        if matches!(layer.id.0, LayerId::InFile(_)) || ours.matching_layer(index, as_read).is_some()
        {
            if theirs.abilities().change_layers.require().is_ok() {
                self.restore_layer(index, like);
            }
        } else if let Ok(added) = theirs.add_layer(&layer.name, like) {
            // The layer keeps its id, unless they have given that to one of their own.
            let keeps_its_id = match (&layer.id.0, &theirs.layers[added].id.0) {
                (LayerId::Reserved(own), LayerId::Reserved(next)) => own > next,
                (_, given) => matches!(given, LayerId::InFile(_)),
            };
            if keeps_its_id {
                theirs.layers[added].id = layer.id.clone();
            }
            self.merged.edits += 1;
        }
    }

    /// Puts one of our layers into their version as it is, beside the layers that it has beside it in
    /// ours. It gets the tilesets of their layer `like`.
    fn restore_layer(&mut self, index: usize, like: usize) {
        let (ours, theirs) = (self.ours, &self.merged.level);
        let own = &ours.layers[index];
        let behind = (0..index).rev().find_map(|other| ours.matching_layer(other, theirs));
        let in_its_group = |other: &usize| ours.layers[*other].group.0 == own.group.0;
        let sibling = (0..ours.layers.len())
            .filter(in_its_group)
            .find_map(|it| ours.matching_layer(it, theirs));
        let mut layer = Layer {
            group: Uncompared(
                sibling.map_or(usize::MAX - 1 - index, |it| theirs.layers[it].group.0),
            ),
            tilesets: theirs.layers[like].tilesets(),
            ..own.clone()
        };
        if own.layout == *ours.grid.layout() {
            layer.layout = *theirs.grid.layout();
        }
        layer.cells = vec![ArtTile::NONE; layer.layout.cell_count()].into();
        let mut renumbering = Renumbering::between((ours, own), (theirs, &theirs.layers[like]));
        for (cell, tile) in own.painted() {
            if let Some(cell) = self.their_cell(cell, &own.layout, &layer.layout) {
                layer.set(cell, renumbering.of(tile).unwrap_or_default());
            }
        }
        let collides = ours.source.collision_layers.contains(&index);
        // The pictures that lie right behind it in ours do so in theirs too.
        let is_picture = |layer: &&Layer| !layer.has_cells();
        let pictures = ours.layers[..index].iter().rev().take_while(is_picture).count();
        let mut place = behind.map_or(0, |it| it + 1);
        place += theirs.layers[place..].iter().take_while(is_picture).take(pictures).count();
        self.merged.edits += 1 + layer.painted().count();
        self.merged.level.insert_layer(place, layer, collides);
    }

    /// Of any two layers, the one in front is as we have it if we have changed that, and else as they do.
    /// If that gives no one order, it is a conflict. `lacking` are our layers that their version lacked.
    fn reorder_layers(&mut self, our_layers: &[usize], lacking: &[usize]) {
        let ours = self.ours;
        let places = |level: &Level| -> Vec<Option<usize>> {
            (0..ours.layers.len()).map(|index| ours.matching_layer(index, level)).collect()
        };
        let (in_bases, in_theirs) = (self.bases.both().map(places), places(&self.merged.level));
        let mut order = our_layers.to_vec();
        order.retain(|&index| in_theirs[index].is_some());
        if order.iter().map(|&index| in_theirs[index]).is_sorted() {
            return;
        }
        let is_behind = |first: usize, second: usize| {
            let is_changed = |base: &Vec<Option<usize>>| {
                base[first].zip(base[second]).is_some_and(|(a, b)| (a < b) != (first < second))
            };
            let is_ours = lacking.contains(&first)
                || lacking.contains(&second)
                || in_bases.iter().any(is_changed);
            if is_ours { first < second } else { in_theirs[first] < in_theirs[second] }
        };
        let rank_of = |index: usize| order.iter().filter(|&&other| is_behind(other, index)).count();
        let mut ranked: Vec<_> = order.iter().map(|&index| (rank_of(index), index)).collect();
        ranked.sort_unstable();
        if ranked.iter().enumerate().all(|(place, &(rank, _))| place == rank) {
            order = ranked.into_iter().map(|(_, index)| index).collect();
        } else {
            self.merged.conflicts += 1;
            if self.keep == Keep::Theirs {
                return;
            }
        }
        let places_in = |theirs: &Level| -> Vec<usize> {
            order.iter().filter_map(|&index| ours.matching_layer(index, theirs)).collect()
        };
        // Our layers swap among the places that they have, so layers that only they have stay put.
        let mut places = places_in(&self.merged.level);
        places.sort_unstable();
        let (mut reordered, mut swaps) = (self.merged.level.clone(), 0);
        for (rank, wanted) in places.into_iter().enumerate() {
            let now = places_in(&reordered)[rank];
            if now == wanted {
                continue;
            }
            // A layer can't leave a group of theirs, and half of the swaps would give nobody's order.
            if reordered.swap_layers(wanted, now).is_err() {
                return self.note_dropped_edit();
            }
            swaps += 1;
        }
        self.merged.level = reordered;
        self.merged.edits += swaps;
    }

    pub(super) fn merge_tiles_of_layer(&mut self, index: usize) {
        let layer = &self.ours.layers[index];
        // Neither has changes of its own. A layer with rules follows the merged values, and a
        // backdrop can't be painted.
        if layer.has_rules() || layer.is_backdrop() {
            return;
        }
        let old_layers = self.bases.both().map(|base| {
            self.ours.matching_layer(index, base).map(|old_index| &base.layers[old_index])
        });
        let range = self.cells_to_merge(&layer.layout);
        let mut changed = layer.cells_changed_within(range, old_layers[0]);
        if !std::ptr::eq(self.bases.as_read, self.bases.as_saved) {
            changed.extend(layer.cells_changed_within(range, old_layers[1]));
            changed.sort_unstable();
            changed.dedup();
        }

        let their_tilesets = self.their_tilesets;
        let mut renumberings = BTreeMap::new();
        for cell in changed {
            let their_layer = self.their_layer_at(index, cell);
            let their_layout = |index: usize| &self.merged.level.layers[index].layout;
            let their_cell =
                their_layer.and_then(|it| self.their_cell(cell, &layer.layout, their_layout(it)));
            let painted = self.collision_painted_with(layer, cell);
            let (Some(their_index), Some(their_cell)) = (their_layer, their_cell) else {
                if painted.is_none() {
                    self.note_dropped_edit();
                }
                continue;
            };
            let renumbering = renumberings.entry(their_index).or_insert_with(|| {
                let theirs = (their_tilesets?, &self.merged.level.layers[their_index]);
                Some(Renumbering::between((self.ours, layer), theirs))
            });
            let mut renumbered = |tile| renumbering.as_mut().map_or(Some(tile), |it| it.of(tile));
            let Some(ours) = Stack::of(layer, cell).renumbered(&mut renumbered) else {
                self.note_dropped_edit();
                continue;
            };
            let old = old_layers.map(|old| {
                Stack::of_old(old, layer, cell).renumbered(&mut renumbered).unwrap_or_default()
            });
            let theirs = Stack::of(&self.merged.level.layers[their_index], their_cell);
            let takes_ours = match painted {
                // The collision has been merged. A value of theirs stays if it fits that. A missing one
                // is an edit of its own, since a sidecar may have given their cell the collision.
                Some(kind) if self.room.is_none() => {
                    let is_missing = theirs == Stack::default() && ours != theirs;
                    let is_our_kind = self.merged_kind(their_index, their_cell) == Some(kind);
                    if is_our_kind && is_missing {
                        self.merged.edits += 1;
                    }
                    is_our_kind && (is_missing || old.contains(&theirs))
                }
                // Saving may have chosen another marker than the level has, or left out its flips.
                _ if layer.role == Role::Collision
                    && ours == old[1]
                    && !old.contains(&theirs)
                    && self.room.is_none()
                    && self.merged_kind(their_index, their_cell)
                        == kind_under(self.ours, layer, cell) =>
                {
                    false
                }
                _ => self.ours_wins(&old, &ours, &theirs),
            };
            if takes_ours {
                let decals = layer.decals_in(cell).zip(&ours.decals);
                let merged = &mut self.merged.level.layers[their_index];
                merged.set(their_cell, ours.tile);
                merged.set_decals(their_cell, decals.map(|(decal, &tile)| Decal { tile, ..decal }));
            }
        }
    }

    /// The collision that we have changed along with a cell of a layer, if that is a live marker.
    fn collision_painted_with(&self, layer: &Layer, cell: Cell) -> Option<Tile> {
        if layer.role != Role::Collision || layer.parts.0.is_empty() {
            return None;
        }
        let ours = kind_under(self.ours, layer, cell)?;
        let is_changed = |base: &Level| kind_under(base, layer, cell) != Some(ours);
        self.bases.both().into_iter().any(is_changed).then_some(ours)
    }

    fn merged_kind(&self, layer: usize, cell: Cell) -> Option<Tile> {
        kind_under(&self.merged.level, &self.merged.level.layers[layer], cell)
    }

    /// Works out again the generated cells that we have worked out again. If their tiles were out of
    /// date, an edit has changed them even if it has left the values as they were.
    pub(super) fn renew_generated_cells(&mut self) {
        let base = self.bases.as_read;
        for (index, layer) in self.ours.layers.iter().enumerate().filter(|(_, it)| it.has_rules()) {
            let old = self.ours.matching_layer(index, base).map(|old| &base.layers[old]);
            let (Some(old), Some(their_index)) = (old, self.their_layer(index)) else { continue };
            let theirs = &self.merged.level.layers[their_index];
            if old.layout != layer.layout || !theirs.has_rules() {
                continue;
            }
            let cells = differing_cells(old, layer, CellRange::all(&layer.layout)).into_iter();
            let cells = cells.filter_map(|it| self.their_cell(it, &layer.layout, &theirs.layout));
            let cells = cells.collect();
            if redo_cells(&mut self.merged.level, their_index, cells) {
                self.merged.edits += 1;
            }
        }
    }

    /// Makes a room's generated layers follow its merged values. Its tiles may also lie in the next
    /// room, so the cells that an edit there has made us work out again are worked out here too.
    pub(super) fn generate_art_of_room(&mut self, unedited: &Level) {
        follow_values(unedited, &mut self.merged.level);
        let base = self.bases.as_read;
        for (index, layer) in self.ours.layers.iter().enumerate() {
            let Some(old) = self.ours.matching_layer(index, base) else { continue };
            for (own_index, own) in unedited.layers.iter().enumerate() {
                let Some(own @ LayerPart { generator: Some(generator), .. }) = own.parts.0.first()
                else {
                    continue;
                };
                let is_it = |part: &&LayerPart| {
                    (part.room, part.uid) == (own.room, own.uid) && part.generator.is_some()
                };
                let Some(part) = layer.parts.0.iter().find(is_it) else { continue };
                let window = part.cells.grown_by(generator.rules.spread);
                let cells = differing_cells(&base.layers[old], layer, window);
                let cells = cells.into_iter().map(|cell| part.in_room(cell)).collect();
                if redo_cells(&mut self.merged.level, own_index, cells) {
                    self.merged.edits += 1;
                }
            }
        }
    }

    fn their_layer(&self, our_index: usize) -> Option<usize> {
        if self.room.is_none() {
            return self.ours.matching_layer(our_index, &self.merged.level);
        }
        let in_world = self.ours.matching_layer(our_index, self.bases.as_read)?;
        self.layers_of_room.iter().position(|layer| layer.index == in_world)
    }

    fn their_layer_at(&self, our_index: usize, cell: Cell) -> Option<usize> {
        if self.room.is_some() || self.ours.rooms().is_empty() {
            return self.their_layer(our_index);
        }
        let bounds = self.ours.layers[our_index].layout.cell_bounds(cell);
        self.ours.matching_layer_at(our_index, bounds, &self.merged.level)
    }
}

/// A layer of tiles in their version that has a tileset of the same name as one of our layer's.
fn layer_with_tilesets_of(layer: &Layer, ours: &Level, theirs: &Level) -> Option<usize> {
    let is_ours = |name: &str| layer.tilesets().any(|index| ours.tilesets[index].name == name);
    theirs.layers.iter().position(|other| {
        other.has_cells() && other.tilesets().any(|index| is_ours(&theirs.tilesets[index].name))
    })
}

/// The tile of a level's grid in the place of a cell of a layer.
fn kind_under(level: &Level, layer: &Layer, cell: Cell) -> Option<Tile> {
    let in_grid = level.grid.layout().cell_at(layer.layout.cell_bounds(cell).center)?;
    Some(level.grid.tile(in_grid))
}

/// All the tiles in one cell of a layer.
#[derive(Default, PartialEq)]
struct Stack {
    tile: ArtTile,
    decals: Vec<ArtTile>,
}

impl Stack {
    fn of(layer: &Layer, cell: Cell) -> Self {
        Self { tile: layer.tile(cell), decals: layer.decals_in(cell).map(|it| it.tile).collect() }
    }

    /// The stack that an older version of a layer has in the place of one of the layer's cells.
    fn of_old(old: Option<&Layer>, layer: &Layer, cell: Cell) -> Self {
        let Some(old) = old else { return Self::default() };
        match old.offset_from(&layer.layout) {
            Some(offset) => Self::of(old, shifted(cell, offset)),
            None => Self::default(),
        }
    }

    /// `None` if one of the tiles has no new id.
    fn renumbered(self, mut new_tile: impl FnMut(ArtTile) -> Option<ArtTile>) -> Option<Self> {
        let decals = self.decals.into_iter().map(&mut new_tile).collect::<Option<_>>()?;
        Some(Self { tile: new_tile(self.tile)?, decals })
    }
}

impl Like for Stack {
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}
