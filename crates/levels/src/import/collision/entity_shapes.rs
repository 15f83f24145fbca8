//! Gives an edited entity the collision that reading its file would give it.

use std::sync::Arc;

use tilehit::{Outline, Tile};

use super::told::kind_for;
use crate::model::{ElementShape, EntityShape, same_entities};
use crate::rules::Target;
use crate::shapes::Figure;
use crate::vocabulary::{Claim, Subject};
use crate::{Entity, Format, Level, Meaning, Value};

/// Renews the collision of each entity that is new, or whose name, class or properties now say
/// something else than they did `before`. That of a line follows its path.
pub(crate) fn follow_names(level: &mut Level, before: &[Entity]) {
    if !matches!(level.source.format, Some(Format::Tiled | Format::Ldtk)) {
        return;
    }
    for (index, old) in same_entities(&level.entities, before).into_iter().enumerate() {
        let (entity, old) = (&level.entities[index], old.map(|old| &before[old]));
        // A copy has the shape of its original.
        let is_copy = old.is_none() && entity.shape.0.is_some();
        if old == Some(entity) {
            continue;
        }
        let mut kind = kind_of(level, entity);
        if is_copy || kind == old.and_then(|old| kind_of(level, old)) {
            kind = entity.outlines().first().map(Outline::kind);
            if kind.is_none() || !is_line(entity) {
                continue;
            }
        }
        let outlines = kind.map(|kind| outlines_of(entity, kind)).unwrap_or_default();
        let shape = EntityShape { aabb: entity.aabb(), outlines };
        level.entities[index].shape.0 = Some(Arc::new(shape));
    }
}

/// Gives an entity that is to go into a level the collision that its words have there.
pub(crate) fn renew_shape(entity: &mut Entity, level: &Level) {
    let outlines = kind_of(level, entity).map(|kind| outlines_of(entity, kind)).unwrap_or_default();
    entity.shape.0 = Some(Arc::new(EntityShape { aabb: entity.aabb(), outlines }));
}

/// What an entity is by its own words and by its layer. `None` if nothing says.
fn kind_of(level: &Level, entity: &Entity) -> Option<Tile> {
    let room = level.room_of(entity).map(|index| &level.rooms()[index]);
    // A layer that is empty in a room is art there, until it gets an entity that collides.
    let of_room =
        room.and_then(|room| room.object_layers.iter().find(|(name, _)| *name == entity.layer));
    let of_room = of_room.map(|(_, meaning)| *meaning).filter(|&meaning| meaning != Meaning::Art);
    let meaning = of_room.unwrap_or_else(|| level.meaning_of_objects(&entity.layer));
    let properties = properties_as_text(entity);
    let target = Target::object("", [&entity.name, &entity.class], &properties, None, None);
    let own =
        || Claim::of(Subject::Object { name: &entity.name, class: &entity.class }, &properties);
    let told = kind_for(room.map_or(&level.source.told, |room| &room.told), &target);
    match meaning {
        _ if entity.kind.is_spawn() => None,
        _ if told.is_some() => told,
        Meaning::Art => None,
        Meaning::Marked => own().kind(),
        Meaning::SOLID => own().kind().or(Some(Tile::SOLID)),
        Meaning::Tile(kind) => Some(kind),
    }
}

/// The properties that the vocabulary can read. LDtk's fields are often unset, which makes no flag.
pub(crate) fn properties_as_text(entity: &Entity) -> Vec<(String, String)> {
    let as_text = |(name, value): (&str, &Value)| match value {
        Value::Bool(truth) => Some((name.to_owned(), truth.to_string())),
        Value::Int(number) => Some((name.to_owned(), number.to_string())),
        Value::Text(text) if !text.is_empty() => Some((name.to_owned(), text.clone())),
        _ => None,
    };
    entity.properties.iter().filter_map(as_text).collect()
}

fn outlines_of(entity: &Entity, kind: Tile) -> Vec<Outline> {
    let mut outlines = entity.outlines();
    if outlines.is_empty() || is_line(entity) {
        outlines = figure_of(entity).to_outlines(|_| {});
    }
    outlines.retain(|_| kind != Tile::EMPTY);
    outlines.into_iter().map(|outline| outline.with_kind(kind)).collect()
}

fn is_line(entity: &Entity) -> bool {
    entity.element().is_some_and(|element| element.is_line())
}

/// The line that an entity is, or else its box.
pub(crate) fn figure_of(entity: &Entity) -> Figure {
    let wide = |point: tilehit::Vec2| point.to_array().map(f64::from);
    match entity.element().filter(|element| element.is_line()) {
        Some(element) => Figure {
            corners: entity.path.iter().copied().map(wide).collect(),
            is_closed: element.shape == ElementShape::Polygon,
        },
        None => Figure::rectangle(wide(entity.size))
            .placed(&crate::model::Frame::at(wide(entity.aabb().min()))),
    }
}
