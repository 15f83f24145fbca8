//! Putting edits into an existing CSV file.

use super::{fields, number, rows};
use crate::ArtTile;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::splices::Splices;

/// Changes only the fields of the edited cells. If such a cell has no field, because its row is
/// short, or if the size differs, the whole file is written anew.
pub(crate) fn splice(text: &str, revision: &Revision) -> Result<String> {
    let (old, new) = (&revision.old.layers[0], &revision.new.layers[0]);
    let has_minus_one =
        rows(text).flat_map(|(_, line)| fields(line)).any(|field| number(field) == Some(-1));
    // An empty cell is written as -1 if the file already does that, or if 0 is a tile in it.
    let empty = if has_minus_one || old.distinct_ids().contains(&0) { -1 } else { 0 };
    let field_of = |tile: ArtTile| {
        tile.id().map_or(empty, |id| (id | tile.flips().bits() << 29) as i32).to_string()
    };

    let mut splices = Splices::new(text);
    let mut has_every_field = old.layout == new.layout;
    let columns = new.layout.size()[0] as usize;
    let row_pairs = old.cells.chunks(columns).zip(new.cells.chunks(columns));
    for ((_, line), (old_row, new_row)) in rows(text).zip(row_pairs) {
        let mut fields = fields(line);
        for (&old_tile, &new_tile) in old_row.iter().zip(new_row) {
            let field = fields.next();
            if old_tile == new_tile {
                continue;
            }
            match field {
                Some(field) => splices.replace(splices.span_of(field), field_of(new_tile)),
                None => has_every_field = false,
            }
        }
    }
    if !has_every_field {
        let line_of = |row: &[ArtTile]| {
            row.iter().map(|&tile| field_of(tile)).collect::<Vec<_>>().join(",") + "\n"
        };
        splices.replace(0..text.len(), new.cells.chunks(columns).map(line_of).collect::<String>());
    }
    Ok(splices.finish())
}
