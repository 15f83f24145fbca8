//! Finds the guesses that may be wrong. A doubt on a correct level teaches users to ignore them, so
//! each needs a reason, and none is raised about what the collision covers anyway.

use std::collections::BTreeMap;

use tilehit::{Aabb, Filter, Shape, Tile};

use super::by_shape::has_unmarked_tiles;
use super::decision::Decision;
use super::evidence::{Cover, Evidence, View};
use super::summary::LayerSummary;
use crate::import::collision::reading::Reading;
use crate::import::collision::stamps::own_kind_of_object;
use crate::import::{Body, Object, ObjectLayer};
use crate::names::is_same_name;
use crate::vocabulary::{
    Claim, Sort, Subject, is_material_name, is_open_ground_name, is_platform_name,
    is_unclear_property, truth,
};
use crate::{ArtTile, Doubt, Layer, Meaning, Role, TileInfo, Topic};

pub(super) struct Doubter<'a> {
    pub(super) layers: &'a [LayerSummary],
    pub(super) decisions: &'a [Decision],
    pub(super) evidence: Evidence<'a>,
    /// Some layer is plainly for collision, so the names of the others count for little.
    pub(super) is_marked: bool,
}

impl Doubter<'_> {
    pub(super) fn all(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (index, (layer, &decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            if layer.is_empty || !layer.can_collide() {
                continue;
            }
            if !decision.is_settled && layer.solid_mark != Some(false) {
                doubts.extend(self.about_layer(index, layer, decision));
            }
            if layer.role == Some(Role::Values) && decision.reading.is_some() {
                doubts.extend(self.about_values(index, decision));
            }
        }
        doubts.extend(self.about_properties());
        doubts
    }

    /// The doubt about a layer that has had another meaning, if that makes a difference.
    pub(super) fn between(&self, index: usize, other: Meaning, reason: &str) -> Option<Doubt> {
        let (layer, decision) = (&self.layers[index], self.decisions[index]);
        let taken = decision.plain_meaning();
        let is_the_same = taken == other || layer.is_empty || !layer.can_collide();
        (!is_the_same && !decision.is_settled).then(|| Doubt {
            topic: layer.topic.clone(),
            cells: self.cover_of(index, |_| true).cells,
            taken,
            instead: other,
            reason: reason.to_owned(),
        })
    }

    fn about_layer(&self, index: usize, layer: &LayerSummary, decision: Decision) -> Option<Doubt> {
        let (instead, cover, reason) = if decision.is_walls() {
            self.against_walls(index, layer)?
        } else if decision.is_left_out() && layer.declares_collision() {
            self.for_marked_things(index, layer)?
        } else if decision.is_left_out() && self.has_only_thin_shapes(index, layer) {
            let reason = "its shapes are thin and level, as ledges are drawn";
            (Tile::ONE_WAY.into(), self.cover_of(index, |_| true), reason)
        } else {
            let reason = self.for_walls(index, layer, decision)?;
            let cover = self.cover_of(index, |kind| kind.is_none());
            if cover.is_mostly_covered() {
                return None;
            }
            (Meaning::SOLID, cover, reason)
        };
        let (topic, taken) = (layer.topic.clone(), decision.plain_meaning());
        Some(Doubt { topic, cells: cover.cells, taken, instead, reason: reason.to_owned() })
    }

    /// What speaks against a layer that is taken as walls.
    fn against_walls(&self, index: usize, layer: &LayerSummary) -> Option<(Meaning, Cover, &str)> {
        let has_other_walls = || {
            let mut all = self.layers.iter().zip(self.decisions);
            all.any(|(other, it)| it.is_walls() && !is_platform_name(&other.name))
        };
        let holds_spawn = |spawn: Aabb| match self.tile_layer(index) {
            Some(tiles) => tiles.layout.cell_at(spawn.center).is_some_and(|cell| {
                tiles.tile(cell) != ArtTile::NONE && self.evidence.grid.tile(cell) == Tile::SOLID
            }),
            None => {
                let is_around = |it: &Object| is_box_around(it.entity.aabb(), spawn);
                self.objects(index).iter().any(is_around)
                    && self
                        .evidence
                        .grid
                        .overlaps(Aabb::new(spawn.center, [1.0; 2]), Filter::default())
            }
        };
        // A layer of art whose blocking tiles are marked one by one may have open ones too.
        let is_art = layer.role == Some(Role::Art) && layer.sort != Sort::Collision;
        if is_art && layer.plain > 0 && 5 * layer.walls > layer.plain {
            let cover = self.cover_of(index, |kind| kind.is_none());
            return Some((Meaning::Marked, cover, "only some of its tiles say that they block"));
        }
        let (instead, reason) = if layer.solid_mark.is_some() {
            return None;
        } else if layer.sort == Sort::Collision {
            if !is_platform_name(&layer.name) || !has_other_walls() {
                return None;
            }
            (Tile::ONE_WAY.into(), "it is named for platforms, and another layer has the walls")
        } else if self.evidence.spawn().is_some_and(holds_spawn) {
            (Meaning::Art, "the spawn is inside it")
        } else {
            return None;
        };
        Some((instead, self.cover_of(index, |_| true), reason))
    }

    /// What speaks for a layer that is left out, though some of it says what it is.
    fn for_marked_things(
        &self,
        index: usize,
        layer: &LayerSummary,
    ) -> Option<(Meaning, Cover, &str)> {
        let is_named_otherwise = matches!(layer.sort, Sort::Background | Sort::Things);
        let has_only_hit_boxes = layer.walls + layer.ledges + layer.passable == 0;
        if layer.role == Some(Role::Generated)
            || layer.has_parallax
            || (is_named_otherwise && (has_only_hit_boxes || layer.role == Some(Role::Values)))
        {
            return None;
        }
        let cover = self.cover_of(index, |kind| kind.is_some_and(|kind| kind != Tile::EMPTY));
        let is_lost =
            !cover.is_mostly_covered() || (!self.is_marked && cover.covered < cover.cells);
        is_lost.then_some((Meaning::Marked, cover, "some of it says that it collides"))
    }

    /// What speaks for making walls of the tiles or the objects of a layer that say nothing.
    fn for_walls(&self, index: usize, layer: &LayerSummary, decision: Decision) -> Option<&str> {
        if layer.is_of_objects() {
            return self.for_drawn_walls(index, layer, decision);
        }
        if !has_unmarked_tiles(layer, decision) {
            return None;
        }
        let goes_by_names = || {
            let mut all = self.layers.iter().zip(self.decisions);
            !self.is_marked && all.any(|(other, it)| it.is_walls() && !other.is_of_objects())
        };
        let is_side_view = self.layers.iter().any(|it| it.ledges > 0 || is_platform_name(&it.name));
        let has_spawn_in_the_air = || {
            let spawn = self.evidence.spawn();
            is_side_view && spawn.is_some_and(|spawn| !self.evidence.has_floor_under(spawn.center))
        };
        let view = || self.evidence.view_of(index);
        match layer.sort {
            Sort::Walls | Sort::Obstacles => Some("its name sounds solid"),
            Sort::Ground | Sort::Unknown if has_spawn_in_the_air() && view() == View::Side => {
                Some("without it the spawn has nothing under it")
            }
            Sort::Ground if is_side_view && goes_by_names() && view() == View::Unclear => {
                Some("its name sounds solid")
            }
            Sort::Props if goes_by_names() && layer.visible => {
                Some("such things block in many games")
            }
            Sort::Unknown if !layer.visible && !self.is_marked && layer.role == Some(Role::Art) => {
                Some("it is hidden, as layers for collision are")
            }
            _ => None,
        }
    }

    fn for_drawn_walls(
        &self,
        index: usize,
        layer: &LayerSummary,
        decision: Decision,
    ) -> Option<&str> {
        let is_open = matches!(decision.reading, None | Some(Reading::OwnWord | Reading::Told));
        if !is_open || layer.has_only_entities || layer.walls > 0 {
            return None;
        }
        match layer.sort {
            Sort::Walls | Sort::Obstacles | Sort::Ground => Some("its name sounds solid"),
            Sort::Props if !self.is_marked && self.has_mostly_bare_shapes(index) => {
                Some("it has shapes with no name, as walls are drawn")
            }
            _ => None,
        }
    }

    /// The values of an IntGrid whose names don't say what they are.
    fn about_values(&self, index: usize, decision: Decision) -> Vec<Doubt> {
        let layer = &self.evidence.document.layers[index];
        let counts = layer.id_counts();
        let is_plain = |id: &u32| self.info_of(layer, *id).is_none_or(|it| it.collision.is_none());
        let is_wall = |id: &u32| {
            self.info_of(layer, *id)
                .and_then(|it| it.collision.filter(|_| !it.is_told.0))
                .is_some_and(|it| it.shape() == Shape::Full)
        };
        // Unless another value is named so, the lowest is surely the wall.
        let first_wall =
            counts.keys().copied().find(is_plain).filter(|_| !counts.keys().any(is_wall));
        let mut doubts = Vec::new();
        for (&id, &cells) in counts.iter().filter(|(id, _)| is_plain(id)) {
            let name = self.info_of(layer, id).and_then(|info| info.names.first());
            let has = |test: fn(&str) -> bool| name.is_some_and(|name| test(name));
            let is_thing = has(|name| Sort::of(name).is_no_wall());
            let (taken, instead) = match decision.reading {
                Some(Reading::WALLS) if has(is_material_name) => continue,
                Some(Reading::WALLS)
                    if first_wall == Some(id) && !is_thing && !has(is_open_ground_name) =>
                {
                    continue;
                }
                Some(Reading::WALLS) => (Meaning::SOLID, Meaning::Art),
                Some(Reading::OwnWord)
                    if !is_thing && !has(is_open_ground_name) && !decision.is_settled =>
                {
                    (Meaning::Art, Meaning::SOLID)
                }
                _ => continue,
            };
            let topic = Topic::Value(match name {
                Some(name) if !self.has_value_elsewhere(index, name) => name.clone(),
                Some(name) => format!("{}/{name}", layer.name),
                None => format!("{}/{id}", layer.name),
            });
            let reason = "nothing says what it is".to_owned();
            doubts.push(Doubt { topic, cells, taken, instead, reason });
        }
        doubts
    }

    /// Whether another IntGrid has a value of the same name.
    fn has_value_elsewhere(&self, index: usize, name: &str) -> bool {
        let document = self.evidence.document;
        let others = document.layers.iter().enumerate();
        let others = others.filter(|&(other, layer)| other != index && layer.role == Role::Values);
        let values =
            others.flat_map(|(_, layer)| document.tilesets[layer.tilesets.start].tiles.values());
        values.flat_map(|info| &info.names).any(|other| is_same_name(other, name))
    }

    /// The properties that are named for collision, and have a value that we can't read.
    fn about_properties(&self) -> Vec<Doubt> {
        let document = self.evidence.document;
        let mut counts: BTreeMap<(String, bool), usize> = BTreeMap::new();
        let mut add = |(name, value): &(String, String), is_wall, cells| {
            *counts.entry((format!("{name}={value}"), is_wall)).or_default() += cells;
        };
        let is_unclear = |(name, value): &&(String, String)| is_unclear_property(name, value);
        let is_used = |decision: &Decision| decision.is_waiting || decision.reading.is_some();
        for (layer, decision) in
            document.layers.iter().zip(self.decisions).filter(|it| is_used(it.1))
        {
            let tilesets = document.tilesets.get(layer.tilesets()).unwrap_or_default();
            let infos = tilesets.iter().flat_map(|tileset| tileset.tiles.values());
            if !infos.flat_map(|info| &info.properties).any(|it| is_unclear(&it)) {
                continue;
            }
            for (id, cells) in layer.id_counts() {
                let info = self.info_of(layer, id).filter(|info| info.collision.is_none());
                for property in info.iter().flat_map(|info| &info.properties).filter(is_unclear) {
                    add(property, decision.is_walls(), cells);
                }
            }
        }
        let of_objects =
            document.object_layers.iter().zip(&self.decisions[document.layers.len()..]);
        for (layer, decision) in of_objects.filter(|it| is_used(it.1)) {
            for object in layer.objects.iter().filter(|object| object.told.is_none()) {
                let cells = || self.evidence.cover_of_objects([object].into_iter()).cells;
                for property in &object.properties {
                    if is_unclear(&property) {
                        add(property, decision.is_walls(), cells());
                    } else if contradicts_name(object, property) {
                        add(property, false, cells());
                    }
                }
            }
        }
        let doubt = |((property, is_wall), cells)| {
            let (taken, instead) = if is_wall {
                (Meaning::SOLID, Tile::ONE_WAY.into())
            } else {
                (Meaning::Art, Meaning::SOLID)
            };
            let reason = "it speaks of collision, and its meaning is not plain".to_owned();
            Doubt { topic: Topic::Property(property), cells, taken, instead, reason }
        };
        counts.into_iter().filter(|&(_, cells)| cells > 0).map(doubt).collect()
    }

    /// For a level with no wall, the layers that could be its walls, the likeliest first.
    pub(super) fn candidates(&self) -> Vec<Doubt> {
        let mut ranked = Vec::new();
        for (index, (layer, &decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            let Some(rank) = self.rank_as_walls(index, layer, decision) else { continue };
            let doubt = Doubt {
                topic: layer.topic.clone(),
                cells: self.cover_of(index, |kind| kind.is_none()).cells,
                taken: Meaning::Art,
                instead: Meaning::SOLID,
                reason: "nothing else in the level is a wall".to_owned(),
            };
            ranked.push((rank, doubt));
        }
        ranked.sort_by_key(|(rank, doubt)| (*rank, std::cmp::Reverse(doubt.cells)));
        ranked.into_iter().map(|(_, doubt)| doubt).collect()
    }

    /// 0 is the likeliest. `None` for a layer that can't be the walls.
    fn rank_as_walls(&self, index: usize, layer: &LayerSummary, decision: Decision) -> Option<u8> {
        if layer.is_of_objects() {
            let is_open = decision.reading.is_none() && !decision.is_settled;
            let is_drawn =
                is_open && !layer.has_only_entities && self.has_mostly_bare_shapes(index);
            return (is_drawn && !layer.sort.is_no_wall()).then_some(0);
        }
        if !has_unmarked_tiles(layer, decision) || layer.sort == Sort::Things {
            return None;
        }
        Some(match (layer.sort, self.evidence.view_of(index)) {
            (Sort::Background | Sort::Decoration, _) => 6,
            (_, View::Above) => 5,
            _ if !layer.visible || layer.role == Some(Role::Values) => 1,
            (_, View::Side) => 2,
            (Sort::Ground | Sort::Props, _) => 3,
            _ => 4,
        })
    }

    /// Whether a layer with no telling name has nothing but bare strips that lie in the open.
    fn has_only_thin_shapes(&self, index: usize, layer: &LayerSummary) -> bool {
        let tile = self.evidence.grid.layout().tile_size();
        let is_thin = |object: &Object| {
            let size = object.entity.size;
            size.y <= tile.y / 2.0 && size.x >= tile.x
        };
        layer.is_of_objects()
            && layer.sort == Sort::Unknown
            && self.has_mostly_bare_shapes(index)
            && self.objects(index).iter().all(is_thin)
            && !self.cover_of(index, |_| true).is_mostly_covered()
    }

    /// Whether most objects of a layer are shapes with no tile, name or class.
    fn has_mostly_bare_shapes(&self, index: usize) -> bool {
        let is_bare = |object: &&Object| {
            matches!(object.body, Body::Figure(_))
                && object.name.is_empty()
                && object.class.is_empty()
        };
        let objects = self.objects(index);
        2 * objects.iter().filter(is_bare).count() > objects.len()
    }

    /// The cover of those tiles or objects of a layer whose own kind is wanted.
    fn cover_of(&self, index: usize, is_wanted: impl Fn(Option<Tile>) -> bool) -> Cover {
        if let Some(layer) = self.tile_layer(index) {
            let kind = |tile: ArtTile| self.info_of(layer, tile.id()?)?.collision;
            return self.evidence.cover_of_tiles(layer, |tile| is_wanted(kind(tile)));
        }
        let tilesets = &self.evidence.document.tilesets;
        let kind = |object| own_kind_of_object(object, "", tilesets, None).0;
        self.evidence.cover_of_objects(self.objects(index).iter().filter(|it| is_wanted(kind(it))))
    }

    fn tile_layer(&self, index: usize) -> Option<&Layer> {
        self.evidence.document.layers.get(index)
    }

    fn objects(&self, index: usize) -> &[Object] {
        let document = self.evidence.document;
        let layer: &ObjectLayer = &document.object_layers[index - document.layers.len()];
        &layer.objects
    }

    fn info_of(&self, layer: &Layer, id: u32) -> Option<&TileInfo> {
        layer.tileset_of(&self.evidence.document.tilesets, id)?.tiles.get(&id)
    }
}

/// Whether a box holds all of another.
fn is_box_around(outer: Aabb, inner: Aabb) -> bool {
    let [low, high] = [inner.min() - outer.min(), outer.max() - inner.max()];
    low.x.min(low.y).min(high.x).min(high.y) > 0.0
}

/// Whether a property denies what an object's own name says, as `solid=false` does on a `wall`. The
/// game then has some use for the object that we can't know.
fn contradicts_name(object: &Object, property: &(String, String)) -> bool {
    let subject = Subject::Object { name: &object.name, class: &object.class };
    truth(&property.1) == Some(false)
        && Claim::of(subject, std::slice::from_ref(property)).kind() == Some(Tile::EMPTY)
        && Claim::of(subject, &[]).kind() == Some(Tile::SOLID)
}
