//! A Bevy entity for each of the level's.

use std::collections::HashMap;

use bevy::prelude::*;
use tilehit_levels::{EntityKind, Properties};

use crate::{CurrentLevel, LevelAsset, to_world};

/// One of the level's entities. Its `Transform` starts at its centre.
///
/// When the level is reloaded or edited, one that is the same stays as the game has left it, even if
/// that is despawned. One that has changed is despawned, and spawned anew.
#[derive(Clone, Component, Debug)]
#[non_exhaustive]
#[require(Transform)]
pub struct LevelEntity {
    /// Whether it is a start, or one of Teeworlds' things.
    pub kind: EntityKind,
    /// Its name in the level's editor.
    pub name: String,
    /// Its class in Tiled, or its identifier in LDtk.
    pub class: String,
    /// What references know it by.
    pub id: String,
    /// Zero for a point.
    pub size: Vec2,
    /// The corners of its line, or its list of points.
    pub path: Vec<Vec2>,
    /// As in the file, so a point among them needs [`to_world`].
    pub properties: Properties,
}

/// The entities that were spawned, by their place in the level.
#[derive(Default)]
pub(crate) struct Spawned {
    asset: Option<AssetId<LevelAsset>>,
    by_place: HashMap<[u32; 2], Vec<(tilehit_levels::Entity, Entity)>>,
}

pub(crate) fn follow_level(
    mut commands: Commands,
    current: Option<Res<CurrentLevel>>,
    mut spawned: Local<Spawned>,
) {
    if current.as_ref().is_some_and(|current| !current.is_changed()) {
        return;
    }
    let asset = current.as_ref().map(|current| current.asset);
    let mut old = std::mem::replace(&mut *spawned, Spawned { asset, ..default() });
    for source in current.iter().flat_map(|current| &current.level.entities) {
        let place = source.position.to_array().map(f32::to_bits);
        let kept = old.by_place.get_mut(&place).filter(|_| old.asset == asset).and_then(|there| {
            let index = there.iter().position(|(known, _)| known == source)?;
            Some(there.swap_remove(index))
        });
        let pair = kept.unwrap_or_else(|| (source.clone(), commands.spawn(bundle(source)).id()));
        spawned.by_place.entry(place).or_default().push(pair);
    }
    for (_, entity) in old.by_place.into_values().flatten() {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_despawn();
        }
    }
}

fn bundle(source: &tilehit_levels::Entity) -> impl Bundle {
    let entity = LevelEntity {
        kind: source.kind,
        name: source.name.clone(),
        class: source.class.clone(),
        id: source.id.clone(),
        size: source.size.to_array().into(),
        path: source.path.iter().copied().map(to_world).collect(),
        properties: source.properties.clone(),
    };
    let transform = Transform::from_translation(to_world(source.position).extend(0.0));
    (entity, transform, Name::new(source.name.clone()))
}
