//! Putting edits into an existing Tiled map. Each step reads the text that the last one left.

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

/// A layer, with the offset that it has by itself and its groups.
struct Placed<'a> {
    part: Part<'a>,
    offset: Vec2,
}

pub(crate) fn splice(text: &str, revision: &Revision) -> Result<String> {
    let mut text = text.to_owned();
    let added: Vec<_> =
        revision.layers().filter(|(old, _)| old.is_none()).map(|(_, new)| new).collect();
    if !added.is_empty() {
        text = edit(&text, |map, splices| {
            add_layers(map, &added, splices);
            Ok(())
        })?;
    }
    let order = revision.order();
    if !order.is_sorted() {
        text = edit(&text, |map, splices| {
            let slots: Vec<_> =
                layers_of(map, "tilelayer").iter().map(|it| it.part.span(splices)).collect();
            for (slot, from) in slots.iter().zip(order.iter().filter_map(|&from| slots.get(from))) {
                splices.replace(slot.clone(), &splices.text[from.clone()]);
            }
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

/// The layers of a type, from the back to the front, in groups or not.
fn layers_of<'a>(map: &Part<'a>, kind: &str) -> Vec<Placed<'a>> {
    let mut layers = all_layers(map, Vec2::ZERO);
    layers.retain(|layer| layer.part.kind() == kind);
    layers
}

fn all_layers<'a>(group: &Part<'a>, around: Vec2) -> Vec<Placed<'a>> {
    let mut layers = Vec::new();
    for part in group.items(List::Layers) {
        let offset = around + ["offsetx", "offsety"].map(|key| part.number(key) as f32).into();
        let inner = all_layers(&part, offset);
        layers.push(Placed { part, offset });
        layers.extend(inner);
    }
    layers
}

/// Takes so many ids for layers, and returns the first.
fn take_layer_ids(map: &Part, count: usize, splices: &mut Splices) -> u64 {
    let used = all_layers(map, Vec2::ZERO).into_iter().map(|layer| layer.part.number("id") + 1.0);
    let first = used.fold(map.number("nextlayerid"), f64::max).clamp(1.0, u32::MAX.into()) as u64;
    map.set("nextlayerid", first + count as u64, splices);
    first
}

/// They have no cells yet.
fn add_layers(map: &Part, layers: &[&Layer], splices: &mut Splices) {
    let ids = take_layer_ids(map, layers.len(), splices)..;
    let is_infinite = layers.iter().any(|layer| layer.is_cropped);
    let new_layer = |(id, layer): (u64, &&Layer)| {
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
            let offset = if is_infinite { corner.rem_euclid(tile[axis]) } else { corner };
            attributes.extend((offset != 0.0).then(|| (key, part::number(offset.into()))));
        }
        let inside = match (map.is_xml(), is_infinite) {
            (true, _) => r#"<data encoding="csv"></data>"#,
            (false, true) => {
                r#""type":"tilelayer", "opacity":1, "visible":true, "x":0, "y":0, "chunks":[]"#
            }
            (false, false) => {
                r#""type":"tilelayer", "opacity":1, "visible":true, "x":0, "y":0, "data":[]"#
            }
        };
        map.new_part("layer", &attributes, inside)
    };
    map.relist(
        List::Layers,
        |_| false,
        &ids.zip(layers).map(new_layer).collect::<Vec<_>>(),
        splices,
    );
}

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
