//! A brush stroke in an LDtk level, with the auto-layers that follow it.

use std::error::Error;
use std::path::Path;

use tilehit::Tile;
use tilehit_editor::{Editor, Paint, Tool};
use tilehit_levels::{Format, Level, Options, Role};

use crate::Table;

const WORKLOAD: &str = "auto-layer-stroke";
const STROKE_CELLS: i32 = 10;

/// Prints the time of one stroke and of undoing it, if the level is from LDtk and has auto-layers.
///
/// # Errors
///
/// If the level can't be opened for editing, or the stroke changes no art.
pub fn run(table: &Table, level: &Level, path: &Path) -> Result<(), Box<dyn Error>> {
    let is_generated = level.layers.iter().any(|layer| layer.role == Role::Generated);
    if !table.wants(WORKLOAD) || level.source.format != Some(Format::Ldtk) || !is_generated {
        return Ok(());
    }
    let mut editor = Editor::open(path, &Options::default())?;
    editor.paint = Paint::Collision(Tile::SOLID);

    // The stroke goes through the most open cells, and of such places the nearest to the middle.
    let layout = *level.grid.layout();
    let cells_from = |[column, row]: [i32; 2]| (0..STROKE_CELLS).map(move |it| [column + it, row]);
    let is_open =
        |&cell: &[i32; 2]| layout.index_of(cell).is_some() && level.grid.tile(cell) != Tile::SOLID;
    let merit = |&first: &[i32; 2]| {
        let from_middle = layout.cell_bounds(first).center - layout.bounds().center;
        (cells_from(first).filter(is_open).count(), -from_middle.length() as i64)
    };
    let first = layout.cells().map(Into::into).max_by_key(merit).unwrap_or_default();
    let stroke = |editor: &mut Editor| {
        for cell in cells_from(first) {
            editor.drag(layout.cell_bounds(cell).center, Tool::Brush);
        }
        editor.release().is_ok()
    };

    let before = editor.level().layers.clone();
    stroke(&mut editor);
    let mut pairs = before.iter().zip(&editor.level().layers);
    if !pairs.any(|(old, new)| old.role == Role::Generated && old != new) {
        return Err(format!("{WORKLOAD}: a stroke changes no art in {}", table.level).into());
    }
    editor.undo();
    table.time(WORKLOAD, 1, || {
        let is_done = stroke(&mut editor);
        editor.undo();
        is_done.into()
    });
    Ok(())
}
