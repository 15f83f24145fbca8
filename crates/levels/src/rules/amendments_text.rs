//! Amendments as tables of a rules file. `docs/editor.md` shows each.

use std::fmt::{self, Write};

use serde::Deserialize;
use tilehit::{MAX_COORDINATE, Outline, Tile, Vec2};

use super::amendments::{Amendments, Change, GivenTile};
use super::text::Parsed;
use crate::error::{Result, fail};
use crate::io::escape::quoted;
use crate::model::CellCollision;
use crate::shapes::{TypedShape, outline_as_text};
use crate::vocabulary::entity_named;
use crate::{Entity, EntityKind, Properties, Value};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileCollision {
    pub(super) layer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileTile {
    tileset: String,
    #[serde(default)]
    namesake: usize,
    local_id: u32,
    tile: Parsed<Tile>,
    #[serde(default)]
    shapes: Vec<Parsed<TypedShape>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileCells {
    level: Option<String>,
    cell: [i32; 2],
    columns: Option<u32>,
    tile: Parsed<Tile>,
    /// Each one's kind, stand-in and shape.
    #[serde(default)]
    outlines: Vec<(Parsed<Tile>, Parsed<Tile>, Parsed<TypedShape>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FileOutline {
    level: Option<String>,
    tile: Parsed<Tile>,
    shape: Parsed<TypedShape>,
    #[serde(default)]
    removed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FileEntity {
    level: Option<String>,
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

type LevelChange = (Option<String>, Change);

impl From<FileTile> for GivenTile {
    fn from(FileTile { tileset, namesake, local_id, tile, shapes }: FileTile) -> Self {
        let shapes = shapes.into_iter().map(|shape| shape.0).collect();
        Self { tileset: (tileset, namesake), local_id, kind: tile.0, shapes }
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
        Ok((self.level, Change::Cells { first: self.cell.into(), columns, collision }))
    }
}

impl FileOutline {
    pub(super) fn into_change(self) -> Result<LevelChange> {
        let outline = in_pixels(&self.shape.0, self.tile.0)?;
        Ok((self.level, Change::Outline { outline, is_removed: self.removed }))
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
        Ok((self.level, Change::Entity { entity: entity.into(), is_removed: self.removed }))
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

/// On one line, so that no line of a text can pass for the head of a table.
fn text(content: impl fmt::Display) -> String {
    let mut escaped = String::from('"');
    for letter in content.to_string().chars() {
        match letter {
            '"' | '\\' => escaped.extend(['\\', letter]),
            _ if letter.is_control() => _ = write!(escaped, "\\u{:04X}", u32::from(letter)),
            _ => escaped.push(letter),
        }
    }
    escaped + "\""
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("[{x:?}, {y:?}]")
}

fn table(properties: &Properties) -> String {
    let members = properties
        .by_name()
        .into_iter()
        .map(|(name, it)| format!("{} = {}", text(name), value(it)));
    format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
}

fn value(content: &Value) -> String {
    match content {
        Value::Null => "{ nothing = true }".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => toml::Value::Float(*number).to_string(),
        Value::Text(words) => text(words),
        Value::Color(color) => format!("{{ color = {color:?} }}"),
        Value::Point(point) => format!("{{ point = {} }}", pair(*point)),
        Value::Reference(id) => format!("{{ entity = {} }}", text(id)),
        Value::List(items) => list(items.iter().map(value)),
        Value::Group(members) => format!("{{ group = {} }}", table(members)),
    }
}

/// A key, whether it is needed, and its value.
type Line = (&'static str, bool, String);

fn write_table(f: &mut fmt::Formatter<'_>, head: &str, lines: &[Line]) -> fmt::Result {
    writeln!(f, "\n{head}")?;
    let mut needed = lines.iter().filter(|(_, is_needed, _)| *is_needed);
    needed.try_for_each(|(key, _, value)| writeln!(f, "{key} = {value}"))
}

fn lines_of(change: &Change) -> (&'static str, Vec<Line>) {
    let removed = |is_removed: bool| ("removed", is_removed, true.to_string());
    match change {
        Change::Cells { first, columns, collision: CellCollision { tile, outlines } } => {
            let outline = |outline: &Outline| {
                let stand_in = outline.stand_in().map_or(outline.kind(), |(_, stand_in)| stand_in);
                list([text(outline.kind()), text(stand_in), text(outline_as_text(outline))])
            };
            let lines = vec![
                ("cell", true, format!("[{}, {}]", first.column, first.row)),
                ("columns", *columns != 1, columns.to_string()),
                ("tile", true, text(tile)),
                ("outlines", !outlines.is_empty(), list(outlines.iter().map(outline))),
            ];
            ("[[cells]]", lines)
        }
        Change::Outline { outline, is_removed } => {
            let shape = ("shape", true, text(outline_as_text(outline)));
            ("[[outline]]", vec![("tile", true, text(outline.kind())), shape, removed(*is_removed)])
        }
        Change::Entity { entity, is_removed } => {
            let word = |key, word: &str| (key, !word.is_empty() && !is_removed, text(word));
            let is_plain =
                entity_named(&entity.name, &entity.class, entity.aabb()).kind == entity.kind;
            let lines = vec![
                ("name", true, text(&entity.name)),
                ("id", !entity.id.is_empty(), text(&entity.id)),
                word("kind", if is_plain { "" } else { entity.kind.name() }),
                word("class", &entity.class),
                word("layer", &entity.layer),
                ("position", true, pair(entity.position)),
                ("size", entity.size != Vec2::ZERO && !is_removed, pair(entity.size)),
                (
                    "path",
                    !entity.path.is_empty() && !is_removed,
                    list(entity.path.iter().copied().map(pair)),
                ),
                (
                    "properties",
                    !entity.properties.is_empty() && !is_removed,
                    table(&entity.properties),
                ),
                removed(*is_removed),
            ];
            ("[[entity]]", lines)
        }
    }
}

impl fmt::Display for Amendments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layer) = &self.collision_layer {
            write_table(f, "[collision]", &[("layer", true, text(layer))])?;
        }
        for GivenTile { tileset: (tileset, namesake), local_id, kind, shapes } in &self.tiles {
            let lines = [
                ("tileset", true, text(tileset)),
                ("namesake", *namesake > 0, namesake.to_string()),
                ("local_id", true, local_id.to_string()),
                ("tile", true, text(kind)),
                ("shapes", !shapes.is_empty(), list(shapes.iter().map(text))),
            ];
            write_table(f, "[[tile]]", &lines)?;
        }
        for (level, change) in &self.changes {
            let (head, mut lines) = lines_of(change);
            lines.insert(0, ("level", level.is_some(), text(level.as_deref().unwrap_or_default())));
            write_table(f, head, &lines)?;
        }
        Ok(())
    }
}

impl Amendments {
    /// The text of a rules file with these in place of its own. All its other lines stay.
    pub(crate) fn written_into(&self, file: &str) -> String {
        let mut kept = String::new();
        let mut is_ours = false;
        for line in file.split_inclusive('\n') {
            let head =
                line.trim_start().strip_prefix('[').map(|rest| rest.trim_start_matches(['[', ' ']));
            if let Some(head) = head.filter(|head| head.starts_with(char::is_alphabetic)) {
                let name = head.split([']', '.', ' ']).next().unwrap_or_default();
                is_ours = ["collision", "tile", "cells", "outline", "entity"].contains(&name);
            }
            if !is_ours || line.trim_start().starts_with('#') {
                kept += line;
            }
        }
        let newline = if file.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{}{newline}{}", kept.trim_end(), self.to_string().replace('\n', newline))
    }
}
