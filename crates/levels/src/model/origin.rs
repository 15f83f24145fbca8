//! Where an entity is from: which one of its file it is, and the element that it was read or copied
//! from. Only a level that was opened for editing has this.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilehit::Vec2;

use super::{Entity, HomeRoom, Properties, Value};
use crate::io::paths::rebased;

/// What an entity remembers beside its content.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Origin {
    /// Tells the entity from all others while it is edited, if its id doesn't. That is so if its file
    /// gives no ids or repeats one, and for a new entity, whose id another program may hand out too.
    pub(crate) key: Option<u64>,
    /// The entity was placed or pasted, and no version of the file that we have read has it.
    pub(crate) is_new: bool,
    pub(crate) element: Option<Arc<Element>>,
    /// Only an entity that was read as a part of a stitched world has this.
    pub(crate) home: Option<HomeRoom>,
    /// The entity as its own file has it, if it has no id and got an override that was noted elsewhere.
    pub(crate) before_moved_override: Option<Arc<Entity>>,
}

/// An object of a Tiled map, or an instance in an LDtk level. It has what an entity doesn't record,
/// such as a tile, a text or a template, so a copy of the entity is written from this.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    /// Its text in the file.
    pub(crate) text: String,
    /// How many elements of the level come before it in the file.
    pub(crate) index: usize,
    /// The path of its map, if that is part of a Tiled world.
    pub(crate) map: String,
    /// The id of its layer in Tiled.
    pub(crate) layer_id: u32,
    /// The entity as it was read.
    pub(crate) entity: Entity,
    /// The point of that entity whose coordinates the file stores.
    pub(crate) stored_point: Vec2,
    /// In degrees.
    pub(crate) rotation: f64,
    pub(crate) shape: ElementShape,
    /// The name and the first id of the tileset that its tile is from.
    pub(crate) tileset: Option<(String, u32)>,
    /// How many columns that tileset has, if it is one sheet.
    pub(crate) columns: Option<u32>,
    /// The class that it gets from its template or its tile, if it has none of its own.
    pub(crate) inherited_class: String,
    /// The properties that its template and its tile give it.
    pub(crate) inherited_properties: Properties,
    /// The names of the properties that it has only as defaults of its class, or of its definition.
    pub(crate) from_class: Vec<String>,
    /// The types of its properties that their values don't show. A member or an item of a property
    /// is named `property.member` or `property.0`.
    pub(crate) types: BTreeMap<String, PropertyType>,
    /// What an object of Tiled shows and its entity doesn't record: its text, or its tile and the
    /// flips, and whether it is round or hidden.
    pub(crate) words: String,
    /// The ids by which LDtk knows its definition, whatever that is renamed to.
    pub(crate) definition: Option<DefinitionIds>,
}

/// The `defUid` of an LDtk instance, and that of each of its fields with the field's name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DefinitionIds {
    pub(crate) entity: i64,
    pub(crate) fields: BTreeMap<i64, String>,
    /// The values that each field of an enum can have. Only a definition's own element has these.
    pub(crate) choices: BTreeMap<i64, Vec<Choice>>,
}

/// A value of one of LDtk's enums.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub(crate) name: String,
    /// Its colour and its tile, as text. A value has no id, but keeps these when it is renamed.
    pub(crate) looks: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ElementShape {
    /// A point, a rectangle, an ellipse, a text or a tile.
    Box,
    /// A line, whose box is only the bounds of its path.
    Polyline,
    Polygon,
    /// A box of whole pixels, which the file places by a pivot. The pivot is a share of the size.
    OnPixels {
        pivot: Vec2,
    },
}

/// The type of a property, as its file names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PropertyType {
    /// One of the editor's own types in lower case, such as `float` or `file`.
    pub(crate) plain: String,
    /// The name of the project's enum or class, if the property is one.
    pub(crate) custom: String,
}

impl Element {
    /// The element of an entity that is a plain box, with no template and no tile.
    pub(crate) fn new(text: &str, index: usize, entity: &Entity) -> Self {
        Self {
            text: text.to_owned(),
            index,
            map: String::new(),
            layer_id: 0,
            entity: entity.clone(),
            stored_point: entity.aabb().min(),
            rotation: 0.0,
            shape: ElementShape::Box,
            tileset: None,
            columns: None,
            inherited_class: String::new(),
            inherited_properties: Properties::default(),
            from_class: Vec::new(),
            types: BTreeMap::new(),
            words: String::new(),
            definition: None,
        }
    }

    /// Whether another version of the object differs in what comparing entities leaves out: its text or its
    /// tile, its rotation, its shape, or its layer.
    pub(crate) fn looks_otherwise(&self, other: &Self) -> bool {
        (&self.words, self.rotation, self.layer_id)
            != (&other.words, other.rotation, other.layer_id)
            || (self.shape != other.shape && (self.is_line() || other.is_line()))
    }

    pub(crate) fn inherits_anything(&self) -> bool {
        !self.inherited_class.is_empty()
            || !self.inherited_properties.is_empty()
            || self.tileset.is_some()
    }

    pub(crate) fn is_line(&self) -> bool {
        matches!(self.shape, ElementShape::Polyline | ElementShape::Polygon)
    }

    /// Makes the properties of the type file name the same files from the map `to` as from `from`.
    pub(crate) fn rebase_files(&self, properties: &mut Properties, from: &str, to: &str) {
        for (name, value) in &mut properties.0 {
            if self.inherited_properties.exactly(name) != Some(value) {
                self.rebase_value(name, value, [from, to]);
            }
        }
    }

    /// `name` is that of a property, or of a member or an item, as in [`types`](Self::types).
    fn rebase_value(&self, name: &str, value: &mut Value, [from, to]: [&str; 2]) {
        match value {
            Value::Text(path) if self.types.get(name).is_some_and(|it| it.plain == "file") => {
                *path = rebased(path, from, to);
            }
            Value::Group(members) => {
                for (member, value) in &mut members.0 {
                    self.rebase_value(&format!("{name}.{member}"), value, [from, to]);
                }
            }
            Value::List(items) => {
                for (place, item) in items.iter_mut().enumerate() {
                    self.rebase_value(&format!("{name}.{place}"), item, [from, to]);
                }
            }
            _ => {}
        }
    }

    /// Turns the whole numbers in properties of the type float into floats.
    pub(crate) fn convert_whole_numbers(&self, properties: &mut Properties) {
        for (name, value) in &mut properties.0 {
            if self.types.get(name).is_some_and(|it| it.plain == "float") {
                value.for_each_leaf(&mut |leaf| {
                    if let Value::Int(number) = *leaf {
                        *leaf = Value::Float(number as f64);
                    }
                });
            }
        }
    }
}
