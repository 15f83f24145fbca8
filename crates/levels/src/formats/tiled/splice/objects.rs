//! Writing entities as objects. One that no object would read back as is left to the rules file.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};
use tilehit::Vec2;

use super::part::{List, Part, number};
use super::{Placed, layers_of, take_layer_ids};
use crate::formats::revision::Revision;
use crate::formats::shared::splices::Splices;
use crate::formats::tiled::objects::PATH_PROPERTY;
use crate::model::Like;
use crate::vocabulary::entity_named;
use crate::{Entity, Properties, Value};

/// Where new entities go, unless they name another layer.
const NEW_LAYER: &str = "Entities";

pub(super) fn splice(map: &Part, revision: &Revision, splices: &mut Splices) {
    let changes = revision.entities();
    let removed: HashSet<_> = changes.removed.iter().map(|old| &old.entity.id).collect();
    let changed: HashMap<_, _> =
        changes.changed.iter().map(|it| (&it.old.entity.id, (&it.old.entity, &it.new))).collect();
    let groups = layers_of(map, "objectgroup");
    let old_entities = revision.old.entities.iter().map(|it| (it.id.as_str(), it)).collect();

    let used = groups.iter().flat_map(|group| group.part.items(List::Objects));
    let next_id =
        used.map(|object| object.number("id") + 1.0).fold(map.number("nextobjectid"), f64::max);
    let added = (next_id.clamp(1.0, u32::MAX.into()) as u64..)
        .zip(changes.added.iter().filter(|it| fits(it)));
    let mut added: Vec<_> = added.collect();
    if let Some((last, _)) = added.last() {
        map.set("nextobjectid", last + 1, splices);
    }

    let has_group = |name: &str| groups.iter().any(|group| group.part.text("name") == name);
    let is_walls = |name: &str| revision.new.source.wall_layers.iter().any(|layer| layer == name);
    let home = |entity: &Entity| {
        Some(entity.layer.clone())
            .filter(|it| has_group(it) && !is_walls(it))
            .unwrap_or(NEW_LAYER.into())
    };
    for Placed { part: group, offset } in &groups {
        let objects = group.items(List::Objects);
        let ids: Vec<_> = objects.iter().map(|object| object.text("id")).collect();
        for (object, id) in objects.iter().zip(&ids) {
            match changed.get(id).filter(|(_, new)| !id.is_empty() && fits(new)) {
                Some((old, new)) => change(object, old, new, *offset, revision.shift(), splices),
                None => move_by(object, revision.shift(), splices),
            }
        }
        let own = added.extract_if(.., |(_, entity)| home(entity) == group.text("name"));
        let models = Models::among(&objects, &old_entities);
        let written = |(id, entity)| match models.of(entity) {
            Some((object, old)) => copy(object, id, [old, entity], *offset, splices),
            None => new_object(map, id, entity, *offset),
        };
        let own: Vec<_> = own.map(written).collect();
        let is_removed = |index: usize| !ids[index].is_empty() && removed.contains(&ids[index]);
        group.relist(List::Objects, is_removed, &own, splices);
    }
    if !added.is_empty() {
        let objects: Vec<_> =
            added.iter().map(|&(id, it)| new_object(map, id, it, Vec2::ZERO)).collect();
        add_group(map, &objects, splices);
    }
}

/// The objects that a new entity may be a copy of. They have more than an entity knows of, such as
/// a tile, a template and the types of their properties.
struct Models<'a>(HashMap<String, Option<(&'a Part<'a>, &'a Entity)>>);

impl<'a> Models<'a> {
    fn among(objects: &'a [Part<'a>], entities: &HashMap<&str, &'a Entity>) -> Self {
        let looks = |object: &Part| ["gid", "template", "rotation"].map(|key| object.text(key));
        let mut models = HashMap::new();
        for object in objects {
            let Some(&entity) = entities.get(object.text("id").as_str()) else { continue };
            let model = models.entry(Self::sort_of(entity)).or_insert(Some((object, entity)));
            // Between two that look different there is no telling.
            model.take_if(|(other, _)| looks(other) != looks(object));
        }
        Self(models)
    }

    fn of(&self, entity: &Entity) -> Option<(&'a Part<'a>, &'a Entity)> {
        *self.0.get(&Self::sort_of(entity))?
    }

    fn sort_of(entity: &Entity) -> String {
        format!("{:?}", (&entity.name, &entity.class, entity.size, entity.path.len()))
    }
}

fn copy(object: &Part, id: u64, [old, new]: [&Entity; 2], offset: Vec2, map: &Splices) -> String {
    let (span, mut splices) = (object.span(map), Splices::new(map.text));
    object.set("id", id, &mut splices);
    change(object, old, new, offset, Vec2::ZERO, &mut splices);
    let indent = map.space_before(span.start).rsplit('\n').next().unwrap_or_default();
    splices.finish_part(span).replace("\r\n", "\n").replace(&format!("\n{indent}"), "\n")
}

fn fits(entity: &Entity) -> bool {
    let has_line =
        |text: &str| !text.contains(|letter: char| letter.is_control() && letter != '\n');
    let fits_value =
        |(name, value): (&str, &Value)| has_line(name) && value.as_str().is_none_or(has_line);
    entity_named(&entity.name, &entity.class, entity.aabb()).kind == entity.kind
        && [&entity.name, &entity.class].iter().all(|text| has_line(text))
        && entity.properties.iter().all(fits_value)
}

fn add_group(map: &Part, objects: &[String], splices: &mut Splices) {
    let attributes = [("id", take_layer_ids(map, 1, splices).into()), ("name", NEW_LAYER.into())];
    let inside = match map.is_xml() {
        true => objects.join("\n"),
        false => format!(
            r#""type":"objectgroup", "draworder":"topdown", "opacity":1, "visible":true, "x":0, "y":0, "objects":[{}]"#,
            objects.join(",\n")
        ),
    };
    map.relist(
        List::Layers,
        |_| false,
        &[map.new_part("objectgroup", &attributes, &inside)],
        splices,
    );
}

fn move_by(object: &Part, offset: Vec2, splices: &mut Splices) {
    object.add_to("x", offset.x, splices);
    object.add_to("y", offset.y, splices);
}

/// `old` has been moved by `shift` already, and the object has not.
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
    if let Some(key) = line.filter(|_| !new.path.is_like(&moved_path) && new.path.len() > 1) {
        let origin = layer_offset + shift + ["x", "y"].map(|key| object.number(key) as f32).into();
        set_points(object, key, new.path.iter().map(|&point| point - origin), splices);
        move_by(object, shift, splices);
    } else if line.is_none() && !new.size.is_like(&old.size) {
        let grown = new.size - old.size;
        // A tile stands on its position, and a box hangs from it.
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
    let [old, new] =
        [old, new].map(|it| if line.is_some() { it.properties.clone() } else { with_path(it) });
    change_properties(object, &old, &new, splices);
}

fn remove_point_mark(object: &Part, splices: &mut Splices) {
    match (object, object.child("point")) {
        (Part::Json(object), _) => object.update("point", false, splices),
        (_, Some(mark)) => splices.replace(mark.span(splices), ""),
        _ => {}
    }
}

fn set_points(object: &Part, key: &str, points: impl Iterator<Item = Vec2>, splices: &mut Splices) {
    if let (true, Some(line)) = (object.is_xml(), object.child(key)) {
        line.set("points", points_as_text(points), splices);
    } else {
        let point = |Vec2 { x, y }| json!({ "x": number(x.into()), "y": number(y.into()) });
        object.set(key, points.map(point).collect::<Json>(), splices);
    }
    object.add_to("rotation", -object.number("rotation") as f32, splices);
}

fn points_as_text(points: impl Iterator<Item = Vec2>) -> String {
    points.map(|Vec2 { x, y }| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

/// An entity's properties, with its path among them.
fn with_path(entity: &Entity) -> Properties {
    let mut properties = entity.properties.clone();
    if !entity.path.is_empty() {
        let stops = entity.path.iter().map(|&stop| stop - entity.position);
        properties.set(PATH_PROPERTY, Value::Text(points_as_text(stops)));
    }
    properties
}

fn change_properties(object: &Part, old: &Properties, new: &Properties, splices: &mut Splices) {
    let is_same = |name: &str| {
        let [old, new] = [old, new].map(|all| all.iter().find(|(known, _)| *known == name));
        old.zip(new).is_some_and(|((_, old), (_, new))| old.is_like(new))
    };
    let added = new.iter().filter(|(name, _)| !is_same(name));
    let added: Vec<_> = added.filter_map(|property| new_property(object, property)).collect();
    match object.child("properties") {
        Some(list) => {
            let items = list.items(List::Properties);
            list.relist(
                List::Properties,
                |index| !is_same(&items[index].text("name")),
                &added,
                splices,
            );
        }
        None if added.is_empty() => {}
        None => object.append(&object.new_part("properties", &[], &added.join("\n")), splices),
    }
}

fn new_property(syntax: &Part, (name, value): (&str, &Value)) -> Option<String> {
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
    Some(syntax.new_part(
        "property",
        &[("name", name.into()), ("type", kind.into()), ("value", value)],
        "",
    ))
}

fn new_object(syntax: &Part, id: u64, entity: &Entity, layer_offset: Vec2) -> String {
    let (corner, size) = (entity.aabb().min() - layer_offset, entity.size);
    let is_point = size == Vec2::ZERO;
    let mut attributes =
        vec![("id", id.into()), ("name", json!(entity.name)), ("type", json!(entity.class))];
    let numbers = [("x", corner.x), ("y", corner.y), ("width", size.x), ("height", size.y)];
    attributes.extend(numbers.map(|(key, value)| (key, number(value.into()))));
    let properties: Vec<_> =
        with_path(entity).iter().filter_map(|it| new_property(syntax, it)).collect();

    let mut inside = Vec::new();
    if syntax.is_xml() {
        attributes.retain(|(key, value)| {
            *value != "" && !(is_point && ["width", "height"].contains(key))
        });
        inside.extend(
            (!properties.is_empty())
                .then(|| syntax.new_part("properties", &[], &properties.join("\n"))),
        );
        inside.extend(is_point.then(|| "<point/>".to_owned()));
    } else {
        attributes.extend([("rotation", json!(0)), ("visible", json!(true))]);
        attributes.extend(is_point.then_some(("point", json!(true))));
        inside.extend(
            (!properties.is_empty()).then(|| format!("\"properties\":[{}]", properties.join(", "))),
        );
    }
    syntax.new_part("object", &attributes, &inside.join("\n"))
}
