//! Finds each of our layers in their version, where it may have another name and another place, so
//! that our edits follow it.

use std::borrow::Cow;
use std::collections::HashSet;

use super::merger::{Bases, Keep};
use crate::model::LayerId;
use crate::{Format, Layer, Level};

/// Which of their layers each layer of the base has become.
pub(super) struct LayerMatch {
    /// By the index in the base.
    partners: Vec<Option<usize>>,
    /// The layers of the base whose partner is only a guess.
    pub(super) guessed: Vec<usize>,
}

impl LayerMatch {
    /// A layer is known by its id. Without one it is known by a name that tells, or else by its
    /// content. What is left on both sides is paired in order, as a guess.
    pub(super) fn between(base: &Level, theirs: &Level) -> Self {
        let mut found = Self { partners: vec![None; base.layers.len()], guessed: Vec::new() };
        for (index, layer) in base.layers.iter().enumerate() {
            found.partners[index] = theirs.layer_with_id_of(&confirmed(layer));
        }
        let has_same_name = |old: &Layer, new: &Layer| old.name == new.name;
        let has_same_paint = |old: &Layer, new: &Layer| {
            old.painted().next().is_some() && old.layout == new.layout && old.cells == new.cells
        };
        found.add_by(base, theirs, |old, new| has_same_name(old, new) && has_same_paint(old, new));
        found.add_by(base, theirs, has_same_name);
        found.add_by(base, theirs, has_same_paint);

        let (old, new) = found.unpaired(base, theirs);
        let has_id = |layer: &Layer| matches!(layer.id.0, LayerId::InFile(_));
        let is_one_renamed = old.len() == 1 && new.len() == 1;
        for (old, new) in old.into_iter().zip(new) {
            // Two ids that differ say that one layer was deleted, and another added.
            if !has_id(&base.layers[old]) || !has_id(&theirs.layers[new]) {
                found.partners[old] = Some(new);
                if !is_one_renamed || !is_mostly_alike(&base.layers[old], &theirs.layers[new]) {
                    found.guessed.push(old);
                }
            }
        }
        found
    }

    /// Pairs the layers that are alike, in order, wherever both sides have equally many of them.
    fn add_by(&mut self, base: &Level, theirs: &Level, are_alike: impl Fn(&Layer, &Layer) -> bool) {
        let (old, new) = self.unpaired(base, theirs);
        for &index in &old {
            let layer = &base.layers[index];
            let mut twins = old.clone();
            twins.retain(|&other| are_alike(&base.layers[other], layer));
            let mut candidates = new.clone();
            candidates.retain(|&other| are_alike(layer, &theirs.layers[other]));
            if twins.len() == candidates.len() {
                self.partners[index] =
                    twins.iter().position(|&it| it == index).map(|it| candidates[it]);
            }
        }
    }

    /// The layers of tiles on each side that have no partner yet.
    fn unpaired(&self, base: &Level, theirs: &Level) -> (Vec<usize>, Vec<usize>) {
        let of_tiles = |level: &Level| -> Vec<usize> {
            (0..level.layers.len()).filter(|&index| level.layers[index].has_cells()).collect()
        };
        let (mut old, mut new) = (of_tiles(base), of_tiles(theirs));
        old.retain(|&index| self.partners[index].is_none());
        new.retain(|&index| !self.partners.contains(&Some(index)));
        (old, new)
    }

    /// A version of ours whose layers have the names and the ids that they have in their version.
    /// `theirs` must have been given an id for [each layer](with_an_id_for_each_layer).
    pub(super) fn apply<'a>(
        &self,
        level: &'a Level,
        base: &Level,
        theirs: &Level,
    ) -> Cow<'a, Level> {
        let mut matched = Cow::Borrowed(level);
        for index in 0..level.layers.len() {
            let in_base = level.matching_layer(index, base);
            if let Some(partner) = in_base.and_then(|in_base| self.partners[in_base]) {
                let (own, theirs) = (&level.layers[index], &theirs.layers[partner]);
                if own.name != theirs.name || own.id.0 != theirs.id.0 {
                    let own = &mut matched.to_mut().layers[index];
                    (own.name, own.id) = (theirs.name.clone(), theirs.id.clone());
                }
            }
        }
        matched
    }
}

/// If the base has a layer that we added, then their version was made from a file with its id.
fn confirmed(layer: &Layer) -> Cow<'_, Layer> {
    let mut layer = Cow::Borrowed(layer);
    if let LayerId::Reserved(id) = layer.id.0 {
        layer.to_mut().id.0 = LayerId::InFile(id.to_string().into());
    }
    layer
}

/// Whether at least half of the old layer's tiles are still in their places.
fn is_mostly_alike(old: &Layer, new: &Layer) -> bool {
    2 * old.painted().filter(|&(cell, tile)| new.tile(cell) == tile).count()
        >= old.painted().count()
}

/// The mark of the ids that only last for one merge. No file gives such an id.
const TEMPORARY: char = '\0';

/// Gives a temporary id to each layer that has none.
pub(super) fn with_an_id_for_each_layer(level: &Level) -> Level {
    let mut level = level.clone();
    for (index, layer) in level.layers.iter_mut().enumerate() {
        if layer.id.0 == LayerId::Unknown {
            layer.id.0 = LayerId::InFile(format!("{TEMPORARY}{index}").into());
        }
    }
    level
}

pub(super) fn drop_temporary_ids(level: &mut Level) {
    for layer in &mut level.layers {
        if matches!(&layer.id.0, LayerId::InFile(id) if id.starts_with(TEMPORARY)) {
            layer.id.0 = LayerId::Unknown;
        }
    }
}

/// The old and the new name of each layer that has been renamed, unless another still has the old one.
pub(crate) fn renamed_layers(old: &Level, new: &Level) -> Vec<(String, String)> {
    let mut names = Vec::new();
    for (layer, partner) in old.layers.iter().zip(LayerMatch::between(old, new).partners) {
        names.extend(partner.map(|index| (layer.name.clone(), new.layers[index].name.clone())));
    }
    // The layers of objects have no ids here, so one counts as renamed if the others are as they were.
    let (old_objects, new_objects) = (&old.source.object_layers, &new.source.object_layers);
    let pairs =
        old_objects.iter().zip(new_objects).map(|(old, new)| (old.0.clone(), new.0.clone()));
    let differing: Vec<_> = pairs.filter(|(old, new)| old != new).collect();
    if old_objects.len() == new_objects.len() && differing.len() == 1 {
        names.extend(differing);
    }
    let kept: HashSet<_> =
        names.iter().filter(|(old, new)| old == new).map(|it| it.0.clone()).collect();
    names.retain(|(old, _)| !kept.contains(old));
    names
}

/// Takes back the claim of some of our layers to their ids. They are the ones that the artist's copy lacks,
/// and whose numbers their version has given to layers of other names.
pub(super) fn with_contested_ids_reserved<'a>(
    level: &'a Level,
    as_read: &Level,
    theirs: &Level,
) -> Cow<'a, Level> {
    let mut level = Cow::Borrowed(level);
    for index in 0..level.layers.len() {
        let layer = &level.layers[index];
        let is_contested = as_read.layer_with_id_of(layer).is_none()
            && theirs
                .layer_with_id_of(layer)
                .is_some_and(|it| theirs.layers[it].name != layer.name);
        if let (LayerId::InFile(id), true) =
            (&layer.id.0, is_contested && theirs.source.format == Some(Format::Tiled))
            && let Ok(number) = id.parse()
        {
            level.to_mut().layers[index].id.0 = LayerId::Reserved(number);
        }
    }
    level
}

/// Whether we have saved a new layer with nothing in it, whose number their version has under another
/// name. They may have renamed it, or have given that number to a layer of their own.
pub(crate) fn has_contested_empty_layer(saved: &Level, as_read: &Level, theirs: &Level) -> bool {
    let is_contested = |layer: &Layer| {
        let layer = confirmed(layer);
        let their_layer = theirs.layer_with_id_of(&layer).map(|index| &theirs.layers[index]);
        as_read.layer_with_id_of(&layer).is_none()
            && their_layer.is_some_and(|it| it.name != layer.name)
            && layer.painted().next().is_none()
    };
    theirs.source.format == Some(Format::Tiled) && saved.layers.iter().any(is_contested)
}

/// The names of the layers that we have added and painted, and for which they have added another layer
/// of the same name.
pub(super) fn names_added_twice(bases: Bases, ours: &Level, theirs: &Level) -> Vec<String> {
    let mut names = Vec::new();
    if !ours.rooms().is_empty() || theirs.abilities().change_layers.require().is_err() {
        return names;
    }
    for index in ours.layers_beyond(bases.as_read) {
        let Some(their_index) = ours.matching_layer(index, theirs) else { continue };
        let (own, their_layer) = (&ours.layers[index], &theirs.layers[their_index]);
        let saved = ours.matching_layer(index, bases.as_saved).map(|it| &bases.as_saved.layers[it]);
        let is_the_saved_one = saved.is_some_and(|saved| {
            their_layer.id.0 == LayerId::Unknown || confirmed(saved).id.0 == their_layer.id.0
        });
        let has_its_number = is_the_saved_one || theirs.layer_with_id_of(own).is_some();
        let is_ours = (has_its_number
            && !saved.is_some_and(|it| is_painted_apart(it, their_layer)))
            || theirs.matching_layer(their_index, bases.as_read).is_some()
            || own.cells == their_layer.cells;
        if !is_ours && own.painted().next().is_some() {
            names.push(own.name.clone());
        }
    }
    names
}

/// Whether two layers both have tiles, and none of those in common.
fn is_painted_apart(first: &Layer, second: &Layer) -> bool {
    first.painted().next().is_some()
        && second.painted().next().is_some()
        && first.painted().all(|(cell, tile)| second.tile(cell) != tile)
}

/// A version of ours in which the layers of those names can't be taken for theirs. If ours stay, they get
/// a number after their names. If not, they go.
pub(super) fn without_names<'a>(
    level: &'a Level,
    names: &[String],
    others: [&Level; 2],
    keep: Keep,
) -> Cow<'a, Level> {
    let mut level = Cow::Borrowed(level);
    for name in names {
        let has_it = |layer: &Layer| layer.has_cells() && layer.name == *name;
        let Some(index) = level.layers.iter().rposition(has_it) else { continue };
        if keep == Keep::Theirs {
            level.to_mut().remove_layer(index);
            continue;
        }
        let is_free =
            |name: &String| others.iter().flat_map(|it| &it.layers).all(|it| it.name != *name);
        let free_name = (2..).map(|number| format!("{name} {number}")).find(is_free);
        level.to_mut().layers[index].name = free_name.unwrap_or_default();
    }
    level
}
