//! A level, and the record of how it was read.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use tilehit::ddnet::Layers;
use tilehit::{Aabb, Cell, Grid, Layout, Outline, Tile, Vec2};

use super::{
    Abilities, Ability, ArtTile, CellCollision, Chosen, ClassDefaults, Doubt, Entity, Format, Game,
    Layer, LayerRecord, LevelId, Meaning, NextIds, Properties, Role, RoomPlace, TileInfo, Tileset,
    Topic, Uncompared, Verdict, same_entities,
};
use crate::error::Result;

/// The layer of a Tiled map that new entities go into, unless they name another.
pub(crate) const NEW_OBJECT_LAYER: &str = "Entities";

/// A grid, with what an editor and a renderer need around it.
///
/// Two levels are equal if their content is, wherever they came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The collision.
    pub grid: Grid,
    /// Spawns, pickups and other objects.
    pub entities: Vec<Entity>,
    /// The layers, from the back to the front.
    pub layers: Vec<Layer>,
    /// The tilesets that the layers use.
    pub tilesets: Vec<Tileset>,
    /// The properties of a Tiled map, or the fields of an LDtk level.
    pub properties: Properties,
    /// What a DDNet map has beyond that. Its game layer leaves out the walls, death tiles, spawns
    /// and pickups, which the grid and the entities hold. [`to_ddnet`](Self::to_ddnet) has all.
    pub ddnet: Option<Layers>,
    /// How it was read.
    pub source: Source,
    /// The Teeworlds map that it came from, so that saving can keep all the rest of it.
    pub(crate) original_map: Option<Arc<[u8]>>,
    /// The own collision of the cells that large tiles and tile objects cover, while it is edited.
    pub(crate) under_shapes: Uncompared<Arc<BTreeMap<Cell, CellCollision>>>,
}

/// How a level was read.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The file's format. `None` for a level made in code.
    pub format: Option<Format>,
    /// Where the collision came from, in words.
    pub collision: String,
    /// For each layer of an editor's file, whether it collides and why.
    pub verdicts: Vec<Verdict>,
    /// The guesses about collision that may be wrong. Each is among the warnings too.
    pub doubts: Vec<Doubt>,
    /// What its rules files say of the game.
    pub game: Game,
    /// The names of all the levels in the file, if it can hold several.
    pub levels: Vec<String>,
    /// Which of those it is. `None` for a stitched world.
    pub level: Option<String>,
    /// What was skipped or approximated.
    pub warnings: Vec<String>,
    /// The other files that [`Level::open`] read for it.
    pub dependencies: Vec<PathBuf>,
    pub(crate) unreadable_files: Vec<UnreadableFile>,
    /// What its format can hold.
    pub(crate) abilities: Abilities,
    /// What tells it from the other levels of its file.
    pub(crate) level_id: LevelId,
    pub(crate) next_ids: NextIds,
    /// See [`Level::entity_definitions`].
    pub(crate) entity_definitions: Arc<[Entity]>,
    pub(crate) class_defaults: Arc<ClassDefaults>,
    /// The places in `layers` of those that collision came from, or should have.
    pub(crate) collision_layers: Vec<usize>,
    /// Collision came from shapes, which are drawn apart from the art.
    pub(crate) has_collision_objects: bool,
    /// The shapes of the objects that are only collision. Edits can't change those. Only a level
    /// that was opened for editing, or whose rules file has edits, has this.
    pub(crate) fixed_outlines: Arc<[Outline]>,
    /// The cells that its rules files set one by one. A stitched world has none.
    pub(crate) stated_cells: Vec<Cell>,
    /// The boxes of the tiles that are placed as objects, as they lay when the level was read.
    pub(crate) tile_objects: Vec<Aabb>,
    /// The name and the meaning of each layer of objects.
    pub(crate) object_layers: Vec<(String, Meaning)>,
    /// The meanings that its rules files give to classes and properties.
    pub(crate) told: Arc<[(Topic, Meaning)]>,
    /// The colliding layers were named or marked, so no other collides, whatever it holds.
    pub(crate) is_choice_fixed: bool,
    /// Its layers were chosen by a guess, or by a sidecar's record of one.
    pub(crate) is_guessed: bool,
    /// Its sidecar's record has made it read a layer otherwise than the guess would.
    pub(crate) departs_from_guess: bool,
    pub(crate) chosen: Chosen,
    /// The number of the restore that replaced the files that the level is from, if one has.
    pub(crate) before_restore: Option<usize>,
    /// The comments of a text level, which converting it leaves out.
    pub(crate) comments: Vec<String>,
    /// The ids of the entities that reloading has brought here from other levels. A level that
    /// undoing has taken back to before such a reload lacks the id, and not only the entity.
    pub(crate) arrivals: Vec<String>,
    /// The levels that it was stitched from.
    pub(crate) rooms: Vec<RoomPlace>,
    /// How far growing or cutting at the left and the top has moved its content since.
    pub(crate) shift: Vec2,
    /// Rules with no default were applied, so every painted tile should have one.
    pub(crate) rules_should_cover: bool,
}

/// A file that a level refers to, and had to do without.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnreadableFile {
    /// From the folder of the file that was opened.
    pub(crate) path: String,
    pub(crate) why: String,
    pub(crate) is_picture: bool,
}

impl Level {
    /// A level with no art and no entities.
    pub fn new(grid: Grid) -> Self {
        let (entities, layers, tilesets, properties, source) = Default::default();
        Self {
            grid,
            entities,
            layers,
            tilesets,
            properties,
            ddnet: None,
            source,
            original_map: None,
            under_shapes: Uncompared::default(),
        }
    }

    /// The positions of the spawns.
    pub fn spawns(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.entities.iter().filter(|entity| entity.kind.is_spawn()).map(|entity| entity.position)
    }

    /// What the file that the level came from can hold. An editor should offer no other changes.
    pub fn abilities(&self) -> Abilities {
        let mut abilities = self.source.abilities;
        // A `.thit` file can carry a map's layers, and they stay the map's.
        if self.layers.iter().any(|layer| layer.scenery.is_some()) {
            abilities.change_layers = Ability::No("change a map's layers in the game's own editor");
        }
        if !self.source.rooms.is_empty() {
            abilities.resize =
                Ability::No("a world has the size of its rooms; open one of them alone");
            abilities.change_layers =
                Ability::No("each room has layers of its own; open one alone to change them");
        }
        abilities
    }

    /// The levels that this one was [stitched](crate::Project::stitch) from, if it was.
    pub fn rooms(&self) -> &[RoomPlace] {
        &self.source.rooms
    }

    /// The entity that a [reference](crate::Value::Reference) names.
    pub fn entity(&self, id: &str) -> Option<&Entity> {
        self.entities.iter().find(|entity| !id.is_empty() && entity.id == id)
    }

    /// The collision that a tile of a layer brings with it, if its data or the rules give it any.
    pub fn collision_of(&self, layer: &Layer, tile: ArtTile) -> Option<Tile> {
        Some(tile.flips().turn(self.info_of(layer, tile)?.collision?))
    }

    /// The meaning of the layer of objects with a name. If there is none, that of the layer which a
    /// save puts new entities into.
    pub(crate) fn meaning_of_objects(&self, layer: &str) -> Meaning {
        let all = &self.source.object_layers;
        // A world has the layers of all its rooms, and one that is empty in a room is art there.
        let named = |wanted: &str| {
            let namesakes = all.iter().filter(|(name, _)| name == wanted);
            namesakes
                .min_by_key(|(_, meaning)| *meaning == Meaning::Art && !self.rooms().is_empty())
        };
        let of_ldtk = all.last().filter(|_| self.source.format == Some(Format::Ldtk));
        let found = named(layer).or(named(NEW_OBJECT_LAYER)).or(of_ldtk);
        found.map_or(self.meaning_of_new_layers(), |(_, meaning)| *meaning)
    }

    pub(crate) fn meaning_of_new_layers(&self) -> Meaning {
        if self.source.is_choice_fixed { Meaning::Art } else { Meaning::Marked }
    }

    /// How each of its layers is read.
    pub(crate) fn layer_record(&self) -> LayerRecord {
        let mut record =
            LayerRecord { objects: self.source.object_layers.clone(), ..LayerRecord::default() };
        if record.objects.iter().all(|(name, _)| name != NEW_OBJECT_LAYER)
            && self
                .entities
                .iter()
                .any(|it| record.objects.iter().all(|(name, _)| *name != it.layer))
        {
            record.objects.push((NEW_OBJECT_LAYER.to_owned(), self.meaning_of_new_layers()));
        }
        for layer in self.layers.iter().filter(|layer| layer.has_cells()) {
            record.tiles.push((layer.name.clone(), layer.meaning.0));
            if layer.role == Role::Collision {
                record.markers.push(layer.name.clone());
            }
        }
        record
    }

    pub(crate) fn info_of(&self, layer: &Layer, tile: ArtTile) -> Option<&TileInfo> {
        let id = tile.id()?;
        layer.tileset_of(&self.tilesets, id)?.tiles.get(&id)
    }

    /// The exact collision of a tile that is painted in a cell of a layer, in the world. None if
    /// [`collision_of`](Self::collision_of) is all there is to it.
    pub fn outlines_of(
        &self,
        layer: &Layer,
        cell: impl Into<[i32; 2]>,
        tile: ArtTile,
    ) -> Vec<Outline> {
        let Some(id) = tile.id() else { return Vec::new() };
        let tileset = layer.tileset_of(&self.tilesets, id);
        let Some(info) = tileset.and_then(|tileset| tileset.tiles.get(&id)) else {
            return Vec::new();
        };
        let frame = layer.frame_of(cell.into(), tile, tileset, info.size);
        info.outlines.iter().filter_map(|outline| frame.place(outline).ok()).collect()
    }

    /// Makes a level that was read from the unsaved files of `edited` the next version of that. It
    /// must go on naming the things of the files as they are stored.
    pub(crate) fn go_on_from(&mut self, edited: &Self) {
        self.source.shift = edited.source.shift;
        self.source.next_ids.skip_those_of(&edited.source.next_ids);
        for (index, layer) in edited.layers.iter().enumerate() {
            if let Some(own) = edited.matching_layer(index, self) {
                self.layers[own].id = layer.id.clone();
            }
        }
        for (index, old) in same_entities(&self.entities, &edited.entities).into_iter().enumerate()
        {
            if let Some(old) = old {
                self.entities[index].origin = edited.entities[old].origin.clone();
            }
        }
    }

    pub(crate) fn rescale(&mut self, tile_size: [f32; 2]) -> Result<()> {
        let old = self.grid.layout().tile_size();
        let scale = |Vec2 { x, y }| Vec2::new(x / old.x * tile_size[0], y / old.y * tile_size[1]);
        if old.to_array() == tile_size {
            return Ok(());
        }
        self.grid = self.grid.scaled(tile_size, scale(self.grid.layout().origin()))?;
        for layer in &mut self.layers {
            layer.layout = Layout::new(
                layer.layout.size(),
                scale(layer.layout.tile_size()),
                scale(layer.layout.origin()),
            )?;
            layer.scale = scale(layer.scale);
        }
        for entity in &mut self.entities {
            entity.map_points(scale);
            entity.size = scale(entity.size);
        }
        for object in &mut self.source.tile_objects {
            *object = Aabb::new(scale(object.center), scale(object.size));
        }
        self.properties.map_points(scale);
        self.source.fixed_outlines = Arc::default();
        Ok(())
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.entities, &self.layers, &self.tilesets, &self.original_map)
            == (&other.grid, &other.entities, &other.layers, &other.tilesets, &other.original_map)
            && (&self.properties, &self.ddnet) == (&other.properties, &other.ddnet)
    }
}
