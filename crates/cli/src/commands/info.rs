//! `tilehit info`: says what a level holds, and where its collision comes from.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};
use tilehit::ddnet::Layers;
use tilehit::{Layout, Outline, Tile};
use tilehit_levels::internal::printable;
use tilehit_levels::{Doubt, Entity, Layer, Level, Properties, Verdict};
use tilehit_studio::draw::ddnet::looks;

use crate::output::{json_vector, write_json};
use crate::reading::{Reading, open};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilehit info cellar\n  tilehit info world.ldtk --level Cave --json"
)]
pub struct Arguments {
    /// The level
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// Print one JSON object, with every entity and outline
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    let mut options = arguments.reading.options()?;
    options.allow_no_collision = true;
    let level = open(&arguments.path, &options)?;
    if arguments.json {
        write_json(out, &to_json(&level))?;
    } else {
        for (name, value) in lines(&level) {
            writeln!(out, "{name:10} {}", printable(&value))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts
}

fn tile_counts(level: &Level) -> BTreeMap<Tile, usize> {
    tally(level.grid.tiles_with_stand_ins().map(|(_, tile)| tile))
}

fn ddnet_counts(layers: &Layers) -> BTreeMap<&'static str, usize> {
    tally(layers.painted().flat_map(|(_, tiles)| looks(&tiles)).map(|look| look.name))
}

fn format(level: &Level) -> String {
    level.source.format.map(|format| format.to_string()).unwrap_or_default()
}

fn lines(level: &Level) -> Vec<(&'static str, String)> {
    fn listed(counts: BTreeMap<impl std::fmt::Display, usize>) -> String {
        let parts: Vec<_> = counts.iter().map(|(name, count)| format!("{count} {name}")).collect();
        if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
    }
    let extent = |layout: &Layout| {
        let ([columns, rows], tile) = (layout.size(), layout.tile_size());
        format!("{columns} x {rows} tiles of {} x {} px, from {}", tile.x, tile.y, layout.origin())
    };
    let mut lines = vec![
        ("format", format(level)),
        ("size", extent(level.grid.layout())),
        ("outside", level.grid.outside().to_string()),
        ("collision", level.source.collision.clone()),
        (
            "tiles",
            listed(tile_counts(level))
                .replace("tag0", "tag0 (ladder)")
                .replace("tag1", "tag1 (water)"),
        ),
        ("entities", listed(tally(level.entities.iter().map(|entity| &entity.name)))),
    ];
    if level.grid.outlines().next().is_some() {
        lines.push((
            "outlines",
            listed(tally(level.grid.outlines().map(|(_, outline)| outline.kind()))),
        ));
    }
    if let Some(layers) = &level.ddnet {
        lines.push(("ddnet", listed(ddnet_counts(layers))));
        lines.extend(layers.settings.iter().map(|line| ("setting", line.clone())));
    }
    if let Some(spawn) = level.spawns().next() {
        lines.push(("spawn", spawn.to_string()));
    }
    if level.source.levels.len() > 1 {
        lines.push(("levels", level.source.levels.join(", ")));
    }
    for layer in &level.layers {
        let hidden = if layer.visible { "" } else { ", hidden" };
        let differs = if layer.layout() == level.grid.layout() {
            String::new()
        } else {
            format!(", {}", extent(layer.layout()))
        };
        lines.push((
            "layer",
            format!(
                "{:?}: {}{hidden}, {} painted{differs}",
                layer.name,
                layer.role,
                layer.painted().count()
            ),
        ));
    }
    for Verdict { layer, collides, reason, .. } in &level.source.verdicts {
        let outcome = if *collides { "collides" } else { "is left out" };
        lines.push(("verdict", format!("{layer:?} {outcome}: {reason}")));
    }
    lines
}

fn outline_as_json(outline: &Outline) -> Value {
    json!({
        "kind": outline.kind().to_string(),
        "form": if outline.has_inside() { "polygon" } else { "line" },
        "corners": outline.corners().map(json_vector).collect::<Value>(),
        "cell": outline.stand_in().map(|(cell, _)| [cell.column, cell.row]),
    })
}

fn entity_as_json(entity: &Entity) -> Value {
    json!({
        "kind": entity.kind.to_string(),
        "name": entity.name,
        "position": json_vector(entity.position),
        "size": json_vector(entity.size),
        "class": entity.class,
        "id": entity.id,
        "layer": entity.layer,
        "path": entity.path.iter().copied().map(json_vector).collect::<Value>(),
        "properties": properties_as_json(&entity.properties),
    })
}

fn properties_as_json(properties: &Properties) -> Value {
    properties.iter().map(|(name, value)| (name, property_as_json(value))).collect()
}

fn property_as_json(value: &tilehit_levels::Value) -> Value {
    use tilehit_levels::Value::{Bool, Color, Float, Group, Int, List, Point, Reference, Text};
    match value {
        Bool(truth) => json!(truth),
        Int(number) => json!(number),
        Float(number) => json!(number),
        Text(text) => json!(text),
        Color(color) => json!({ "color": color }),
        Point(point) => json!({ "point": json_vector(*point) }),
        Reference(id) => json!({ "entity": id }),
        List(items) => items.iter().map(property_as_json).collect(),
        Group(members) => properties_as_json(members),
        _ => Value::Null,
    }
}

/// Adds the members that describe a grid or a layer's cells to a JSON object.
fn add_layout(object: &mut Value, layout: &Layout) {
    let [width, height] = layout.size();
    object["width"] = width.into();
    object["height"] = height.into();
    object["tile_size"] = json_vector(layout.tile_size());
    object["origin"] = json_vector(layout.origin());
}

fn layer_as_json(layer: &Layer) -> Value {
    let mut object = json!({
        "name": layer.name,
        "role": layer.role.to_string(),
        "visible": layer.visible,
        "painted": layer.painted().count(),
    });
    add_layout(&mut object, layer.layout());
    object
}

fn verdict_as_json(verdict: &Verdict) -> Value {
    json!({ "layer": verdict.layer, "collides": verdict.collides, "reason": verdict.reason })
}

fn doubt_as_json(doubt: &Doubt) -> Value {
    json!({
        "of": doubt.topic.table(),
        "name": doubt.topic.name(),
        "cells": doubt.cells,
        "taken": doubt.taken.to_string(),
        "reason": doubt.reason,
        "line": doubt.topic.line(doubt.instead),
    })
}

fn to_json(level: &Level) -> Value {
    let mut object = json!({ "format": format(level).to_lowercase() });
    add_layout(&mut object, level.grid.layout());
    object["outside"] = level.grid.outside().to_string().into();
    object["collision"] = level.source.collision.as_str().into();
    object["tiles"] =
        tile_counts(level).into_iter().map(|(tile, count)| (tile.to_string(), count)).collect();
    object["entities"] = level.entities.iter().map(entity_as_json).collect();
    object["properties"] = properties_as_json(&level.properties);
    object["layers"] = level.layers.iter().map(layer_as_json).collect();
    object["outlines"] =
        level.grid.outlines().map(|(_, outline)| outline_as_json(outline)).collect();
    object["verdicts"] = level.source.verdicts.iter().map(verdict_as_json).collect();
    object["doubts"] = level.source.doubts.iter().map(doubt_as_json).collect();
    object["ddnet"] = match &level.ddnet {
        Some(layers) => json!({ "tiles": ddnet_counts(layers), "settings": layers.settings }),
        None => Value::Null,
    };
    object["levels"] = level.source.levels.clone().into();
    object["warnings"] = level.source.warnings.clone().into();
    object
}
