//! What speaks against a layer that is taken as collision.

use tilehit::{Aabb, Filter, Tile, Vec2};

use super::decision::Decision;
use super::doubts::{Doubter, Finding};
use super::evidence::View;
use super::summary::LayerSummary;
use crate::import::Object;
use crate::import::collision::reading::Reading;
use crate::model::shifted;
use crate::vocabulary::{Sort, solid_mark};
use crate::{ArtTile, LADDER, Meaning, Role};

impl Doubter<'_> {
    /// What speaks against a layer that is all of one kind.
    pub(super) fn against_whole_layer(
        &self,
        index: usize,
        layer: &LayerSummary,
        kind: Tile,
    ) -> Option<Finding> {
        if kind == Tile::SOLID {
            self.against_walls(index, layer)
        } else {
            self.against_kind(index, layer, kind)
        }
    }

    /// What speaks against a layer whose tiles and objects say for themselves what they are.
    pub(super) fn against_marks(
        &self,
        index: usize,
        layer: &LayerSummary,
        decision: Decision,
    ) -> Option<Finding> {
        if decision.reading != Some(Reading::OwnWord) {
            return None;
        }
        let reason = if self.walls_in_the_spawn(index, layer) {
            "the spawn is inside its walls"
        } else if self.has_only_stray_shapes(layer) {
            "only shapes on its tiles speak for it, and the walls go by a layer's name"
        } else {
            return None;
        };
        Some((Meaning::Art, self.cover_of(index, |kind| kind.is_some()), reason))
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
        let Some(tiles) = self.tile_layer(index) else { return false };
        if layer.walls == 0 || layer.has_several_values() {
            return false;
        }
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
        } else if !layer.has_several_values() && self.evidence.spawn().is_some_and(holds_spawn) {
            (Meaning::Art, "the spawn is inside it")
        } else {
            return None;
        };
        Some((instead, self.cover_of(index, |_| true), reason))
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
}

/// Whether a box holds all of another.
fn is_box_around(outer: Aabb, inner: Aabb) -> bool {
    let [low, high] = [inner.min() - outer.min(), outer.max() - inner.max()];
    low.x.min(low.y).min(high.x).min(high.y) > 0.0
}
