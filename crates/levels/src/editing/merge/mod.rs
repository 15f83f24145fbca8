//! Carrying edits over to another version of their level, cell by cell.

mod carrier;
mod things;
mod uptake;

use std::borrow::Cow;
use std::cmp::Reverse;

pub(super) use carrier::Carrier;
use tilehit::Vec2;
pub use uptake::Uptake;

use crate::Level;
use crate::error::Result;
use crate::formats::revision::{framed_like, layer_like};
use crate::model::{cells_between, united};

/// Whose change stays where both sides have changed the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The editor's.
    Ours,
    /// The file's.
    Theirs,
}

/// A level with both sides' changes.
#[derive(Debug)]
pub struct Merged {
    /// Their version, with our changes.
    pub level: Level,
    /// How many of our changes were carried over.
    pub edits: usize,
    /// How many met a different one of theirs, or have no place any more.
    pub conflicts: usize,
    /// Whether any has no place.
    pub has_dropped_edits: bool,
}

impl Merged {
    pub(super) fn starting_from(level: Level) -> Self {
        Self { level, edits: 0, conflicts: 0, has_dropped_edits: false }
    }
}

/// Applies our changes to their version.
///
/// They may have started from the level as it was read, or as it was last saved: an art program
/// seldom notices that its file has changed. So what they have from either is no change of theirs.
pub fn merge(bases: [&Level; 2], ours: &Level, theirs: &Level, winner: Side) -> Result<Merged> {
    let renames = renamed_layers(bases[0], theirs);
    let [as_read, as_saved, ours] = [bases[0], bases[1], ours].map(|it| renamed(it, &renames));
    let their_base = likest([&ours, &as_saved, &as_read], theirs);
    let (merged, offset) = in_common_frame(their_base, &ours, theirs, winner)?;

    let framed = [framed_like(&as_read, &ours)?, framed_like(&as_saved, &ours)?];
    let (bases, theirs) = ([&*framed[0], &*framed[1]], merged.level.clone());
    let mut carrier = Carrier { bases, ours: &ours, offset, is_part: false, winner, merged };
    carrier.layer_list();
    carrier.carry_all();
    carrier.follow_art(&theirs);
    Ok(carrier.merged)
}

/// Their version at the size that stays, and what to add to our coordinates to get its own.
fn in_common_frame(
    their_base: &Level,
    ours: &Level,
    theirs: &Level,
    winner: Side,
) -> Result<(Merged, Vec2)> {
    let mut merged = Merged::starting_from(theirs.clone());
    let shift = ours.source.shift - their_base.source.shift;
    if ours.is_infinite() {
        if let Some(whole) = united(theirs.grid.layout(), ours.grid.layout()).transpose()? {
            let first = cells_between(theirs.grid.layout(), &whole).unwrap_or_default();
            merged.level = theirs.reframed(first, whole.size())?;
        }
    } else if ours.grid.size() != their_base.grid.size() || shift != Vec2::ZERO {
        let mut unframed = theirs.clone();
        unframed.source.shift = their_base.source.shift;
        let mut framed = framed_like(&unframed, ours)?.into_owned();
        let is_conflict = unframed.grid.size() != their_base.grid.size()
            || count_changes(&*framed_like(their_base, ours)?, &framed)
                < count_changes(their_base, &unframed);
        merged.conflicts += usize::from(is_conflict);
        if is_conflict && winner == Side::Theirs {
            return Ok((merged, -shift));
        }
        framed.source.shift = shift;
        (merged.level, merged.edits) = (framed, 1);
    }
    Ok((merged, Vec2::ZERO))
}

/// Whether their version has another size, and its content may have moved. It has not if all that
/// was there is still in its place.
pub fn may_have_moved(base: &Level, theirs: &Level) -> bool {
    let is_in_place = |old_part: Level| count_changes(base, &old_part) == 0;
    !theirs.is_infinite()
        && theirs.grid.size() != base.grid.size()
        && !theirs.reframed([0; 2], base.grid.size()).is_ok_and(is_in_place)
}

fn count_changes(base: &Level, changed: &Level) -> usize {
    count_lacking(base, changed, base)
}

/// How many of the changes from `base` to `changed` a third version lacks.
fn count_lacking(base: &Level, changed: &Level, third: &Level) -> usize {
    let merged = Merged::starting_from(third.clone());
    let mut carrier =
        Carrier { is_part: false, ..Carrier::into_part(base, changed, Vec2::ZERO, merged) };
    carrier.layer_list();
    carrier.carry_all();
    carrier.merged.edits + usize::from(changed.grid.size() != third.grid.size())
}

/// The old and the new name of each layer that has given its place to an unknown one.
fn renamed_layers<'a>(base: &'a Level, theirs: &'a Level) -> Vec<[&'a str; 2]> {
    let strangers = |level: &'a Level, other: &'a Level| {
        let own = (0..level.layers.len()).filter(|&index| level.layers[index].has_cells());
        own.filter(|&index| layer_like(level, index, other).is_none())
            .map(|index| level.layers[index].name.as_str())
    };
    strangers(base, theirs).zip(strangers(theirs, base)).map(Into::into).collect()
}

fn renamed<'a>(level: &'a Level, renames: &[[&str; 2]]) -> Cow<'a, Level> {
    let mut level = Cow::Borrowed(level);
    for [old, new] in renames {
        if let Some(layer) = level.to_mut().layers.iter_mut().rfind(|layer| layer.name == *old) {
            layer.name = (*new).to_owned();
        }
    }
    level
}

/// Of some versions that may have been resized, the one whose cells lie as theirs do. The last, if
/// there is no telling.
fn likest<'a>(versions: [&'a Level; 3], theirs: &Level) -> &'a Level {
    let have_one_corner = versions.iter().all(|it| it.source.shift == versions[0].source.shift);
    let likeness = |version: &&Level| {
        let differing = version
            .grid
            .tiles_with_stand_ins()
            .filter(|&(cell, tile)| theirs.grid.tile_with_stand_ins(cell) != tile);
        let differences = if have_one_corner { 0 } else { differing.count() };
        (version.grid.size() == theirs.grid.size(), Reverse(differences))
    };
    versions.into_iter().max_by_key(likeness).unwrap_or(versions[2])
}

/// The level with the collision of another, or `None` if that is the same.
pub fn with_collision_of(level: &Level, other: &Level) -> Option<Level> {
    let merged = Merged::starting_from(level.clone());
    let mut carrier =
        Carrier { is_part: false, ..Carrier::into_part(level, other, Vec2::ZERO, merged) };
    carrier.collision();
    carrier.outlines();
    (carrier.merged.edits > 0).then_some(carrier.merged.level)
}
