//! What is known of a layer when the layers that collide are chosen.

use std::collections::BTreeMap;

use tilehit::{Shape, Tile};

use crate::import::collision::stamps::{own_kind_of_object, tile_blocks_wholly};
use crate::import::{Body, Document, Object, ObjectLayer};
use crate::names::is_same_name;
use crate::vocabulary::{Claim, Sort, Subject, is_platform_name};
use crate::{Layer, Role, TileRules, Topic};

/// All that the choice needs to know of a tile layer or an object layer.
pub(super) struct LayerSummary {
    pub(super) name: String,
    pub(super) topic: Topic,
    pub(super) sort: Sort,
    pub(super) is_named_for_platforms: bool,
    /// `None` for an object layer.
    pub(super) role: Option<Role>,
    pub(super) visible: bool,
    /// Whether the layer's class, group or properties mark it as solid, or as not solid.
    pub(super) solid_mark: Option<bool>,
    pub(super) has_parallax: bool,
    /// How often each tile is painted, by its id.
    pub(super) counts: BTreeMap<u32, usize>,
    /// How many of its tiles, or of its objects with a body, say nothing of collision.
    pub(super) plain: usize,
    /// How many say by a name or a property that they are walls.
    pub(super) walls: usize,
    /// How many block only by a shape that is drawn on their tile.
    pub(super) shaped: usize,
    /// How many say that they are ledges.
    pub(super) ledges: usize,
    /// How many say that they are something that doesn't block, such as a hazard or a ladder.
    pub(super) passable: usize,
    /// How many say that they are nothing, as with `solid=false`.
    pub(super) open: usize,
    /// How many have a meaning from the user.
    pub(super) told: usize,
    pub(super) is_empty: bool,
    /// Whether one of its objects is plainly a spawn.
    pub(super) has_spawn: bool,
    /// Whether all its cells are painted, with more than one tile or value.
    pub(super) is_patchwork: bool,
    /// Whether a tile in the layer has data that makes the whole tile block.
    pub(super) has_wall_tile: bool,
    /// Whether its objects are entities whatever they mean, as LDtk's are.
    pub(super) has_only_entities: bool,
}

impl LayerSummary {
    /// The document's tile layers, and then its object layers.
    pub(super) fn of_all(document: &Document, rules: Option<&TileRules>) -> Vec<Self> {
        let of_tiles = document.layers.iter().map(|layer| Self::of_tiles(layer, document));
        let of_objects = document.object_layers.iter();
        of_tiles.chain(of_objects.map(|layer| Self::of_objects(layer, document, rules))).collect()
    }

    fn empty(name: &str, topic: Topic) -> Self {
        Self {
            name: name.to_owned(),
            topic,
            sort: Sort::of(name),
            is_named_for_platforms: is_platform_name(name),
            role: None,
            visible: true,
            solid_mark: None,
            has_parallax: false,
            counts: BTreeMap::new(),
            plain: 0,
            walls: 0,
            shaped: 0,
            ledges: 0,
            passable: 0,
            open: 0,
            told: 0,
            is_empty: true,
            has_spawn: false,
            is_patchwork: false,
            has_wall_tile: false,
            has_only_entities: false,
        }
    }

    fn of_tiles(layer: &Layer, document: &Document) -> Self {
        let mut summary = Self {
            role: Some(layer.role),
            visible: layer.visible,
            solid_mark: layer.solid_mark,
            has_parallax: layer.has_parallax,
            ..Self::empty(&layer.name, Topic::Layer(layer.name.clone()))
        };
        let counts = layer.id_counts();
        summary.is_patchwork =
            counts.len() > 1 && counts.values().sum::<usize>() >= layer.layout.cell_count();
        for (&id, &count) in &counts {
            let info = layer.tileset_of(&document.tilesets, id).and_then(|it| it.tiles.get(&id));
            let Some(info) = info.filter(|info| info.collision.is_some()) else {
                summary.add(None, count, false, false);
                continue;
            };
            let claim = || Claim::of(Subject::Tile { names: &info.names }, &info.properties);
            let is_only_drawn = !info.outlines.is_empty() && claim().kind().is_none();
            summary.add(info.collision, count, info.is_told.0, is_only_drawn);
            summary.has_wall_tile = summary.has_wall_tile || tile_blocks_wholly(info);
        }
        summary.counts = counts;
        summary
    }

    fn of_objects(layer: &ObjectLayer, document: &Document, rules: Option<&TileRules>) -> Self {
        let has_namesake =
            document.layers.iter().any(|it| it.has_cells() && is_same_name(&it.name, &layer.name));
        let topic = if has_namesake { Topic::Objects } else { Topic::Layer }(layer.name.clone());
        let mut summary = Self {
            visible: layer.visible,
            solid_mark: layer.solid_mark,
            has_parallax: layer.has_parallax,
            has_only_entities: layer.has_only_entities,
            has_spawn: layer.objects.iter().any(Object::is_plainly_a_spawn),
            ..Self::empty(&layer.name, topic)
        };
        for object in layer.objects.iter().filter(|it| !matches!(it.body, Body::Nothing)) {
            let (kind, is_only_drawn) =
                own_kind_of_object(object, &layer.name, &document.tilesets, rules);
            summary.add(kind, 1, object.told.is_some(), is_only_drawn);
        }
        summary
    }

    fn add(&mut self, kind: Option<Tile>, count: usize, is_told: bool, is_only_drawn: bool) {
        self.is_empty = false;
        let tally = match kind {
            None => &mut self.plain,
            Some(Tile::EMPTY) => &mut self.open,
            Some(_) if is_told => &mut self.told,
            Some(kind) if kind.shape() == Shape::Empty => &mut self.passable,
            Some(kind) if kind.shape() == Tile::ONE_WAY.shape() => &mut self.ledges,
            Some(_) if is_only_drawn => &mut self.shaped,
            Some(_) => &mut self.walls,
        };
        *tally += count;
    }

    pub(super) fn is_of_objects(&self) -> bool {
        self.role.is_none()
    }

    /// Whether it is an IntGrid with more than one value, each of which may have its own meaning.
    pub(super) fn has_several_values(&self) -> bool {
        self.role == Some(Role::Values) && self.counts.len() > 1
    }

    pub(super) fn can_collide(&self) -> bool {
        match self.role {
            // Even an unpainted tile layer counts, since it gives the grid its size.
            Some(role) => role != Role::Picture,
            None => !self.is_empty,
        }
    }

    /// Whether a tile or an object in the layer has collision data of its own.
    pub(super) fn declares_collision(&self) -> bool {
        self.walls + self.shaped + self.ledges + self.passable > 0
    }

    /// Whether the layer's name may speak for what is in it. An auto-layer only shows another layer.
    pub(super) fn goes_by_name(&self) -> bool {
        self.can_collide() && self.solid_mark.is_none() && self.role != Some(Role::Generated)
    }

    /// Whether a mark, or else a name such as `collision`, says that the layer is for collision.
    /// That holds for a hidden layer too, since designers usually hide their collision.
    pub(super) fn is_marked_as_collision(&self) -> bool {
        let is_named_so = self.goes_by_name() && self.sort == Sort::Collision;
        self.can_collide() && self.solid_mark.unwrap_or(is_named_so)
    }

    /// Whether a mark, or all of its name, says that the layer is for collision.
    pub(super) fn is_just_collision(&self) -> bool {
        let names = ["collision", "collisions", "collider", "colliders", "solid"];
        let is_marked = self.solid_mark.unwrap_or_else(|| self.has_one_of(&names));
        self.can_collide() && !self.has_only_entities && is_marked
    }

    pub(super) fn is_just_walls(&self) -> bool {
        self.solid_mark.is_none()
            && !self.has_only_entities
            && self.has_one_of(&["walls", "platforms"])
    }

    fn has_one_of(&self, names: &[&str]) -> bool {
        self.can_collide() && names.iter().any(|name| name.eq_ignore_ascii_case(self.name.trim()))
    }

    pub(super) fn is_named_for_walls(&self) -> bool {
        self.goes_by_name() && self.sort == Sort::Walls
    }
}
