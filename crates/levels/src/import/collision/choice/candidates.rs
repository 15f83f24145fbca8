//! For a level with no wall, ranks the things that could be its walls.

use std::cmp::Reverse;

use tilehit::Tile;

use super::by_shape::has_unmarked_tiles;
use super::decision::Decision;
use super::doubts::Doubter;
use super::evidence::View;
use super::summary::LayerSummary;
use crate::import::Body;
use crate::import::collision::reading::Reading;
use crate::vocabulary::{Sort, is_walked_on_name};
use crate::{Doubt, Meaning, Role, Topic};

/// Fewer tile objects than this are things that stand about, and not a level's walls.
const MIN_TILE_OBJECTS: usize = 8;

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
    OtherObjects,
}

/// What to tell the user of a level that has no wall.
pub(in crate::import::collision) enum MissingWalls {
    /// The level doesn't open. The doubt is about the likeliest walls, if anything could be them.
    Refused(Option<Doubt>),
    /// The level has a place for its walls, and may be a room that needs none, so it opens.
    Doubted(Doubt),
    /// The user's rules make nothing of the painted tiles.
    ByRules,
}

/// A layer, a class or a property that could be the walls.
struct Candidate {
    rank: Rank,
    topic: Topic,
    cells: usize,
    /// Whether it could be the walls even of a level that has another layer for those.
    is_likely: bool,
}

impl Doubter<'_> {
    /// The layer, class or property that is likeliest to be the level's walls.
    pub(super) fn likeliest_candidate(&self) -> Option<Doubt> {
        let likeliest = self.candidates().into_iter().next()?;
        Some(as_walls(likeliest.topic, likeliest.cells))
    }

    /// The likeliest candidate that is neither scenery nor a floor that is seen from above.
    pub(super) fn likely_candidate(&self) -> Option<Doubt> {
        let likeliest = self.candidates().into_iter().find(|it| it.is_likely)?;
        let mut doubt = as_walls(likeliest.topic, likeliest.cells);
        if likeliest.rank == Rank::PaintedThroughout {
            doubt.reason += " (if the game goes by ids, write a rule such as `rule = [{ ids = \"1-12,40\", tile = \"solid\" }]`)";
        }
        Some(doubt)
    }

    /// The commonest value of a chosen IntGrid that is open only by its name, as `Grass` is beside a
    /// value for walls.
    pub(super) fn open_value_as_walls(&self) -> Option<MissingWalls> {
        let mut found = Vec::new();
        for (index, layer) in self.evidence.document.layers.iter().enumerate() {
            let reading = self.decisions[index].reading;
            let may_block = matches!(reading, Some(Reading::WALLS | Reading::OwnWord))
                || self.decisions[index].is_waiting;
            if layer.role != Role::Values || !may_block || self.layers[index].sort.is_no_wall() {
                continue;
            }
            for (&id, &cells) in &self.layers[index].counts {
                let Some(info) = self.info_of(layer, id) else { continue };
                let is_open = info.collision == Some(Tile::EMPTY) && !info.is_told.0;
                if is_open && info.names.first().is_some_and(|name| is_walked_on_name(name)) {
                    found.push((cells, index, id));
                }
            }
        }
        let (cells, index, id) = found.into_iter().max()?;
        let doubt = as_walls(self.topic_of_value(index, id), cells);
        match self.evidence.view_of(index) {
            View::Side => Some(MissingWalls::Refused(Some(doubt))),
            View::Unclear if self.decisions[index].is_walls() => Some(MissingWalls::Doubted(doubt)),
            View::Unclear | View::Above => None,
        }
    }

    /// The layers, classes and properties that could be the level's walls, the likeliest first.
    fn candidates(&self) -> Vec<Candidate> {
        let mut ranked = Vec::new();
        for (index, (layer, &decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            if let Some(rank) = self.rank_as_walls(index, layer, decision) {
                let cells = self.cover_of(index, |kind| kind.is_none()).cells;
                let is_likely = match rank {
                    Rank::WalkedOver | Rank::Scenery => false,
                    Rank::PaintedThroughout => layer.is_patchwork && layer.sort == Sort::Unknown,
                    _ => true,
                };
                ranked.push(Candidate { rank, topic: layer.topic.clone(), cells, is_likely });
            }
        }
        // A level with no such layer needs no walls, whatever words its tiles have, unless the user has
        // said that it goes by those.
        let awaits_marks = self.has_layer(|_, it| it.is_settled && it.meaning() == Meaning::Marked);
        if !ranked.is_empty() || awaits_marks {
            for (topic, cells) in self.words_that_could_be_walls() {
                ranked.push(Candidate { rank: Rank::WordOfTiles, topic, cells, is_likely: true });
            }
        }
        ranked.sort_by_key(|it| (it.rank, Reverse(it.cells)));
        ranked
    }

    /// Whether a layer has a long shape or many tile objects that say nothing, as one of walls does.
    fn has_objects_like_walls(&self, index: usize) -> bool {
        let tile = self.evidence.grid.layout().tile_size();
        let mut pictures = 0;
        for object in self.objects(index) {
            let name = if object.class.is_empty() { &object.name } else { &object.class };
            let says_nothing = object.told.is_none() && object.claim().kind().is_none();
            if !says_nothing || object.entity.kind.is_spawn() || Sort::of(name).is_no_wall() {
                continue;
            }
            match object.body {
                Body::Figure(_) if object.entity.size.x >= 3.0 * tile.x => return true,
                Body::Tile { .. } => pictures += 1,
                Body::Figure(_) | Body::Nothing => {}
            }
        }
        pictures >= MIN_TILE_OBJECTS
    }

    /// `None` for a layer that can't be the walls.
    fn rank_as_walls(
        &self,
        index: usize,
        layer: &LayerSummary,
        decision: Decision,
    ) -> Option<Rank> {
        if layer.is_of_objects() {
            let is_open = matches!(decision.reading, None | Some(Reading::OwnWord | Reading::Told))
                && !decision.is_settled
                && layer.solid_mark.is_none();
            if !is_open || layer.plain == 0 || layer.has_only_entities || layer.sort.is_no_wall() {
                return None;
            }
            if self.has_mostly_bare_shapes(index) {
                return Some(Rank::BareShapes);
            }
            return self.has_objects_like_walls(index).then_some(Rank::OtherObjects);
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

fn as_walls(topic: Topic, cells: usize) -> Doubt {
    let reason = "nothing else in the level is a wall".to_owned();
    Doubt { topic, cells, taken: Meaning::Art, instead: Meaning::SOLID, reason }
}
