//! The entities that the editor offers to paint with.

use std::collections::HashSet;

use tilehit::Vec2;
use tilehit_levels::{Entity, EntityKind, EntityStorage, Value};

use crate::Editor;

impl Editor {
    /// Entities to paint with: a spawn, a lift, a crate, and one entity of each name that the level
    /// has, or that its LDtk project defines. A Teeworlds map gets its spawns, flags and pickups in place of the first three.
    pub fn entity_palette(&self) -> Vec<Entity> {
        let entities = &self.level().entities;
        let mut names = HashSet::new();
        let mut from_level = Vec::new();
        for entity in entities.iter().chain(self.level().entity_definitions()) {
            if names.insert(entity.name.to_lowercase()) {
                from_level.push(entity.clone());
            }
        }

        // The level's own entities take the place of the standard ones.
        let has_spawn = from_level.iter().any(|entity| entity.kind == EntityKind::Spawn);
        let mut palette = self.standard_entities();
        palette.retain(|entity| !names.contains(&entity.name));
        if has_spawn {
            palette.retain(|entity| entity.kind != EntityKind::Spawn);
        }
        palette.extend(from_level);
        palette.sort_by_key(|entity| (entity.kind as u8, entity.name.to_lowercase()));
        palette
    }

    /// Whether the level is a Teeworlds map, or has things that only such a map has.
    pub(crate) fn is_for_tees(&self) -> bool {
        let level = self.level();
        let is_only_in_teeworlds =
            |entity: &Entity| !matches!(entity.kind, EntityKind::Spawn | EntityKind::Other);
        level.abilities().entities == EntityStorage::GameTiles
            || level.ddnet.is_some()
            || level.entities.iter().any(is_only_in_teeworlds)
    }

    fn standard_entities(&self) -> Vec<Entity> {
        if self.is_for_tees() {
            let kinds = EntityKind::all().filter(|&kind| kind != EntityKind::Other);
            return kinds.map(|kind| Entity::new(kind, Vec2::ZERO)).collect();
        }
        let tile = self.canvas.layout().tile_size();
        let mut spawn = Entity::new(EntityKind::Spawn, Vec2::ZERO);
        // Aseprite keeps an entity as a slice, and a slice must have a size.
        if self.level().abilities().entities == EntityStorage::Boxes {
            spawn.size = tile;
        }
        let mut lift = named_entity("lift", Vec2::new(3.0 * tile.x, tile.y));
        lift.properties.set("speed", Value::Float(f64::from(tile.x) / 16.0));
        vec![spawn, lift, named_entity("crate", tile)]
    }
}

fn named_entity(name: &str, size: Vec2) -> Entity {
    let mut entity = Entity::new(EntityKind::Other, Vec2::ZERO);
    entity.name = name.to_owned();
    entity.size = size;
    entity
}
