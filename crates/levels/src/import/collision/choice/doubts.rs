//! Finds the guesses that may be wrong. A doubt on a correct level teaches users to ignore them, so
//! each needs a reason, and none is raised about what the collision covers anyway.

use std::cell::OnceCell;

use tilehit::{Aabb, Filter, Tile, Vec2};

use super::by_shape::has_unmarked_tiles;
use super::decision::Decision;
use super::evidence::{Cover, Evidence, View};
use super::pattern::Pattern;
use super::summary::LayerSummary;
use super::unexplained::LIKE_LEDGES;
use crate::import::collision::reading::Reading;
use crate::import::collision::stamps::own_kind_of_object;
use crate::import::{Body, Object, ObjectLayer};
use crate::model::shifted;
use crate::vocabulary::{
    Sort, is_like_platform_name, is_water_name, kind_that_name_suggests, solid_mark,
};
use crate::{ArtTile, Doubt, LADDER, Layer, Meaning, Role, TileInfo};

/// A few hidden shapes with no name may be anything, such as a camera's bounds.
const MIN_HIDDEN_WALLS: usize = 10;

pub(super) const WATER_KILLS: &str = "water kills in many games that are seen from the side";

pub(super) struct Doubter<'a> {
    pub(super) layers: &'a [LayerSummary],
    pub(super) decisions: &'a [Decision],
    pub(super) evidence: Evidence<'a>,
    /// Some layer is plainly for collision, so the names of the others count for little.
    pub(super) is_marked: bool,
    pub(super) view: OnceCell<View>,
}

/// The meaning that a layer may have instead, the cells that this is about, and what speaks for it.
pub(super) type Finding = (Meaning, Cover, &'static str);

impl Doubter<'_> {
    pub(super) fn about_layers(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (index, (layer, &decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            if layer.is_empty || !layer.can_collide() {
                continue;
            }
            if !decision.is_settled && layer.solid_mark != Some(false) {
                doubts.extend(self.about_layer(index, layer, decision));
            }
        }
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
        } else if decision.reading == Some(Reading::OwnWord)
            && self.walls_in_the_spawn(index, layer)
        {
            (
                Meaning::Art,
                self.cover_of(index, |kind| kind.is_some()),
                "the spawn is inside its walls",
            )
        } else if decision.reading == Some(Reading::OwnWord) && self.has_only_stray_shapes(layer) {
            let reason =
                "only shapes on its tiles speak for it, and the walls go by a layer's name";
            (Meaning::Art, self.cover_of(index, |kind| kind.is_some()), reason)
        } else if decision.is_left_out() && layer.declares_collision() {
            self.for_marked_things(index, layer)?
        } else if decision.is_left_out() && sounds_deadly(layer) {
            (Tile::DEATH.into(), self.cover_of(index, |_| true), "its name sounds deadly")
        } else if decision.is_left_out() && self.has_only_thin_shapes(index, layer) {
            let reason = "its shapes are thin and level, as ledges are drawn";
            (Tile::ONE_WAY.into(), self.cover_of(index, |_| true), reason)
        } else if decision.is_left_out()
            && let Some(finding) = self.about_numbered(index, layer)
        {
            finding
        } else if let Some(Reading::All(kind)) = decision.reading {
            self.against_kind(index, layer, kind)?
        } else if let Some(reason) = self.for_walls(index, layer, decision) {
            let cover = self.cover_of(index, |kind| kind.is_none());
            if cover.is_mostly_covered() || self.has_markers_on_its_feet(layer, cover) {
                return None;
            }
            let (instead, reason) =
                self.other_kind_than_walls(index, layer).unwrap_or((Meaning::SOLID, reason));
            (instead, cover, reason)
        } else {
            self.about_unexplained(index, layer, decision)?
        };
        let (topic, taken) = (layer.topic.clone(), decision.plain_meaning());
        Some(Doubt { topic, cells: cover.cells, taken, instead, reason: reason.to_owned() })
    }

    /// What a layer that could be walls more likely is, in a level that has its walls and is seen from the side.
    fn other_kind_than_walls(
        &self,
        index: usize,
        layer: &LayerSummary,
    ) -> Option<(Meaning, &'static str)> {
        if layer.sort != Sort::Props || self.view() != View::Side || !self.evidence.has_walls() {
            return None;
        }
        if is_water_name(&layer.name) {
            return Some((Tile::DEATH.into(), WATER_KILLS));
        }
        if is_like_platform_name(&layer.name)
            && Pattern::of(self.tile_layer(index)?, self.evidence).is_like_ledges()
        {
            return Some((Tile::ONE_WAY.into(), LIKE_LEDGES));
        }
        None
    }

    /// Whether the walls are markers of one tile, which the author has put under a part of some props.
    /// The rest of those is then open on purpose, as the crown of a tree is.
    fn has_markers_on_its_feet(&self, layer: &LayerSummary, cover: Cover) -> bool {
        layer.sort == Sort::Props
            && cover.covered > 0
            && self.has_layer(|other, it| it.is_walls() && other.counts.len() == 1)
    }

    /// What speaks against a layer whose name makes all of it ladders or hazards.
    fn against_kind(&self, index: usize, layer: &LayerSummary, kind: Tile) -> Option<Finding> {
        let tiles = self.tile_layer(index)?;
        let reason = if kind == Tile::EMPTY.with_tags(LADDER) && self.view() == View::Above {
            "the level is seen from above, where stairs and ladders are walked over"
        } else if layer.visible && self.evidence.is_mostly_outlined(tiles, kind) {
            "objects of that kind are drawn over most of it, and leave out the rest"
        } else {
            return None;
        };
        Some((Meaning::Art, self.cover_of(index, |_| true), reason))
    }

    /// Whether a layer with no telling name blocks only by drawn shapes, where another has walls without.
    fn has_only_stray_shapes(&self, layer: &LayerSummary) -> bool {
        let is_unshaped_walls = |(other, it): (&LayerSummary, &Decision)| {
            it.is_walls() && !other.is_of_objects() && other.plain > other.shaped
        };
        layer.sort == Sort::Unknown
            && layer.walls == 0
            && layer.shaped > 0
            && self.layers.iter().zip(self.decisions).any(is_unshaped_walls)
    }

    /// Whether the spawn lies on a tile of a layer that says that it is a wall.
    fn walls_in_the_spawn(&self, index: usize, layer: &LayerSummary) -> bool {
        let (Some(tiles), true) = (self.tile_layer(index), layer.walls > 0) else { return false };
        let kind_at = |spawn: Aabb| {
            let id = tiles.tile(tiles.layout.cell_at(spawn.center)?).id()?;
            self.info_of(tiles, id).filter(|info| info.outlines.is_empty())?.collision
        };
        // A spawn that is a point is often put on the floor's upper edge.
        let above =
            |spawn: Aabb| spawn.at(spawn.center - Vec2::new(0.0, tiles.layout.tile_size().y));
        self.evidence
            .spawn()
            .is_some_and(|it| [it, above(it)].map(kind_at) == [Some(Tile::SOLID); 2])
    }

    /// What speaks against a layer that is taken as walls.
    fn against_walls(&self, index: usize, layer: &LayerSummary) -> Option<Finding> {
        let has_other_walls = || {
            let mut all = self.layers.iter().zip(self.decisions);
            all.any(|(other, it)| it.is_walls() && !other.is_named_for_platforms)
        };
        let has_marked_walls = || {
            let mut all = self.layers.iter().zip(self.decisions);
            all.any(|(other, it)| !it.is_left_out() && !other.is_of_objects() && other.walls > 0)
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
        let is_art = layer.role == Some(Role::Art)
            && (layer.sort != Sort::Collision || layer.walls > layer.plain);
        if is_art && layer.plain > 0 && 5 * layer.walls > layer.plain {
            let cover = self.cover_of(index, |kind| kind.is_none());
            return Some((Meaning::Marked, cover, "only some of its tiles say that they block"));
        }
        if layer.is_of_objects()
            && (1..layer.walls).contains(&layer.plain)
            && self.has_other_flags_than_walls(index)
        {
            let cover = self.cover_of(index, |kind| kind.is_none());
            return Some((Meaning::Marked, cover, "only some of its objects say that they block"));
        }
        let (instead, reason) = if layer.solid_mark.is_some() {
            return None;
        } else if layer.sort == Sort::Collision {
            if !layer.is_named_for_platforms || !has_other_walls() {
                return None;
            }
            (Tile::ONE_WAY.into(), "it is named for platforms, and another layer has the walls")
        } else if layer.is_named_for_platforms && has_other_walls() && self.is_thin(index) {
            (Tile::ONE_WAY.into(), "it has thin platforms, and another layer has the walls")
        } else if !layer.is_of_objects() && self.has_drawn_walls() {
            (Meaning::Art, "only its name speaks for it, and the game draws its walls as objects")
        } else if layer.is_of_objects() && layer.sort != Sort::Walls && has_marked_walls() {
            (Meaning::Art, "only its name speaks for it, and the game marks the tiles that block")
        } else if self.evidence.spawn().is_some_and(holds_spawn) {
            (Meaning::Art, "the spawn is inside it")
        } else {
            return None;
        };
        Some((instead, self.cover_of(index, |_| true), reason))
    }

    /// What speaks for a layer that is left out, though some of it says what it is.
    fn for_marked_things(&self, index: usize, layer: &LayerSummary) -> Option<Finding> {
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
    fn for_walls(
        &self,
        index: usize,
        layer: &LayerSummary,
        decision: Decision,
    ) -> Option<&'static str> {
        if layer.is_of_objects() {
            return self.for_drawn_walls(index, layer, decision);
        }
        // Arcade and others give a tile a box of their own, unless a shape is drawn on it.
        let is_partly_shaped = decision.reading == Some(Reading::OwnWord)
            && matches!(layer.sort, Sort::Ground | Sort::Obstacles)
            && layer.walls == 0
            && layer.shaped > 0
            && 4 * layer.plain > layer.shaped;
        if is_partly_shaped && self.evidence.view_of(index) == View::Side {
            return Some("its name sounds solid, and only some of its tiles have a shape");
        }
        if !has_unmarked_tiles(layer, decision) {
            return None;
        }
        let is_side_view = self.has_platforms();
        let has_spawn_in_the_air = || {
            let spawn = self.evidence.spawn();
            is_side_view && spawn.is_some_and(|spawn| !self.evidence.has_floor_under(spawn.center))
        };
        let has_only_few_obstacles = || {
            let all = self.layers.iter().zip(self.decisions);
            let mut taken = all
                .filter(|(other, it)| {
                    !it.is_left_out() && (it.is_walls() || other.walls + other.shaped > 0)
                })
                .peekable();
            taken.peek().is_some()
                && taken.all(|(other, _)| {
                    other.sort == Sort::Obstacles
                        && !other.is_of_objects()
                        && 2 * other.plain < layer.plain
                })
        };
        // A line for a few blocks must not end the doubt about the floor that they stand on.
        let has_only_few_told_walls = || {
            self.has_layer(|other, _| other.told > 0)
                && !self.has_layer(|other, it| it.is_walls() || other.walls + other.shaped > 0)
                && (1..layer.plain / 2).contains(&self.evidence.wall_count())
        };
        let view = || self.evidence.view_of(index);
        match layer.sort {
            Sort::Walls | Sort::Obstacles => Some("its name sounds solid"),
            Sort::Ground | Sort::Unknown if has_spawn_in_the_air() && view() == View::Side => {
                Some("without it the spawn has nothing under it")
            }
            Sort::Ground if is_side_view && self.goes_by_names() && view() == View::Unclear => {
                Some("its name sounds solid")
            }
            Sort::Ground | Sort::Unknown
                if (has_only_few_obstacles() || has_only_few_told_walls())
                    && view() == View::Side =>
            {
                Some("it lies as a floor, and the level has only a few other walls")
            }
            Sort::Props
                if self.goes_by_names()
                    && (layer.visible || !self.layers.iter().any(|it| it.visible)) =>
            {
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
    ) -> Option<&'static str> {
        let is_open = matches!(decision.reading, None | Some(Reading::OwnWord | Reading::Told));
        if !is_open || layer.has_only_entities || layer.walls > 0 {
            return None;
        }
        match layer.sort {
            Sort::Walls | Sort::Obstacles | Sort::Ground => Some("its name sounds solid"),
            Sort::Props if !self.is_marked && self.has_mostly_bare_shapes(index) => {
                Some("it has shapes with no name, as walls are drawn")
            }
            Sort::Unknown
                if !self.is_marked && !layer.visible && layer.plain >= MIN_HIDDEN_WALLS =>
            {
                self.has_mostly_bare_shapes(index)
                    .then_some("it has hidden shapes with no name, as walls are drawn")
            }
            _ => None,
        }
    }

    /// Whether a layer of platforms, or one with no telling name, has nothing but bare strips that lie in the open.
    fn has_only_thin_shapes(&self, index: usize, layer: &LayerSummary) -> bool {
        let tile = self.evidence.grid.layout().tile_size();
        let is_thin = |object: &Object| {
            let size = object.entity.size;
            size.y <= tile.y / 2.0 && size.x >= tile.x
        };
        layer.is_of_objects()
            && (layer.sort == Sort::Unknown || layer.is_named_for_platforms)
            && self.has_mostly_bare_shapes(index)
            && self.objects(index).iter().all(is_thin)
            && !self.cover_of(index, |_| true).is_mostly_covered()
    }

    /// Whether some objects of a layer are walls by a property, and all the others have only other properties.
    fn has_other_flags_than_walls(&self, index: usize) -> bool {
        let objects = self.objects(index);
        let mut others =
            objects.iter().filter(|it| it.claim().kind().is_none() && it.told.is_none());
        objects.iter().any(|it| solid_mark(&it.properties) == Some(true))
            && others.all(|it| !it.properties.is_empty())
    }

    /// Whether all of a layer is at most one tile thick.
    fn is_thin(&self, index: usize) -> bool {
        let Some(layer) = self.tile_layer(index) else {
            let height = self.evidence.grid.layout().tile_size().y;
            return self.objects(index).iter().all(|object| object.entity.size.y <= height);
        };
        layer.painted().all(|(cell, _)| layer.tile(shifted(cell, [0, 1])) == ArtTile::NONE)
    }

    /// Whether most objects of a layer are shapes with no tile, name or class.
    pub(super) fn has_mostly_bare_shapes(&self, index: usize) -> bool {
        let is_bare = |object: &&Object| {
            matches!(object.body, Body::Figure(_))
                && object.name.is_empty()
                && object.class.is_empty()
        };
        let objects = self.objects(index);
        2 * objects.iter().filter(is_bare).count() > objects.len()
    }

    /// The cover of those tiles or objects of a layer whose own kind is wanted.
    pub(super) fn cover_of(&self, index: usize, is_wanted: impl Fn(Option<Tile>) -> bool) -> Cover {
        if let Some(layer) = self.tile_layer(index) {
            let kind = |tile: ArtTile| self.info_of(layer, tile.id()?)?.collision;
            return self.evidence.cover_of_tiles(layer, |tile| is_wanted(kind(tile)));
        }
        let tilesets = &self.evidence.document.tilesets;
        let kind = |object| own_kind_of_object(object, "", tilesets, None).0;
        self.evidence.cover_of_objects(self.objects(index).iter().filter(|it| is_wanted(kind(it))))
    }

    pub(super) fn tile_layer(&self, index: usize) -> Option<&Layer> {
        self.evidence.document.layers.get(index)
    }

    pub(super) fn objects(&self, index: usize) -> &[Object] {
        let document = self.evidence.document;
        let layer: &ObjectLayer = &document.object_layers[index - document.layers.len()];
        &layer.objects
    }

    pub(super) fn info_of(&self, layer: &Layer, id: u32) -> Option<&TileInfo> {
        layer.tileset_of(&self.evidence.document.tilesets, id)?.tiles.get(&id)
    }
}

fn sounds_deadly(layer: &LayerSummary) -> bool {
    layer.sort == Sort::Unknown
        && layer.goes_by_name()
        && !layer.has_parallax
        && kind_that_name_suggests(&layer.name) == Some(Tile::DEATH)
}

/// Whether a box holds all of another.
fn is_box_around(outer: Aabb, inner: Aabb) -> bool {
    let [low, high] = [inner.min() - outer.min(), outer.max() - inner.max()];
    low.x.min(low.y).min(high.x).min(high.y) > 0.0
}
