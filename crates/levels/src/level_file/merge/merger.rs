//! The state of a merge, and the rule that decides between our value and theirs. The files beside
//! this one apply that rule to collision, art, outlines and entities.

use tilehit::{Aabb, Cell, Layout, Vec2};

use super::moved_content::RoomMove;
use super::renamed_layers::{LayerMatch, with_an_id_for_each_layer};
use crate::Level;
use crate::model::{CellRange, Like, StitchedLayer, cells_between, moved, shifted};

/// Whose change stays in a conflict. Both sides keep all their other changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    /// The change that was made in the editor.
    Mine,
    /// The change that the file has.
    Theirs,
}

/// The versions that their changes may start from. An art program seldom notices that its file has
/// changed, so it may have seen our last save or not. What they have from either version is not a
/// change of theirs.
#[derive(Clone, Copy, Debug)]
pub struct Bases<'a> {
    /// The level as it was read.
    pub as_read: &'a Level,
    /// The level as it was last saved.
    pub as_saved: &'a Level,
}

impl<'a> Bases<'a> {
    /// For changes that are known to start from one version.
    pub fn only(base: &'a Level) -> Self {
        Self { as_read: base, as_saved: base }
    }

    pub(super) fn both(self) -> [&'a Level; 2] {
        [self.as_read, self.as_saved]
    }
}

/// A level with both sides' changes.
#[derive(Debug)]
pub struct Merged {
    /// Their version, with our changes.
    pub level: Level,
    /// How many of our changes were applied.
    pub edits: usize,
    /// How many of our changes met a different one of theirs, or have no place any more.
    pub conflicts: usize,
    /// Whether any of our changes has no place in their version.
    pub has_dropped_edits: bool,
    /// They have resized the level, and its content doesn't tell on which side.
    pub is_place_in_doubt: bool,
}

impl Merged {
    pub(super) fn starting_from(level: Level) -> Self {
        Self { level, edits: 0, conflicts: 0, has_dropped_edits: false, is_place_in_doubt: false }
    }
}

pub(super) struct Merger<'a> {
    /// Both bases have the size of our level, and lie where it does.
    pub(super) bases: Bases<'a>,
    pub(super) ours: &'a Level,
    /// What to add to our coordinates to get theirs.
    pub(super) offset: Vec2,
    /// Empty unless they have moved the rooms of a world. Each room then has an offset of its own.
    pub(super) room_moves: Vec<RoomMove>,
    /// Their level is one room of our stitched world, and takes up this part of that. It has no
    /// changes of its own.
    pub(super) room: Option<Aabb>,
    /// What each layer of that room is in the base.
    pub(super) layers_of_room: &'a [StitchedLayer],
    /// Their version, for its tilesets. `None` if it numbers its tiles as ours does.
    pub(super) their_tilesets: Option<&'a Level>,
    pub(super) keep: Keep,
    pub(super) merged: Merged,
}

impl<'a> Merger<'a> {
    /// For levels that all lie in the same place, with our changes winning.
    pub(super) fn new(base: &'a Level, ours: &'a Level, theirs: Level) -> Self {
        Self {
            bases: Bases::only(base),
            ours,
            offset: Vec2::ZERO,
            room_moves: Vec::new(),
            room: None,
            layers_of_room: &[],
            their_tilesets: None,
            keep: Keep::Mine,
            merged: Merged::starting_from(theirs),
        }
    }

    /// Merges everything but the size and the list of layers.
    pub(super) fn merge_content(&mut self) {
        self.merge_cells();
        self.merge_free_outlines();
        self.merge_entities();
        self.merge_chosen();
    }

    pub(super) fn merge_cells(&mut self) {
        self.merge_assigned_tiles();
        self.merge_cell_collision();
        for index in 0..self.ours.layers.len() {
            self.merge_tiles_of_layer(index);
        }
        self.merge_ddnet_tiles();
    }

    /// Decides whether a value that we have changed replaces theirs, and counts the outcome.
    pub(super) fn ours_wins<T: Like>(&mut self, bases: &[T; 2], ours: &T, theirs: &T) -> bool {
        if theirs.is_like(ours) {
            return false;
        }
        let have_they_changed_it =
            self.room.is_none() && !bases.iter().any(|it| it.is_like(theirs));
        if have_they_changed_it {
            self.merged.conflicts += 1;
            if self.keep == Keep::Theirs {
                return false;
            }
        }
        self.merged.edits += 1;
        true
    }

    /// Counts a change of ours for which their version has no cell or no layer.
    pub(super) fn note_dropped_edit(&mut self) {
        if self.room.is_none() {
            self.merged.conflicts += 1;
            self.merged.has_dropped_edits = true;
        }
    }

    /// The cells of one of our layouts that can have a place in their level.
    pub(super) fn cells_to_merge(&self, ours: &Layout) -> CellRange {
        self.room.map_or(CellRange::all(ours), |room| CellRange::under(room, ours))
    }

    /// What to add to a point of ours to get the same point of theirs. `None` if its room is gone.
    pub(super) fn offset_at(&self, point: Vec2) -> Option<Vec2> {
        let contains = |room: &&RoomMove| {
            let (min, max) = (room.bounds.min(), room.bounds.max());
            (min.x..max.x).contains(&point.x) && (min.y..max.y).contains(&point.y)
        };
        self.room_moves.iter().find(contains).map_or(Some(self.offset), |room| room.offset)
    }

    /// The cell of their layout that is the same as a cell of ours, if there is one.
    pub(super) fn their_cell(&self, cell: Cell, ours: &Layout, theirs: &Layout) -> Option<Cell> {
        // A layer that they have only given another offset or tile size still has the same cells.
        let is_one_map = self.room.is_none() && self.ours.rooms().is_empty();
        if is_one_map
            && self.offset == Vec2::ZERO
            && ours.size() == theirs.size()
            && !self.ours.is_infinite()
            && !self.merged.level.is_infinite()
        {
            return Some(cell);
        }
        let offset = self.offset_at(ours.cell_bounds(cell).center)?;
        let their_cell = shifted(cell, cells_between(theirs, &moved(ours, offset).ok()?)?);
        theirs.index_of(their_cell).map(|_| their_cell)
    }
}

/// How many changes lead from `base` to `changed`.
pub(crate) fn count_changes(base: &Level, changed: &Level) -> usize {
    count_changes_to_apply(base, changed, base)
}

/// How many of the changes from `base` to `changed` a third version lacks.
pub(crate) fn count_missing_changes(base: &Level, changed: &Level, third: &Level) -> usize {
    // The third version may have other names for the layers.
    let layers = LayerMatch::between(base, third);
    let third = with_an_id_for_each_layer(third);
    let [named_base, changed] = [base, changed].map(|level| layers.apply(level, base, &third));
    count_changes_to_apply(&named_base, &changed, &third)
}

fn count_changes_to_apply(base: &Level, changed: &Level, third: &Level) -> usize {
    let mut merger =
        Merger { their_tilesets: Some(third), ..Merger::new(base, changed, third.clone()) };
    merger.merge_layer_list();
    merger.merge_content();
    let mut count = merger.merged.edits + usize::from(merger.merged.has_dropped_edits);
    if changed.grid.size() != third.grid.size() {
        count += 1;
    }
    count
}
