//! A three-way merge of levels. The *base* is the level that both sides started from, *ours* is the
//! level with the editor's changes, and *theirs* is the version that another program has written.
//! The result is theirs, with each of our changes applied to it, cell by cell.

mod art;
mod collision;
mod merger;
mod objects;
mod renamed_layers;
mod saved_edits;
mod size;

use merger::Merger;
pub use merger::{Bases, Keep, Merged};
use renamed_layers::{renamed_layers, with_renames};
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
