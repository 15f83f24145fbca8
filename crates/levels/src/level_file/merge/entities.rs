//! Merging entities. Each is followed through the four versions. If both sides have changed it, that
//! is a conflict, and if ours stays, it still takes the properties that only they have changed.

use std::collections::{HashMap, HashSet};

use super::entity_sources::{Sources, object_layer_names};
use super::merger::{Keep, Merger};
use crate::import::collision::renew_shape;
use crate::model::{
    Like, Pairs, center_of, follow_defaults, free_outlines, pair_up, same_entities,
};
use crate::rules::entity_parts::EntityPart;
use crate::{Entity, Level, Properties};

/// One entity, in each version that has it.
#[derive(Default)]
struct Versions {
    as_read: Option<Entity>,
    as_saved: Option<Entity>,
    ours: Option<Entity>,
    /// Its index in their version.
    theirs: Option<usize>,
}

impl Merger<'_> {
    pub(super) fn merge_entities(&mut self) {
        let mut all = self.our_versions();
        let mut theirs = std::mem::take(&mut self.merged.level.entities);
        let unknown = self.find_in_theirs(&mut all, &theirs);
        self.merged.edits += take_back_overrides(&all, &mut theirs, &unknown);
        self.merged.edits += take_back_moved_overrides(&all, &mut theirs);
        let unknown_names: HashSet<_> = unknown.iter().map(|&it| &theirs[it].name).collect();

        let sources = Sources::of(&theirs, &self.merged.level, self.ours);

        // Deleting an entity that the other side has just referred to is a conflict.
        let targets = |level: &Level, entities: &[Entity]| {
            targets_of(entities.iter().map(|it| &it.properties).chain([&level.properties]))
        };
        let [as_read, as_saved] = self.bases.both().map(|base| targets(base, &base.entities));
        let referred_to_before = &as_read | &as_saved;
        let referred_to_by_us = &targets(self.ours, &self.ours.entities) - &referred_to_before;
        let referred_to_by_them = &targets(&self.merged.level, &theirs) - &referred_to_before;

        let contested_ids = ids_given_twice(&all, &theirs);
        let deleted_layers = self.deleted_object_layers(&all, &theirs);

        let mut merged: Vec<Option<Entity>> = theirs.iter().cloned().map(Some).collect();
        let mut taken_from_ours = HashMap::new();
        let mut their_ids = HashMap::new();
        for Versions { as_read, as_saved, mut ours, theirs: their_index } in all {
            let their_entity = their_index.map(|index| theirs[index].clone());
            if let (Some(ours), Some(theirs)) = (&ours, &their_entity)
                && !ours.id.is_empty()
            {
                their_ids.insert(ours.id.clone(), theirs.id.clone());
            }
            // They may have changed an entity that we removed, in a way that leaves no trace of it.
            if let (Some(old), None, None) = (&as_read, &ours, their_index)
                && old.id.is_empty()
                && unknown_names.contains(&old.name)
            {
                self.merged.conflicts += 1;
            }
            let is_in =
                |ids: &HashSet<String>| as_read.as_ref().is_some_and(|it| ids.contains(&it.id));
            let has_own_looks =
                looks_otherwise(&ours, &as_read) && looks_otherwise(&ours, &their_entity);
            if has_own_looks {
                // We have undone their change to its tile or its text, and their version has that again.
                self.merged.conflicts += 1;
            }
            let keeps_own_looks = has_own_looks && self.keep == Keep::Mine;
            let is_edited = !ours.is_like(&as_read) || !ours.is_like(&as_saved) || keeps_own_looks;
            let is_missed = their_entity.is_none() && is_in(&referred_to_by_us);
            if !is_edited && !is_missed {
                continue;
            }
            // They may have moved an entity that we have saved into another level of the project.
            if let Some(ours) = ours.as_mut().filter(|_| as_saved.is_some() && self.has_uuids()) {
                ours.origin.0.is_new = false;
            }
            if let Some(ours) = ours.as_mut().filter(|_| their_entity.is_none()) {
                let has_lost_its_layer = as_read.is_none() && deleted_layers.contains(&ours.layer);
                if has_lost_its_layer || self.has_lost_its_definition(ours) {
                    self.merged.conflicts += 1;
                    if self.keep == Keep::Theirs {
                        continue;
                    }
                }
                follow_defaults(ours, self.ours, &self.merged.level);
            }
            let is_needed_by_them = is_in(&referred_to_by_them);
            let is_only_in_its_box =
                !self.has_uuids() && has_other_name(&as_read, &as_saved, &their_entity);
            let old_name = ours.as_ref().map(|it| it.name.clone());
            let mut bases = [as_read, as_saved];
            for version in bases.iter_mut().chain([&mut ours]).flatten() {
                sources.renew(version, their_entity.as_ref());
            }
            if let (Some(ours), None) = (&mut ours, &their_entity)
                && Some(&ours.name) != old_name.as_ref()
            {
                self.follow_new_name(ours);
            }
            let is_deletion_contested =
                ours.is_none() && (is_needed_by_them || has_other_words(&bases, &their_entity));
            if is_deletion_contested || is_only_in_its_box {
                // No base is like their version, then.
                bases = [None, None];
            }
            // Two references with the same number differ if each side has given it to an entity.
            if ours.is_like(&their_entity)
                && !references_in(ours.iter()).is_disjoint(&contested_ids)
            {
                self.merged.conflicts += 1;
                if self.keep == Keep::Theirs {
                    continue;
                }
                self.merged.edits += 1;
            } else if keeps_own_looks {
                self.merged.edits += 1;
            } else if !self.ours_wins(&bases, &ours, &their_entity) {
                continue;
            }
            let index = their_index.unwrap_or(merged.len());
            if index == merged.len() {
                merged.push(None);
            }
            taken_from_ours
                .insert(index, ours.as_ref().map(|it| it.properties.clone()).unwrap_or_default());
            merged[index] = ours.map(|ours| match their_entity {
                Some(theirs) if keeps_own_looks => {
                    let (origin, shape, picture) =
                        (ours.origin.clone(), ours.shape.clone(), ours.picture.clone());
                    Entity { origin, shape, picture, ..in_place_of(ours, &bases, theirs) }
                }
                Some(theirs) => in_place_of(ours, &bases, theirs),
                None => ours,
            });
        }
        self.put_entities(merged, theirs.len(), &taken_from_ours, their_ids);
        self.drop_references_to_deleted(&referred_to_by_us | &referred_to_by_them);
    }

    /// An entity that has followed its renamed definition may collide otherwise now. Its cells are derived
    /// later, with those of the art.
    fn follow_new_name(&mut self, entity: &mut Entity) {
        let (level, old) = (&mut self.merged.level, entity.outlines());
        renew_shape(entity, level);
        let (ids, present): (Vec<_>, Vec<_>) =
            free_outlines(&level.grid).map(|(id, it)| (id, it.clone())).unzip();
        for index in pair_up(&old, &present, center_of).into_iter().flatten() {
            level.grid.remove_outline(ids[index]);
        }
    }

    /// LDtk drops a reference when its target goes. `targets` are those that either side has added.
    fn drop_references_to_deleted(&mut self, mut targets: HashSet<String>) {
        let is_deleted = |id: &String| {
            self.bases.as_read.entity(id).is_some() && self.merged.level.entity(id).is_none()
        };
        targets.retain(|id| self.has_uuids() && is_deleted(id));
        for entity in &mut self.merged.level.entities {
            entity.properties.drop_references(&|id| targets.contains(id));
        }
    }

    /// Follows each entity through the bases and our level, in their coordinates.
    fn our_versions(&mut self) -> Vec<Versions> {
        let [as_read, as_saved, ours] = [self.bases.as_read, self.bases.as_saved, self.ours];
        let mut all: Vec<Versions> = ours.entities.iter().map(|_| Versions::default()).collect();
        let mut latest = ours.entities.clone();
        for (versions, entity) in all.iter_mut().zip(&ours.entities) {
            versions.ours = Some(self.in_their_coordinates(entity));
        }
        let mut add = |base: &Level, slot: fn(&mut Versions) -> &mut Option<Entity>| {
            for (entity, known) in base.entities.iter().zip(same_entities(&base.entities, &latest))
            {
                // After an undo, an entity of ours may have the id that the file has given to another.
                let is_another = |own: &Entity| {
                    own.origin.0.is_new
                        && !entity.origin.0.is_new
                        && (&own.name, &own.class) != (&entity.name, &entity.class)
                };
                let index = known
                    .filter(|&it| self.has_uuids() || !is_another(&latest[it]))
                    .unwrap_or(all.len());
                if index == all.len() {
                    all.push(Versions::default());
                    latest.push(entity.clone());
                }
                *slot(&mut all[index]) = Some(self.in_their_coordinates(entity));
            }
        };
        add(as_saved, |versions| &mut versions.as_saved);
        add(as_read, |versions| &mut versions.as_read);
        all
    }

    /// The names of the layers of objects that their version lacks. A layer that they have only renamed is
    /// known by the entities in it.
    fn deleted_object_layers(&self, all: &[Versions], theirs: &[Entity]) -> HashSet<String> {
        let old_names = object_layer_names(self.bases.as_read);
        let mut deleted = &old_names - &object_layer_names(&self.merged.level);
        for versions in all {
            if let (Some(old), Some(index)) = (&versions.as_read, versions.theirs)
                && !old_names.contains(&theirs[index].layer)
            {
                deleted.remove(&old.layer);
            }
        }
        deleted
    }

    fn has_lost_its_definition(&self, entity: &Entity) -> bool {
        let has_it =
            |level: &Level| entity.definition_in(&level.source.entity_definitions).is_some();
        has_it(self.ours) && !has_it(&self.merged.level)
    }

    fn has_uuids(&self) -> bool {
        self.merged.level.source.next_ids.are_uuids()
    }

    fn in_their_coordinates(&self, entity: &Entity) -> Entity {
        let offset = self.offset_at(entity.position).unwrap_or(self.offset);
        let mut entity = entity.clone();
        entity.map_points(|point| point + offset);
        entity
    }

    /// Notes where their version has each entity. Returns the entities of theirs that are left.
    fn find_in_theirs(&self, all: &mut [Versions], theirs: &[Entity]) -> Vec<usize> {
        let has_uuids = self.has_uuids();
        let count_in_theirs = |version: fn(&Versions) -> &Option<Entity>| {
            let own: Vec<Entity> = all.iter().filter_map(|it| version(it).clone()).collect();
            pair_up(&own, theirs, |entity| entity.position).into_iter().flatten().count()
        };
        let have_seen_our_save =
            count_in_theirs(|it| &it.as_saved) > count_in_theirs(|it| &it.as_read);

        let mut left: Vec<usize> = (0..theirs.len()).collect();
        let mut find = |version: fn(&Versions) -> &Option<Entity>, pair: &dyn Fn(&mut Pairs)| {
            let waiting: Vec<usize> = (0..all.len())
                .filter(|&it| all[it].theirs.is_none() && version(&all[it]).is_some())
                .collect();
            let own: Vec<_> = waiting.iter().filter_map(|&it| version(&all[it]).clone()).collect();
            let others: Vec<_> = left.iter().map(|&index| theirs[index].clone()).collect();
            let mut pairs = Pairs::new(&own, &others);
            pair(&mut pairs);
            for (&index, partner) in waiting.iter().zip(&pairs.partners) {
                all[index].theirs = partner.map(|partner| left[partner]);
            }
            left = pairs.unpaired().1.into_iter().map(|index| left[index]).collect();
        };
        // Without ids, an entity that we have saved in the old place of another looks like that one.
        if have_seen_our_save {
            find(|versions| &versions.as_saved, &|pairs| pairs.add_alike());
        }
        // A key comes from an entity's text, so such an entity has the other's key in their version too.
        find(|versions| &versions.as_read, &|pairs| pairs.add_without_ids(Pairs::add_alike));
        find(|versions| &versions.as_read, &|pairs| pairs.add_same());
        // Objects that share an id are told apart by their names.
        find(|versions| &versions.as_read, &|pairs| {
            pairs.add_by(|it| Some((&it.id, &it.name)).filter(|_| !it.id.is_empty()));
        });
        // Their program may have given the number of an entity that we added to one of its own.
        let by_content =
            |pairs: &mut Pairs| if has_uuids { pairs.add_same() } else { pairs.add_alike() };
        find(|versions| &versions.as_saved, &by_content);
        find(|versions| &versions.ours, &by_content);
        // But one with that number in the very same box is ours, which they have renamed or amended.
        let in_same_box = |pairs: &mut Pairs| {
            pairs.add_by(|entity| {
                let aabb = [entity.position, entity.size].map(|it| it.to_array().map(f32::to_bits));
                Some((&entity.id, aabb)).filter(|_| !entity.id.is_empty())
            });
        };
        find(|versions| &versions.as_saved, &in_same_box);
        // An entity without an id is taken to have changed if it is the only one left of its name, or
        // in its place.
        let by_likeness = |pairs: &mut Pairs| {
            pairs.add_without_ids_by(|entity| &entity.name);
            pairs.add_without_ids_by(|entity| entity.position.to_array().map(f32::to_bits));
        };
        find(|versions| &versions.as_read, &by_likeness);
        find(|versions| &versions.as_saved, &by_likeness);

        // An object of theirs with another tile or text may only share the number and place of our new one.
        let is_new = |it: &&mut Versions| !has_uuids && it.as_read.is_none() && it.ours.is_some();
        for versions in all.iter_mut().filter(is_new) {
            let own = versions.as_saved.as_ref().or(versions.ours.as_ref());
            let has_other_words = |index: &mut usize| {
                let elements = own.and_then(Entity::element).zip(theirs[*index].element());
                elements.is_some_and(|(own, other)| own.words != other.words)
            };
            left.extend(versions.theirs.take_if(has_other_words));
        }
        left
    }

    /// Puts the merged entities into the level. The first `their_count` places are those of their
    /// entities. An entity that we added gets another id if they have used its number meanwhile.
    /// `taken_from_ours` has the properties that we had given to the entity in each place that is ours.
    fn put_entities(
        &mut self,
        merged: Vec<Option<Entity>>,
        their_count: usize,
        taken_from_ours: &HashMap<usize, Properties>,
        mut new_ids: HashMap<String, String>,
    ) {
        let level = &mut self.merged.level;
        let known_ids: HashSet<_> = self.bases.as_read.entities.iter().map(|it| &it.id).collect();
        let their_ids: HashSet<String> =
            merged[..their_count].iter().flatten().map(|it| it.id.clone()).collect();
        let (mut ours, mut clashing) = (Vec::new(), Vec::new());
        for (place, entity) in merged.into_iter().enumerate() {
            let Some(entity) = entity else { continue };
            if let Some(properties) = taken_from_ours.get(&place) {
                ours.push((level.entities.len(), properties));
            }
            if place >= their_count
                && !known_ids.contains(&entity.id)
                && level.source.next_ids.has_used(&entity.id)
                // An entity that undoing has brought back had its id first.
                && (entity.origin.0.is_new || their_ids.contains(&entity.id))
            {
                clashing.push(level.entities.len());
            }
            level.entities.push(entity);
        }
        level.source.next_ids.skip_those_of(&self.ours.source.next_ids);
        for entity in &level.entities {
            level.source.next_ids.skip(&entity.id);
        }
        // These stay the same entities, so that a copy which refers to one can follow it.
        let keys: Vec<_> =
            clashing.iter().map(|&index| level.entities[index].origin.0.key).collect();
        new_ids.extend(level.make_new(&clashing));
        for (index, key) in clashing.into_iter().zip(keys).filter(|(_, key)| key.is_some()) {
            level.entities[index].origin.0.key = key;
        }
        // A property that has come from their side names their entities already.
        for (index, our_properties) in ours {
            let mut renamed = our_properties.clone();
            renamed.replace_references(&new_ids);
            for (name, value) in &mut level.entities[index].properties.0 {
                if our_properties.exactly(name) == Some(value)
                    && let Some(new) = renamed.exactly(name)
                {
                    value.clone_from(new);
                }
            }
        }
    }
}

/// The ids that a new entity of ours has, and another entity of theirs too.
fn ids_given_twice(all: &[Versions], theirs: &[Entity]) -> HashSet<String> {
    let their_ids: HashSet<_> = theirs.iter().map(|entity| &entity.id).collect();
    let only_ours = all.iter().filter(|it| it.as_read.is_none() && it.theirs.is_none());
    let our_ids = only_ours.filter_map(|it| it.ours.as_ref()).map(|entity| &entity.id);
    our_ids.filter(|id| their_ids.contains(id)).cloned().collect()
}

/// Their version is read with our rules file, whose overrides go by id. This takes those off the `unknown`
/// objects, which can only share the number of one that we have saved, and counts them.
fn take_back_overrides(all: &[Versions], theirs: &mut [Entity], unknown: &[usize]) -> usize {
    let saved = all.iter().filter_map(|it| it.as_saved.as_ref()).filter(|it| !it.id.is_empty());
    let saved: HashMap<_, _> = saved.map(|it| (&it.id, it)).collect();
    let mut count = 0;
    for &index in unknown {
        let entity = &mut theirs[index];
        let (Some(own), Some(element)) = (saved.get(&entity.id), entity.origin.0.element.clone())
        else {
            continue;
        };
        for part in EntityPart::differing(&element.entity, entity) {
            // Reading itself changes the other parts, by the rules' names and a world's offsets.
            let is_only_from_override =
                matches!(part, EntityPart::Property(_) | EntityPart::Size | EntityPart::Path);
            if is_only_from_override && part.of(entity).is_like(&part.of(own)) {
                part.set(entity, part.of(&element.entity).as_ref());
                count += 1;
            }
        }
    }
    count
}

/// The override of a deleted entity without an id passes to the only one left that looks the same, as if
/// the entity had moved. We know better if that one was there before. This takes those off, and counts them.
fn take_back_moved_overrides(all: &[Versions], theirs: &mut [Entity]) -> usize {
    let mut count = 0;
    for versions in all {
        let (Some(old), Some(index)) = (&versions.as_saved, versions.theirs) else { continue };
        if let Some(in_file) = theirs[index].origin.0.before_moved_override.clone()
            && old.is_like(&in_file)
        {
            theirs[index] = Entity::clone(&in_file);
            count += 1;
        }
    }
    count
}

/// Whether an entity that we have added and saved has another name in their version. It may then be
/// one of their own, which only shares the number and the box, so the two must not be blended.
fn has_other_name(
    as_read: &Option<Entity>,
    as_saved: &Option<Entity>,
    theirs: &Option<Entity>,
) -> bool {
    let (None, Some(saved), Some(theirs)) = (as_read, as_saved, theirs) else { return false };
    (&saved.name, &saved.class) != (&theirs.name, &theirs.class)
}

/// The ids that any of some entities refer to.
fn references_in<'a>(entities: impl Iterator<Item = &'a Entity>) -> HashSet<String> {
    targets_of(entities.map(|entity| &entity.properties))
}

fn targets_of<'a>(all: impl Iterator<Item = &'a Properties>) -> HashSet<String> {
    let mut ids = HashSet::new();
    for properties in all {
        properties.for_each_reference(&mut |id| _ = ids.insert(id.to_owned()));
    }
    ids
}

/// Whether they have changed what comparing entities leaves out, such as an object's text, tile or layer.
fn has_other_words(bases: &[Option<Entity>; 2], theirs: &Option<Entity>) -> bool {
    let Some(theirs) = theirs.as_ref().and_then(Entity::element) else { return false };
    let mut old = bases.iter().flatten().filter_map(Entity::element).peekable();
    old.peek().is_some() && old.all(|old| old.looks_otherwise(theirs))
}

/// Whether two versions of an entity differ in what comparing entities leaves out.
fn looks_otherwise(first: &Option<Entity>, second: &Option<Entity>) -> bool {
    let [first, second] = [first, second].map(|version| version.as_ref().and_then(Entity::element));
    first.zip(second).is_some_and(|(first, second)| first.looks_otherwise(second))
}

/// Our version of an entity, as the next version of theirs.
fn in_place_of(mut ours: Entity, bases: &[Option<Entity>; 2], theirs: Entity) -> Entity {
    let bases = Vec::from_iter(bases.iter().flatten());
    ours.take_places(&bases, &theirs);
    ours.take_changes(&bases, &theirs);
    (ours.id, ours.layer) = (theirs.id, theirs.layer);
    (ours.origin, ours.shape, ours.picture) = (theirs.origin, theirs.shape, theirs.picture);
    ours
}
