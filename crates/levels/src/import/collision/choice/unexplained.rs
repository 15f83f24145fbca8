//! The doubts about layers whose name says nothing that we know. No list has every word of every
//! language, so these go by how a layer's tiles or shapes lie.

use tilehit::{Aabb, Tile};

use super::by_shape::has_unmarked_tiles;
use super::decision::Decision;
use super::doubts::{Doubter, Finding};
use super::evidence::View;
use super::summary::LayerSummary;
use crate::import::Body;
use crate::import::collision::reading::Reading;
use crate::names::is_same_name;
use crate::vocabulary::{Sort, is_default_layer_name, is_scenery_name};
use crate::{LADDER, Meaning, Role};

/// Ladders, ledges and hazards are painted with a few tiles, and scenery with many.
const MAX_TILES_OF_A_KIND: usize = 5;

const LIKE_HAZARDS: &str = "its tiles lie in rows on the floor, as spikes and lava do";
pub(super) const LIKE_LEDGES: &str = "its tiles hang in thin rows, as ledges do";

impl Doubter<'_> {
    /// What a layer that is left out may be, if nothing has explained it.
    pub(super) fn about_unexplained(
        &self,
        index: usize,
        layer: &LayerSummary,
        decision: Decision,
    ) -> Option<Finding> {
        if layer.sort != Sort::Unknown || !decision.is_left_out() || layer.has_parallax {
            return None;
        }
        if layer.is_of_objects() {
            self.about_unexplained_shapes(index, layer)
        } else if has_unmarked_tiles(layer, decision) && !self.has_drawn_walls() {
            self.about_unexplained_tiles(index, layer)
        } else {
            None
        }
    }

    fn about_unexplained_tiles(&self, index: usize, layer: &LayerSummary) -> Option<Finding> {
        if self.evidence.fills_the_map(index) || is_scenery_name(&layer.name) {
            return None;
        }
        // An author who names the layers that the game reads has left this one as art.
        if is_default_layer_name(&layer.name) && !self.has_told_walls() {
            return None;
        }
        let tiles = self.tile_layer(index)?;
        let pattern = self.pattern_of(tiles);
        if !pattern.is_apart_from_walls() {
            return None;
        }
        let may_be_of_a_kind =
            layer.counts.len() <= MAX_TILES_OF_A_KIND && self.view() == View::Side;
        let ladder = Tile::EMPTY.with_tags(LADDER);
        // Beside a layer for collision, only values and not pictures would make more walls.
        let may_block = self.goes_by_names() || layer.role == Some(Role::Values);
        // If the level is known to be seen from above, another layer is its floor.
        let is_the_floor = || {
            self.evidence.has_spawn_on(tiles)
                || (self.view() != View::Above && self.evidence.is_walled_in(tiles))
        };
        let (instead, reason) = if may_be_of_a_kind && pattern.is_like_ladders() {
            (ladder.into(), "its tiles stand in narrow columns, as ladders do")
        } else if may_be_of_a_kind && pattern.is_like_hazards() && !self.has_hazards() {
            (Tile::DEATH.into(), LIKE_HAZARDS)
        } else if may_be_of_a_kind && pattern.is_like_ledges() && pattern.is_built() {
            (Tile::ONE_WAY.into(), LIKE_LEDGES)
        } else if may_block && pattern.is_built() && !is_the_floor() {
            (Meaning::SOLID, "its tiles are joined as walls are, and nothing says what they are")
        } else {
            return None;
        };
        Some((instead, pattern.cover(), reason))
    }

    fn about_unexplained_shapes(&self, index: usize, layer: &LayerSummary) -> Option<Finding> {
        if layer.has_only_entities {
            return None;
        }
        let (mut shapes, mut pictures) = (Vec::new(), Vec::new());
        for object in self.objects(index) {
            match object.body {
                Body::Figure(_) => shapes.push(object.entity.aabb()),
                Body::Tile { .. } => pictures.push(object.entity.aabb()),
                Body::Nothing => {}
            }
        }
        let (instead, reason) = if self.has_mostly_bare_shapes(index) {
            self.meaning_of_bare_shapes(index, &shapes)?
        } else if shapes.is_empty()
            && self.are_like_spikes(pictures)
            && !is_scenery_name(&layer.name)
        {
            (Tile::DEATH.into(), LIKE_HAZARDS)
        } else {
            return None;
        };
        let cover = self.cover_of(index, |_| true);
        (!cover.is_mostly_covered()).then_some((instead, cover, reason))
    }

    fn meaning_of_bare_shapes(
        &self,
        index: usize,
        boxes: &[Aabb],
    ) -> Option<(Meaning, &'static str)> {
        let layout = self.evidence.grid.layout();
        let tile = layout.tile_size();
        // The places of enemies and pickups are small, and a room or a camera's bounds fill much of the map.
        let is_long = |it: &Aabb| it.size.x >= 3.0 * tile.x || it.size.y >= 3.0 * tile.y;
        if !boxes.iter().any(is_long) {
            return None;
        }
        let cells = self.cover_of(index, |_| true).cells;
        if 2 * cells > layout.cell_count() {
            return None;
        }
        let may_block = !self.is_marked && self.has_drawn_walls();
        let lies_flat = |it: &Aabb| it.size.x >= it.size.y && self.evidence.lies_low(*it);
        let may_be_from_the_side = || match self.view() {
            View::Side => true,
            View::Unclear => boxes.len() >= 3,
            View::Above => false,
        };
        let are_varied = boxes.len() >= 3 && boxes.iter().any(|it| it.size != boxes[0].size);
        if may_block && cells > self.wall_count() {
            Some((
                Meaning::SOLID,
                "it has shapes with no name, which are larger than all the walls",
            ))
        } else if boxes.iter().all(lies_flat) && may_be_from_the_side() && !self.has_hazards() {
            let reason = "its shapes lie flat on the floor or at the bottom, as spikes and pits do";
            Some((Tile::DEATH.into(), reason))
        } else if may_block && are_varied {
            Some((Meaning::SOLID, "it has shapes with no name, as walls are drawn"))
        } else {
            None
        }
    }

    /// Whether some tile objects lie on the floor, and most of them touch the next one in their row.
    fn are_like_spikes(&self, mut boxes: Vec<Aabb>) -> bool {
        boxes.sort_by(|a, b| {
            a.center.y.total_cmp(&b.center.y).then(a.center.x.total_cmp(&b.center.x))
        });
        let touch = |pair: &&[Aabb]| {
            pair[0].center.y == pair[1].center.y && pair[1].min().x <= pair[0].max().x + 1.0
        };
        let lying = || boxes.iter().filter(|&&it| self.evidence.lies_low(it)).count();
        boxes.len() >= 4
            && 3 * boxes.windows(2).filter(touch).count() >= boxes.len()
            && 3 * lying() >= 2 * boxes.len()
            && self.view() == View::Side
            && !self.has_hazards()
    }

    /// What speaks for a layer that is left out, though another with its name and a number is taken.
    pub(super) fn about_numbered(&self, index: usize, layer: &LayerSummary) -> Option<Finding> {
        let is_sibling = |(other, it): &(&LayerSummary, &Decision)| {
            matches!(it.reading, Some(Reading::All(_)))
                && other.role == layer.role
                && other.name != layer.name
                && is_same_name(without_number(&other.name), without_number(&layer.name))
        };
        let (_, sibling) = self.layers.iter().zip(self.decisions).find(is_sibling)?;
        if is_default_layer_name(&layer.name) || layer.has_parallax {
            return None;
        }
        let cover = self.cover_of(index, |_| true);
        let reason = "its name differs only by a number from that of a layer that collides";
        (cover.covered < cover.cells).then_some((sibling.meaning(), cover, reason))
    }
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|letter: char| !letter.is_alphabetic())
}
