//! What the decisions for all the layers show of a game: from where it is seen, and how it says what blocks.

use std::cell::OnceCell;

use tilehit::Tile;

use super::decision::Decision;
use super::doubts::Doubter;
use super::evidence::View;
use super::pattern::Pattern;
use super::summary::LayerSummary;
use crate::Layer;
use crate::import::collision::reading::Reading;
use crate::vocabulary::Sort;

/// The answers that take a pass over the grid. Each layer may ask for them, so they are kept.
#[derive(Default)]
pub(super) struct Known {
    view: OnceCell<View>,
    has_walls: OnceCell<bool>,
    wall_count: OnceCell<usize>,
    bottom_of_walls: OnceCell<f32>,
}

impl Doubter<'_> {
    pub(super) fn has_walls(&self) -> bool {
        *self.known.has_walls.get_or_init(|| self.evidence.has_walls())
    }

    pub(super) fn wall_count(&self) -> usize {
        *self.known.wall_count.get_or_init(|| self.evidence.wall_count())
    }

    pub(super) fn pattern_of(&self, layer: &Layer) -> Pattern {
        let bottom = self.known.bottom_of_walls.get_or_init(|| self.evidence.bottom_of_walls());
        Pattern::of(layer, self.evidence, *bottom)
    }

    /// From where the level as a whole is seen.
    pub(super) fn view(&self) -> View {
        *self.known.view.get_or_init(|| {
            if self.has_platforms() {
                return View::Side;
            }
            let mut has_solid_ground = false;
            for (index, (layer, decision)) in self.layers.iter().zip(self.decisions).enumerate() {
                if layer.sort != Sort::Ground || layer.is_of_objects() {
                    continue;
                }
                if decision.is_walls() {
                    has_solid_ground |= !decision.is_settled;
                } else if self.is_open_over_half_the_map(index) {
                    return View::Above;
                }
            }
            if has_solid_ground || self.evidence.has_floor_and_sky() {
                View::Side
            } else {
                View::Unclear
            }
        })
    }

    fn is_open_over_half_the_map(&self, index: usize) -> bool {
        let layer = &self.evidence.document.layers[index];
        let cover = self.evidence.cover_of_tiles(layer, |_| true);
        let is_open_enough = 2 * (cover.cells - cover.covered) >= layer.layout.cell_count();
        self.evidence.fills_the_map(index) || (is_open_enough && !layer.is_cropped)
    }

    /// Whether the level has ledges, or a layer that is named for platforms.
    pub(super) fn has_platforms(&self) -> bool {
        self.layers.iter().any(|layer| layer.ledges > 0 || layer.is_named_for_platforms)
    }

    /// Whether all of some layer of tiles blocks, though no layer is plainly for collision.
    pub(super) fn goes_by_names(&self) -> bool {
        !self.is_marked && self.has_layer(|layer, it| it.is_walls() && !layer.is_of_objects())
    }

    /// Whether some layer of objects is walls.
    pub(super) fn has_drawn_walls(&self) -> bool {
        self.has_layer(|layer, it| it.is_walls() && layer.is_of_objects())
    }

    /// Whether the user has made walls of a layer whose name we don't know as such.
    pub(super) fn has_told_walls(&self) -> bool {
        self.has_layer(|layer, it| it.is_walls() && it.is_settled && layer.sort == Sort::Unknown)
    }

    /// Whether all of some layer is deadly.
    pub(super) fn has_hazards(&self) -> bool {
        self.has_layer(|layer, it| it.reading == Some(Reading::All(Tile::DEATH)) && !layer.is_empty)
    }

    pub(super) fn has_layer(&self, is_wanted: impl Fn(&LayerSummary, Decision) -> bool) -> bool {
        self.layers.iter().zip(self.decisions).any(|(layer, &decision)| is_wanted(layer, decision))
    }
}
