//! What is known of a layer when the layers that collide are chosen.

use tilehit::Tile;

use super::stamps::{says_something, tile_blocks_wholly};
use crate::import::{Body, Document};
use crate::vocabulary::{is_collision_name, is_wall_name};
use crate::{Layer, Role, TileInfo, TileRules};

/// All that the choice needs to know of a tile layer or an object layer.
pub(super) struct LayerSummary {
    pub(super) name: String,
    /// `None` for an object layer.
    pub(super) role: Option<Role>,
    pub(super) visible: bool,
    /// Whether the layer's class, group or properties mark it as solid, or as not solid.
    pub(super) solid_mark: Option<bool>,
    pub(super) has_parallax: bool,
    pub(super) is_empty: bool,
    /// Whether a tile or an object in the layer has collision data of its own.
    pub(super) declares_collision: bool,
    /// Whether a tile in the layer has data that makes the whole tile block.
    pub(super) has_wall_tile: bool,
}

impl LayerSummary {
    /// The document's tile layers, and then its object layers.
    pub(super) fn of_all(document: &Document, rules: Option<&TileRules>) -> Vec<Self> {
        let of_tiles = |layer: &Layer| {
            let ids = layer.distinct_ids();
            let infos: Vec<&TileInfo> = ids
                .iter()
                .filter_map(|id| layer.tileset_of(&document.tilesets, *id)?.tiles.get(id))
                .collect();
            Self {
                name: layer.name.clone(),
                role: Some(layer.role),
                visible: layer.visible,
                solid_mark: layer.solid_mark,
                has_parallax: layer.has_parallax,
                is_empty: ids.is_empty(),
                declares_collision: infos
                    .iter()
                    .any(|info| info.collision.is_some_and(|kind| kind != Tile::EMPTY)),
                has_wall_tile: infos.iter().any(|info| tile_blocks_wholly(info)),
            }
        };
        let of_objects = document.object_layers.iter().map(|layer| Self {
            name: layer.name.clone(),
            role: None,
            visible: layer.visible,
            solid_mark: layer.solid_mark,
            has_parallax: layer.has_parallax,
            is_empty: layer.objects.iter().all(|object| matches!(object.body, Body::Nothing)),
            declares_collision: layer
                .objects
                .iter()
                .any(|object| says_something(object, &layer.name, &document.tilesets, rules)),
            has_wall_tile: false,
        });
        document.layers.iter().map(of_tiles).chain(of_objects).collect()
    }

    pub(super) fn is_of_objects(&self) -> bool {
        self.role.is_none()
    }

    pub(super) fn can_collide(&self) -> bool {
        match self.role {
            // Even an unpainted tile layer counts, since it gives the grid its size.
            Some(role) => role != Role::Picture,
            None => !self.is_empty,
        }
    }

    /// Whether a mark, or else a name such as `collision`, says that the layer is for collision.
    /// That holds for a hidden layer too, since designers usually hide their collision.
    pub(super) fn is_marked_as_collision(&self) -> bool {
        self.can_collide() && self.solid_mark.unwrap_or_else(|| is_collision_name(&self.name))
    }

    pub(super) fn is_named_for_walls(&self) -> bool {
        self.can_collide() && self.solid_mark.is_none() && is_wall_name(&self.name)
    }

    /// Whether the layer's contents have collision data, and nothing rules out using it.
    pub(super) fn has_usable_collision_data(&self) -> bool {
        self.declares_collision && self.solid_mark.is_none() && !self.has_parallax
    }
}
