//! Finds the layers that their version has renamed, so that our edits follow them.

use std::borrow::Cow;

use crate::Level;

pub(super) struct Rename<'a> {
    old: &'a str,
    new: &'a str,
}

/// A layer counts as renamed if it is gone from their version, and an unknown one has come.
pub(super) fn renamed_layers<'a>(base: &'a Level, theirs: &'a Level) -> Vec<Rename<'a>> {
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

pub(super) fn with_renames<'a>(level: &'a Level, renames: &[Rename]) -> Cow<'a, Level> {
    let mut level = Cow::Borrowed(level);
    for Rename { old, new } in renames {
        if let Some(layer) = level.to_mut().layers.iter_mut().rfind(|layer| layer.name == *old) {
            layer.name = (*new).to_owned();
        }
    }
    level
}
