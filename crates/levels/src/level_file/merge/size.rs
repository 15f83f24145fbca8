//! Merging the size of a level, which either side may have grown or cut.

use std::borrow::Cow;
use std::cmp::Reverse;

use tilehit::Vec2;

use super::merger::{Bases, Keep, Merged, count_changes};
use super::moved_content::offset_of_content;
use crate::Level;
use crate::error::Result;
use crate::model::{cells_between, moved, united, without};

/// With fewer changes than this, the artist has moved a small thing, and not the level.
const MIN_CHANGES_OF_A_MOVE: usize = 16;

/// Our level, grown to cover both bases if it is an infinite map. Cutting such a map only erases what
/// was there, and that is merged cell by cell.
pub(super) fn covering_bases<'a>(ours: &'a Level, bases: Bases) -> Result<Cow<'a, Level>> {
    let mut whole = *ours.grid.layout();
    for base in bases.both() {
        if ours.is_infinite() && ours.rooms().is_empty() {
            whole = united(&whole, base.grid.layout()).unwrap_or(Ok(whole))?;
        }
    }
    if whole == *ours.grid.layout() {
        return Ok(Cow::Borrowed(ours));
    }
    let first = cells_between(ours.grid.layout(), &whole).unwrap_or_default();
    ours.resized(first, whole.size()).map(Cow::Owned)
}

/// Returns their version at the size that stays, and what to add to our coordinates to get its own.
pub(super) fn merge_sizes(
    bases: Bases,
    ours: &Level,
    theirs: &Level,
    keep: Keep,
) -> Result<(Merged, Vec2)> {
    let mut merged = Merged::starting_from(theirs.clone());
    if !ours.rooms().is_empty() {
        // A world has the size of its rooms, which we can't change.
        return Ok((merged, Vec2::ZERO));
    }
    if ours.is_infinite() {
        // The versions of an infinite map share their coordinates, so the result covers both.
        merged.level = theirs.covering(ours.grid.layout())?.into_owned();
        return Ok((merged, Vec2::ZERO));
    }

    let their_base = version_that_lies_as_theirs([ours, bases.as_saved, bases.as_read], theirs);
    let shift = ours.source.shift - their_base.source.shift;
    if theirs.is_infinite() {
        // They have made the map infinite, so our margins are only more room around its content.
        merged.level = theirs.covering(&moved(ours.grid.layout(), -shift)?)?.into_owned();
        return Ok((merged, -shift));
    }
    let mut their_shift = Vec2::ZERO;
    if may_have_moved(their_base, theirs) {
        let [old, new] = [their_base, theirs].map(|level| level.grid.layout().bounds());
        let found = offset_of_content(their_base, old, theirs, new);
        merged.is_place_in_doubt = found.is_none();
        their_shift = found.unwrap_or_default();
    }
    if ours.grid.size() == their_base.grid.size() && shift == Vec2::ZERO {
        return Ok((merged, their_shift));
    }

    // We have resized the level since their base, so their version is resized in the same way.
    let mut theirs = theirs.clone();
    theirs.source.shift = their_base.source.shift + their_shift;
    let mut resized = theirs.resized_like(ours)?.into_owned();
    let have_they_resized = theirs.grid.size() != their_base.grid.size();
    // A cut may take away what they have just changed, also in parts of their file that a level doesn't show.
    let tile = ours.grid.layout().tile_size();
    let room_after =
        ours.grid.layout().bounds().size - their_base.grid.layout().bounds().size - shift;
    let is_cut =
        [shift, room_after].iter().any(|room| room.x < -tile.x / 2.0 || room.y < -tile.y / 2.0);
    if have_they_resized || is_cut {
        merged.conflicts += 1;
        if keep == Keep::Theirs {
            return Ok((merged, their_shift - shift));
        }
    }
    resized.source.shift = shift - their_shift;
    merged.level = resized;
    merged.edits += 1;
    Ok((merged, Vec2::ZERO))
}

/// Whether the content of their version may have moved. If that has another size, it has not moved if
/// all that the base has is still in its place. If it has the same size, they may have grown it on one
/// side and cut it on the other, and only the content shows that.
pub(crate) fn may_have_moved(base: &Level, theirs: &Level) -> bool {
    if theirs.is_infinite() || !theirs.rooms().is_empty() {
        return false;
    }
    if theirs.grid.size() == base.grid.size() {
        let bounds = theirs.grid.layout().bounds();
        return base.grid.layout() == theirs.grid.layout()
            && count_changes(base, theirs) >= MIN_CHANGES_OF_A_MOVE
            && offset_of_content(base, bounds, theirs, bounds).is_some_and(|it| it != Vec2::ZERO);
    }
    match theirs.recut([0; 2], base.grid.size()) {
        Ok(old_part) => count_changes(base, &old_part) > 0,
        Err(_) => true,
    }
}

/// How far the content of one version has moved in another. `None` if they differ in size, and the
/// content doesn't tell.
pub(crate) fn shift_between(old: &Level, new: &Level) -> Option<Vec2> {
    if !may_have_moved(old, new) {
        return Some(Vec2::ZERO);
    }
    offset_of_content(old, old.grid.layout().bounds(), new, new.grid.layout().bounds())
}

/// How much of our resizing their version holds already. That is the shift of our level, or of one of
/// the bases.
pub fn shift_held_by(theirs: &Level, bases: Bases, ours: &Level) -> Vec2 {
    version_that_lies_as_theirs([ours, bases.as_saved, bases.as_read], theirs).source.shift
}

/// Of some versions that may have been resized, the one whose cells lie as theirs do: it has their
/// size, and differs from them the least. If that doesn't tell, the last one is taken.
fn version_that_lies_as_theirs<'a>(versions: [&'a Level; 3], theirs: &Level) -> &'a Level {
    let have_one_corner = versions.iter().all(|it| it.source.shift == versions[0].source.shift);
    let likeness = |version: &&Level| {
        let differences = if have_one_corner { 0 } else { count_differences(version, theirs) };
        (version.grid.size() == theirs.grid.size(), Reverse(differences))
    };
    versions.into_iter().max_by_key(likeness).unwrap_or(versions[2])
}

/// In how many entities, and cells of the grid and of the layers, two levels differ.
fn count_differences(version: &Level, theirs: &Level) -> usize {
    let tiles = version.grid.tiles_with_stand_ins();
    let mut count =
        tiles.filter(|&(cell, tile)| theirs.grid.tile_with_stand_ins(cell) != tile).count();
    for (index, layer) in theirs.layers.iter().enumerate().filter(|(_, it)| it.has_cells()) {
        let own = theirs.matching_layer(index, version).map(|own| &version.layers[own]);
        count += layer.cells_changed_since(own).len();
    }
    count + without(&theirs.entities, &version.entities, |entity| entity.position).len()
}
