//! What differs between a level as its file has it and as it should be. Each format's `splice`
//! writes as much of that as the format can hold, and leaves all else alone.

use std::collections::HashMap;

use tilehit::Vec2;

use super::home::Home;
use crate::model::{Like, same_entities};
use crate::{Entity, Layer, Level};

/// Two versions of a level.
pub(crate) struct Revision<'a> {
    pub(crate) home: &'a Home,
    /// The level as the file has it.
    pub(crate) old: &'a Level,
    /// The level as it should be.
    pub(crate) new: &'a Level,
}

/// The entities that differ between the two versions.
#[derive(Default)]
pub(crate) struct EntityChanges {
    pub(crate) removed: Vec<OldEntity>,
    pub(crate) changed: Vec<ChangedEntity>,
    pub(crate) added: Vec<Entity>,
    /// By the index in `added`, the index of the old entity that an entity comes before in its layer.
    /// Only one that undoing has brought back has that. A new one comes last.
    pub(crate) successors: HashMap<usize, usize>,
}

/// An entity of the old level.
pub(crate) struct OldEntity {
    /// Its index among the old level's entities.
    pub(crate) index: usize,
    /// The entity, moved to the new level's coordinates.
    pub(crate) entity: Entity,
}

/// An entity of the old level, and what it has become.
pub(crate) struct ChangedEntity {
    pub(crate) old: OldEntity,
    pub(crate) new: Entity,
}

/// Whether an entity has been read from a file. If the file lacks it now, undoing has brought it back.
pub(crate) fn was_in_file(entity: &Entity) -> bool {
    !entity.origin.0.is_new && entity.element().is_some()
}

impl<'a> Revision<'a> {
    /// How far resizing has moved the content.
    pub(crate) fn shift(&self) -> Vec2 {
        self.new.source.shift
    }

    /// The new level's tile layers from the back to the front, as `(old, new)`. A layer that was
    /// added has no old version.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (Option<&'a Layer>, &'a Layer)> + use<'a> {
        let (old, new) = (self.old, self.new);
        let of_tiles = new.layers.iter().enumerate().filter(|(_, layer)| layer.has_cells());
        of_tiles.map(move |(index, layer)| {
            (new.matching_layer(index, old).map(|old_index| &old.layers[old_index]), layer)
        })
    }

    /// For each of the new level's layers of tiles, its place among those of the old level. Layers
    /// that were added are counted as if they came after all the old ones.
    pub(crate) fn order(&self) -> Vec<usize> {
        let old_layers: Vec<_> = self.old.layers.iter().filter(|layer| layer.has_cells()).collect();
        let mut next_added = old_layers.len();
        let mut order = Vec::new();
        for (old, _) in self.layers() {
            match old.and_then(|old| old_layers.iter().position(|it| std::ptr::eq(*it, old))) {
                Some(place) => order.push(place),
                None => {
                    order.push(next_added);
                    next_added += 1;
                }
            }
        }
        order
    }

    /// Calls `splice` with this revision, but with other entities in its new level.
    pub(crate) fn with_entities<T>(
        &self,
        entities: &[Entity],
        splice: impl FnOnce(&Revision) -> T,
    ) -> T {
        let new = Level { entities: entities.to_vec(), ..self.new.clone() };
        splice(&Revision { home: self.home, old: self.old, new: &new })
    }

    /// The edited entities, for a format that keeps little of them. An entity that the file has stays
    /// in it as `fit` makes it, without its details, so that the artist can still see and move it.
    /// `fit` also gets the entity as the file has it.
    pub(crate) fn entities_cut_down(&self, fit: impl Fn(&mut Entity, &Entity)) -> Vec<Entity> {
        let mut entities = self.new.entities.clone();
        let partners = same_entities(&entities, &self.old.entities);
        for (entity, old) in entities.iter_mut().zip(partners) {
            let Some(old) = old else { continue };
            let (name, origin) = (entity.name.clone(), entity.origin.clone());
            *entity = Entity { name, origin, ..Entity::new(entity.kind, entity.position) };
            fit(entity, &self.old.entities[old]);
        }
        entities
    }

    /// How the old level's entities become `new` ones.
    pub(crate) fn changes_to(&self, new: &[Entity]) -> EntityChanges {
        let mut old = self.old.entities.clone();
        for entity in &mut old {
            entity.map_points(|point| point + self.shift());
        }
        let mut changes = EntityChanges::default();
        let mut is_kept = vec![false; old.len()];
        let mut without_successor: HashMap<&str, Vec<usize>> = HashMap::new();
        for (entity, partner) in new.iter().zip(same_entities(new, &old)) {
            // A new entity may look like an old one without an id, and yet show another tile.
            let is_alike = partner.is_some_and(|index| {
                old[index].is_like(entity)
                    && (!entity.origin.0.is_new || old[index].id == entity.id)
            });
            match partner {
                Some(index) if is_alike => is_kept[index] = true,
                // After an undo, a new entity may have an id that the file has given to another.
                Some(index) if !entity.origin.0.is_new => {
                    is_kept[index] = true;
                    let old = OldEntity { index, entity: old[index].clone() };
                    changes.changed.push(ChangedEntity { old, new: entity.clone() });
                }
                _ => {
                    if was_in_file(entity) {
                        without_successor
                            .entry(&entity.layer)
                            .or_default()
                            .push(changes.added.len());
                    }
                    changes.added.push(entity.clone());
                    continue;
                }
            }
            for added in without_successor.remove(&*entity.layer).unwrap_or_default() {
                changes.successors.extend(partner.map(|partner| (added, partner)));
            }
        }
        for (index, entity) in old.into_iter().enumerate() {
            if !is_kept[index] {
                changes.removed.push(OldEntity { index, entity });
            }
        }
        changes
    }
}
