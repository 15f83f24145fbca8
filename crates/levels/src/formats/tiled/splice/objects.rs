//! Writing entities as objects. An entity that an object can't describe is left to the rules file.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};
use tilehit::Vec2;

use super::part::{List, Part, number};
use super::{Placed, layers_of, take_layer_ids};
use crate::formats::revision::{ChangedEntity, Revision};
use crate::formats::shared::splices::Splices;
use crate::formats::tiled::objects::PATH_PROPERTY;
use crate::model::Like;
use crate::vocabulary::entity_named;
use crate::{Entity, Properties, Value};

/// Where new entities go, unless they name another layer.
const NEW_LAYER: &str = "Entities";

/// An entity to add, and the id that its object will have.
struct NewObject<'a> {
    id: u64,
    entity: &'a Entity,
}

pub(super) fn splice(map: &Part, revision: &Revision, splices: &mut Splices) {
    let changes = revision.entities();
    let removed: HashSet<_> = changes.removed.iter().map(|old| &old.entity.id).collect();
    let changed: HashMap<_, _> =
        changes.changed.iter().map(|changed| (&changed.old.entity.id, changed)).collect();
    let old_entities =
        revision.old.entities.iter().map(|entity| (entity.id.as_str(), entity)).collect();
    let groups = layers_of(map, "objectgroup");
    let mut added = assign_ids(map, &groups, &changes.added, splices);

    for Placed { part: group, offset } in &groups {
        let objects = group.items(List::Objects);
        let ids: Vec<_> = objects.iter().map(|object| object.text("id")).collect();
        for (object, id) in objects.iter().zip(&ids) {
            // Old maps have objects without ids, which can't be told apart.
            if !id.is_empty()
                && let Some(ChangedEntity { old, new }) = changed.get(id)
                && can_be_object(new)
            {
                change(object, &old.entity, new, *offset, revision.shift(), splices);
            } else {
                move_by(object, revision.shift(), splices);
            }
        }

        let name = group.text("name");
        let originals = Originals::among(&objects, &old_entities);
        let mut written = Vec::new();
        for new in added.extract_if(.., |new| layer_for(new.entity, &groups, revision) == name) {
            written.push(match originals.for_entity(new.entity) {
                Some(original) => copy(original, &new, *offset, splices),
                None => new_object(map, &new, *offset),
            });
        }
        let is_removed = |index: usize| !ids[index].is_empty() && removed.contains(&ids[index]);
        group.edit_list(List::Objects, is_removed, &written, splices);
    }
    // What is left belongs in a layer that the map doesn't have yet.
    if !added.is_empty() {
        let objects: Vec<_> = added.iter().map(|new| new_object(map, new, Vec2::ZERO)).collect();
        add_group(map, &objects, splices);
    }
}

/// Gives an unused id to each of the entities that can be an object.
fn assign_ids<'a>(
    map: &Part,
    groups: &[Placed],
    entities: &'a [Entity],
    splices: &mut Splices,
) -> Vec<NewObject<'a>> {
    let mut first_unused = map.number("nextobjectid");
    for group in groups {
        for object in group.part.items(List::Objects) {
            first_unused = first_unused.max(object.number("id") + 1.0);
        }
    }
    let mut id = first_unused.clamp(1.0, u32::MAX.into()) as u64;
    let mut added = Vec::new();
    for entity in entities {
        if can_be_object(entity) {
            added.push(NewObject { id, entity });
            id += 1;
        }
    }
    if !added.is_empty() {
        map.set("nextobjectid", id, splices);
    }
    added
}

/// The name of the object layer that a new entity goes into. That is never a layer of walls, where
/// the object would be read as collision.
fn layer_for<'a>(entity: &'a Entity, groups: &[Placed], revision: &Revision) -> &'a str {
    let exists = groups.iter().any(|group| group.part.text("name") == entity.layer);
    let is_walls = revision.new.source.wall_layers.contains(&entity.layer);
    if exists && !is_walls { &entity.layer } else { NEW_LAYER }
}

/// An object in the file, and the entity that it was read as.
#[derive(Clone, Copy)]
struct Original<'a> {
    object: &'a Part<'a>,
    entity: &'a Entity,
}

/// The objects that a new entity may be written as a copy of. A copy keeps what an `Entity` doesn't
/// record, such as the object's tile, its template and the types of its properties.
struct Originals<'a> {
    /// `None` if objects of that sort differ in looks, so that it is unclear which one to copy.
    by_sort: HashMap<String, Option<Original<'a>>>,
}

impl<'a> Originals<'a> {
    fn among(objects: &'a [Part<'a>], entities: &HashMap<&str, &'a Entity>) -> Self {
        let looks = |object: &Part| ["gid", "template", "rotation"].map(|key| object.text(key));
        let mut by_sort = HashMap::new();
        for object in objects {
            let Some(&entity) = entities.get(object.text("id").as_str()) else { continue };
            let first =
                by_sort.entry(Self::sort_of(entity)).or_insert(Some(Original { object, entity }));
            if first.is_some_and(|first| looks(first.object) != looks(object)) {
                *first = None;
            }
        }
        Self { by_sort }
    }

    fn for_entity(&self, entity: &Entity) -> Option<Original<'a>> {
        *self.by_sort.get(&Self::sort_of(entity))?
    }

    /// A key that is equal for entities with the same name, class, size and length of path.
    fn sort_of(entity: &Entity) -> String {
        format!("{:?}", (&entity.name, &entity.class, entity.size, entity.path.len()))
    }
}

/// The text of a new object, made by changing that of an existing one.
fn copy(original: Original, new: &NewObject, layer_offset: Vec2, map: &Splices) -> String {
    let span = original.object.span(map);
    let mut splices = Splices::new(map.text);
    original.object.set("id", new.id, &mut splices);
    change(original.object, original.entity, new.entity, layer_offset, Vec2::ZERO, &mut splices);
    // Take off the original's indentation, since the list indents what is added to it.
    let indent = map.indent_at(span.start);
    splices.finish_part(span).replace("\r\n", "\n").replace(&format!("\n{indent}"), "\n")
}

/// Whether an object would be read back as the same kind of entity, and can hold all its text.
fn can_be_object(entity: &Entity) -> bool {
    let is_printable =
        |text: &str| !text.contains(|letter: char| letter.is_control() && letter != '\n');
    let is_printable_property = |(name, value): (&str, &Value)| {
        is_printable(name) && value.as_str().is_none_or(is_printable)
    };
    entity_named(&entity.name, &entity.class, entity.aabb()).kind == entity.kind
        && is_printable(&entity.name)
        && is_printable(&entity.class)
        && entity.properties.iter().all(is_printable_property)
}

fn add_group(map: &Part, objects: &[String], splices: &mut Splices) {
    let attributes = [("id", take_layer_ids(map, 1, splices).into()), ("name", NEW_LAYER.into())];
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

fn move_by(object: &Part, offset: Vec2, splices: &mut Splices) {
    object.add_to("x", offset.x, splices);
    object.add_to("y", offset.y, splices);
}

/// Changes an object from `old` to `new`. If the level was resized, `old` has already been moved by
/// `shift`, but the object has not.
fn change(
    object: &Part,
    old: &Entity,
    new: &Entity,
    layer_offset: Vec2,
    shift: Vec2,
    splices: &mut Splices,
) {
    let line = ["polyline", "polygon"].into_iter().find(|key| object.has(key));
    let moved = new.position - old.position;
    let moved_path: Vec<_> = old.path.iter().map(|&point| point + moved).collect();
    if let Some(key) = line
        && new.path.len() > 1
        && !new.path.is_like(&moved_path)
    {
        // The line has a new shape. Its points are relative to the object's position.
        let position = Vec2::new(object.number("x") as f32, object.number("y") as f32);
        let origin = layer_offset + shift + position;
        set_points(object, key, new.path.iter().map(|&point| point - origin), splices);
        move_by(object, shift, splices);
    } else if line.is_none() && !new.size.is_like(&old.size) {
        let grown = new.size - old.size;
        // The position of a tile object is its bottom left corner, and of any other its top left.
        let anchor = if object.has("gid") { grown.y } else { 0.0 };
        move_by(object, shift + moved - grown * 0.5 + Vec2::new(0.0, anchor), splices);
        object.set("width", number(new.size.x.into()), splices);
        object.set("height", number(new.size.y.into()), splices);
        remove_point_mark(object, splices);
    } else {
        move_by(object, shift + moved, splices);
    }

    if new.name != old.name {
        object.set("name", new.name.as_str(), splices);
    }
    if new.class != old.class {
        object.set(if object.has("class") { "class" } else { "type" }, new.class.as_str(), splices);
    }
    if line.is_some() {
        change_properties(object, &old.properties, &new.properties, splices);
    } else {
        change_properties(object, &with_path(old), &with_path(new), splices);
    }
}

/// Makes an object that was a point a rectangle, now that it has a size.
fn remove_point_mark(object: &Part, splices: &mut Splices) {
    if let Part::Json(object) = object {
        object.update("point", false, splices);
    } else if let Some(mark) = object.child("point") {
        splices.replace(mark.span(splices), "");
    }
}

fn set_points(object: &Part, key: &str, points: impl Iterator<Item = Vec2>, splices: &mut Splices) {
    if object.is_xml()
        && let Some(line) = object.child(key)
    {
        line.set("points", points_as_text(points), splices);
    } else {
        let point = |Vec2 { x, y }| json!({ "x": number(x.into()), "y": number(y.into()) });
        object.set(key, points.map(point).collect::<Json>(), splices);
    }
    // The new points already include the rotation.
    object.add_to("rotation", -object.number("rotation") as f32, splices);
}

fn points_as_text(points: impl Iterator<Item = Vec2>) -> String {
    points.map(|Vec2 { x, y }| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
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

fn change_properties(object: &Part, old: &Properties, new: &Properties, splices: &mut Splices) {
    let is_unchanged = |name: &str| {
        let in_old = old.iter().find(|(known, _)| *known == name);
        let in_new = new.iter().find(|(known, _)| *known == name);
        match (in_old, in_new) {
            (Some((_, old)), Some((_, new))) => old.is_like(new),
            _ => false,
        }
    };
    // A changed property is removed, and added again with its new value.
    let mut added = Vec::new();
    for (name, value) in new.iter() {
        if !is_unchanged(name) {
            added.extend(new_property(object, name, value));
        }
    }
    if let Some(list) = object.child("properties") {
        let items = list.items(List::Properties);
        let is_removed = |index: usize| !is_unchanged(&items[index].text("name"));
        list.edit_list(List::Properties, is_removed, &added, splices);
    } else if !added.is_empty() {
        object.append(&object.new_part("properties", &[], &added.join("\n")), splices);
    }
}

/// The text of a property, in XML or JSON as `syntax` is. `None` if Tiled has no such type.
fn new_property(syntax: &Part, name: &str, value: &Value) -> Option<String> {
    let (kind, value) = match value {
        Value::Bool(truth) => ("bool", json!(truth)),
        Value::Int(number) => ("int", json!(number)),
        Value::Float(number) => ("float", json!(number)),
        Value::Text(text) => ("string", json!(text)),
        Value::Color([r, g, b, a]) => ("color", json!(format!("#{a:02x}{r:02x}{g:02x}{b:02x}"))),
        Value::Reference(id) => ("object", json!(id.parse::<u32>().ok()?)),
        Value::Null => ("object", json!(0)),
        _ => return None,
    };
    let attributes = [("name", name.into()), ("type", kind.into()), ("value", value)];
    Some(syntax.new_part("property", &attributes, ""))
}

/// The text of a rectangle or a point, in XML or JSON as `syntax` is.
fn new_object(syntax: &Part, new: &NewObject, layer_offset: Vec2) -> String {
    let NewObject { id, entity } = *new;
    let (corner, size) = (entity.aabb().min() - layer_offset, entity.size);
    let is_point = size == Vec2::ZERO;
    let mut attributes =
        vec![("id", id.into()), ("name", json!(entity.name)), ("type", json!(entity.class))];
    let numbers = [("x", corner.x), ("y", corner.y), ("width", size.x), ("height", size.y)];
    attributes.extend(numbers.map(|(key, value)| (key, number(value.into()))));
    let mut properties = Vec::new();
    for (name, value) in with_path(entity).iter() {
        properties.extend(new_property(syntax, name, value));
    }

    let mut inside = Vec::new();
    if syntax.is_xml() {
        // Tiled's XML leaves out empty attributes, and the size of a point.
        attributes.retain(|(_, value)| *value != "");
        if !properties.is_empty() {
            inside.push(syntax.new_part("properties", &[], &properties.join("\n")));
        }
        if is_point {
            attributes.retain(|(key, _)| !["width", "height"].contains(key));
            inside.push("<point/>".to_owned());
        }
    } else {
        attributes.extend([("rotation", json!(0)), ("visible", json!(true))]);
        if is_point {
            attributes.push(("point", json!(true)));
        }
        if !properties.is_empty() {
            inside.push(format!("\"properties\":[{}]", properties.join(", ")));
        }
    }
    syntax.new_part("object", &attributes, &inside.join("\n"))
}
