//! Writes a whole text level, and lists what that loses.

use std::collections::HashMap;
use std::fmt::Write;

use tilehit::{Cell, Outside, Tile, Vec2};

use super::stand_ins::StandIns;
use super::{DEFAULT_TILE_SIZE, letter_of, tile_of};
use crate::error::Result;
use crate::escape::printable;
use crate::formats::detect::format_of;
use crate::formats::shared::bytes::check_file_size;
use crate::formats::shared::placing::{
    cell_index, check_entity_count, counted, entities_by_cell, is_plain,
};
use crate::import::budget::Budgets;
use crate::shapes::outline_as_text;
use crate::{Entity, Format, Level};

type Lettered<'a> = HashMap<usize, &'a Entity>;

/// The entities that are written as letters, by their cell's index.
fn lettered(level: &Level) -> Lettered<'_> {
    entities_by_cell(level, |tile| tile == Tile::EMPTY)
}

pub(crate) fn write(level: &Level) -> Result<String> {
    write_with(level, &lettered(level))
}

/// As [`write`], but an entity gets a line of its own if a letter would lose its name or its place.
pub(super) fn write_exactly(level: &Level) -> Result<String> {
    let mut lettered = lettered(level);
    lettered.retain(|_, entity| is_plain(level.grid.layout(), entity));
    write_with(level, &lettered)
}

fn write_with(level: &Level, lettered: &Lettered) -> Result<String> {
    check_entity_count(level.entities.len())?;
    let mut text = settings(level, lettered);
    let [columns, _] = level.grid.size();
    let mut rows = String::new();
    let outlines = || level.grid.outlines().map(|(_, outline)| outline);
    let mut budgets = Budgets::default();
    for outline in outlines() {
        budgets.spend_on_placing(outline, level.grid.layout())?;
    }
    let stand_ins = StandIns::of(*level.grid.layout(), outlines())?;
    for (index, (cell @ Cell { column, row }, tile)) in
        level.grid.tiles_with_stand_ins().enumerate()
    {
        let letter = letter_of(tile);
        // A tile that its letter wouldn't be read back as gets a setting of its own.
        let true_tile = level.grid.tile(cell);
        if stand_ins.under(cell, tile_of(letter).unwrap_or_default()) != true_tile {
            _ = writeln!(text, "; tile {column} {row} {true_tile}");
            check_file_size(text.len() as u64)?;
        }
        rows.push(lettered.get(&index).map_or(letter.into(), |entity| entity.kind.letter()));
        if column as u32 + 1 == columns {
            rows.push('\n');
        }
    }
    // Without a setting, rows such as `7` or `DATA` would pass for another format.
    if text.is_empty() && format_of(rows.as_bytes()) != Ok(Format::Text) {
        text.push_str("; tile-size 32x32\n");
    }
    Ok(text + &rows)
}

/// The lines for all that differs from the defaults, and for the entities that have no letter.
fn settings(level: &Level, lettered: &Lettered) -> String {
    let layout = level.grid.layout();
    let mut text = String::new();
    if layout.tile_size().to_array() != DEFAULT_TILE_SIZE {
        _ = writeln!(text, "; tile-size {}x{}", layout.tile_size().x, layout.tile_size().y);
    }
    if layout.origin() != Vec2::ZERO {
        _ = writeln!(text, "; origin {} {}", layout.origin().x, layout.origin().y);
    }
    if level.grid.outside() != Outside::Empty {
        _ = writeln!(text, "; outside {}", level.grid.outside());
    }
    if level.grid.outlines().next().is_some() {
        text.push_str("; stand-ins\n");
    }
    for (_, outline) in level.grid.outlines() {
        let home = outline
            .stand_in()
            .map(|(cell, stand_in)| format!(" on {} {} {stand_in}", cell.column, cell.row));
        _ = writeln!(
            text,
            "; outline {}{} {}",
            outline.kind(),
            home.unwrap_or_default(),
            outline_as_text(outline)
        );
    }
    for entity @ Entity { kind, name, position, .. } in &level.entities {
        let letter = cell_index(layout, entity).and_then(|index| lettered.get(&index));
        if !letter.is_some_and(|&lettered| std::ptr::eq(lettered, entity)) {
            let name = if name == kind.name() { String::new() } else { printable(name) };
            let line = format!("; {kind} {} {} {name}", position.x, position.y);
            _ = writeln!(text, "{}", line.trim_end());
        }
    }
    text
}

pub(crate) fn losses(level: &Level) -> Vec<String> {
    let changed =
        lettered(level).values().filter(|entity| !is_plain(level.grid.layout(), entity)).count();
    let mut losses = Vec::new();
    losses.extend(counted(changed, "spawns lose their names and move to the middle of their tile"));
    if level.original_map.is_some() {
        losses.push("all of the map but its collision and entities is left out".to_owned());
    }
    losses
}
