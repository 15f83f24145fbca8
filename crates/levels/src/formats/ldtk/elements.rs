//! Notes what saving needs to know of each entity, for a level that is opened for editing.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use tilehit::Vec2;

use super::model;
use crate::Entity;
use crate::model::{DefinitionIds, Element, ElementShape, PropertyType};

/// A project, a world or a level, with no more in it than the text of each entity.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Outer {
    levels: Option<Vec<Outer>>,
    worlds: Option<Vec<Outer>>,
    layer_instances: Option<Vec<Outer>>,
    entity_instances: Option<Vec<Box<RawValue>>>,
}

/// What only LDtk itself reads of an entity.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Instance {
    field_instances: Vec<OwnValues>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OwnValues {
    #[serde(rename = "__identifier")]
    name: String,
    real_editor_values: Vec<Option<IgnoredAny>>,
}

/// The text of each entity of a level, in the order in which they are read.
pub(super) type Texts = Vec<Box<RawValue>>;

/// The texts for each level of a project.
pub(super) fn texts_in_project(project: &str) -> Vec<Texts> {
    let project: Outer = serde_json::from_str(project).unwrap_or_default();
    let in_worlds = project.worlds.into_iter().flatten().filter_map(|world| world.levels);
    project.levels.into_iter().chain(in_worlds).flatten().map(texts_of).collect()
}

/// The texts in a level's own file.
pub(super) fn texts_in_level(level: &str) -> Texts {
    texts_of(serde_json::from_str(level).unwrap_or_default())
}

fn texts_of(level: Outer) -> Texts {
    let layers = level.layer_instances.into_iter().flatten().rev();
    layers.filter_map(|layer| layer.entity_instances).flatten().collect()
}

/// Makes an entity remember the instance that it was read from.
pub(super) fn attach(
    entity: &mut Entity,
    source: &model::Entity,
    pivot: Vec2,
    text: &str,
    index: usize,
) {
    let mut element = Element::new(text, index, entity);
    element.shape = ElementShape::OnPixels { pivot };
    for field in &source.field_instances {
        let plain = field.item_kind().to_lowercase();
        element.types.insert(field.name.clone(), PropertyType { plain, custom: String::new() });
    }
    // LDtk gives a field its default for as long as it has no value of its own.
    let instance: Instance = serde_json::from_str(text).unwrap_or_default();
    for field in instance.field_instances {
        if field.real_editor_values.iter().all(Option::is_none) {
            element.from_class.push(field.name);
        }
    }
    let fields = source.field_instances.iter().map(|field| (field.def_uid, field.name.clone()));
    let (fields, choices) = (fields.collect(), BTreeMap::new());
    element.definition = Some(DefinitionIds { entity: source.def_uid, fields, choices });
    entity.origin.0.element = Some(element.into());
}
