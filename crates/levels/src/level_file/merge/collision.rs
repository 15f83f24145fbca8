//! Merging the collision of cells, DDNet's tiles, and what decides where collision comes from.

use std::collections::BTreeSet;

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Outline, Tile};

use super::merger::Merger;
use crate::error::Result;
use crate::import::collision::{
    Derivation, note_cells_under_shapes, own_collision, set_under_shapes,
};
use crate::model::{CellCollision, Like, Renumbering, cells_between, shifted};
use crate::rules::overrides::TilesetName;
use crate::{Level, TileInfo, Tileset};

impl Merger<'_> {
    pub(super) fn merge_cell_collision(&mut self) {
        let (our_layout, their_layout) =
            (self.ours.grid.layout(), *self.merged.level.grid.layout());
        let bases = self.bases.both().map(|base| {
            (&base.grid, cells_between(base.grid.layout(), our_layout).unwrap_or_default())
        });
        for cell in self.cells_to_merge(our_layout).cells() {
            let ours = CellCollision::of(&self.ours.grid, cell);
            let old = bases.map(|(grid, offset)| CellCollision::of(grid, shifted(cell, offset)));
            if old.iter().all(|old| old.is_like(&ours)) {
                continue;
            }
            let Some(their_cell) = self.their_cell(cell, our_layout, &their_layout) else {
                self.note_dropped_edit();
                continue;
            };
            let offset = their_layout.cell_corner(their_cell) - our_layout.cell_corner(cell);
            let (old, ours) = (old.map(|old| old.moved(offset)), ours.moved(offset));
            let theirs = CellCollision::of(&self.merged.level.grid, their_cell);
            if self.ours_wins(&old, &ours, &theirs) {
                ours.put(&mut self.merged.level.grid, their_cell);
            }
        }
    }

    /// Carries over the own collision of the cells that large tiles and tile objects cover, where we
    /// have changed that.
    pub(super) fn merge_cells_under_shapes(&mut self) -> Result<()> {
        if self.ours.under_shapes.0.is_empty() {
            return Ok(());
        }
        let mut base = self.bases.as_read.clone();
        note_cells_under_shapes(&mut base)?;
        let (our_layout, their_layout) =
            (self.ours.grid.layout(), *self.merged.level.grid.layout());
        let in_base = cells_between(base.grid.layout(), our_layout).unwrap_or_default();
        for (&cell, own) in self.ours.under_shapes.0.iter() {
            if !own.is_like(&own_collision(&base, shifted(cell, in_base)))
                && let Some(their_cell) = self.their_cell(cell, our_layout, &their_layout)
            {
                let offset = their_layout.cell_corner(their_cell) - our_layout.cell_corner(cell);
                set_under_shapes(
                    &mut self.merged.level,
                    their_cell,
                    Some(own.clone().moved(offset)),
                );
            }
        }
        Ok(())
    }

    /// Where a cell's collision came from its art on both sides, it comes from the merged art too.
    /// `theirs` is their version from before the merge.
    pub(super) fn derive_collision_from_merged_art(&mut self, theirs: &Level) -> Result<()> {
        // The layer of a CSV file is not art. Like a layer of markers, it follows the collision.
        if self.merged.edits == 0 || !theirs.source.abilities.art {
            return Ok(());
        }
        // Under another choice of layer, their art would undo all that our choice has changed.
        if self.merged.level.source.chosen != theirs.source.chosen {
            return Ok(());
        }
        let ours = self.ours;
        let from_our_art = Derivation::new(ours).whole(ours)?;
        let from_their_art = Derivation::new(theirs).whole(theirs)?;
        let from_merged_art = Derivation::new(&self.merged.level).whole(&self.merged.level)?;
        for cell in ours.grid.layout().cells() {
            let Some(their_cell) = self.their_cell(cell, ours.grid.layout(), theirs.grid.layout())
            else {
                continue;
            };
            let (derived, grid) = (from_merged_art.at(their_cell), &mut self.merged.level.grid);
            if !derived.is_like(&CellCollision::of(grid, their_cell))
                && from_our_art.at(cell).is_like(&CellCollision::of(&ours.grid, cell))
                && from_their_art
                    .at(their_cell)
                    .is_like(&CellCollision::of(&theirs.grid, their_cell))
            {
                derived.put(grid, their_cell);
            }
        }
        Ok(())
    }

    pub(super) fn merge_ddnet_tiles(&mut self) {
        let Some(our_layers) = &self.ours.ddnet else { return };
        let (our_layout, their_layout) =
            (self.ours.grid.layout(), *self.merged.level.grid.layout());
        for cell in our_layers.layout().cells() {
            let ours = our_layers.get(cell);
            let old = self.bases.both().map(|base| ddnet_tiles(base, cell));
            if old == [ours; 2] {
                continue;
            }
            let Some(their_cell) = self.their_cell(cell, our_layout, &their_layout) else {
                self.note_dropped_edit();
                continue;
            };
            if !self.ours_wins(&old, &ours, &ddnet_tiles(&self.merged.level, their_cell)) {
                continue;
            }
            let has_place = match &mut self.merged.level.ddnet {
                Some(layers) => layers.edit(their_cell, |tiles| *tiles = ours).is_ok(),
                None => false,
            };
            if !has_place {
                self.note_dropped_edit();
            }
        }
    }

    /// Carries over the collision that we have assigned to tiles, or have taken back by undoing.
    pub(super) fn merge_assigned_tiles(&mut self) {
        let index_in = |level: &Level, name: &TilesetName| {
            TilesetName::of_all(&level.tilesets).iter().position(|other| other == name)
        };
        let names = TilesetName::of_all(&self.ours.tilesets);
        for (index, (name, ours)) in names.iter().zip(&self.ours.tilesets).enumerate() {
            let bases = self.bases.both().map(|base| Some(&base.tilesets[index_in(base, name)?]));
            let mut local_ids = BTreeSet::new();
            for tileset in bases.into_iter().flatten().chain([ours]) {
                let assigned = tileset.tiles.iter().filter(|(_, info)| info.is_assigned);
                local_ids.extend(assigned.map(|(id, _)| id.saturating_sub(tileset.first_id)));
            }
            for local_id in local_ids {
                let wanted = assignment(Some(ours), local_id);
                if bases.iter().all(|&base| assignment(base, local_id) == wanted) {
                    continue;
                }
                let id = ours.first_id.saturating_add(local_id);
                let Some((their_index, their_id)) = self.their_tile(index, id) else {
                    if wanted.is_some() {
                        self.note_dropped_edit();
                    }
                    continue;
                };
                let theirs = &mut self.merged.level.tilesets[their_index];
                if assignment(Some(theirs), their_id - theirs.first_id) == wanted {
                    continue;
                }
                let (info, their_info) =
                    (ours.tiles.get(&id), theirs.tiles.entry(their_id).or_default());
                let TileInfo { is_assigned, collision, outlines, size, is_traced, .. } =
                    info.cloned().unwrap_or_default();
                let rest = std::mem::take(their_info);
                *their_info =
                    TileInfo { is_assigned, collision, outlines, size, is_traced, ..rest };
                self.merged.edits += 1;
            }
        }
    }

    /// The index of their tileset, and the id there, of a tile in one of our tilesets.
    fn their_tile(&self, our_index: usize, id: u32) -> Option<(usize, u32)> {
        match self.room {
            Some(_) => self.tileset_in_room(our_index).map(|index| (index, id)),
            None => Renumbering::of_one_tile(self.ours, our_index, id, &self.merged.level),
        }
    }

    /// The room's tileset that one of our world's was made from. A world can have several of one name,
    /// since each map numbers its tiles in its own way.
    fn tileset_in_room(&self, our_index: usize) -> Option<usize> {
        for (own, part) in self.merged.level.layers.iter().zip(self.layers_of_room) {
            let in_world = self.bases.as_read.layers[part.index].tilesets();
            if in_world.contains(&our_index) {
                return Some(own.tilesets().start + our_index - in_world.start);
            }
        }
        None
    }

    /// Where rooms overlap, the collision follows the merged shapes of each room. A cell that a program
    /// has set outright has been merged as any other.
    pub(super) fn renew_shared_cells(&mut self) -> Result<()> {
        if self.merged.edits == 0 || !self.ours.knows_its_rooms() {
            return Ok(());
        }
        let (ours, merged) = (self.ours, &self.merged.level);
        let mut sums = Derivation::new(merged).sums_in(merged, merged.shared_cells())?;
        for (cell, sum) in Derivation::new(ours).sums_in(ours, ours.shared_cells())? {
            if !sum.whole.is_like(&CellCollision::of(&ours.grid, cell))
                && let Some(cell) = self.their_cell(cell, ours.grid.layout(), merged.grid.layout())
            {
                sums.remove(&cell);
            }
        }
        for (cell, sum) in sums {
            set_under_shapes(&mut self.merged.level, cell, sum.under_shapes());
            if !sum.whole.is_like(&CellCollision::of(&self.merged.level.grid, cell)) {
                sum.whole.put(&mut self.merged.level.grid, cell);
            }
        }
        Ok(())
    }

    pub(super) fn merge_chosen(&mut self) {
        let chosen = &self.ours.source.chosen;
        let differs = |level: &Level| level.source.chosen != *chosen;
        if self.bases.both().into_iter().any(differs) && differs(&self.merged.level) {
            self.merged.edits += 1;
            self.merged.level.source.chosen.clone_from(chosen);
        }
    }
}

fn ddnet_tiles(level: &Level, cell: Cell) -> Tiles {
    level.ddnet.as_ref().map(|layers| layers.get(cell)).unwrap_or_default()
}

/// The collision that a tile has been assigned, if any. Its id is counted from its tileset's first.
fn assignment(tileset: Option<&Tileset>, local_id: u32) -> Option<(Option<Tile>, &[Outline])> {
    let info = tileset?.tiles.get(&tileset?.first_id.saturating_add(local_id))?;
    if info.is_assigned { Some((info.collision, &info.outlines)) } else { None }
}
