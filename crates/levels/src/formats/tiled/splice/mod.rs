//! Putting edits into an existing Tiled map.
//!
//! This takes up to three passes: add layers, reorder layers, and write the content. Each pass parses
//! the text that the one before it left, so that it sees the layers where they now are.

mod cells;
mod objects;
mod part;

use part::{List, Part, edit};
use serde_json::json;
use tilehit::Vec2;

use crate::Layer;
use crate::error::Result;
use crate::formats::revision::Revision;
use crate::formats::shared::splices::Splices;

/// A layer, and its offset in pixels, which includes the offsets of the groups around it.
struct Placed<'a> {
    part: Part<'a>,
    offset: Vec2,
}

pub(crate) fn splice(text: &str, revision: &Revision) -> Result<String> {
    let mut text = text.to_owned();
    let mut added = Vec::new();
    for (old, new) in revision.layers() {
        if old.is_none() {
            added.push(new);
        }
    }
    if !added.is_empty() {
        text = edit(&text, |map, splices| {
            add_layers(map, &added, splices);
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
    edit(&text, |map, splices| {
        resize(map, revision, splices);
        for (placed, (old, new)) in layers_of(map, "tilelayer").iter().zip(revision.layers()) {
            cells::splice(placed, old, new, splices)?;
        }
        objects::splice(map, revision, splices);
        Ok(())
    })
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

/// Reserves `count` consecutive ids for new layers, and returns the first.
fn take_layer_ids(map: &Part, count: usize, splices: &mut Splices) -> u64 {
    let used = all_layers(map, Vec2::ZERO).into_iter().map(|layer| layer.part.number("id") + 1.0);
    let first = used.fold(map.number("nextlayerid"), f64::max).clamp(1.0, u32::MAX.into()) as u64;
    map.set("nextlayerid", first + count as u64, splices);
    first
}

/// Adds empty tile layers in front of the others. A later pass writes their cells.
fn add_layers(map: &Part, layers: &[&Layer], splices: &mut Splices) {
    let first_id = take_layer_ids(map, layers.len(), splices);
    let is_infinite = layers.iter().any(|layer| layer.is_cropped);
    let mut added = Vec::new();
    for (id, layer) in (first_id..).zip(layers) {
        let [width, height] = ["width", "height"].map(|key| part::number(map.number(key)));
        let mut attributes = vec![
            ("id", id.into()),
            ("name", json!(layer.name)),
            ("width", width),
            ("height", height),
        ];
        let tile = layer.layout.tile_size().to_array();
        for (axis, key) in ["offsetx", "offsety"].into_iter().enumerate() {
            let corner = layer.layout.origin().to_array()[axis];
            // On an infinite map, the chunks' positions take care of whole tiles.
            let offset = if is_infinite { corner.rem_euclid(tile[axis]) } else { corner };
            if offset != 0.0 {
                attributes.push((key, part::number(offset.into())));
            }
        }
        let inside = if map.is_xml() {
            r#"<data encoding="csv"></data>"#
        } else if is_infinite {
            r#""type":"tilelayer", "opacity":1, "visible":true, "x":0, "y":0, "chunks":[]"#
        } else {
            r#""type":"tilelayer", "opacity":1, "visible":true, "x":0, "y":0, "data":[]"#
        };
        added.push(map.new_part("layer", &attributes, inside));
    }
    map.add_items(List::Layers, &added, splices);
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
