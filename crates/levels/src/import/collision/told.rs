//! Gives tiles, values and objects the meanings that the rules files have for them.

use tilehit::Tile;

use crate::import::{Body, Document};
use crate::model::{Uncompared, stand_in};
use crate::names::is_same_name;
use crate::rules::Target;
use crate::{Meaning, Role, TileInfo, Topic};

/// Notes each meaning of `told` on the things that it is about. An earlier one wins.
pub(super) fn apply(told: &[(Topic, Meaning)], document: &mut Document) {
    if told.iter().all(|(topic, _)| topic.is_layer()) {
        return;
    }
    for layer in document.layers.iter().filter(|layer| layer.role == Role::Values) {
        let tiles = &mut document.tilesets[layer.tilesets.start].tiles;
        for id in layer.distinct_ids() {
            tiles.entry(id).or_default();
        }
        for (id, info) in tiles {
            let names = [id.to_string()].into_iter().chain(info.names.iter().cloned());
            let names: Vec<_> = names.flat_map(|it| [format!("{}/{it}", layer.name), it]).collect();
            let is_about_it = |(topic, _): &&(Topic, Meaning)| {
                matches!(topic, Topic::Value(_))
                    && names.iter().any(|it| is_same_name(it, topic.name()))
            };
            if let Some((_, meaning)) = told.iter().find(is_about_it) {
                give(meaning.kind(), info);
            }
        }
    }
    for tileset in &mut document.tilesets {
        let kind_of = |&id: &u32| Some((id, kind_for(told, &Target::tile("", Some(tileset), id))?));
        for (id, kind) in tileset.tiles.keys().filter_map(kind_of).collect::<Vec<_>>() {
            give(kind, tileset.tiles.entry(id).or_default());
        }
    }
    for object in document.object_layers.iter_mut().flat_map(|layer| &mut layer.objects) {
        let (tileset, id) = match object.body {
            Body::Tile { tileset, id, .. } => (tileset.map(|it| &document.tilesets[it]), Some(id)),
            _ => (None, None),
        };
        let names = [object.name.as_str(), &object.class];
        object.told = kind_for(told, &Target::object("", names, &object.properties, tileset, id));
    }
}

/// The kind that a class or a property of a tile or an object has been given.
pub(super) fn kind_for(told: &[(Topic, Meaning)], target: &Target) -> Option<Tile> {
    let is_about_it = |(topic, _): &&(Topic, Meaning)| match topic {
        Topic::Class(name) => target.has_name(name),
        Topic::Property(property) => target.has_property(property),
        _ => false,
    };
    told.iter().find(is_about_it).map(|(_, meaning)| meaning.kind())
}

/// A tile keeps the shapes that are drawn on it.
fn give(kind: Tile, info: &mut TileInfo) {
    if info.is_told.0 {
        return;
    }
    if kind == Tile::EMPTY {
        info.outlines.clear();
    }
    info.outlines = info.outlines.drain(..).map(|outline| outline.with_kind(kind)).collect();
    let is_whole = info.outlines.is_empty();
    info.collision =
        Some(if is_whole { kind } else { stand_in(&info.outlines, info.size.unwrap_or_default()) });
    info.is_told = Uncompared(true);
}
