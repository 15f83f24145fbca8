//! Writing entities as objects. An object that stays is changed in its place. A new one is written
//! from the element that its entity was copied from, so that it has the same tile, text and template.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};
use tilehit::Vec2;

use super::held::types_of;
use super::part::{List, Part, edit, number};
use super::properties::{Style, Writer};
use super::{Placed, held, layers_of, take_layer_id};
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::formats::revision::Revision;
use crate::formats::shared::splices::{Splices, unindented};
use crate::formats::tiled::cells::ID_BITS;
use crate::formats::tiled::objects::PATH_PROPERTY;
use crate::io::paths::rebased;
use crate::model::{Element, ElementShape, Frame, Like, NEW_OBJECT_LAYER, same_entities};
use crate::{Entity, Meaning, Properties, Value};

/// A move that is this close to whole pixels is that, and the rest is the rounding of `f32`.
const NOISE: f64 = 1.0 / 256.0;

/// Returns the entities that the map then holds.
pub(super) fn splice(
    map: &Part,
    revision: &Revision,
    splices: &mut Splices,
) -> Result<Vec<Entity>> {
    let style = Style::of(map);
    let groups = layers_of(map, "objectgroup");
    let objects: Vec<_> = groups.iter().map(|group| group.part.items(List::Objects)).collect();
    let index_of = |entity: &Entity| entity.element().map(|element| element.index);
    let of_entities: HashSet<_> = revision.old.entities.iter().filter_map(index_of).collect();
    let others = objects.iter().flatten().enumerate().filter(|(it, _)| !of_entities.contains(it));
    let held = held::entities(revision, style, others.map(|(_, it)| it.text("id")).collect());

    let mut changes = revision.changes_to(&held);
    let mut removed: HashSet<_> =
        changes.removed.iter().filter_map(|old| index_of(&old.entity)).collect();
    // An older version of an object takes the place of the file's, or goes back into its own layer.
    let mut replaced = HashMap::new();
    for (entity, old) in held.iter().zip(same_entities(&held, &revision.old.entities)) {
        let old = old
            .map(|old| &revision.old.entities[old])
            .filter(|old| entity.is_from_other_object(old));
        let Some((element, in_file)) = entity.element().zip(old.and_then(Entity::element)) else {
            continue;
        };
        if element.layer_id == in_file.layer_id {
            replaced.insert(in_file.index, (element, entity));
        } else {
            removed.insert(in_file.index);
            changes.added.push(entity.clone());
        }
    }
    let changed: HashMap<_, _> =
        changes.changed.iter().map(|it| (index_of(&it.old.entity), &it.new)).collect();
    let mut added = vec![Vec::new(); groups.len() + 1];
    // Each object of the file, with the index of its layer.
    let all_objects: Vec<_> = objects
        .iter()
        .enumerate()
        .flat_map(|(group, all)| all.iter().map(move |it| (group, it)))
        .collect();
    let ids = ids_for(&changes.added, map, revision, splices);
    for (index, (entity, id)) in changes.added.iter().zip(ids).enumerate() {
        let group = group_for(entity, &groups, revision);
        let offset = group.map_or(Vec2::ZERO, |group| groups[group].offset);
        let text = match entity.element() {
            Some(element) if element.text.starts_with(if map.is_xml() { '<' } else { '{' }) => {
                copy(element, entity, id, offset, style, revision)?
            }
            _ => new_object(map, entity, id, offset, style, revision),
        };
        let successor =
            changes.successors.get(&index).and_then(|&old| index_of(&revision.old.entities[old]));
        match successor.filter(|it| !removed.contains(it)).and_then(|it| all_objects.get(it)) {
            Some(&(its_group, next)) if Some(its_group) == group => {
                let comma = if map.is_xml() { "" } else { "," };
                splices.insert_item(next.span(splices).start, &text, comma);
            }
            _ => added[group.unwrap_or(groups.len())].push(text),
        }
    }

    let mut first = 0;
    for ((group, objects), added) in groups.iter().zip(&objects).zip(&added) {
        for (index, object) in (first..).zip(objects) {
            if removed.contains(&index) {
                continue;
            }
            if let Some(&(element, entity)) = replaced.get(&index) {
                let text =
                    copy(element, entity, entity.id.parse().ok(), group.offset, style, revision)?;
                let span = object.span(splices);
                let line_break = format!("\n{}", splices.indent_at(span.start));
                splices.replace(span, text.replace('\n', &line_break));
            } else if let Some(&entity) = changed.get(&Some(index))
                && let Some(element) = entity.element()
            {
                change(object, element, entity, group.offset, style, revision, splices);
            } else {
                object.add_to("x", revision.shift().x, splices);
                object.add_to("y", revision.shift().y, splices);
            }
        }
        let is_removed = |place: usize| removed.contains(&(first + place));
        group.part.edit_list(List::Objects, is_removed, added, splices);
        first += objects.len();
    }
    if !added[groups.len()].is_empty() {
        add_group(map, &added[groups.len()], revision.new.source.next_ids.entity_layer, splices);
    }
    Ok(held)
}

/// The id of each new object: the entity's own, or else the next that is unused. An object that had
/// none in the file gets none, since an id that only a save knows could be handed out again.
fn ids_for(
    added: &[Entity],
    map: &Part,
    revision: &Revision,
    splices: &mut Splices,
) -> Vec<Option<u32>> {
    let mut next_ids = revision.old.source.next_ids.clone();
    for entity in &revision.new.entities {
        next_ids.skip(&entity.id);
    }
    let mut next = || next_ids.take_number("").and_then(|id| id.parse().ok()).unwrap_or(1);
    let mut ids = Vec::new();
    for entity in added {
        let had_none = entity.element().is_some_and(|element| element.entity.id.is_empty());
        ids.push(entity.id.parse().ok().or_else(|| (!had_none).then(&mut next)));
    }
    let unused = next();
    // An entity that is only in the rules file has its id all the same.
    if !revision.old.source.next_ids.is_next(unused) {
        map.set("nextobjectid", unused, splices);
    }
    ids
}

/// The index of the object layer that a new entity goes into, or `None` for a new layer. Unless the
/// entity's original is there, that is not a layer of walls, where it would be read as collision.
fn group_for(entity: &Entity, groups: &[Placed], revision: &Revision) -> Option<usize> {
    let named = |name: &str| groups.iter().position(|group| group.part.text("name") == name);
    if let Some(element) = entity.element()
        && element.entity.layer == entity.layer
    {
        // In another map, the same id means the same layer only if the name is the same too.
        let is_its_map = element.map == revision.home.map.as_deref().unwrap_or("");
        let has_its_id = |group: &Placed| {
            element.layer_id != 0
                && group.part.number("id") == f64::from(element.layer_id)
                && (is_its_map || group.part.text("name") == entity.layer)
        };
        if let Some(index) = groups.iter().position(has_its_id).or_else(|| named(&entity.layer)) {
            return Some(index);
        }
    }
    let is_walls = revision.new.meaning_of_objects(&entity.layer) == Meaning::SOLID;
    if is_walls {
        named(NEW_OBJECT_LAYER)
    } else {
        named(&entity.layer).or_else(|| named(NEW_OBJECT_LAYER))
    }
}

fn add_group(map: &Part, objects: &[String], reserved_id: Option<u32>, splices: &mut Splices) {
    let attributes = [
        ("id", take_layer_id(map, reserved_id, splices).into()),
        ("name", NEW_OBJECT_LAYER.into()),
    ];
    let inside = if map.is_xml() {
        objects.join("\n")
    } else {
        format!(
            r#""type":"objectgroup", "draworder":"topdown", "opacity":1, "visible":true, "x":0, "y":0, "objects":[{}]"#,
            objects.join(",\n")
        )
    };
    map.add_items(List::Layers, &[map.new_part("objectgroup", &attributes, &inside)], splices);
}

/// The text of a new object, made by changing that of an element.
fn copy(
    element: &Element,
    entity: &Entity,
    id: Option<u32>,
    layer_offset: Vec2,
    style: Style,
    revision: &Revision,
) -> Result<String> {
    edit(&unindented(&element.text), |object, splices| {
        if let Some(id) = id {
            object.set("id", id, splices);
        }
        let template = object.text("template");
        let from_here =
            rebased(&template, &element.map, revision.home.map.as_deref().unwrap_or(""));
        if from_here != template {
            object.set("template", from_here, splices);
        }
        // The element may be from another map, or another version, which numbers its tiles otherwise.
        if let Some((name, old_first)) = &element.tileset
            && object.has("gid")
        {
            let has_name = |tileset: &&crate::Tileset| tileset.name == *name;
            let mut namesakes = revision.old.tilesets.iter().filter(has_name);
            let same = namesakes.clone().find(|tileset| tileset.first_id == *old_first);
            let Some(tileset) = same.or(namesakes.next()) else {
                let (entity, name) = (quoted(&entity.name), quoted(name));
                fail!(
                    Unsupported,
                    "entity {entity} needs the tileset {name}; add that to the map in Tiled"
                );
            };
            let gid = object.number("gid") as u32;
            let mut local_id = (gid & ID_BITS).saturating_sub(*old_first);
            if let (Some(old_columns), Some(columns)) = (element.columns, tileset.columns()) {
                if local_id % old_columns >= columns {
                    let (entity, name) = (quoted(&entity.name), quoted(name));
                    fail!(
                        Unsupported,
                        "the tile of entity {entity} is no longer in the tileset {name}"
                    );
                }
                local_id =
                    (local_id / old_columns).saturating_mul(columns) + local_id % old_columns;
            }
            let id = local_id.saturating_add(tileset.first_id);
            object.set("gid", gid & !ID_BITS | id, splices);
        }
        change(object, element, entity, layer_offset, style, revision, splices);
        Ok(())
    })
}

/// Changes an object, which was read as `element`, to be the entity `new`.
fn change(
    object: &Part,
    element: &Element,
    new: &Entity,
    layer_offset: Vec2,
    style: Style,
    revision: &Revision,
    splices: &mut Splices,
) {
    let mut old = element.entity.clone();
    if new.class != old.class {
        // The object no longer gets these from its class, so any that it keeps are written out.
        old.properties.0.retain(|(name, _)| !element.from_class.contains(name));
        if let Some(class) = revision.old.source.class_defaults.get(&new.class) {
            old.properties.inherit(&class.members);
        }
    }
    let old = &old;
    let mut children = Vec::new();
    let writer = Writer { style, types: &types_of(new, revision) };
    if element.is_line() {
        children.extend(writer.change(object, &old.properties, &new.properties, splices));
        children.extend(change_line(object, element, new, layer_offset, splices));
    } else {
        children.extend(writer.change(object, &with_path(old), &with_path(new), splices));
        change_box(object, element, new, layer_offset, splices);
    }
    if !children.is_empty() {
        object.append(&children.join("\n"), splices);
    }

    // An object without a name goes by its class.
    let is_renamed = if old.name == old.class && object.text("name").is_empty() {
        new.name != new.class
    } else {
        new.name != old.name || (new.class != old.class && object.text("name").is_empty())
    };
    if is_renamed {
        object.set("name", new.name.as_str(), splices);
    }
    if new.class != old.class {
        object.set(if object.has("class") { "class" } else { "type" }, new.class.as_str(), splices);
    }
}

fn change_box(object: &Part, element: &Element, new: &Entity, offset: Vec2, splices: &mut Splices) {
    let old = &element.entity;
    let mut to_center = old.position - element.stored_point;
    if !new.size.is_like(&old.size) {
        let is_on_its_side = element.rotation % 180.0 != 0.0;
        let own_size = if is_on_its_side { Vec2::new(new.size.y, new.size.x) } else { new.size };
        object.set("width", tidy(own_size.x.into()), splices);
        object.set("height", tidy(own_size.y.into()), splices);
        remove_point_mark(object, splices);
        // The stored point keeps its place within the box, whatever the tile's alignment is.
        to_center = if old.size.x.min(old.size.y) > 0.0 {
            Vec2::new(to_center.x * new.size.x / old.size.x, to_center.y * new.size.y / old.size.y)
        } else {
            Frame::at([0.0; 2]).turned(element.rotation).box_of(own_size).center
        };
    }
    move_to(object, new.position - to_center - offset, splices);
}

/// Returns the XML element that the object has yet to get, if its line was its template's.
fn change_line(
    object: &Part,
    element: &Element,
    new: &Entity,
    layer_offset: Vec2,
    splices: &mut Splices,
) -> Option<String> {
    let old = &element.entity;
    // The first point of a line is usually the object's position, so that follows the first point.
    let moved = new.path[0] - old.path[0];
    let position = element.stored_point + moved;
    move_to(object, position - layer_offset, splices);
    if new.path.is_like(&old.path.iter().map(|&point| point + moved).collect::<Vec<_>>()) {
        return None;
    }

    // The new points are relative to the position, and already include the rotation.
    if element.rotation != 0.0 {
        object.set("rotation", 0, splices);
    }
    let key = if element.shape == ElementShape::Polygon { "polygon" } else { "polyline" };
    let points = new.path.iter().map(|&point| point - position);
    if !object.is_xml() {
        let point = |Vec2 { x, y }| json!({ "x": tidy(x.into()), "y": tidy(y.into()) });
        object.set(key, points.map(point).collect::<Json>(), splices);
    } else if let Some(line) = object.child(key) {
        line.set("points", points_as_text(points), splices);
    } else {
        return Some(object.new_part(key, &[("points", points_as_text(points).into())], ""));
    }
    None
}

/// Sets an object's position. A move by whole pixels keeps the digits after the point.
fn move_to(object: &Part, position: Vec2, splices: &mut Splices) {
    for (key, wanted) in [("x", position.x), ("y", position.y)] {
        let distance = f64::from(wanted) - object.number(key);
        if (distance - distance.round()).abs() < NOISE {
            object.add_to(key, distance.round() as f32, splices);
        } else {
            object.set(key, tidy(wanted.into()), splices);
        }
    }
}

/// A coordinate to write, without the digits that are only the rounding of `f32`.
fn tidy(pixels: f64) -> Json {
    number((pixels * 1000.0).round() / 1000.0)
}

/// Makes an object that was a point a rectangle, now that it has a size.
fn remove_point_mark(object: &Part, splices: &mut Splices) {
    if let Part::Json(object) = object {
        object.update("point", false, splices);
    } else if let Some(mark) = object.child("point") {
        let span = mark.span(splices);
        splices.replace(span.start - splices.space_before(span.start).len()..span.end, "");
    }
}

fn points_as_text(points: impl Iterator<Item = Vec2>) -> String {
    let pair = |Vec2 { x, y }| format!("{},{}", tidy(x.into()), tidy(y.into()));
    points.map(pair).collect::<Vec<_>>().join(" ")
}

/// An entity's properties, and its path as one more. That is how an object that is not a line keeps
/// a path.
fn with_path(entity: &Entity) -> Properties {
    let mut properties = entity.properties.clone();
    if !entity.path.is_empty() {
        let stops = entity.path.iter().map(|&stop| stop - entity.position);
        properties.set(PATH_PROPERTY, Value::Text(points_as_text(stops)));
    }
    properties
}

/// The text of a rectangle or a point, in XML or JSON as `syntax` is.
fn new_object(
    syntax: &Part,
    entity: &Entity,
    id: Option<u32>,
    layer_offset: Vec2,
    style: Style,
    revision: &Revision,
) -> String {
    let (corner, size) = (entity.aabb().min() - layer_offset, entity.size);
    let is_point = size == Vec2::ZERO;
    let mut attributes = Vec::from_iter(id.map(|id| ("id", json!(id))));
    attributes.extend([("name", json!(entity.name)), ("type", json!(entity.class))]);
    let numbers = [("x", corner.x), ("y", corner.y), ("width", size.x), ("height", size.y)];
    attributes.extend(numbers.map(|(key, value)| (key, tidy(value.into()))));
    let (types, mut properties) = (&types_of(entity, revision), with_path(entity));
    if let Some(class) = revision.old.source.class_defaults.get(&entity.class) {
        properties.0.retain(|(name, value)| class.members.exactly(name) != Some(value));
    }
    let mut inside = vec![Writer { style, types }.for_new_object(syntax, &properties)];
    inside.retain(|text| !text.is_empty());

    if syntax.is_xml() {
        // Tiled's XML leaves out empty attributes, and the size of a point.
        attributes.retain(|(_, value)| *value != "");
        if is_point {
            attributes.retain(|(key, _)| !["width", "height"].contains(key));
            inside.push("<point/>".to_owned());
        }
    } else {
        attributes.extend([("rotation", json!(0)), ("visible", json!(true))]);
        if is_point {
            attributes.push(("point", json!(true)));
        }
    }
    syntax.new_part("object", &attributes, &inside.join("\n"))
}
