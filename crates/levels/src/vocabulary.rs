//! The names that people give to collision.

use tilehit::{Flags, Shape, Tile, Vec2};

use crate::{Entity, EntityKind, LADDER, TileInfo, WATER};

const MARKER_LAYERS: [&str; 4] = ["collision", "collisions", "collider", "colliders"];
const WALL_LAYERS: [&str; 3] = ["solid", "walls", "platforms"];
const SOLID: [&str; 9] = [
    "solid",
    "wall",
    "walls",
    "collides",
    "collide",
    "collidable",
    "collision",
    "collider",
    "blocked",
];
const DEADLY: [&str; 9] =
    ["death", "deadly", "lava", "spike", "spikes", "kill", "hazard", "acid", "lethal"];

/// Whether a layer's name says that it is nothing but collision.
pub(crate) fn is_marker_name(name: &str) -> bool {
    MARKER_LAYERS.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// Whether a layer's name says that it collides.
pub(crate) fn is_collision_name(name: &str) -> bool {
    is_marker_name(name) || WALL_LAYERS.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// A property's text as a truth value, if it is one.
pub(crate) fn truth(value: &str) -> Option<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

/// The lower-case words of a name such as `PlayerStart`, `one_way` or `wall2`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The kind of tile that a name stands for: one of our own names, or one like `wall` or `lava`.
pub(crate) fn tile_named(name: &str) -> Option<Tile> {
    if let Ok(tile) = name.replace('_', "-").parse() {
        return Some(tile);
    }
    let words = words(name);
    let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let is_solid = has(&SOLID);
    if is_solid && has(&["no", "non", "not", "fake", "false", "background", "bg"]) {
        Some(Tile::EMPTY)
    } else if ["oneway", "jumpthrough", "jumpthru", "semisolid"]
        .iter()
        .any(|known| words.concat().contains(known))
    {
        Some(Tile::ONE_WAY)
    } else if is_solid {
        Some(Tile::SOLID)
    } else if has(&DEADLY) {
        Some(Tile::DEATH)
    } else if has(&["ladder", "ladders"]) {
        Some(Tile::EMPTY.with_tags(LADDER))
    } else {
        has(&["water"]).then_some(Tile::EMPTY.with_tags(WATER))
    }
}

/// Two tiles in one cell. The marks add up, and a whole wall wins over any other shape.
pub(crate) fn unite(first: Tile, second: Tile) -> Tile {
    let united = first.with_flags(second.flags()).with_tags(second.tags());
    match (united.shape(), second.shape()) {
        (Shape::Empty, shape) => united.with_shape(shape),
        _ => united,
    }
}

/// What a tile's names and properties say about it, given the collision shape that it has.
pub(crate) fn own_collision(info: &TileInfo, drawn: Option<Shape>) -> Option<Tile> {
    let (mut said, mut is_denied) = (Vec::new(), false);
    said.extend(info.names.iter().filter_map(|name| tile_named(name)));
    for (name, value) in &info.properties {
        let about_walls = tile_named(name) == Some(Tile::SOLID);
        match truth(value) {
            Some(true) => said.extend(tile_named(name)),
            Some(false) => is_denied |= about_walls,
            None if about_walls || ["type", "kind", "tilehit"].contains(&name.as_str()) => {
                said.extend(tile_named(value))
            }
            None => {}
        }
    }
    // `solid` on a slope or a ledge only says that it collides.
    let shapes = || said.iter().map(|tile| tile.shape()).chain(drawn);
    let shape = shapes().find(|shape| !matches!(shape, Shape::Empty | Shape::Full));
    let marks = said.iter().fold(Tile::EMPTY, |all, &tile| unite(all, tile));
    let is_sensor = marks.shape() == Shape::Empty
        && (marks.flags().contains(Flags::DEATH) || !marks.tags().is_empty());
    let shape = match shape.or(shapes().find(|shape| *shape == Shape::Full)) {
        _ if is_denied || is_sensor => Shape::Empty,
        shape => shape.unwrap_or_default(),
    };
    (is_denied || shapes().next().is_some()).then_some(marks.with_shape(shape))
}

/// An editor's object. It is a spawn if its name or class is like `spawn`, `player` or `start`,
/// and not like `enemy_spawn`.
pub(crate) fn entity_named(name: &str, class: &str, position: Vec2) -> Entity {
    const SPAWNS: [&str; 7] =
        ["spawn", "spawnpoint", "player", "playerspawn", "playerstart", "start", "startpoint"];
    const OTHERS: [&str; 9] =
        ["enemy", "enemies", "mob", "monster", "npc", "boss", "item", "coin", "button"];
    let words = words(&format!("{name} {class}"));
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let kind = if has(&SPAWNS) && !has(&OTHERS) { EntityKind::Spawn } else { EntityKind::Other };
    let name = [name, class].into_iter().find(|name| !name.is_empty()).unwrap_or(kind.name());
    Entity { kind, name: name.to_owned(), position }
}
