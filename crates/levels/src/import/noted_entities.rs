//! Finds the entity that a rules file has noted, in a level's file that may have changed since.

use std::collections::HashMap;

use crate::Entity;
use crate::model::Like;
use crate::rules::overrides::PartOverride;
use crate::rules::signs::Signs;

/// An entity's id if it has one, its name, and the bits of its position.
type Place<'a> = (Option<&'a str>, &'a str, [u32; 2]);

/// The indices of a level's entities, by all that a rules file notes of them.
#[derive(Default)]
pub(super) struct EntityFinder<'a> {
    entities: &'a [Entity],
    signs: Vec<Signs>,
    by_place: HashMap<Place<'a>, Vec<usize>>,
    by_id: HashMap<&'a str, Vec<usize>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    by_name_and_content: HashMap<(&'a str, u32), Vec<usize>>,
}

/// Why an override doesn't apply.
#[derive(Clone, Copy)]
pub(super) enum Missing {
    Gone,
    /// The level has an entity that may be the one, or may be another.
    Uncertain,
}

impl<'a> EntityFinder<'a> {
    pub(super) fn new(entities: &'a [Entity]) -> Self {
        let mut finder = Self { entities, signs: Signs::of_all(entities), ..Self::default() };
        for (index, entity) in entities.iter().enumerate() {
            let (id, name, position) = place_of(entity);
            finder.by_place.entry((None, name, position)).or_default().push(index);
            // Tiled gives ids to the objects of an old map when it saves that, so these are in both lists.
            if let Some(id) = id {
                finder.by_place.entry(place_of(entity)).or_default().push(index);
                finder.by_id.entry(id).or_default().push(index);
            }
            finder.by_name.entry(name).or_default().push(index);
            let content = finder.signs[index].content;
            finder.by_name_and_content.entry((name, content)).or_default().push(index);
        }
        finder
    }

    /// Finds entities that a rules file removes, each by its id, name and position as far as they tell.
    pub(super) fn find_all(&self, noted: &[Entity]) -> Vec<Option<usize>> {
        let mut twins: HashMap<Place, usize> = HashMap::new();
        let mut found = Vec::new();
        for entity in noted {
            let twin = twins.entry(place_of(entity)).or_default();
            found.push(self.find(entity, *twin));
            *twin += 1;
        }
        found
    }

    /// Finds the entity that an override was written for.
    pub(super) fn find_overridden(&self, change: &PartOverride) -> Result<usize, Missing> {
        let noted = &change.entity;
        if let (Some(signs), None) = (change.signs, id_of(noted)) {
            return self.find_by_signs(change, signs);
        }
        let index = self.find(noted, change.twin).ok_or(Missing::Gone)?;
        let found = &self.entities[index];
        // Tiled gives the number of an object that we added to another, in a copy from before our save.
        let may_be_reused = noted.id.parse::<u32>().is_ok();
        if may_be_reused && found.name != noted.name && !found.position.is_like(&noted.position) {
            return Err(Missing::Uncertain);
        }
        Ok(index)
    }

    /// `twin` counts the entities before the noted one that have the same id, name and position.
    fn find(&self, noted: &Entity, twin: usize) -> Option<usize> {
        if let Some(twins) = self.by_place.get(&place_of(noted)) {
            return twins.get(twin).copied();
        }
        let candidates = match id_of(noted) {
            Some(id) => self.by_id.get(id),
            None => self.by_name.get(noted.name.as_str()),
        };
        only_one(candidates).filter(|_| twin == 0)
    }

    /// Without an id, neither the place, the content nor the order proves which entity is meant: a row of
    /// coins may move by its own spacing, and a door may be replaced by another. Two of them must agree.
    fn find_by_signs(&self, change: &PartOverride, noted: Signs) -> Result<usize, Missing> {
        let name = change.entity.name.as_str();
        let namesakes = self.by_name.get(name).ok_or(Missing::Gone)?;
        let twins = self.by_place.get(&place_of(&change.entity));
        let in_place = twins.and_then(|twins| twins.get(change.twin).copied());
        let [number, count] = noted.order;
        let in_order = namesakes.get(number.wrapping_sub(1)).copied();
        let in_order = in_order.filter(|_| namesakes.len() == count);
        if let Some(index) = in_place.filter(|_| in_place == in_order) {
            return Ok(index);
        }

        let has_content = |index: &usize| self.signs[*index].content == noted.content;
        let with_own_content = only_one(self.by_name_and_content.get(&(name, noted.content)));
        match (in_place.filter(has_content), in_order.filter(has_content)) {
            (Some(index), None) => Ok(index),
            // The order also changes when one entity is deleted and another is added.
            (None, Some(index)) if with_own_content == Some(index) => Ok(index),
            _ => Err(Missing::Uncertain),
        }
    }
}

fn only_one(indices: Option<&Vec<usize>>) -> Option<usize> {
    indices.filter(|indices| indices.len() == 1).map(|indices| indices[0])
}

pub(super) fn id_of(entity: &Entity) -> Option<&str> {
    Some(entity.id.as_str()).filter(|id| !id.is_empty())
}

fn place_of(entity: &Entity) -> Place<'_> {
    (id_of(entity), &entity.name, entity.position.to_array().map(f32::to_bits))
}
