//! A level's list of entities: adding new ones, and keeping the list as its file can have it.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::ids::{new_uuid, split_id, unique_number};
use super::{Entity, Level, same_entities};

impl Level {
    /// Adds entities as new ones, whatever they were copied from. Each gets an id of its own, if the
    /// level's format has ids. Where one of them refers to another, it then refers to the new one.
    pub fn add_entities(&mut self, entities: impl IntoIterator<Item = Entity>) {
        let first = self.entities.len();
        self.entities.extend(entities);
        let added: Vec<usize> = (first..self.entities.len()).collect();
        let new_ids = self.make_new(&added);
        for entity in &mut self.entities[first..] {
            entity.properties.replace_references(&new_ids);
        }
    }

    /// An entity with the default values for each kind that the level's project defines. Only an
    /// LDtk level that was opened by a [`LevelFile`](crate::LevelFile) has these.
    pub fn entity_definitions(&self) -> &[Entity] {
        &self.source.entity_definitions
    }

    /// The UUIDs of the entities that another version of the level lacks.
    pub(crate) fn uuids_beyond(&self, other: &Self) -> HashSet<&str> {
        if !self.source.next_ids.are_uuids() {
            return HashSet::new();
        }
        let known: HashSet<&str> = other.entities.iter().map(|entity| &*entity.id).collect();
        let ids = self.entities.iter().map(|entity| &*entity.id);
        ids.filter(|id| !id.is_empty() && !known.contains(id)).collect()
    }

    /// Gives new ids to the entities with these indices. Returns the new id for each old one.
    pub(crate) fn make_new(&mut self, indices: &[usize]) -> HashMap<String, String> {
        let salt = unique_number(self.entities.iter().map(|it| &it.id).collect::<Vec<_>>());
        let mut new_ids = HashMap::new();
        for &index in indices {
            let room = self.room_for(self.entities[index].position);
            let prefix = room.map_or("", |room| &self.source.rooms[room].id_prefix);
            let (next_ids, entity) = (&mut self.source.next_ids, &mut self.entities[index]);
            let needs_uuid = next_ids.are_uuids() || !entity.id.is_empty();
            let id = match next_ids.take_number(prefix) {
                Some(number) => number,
                None if needs_uuid => new_uuid((salt, &self.source.level_id.own)),
                None => String::new(),
            };
            if let Some((old_prefix, _)) = split_id(&entity.id)
                && let Some(element) = entity.origin.0.element.clone()
            {
                let [from, to] = [old_prefix, prefix].map(|map| map.trim_end_matches('/'));
                element.rebase_files(&mut entity.properties, from, to);
            }
            new_ids.insert(std::mem::replace(&mut entity.id, id), entity.id.clone());
            entity.origin.0.key = Some(unique_number(salt));
            entity.origin.0.is_new = true;
            entity.origin.0.home = None;
        }
        new_ids.remove("");
        if !indices.is_empty() && self.source.next_ids.entity_layer.is_none() {
            self.source.next_ids.entity_layer = self.source.next_ids.take_layer();
        }
        new_ids
    }

    /// Does what the level's own editor would do after the entities were changed from `before`, so
    /// that the file can hold them as they are.
    pub(crate) fn settle_entities(&mut self, before: &[Entity]) {
        let mut is_kept = vec![false; before.len()];
        let mut in_other_map = Vec::new();
        for (index, old) in same_entities(&self.entities, before).into_iter().enumerate() {
            if let Some(old) = old {
                is_kept[old] = true;
                if before[old] == self.entities[index] {
                    continue;
                }
                if before[old].position != self.entities[index].position
                    && self.is_in_other_map(&self.entities[index])
                {
                    in_other_map.push(index);
                }
            }
            self.entities[index].complete_from(&self.source.entity_definitions);
            if old.is_none() {
                self.entities[index].follow_definition(&self.source.entity_definitions);
            }
            let old_class = old.map(|old| before[old].class.as_str());
            self.entities[index].follow_class(old_class, &self.source.class_defaults);
            self.entities[index].fit_to_element();
        }

        let new_ids = self.make_new(&in_other_map);
        // LDtk drops a reference when its target goes. Tiled keeps it.
        let mut gone = HashSet::new();
        if self.source.next_ids.are_uuids() {
            let removed = before.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
            gone.extend(removed.map(|(entity, _)| entity.id.as_str()));
        }
        for entity in &mut self.entities {
            entity.properties.replace_references(&new_ids);
            entity.properties.drop_references(&|id| gone.contains(id));
        }
    }

    /// Whether an entity of a Tiled world lies in another map than the one that its id is from.
    fn is_in_other_map(&self, entity: &Entity) -> bool {
        let mut rooms =
            self.rooms().iter().filter(|room| room.contains(entity.position)).peekable();
        rooms.peek().is_some_and(|room| !room.id_prefix.is_empty())
            && !rooms.any(|room| room.has_id(&entity.id))
    }

    /// Gives a key to each entity that its id doesn't tell from the others. The key comes from the
    /// entity's content, so that it is the same in any version of the file that hasn't changed it.
    pub(crate) fn give_keys_to_entities(&mut self) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        for entity in &self.entities {
            *uses.entry(entity.id.clone()).or_default() += 1;
        }
        let mut twins: HashMap<u64, u64> = HashMap::new();
        for entity in &mut self.entities {
            if !entity.id.is_empty() && uses[&entity.id] == 1 {
                continue;
            }
            let mut hasher = DefaultHasher::new();
            let text = entity.origin.0.element.as_ref().map(|element| &element.text);
            let place = entity.position.to_array().map(f32::to_bits);
            (&self.source.level_id.own, &entity.name, place, text).hash(&mut hasher);
            let earlier = twins.entry(hasher.finish()).or_default();
            entity.origin.0.key = Some(hasher.finish().wrapping_add(*earlier));
            *earlier += 1;
        }
    }
}
