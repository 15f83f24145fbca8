//! Putting edits into the levels of an LDtk project.
//!
//! This takes two passes. The first writes each level's layers and entities. The second parses what
//! the first has left, and makes the references and the table of contents follow the entities.

mod auto_tiles;
mod entities;
mod held;
mod layers;
mod project_text;
mod references;

use std::collections::HashSet;

use project_text::levels_of;

use super::field_definitions::EntityDefinitions;
use super::model;
use crate::Entity;
use crate::error::{Result, fail};
use crate::formats::revision::Revision;
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::formats::spliced::{Files, Spliced};
use crate::io::encoding::{decode_text, encode_like};

pub(crate) fn splice(files: &mut dyn Files, revisions: &[Revision]) -> Result<Spliced> {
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

    let mut touched = HashSet::new();
    for ((level, revision), held) in levels.iter().zip(&held_entities) {
        level.change(files, &mut splices, |object, splices| {
            layers::splice(object, &definitions, revision, splices);
            entities::Writer::new(level, object, &of_entities)?.splice(revision, held, splices)
        })?;
        let changes = revision.changes_to(held);
        touched.extend(changes.removed.into_iter().map(|old| old.entity.id));
        touched.extend(changes.changed.into_iter().map(|changed| changed.new.id));
        touched.extend(changes.added.into_iter().map(|added| added.id));
    }
    let mut text = splices.finish();
    if !touched.is_empty() {
        text = references::follow_entities(&text, files, &of_entities, &touched)?;
    }
    if text != old_text {
        files.write(None, encode_like(&bytes, &text))?;
    }
    Ok(Spliced { held_entities, warnings: stale_exports(&project) })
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
