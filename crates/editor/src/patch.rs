//! The changes of one step that keeps the level's size, layers and tilesets, and how to take them
//! back or make them again.

use tilehit::ddnet::Tiles;
use tilehit::{Cell, Grid, Outline};
use tilehit_levels::internal::{CellCollision, ListDifference, outlines_bytes, set_under_shapes};
use tilehit_levels::{ArtTile, Decal, Entity, Level};

use crate::area::step;
use crate::changes::Changes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

/// A value before a change, and after it.
#[derive(Debug, PartialEq)]
pub(crate) struct Edit<T> {
    pub(crate) before: T,
    pub(crate) after: T,
}

impl<T> Edit<T> {
    /// The value that going in a direction leads to.
    fn toward(&self, direction: Direction) -> &T {
        match direction {
            Direction::Undo => &self.before,
            Direction::Redo => &self.after,
        }
    }
}

/// Cells that follow each other in a row, and that all changed alike.
#[derive(Debug)]
struct Run<T> {
    first: Cell,
    length: i32,
    edit: Edit<T>,
}

/// The edits to many cells, kept as runs, so that a large fill takes little room.
#[derive(Debug)]
pub(crate) struct CellEdits<T>(Vec<Run<T>>);

impl<T> Default for CellEdits<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> CellEdits<T> {
    #[inline]
    pub(crate) fn push(&mut self, cell: Cell, edit: Edit<T>) {
        if let Some(run) = self.0.last_mut()
            && step(run.first, [run.length, 0]) == cell
            && run.edit == edit
        {
            run.length += 1;
        } else {
            self.0.push(Run { first: cell, length: 1, edit });
        }
    }

    /// Gives back the room for more runs. Returns about how much memory the runs take.
    fn shrink(&mut self, heap_bytes: impl Fn(&T) -> usize) -> usize {
        self.0.shrink_to_fit();
        let held =
            self.0.iter().map(|run| heap_bytes(&run.edit.before) + heap_bytes(&run.edit.after));
        size_of_val(self.0.as_slice()) + held.sum::<usize>()
    }

    fn replay(&self, direction: Direction, mut put: impl FnMut(Cell, &T)) {
        for run in in_order(&self.0, direction) {
            for column in 0..run.length {
                put(step(run.first, [column, 0]), run.edit.toward(direction));
            }
        }
    }
}

/// A tile of art, with the index of its layer.
#[derive(Debug, PartialEq)]
pub(crate) struct LayerTile {
    pub(crate) layer: usize,
    pub(crate) tile: ArtTile,
}

/// A change to the decals in one of a layer's own cells.
#[derive(Debug)]
pub(crate) struct DecalEdit {
    pub(crate) layer: usize,
    pub(crate) cell: Cell,
    pub(crate) decals: Edit<Vec<Decal>>,
}

/// A free outline that was added or removed.
#[derive(Debug)]
pub(crate) struct OutlineEdit {
    pub(crate) outline: Outline,
    pub(crate) is_there: Edit<bool>,
}

#[derive(Debug, Default)]
pub(crate) struct Patch {
    pub(crate) collision: CellEdits<CellCollision>,
    /// The own collision of the cells that large tiles and tile objects cover.
    pub(crate) under_shapes: CellEdits<Option<CellCollision>>,
    /// These cells are the layers' own, and not the grid's.
    pub(crate) art: CellEdits<LayerTile>,
    pub(crate) decals: Vec<DecalEdit>,
    pub(crate) ddnet: CellEdits<Tiles>,
    /// The whole lists, while the step is open.
    pub(crate) entities: Option<Edit<Vec<Entity>>>,
    /// Each of those as its difference from the other, once the step is closed.
    entity_differences: Option<Edit<ListDifference<Entity>>>,
    pub(crate) outlines: Vec<OutlineEdit>,
    /// A summary of all those.
    pub(crate) changes: Changes,
}

impl Patch {
    /// Drops all that didn't change, which makes the patch ready to be applied. Returns about how
    /// much memory it holds then.
    pub(crate) fn close(&mut self) -> usize {
        let mut bytes = size_of::<Self>();
        if let Some(Edit { before, after }) = self.entities.take() {
            let (before, after) =
                (ListDifference::new(&before, &after), ListDifference::new(&after, &before));
            bytes += before.bytes() + after.bytes();
            self.entity_differences = Some(Edit { before, after });
        }
        let outlines_of = |cell: &CellCollision| outlines_bytes(&cell.outlines);
        bytes += self.collision.shrink(outlines_of);
        bytes += self.under_shapes.shrink(|cell| cell.as_ref().map_or(0, outlines_of));
        bytes += self.art.shrink(|_| 0) + self.ddnet.shrink(|_| 0);
        for DecalEdit { decals: Edit { before, after }, .. } in &self.decals {
            bytes += size_of::<DecalEdit>() + (before.len() + after.len()) * size_of::<Decal>();
        }
        for edit in &self.outlines {
            bytes += outlines_bytes(std::slice::from_ref(&edit.outline));
        }
        bytes
    }

    pub(crate) fn apply(&self, direction: Direction, level: &mut Level) {
        self.collision.replay(direction, |cell, collision| {
            collision.clone().put(&mut level.grid, cell);
        });
        self.under_shapes.replay(direction, |cell, own| set_under_shapes(level, cell, own.clone()));
        self.art.replay(direction, |cell, art| {
            level.layers[art.layer].set(cell, art.tile);
        });
        for edit in in_order(&self.decals, direction) {
            level.layers[edit.layer].replace_decals(edit.cell, edit.decals.toward(direction));
        }
        if let Some(layers) = &mut level.ddnet {
            // Each of these cells has been edited before, so editing it again can't fail.
            self.ddnet.replay(direction, |cell, &new| _ = layers.edit(cell, |tiles| *tiles = new));
        }
        if let Some(entities) = &self.entity_differences {
            level.entities = entities.toward(direction).list(&level.entities);
        }
        for edit in in_order(&self.outlines, direction) {
            put_outline(&mut level.grid, &edit.outline, *edit.is_there.toward(direction));
        }
    }
}

/// Undoing goes backwards, since a cell may have changed twice in one step.
fn in_order<T>(edits: &[T], direction: Direction) -> impl Iterator<Item = &T> {
    (0..edits.len()).map(move |index| match direction {
        Direction::Undo => &edits[edits.len() - 1 - index],
        Direction::Redo => &edits[index],
    })
}

/// Adds a free outline to a grid, or removes one that equals it.
pub(crate) fn put_outline(grid: &mut Grid, outline: &Outline, is_there: bool) {
    if is_there {
        // Only an outline that is part of a tile can be refused.
        _ = grid.add_outline(outline.clone());
        return;
    }
    let mut found = None;
    grid.for_each_outline_near(outline.bounds(), |id, other| {
        if other == outline && found.is_none_or(|earlier| id < earlier) {
            found = Some(id);
        }
    });
    if let Some(id) = found {
        grid.remove_outline(id);
    }
}
