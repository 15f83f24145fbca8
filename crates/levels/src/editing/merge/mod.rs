//! Carrying edits over to another version of their level, cell by cell.

mod things;

use std::borrow::Cow;

use tilehit::{Cell, Layout, Vec2};

use crate::error::Result;
use crate::formats::revision::{changed_cells, framed_like, layer_like};
use crate::model::{CellCollision, Like, cells_between, moved, shifted, united};
use crate::rules::amendments::tileset_names;
use crate::{ArtTile, Layer, Level, TileInfo};

/// Whose change stays where both sides have changed the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The editor's.
    Ours,
    /// The file's.
    Theirs,
}

/// A level with both sides' changes.
#[derive(Debug)]
pub struct Merged {
    /// Their version, with our changes.
    pub level: Level,
    /// How many of our changes were carried over.
    pub edits: usize,
    /// How many met a different one of theirs, or have no place any more.
    pub conflicts: usize,
}

/// Applies our changes to their version.
///
/// They may have started from the level as it was read, or as it was last saved: an art program
/// seldom notices that its file has changed. So what they have from either is no change of theirs.
pub fn merge(bases: [&Level; 2], ours: &Level, theirs: &Level, winner: Side) -> Result<Merged> {
    let [as_read, as_saved] = bases;
    let size = |level: &Level| level.grid.size();
    let their_base = likest([ours, as_saved, as_read], theirs);
    let shift = ours.source.shift - their_base.source.shift;

    let mut merged = Merged { level: theirs.clone(), edits: 0, conflicts: 0 };
    if ours.is_infinite() {
        if let Some(whole) = united(theirs.grid.layout(), ours.grid.layout()).transpose()? {
            let first = cells_between(theirs.grid.layout(), &whole).unwrap_or_default();
            merged.level = theirs.reframed(first, whole.size())?;
        }
    } else if size(ours) != size(their_base) || shift != Vec2::ZERO {
        merged.edits += 1;
        merged.conflicts += usize::from(![size(their_base), size(ours)].contains(&size(theirs)));
        merged.level.source.shift = their_base.source.shift;
        merged.level = framed_like(&merged.level, ours)?.into_owned();
        merged.level.source.shift = shift;
    }

    let framed: [Cow<Level>; 2] = [framed_like(as_read, ours)?, framed_like(as_saved, ours)?];
    let bases = [&*framed[0], &*framed[1]];
    let mut carrier = Carrier { bases, ours, offset: Vec2::ZERO, is_part: false, winner, merged };
    carrier.layer_list();
    carrier.carry_all();
    Ok(carrier.merged)
}

/// Of some versions that may have been resized, the one whose cells lie as theirs do. The last, if
/// there is no telling.
fn likest<'a>(versions: [&'a Level; 3], theirs: &Level) -> &'a Level {
    let have_one_corner = versions.iter().all(|it| it.source.shift == versions[0].source.shift);
    let likeness = |version: &&Level| {
        let tiles = version.grid.tiles().zip(theirs.grid.tiles());
        let same_tiles = if have_one_corner { 0 } else { tiles.filter(|(a, b)| a == b).count() };
        (version.grid.size() == theirs.grid.size(), same_tiles)
    };
    let fitting = versions.into_iter().max_by_key(likeness).filter(|version| likeness(version).0);
    fitting.unwrap_or(versions[2])
}

/// The level with the collision of another, or `None` if that is the same.
pub fn with_collision_of(level: &Level, other: &Level) -> Option<Level> {
    let merged = Merged { level: level.clone(), edits: 0, conflicts: 0 };
    let mut carrier =
        Carrier { is_part: false, ..Carrier::into_part(level, other, Vec2::ZERO, merged) };
    carrier.collision();
    carrier.outlines();
    (carrier.merged.edits > 0).then_some(carrier.merged.level)
}

pub(super) struct Carrier<'a> {
    bases: [&'a Level; 2],
    ours: &'a Level,
    /// From our coordinates to theirs.
    offset: Vec2,
    /// Theirs is only a part of ours, so most edits have no place in it.
    is_part: bool,
    winner: Side,
    pub(super) merged: Merged,
}

impl<'a> Carrier<'a> {
    pub(super) fn into_part(
        base: &'a Level,
        ours: &'a Level,
        offset: Vec2,
        merged: Merged,
    ) -> Self {
        Self { bases: [base; 2], ours, offset, is_part: true, winner: Side::Ours, merged }
    }

    pub(super) fn carry_all(&mut self) {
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
    }

    /// What to add to a cell of our layout to get the same one of theirs.
    fn start_in(&self, theirs: &Layout, ours: &Layout) -> Option<[i32; 2]> {
        cells_between(theirs, &moved(ours, self.offset).ok()?)
    }

    fn collision(&mut self) {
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
        for cell in cells {
            let place = theirs.map(|(index, start)| (index, shifted(cell, start)));
            let is_inside = |&(index, place): &(usize, Cell)| {
                self.merged.level.layers[index].layout.index_of(place).is_some()
            };
            let Some((their_index, place)) = place.filter(is_inside) else {
                self.has_no_place();
                continue;
            };
            let old = bases.map(|base| Stack::of_same_cell(base, layer, cell));
            let theirs = Stack::of(&self.merged.level.layers[their_index], place);
            if self.takes(&old, &Stack::of(layer, cell), &theirs) {
                let theirs = &mut self.merged.level.layers[their_index];
                theirs.set(place, layer.tile(cell));
                theirs.set_decals(place, layer.decals_in(cell));
            }
        }
    }

    fn their_layer(&self, index: usize) -> Option<(usize, [i32; 2])> {
        let (layer, theirs) = (&self.ours.layers[index], &self.merged.level);
        let by_name =
            || theirs.layers.iter().position(|it| it.has_cells() && it.name == layer.name);
        let found =
            layer_like(self.ours, index, theirs).or_else(|| by_name().filter(|_| self.is_part))?;
        Some((found, self.start_in(&theirs.layers[found].layout, &layer.layout)?))
    }

    /// Adds our new layers, and takes our order if we have changed it.
    fn layer_list(&mut self) {
        let (ours, as_read) = (self.ours, self.bases[0]);
        let own = || (0..ours.layers.len()).filter(|&index| ours.layers[index].has_cells());
        for index in own().filter(|&index| layer_like(ours, index, as_read).is_none()) {
            if layer_like(ours, index, &self.merged.level).is_some() {
                continue;
            }
            let uses_same_tiles =
                |other: &usize| ours.layers[*other].tilesets == ours.layers[index].tilesets;
            let like = own()
                .filter(uses_same_tiles)
                .find_map(|it| layer_like(ours, it, &self.merged.level));
            let added = like.map(|like| {
                super::add_layer(&mut self.merged.level, &ours.layers[index].name, like)
            });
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
            let is_moved =
                now != slot && super::swap_layers(&mut self.merged.level, slot, now).is_ok();
            self.merged.edits += usize::from(is_moved);
        }
    }

    fn ddnet(&mut self) {
        let Some(ours) = &self.ours.ddnet else { return };
        let tiles =
            |level: &Level, cell| level.ddnet.as_ref().map(|it| it.get(cell)).unwrap_or_default();
        for cell in ours.layout().cells() {
            let (old, new) = (self.bases.map(|base| tiles(base, cell)), ours.get(cell));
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

/// A cell's tile, and the tiles on top of it.
#[derive(Default, PartialEq)]
struct Stack(ArtTile, Vec<ArtTile>);

impl Stack {
    fn of(layer: &Layer, cell: Cell) -> Self {
        Self(layer.tile(cell), layer.decals_in(cell).map(|decal| decal.tile).collect())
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
