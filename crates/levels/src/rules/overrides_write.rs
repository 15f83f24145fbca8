//! Writes overrides as the tables of a rules file. `docs/editor.md` shows each table.

use std::fmt::{self, Write};

use tilehit::{Outline, Vec2};

use super::entity_parts::EntityPart;
use super::overrides::{AssignedTile, Change, LevelChange, LevelName, Overrides, PartOverride};
use crate::model::{LayerRecord, toml_text};
use crate::shapes::outline_as_text;
use crate::{Entity, Properties, Value};

/// The name of the one table that is not part of an array of tables.
pub(crate) const COLLISION_TABLE: &str = "collision";

/// The keys that say which level a change is about, and what its file had. These can change while
/// the change itself stays the same.
pub(crate) const CONTEXT_KEYS: [&str; 4] = ["level", "level_id", "was", "sheet_columns"];

/// One table of a rules file, as text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    pub(crate) name: &'static str,
    /// A line for each key.
    pub(crate) body: String,
}

impl Table {
    fn new(name: &'static str) -> Self {
        Self { name, body: String::new() }
    }

    /// The table without its [`CONTEXT_KEYS`].
    pub(crate) fn without_context(&self) -> Self {
        let is_context =
            |line: &&str| line.split(' ').next().is_some_and(|it| CONTEXT_KEYS.contains(&it));
        let lines = self.body.split_inclusive('\n').filter(|line| !is_context(line));
        Self { name: self.name, body: lines.collect() }
    }

    fn set(&mut self, key: &str, value: impl fmt::Display) {
        _ = writeln!(self.body, "{key} = {value}");
    }

    fn set_level(&mut self, level: &LevelName) {
        if let Some(name) = &level.name {
            self.set("level", text(name));
        }
        if let Some(id) = &level.id {
            self.set("level_id", text(id));
        }
    }

    fn set_unless_empty(&mut self, key: &str, words: &str) {
        if !words.is_empty() {
            self.set(key, text(words));
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, body } = self;
        if *name == COLLISION_TABLE {
            write!(f, "\n[{name}]\n{body}")
        } else {
            write!(f, "\n[[{name}]]\n{body}")
        }
    }
}

impl Overrides {
    /// A table for each override. Tables of one name are in the order in which they were read.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        if let Some(layer) = &self.chosen.layer {
            let mut table = Table::new(COLLISION_TABLE);
            table.set("layer", text(layer));
            tables.push(table);
        }
        for (topic, meaning) in &self.chosen.meanings {
            let mut table = Table::new("meaning");
            table.set("of", text(topic.table()));
            table.set("name", text(topic.name()));
            table.set("is", text(meaning));
            tables.push(table);
        }
        tables.extend(self.records.iter().map(|(level, record)| table_of_record(level, record)));
        tables.extend(self.tiles.iter().map(table_of_tile));
        tables.extend(self.changes.iter().map(table_of_change));
        tables
    }
}

fn table_of_record(level: &LevelName, record: &LayerRecord) -> Table {
    let mut table = Table::new("record");
    table.set_level(level);
    for (key, layers) in [("layers", &record.tiles), ("objects", &record.objects)] {
        if !layers.is_empty() {
            table.set(key, list(layers.iter().map(|(name, it)| list([text(name), text(it)]))));
        }
    }
    if let Some(size) = record.size {
        table.set("size", list(size.map(|side| side.to_string())));
    }
    if !record.markers.is_empty() {
        table.set("markers", list(record.markers.iter().map(text)));
    }
    table
}

fn table_of_tile(tile: &AssignedTile) -> Table {
    let mut table = Table::new("tile");
    table.set("tileset", text(&tile.tileset.name));
    if tile.tileset.repeat > 0 {
        table.set("namesake", tile.tileset.repeat);
    }
    table.set("local_id", tile.local_id);
    if let Some(columns) = tile.sheet_columns {
        table.set("sheet_columns", columns);
    }
    table.set("tile", text(tile.kind));
    if !tile.shapes.is_empty() {
        table.set("shapes", list(tile.shapes.iter().map(text)));
    }
    table
}

fn table_of_change(LevelChange { level, change }: &LevelChange) -> Table {
    let mut table = Table::new(match change {
        Change::SetCells { .. } => "cells",
        Change::AddOutline(_) | Change::RemoveOutline(_) => "outline",
        Change::AddEntity(_) | Change::RemoveEntity(_) => "entity",
        Change::SetPart(_) => "override",
    });
    table.set_level(level);
    match change {
        Change::SetCells { first, columns, collision, was } => {
            table.set("cell", format_args!("[{}, {}]", first.column, first.row));
            if *columns != 1 {
                table.set("columns", columns);
            }
            table.set("tile", text(collision.tile));
            if !collision.outlines.is_empty() {
                table.set("outlines", list(collision.outlines.iter().map(outline_of_cell)));
            }
            if let Some(was) = was {
                table.set("was", text(was));
            }
        }
        Change::AddOutline(outline) | Change::RemoveOutline(outline) => {
            table.set("tile", text(outline.kind()));
            table.set("shape", text(outline_as_text(outline)));
        }
        Change::AddEntity(entity) => {
            set_name_and_position(&mut table, entity);
            set_details(&mut table, entity);
        }
        Change::RemoveEntity(entity) => set_name_and_position(&mut table, entity),
        Change::SetPart(part) => set_part(&mut table, part),
    }
    if matches!(change, Change::RemoveOutline(_) | Change::RemoveEntity(_)) {
        table.set("removed", true);
    }
    table
}

fn outline_of_cell(outline: &Outline) -> String {
    let stand_in = outline.stand_in().map_or(outline.kind(), |(_, stand_in)| stand_in);
    list([text(outline.kind()), text(stand_in), text(outline_as_text(outline))])
}

fn set_name_and_position(table: &mut Table, entity: &Entity) {
    table.set("name", text(&entity.name));
    table.set_unless_empty("id", &entity.id);
    table.set("position", pair(entity.position));
}

fn set_part(table: &mut Table, change: &PartOverride) {
    set_name_and_position(table, &change.entity);
    if change.twin > 0 {
        table.set("twin", change.twin);
    }
    if let Some(signs) = change.signs {
        table.set("content", signs.content);
        if signs.has_namesakes() {
            table.set("order", format!("{:?}", signs.order));
        }
    }
    let key = if matches!(change.part, EntityPart::Property(_)) { "property" } else { "part" };
    table.set(key, text(change.part.name()));
    for (key, content) in [("value", &change.value), ("was", &change.was)] {
        if let Some(content) = content {
            table.set(key, value(content));
        }
    }
}

fn set_details(table: &mut Table, entity: &Entity) {
    if entity.kind_by_name() != entity.kind {
        table.set("kind", text(entity.kind));
    }
    table.set_unless_empty("class", &entity.class);
    table.set_unless_empty("layer", &entity.layer);
    if entity.size != Vec2::ZERO {
        table.set("size", pair(entity.size));
    }
    if !entity.path.is_empty() {
        table.set("path", list(entity.path.iter().copied().map(pair)));
    }
    if !entity.properties.is_empty() {
        table.set("properties", inline_table(&entity.properties));
    }
}

/// A TOML string on one line. A large rules file is parsed in parts that end before a line that
/// starts with `[[`, so no line of a string may look like that.
fn text(content: impl fmt::Display) -> String {
    toml_text(&content.to_string())
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("[{x:?}, {y:?}]")
}

fn inline_table(properties: &Properties) -> String {
    let mut members = Vec::new();
    for (name, content) in properties.by_name() {
        members.push(format!("{} = {}", text(name), value(content)));
    }
    format!("{{ {} }}", members.join(", "))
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
        Value::Group(members) => format!("{{ group = {} }}", inline_table(members)),
    }
}
