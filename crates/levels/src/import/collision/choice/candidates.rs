//! For a level with no wall, ranks the things that could be its walls.

use std::cmp::Reverse;

use super::by_shape::has_unmarked_tiles;
use super::decision::Decision;
use super::doubts::Doubter;
use super::evidence::View;
use super::summary::LayerSummary;
use crate::vocabulary::Sort;
use crate::{Doubt, Meaning, Role};

/// What speaks for a candidate, from the likeliest to the least likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    BareShapes,
    WordOfTiles,
    HiddenOrValues,
    SeenFromTheSide,
    TellingName,
    Nothing,
    WalkedOver,
    Scenery,
    PaintedThroughout,
}

impl Doubter<'_> {
    /// The layers, classes and properties that could be the level's walls, the likeliest first.
    pub(super) fn candidates(&self) -> Vec<Doubt> {
        let mut ranked = Vec::new();
        for (index, (layer, &decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            if let Some(rank) = self.rank_as_walls(index, layer, decision) {
                let cells = self.cover_of(index, |kind| kind.is_none()).cells;
                ranked.push((rank, layer.topic.clone(), cells));
            }
        }
        // A level with no such layer needs no walls, whatever words its tiles have.
        if !ranked.is_empty() {
            for (topic, cells) in self.words_that_could_be_walls() {
                ranked.push((Rank::WordOfTiles, topic, cells));
            }
        }
        ranked.sort_by_key(|&(rank, _, cells)| (rank, Reverse(cells)));
        let doubt = |(_, topic, cells)| Doubt {
            topic,
            cells,
            taken: Meaning::Art,
            instead: Meaning::SOLID,
            reason: "nothing else in the level is a wall".to_owned(),
        };
        ranked.into_iter().map(doubt).collect()
    }

    /// `None` for a layer that can't be the walls.
    fn rank_as_walls(
        &self,
        index: usize,
        layer: &LayerSummary,
        decision: Decision,
    ) -> Option<Rank> {
        if layer.is_of_objects() {
            let is_open = decision.reading.is_none() && !decision.is_settled;
            let is_drawn =
                is_open && !layer.has_only_entities && self.has_mostly_bare_shapes(index);
            return (is_drawn && !layer.sort.is_no_wall()).then_some(Rank::BareShapes);
        }
        if !has_unmarked_tiles(layer, decision) || layer.sort == Sort::Things {
            return None;
        }
        // A layer that is painted throughout would leave no room to play in.
        if self
            .tile_layer(index)
            .is_some_and(|it| it.painted().count() >= it.layout.cell_count() && !it.is_cropped)
        {
            return Some(Rank::PaintedThroughout);
        }
        let is_from_above = self.view() == View::Above;
        Some(match (layer.sort, self.evidence.view_of(index)) {
            (Sort::Background | Sort::Decoration, _) => Rank::Scenery,
            (Sort::Ground, _) if is_from_above => Rank::WalkedOver,
            // On a floor that is seen from above, things lie on the walls as they do on the floor.
            (Sort::Props, _) if is_from_above && layer.visible => Rank::TellingName,
            (_, View::Above) => Rank::WalkedOver,
            _ if !layer.visible || layer.role == Some(Role::Values) => Rank::HiddenOrValues,
            (_, View::Side) if !is_from_above => Rank::SeenFromTheSide,
            (Sort::Ground | Sort::Props, _) => Rank::TellingName,
            _ => Rank::Nothing,
        })
    }
}
