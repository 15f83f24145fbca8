//! Applies the overrides of a rules file to a level that has just been read.

use tilehit::{Cell, Layout, Outline};

use super::collision::{cells_with_assigned_tiles, large_tiles};
use super::{Import, entity_overrides};
use crate::error::{Context, Result};
use crate::escape::quoted;
use crate::model::{
    CellCollision, cells_between, center_of, free_outlines, pair_up, recut_grid, shifted, united,
};
use crate::names::is_same_name;
use crate::rules::overrides::{Change, Overrides, TilesetName, first_cell};
use crate::{Level, TileInfo};

/// `overrides` holds only those that are about this level.
pub(crate) fn apply(overrides: &Overrides, level: &mut Level, import: &mut Import) -> Result<()> {
    level.source.chosen.clone_from(&overrides.chosen);
    warn_of_what_no_longer_fits(overrides, level, import);
    if !overrides.has_edits() {
        return Ok(());
    }
    let changes: Vec<&Change> = overrides.changes.iter().map(|it| &it.change).collect();
    assign_tiles(overrides, level, import)?;
    if level.is_infinite() {
        grow_to_hold(&changes, level)?;
    }
    set_cells(&changes, level, import)?;
    change_outlines(&changes, level, import)?;
    entity_overrides::apply(&changes, level, import)?;
    level.source.collision += "; amended by its rules file";
    Ok(())
}

/// The artist may have changed the level while no editor of ours was there to follow.
fn warn_of_what_no_longer_fits(overrides: &Overrides, level: &Level, import: &mut Import) {
    let old_size = overrides.records.first().and_then(|(_, record)| record.size);
    if let Some([columns, rows]) =
        old_size.filter(|&it| it != level.grid.size() && !overrides.changes.is_empty())
    {
        import.warn(format_args!(
            "the rules file's changes were saved when the level had {columns} x {rows} cells; if its content has moved since, they are out of place"
        ));
    }
    let of_tiles = level.layers.iter().map(|layer| &layer.name);
    let layers = of_tiles.chain(level.source.object_layers.iter().map(|(name, _)| name));
    for (topic, _) in overrides.chosen.meanings.iter().filter(|(topic, _)| topic.is_layer()) {
        if !layers.clone().any(|name| is_same_name(name, topic.name())) {
            import.warn(format_args!(
                "the rules file gives a meaning to {topic}, which the level lacks"
            ));
        }
    }
}

fn assign_tiles(overrides: &Overrides, level: &mut Level, import: &mut Import) -> Result<()> {
    let names = TilesetName::of_all(&level.tilesets);
    let kept_tiles = large_tiles_among(overrides, level, &names);
    for assigned in &overrides.tiles {
        // If this level lacks the tileset, another level of the file may be the one that uses it.
        let Some(index) = names.iter().position(|name| *name == assigned.tileset) else {
            if !level.source.abilities.has_world && level.source.level_id.best().is_none() {
                let name = quoted(&assigned.tileset.name);
                import.warn(format_args!(
                    "the rules file gives collision to tileset {name}, which the level lacks"
                ));
            }
            continue;
        };
        let cell_size = level.cell_of_tileset(index);
        let mut outlines = Vec::new();
        for shape in &assigned.shapes {
            let outline = shape.on_tile(cell_size.to_array().map(f64::from));
            outlines.push(outline.at(format_args!("the shape of tile {}", assigned.local_id))?);
        }
        let tileset = &mut level.tilesets[index];
        let Some(id) = assigned.id_in(tileset) else { continue };
        tileset.tiles.entry(id).or_default().assign(assigned.kind, outlines, cell_size);
    }
    if !overrides.tiles.is_empty() && !level.source.abilities.only_game_layer_collides {
        for (cell, collision) in cells_with_assigned_tiles(level, |_, _| true)? {
            put(collision, cell, level, import)?;
        }
    }
    for (tileset, id, info) in kept_tiles {
        level.tilesets[tileset].tiles.insert(id, info);
    }
    Ok(())
}

/// The tiles that are to get a kind though they collide beyond their cells, each with its tileset's
/// index, its id and what it is now. The kind goes to the cells that such a tile is painted in. The
/// tile itself must keep its shape, or else erasing it would leave that shape behind.
fn large_tiles_among(
    overrides: &Overrides,
    level: &Level,
    names: &[TilesetName],
) -> Vec<(usize, u32, TileInfo)> {
    let mut found = Vec::new();
    for (index, tileset) in level.tilesets.iter().enumerate() {
        let assigned = overrides.tiles.iter().filter(|it| it.tileset == names[index]);
        let ids: Vec<u32> = assigned.filter_map(|it| it.id_in(tileset)).collect();
        if ids.is_empty() {
            continue;
        }
        for id in
            large_tiles(level, &ids, |layer, id| level.tileset_index(layer, id) == Some(index))
        {
            found.push((index, id, tileset.tiles.get(&id).cloned().unwrap_or_default()));
        }
    }
    found
}

/// The grid of an infinite map ends where its file's collision does, and overrides may lie beyond.
fn grow_to_hold(changes: &[&Change], level: &mut Level) -> Result<()> {
    let old = *level.grid.layout();
    let to_grid = first_cell(&old).map(i32::saturating_neg);
    let mut whole = old;
    for change in changes {
        let Change::SetCells { first, columns, .. } = **change else { continue };
        let corner = old.cell_corner(shifted(first, to_grid));
        let row = Layout::new([columns.max(1), 1], old.tile_size(), corner)?;
        whole = united(&whole, &row).unwrap_or(Ok(whole))?;
    }
    if whole != old {
        let first = cells_between(&old, &whole).unwrap_or_default();
        level.grid = recut_grid(&level.grid, whole, first)?;
    }
    Ok(())
}

fn set_cells(changes: &[&Change], level: &mut Level, import: &mut Import) -> Result<()> {
    let layout = *level.grid.layout();
    let [left, top] = first_cell(&layout);
    for change in changes {
        let Change::SetCells { first, columns, collision, was } = change else { continue };
        import.budgets.covered_cells.spend((*columns).into())?;
        for step in 0..*columns {
            let column = first.column.saturating_sub(left).saturating_add_unsigned(step);
            let cell = Cell::new(column, first.row.saturating_sub(top));
            if layout.index_of(cell).is_none() {
                import.warn(format_args!("the rules change cell {cell}, outside the level"));
                break;
            }
            let in_file = level.grid.tile(cell);
            if was.is_none_or(|was| was == in_file) {
                put(collision.clone(), cell, level, import)?;
                level.source.stated_cells.push(cell);
            } else if in_file != collision.tile {
                import.warn(format_args!(
                    "cell {cell} has been changed in the level, so the rules file's {} no longer counts there",
                    collision.tile
                ));
            }
        }
    }
    Ok(())
}

fn change_outlines(changes: &[&Change], level: &mut Level, import: &mut Import) -> Result<()> {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for change in changes {
        match change {
            Change::RemoveOutline(outline) => removed.push(outline.clone()),
            Change::AddOutline(outline) => added.push(outline.clone()),
            _ => {}
        }
    }
    let (ids, in_file): (Vec<_>, Vec<Outline>) =
        free_outlines(&level.grid).map(|(id, outline)| (id, outline.clone())).unzip();
    for index in pair_up(&removed, &in_file, center_of).into_iter().flatten() {
        level.grid.remove_outline(ids[index]);
    }
    // The artist may have drawn the same outline into the level's own file since.
    let partners = pair_up(&added, &in_file, center_of);
    for (outline, partner) in added.into_iter().zip(partners) {
        if partner.is_none() {
            import.budgets.spend_on_placing(&outline, level.grid.layout())?;
            level.grid.add_outline(outline)?;
        }
    }
    Ok(())
}

fn put(collision: CellCollision, cell: Cell, level: &mut Level, import: &mut Import) -> Result<()> {
    for outline in &collision.outlines {
        import.budgets.spend_on_placing(outline, level.grid.layout())?;
    }
    collision.put(&mut level.grid, cell);
    Ok(())
}
