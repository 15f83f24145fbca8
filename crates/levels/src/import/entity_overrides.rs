//! Applies the overrides of a rules file that are about entities.
//!
//! An override never hides what the artist does. It notes what the level's own file had, and gives
//! way if the file has something else by now.

use std::sync::Arc;

use super::Import;
use super::noted_entities::{EntityFinder, Missing, id_of};
use crate::error::Result;
use crate::escape::quoted;
use crate::model::{Like, Pairs, pair_up};
use crate::rules::overrides::{Change, PartOverride};
use crate::{Entity, Level};

pub(super) fn apply(changes: &[&Change], level: &mut Level, import: &mut Import) -> Result<()> {
    let (mut removed, mut added, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    for change in changes {
        match change {
            Change::RemoveEntity(entity) => removed.push(Entity::clone(entity)),
            Change::AddEntity(entity) => added.push(Entity::clone(entity)),
            Change::SetPart(part) => parts.push(&**part),
            _ => {}
        }
    }
    if removed.is_empty() && added.is_empty() && parts.is_empty() {
        return Ok(());
    }
    // All entities are looked for first, since an override may change what another one goes by.
    let finder = EntityFinder::new(&level.entities);
    let to_remove = finder.find_all(&removed);
    let to_change: Vec<_> = parts.iter().map(|part| finder.find_overridden(part)).collect();
    for (change, found) in parts.into_iter().zip(to_change) {
        let name = name_of(&change.entity);
        match found {
            Ok(index) => set_part(change, &mut level.entities[index], import)?,
            Err(Missing::Gone) => {
                import.warn(format_args!("the rules change entity {name}, which is gone"));
            }
            Err(Missing::Uncertain) => import.warn(format_args!(
                "the rules change {} of entity {name}, which is gone or has changed too much to be known again; set it anew",
                quoted(change.part.name())
            )),
        }
    }

    let mut is_removed = vec![false; level.entities.len()];
    let mut copies = Pairs::new(&removed, &added);
    copies.add_by(id_of);
    copies.add_by(|entity| Some(&entity.name).filter(|_| entity.id.is_empty()));
    for ((noted, index), copy) in removed.iter().zip(to_remove).zip(copies.partners) {
        let Some(index) = index else {
            import.warn(format_args!("the rules remove entity {}, which is gone", name_of(noted)));
            continue;
        };
        is_removed[index] = true;
        replace(&level.entities[index], noted, copy.map(|copy| &mut added[copy]), import);
    }
    let mut is_removed = is_removed.into_iter();
    level.entities.retain(|_| is_removed.next() != Some(true));

    // The artist may have put the same entity into the level's own file since.
    let partners = pair_up(&added, &level.entities, |entity| entity.position);
    for (entity, partner) in added.into_iter().zip(partners) {
        if partner.is_none() {
            import.budgets.details.spend(entity.detail_bytes())?;
            level.source.next_ids.skip(&entity.id);
            level.entities.push(entity);
        }
    }
    Ok(())
}

/// Release 2 changed an entity by removing it and adding a whole copy. The copy takes over from the
/// entity in the file, and follows that if the artist has moved it.
fn replace(in_file: &Entity, noted: &Entity, copy: Option<&mut Entity>, import: &mut Import) {
    if in_file.name != noted.name || !in_file.position.is_like(&noted.position) {
        import.warn(format_args!(
            "the rules file overrules entity {}, which has been changed in the level since",
            name_of(in_file)
        ));
    }
    let Some(copy) = copy else { return };
    copy.origin.clone_from(&in_file.origin);
    copy.shape.clone_from(&in_file.shape);
    if copy.position.is_like(&noted.position) {
        let moved = in_file.position - noted.position;
        copy.map_points(|point| point + moved);
    }
}

fn set_part(change: &PartOverride, entity: &mut Entity, import: &mut Import) -> Result<()> {
    let PartOverride { entity: noted, part, value, was, .. } = change;
    let in_file = part.of(entity);
    if in_file.is_like(was) {
        import.budgets.details.spend(value.as_ref().map_or(0, crate::Value::bytes))?;
        let has_moved = noted.id.is_empty() && !entity.position.is_like(&noted.position);
        if has_moved && entity.origin.0.before_moved_override.is_none() {
            entity.origin.0.before_moved_override = Some(Arc::new(entity.clone()));
        }
        part.set(entity, value.as_ref());
    } else if !in_file.is_like(value) {
        import.warn(format_args!(
            "{} of entity {} has been changed in the level, so the rules file's value no longer counts",
            quoted(part.name()),
            name_of(noted)
        ));
    }
    Ok(())
}

fn name_of(entity: &Entity) -> String {
    quoted(&entity.name).to_string()
}
