//! The edits that a level's own file can't hold, and that overflow into its sidecar.

use std::collections::{HashMap, HashSet};

use tilehit::{Cell, Outline, Tile, Vec2};

use crate::error::Result;
use crate::import::collision::Derivation;
use crate::model::{
    CellCollision, CellRange, Like, cells_between, center_of, free_outlines, pair_up,
    same_entities, shifted, without,
};
use crate::rules::entity_parts::EntityPart;
use crate::rules::overrides::{Change, PartOverride, first_cell};
use crate::rules::signs::Signs;
use crate::{Entity, Level};

/// The changes that turn `written`, which the spliced file gives, into `edited`. `base` is what the
/// file gave before the splice, and `held` is as much of the entities as the file can hold.
pub(super) fn changes(
    base: &Level,
    written: &Level,
    edited: &Level,
    held: &[Entity],
) -> Result<Vec<Change>> {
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

    changes.extend(entity_changes(&written.entities, &edited.entities, held));
    Ok(changes)
}

/// `held` is what the splice has made of the edited entities, and `written` is the same as it was
/// read back. An entity that the file has gets an override for each part that the file can't hold.
fn entity_changes(written: &[Entity], edited: &[Entity], held: &[Entity]) -> Vec<Change> {
    let position = |entity: &Entity| entity.position;
    let twins = twin_numbers(written);
    let all_signs = Signs::of_all(written);
    let mut changes = Vec::new();
    let mut is_in_file = vec![false; edited.len()];
    for (in_written, in_edited) in
        pair_up(held, written, position).into_iter().zip(same_entities(held, edited))
    {
        let Some(in_written) = in_written else { continue };
        let in_file = &written[in_written];
        let Some(in_edited) = in_edited else {
            changes.push(Change::RemoveEntity(in_file.clone().into()));
            continue;
        };
        is_in_file[in_edited] = true;
        for part in EntityPart::differing(in_file, &edited[in_edited]) {
            let (value, was) = (part.of(&edited[in_edited]), part.of(in_file));
            let (entity, twin) = (in_file.clone(), twins[in_written]);
            let signs = entity.id.is_empty().then_some(all_signs[in_written]);
            let change = PartOverride { entity, twin, signs, part, value, was };
            changes.push(Change::SetPart(change.into()));
        }
    }

    let in_file: Vec<Entity> =
        (0..edited.len()).filter(|&it| is_in_file[it]).map(|it| edited[it].clone()).collect();
    for entity in to_add(edited, &in_file, position) {
        changes.push(Change::AddEntity(entity.into()));
    }
    changes
}

/// For each entity, how many before it have the same id, name and position.
fn twin_numbers(entities: &[Entity]) -> Vec<usize> {
    let mut counts = HashMap::new();
    let mut numbers = Vec::new();
    for entity in entities {
        let place = entity.position.to_array().map(f32::to_bits);
        let count = counts.entry((&entity.id, &entity.name, place)).or_insert(0);
        numbers.push(*count);
        *count += 1;
    }
    numbers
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
    if !is_resized && !has_assigned_large_tile(edited) && !wrong_cells.is_empty() {
        keep_touched(&mut wrong_cells, base, edited)?;
    }

    let mut changes = Vec::new();
    for cell in wrong_cells {
        let wanted = CellCollision::of(&edited.grid, cell);
        let in_file = CellCollision::of(&written.grid, shifted(cell, in_written)).tile;
        push_cell(&mut changes, shifted(cell, first_cell(layout)), wanted, in_file);
    }
    Ok(changes)
}

/// A large tile that has been assigned a kind has that in its own cell, but on reading it still
/// brings its file's shape to the cells around, which no edit need have touched.
fn has_assigned_large_tile(level: &Level) -> bool {
    let cell = level.grid.layout().tile_size();
    level.tilesets.iter().any(|tileset| {
        let is_large = tileset.tile_size != Some(cell) || tileset.offset != Vec2::ZERO;
        is_large && tileset.tiles.values().any(|info| info.is_assigned)
    })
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
fn push_cell(changes: &mut Vec<Change>, cell: Cell, wanted: CellCollision, in_file: Tile) {
    if let Some(Change::SetCells { first, columns, collision, was }) = changes.last_mut()
        && (&*collision, *was) == (&wanted, Some(in_file))
        && shifted(*first, [*columns as i32, 0]) == cell
    {
        *columns += 1;
    } else {
        changes.push(Change::SetCells {
            first: cell,
            columns: 1,
            collision: wanted,
            was: Some(in_file),
        });
    }
}
