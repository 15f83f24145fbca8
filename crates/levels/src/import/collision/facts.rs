use tilehit::Tile;

use super::stamps::{says_something, tile_blocks_wholly};
use crate::import::{Body, Document};
use crate::vocabulary::{is_collision_name, is_wall_name};
use crate::{Layer, Role, TileInfo, TileRules};

/// All that the choice needs to know of a layer, of tiles or of objects.
pub(super) struct Facts {
    pub(super) name: String,
    /// `None` for objects.
    pub(super) role: Option<Role>,
    pub(super) visible: bool,
    pub(super) solid_mark: Option<bool>,
    pub(super) has_parallax: bool,
    pub(super) is_empty: bool,
    /// Something in it says what it is.
    pub(super) says_something: bool,
    /// A tile in it says that all of it blocks.
    pub(super) has_wall_tile: bool,
}

impl Facts {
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
                says_something: infos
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
            says_something: layer
                .objects
                .iter()
                .any(|object| says_something(object, &layer.name, &document.tilesets, rules)),
            has_wall_tile: false,
        });
        document.layers.iter().map(of_tiles).chain(of_objects).collect()
    }

    /// An unpainted layer of tiles still gives the grid its size.
    pub(super) fn can_collide(&self) -> bool {
        self.role.map_or(!self.is_empty, |role| role != Role::Picture)
    }

    pub(super) fn is_plain(&self) -> bool {
        self.can_collide() && self.solid_mark.unwrap_or_else(|| is_collision_name(&self.name))
    }

    pub(super) fn is_walls(&self) -> bool {
        self.can_collide() && self.solid_mark.is_none() && is_wall_name(&self.name)
    }

    /// Whether what it says could count.
    pub(super) fn speaks(&self) -> bool {
        self.says_something && self.solid_mark.is_none() && !self.has_parallax
    }
}
