//! Putting edits into the levels of an LDtk project.
//!
//! This takes two passes. The first writes each level's layers and entities. The second parses what
//! the first has left, and makes the references and the table of contents follow the entities.

mod auto_tiles;
mod contents;
mod entities;
mod held;
mod layers;
mod project_text;
mod references;

use std::collections::HashSet;

use project_text::levels_of;
use references::Mender;

use super::field_definitions::EntityDefinitions;
use super::model;
use crate::Entity;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::formats::revision::Revision;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::formats::spliced::{ClearedField, Files, Spliced};
use crate::io::encoding::{decode_text, encode_like};

pub(crate) fn splice(
    files: &mut dyn Files,
    revisions: &[Revision],
    cleared_before: &[ClearedField],
) -> Result<Spliced> {
    let bytes = files.read(None)?;
    let old_text = decode_text(&bytes);
    let project = Object::parse(&old_text)?;
    let definitions = project.get::<model::Definitions>("defs").unwrap_or_default();
    let of_entities = EntityDefinitions::of(&old_text);
    let all_levels = levels_of(&project);
    let mut levels = Vec::new();
    for revision in revisions {
        match all_levels.get(revision.home.index) {
            Some(level) => levels.push((level, revision)),
            None => fail!(NotFound, "the project has no level {}", revision.home.index),
        }
    }

    let mut splices = Splices::new(&old_text);
    let mut held_entities = Vec::new();
    for (level, revision) in &levels {
        held_entities.push(level.change(files, &mut splices, |object, _| {
            Ok(entities::Writer::new(level, object, &of_entities)?.held_entities(revision))
        })?);
    }
    drop_references_to_missing(&mut held_entities, revisions);

    let (mut touched, mut returning) = (HashSet::new(), HashSet::new());
    for ((level, revision), held) in levels.iter().zip(&held_entities) {
        level.change(files, &mut splices, |object, splices| {
            layers::splice(object, &definitions, revision, splices);
            entities::Writer::new(level, object, &of_entities)?.splice(revision, held, splices)
        })?;
        let changes = revision.changes_to(held);
        touched.extend(changes.removed.into_iter().map(|old| old.entity.id));
        touched.extend(changes.changed.into_iter().map(|changed| changed.new.id));
        let from_a_file = changes.added.iter().filter(|added| !added.origin.0.is_new);
        returning.extend(from_a_file.map(|added| added.id.clone()).filter(|id| !id.is_empty()));
        touched.extend(changes.added.into_iter().map(|added| added.id));
    }
    let mut warnings = stale_exports(&project);
    let edited: HashSet<usize> = revisions.iter().map(|revision| revision.home.index).collect();
    for (index, level) in all_levels.iter().enumerate() {
        if !returning.is_empty() && !edited.contains(&index) {
            warnings.extend(level.change(files, &mut splices, |object, splices| {
                Ok(take_out_entities(object, &returning, splices))
            })?);
        }
    }

    let (mut text, mut cleared_fields) = (splices.finish(), Vec::new());
    if !touched.is_empty() {
        let mut mender = Mender::new(&touched, cleared_before);
        text = mender.follow_entities(&text, files, &of_entities)?;
        cleared_fields = mender.cleared;
    }
    warnings.extend(cleared_fields.iter().map(ClearedField::warning));
    if text != old_text {
        files.write(None, encode_like(&bytes, &text))?;
    }
    Ok(Spliced { held_entities, warnings, cleared_fields })
}

/// Removes the entities with some iids from a level, and returns a warning for each. Another program
/// has moved them there, but the user has kept them, or has undone that. No iid may be used twice.
fn take_out_entities(level: &Object, iids: &HashSet<String>, splices: &mut Splices) -> Vec<String> {
    let name_of = |object: &Object, key| object.get::<String>(key).unwrap_or_default();
    let is_taken = |it: &Object| it.get::<String>("iid").is_some_and(|iid| iids.contains(&iid));
    let mut warnings = Vec::new();
    for layer in level.objects("layerInstances") {
        let instances = layer.objects("entityInstances");
        layer.edit_list("entityInstances", |place| is_taken(&instances[place]), &[], splices);
        for instance in instances.iter().filter(|instance| is_taken(instance)) {
            let (entity, level) = (name_of(instance, "__identifier"), name_of(level, "identifier"));
            let (entity, level) = (quoted(&entity), quoted(&level));
            warnings.push(format!("entity {entity} has been moved back from level {level}"));
        }
    }
    warnings
}

/// LDtk drops a reference to an entity that the project doesn't have.
fn drop_references_to_missing(held: &mut [Vec<Entity>], revisions: &[Revision]) {
    let mut missing = HashSet::new();
    for Revision { old, new, .. } in revisions {
        missing.extend(old.entities.iter().chain(&new.entities).map(|entity| entity.id.as_str()));
    }
    for entity in held.iter().flatten() {
        missing.remove(entity.id.as_str());
    }
    for entity in held.iter_mut().flatten() {
        entity.properties.drop_references(&|id| missing.contains(id));
    }
}

/// The files that LDtk makes from a project whenever it saves that, and that we can't make.
fn stale_exports(project: &Object) -> Vec<String> {
    let is_on = |key| project.get(key) == Some(true);
    let has_images = project.get::<String>("imageExportMode").is_some_and(|mode| mode != "None");
    let mut exports = Vec::new();
    if is_on("simplifiedExport") {
        exports.push("simplified export");
    } else if has_images || is_on("exportPng") {
        exports.push("PNG export");
    }
    if is_on("exportTiled") {
        exports.push("export for Tiled");
    }
    let warning = |export| {
        format!("the project's {export} is now out of date; save the project in LDtk to renew it")
    };
    exports.into_iter().map(warning).collect()
}
