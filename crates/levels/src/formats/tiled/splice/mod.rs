//! Putting edits into an existing Tiled map.
//!
//! This takes up to three passes: add layers, reorder layers, and write the content. Each pass parses
//! the text that the one before it left, so that it sees the layers where they now are.

mod cells;
mod held;
mod layer_list;
mod objects;
mod part;
mod properties;
pub(super) mod world;

pub(crate) use layer_list::{remove_layers, restore_layer};
use part::{List, Part, edit};
use serde_json::json;
use tilehit::Vec2;

use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::splices::Splices;
use crate::formats::spliced::{Files, Spliced, change_text};
use crate::model::LayerId;
use crate::{Entity, Layer};

/// A layer, and its offset in pixels, which includes the offsets of the groups around it.
struct Placed<'a> {
    part: Part<'a>,
    offset: Vec2,
}

pub(crate) fn splice(files: &mut dyn Files, revisions: &[Revision]) -> Result<Spliced> {
    let mut spliced = Spliced::default();
    let mut resized = Vec::new();
    for revision in revisions {
        change_text(files, revision.home.map.as_deref(), |text| {
            let (text, held) = splice_map(text, revision)?;
            spliced.held_entities.push(held);
            Ok(text)
        })?;
        let is_resized =
            revision.shift() != Vec2::ZERO || revision.old.grid.size() != revision.new.grid.size();
        if is_resized && revision.home.map.is_some() && !revision.new.is_infinite() {
            resized.push(revision);
        }
    }
    if !resized.is_empty() {
        change_text(files, None, |text| world::follow_resized_maps(text, &resized))?;
    }
    Ok(spliced)
}

/// Returns the map's new text, and the entities that it holds.
fn splice_map(text: &str, revision: &Revision) -> Result<(String, Vec<Entity>)> {
    let mut text = text.to_owned();
    let mut added = Vec::new();
    for (old, new) in revision.layers() {
        if old.is_none() {
            added.push(new);
        }
    }
    for layer in added {
        text = edit(&text, |map, splices| {
            add_layer(map, layer, splices);
            Ok(())
        })?;
    }
    let order = revision.order();
    if !order.is_sorted() {
        text = edit(&text, |map, splices| {
            reorder_layers(map, &order, splices);
            Ok(())
        })?;
    }
    let mut held = Vec::new();
    text = edit(&text, |map, splices| {
        resize(map, revision, splices);
        for (placed, (old, new)) in layers_of(map, "tilelayer").iter().zip(revision.layers()) {
            cells::splice(placed, old, new, splices)?;
        }
        held = objects::splice(map, revision, splices)?;
        Ok(())
    })?;
    Ok((text, held))
}

/// Moves the tile layer with the index `order[n]` to where the nth tile layer is.
fn reorder_layers(map: &Part, order: &[usize], splices: &mut Splices) {
    let layers = layers_of(map, "tilelayer");
    let spans: Vec<_> = layers.iter().map(|layer| layer.part.span(splices)).collect();
    let sources = order.iter().filter_map(|&index| spans.get(index));
    for (target, source) in spans.iter().zip(sources) {
        splices.replace(target.clone(), &splices.text[source.clone()]);
    }
}

/// The layers of a type from the back to the front, including those in groups.
fn layers_of<'a>(map: &Part<'a>, kind: &str) -> Vec<Placed<'a>> {
    let mut layers = all_layers(map, Vec2::ZERO);
    layers.retain(|layer| layer.part.kind() == kind);
    layers
}

fn all_layers<'a>(group: &Part<'a>, group_offset: Vec2) -> Vec<Placed<'a>> {
    let mut layers = Vec::new();
    for part in group.items(List::Layers) {
        let own_offset = Vec2::new(part.number("offsetx") as f32, part.number("offsety") as f32);
        let offset = group_offset + own_offset;
        let inner = all_layers(&part, offset);
        layers.push(Placed { part, offset });
        layers.extend(inner);
    }
    layers
}

/// The id for a new layer: the one that was reserved for it, unless a layer has that.
fn take_layer_id(map: &Part, reserved: Option<u32>, splices: &mut Splices) -> u32 {
    let used: Vec<u32> =
        all_layers(map, Vec2::ZERO).iter().map(|layer| layer.part.number("id") as u32).collect();
    let after_used = used.iter().max().map_or(1, |last| last.saturating_add(1));
    let next = after_used.max(map.number("nextlayerid") as u32);
    let id = reserved.filter(|id| !used.contains(id)).unwrap_or(next);
    map.set("nextlayerid", next.max(id.saturating_add(1)), splices);
    id
}

/// Adds an empty tile layer in front of the others. A later pass writes its cells.
fn add_layer(map: &Part, layer: &Layer, splices: &mut Splices) {
    let reserved = match &layer.id.0 {
        LayerId::Reserved(id) => Some(*id),
        LayerId::InFile(id) => id.parse().ok(),
        LayerId::Unknown => None,
    };
    let [width, height] = ["width", "height"].map(|key| part::number(map.number(key)));
    let mut attributes = vec![
        ("id", take_layer_id(map, reserved, splices).into()),
        ("name", json!(layer.name)),
        ("width", width),
        ("height", height),
    ];
    if !layer.visible {
        attributes.push(("visible", if map.is_xml() { json!(0) } else { json!(false) }));
    } else if !map.is_xml() {
        attributes.push(("visible", json!(true)));
    }
    if layer.opacity < 1.0 || !map.is_xml() {
        attributes
            .push(("opacity", part::number((f64::from(layer.opacity) * 100.0).round() / 100.0)));
    }
    let tile = layer.layout.tile_size().to_array();
    for (axis, key) in ["offsetx", "offsety"].into_iter().enumerate() {
        let corner = layer.layout.origin().to_array()[axis];
        // On an infinite map, the chunks' positions take care of whole tiles.
        let offset = if layer.is_cropped { corner.rem_euclid(tile[axis]) } else { corner };
        if offset != 0.0 {
            attributes.push((key, part::number(offset.into())));
        }
    }

    // Tiled has one encoding for a map, and takes that of the last layer that it reads.
    let last_data = layers_of(map, "tilelayer").last().and_then(|last| last.part.child("data"));
    let mut encoding = Vec::new();
    for key in ["encoding", "compression"] {
        match &last_data {
            Some(data) if data.has(key) => encoding.push((key, json!(data.text(key)))),
            None if key == "encoding" && map.is_xml() => encoding.push((key, json!("csv"))),
            _ => {}
        }
    }
    let inside = if map.is_xml() {
        map.new_part("data", &encoding, "").replace("/>", "></data>")
    } else {
        attributes.extend(encoding);
        let cells = if layer.is_cropped { "chunks" } else { "data" };
        format!(r#""type":"tilelayer", "x":0, "y":0, "{cells}":[]"#)
    };
    map.add_items(List::Layers, &[map.new_part("layer", &attributes, &inside)], splices);
}

/// Sets the map's size, and moves its image layers along with the content.
fn resize(map: &Part, revision: &Revision, splices: &mut Splices) {
    if revision.new.is_infinite() {
        return;
    }
    let (old, new, shift) = (revision.old.grid.size(), revision.new.grid.size(), revision.shift());
    for (axis, key) in ["width", "height"].into_iter().enumerate() {
        map.add_to(key, new[axis] as f32 - old[axis] as f32, splices);
    }
    for picture in layers_of(map, "imagelayer") {
        picture.part.add_to("offsetx", shift.x, splices);
        picture.part.add_to("offsety", shift.y, splices);
    }
}
