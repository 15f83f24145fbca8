//! The edits that a level's own file can't hold, and that overflow into its sidecar.

use std::collections::HashSet;

use tilehit::{Cell, Outline, Vec2};

use crate::error::Result;
use crate::import::collision::Derivation;
use crate::model::{
    CellCollision, CellRange, Like, cells_between, center_of, free_outlines, pair_up, shifted,
    without,
};
use crate::rules::overrides::{Change, first_cell};
use crate::{Entity, Level};

/// The changes that turn `written`, which the spliced file gives, into `edited`. `base` is what the
/// file gave before the splice.
pub(super) fn changes(base: &Level, written: &Level, edited: &Level) -> Result<Vec<Change>> {
    let mut changes = cell_changes(base, written, edited)?;

    let outlines_of = |level: &Level| -> Vec<Outline> {
        free_outlines(&level.grid).map(|(_, outline)| outline.clone()).collect()
    };
    let (written_outlines, edited_outlines) = (outlines_of(written), outlines_of(edited));
    for outline in without(&written_outlines, &edited_outlines, center_of) {
        changes.push(Change::RemoveOutline(outline));
    }
    for outline in to_add(&edited_outlines, &written_outlines, center_of) {
        changes.push(Change::AddOutline(outline));
    }

    for entity in entities_only_in(written, edited) {
        changes.push(Change::RemoveEntity(entity.into()));
    }
    for entity in to_add(&edited.entities, &written.entities, |entity| entity.position) {
        changes.push(Change::AddEntity(entity.into()));
    }
    Ok(changes)
}

/// The things that a sidecar must add to those of the written file.
///
/// When a sidecar is read, a thing that the file has already is not added again, since the artist
/// may have put it there. So to get a second one of the same in the same place, it lists both.
fn to_add<T: Like + Clone>(edited: &[T], written: &[T], place: fn(&T) -> Vec2) -> Vec<T> {
    let mut things = without(edited, written, place);
    let mut unmatched = written.to_vec();
    let missing = things.clone();
    loop {
        let twins: Vec<usize> =
            pair_up(&missing, &unmatched, place).into_iter().flatten().collect();
        if twins.is_empty() {
            return things;
        }
        // The twins go first, so that on reading they are the ones that match the file's own.
        things.splice(0..0, twins.iter().map(|&index| unmatched[index].clone()));
        let twins: HashSet<usize> = twins.into_iter().collect();
        let others = unmatched.into_iter().enumerate().filter(|(index, _)| !twins.contains(index));
        unmatched = others.map(|(_, thing)| thing).collect();
    }
}

fn entities_only_in(level: &Level, other: &Level) -> Vec<Entity> {
    without(&level.entities, &other.entities, |entity| entity.position)
}

/// The cells whose collision the written file gets wrong, as far as they were edited.
///
/// A cell that no edit has touched is left out. If the file gets that wrong, the splice has had an
/// effect that the user didn't ask for, which the sidecar must not hide. The save is then refused.
fn cell_changes(base: &Level, written: &Level, edited: &Level) -> Result<Vec<Change>> {
    let layout = edited.grid.layout();
    let in_written = cells_between(written.grid.layout(), layout).unwrap_or_default();
    let mut wrong_cells = Vec::new();
    for cell in layout.cells() {
        let in_file = CellCollision::of(&written.grid, shifted(cell, in_written));
        if !CellCollision::of(&edited.grid, cell).is_like(&in_file) {
            wrong_cells.push(cell);
        }
    }

    // Resizing touches every cell: it can cut a large tile off, or bring a shape inside the grid.
    let is_resized = edited.source.shift != base.source.shift
        || (edited.grid.size() != base.grid.size() && !edited.is_infinite());
    if !is_resized && !wrong_cells.is_empty() {
        keep_touched(&mut wrong_cells, base, edited)?;
    }

    let mut changes = Vec::new();
    for cell in wrong_cells {
        let wanted = CellCollision::of(&edited.grid, cell);
        push_cell(&mut changes, shifted(cell, first_cell(layout)), wanted);
    }
    Ok(changes)
}

/// Keeps the cells in which the collision, the art or an entity has changed.
fn keep_touched(cells: &mut Vec<Cell>, base: &Level, edited: &Level) -> Result<()> {
    let layout = edited.grid.layout();
    let mut touched = HashSet::new();
    for (index, layer) in edited.layers.iter().enumerate() {
        let old = edited.matching_layer(index, base).map(|old| &base.layers[old]);
        if let Some([columns, rows]) = layer.offset_from(layout) {
            let changed = layer.cells_changed_since(old).into_iter();
            touched.extend(changed.map(|own_cell| shifted(own_cell, [-columns, -rows])));
        }
    }
    let changed_entities =
        [entities_only_in(base, edited), entities_only_in(edited, base)].concat();
    let under_entities: Vec<CellRange> = changed_entities
        .iter()
        .map(|entity| CellRange::under(entity.aabb(), layout).grown(1))
        .collect();

    // Art also reaches cells other than its own, so what it gives to each cell is compared too.
    let from_old_art = Derivation::new(base).whole(base)?;
    let from_new_art = Derivation::new(edited).whole(edited)?;
    let in_base = cells_between(base.grid.layout(), layout).unwrap_or_default();
    cells.retain(|&cell| {
        let old_cell = shifted(cell, in_base);
        touched.contains(&cell)
            || !CellCollision::of(&edited.grid, cell)
                .is_like(&CellCollision::of(&base.grid, old_cell))
            || from_old_art.at(old_cell) != from_new_art.at(cell)
            || under_entities.iter().any(|range| range.index_of(cell).is_some())
    });
    Ok(())
}

/// Adds a change for one cell, or lengthens the last run of cells if this cell continues it.
fn push_cell(changes: &mut Vec<Change>, cell: Cell, wanted: CellCollision) {
    if let Some(Change::SetCells { first, columns, collision }) = changes.last_mut()
        && *collision == wanted
        && shifted(*first, [*columns as i32, 0]) == cell
    {
        *columns += 1;
    } else {
        changes.push(Change::SetCells { first: cell, columns: 1, collision: wanted });
    }
}
