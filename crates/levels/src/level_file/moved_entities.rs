//! Entities that another program has moved between the open level and another level of its project.
//! Only LDtk's ids can show that.

use std::collections::HashSet;

use super::file_set::FileSet;
use super::save::EditedLevel;
use crate::error::Result;
use crate::escape::quoted;
use crate::model::{LevelId, Like};
use crate::{Entity, Level, Options};

/// An entity as another level than the open one has it.
#[derive(Clone, Debug)]
pub(super) struct Elsewhere {
    pub(super) entity: Entity,
    level: LevelId,
}

impl Elsewhere {
    /// Whether the entity has come to the open level, and the reload that brought it was undone.
    pub(super) fn is_undone(&self, in_file: &Level, edited: &Level) -> bool {
        let id = &self.entity.id;
        in_file.entity(id).is_some()
            && edited.entity(id).is_none()
            && !edited.source.arrivals.contains(id)
    }
}

/// The entities that `theirs` has got from other levels, as those had them in the files `before`.
pub(super) fn arrivals(
    theirs: &Level,
    base: &Level,
    before: &FileSet,
    options: &Options,
) -> Vec<Elsewhere> {
    find(&before.find_uuids(theirs.uuids_beyond(base)), before, options)
}

/// Gives each entity that we have edited, and that they have moved to another level, the changes that
/// they have made to its fields there. Those then stay if the user keeps it here.
pub(super) fn follow_departures(
    ours: &mut Level,
    base: &Level,
    theirs: &Level,
    files: &FileSet,
    options: &Options,
) {
    let mut departed = base.uuids_beyond(theirs);
    departed.retain(|id| ours.entity(id).is_some_and(|own| !Some(own).is_like(&base.entity(id))));
    for Elsewhere { entity: newer, .. } in find(&departed, files, options) {
        let own = ours.entities.iter_mut().find(|own| own.id == newer.id);
        if let (Some(own), Some(old)) = (own, base.entity(&newer.id)) {
            own.take_changes(&[old], &newer);
        }
    }
}

/// Adds to a save the levels that get back the entities whose arrival in `edited` was undone. Returns a
/// warning for each entity.
pub(super) fn send_back<'a>(
    undone: impl Iterator<Item = &'a Elsewhere>,
    edited: &Level,
    files: &mut FileSet,
    options: &Options,
    levels: &mut Vec<EditedLevel>,
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for Elsewhere { entity, level: id } in undone {
        let name = quoted(&entity.name);
        let homes = files.read(options, |file, _| Ok(file.homes()))?;
        let Some(home) = homes.into_iter().find(|home| home.id == *id) else {
            warnings.push(format!("entity {name} is in no level, since its own has been deleted"));
            continue;
        };
        let level_name = quoted(home.name.as_deref().unwrap_or_default()).to_string();
        warnings.push(format!("entity {name} has been moved back to level {level_name}"));
        let place = levels.iter().position(|it| it.home.index == home.index);
        let place = place.unwrap_or(levels.len());
        if place == levels.len() {
            let mut level = files.level_at(options, &home)?;
            // The same reload may have moved other entities the other way.
            level.entities.retain(|other| edited.entity(&other.id).is_none());
            levels.push(EditedLevel { home, level });
        }
        levels[place].level.entities.push(entity.clone());
    }
    Ok(warnings)
}

/// Looks for entities in all the levels of a project. A level that can't be read has none.
fn find(ids: &HashSet<&str>, files: &FileSet, options: &Options) -> Vec<Elsewhere> {
    let mut found = Vec::new();
    if ids.is_empty() {
        return found;
    }
    _ = files.clone().read(options, |file, import| {
        for home in file.homes() {
            let entities = file.level(home.index, import).map(|level| level.entities);
            for entity in entities.into_iter().flatten().filter(|it| ids.contains(&*it.id)) {
                found.push(Elsewhere { entity, level: home.id.clone() });
            }
        }
        Ok(())
    });
    found
}
