//! Finds the guesses that may be wrong. A doubt on a correct level teaches users to ignore them, so
//! each needs a reason, and none is raised about what the collision covers anyway.

use tilehit::Tile;

use super::by_shape::has_unmarked_tiles;
use super::decision::Decision;
use super::evidence::{Cover, Evidence, View};
use super::habits::Known;
use super::summary::LayerSummary;
use super::unexplained::LIKE_LEDGES;
use crate::import::collision::reading::Reading;
use crate::import::collision::stamps::own_kind_of_object;
use crate::import::{Body, Object, ObjectLayer};
use crate::vocabulary::{
    Sort, is_like_platform_name, is_passed_in_front_of, is_water_name, kind_that_name_suggests,
};
use crate::{ArtTile, Doubt, Layer, Meaning, Role, TileInfo};

/// A few hidden shapes with no name may be anything, such as a camera's bounds.
const MIN_HIDDEN_WALLS: usize = 10;

pub(super) const WATER_KILLS: &str = "water kills in many games that are seen from the side";

pub(super) struct Doubter<'a> {
    pub(super) layers: &'a [LayerSummary],
    pub(super) decisions: &'a [Decision],
    pub(super) evidence: Evidence<'a>,
    /// Some layer is plainly for collision, so the names of the others count for little.
    pub(super) is_marked: bool,
    pub(super) known: Known,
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
                let doubt = self.about_layer(index, layer, decision);
                doubts.extend(doubt.or_else(|| self.about_flag_among_walls(index)));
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
        let (instead, cover, reason) = if let Some(Reading::All(kind)) = decision.reading {
            self.against_whole_layer(index, layer, kind)?
        } else if let Some(finding) = self.against_marks(index, layer, decision) {
            finding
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
        } else if let Some(reason) = self.for_walls(index, layer, decision) {
            let cover = self.cover_of(index, |kind| kind.is_none());
            if self.is_only_art_of_walls(layer, cover) {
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
        if layer.sort != Sort::Props || self.view() != View::Side || !self.has_walls() {
            return None;
        }
        if is_water_name(&layer.name) {
            return Some((Tile::DEATH.into(), WATER_KILLS));
        }
        if is_like_platform_name(&layer.name)
            && self.pattern_of(self.tile_layer(index)?).is_like_ledges()
        {
            return Some((Tile::ONE_WAY.into(), LIKE_LEDGES));
        }
        None
    }

    /// Whether the collision that lies over a layer shows that the layer is only a picture.
    fn is_only_art_of_walls(&self, layer: &LayerSummary, cover: Cover) -> bool {
        // Where layers block by their names, two of them may well overlap.
        let sounds_solid = matches!(layer.sort, Sort::Walls | Sort::Obstacles);
        if sounds_solid && !layer.is_of_objects() && self.goes_by_names() && !self.has_drawn_walls()
        {
            return cover.covered == cover.cells;
        }
        let shows_all_walls = || cover.covered > 0 && 10 * cover.covered >= 9 * self.wall_count();
        cover.is_mostly_covered() || (self.is_marked && !layer.is_of_objects() && shows_all_walls())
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
                && (1..layer.plain / 2).contains(&self.wall_count())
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
                    && !self.is_harmless_prop(layer)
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

    /// Whether a layer such as `Houses` is only art. A game with a hidden layer of walls would have put
    /// its houses there, and the hero of a platformer passes in front of them.
    fn is_harmless_prop(&self, layer: &LayerSummary) -> bool {
        let is_shown = |other: &LayerSummary| other.visible || other.role == Some(Role::Values);
        let has_only_hidden_walls =
            layer.visible && !self.has_layer(|other, it| it.is_walls() && is_shown(other));
        (has_only_hidden_walls && !is_water_name(&layer.name) && self.has_walls())
            || (self.has_platforms() && is_passed_in_front_of(&layer.name))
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
        let is_in_the_air = |object: &Object| !self.evidence.lies_low(object.entity.aabb());
        layer.is_of_objects()
            && (layer.sort == Sort::Unknown || layer.is_named_for_platforms)
            && self.has_mostly_bare_shapes(index)
            && self.objects(index).iter().all(is_thin)
            && (layer.is_named_for_platforms || self.objects(index).iter().any(is_in_the_air))
            && !self.cover_of(index, |_| true).is_mostly_covered()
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
