//! Carrying each changed cell, layer and given tile over.

use tilehit::{Cell, Layout, Vec2};

use super::{Merged, Side};
use crate::editing::{add_layer, swap_layers};
use crate::formats::revision::{changed_cells, layer_like};
use crate::model::{ArtCollision, CellCollision, Like, cells_between, moved, shifted};
use crate::rules::amendments::tileset_names;
use crate::{ArtTile, Decal, Layer, Level, TileInfo};

pub(crate) struct Carrier<'a> {
    pub(super) bases: [&'a Level; 2],
    pub(super) ours: &'a Level,
    /// From our coordinates to theirs.
    pub(super) offset: Vec2,
    /// Theirs is only a part of ours, so most edits have no place in it.
    pub(super) is_part: bool,
    pub(super) winner: Side,
    pub(crate) merged: Merged,
}

impl<'a> Carrier<'a> {
    pub(crate) fn into_part(
        base: &'a Level,
        ours: &'a Level,
        offset: Vec2,
        merged: Merged,
    ) -> Self {
        Self { bases: [base; 2], ours, offset, is_part: true, winner: Side::Ours, merged }
    }

    pub(crate) fn carry_all(&mut self) {
        self.given_tiles();
        self.collision();
        self.outlines();
        (0..self.ours.layers.len()).for_each(|index| self.art(index));
        self.ddnet();
        self.entities();
        let chosen = &self.ours.source.chosen_layer;
        let differs = |level: &Level| level.source.chosen_layer != *chosen;
        if self.bases.into_iter().any(differs) && differs(&self.merged.level) {
            self.merged.edits += 1;
            self.merged.level.source.chosen_layer.clone_from(chosen);
        }
    }

    /// Whether our value, which is an edit, takes the place of theirs.
    fn takes<T: Like>(&mut self, bases: &[T; 2], ours: &T, theirs: &T) -> bool {
        if theirs.is_like(ours) {
            return false;
        }
        let is_clean = self.is_part || bases.iter().any(|base| base.is_like(theirs));
        self.merged.conflicts += usize::from(!is_clean);
        let takes = is_clean || self.winner == Side::Ours;
        self.merged.edits += usize::from(takes);
        takes
    }

    fn has_no_place(&mut self) {
        self.merged.conflicts += usize::from(!self.is_part);
        self.merged.has_dropped_edits |= !self.is_part;
    }

    /// What to add to a cell of our layout to get the same one of theirs.
    fn start_in(&self, theirs: &Layout, ours: &Layout) -> Option<[i32; 2]> {
        cells_between(theirs, &moved(ours, self.offset).ok()?)
    }

    pub(super) fn collision(&mut self) {
        let (layout, theirs) = (self.ours.grid.layout(), *self.merged.level.grid.layout());
        let start = self.start_in(&theirs, layout);
        let bases = self.bases.map(|base| (&base.grid, cells_between(base.grid.layout(), layout)));
        for cell in layout.cells() {
            let new = CellCollision::of(&self.ours.grid, cell);
            let old = bases
                .map(|(grid, at)| CellCollision::of(grid, shifted(cell, at.unwrap_or_default())));
            if old.iter().all(|old| old.is_like(&new)) {
                continue;
            }
            let place = start.map(|start| shifted(cell, start));
            let Some(place) = place.filter(|&place| theirs.index_of(place).is_some()) else {
                self.has_no_place();
                continue;
            };
            let new = new.moved(self.offset);
            if self.takes(&old, &new, &CellCollision::of(&self.merged.level.grid, place)) {
                new.put(&mut self.merged.level.grid, place);
            }
        }
    }

    /// Where collision came from the art on both sides, it comes from the merged art.
    pub(super) fn follow_art(&mut self, theirs: &Level) {
        let Some(start) = self.start_in(theirs.grid.layout(), self.ours.grid.layout()) else {
            return;
        };
        let level = &mut self.merged.level;
        let [mut our_art, mut their_art, mut art] =
            [self.ours, theirs, level].map(ArtCollision::new);
        let follows = |art: &mut ArtCollision, level: &Level, cell| {
            art.at(level, cell).unwrap_or_default().is_like(&CellCollision::of(&level.grid, cell))
        };
        for cell in self.ours.grid.layout().cells() {
            let place = shifted(cell, start);
            if theirs.grid.layout().index_of(place).is_some()
                && !follows(&mut art, level, place)
                && follows(&mut our_art, self.ours, cell)
                && follows(&mut their_art, theirs, place)
            {
                art.at(level, place).unwrap_or_default().put(&mut level.grid, place);
            }
        }
    }

    fn art(&mut self, index: usize) {
        let layer = &self.ours.layers[index];
        let bases =
            self.bases.map(|base| layer_like(self.ours, index, base).map(|it| &base.layers[it]));
        let mut cells = changed_cells(bases[0], layer);
        if !std::ptr::eq(self.bases[0], self.bases[1]) {
            cells.extend(changed_cells(bases[1], layer));
            cells.sort_unstable();
            cells.dedup();
        }
        let theirs = self.their_layer(index);
        let numbering = self.numbering(layer);
        for cell in cells {
            let place = theirs.map(|(index, start)| (index, shifted(cell, start)));
            let is_inside = |&(index, place): &(usize, Cell)| {
                self.merged.level.layers[index].layout.index_of(place).is_some()
            };
            let Some((their_index, place)) = place.filter(is_inside) else {
                self.has_no_place();
                continue;
            };
            let old =
                bases.map(|base| Stack::of_same_cell(base, layer, cell).renumbered(&numbering));
            let theirs = Stack::of(&self.merged.level.layers[their_index], place);
            if self.takes(&old, &Stack::of(layer, cell).renumbered(&numbering), &theirs) {
                let theirs = &mut self.merged.level.layers[their_index];
                let decal = |decal: Decal| Decal { tile: numbering.of(decal.tile), ..decal };
                theirs.set(place, numbering.of(layer.tile(cell)));
                theirs.set_decals(place, layer.decals_in(cell).map(decal));
            }
        }
    }

    fn numbering(&self, layer: &Layer) -> Numbering {
        let (ours, theirs) = (&self.ours.tilesets, &self.merged.level.tilesets);
        let (our_names, their_names) = (tileset_names(ours), tileset_names(theirs));
        let first_ids = |place: usize| {
            let same = their_names.iter().position(|name| *name == our_names[place]);
            [&ours[place], same.map_or(&ours[place], |it| &theirs[it])].map(|it| it.first_id)
        };
        Numbering(layer.tilesets().filter(|_| !self.is_part).map(first_ids).collect())
    }

    fn their_layer(&self, index: usize) -> Option<(usize, [i32; 2])> {
        let (layer, theirs) = (&self.ours.layers[index], &self.merged.level);
        let by_name =
            || theirs.layers.iter().position(|it| it.has_cells() && it.name == layer.name);
        let found =
            layer_like(self.ours, index, theirs).or_else(|| by_name().filter(|_| self.is_part))?;
        Some((found, self.start_in(&theirs.layers[found].layout, &layer.layout)?))
    }

    /// Adds the layers that are new or edited and that they lack, and takes our order if we have changed it.
    pub(super) fn layer_list(&mut self) {
        let (ours, as_read) = (self.ours, self.bases[0]);
        let own = || (0..ours.layers.len()).filter(|&index| ours.layers[index].has_cells());
        let is_needed = |&index: &usize| {
            let is_edited = |old| !changed_cells(Some(old), &ours.layers[index]).is_empty();
            layer_like(ours, index, as_read).is_none_or(|old| is_edited(&as_read.layers[old]))
        };
        for index in own().filter(is_needed) {
            if layer_like(ours, index, &self.merged.level).is_some() {
                continue;
            }
            let uses_same_tiles =
                |other: &usize| ours.layers[*other].tilesets == ours.layers[index].tilesets;
            let like = own()
                .filter(uses_same_tiles)
                .find_map(|it| layer_like(ours, it, &self.merged.level));
            let added =
                like.map(|like| add_layer(&mut self.merged.level, &ours.layers[index].name, like));
            self.merged.edits += usize::from(matches!(added, Some(Ok(_))));
        }
        let places = own().map(|index| layer_like(ours, index, as_read).unwrap_or(usize::MAX));
        if places.is_sorted() {
            return;
        }
        let order = |theirs: &Level| -> Vec<usize> {
            own().filter_map(|index| layer_like(ours, index, theirs)).collect()
        };
        let mut slots = order(&self.merged.level);
        slots.sort_unstable();
        for (rank, slot) in slots.into_iter().enumerate() {
            let now = order(&self.merged.level)[rank];
            let is_moved = now != slot && swap_layers(&mut self.merged.level, slot, now).is_ok();
            self.merged.edits += usize::from(is_moved);
        }
    }

    fn ddnet(&mut self) {
        let Some(ours) = &self.ours.ddnet else { return };
        let tiles =
            |level: &Level, cell| level.ddnet.as_ref().map(|it| it.get(cell)).unwrap_or_default();
        let start = self.start_in(self.merged.level.grid.layout(), self.ours.grid.layout());
        for cell in ours.layout().cells() {
            let (old, new) = (self.bases.map(|base| tiles(base, cell)), ours.get(cell));
            let cell = shifted(cell, start.unwrap_or_default());
            if old != [new; 2] && self.takes(&old, &new, &tiles(&self.merged.level, cell)) {
                let theirs = self.merged.level.ddnet.as_mut();
                if theirs.is_none_or(|theirs| theirs.edit(cell, |tiles| *tiles = new).is_err()) {
                    self.has_no_place();
                }
            }
        }
    }

    fn given_tiles(&mut self) {
        let names = tileset_names(&self.ours.tilesets);
        let place_in =
            |level: &Level, name| tileset_names(&level.tilesets).iter().position(|it| it == name);
        let collision = |info: &TileInfo| (info.is_given, info.collision, info.outlines.clone());
        for (name, tileset) in names.iter().zip(&self.ours.tilesets) {
            let Some(place) = place_in(&self.merged.level, name) else { continue };
            let old = place_in(self.bases[0], name).map(|place| &self.bases[0].tilesets[place]);
            for (id, info) in tileset.tiles.iter().filter(|(_, info)| info.is_given) {
                let theirs = &mut self.merged.level.tilesets[place];
                let their_id = theirs.first_id.saturating_add(id - tileset.first_id);
                let is_same =
                    |other: Option<&TileInfo>| other.map(collision) == Some(collision(info));
                if !is_same(old.and_then(|it| it.tiles.get(id)))
                    && !is_same(theirs.tiles.get(&their_id))
                {
                    let theirs = theirs.tiles.entry(their_id).or_default();
                    (theirs.is_given, theirs.collision, theirs.outlines) = collision(info);
                    theirs.size = None;
                    self.merged.edits += 1;
                }
            }
        }
    }
}

/// The first id of each of a layer's tilesets in our level, and in theirs. Tiled moves them when a
/// tileset is added or grows.
struct Numbering(Vec<[u32; 2]>);

impl Numbering {
    fn of(&self, tile: ArtTile) -> ArtTile {
        let renumbered = tile.id().and_then(|id| {
            let [ours, theirs] = self.0.iter().rfind(|[first, _]| *first <= id)?;
            Some(ArtTile::new(theirs.saturating_add(id - ours), tile.flips()))
        });
        renumbered.unwrap_or(tile)
    }
}

/// A cell's tile, and the tiles on top of it.
#[derive(Default, PartialEq)]
struct Stack(ArtTile, Vec<ArtTile>);

impl Stack {
    fn of(layer: &Layer, cell: Cell) -> Self {
        Self(layer.tile(cell), layer.decals_in(cell).map(|decal| decal.tile).collect())
    }

    fn renumbered(self, numbering: &Numbering) -> Self {
        Self(numbering.of(self.0), self.1.into_iter().map(|tile| numbering.of(tile)).collect())
    }

    fn of_same_cell(other: Option<&Layer>, layer: &Layer, cell: Cell) -> Self {
        let found = other.and_then(|other| Some((other, other.offset_from(&layer.layout)?)));
        found.map(|(other, start)| Self::of(other, shifted(cell, start))).unwrap_or_default()
    }
}

impl Like for Stack {
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}
