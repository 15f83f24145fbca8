//! A three-way merge of levels. The *base* is the level that both sides started from, *ours* is the
//! level with the editor's changes, and *theirs* is the version that another program has written.
//! The result is theirs, with each of our changes applied to it, cell by cell.

mod art;
mod collision;
mod merger;
mod objects;
mod saved_edits;
mod size;

use std::borrow::Cow;

use merger::Merger;
pub use merger::{Bases, Keep, Merged};
pub(super) use saved_edits::SavedEdits;
pub(super) use size::may_have_moved;
use tilehit::Vec2;

use crate::Level;
use crate::error::Result;

/// Applies our changes to their version. `keep` says whose change stays in a conflict.
///
/// # Errors
///
/// If the merged level would be beyond the limits.
pub fn merge(bases: Bases, ours: &Level, theirs: &Level, keep: Keep) -> Result<Merged> {
    // Layers are matched by name, so ours first take the names that they have been given.
    let renames = renamed_layers(bases.as_read, theirs);
    let as_read = with_renames(bases.as_read, &renames);
    let as_saved = with_renames(bases.as_saved, &renames);
    let ours = with_renames(ours, &renames);

    let (merged, offset) =
        size::merge_sizes(Bases { as_read: &as_read, as_saved: &as_saved }, &ours, theirs, keep)?;
    let theirs = merged.level.clone();
    let (as_read, as_saved) = (as_read.resized_like(&ours)?, as_saved.resized_like(&ours)?);
    let bases = Bases { as_read: &as_read, as_saved: &as_saved };

    let mut merger = Merger { bases, ours: &ours, offset, is_into_room: false, keep, merged };
    merger.merge_layer_list();
    merger.merge_content();
    merger.derive_collision_from_merged_art(&theirs)?;
    Ok(merger.merged)
}

/// Applies those changes to a stitched world that lie in one of its rooms to that room.
pub(super) fn merge_into_room(base: &Level, ours: &Level, room: Level, corner: Vec2) -> Merged {
    let mut merger =
        Merger { is_into_room: true, offset: -corner, ..Merger::new(base, ours, room) };
    merger.merge_content();
    merger.merged
}

struct Rename<'a> {
    old: &'a str,
    new: &'a str,
}

/// A layer counts as renamed if it is gone from their version, and an unknown one has come.
fn renamed_layers<'a>(base: &'a Level, theirs: &'a Level) -> Vec<Rename<'a>> {
    let names_only_in = |level: &'a Level, other: &'a Level| {
        let mut names = Vec::new();
        for (index, layer) in level.layers.iter().enumerate() {
            if layer.has_cells() && level.matching_layer(index, other).is_none() {
                names.push(layer.name.as_str());
            }
        }
        names
    };
    let (gone, unknown) = (names_only_in(base, theirs), names_only_in(theirs, base));
    gone.into_iter().zip(unknown).map(|(old, new)| Rename { old, new }).collect()
}

fn with_renames<'a>(level: &'a Level, renames: &[Rename]) -> Cow<'a, Level> {
    let mut level = Cow::Borrowed(level);
    for Rename { old, new } in renames {
        if let Some(layer) = level.to_mut().layers.iter_mut().rfind(|layer| layer.name == *old) {
            layer.name = (*new).to_owned();
        }
    }
    level
}
