//! Applies the overrides of a rules file that are about entities.
//!
//! An override never hides what the artist does. It notes what the level's own file had, and gives
//! way if the file has something else by now.

use std::collections::HashMap;

use super::Import;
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
    // All entities are looked for first, since an override may change what another one goes by.
    let to_remove = find(&removed, &level.entities);
    set_parts(&parts, level, import)?;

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

fn set_parts(parts: &[&PartOverride], level: &mut Level, import: &mut Import) -> Result<()> {
    // Several parts can be about one entity.
    let mut places = HashMap::new();
    let mut targets = Vec::new();
    let mut target_of_part = Vec::new();
    for PartOverride { entity, twin, .. } in parts {
        let place = *places.entry((id_of(entity), place_of(entity), twin)).or_insert(targets.len());
        if place == targets.len() {
            targets.push((entity.clone(), *twin));
        }
        target_of_part.push(place);
    }
    let found = find_twins(&targets, &level.entities);

    for (change, target) in parts.iter().zip(target_of_part) {
        let PartOverride { entity: noted, part, value, was, .. } = change;
        let Some(index) = found[target].filter(|&it| is_about(change, &level.entities[it])) else {
            import.warn(format_args!("the rules change entity {}, which is gone", name_of(noted)));
            continue;
        };
        let entity = &mut level.entities[index];
        let in_file = part.of(entity);
        if in_file.is_like(was) {
            import.budgets.details.spend(value.as_ref().map_or(0, crate::Value::bytes))?;
            part.set(entity, value.as_ref());
        } else if !in_file.is_like(value) {
            import.warn(format_args!(
                "{} of entity {} has been changed in the level, so the rules file's value no longer counts",
                quoted(part.name()),
                name_of(noted)
            ));
        }
    }
    Ok(())
}

/// Whether an entity that was found by its id or name is the one that the override was written for.
fn is_about(change: &PartOverride, found: &Entity) -> bool {
    let noted = &change.entity;
    if found.position.is_like(&noted.position) {
        return true;
    }
    // Tiled gives the number of an object that we added to another, in a copy from before our save.
    let may_be_reused = noted.id.parse::<u32>().is_ok();
    !change.shares_name && (found.name == noted.name || !may_be_reused)
}

/// Finds entities that a rules file names, each by its id, name and position as far as they tell.
fn find(noted: &[Entity], in_file: &[Entity]) -> Vec<Option<usize>> {
    let mut counts: HashMap<_, usize> = HashMap::new();
    let mut targets = Vec::new();
    for entity in noted {
        let earlier = counts.entry((id_of(entity), place_of(entity))).or_default();
        targets.push((entity.clone(), *earlier));
        *earlier += 1;
    }
    find_twins(&targets, in_file)
}

/// As [`find`]. Each entity comes with the number of those before it that have the same id, name
/// and position.
fn find_twins(targets: &[(Entity, usize)], in_file: &[Entity]) -> Vec<Option<usize>> {
    let (mut unchanged, mut by_id, mut by_name) = (HashMap::new(), HashMap::new(), HashMap::new());
    for (index, entity) in in_file.iter().enumerate() {
        unchanged.entry((id_of(entity), place_of(entity))).or_insert_with(Vec::new).push(index);
        if id_of(entity).is_some() {
            // Tiled gives ids to the objects of an old map when it saves that.
            unchanged.entry((None, place_of(entity))).or_insert_with(Vec::new).push(index);
        }
        by_id.entry(id_of(entity)).or_insert_with(Vec::new).push(index);
        by_name.entry(&entity.name).or_insert_with(Vec::new).push(index);
    }
    let mut found = Vec::new();
    for (entity, twin) in targets {
        let candidates = match id_of(entity) {
            Some(id) => by_id.get(&Some(id)),
            None => by_name.get(&entity.name),
        };
        found.push(match (unchanged.get(&(id_of(entity), place_of(entity))), candidates) {
            (Some(twins), _) => twins.get(*twin).copied(),
            (None, Some(candidates)) if candidates.len() == 1 && *twin == 0 => Some(candidates[0]),
            _ => None,
        });
    }
    found
}

fn id_of(entity: &Entity) -> Option<&str> {
    Some(entity.id.as_str()).filter(|id| !id.is_empty())
}

/// An entity's name, and the bits of its position.
fn place_of(entity: &Entity) -> (&str, [u32; 2]) {
    (&entity.name, entity.position.to_array().map(f32::to_bits))
}

fn name_of(entity: &Entity) -> String {
    quoted(&entity.name).to_string()
}
