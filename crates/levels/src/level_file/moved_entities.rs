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
    entity: Entity,
    level: LevelId,
}

/// The ids of the entities that `theirs` has got from other levels since the files were `before`.
pub(super) fn arrivals(theirs: &Level, base: &Level, before: &FileSet) -> Vec<String> {
    before.find_uuids(theirs.uuids_beyond(base)).into_iter().map(str::to_owned).collect()
}

/// The entities that have come to the file's level from others by a reload that `edited` has undone,
/// as the `earlier` versions of the files had them.
pub(super) fn undone_arrivals(
    in_file: &Level,
    edited: &Level,
    earlier: &[FileSet],
    options: &Options,
) -> Vec<Elsewhere> {
    let mut missing = in_file.uuids_beyond(edited);
    missing.retain(|id| edited.source.arrivals.iter().all(|known| known != id));
    let is_open = |id: &LevelId| {
        *id == edited.source.level_id || edited.rooms().iter().any(|room| room.id == *id)
    };
    let mut undone = Vec::new();
    for files in earlier.iter().rev() {
        for found in find(&files.find_uuids(missing.clone()), files, options) {
            if !is_open(&found.level) && missing.remove(&*found.entity.id) {
                undone.push(found);
            }
        }
    }
    undone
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
pub(super) fn send_back(
    undone: &[Elsewhere],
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
