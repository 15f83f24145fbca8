//! What differs between a level as its file has it and as it should be. Each format's `splice`
//! writes as much of that as the format can hold, and leaves all else alone.

use std::collections::{HashMap, VecDeque};

use tilehit::Vec2;

use crate::model::pair_up;
use crate::{Entity, Layer, Level};

/// Two versions of a level.
pub(crate) struct Revision<'a> {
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

    pub(crate) fn entities(&self) -> EntityChanges {
        let mut old = self.old.entities.clone();
        for entity in &mut old {
            entity.map_points(|point| point + self.shift());
        }
        let new = &self.new.entities;
        let position = |entity: &Entity| entity.position;

        // An old entity that the new level lacks has either changed or been removed.
        let mut missing: HashMap<[&str; 2], VecDeque<OldEntity>> = HashMap::new();
        for (index, partner) in pair_up(&old, new, position).into_iter().enumerate() {
            if partner.is_none() {
                let same_identity = missing.entry(old[index].identity()).or_default();
                same_identity.push_back(OldEntity { index, entity: old[index].clone() });
            }
        }

        let mut changes = EntityChanges::default();
        for (entity, partner) in new.iter().zip(pair_up(new, &old, position)) {
            if partner.is_some() {
                continue;
            }
            match missing.get_mut(&entity.identity()).and_then(VecDeque::pop_front) {
                Some(old) => changes.changed.push(ChangedEntity { old, new: entity.clone() }),
                None => changes.added.push(entity.clone()),
            }
        }
        changes.removed = missing.into_values().flatten().collect();
        changes.removed.sort_unstable_by_key(|old| old.index);
        changes
    }
}
