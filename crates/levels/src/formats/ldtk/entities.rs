//! Entities, and the fields that they and levels have.

use tilehit::{Aabb, Layout, Vec2};

use super::elements;
use super::model::{self, Definitions, Field};
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::import::collision::{figure_of, properties_as_text};
use crate::import::{Body, Object};
use crate::vocabulary::entity_named;
use crate::{Entity, Properties, Value};

/// Converts one of LDtk's entities. `layout` is that of the entity's layer. For a level that is to be
/// edited, `element` has the entity's text and its index in the level.
pub(super) fn entity(
    source: &model::Entity,
    layer: &str,
    layout: &Layout,
    definitions: &Definitions,
    element: Option<(&str, usize)>,
) -> Result<Entity> {
    let none = model::EntityDefinition::default();
    let definition =
        definitions.entities.iter().find(|known| known.uid == source.def_uid).unwrap_or(&none);
    let [pivot_x, pivot_y] = source.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]);
    let size = Vec2::new(
        source.width.unwrap_or(definition.width),
        source.height.unwrap_or(definition.height),
    );
    let center =
        Vec2::from(source.px) + Vec2::new((0.5 - pivot_x) * size.x, (0.5 - pivot_y) * size.y);
    if !(center.length().is_finite() && size.length().is_finite()) {
        fail!(OutOfRange, "entity {} is absurdly far away", quoted(&source.name));
    }

    let properties = fields(&source.field_instances, Some(layout));
    // The first field that is a list of points is the entity's path.
    let path = match source.field_instances.iter().find(|field| field.kind == "Array<Point>") {
        Some(field) => {
            properties.get(&field.name).items().iter().filter_map(Value::as_point).collect()
        }
        None => Vec::new(),
    };
    let mut entity = Entity {
        id: source.iid.clone(),
        layer: layer.to_owned(),
        path,
        properties,
        ..entity_named(&source.name, &source.name, Aabb::new(layout.origin() + center, size))
    };
    if let Some((text, index)) = element {
        elements::attach(&mut entity, source, Vec2::new(pivot_x, pivot_y), text, index);
    }
    Ok(entity)
}

/// An entity as something that may collide, with its box. `index` is its place in its level.
pub(super) fn as_object(entity: Entity, index: usize) -> Object {
    let has_box = entity.size.x > 0.0 && entity.size.y > 0.0;
    Object {
        number: index as u32,
        name: String::new(),
        class: entity.class.clone(),
        properties: properties_as_text(&entity),
        body: if has_box { Body::Figure(figure_of(&entity)) } else { Body::Nothing },
        told: None,
        words: Default::default(),
        entity,
    }
}

/// Converts LDtk's fields. A point in a field is a cell of `layout`.
pub(super) fn fields(fields: &[Field], layout: Option<&Layout>) -> Properties {
    let named = |field: &Field| {
        let kind = field.item_kind();
        let value = match &field.value.0 {
            Value::List(items) => {
                Value::List(items.iter().map(|item| typed(kind, item, layout)).collect())
            }
            value => typed(kind, value, layout),
        };
        (field.name.clone(), value)
    };
    fields.iter().map(named).collect()
}

/// What a piece of JSON means in a field of some type.
fn typed(kind: &str, value: &Value, layout: Option<&Layout>) -> Value {
    let meant = match (kind, value) {
        ("Float", &Value::Int(number)) => Some(Value::Float(number as f64)),
        ("Color", Value::Text(text)) => Value::color(text),
        ("EntityRef", Value::Group(members)) => {
            members.get("entityIid").as_str().map(|id| Value::Reference(id.to_owned()))
        }
        ("Point", Value::Group(members)) => {
            let [column, row] =
                ["cx", "cy"].map(|name| i32::try_from(members.get(name).as_i64()?).ok());
            let cell = column.zip(row).zip(layout);
            cell.map(|(cell, layout)| Value::Point(layout.cell_bounds(cell).center))
        }
        _ => None,
    };
    meant.unwrap_or_else(|| value.clone())
}
