//! Tiled maps, as XML or JSON.

#[cfg(feature = "save-back")]
mod blank;
mod cells;
mod classes;
mod elements;
mod layers;
mod model;
mod objects;
mod properties;
mod render_size;
#[cfg(feature = "save-back")]
mod splice;
mod syntax;
mod tilesets;
pub(super) mod world;
mod xml;

#[cfg(feature = "save-back")]
pub(crate) use blank::blank_map;
use layers::LayerReader;
use objects::Templates;
#[cfg(feature = "save-back")]
pub(crate) use splice::world::{WorldEntry, with_world_entries, world_entries};
#[cfg(feature = "save-back")]
pub(super) use splice::{remove_layers, restore_layer, splice};
use tilehit::Layout;

use crate::error::{Result, fail};
use crate::import::{Document, Import};
use crate::model::{Abilities, EntityIds, NextIds};

/// What can be saved into a map.
pub(super) const ABILITIES: Abilities =
    Abilities { has_world: true, layers_share_size: true, ..Abilities::LAYERS };

pub(super) fn read(text: &str, import: &mut Import) -> Result<Document> {
    let mut map = syntax::parse(text, "map", xml::map)?;
    let (Some(layers), 1..) = (map.layers.take(), map.tilewidth) else {
        fail!(
            UnknownFormat,
            "this is neither a Tiled map nor an LDtk project: it has no layers, or no tile size"
        );
    };
    if !["", "orthogonal"].contains(&map.orientation.to_lowercase().as_str()) {
        fail!(
            Unsupported,
            "the map is {:.40}, and only orthogonal maps have a grid of rectangles",
            map.orientation
        );
    }
    let size = if map.infinite { [1, 1] } else { [map.width, map.height] };
    let layout = Layout::new(size, [map.tilewidth as f32, map.tileheight as f32], [0.0; 2])?;
    let mut document =
        Document { layout: Some(layout), is_infinite: map.infinite, ..Document::default() };
    document.properties = std::mem::take(&mut map.properties.typed);
    document.next_ids = NextIds {
        entities: EntityIds::Numbers([(String::new(), map.nextobjectid.max(1))].into()),
        layer: Some(map.nextlayerid.max(1)),
        entity_layer: None,
    };
    let mut templates = Templates::default();
    let mut placings = Vec::new();
    map.tilesets.sort_by_key(|tileset| tileset.firstgid);
    for source in std::mem::take(&mut map.tilesets) {
        let (tileset, placing) =
            tilesets::read(source, [map.tilewidth, map.tileheight], &mut templates, import)?;
        document.tilesets.push(tileset);
        placings.push(placing);
    }
    let is_for_editing = import.options.is_for_editing;
    if is_for_editing {
        // An entity may yet be given a class.
        classes::classes(import);
    }
    let texts = if is_for_editing { elements::texts_of_objects(text, &layers) } else { Vec::new() };
    let mut document =
        LayerReader::new(&map, document, placings, templates, import).read(layers, texts)?;
    document.class_defaults = import.tiled_classes.clone().unwrap_or_default();
    Ok(document)
}
