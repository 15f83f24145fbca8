//! How much of an entity an object can hold. The rules file takes the rest.

use std::collections::{BTreeMap, HashSet};

use tilehit::Vec2;

use super::properties::{Style, Writer, is_printable};
use crate::formats::revision::{Revision, was_in_file};
use crate::formats::tiled::objects::PATH_PROPERTY;
use crate::model::{Element, Like, PropertyType, same_entities};
use crate::vocabulary::{entity_named, names_more_than_a_wall};
use crate::{Entity, Meaning};

/// The edited entities as objects can be. Each has the element that it is to be written from.
/// `other_ids` are those of the map's objects that are not entities.
pub(super) fn entities(
    revision: &Revision,
    style: Style,
    other_ids: HashSet<String>,
) -> Vec<Entity> {
    let (old, new) = (&revision.old.entities, &revision.new.entities);
    let partners = same_entities(new, old);
    let mut used_ids = other_ids.clone();
    used_ids.extend(partners.iter().flatten().map(|&index| old[index].id.clone()));

    let mut held = Vec::new();
    for (entity, partner) in new.iter().zip(partners) {
        let mut entity = entity.clone();
        if let Some(old) = partner.map(|index| &old[index]) {
            // After a reload is undone, an entity is from an older version of its object, which has to come back.
            if !entity.origin.0.is_new && !entity.is_from_other_object(old) {
                entity.origin.0.element.clone_from(&old.origin.0.element);
            }
        } else if !entity.id.is_empty() {
            let is_number = entity.id.parse::<u32>().is_ok_and(|id| id > 0);
            // Tiled reads a map that repeats an id, so an object that comes back may share its id with
            // another entity. An id in `other_ids` means that the object itself is there, as a wall.
            let comes_back = was_in_file(&entity) && !other_ids.contains(&entity.id);
            if !is_number || !(used_ids.insert(entity.id.clone()) || comes_back) {
                continue;
            }
        }
        let element = entity.origin.0.element.clone();
        let types = &types_of(&entity, revision);
        cut_to_fit(&mut entity, element.as_deref(), &Writer { style, types });
        if let Some(class) = revision.old.source.class_defaults.get(&entity.class) {
            entity.properties.inherit(&class.members);
        }
        // In a layer of walls, an object with a size is an entity only by its name.
        if let Some(old) = element.as_ref().map(|element| &element.entity)
            && revision.new.meaning_of_objects(&entity.layer) == Meaning::SOLID
        {
            if old.size == Vec2::ZERO {
                entity.size = Vec2::ZERO;
            } else if entity.kind != old.kind || !names_more_than_a_wall(&entity.name) {
                (entity.kind, entity.name, entity.class) =
                    (old.kind, old.name.clone(), old.class.clone());
            }
        }
        held.push(entity);
    }
    held
}

/// The types that an entity's properties have had, or else those that its class gives them.
pub(super) fn types_of(entity: &Entity, revision: &Revision) -> BTreeMap<String, PropertyType> {
    let class = revision.old.source.class_defaults.get(&entity.class);
    let mut types = class.map(|class| class.types.clone()).unwrap_or_default();
    types.extend(entity.element().into_iter().flat_map(|element| element.types.clone()));
    types
}

fn cut_to_fit(entity: &mut Entity, element: Option<&Element>, writer: &Writer) {
    let old = element.map(|element| &element.entity);
    if !is_printable(&entity.name) {
        entity.name = old.map(|old| old.name.clone()).unwrap_or_default();
    }
    if !is_printable(&entity.class) {
        entity.class = old.map(|old| old.class.clone()).unwrap_or_default();
    }
    let mut properties = std::mem::take(&mut entity.properties);
    for (name, value) in properties.0.drain(..) {
        let old_value = old.and_then(|old| old.properties.exactly(&name));
        let is_unchanged = old_value.is_some_and(|old| old.is_like(&value));
        let is_ours = name.eq_ignore_ascii_case(PATH_PROPERTY);
        let held = if is_unchanged || (!is_ours && writer.can_hold(&name, &value)) {
            Some(value)
        } else {
            old_value.cloned()
        };
        entity.properties.0.extend(held.map(|value| (name, value)));
    }

    if let Some(element) = element {
        // An object can overrule what its template and its tile give it, but can't be rid of that.
        entity.properties.inherit(&element.inherited_properties);
        if entity.class.is_empty() {
            entity.class.clone_from(&element.inherited_class);
        }
        if entity.name.is_empty() {
            entity.name.clone_from(&element.entity.name);
        }
        fit_box(entity, element);
    }
    let named = entity_named(&entity.name, &entity.class, entity.aabb());
    (entity.kind, entity.name) = (named.kind, named.name);
}

fn fit_box(entity: &mut Entity, element: &Element) {
    let old = &element.entity;
    if element.is_line() {
        if entity.path.len() < 2 {
            entity.path = old.path.iter().map(|&it| it + entity.position - old.position).collect();
        }
        entity.fit_line();
    } else if element.rotation % 90.0 != 0.0 || entity.size.x.min(entity.size.y) <= 0.0 {
        // The box around a slanted object is not its size, and a size of 0 means the template's.
        entity.size = old.size;
    }
}
