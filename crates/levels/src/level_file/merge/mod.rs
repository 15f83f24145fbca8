//! A three-way merge of levels. The *base* is the level that both sides started from, *ours* is the
//! level with the editor's changes, and *theirs* is the version that another program has written.
//! The result is theirs, with each of our changes applied to it, cell by cell.

mod art;
mod collision;
mod entities;
mod entity_sources;
mod game_cells;
mod merger;
mod moved_content;
mod outlines;
mod renamed_layers;
mod renamed_maps;
mod saved_edits;
mod size;

use merger::Merger;
pub use merger::{Bases, Keep, Merged};
pub(super) use merger::{count_changes, count_missing_changes};
use renamed_layers::{
    LayerMatch, drop_temporary_ids, names_added_twice, with_an_id_for_each_layer,
    with_contested_ids_reserved, without_names,
};
pub(super) use renamed_layers::{has_contested_empty_layer, renamed_layers};
pub(super) use renamed_maps::RenamedMaps;
pub(super) use saved_edits::SavedEdits;
pub use size::shift_held_by;
pub(super) use size::{may_have_moved, shift_between};
use tilehit::{Aabb, Vec2};

use super::follow_edits;
use crate::error::Result;
use crate::{Level, RoomPlace};

/// Applies our changes to their version. `keep` says whose change stays in a conflict.
///
/// # Errors
///
/// If the merged level would be beyond the limits.
pub fn merge(bases: Bases, ours: &Level, theirs: &Level, keep: Keep) -> Result<Merged> {
    let renamed = RenamedMaps::between(bases, theirs);
    let [as_read, as_saved, ours] =
        [bases.as_read, bases.as_saved, ours].map(|it| renamed.apply(it));
    let mut merged =
        merge_same_maps(Bases { as_read: &as_read, as_saved: &as_saved }, &ours, theirs, keep)?;
    if merged.edits > 0 && renamed.is_in_doubt {
        merged.conflicts += 1;
    }
    Ok(merged)
}

/// [`merge`], for versions in which each map of a world has the same name.
fn merge_same_maps(bases: Bases, ours: &Level, theirs: &Level, keep: Keep) -> Result<Merged> {
    let added_twice = names_added_twice(bases, ours, theirs);
    let [ours, as_saved] =
        [ours, bases.as_saved].map(|it| without_names(it, &added_twice, [ours, theirs], keep));
    let [ours, as_saved] =
        [&ours, &as_saved].map(|it| with_contested_ids_reserved(it, bases.as_read, theirs));
    let bases = Bases { as_saved: &as_saved, ..bases };
    let ours = &*size::covering_bases(&ours, bases)?;
    let layers = LayerMatch::between(bases.as_read, theirs);
    let theirs = with_an_id_for_each_layer(theirs);
    // The layers of a world are found room by room.
    let is_guess_edited = ours.rooms().is_empty()
        && layers.guessed.iter().any(|&index| is_edited(bases.as_read, index, ours));
    let [as_read, as_saved, ours] =
        [bases.as_read, bases.as_saved, ours].map(|it| layers.apply(it, bases.as_read, &theirs));

    let (merged, offset) =
        size::merge_sizes(Bases { as_read: &as_read, as_saved: &as_saved }, &ours, &theirs, keep)?;
    let theirs = merged.level.clone();
    let (as_read, as_saved) = (as_read.resized_like(&ours)?, as_saved.resized_like(&ours)?);
    let bases = Bases { as_read: &as_read, as_saved: &as_saved };
    let room_moves = moved_content::room_moves(&as_saved, &theirs);

    let mut merger = Merger {
        bases,
        ours: &ours,
        offset,
        room_moves,
        room: None,
        layers_of_room: &[],
        their_tilesets: Some(&theirs),
        keep,
        merged,
    };
    merger.merge_layer_list();
    merger.merge_content();
    merger.settle_game_cells(&theirs);
    merger.merge_cells_under_shapes()?;
    // Generated tiles may bring collision, so they have to be there before that is derived.
    follow_edits(&theirs, &mut merger.merged.level);
    merger.renew_generated_cells();
    merger.derive_collision_from_merged_art(&theirs)?;
    merger.renew_shared_cells()?;
    let mut merged = merger.merged;
    follow_edits(&theirs, &mut merged.level);
    merged.is_place_in_doubt |= merger.room_moves.iter().any(|room| room.is_guess);
    merged.is_place_in_doubt &= merged.edits > 0;
    if is_guess_edited || merged.is_place_in_doubt {
        merged.conflicts += 1;
    }
    merged.conflicts += added_twice.len();
    drop_temporary_ids(&mut merged.level);
    merged.level.source.arrivals.clone_from(&ours.source.arrivals);
    Ok(merged)
}

/// Whether we have painted in a layer of the base.
fn is_edited(base: &Level, index: usize, ours: &Level) -> bool {
    let in_ours = base.matching_layer(index, ours).map(|own| &ours.layers[own]);
    in_ours.is_some_and(|layer| !layer.cells_changed_since(Some(&base.layers[index])).is_empty())
}

/// Applies to one room of a stitched world the changes to its cells. The room's own (0, 0) lies at
/// `corner` in the world.
pub(super) fn merge_cells_into_room(
    base: &Level,
    ours: &Level,
    room: Level,
    place: &RoomPlace,
    corner: Vec2,
) -> Merged {
    let layouts = room.layers.iter().filter(|it| it.has_cells()).map(|layer| layer.layout.bounds());
    let corners = layouts.chain([room.grid.layout().bounds()]).flat_map(|it| [it.min(), it.max()]);
    let bounds = Aabb::around(corners.map(|point| point + corner));
    let unedited = room.has_live_markers().then(|| room.clone());
    let mut merger = Merger {
        room: bounds,
        layers_of_room: &place.layers,
        offset: -corner,
        ..Merger::new(base, ours, room)
    };
    merger.merge_cells();
    if let Some(unedited) = unedited {
        merger.generate_art_of_room(&unedited);
    }
    merger.merge_chosen();
    merger.merged
}
