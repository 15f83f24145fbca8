//! Reads overrides from the tables of a rules file. `docs/editor.md` shows each table.

use serde::Deserialize;
use tilehit::{MAX_COORDINATE, Outline, Tile, Vec2};

use super::entity_parts::{EntityPart, NAMED_PARTS};
use super::overrides::{AssignedTile, Change, LevelChange, LevelName, PartOverride, TilesetName};
use super::parsed::Parsed;
use super::signs::Signs;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::model::{CellCollision, LayerRecord};
use crate::shapes::TypedShape;
use crate::vocabulary::entity_named;
use crate::{Entity, EntityKind, Meaning, Properties, Topic, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileCollision {
    pub(super) layer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileMeaning {
    of: String,
    name: String,
    is: Parsed<Meaning>,
}

impl FileMeaning {
    pub(super) fn into_pair(self) -> Result<(Topic, Meaning)> {
        match Topic::TABLES.iter().find(|(table, _)| *table == self.of) {
            Some((_, topic_of)) => Ok((topic_of(self.name), self.is.0)),
            None => fail!(
                "a [[meaning]] is of a layer, objects, a value, a class or a property, and not of {}",
                quoted(&self.of)
            ),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FileRecord {
    level: Option<String>,
    level_id: Option<String>,
    layers: Vec<(String, Parsed<Meaning>)>,
    objects: Vec<(String, Parsed<Meaning>)>,
    markers: Vec<String>,
    size: Option<[u32; 2]>,
}

impl From<FileRecord> for (LevelName, LayerRecord) {
    fn from(FileRecord { level, level_id, layers, objects, markers, size }: FileRecord) -> Self {
        let [tiles, objects] =
            [layers, objects].map(|all| all.into_iter().map(|(name, it)| (name, it.0)).collect());
        (LevelName { name: level, id: level_id }, LayerRecord { tiles, objects, markers, size })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileTile {
    tileset: String,
    #[serde(default)]
    namesake: usize,
    local_id: u32,
    sheet_columns: Option<u32>,
    tile: Parsed<Tile>,
    #[serde(default)]
    shapes: Vec<Parsed<TypedShape>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileCells {
    level: Option<String>,
    level_id: Option<String>,
    cell: [i32; 2],
    columns: Option<u32>,
    tile: Parsed<Tile>,
    was: Option<Parsed<Tile>>,
    /// The kind, the stand-in and the shape of each outline.
    #[serde(default)]
    outlines: Vec<(Parsed<Tile>, Parsed<Tile>, Parsed<TypedShape>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileOutline {
    level: Option<String>,
    level_id: Option<String>,
    tile: Parsed<Tile>,
    shape: Parsed<TypedShape>,
    #[serde(default)]
    removed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FileEntity {
    level: Option<String>,
    level_id: Option<String>,
    name: String,
    kind: Option<String>,
    class: String,
    id: String,
    layer: String,
    position: [f32; 2],
    size: [f32; 2],
    path: Vec<[f32; 2]>,
    properties: toml::Table,
    removed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FileOverride {
    level: Option<String>,
    level_id: Option<String>,
    name: String,
    id: String,
    position: [f32; 2],
    twin: usize,
    content: Option<u32>,
    order: Option<[usize; 2]>,
    part: Option<String>,
    property: Option<String>,
    value: Option<toml::Value>,
    was: Option<toml::Value>,
}

impl From<FileTile> for AssignedTile {
    fn from(
        FileTile { tileset, namesake, local_id, sheet_columns, tile, shapes }: FileTile,
    ) -> Self {
        let shapes = shapes.into_iter().map(|shape| shape.0).collect();
        Self {
            tileset: TilesetName { name: tileset, repeat: namesake },
            local_id,
            sheet_columns,
            kind: tile.0,
            shapes,
        }
    }
}

fn in_pixels(shape: &TypedShape, kind: Tile) -> Result<Outline> {
    Ok(shape.on_tile([1.0; 2])?.with_kind(kind))
}

impl FileCells {
    pub(super) fn into_change(self) -> Result<LevelChange> {
        let outlines = self.outlines.iter().map(|(kind, stand_in, shape)| {
            Ok(in_pixels(&shape.0, kind.0)?.on_tile(self.cell, stand_in.0))
        });
        let collision =
            CellCollision { tile: self.tile.0, outlines: outlines.collect::<Result<_>>()? };
        let columns = self.columns.unwrap_or(1);
        let was = self.was.map(|was| was.0);
        let change = Change::SetCells { first: self.cell.into(), columns, collision, was };
        Ok(LevelChange { level: LevelName { name: self.level, id: self.level_id }, change })
    }
}

impl FileOutline {
    pub(super) fn into_change(self) -> Result<LevelChange> {
        let outline = in_pixels(&self.shape.0, self.tile.0)?;
        let change =
            if self.removed { Change::RemoveOutline(outline) } else { Change::AddOutline(outline) };
        Ok(LevelChange { level: LevelName { name: self.level, id: self.level_id }, change })
    }
}

impl FileEntity {
    pub(super) fn into_change(self) -> Result<LevelChange> {
        let mut numbers = self.path.iter().chain([&self.position, &self.size]).flatten();
        if !numbers.all(|number| number.abs() <= 2.0 * MAX_COORDINATE) {
            fail!(OutOfRange, "entity {} is beyond {MAX_COORDINATE} px", quoted(&self.name));
        }
        let named =
            entity_named(&self.name, &self.class, tilehit::Aabb::new(self.position, self.size));
        let kind = match &self.kind {
            None => named.kind,
            Some(word) => match EntityKind::all().find(|it| it.name().eq_ignore_ascii_case(word)) {
                Some(kind) => kind,
                None => fail!("there is no kind of entity {}", quoted(word)),
            },
        };
        let entity = Entity {
            kind,
            name: self.name,
            id: self.id,
            layer: self.layer,
            path: self.path.iter().copied().map(Vec2::from).collect(),
            properties: properties_of(self.properties)?,
            ..named
        };
        let change = if self.removed {
            Change::RemoveEntity(entity.into())
        } else {
            Change::AddEntity(entity.into())
        };
        Ok(LevelChange { level: LevelName { name: self.level, id: self.level_id }, change })
    }
}

impl FileOverride {
    pub(super) fn into_change(self) -> Result<LevelChange> {
        let which = format!("the override of entity {}", quoted(&self.name));
        let part = match (self.part, self.property) {
            (None, Some(property)) => EntityPart::Property(property),
            (Some(word), None) => match NAMED_PARTS.into_iter().find(|(_, name)| *name == word) {
                Some((part, _)) => part,
                None => fail!("{which}: an entity has no part {}", quoted(&word)),
            },
            _ => fail!("{which} needs either a `part` or a `property`"),
        };
        let entity = Entity {
            name: self.name,
            id: self.id,
            ..Entity::new(EntityKind::Other, self.position)
        };
        let [value, was] = [self.value, self.was].map(|it| it.map(value_of).transpose());
        let (value, was) = (value?, was?);
        if part.set(&mut entity.clone(), value.as_ref()).is_none() {
            fail!("{which} has a `value` that doesn't suit its {}", part.name());
        }
        let twin = self.twin;
        let signs =
            self.content.map(|content| Signs { content, order: self.order.unwrap_or([1, 1]) });
        let change = Change::SetPart(PartOverride { entity, twin, signs, part, value, was }.into());
        Ok(LevelChange { level: LevelName { name: self.level, id: self.level_id }, change })
    }
}

/// The values that TOML has no type for, each as a table with one key.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tagged {
    Nothing(#[expect(dead_code, reason = "a key needs a value")] bool),
    Color([u8; 4]),
    Point([f32; 2]),
    Entity(String),
    Group(toml::Table),
}

fn properties_of(table: toml::Table) -> Result<Properties> {
    table.into_iter().map(|(name, value)| Ok((name, value_of(value)?))).collect()
}

fn value_of(value: toml::Value) -> Result<Value> {
    Ok(match value {
        toml::Value::Boolean(truth) => Value::Bool(truth),
        toml::Value::Integer(number) => Value::Int(number),
        toml::Value::Float(number) => Value::Float(number),
        toml::Value::String(text) => Value::Text(text),
        toml::Value::Array(items) => {
            Value::List(items.into_iter().map(value_of).collect::<Result<_>>()?)
        }
        other => match other.try_into() {
            Ok(Tagged::Nothing(_)) => Value::Null,
            Ok(Tagged::Color(color)) => Value::Color(color),
            Ok(Tagged::Point(point)) if Vec2::from(point).length().is_finite() => {
                Value::Point(point.into())
            }
            Ok(Tagged::Entity(id)) => Value::Reference(id),
            Ok(Tagged::Group(members)) => Value::Group(properties_of(members)?),
            _ => fail!("a property's table must be a color, point, entity, group or nothing"),
        },
    })
}
