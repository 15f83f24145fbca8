//! Writing entities. LDtk allows only the entities that its project defines, so a new entity is
//! written as a copy of one in the level with the same name and class. If there is none to copy,
//! the entity is left to the rules file.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value as Json, json};
use tilehit::Vec2;

use crate::formats::revision::{ChangedEntity, Revision};
use crate::formats::shared::json_spans::Object;
use crate::formats::shared::splices::Splices;
use crate::model::Like;
use crate::{Entity, Value};

/// Where the cells of an entity's layer are.
#[derive(Clone, Copy)]
struct Cells {
    origin: Vec2,
    side: f32,
}

impl Cells {
    fn of(layer: &Object) -> Self {
        let offset = |total, own| layer.get(total).or(layer.get(own)).unwrap_or_default();
        let origin = Vec2::new(
            offset("__pxTotalOffsetX", "pxOffsetX"),
            offset("__pxTotalOffsetY", "pxOffsetY"),
        );
        Self { origin, side: layer.get("__gridSize").unwrap_or(1.0) }
    }

    fn at(self, point: Vec2) -> [i64; 2] {
        (point - self.origin).to_array().map(|pixel| (pixel / self.side).floor() as i64)
    }
}

pub(super) fn splice(
    level: &Object,
    layers: &[Object],
    revision: &Revision,
    splices: &mut Splices,
) {
    let changes = revision.entities();
    let mut added: Vec<_> = changes.added.iter().enumerate().collect();
    // The reader lists the entities layer by layer, starting with LDtk's last layer.
    let mut first = 0;
    for layer in layers.iter().rev() {
        let instances = layer.objects("entityInstances");
        let cells = Cells::of(layer);
        let indices = first..first + instances.len();
        first = indices.end;
        let Some(old_entities) = revision.old.entities.get(indices.clone()) else { return };

        for ChangedEntity { old, new } in &changes.changed {
            if indices.contains(&old.index) {
                change(&instances[old.index - indices.start], &old.entity, new, cells, splices);
            }
        }

        let mut copies = Vec::new();
        let mut for_other_layers = Vec::new();
        for (number, new) in added {
            let is_same_sort = |old: &Entity| old.name == new.name && old.class == new.class;
            let Some(original) = old_entities.iter().position(is_same_sort) else {
                for_other_layers.push((number, new));
                continue;
            };
            let id = if new.id.is_empty() { new_id(level, number) } else { new.id.clone() };
            copies.extend(copy(instances[original].text, &old_entities[original], new, &id, cells));
        }
        added = for_other_layers;

        let is_removed =
            |place| changes.removed.iter().any(|old| old.index == indices.start + place);
        layer.edit_list("entityInstances", is_removed, &copies, splices);
    }
}

/// A UUID that depends on all of the level's text, so that no other entity has it.
fn new_id(level: &Object, number: usize) -> String {
    let [high, low] = [0, 1].map(|half| {
        let mut hasher = DefaultHasher::new();
        (level.text, number, half).hash(&mut hasher);
        hasher.finish()
    });
    let digits = format!("{high:016x}{low:016x}");
    format!(
        "{}-{}-4{}-a{}-{}",
        &digits[..8],
        &digits[8..12],
        &digits[13..16],
        &digits[17..20],
        &digits[20..]
    )
}

/// The JSON of a new entity, made by changing `text`, which is the JSON of `old`.
fn copy(text: &str, old: &Entity, new: &Entity, id: &str, cells: Cells) -> Option<String> {
    let (instance, mut splices) = (Object::parse(text).ok()?, Splices::new(text));
    instance.update("iid", json!(id), &mut splices);
    change(&instance, old, new, cells, &mut splices);
    // Take off the original's indentation, since the list indents what is added to it.
    let indent = text.rsplit('\n').next().unwrap_or_default().trim_end_matches('}');
    let indent = if indent.trim().is_empty() { indent } else { "" };
    Some(splices.finish().replace("\r\n", "\n").replace(&format!("\n{indent}"), "\n"))
}

fn change(instance: &Object, old: &Entity, new: &Entity, cells: Cells, splices: &mut Splices) {
    let [pivot_x, pivot_y]: [f32; 2] = instance.get("__pivot").unwrap_or_default();
    // LDtk stores the position of the pivot, and an `Entity` that of its center.
    let grown = new.size - old.size;
    let moved = new.position - old.position
        + Vec2::new((pivot_x - 0.5) * grown.x, (pivot_y - 0.5) * grown.y);
    if moved != Vec2::ZERO {
        let place = Vec2::from(instance.get::<[f32; 2]>("px").unwrap_or_default()) + moved;
        instance.set("px", json!(place.to_array().map(|pixel| pixel.round() as i64)), splices);
        // An entity that stands on a cell's lower edge is in that cell.
        let within = Vec2::new(pivot_x.floor(), pivot_y.floor());
        instance.update("__grid", json!(cells.at(cells.origin + place - within)), splices);
        for (key, moved) in [("__worldX", moved.x), ("__worldY", moved.y)] {
            if let Some(old) = instance.get::<f32>(key) {
                instance.set(key, (old + moved).round(), splices);
            }
        }
    }
    if grown != Vec2::ZERO {
        instance.set("width", new.size.x.round(), splices);
        instance.set("height", new.size.y.round(), splices);
    }
    for field in instance.objects("fieldInstances") {
        let name: String = field.get("__identifier").unwrap_or_default();
        let value = new.properties.get(&name);
        if !value.is_like(old.properties.get(&name)) {
            change_field(&field, value, cells, splices);
        }
    }
}

/// LDtk stores a field's value twice, in different forms.
struct StoredValue {
    /// What goes into `__value`, which games read.
    for_games: Json,
    /// What goes into `realEditorValues`, which LDtk itself reads.
    for_editor: Json,
}

/// Sets a field, unless the value doesn't suit the field's type.
fn change_field(field: &Object, value: &Value, cells: Cells, splices: &mut Splices) {
    let Some(kind) = field.get::<String>("__type") else { return };
    let item_kind = kind.trim_start_matches("Array<").trim_end_matches('>');
    let mut for_games = Vec::new();
    let mut for_editor = Vec::new();
    for item in value.items() {
        let Some(stored) = stored_value(item_kind, item, cells) else { return };
        for_games.push(stored.for_games);
        for_editor.push(stored.for_editor);
    }
    let is_array = item_kind != kind;
    if is_array {
        field.set("__value", Json::Array(for_games), splices);
    } else {
        field.set("__value", for_games.first().unwrap_or(&Json::Null), splices);
    }
    field.set("realEditorValues", Json::Array(for_editor), splices);
}

/// `None` if a field of this type can't hold the value.
fn stored_value(kind: &str, value: &Value, cells: Cells) -> Option<StoredValue> {
    let stored = |for_games: Json, tag: &str, parameter: Json| StoredValue {
        for_games,
        for_editor: json!({ "id": tag, "params": [parameter] }),
    };
    Some(match (kind, value) {
        (_, Value::Null) => StoredValue { for_games: Json::Null, for_editor: Json::Null },
        ("Int", Value::Int(number)) => stored(json!(number), "V_Int", json!(number)),
        ("Float", Value::Float(number)) => stored(json!(number), "V_Float", json!(number)),
        ("Bool", Value::Bool(truth)) => stored(json!(truth), "V_Bool", json!(truth)),
        ("String", Value::Text(text)) => {
            let escaped = text.replace('\\', "\\\\").replace('\n', "\\n");
            stored(json!(text), "V_String", json!(escaped))
        }
        ("Point", Value::Point(point)) => {
            let [column, row] = cells.at(*point);
            stored(json!({ "cx": column, "cy": row }), "V_String", json!(format!("{column},{row}")))
        }
        _ => return None,
    })
}
