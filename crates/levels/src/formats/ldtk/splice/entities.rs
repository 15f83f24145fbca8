//! Writing entities. LDtk has only those that its project defines, so a new one is a changed copy
//! of another of its sort in the level. Any other is left to the rules file.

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
    // The level's entities were read in this order.
    let mut first = 0;
    for layer in layers.iter().rev() {
        let (instances, cells) = (layer.objects("entityInstances"), Cells::of(layer));
        let own = first..first + instances.len();
        first = own.end;
        let Some(old_entities) = revision.old.entities.get(own.clone()) else { return };

        for ChangedEntity { old, new } in &changes.changed {
            if !own.contains(&old.index) {
                continue;
            }
            change(&instances[old.index - own.start], &old.entity, new, cells, splices);
        }
        let mut copies = Vec::new();
        added.retain(|&(number, new)| {
            let is_same_sort = |old: &Entity| (&old.name, &old.class) == (&new.name, &new.class);
            let model = old_entities.iter().position(is_same_sort);
            let id = Some(new.id.clone())
                .filter(|id| !id.is_empty())
                .unwrap_or_else(|| new_id(level, number));
            copies.extend(
                model.and_then(|it| copy(instances[it].text, &old_entities[it], new, &id, cells)),
            );
            model.is_none()
        });
        let is_removed = |place| changes.removed.iter().any(|old| old.index == own.start + place);
        layer.relist("entityInstances", is_removed, &copies, splices);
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

fn copy(text: &str, old: &Entity, new: &Entity, id: &str, cells: Cells) -> Option<String> {
    let (instance, mut splices) = (Object::parse(text).ok()?, Splices::new(text));
    instance.update("iid", json!(id), &mut splices);
    change(&instance, old, new, cells, &mut splices);
    // It is indented anew where it is put.
    let indent = text.rsplit('\n').next().unwrap_or_default().trim_end_matches('}');
    let indent = if indent.trim().is_empty() { indent } else { "" };
    Some(splices.finish().replace("\r\n", "\n").replace(&format!("\n{indent}"), "\n"))
}

fn change(instance: &Object, old: &Entity, new: &Entity, cells: Cells, splices: &mut Splices) {
    let [pivot_x, pivot_y]: [f32; 2] = instance.get("__pivot").unwrap_or_default();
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

/// A field has its value twice: for games to read, and for the editor.
fn change_field(field: &Object, value: &Value, cells: Cells, splices: &mut Splices) -> Option<()> {
    let kind: String = field.get("__type")?;
    let item_kind = kind.trim_start_matches("Array<").trim_end_matches('>');
    let items = value.items().iter().map(|item| forms_of(item_kind, item, cells));
    let (shown, kept): (Vec<_>, Vec<_>) = items.collect::<Option<_>>()?;
    let shown =
        if item_kind == kind { shown.into_iter().next().unwrap_or_default() } else { shown.into() };
    field.set("__value", shown, splices);
    field.set("realEditorValues", json!(kept), splices);
    Some(())
}

fn forms_of(kind: &str, value: &Value, cells: Cells) -> Option<(Json, Json)> {
    let kept = |id: &str, value: Json| json!({ "id": id, "params": [value] });
    Some(match (kind, value) {
        (_, Value::Null) => (Json::Null, Json::Null),
        ("Int", Value::Int(number)) => (json!(number), kept("V_Int", json!(number))),
        ("Float", Value::Float(number)) => (json!(number), kept("V_Float", json!(number))),
        ("Bool", Value::Bool(truth)) => (json!(truth), kept("V_Bool", json!(truth))),
        ("String", Value::Text(text)) => {
            (json!(text), kept("V_String", json!(text.replace('\\', "\\\\").replace('\n', "\\n"))))
        }
        ("Point", Value::Point(point)) => {
            let [column, row] = cells.at(*point);
            (json!({ "cx": column, "cy": row }), kept("V_String", json!(format!("{column},{row}"))))
        }
        _ => return None,
    })
}
