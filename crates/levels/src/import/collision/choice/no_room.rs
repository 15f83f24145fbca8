//! The doubt about a level whose walls leave no room to move. Some tile, value or object that is taken
//! as a wall is then only the backdrop.

use tilehit::{Shape, Tile};

use super::doubts::Doubter;
use crate::import::Object;
use crate::model::toml_text;
use crate::{Doubt, Layer, Meaning, Role, Topic};

/// A level has no room if at most one cell in this many is open.
const CELLS_FOR_EACH_OPEN_ONE: usize = 50;
/// A smaller level may well be one block of wall, as a piece that a game builds its levels from.
const MIN_CELLS: usize = 24;

const NO_ROOM: &str = "the level then has no room to move";

impl Doubter<'_> {
    /// Names what fills a level that has no room, or that has its spawn in the tile that fills most of it.
    pub(super) fn about_lack_of_room(&self) -> Option<Doubt> {
        if self.evidence.grid.layout().cell_count() < MIN_CELLS {
            return None;
        }
        let has_room = self.has_room();
        let mut doubts = Vec::new();
        for (index, (layer, decision)) in self.layers.iter().zip(self.decisions).enumerate() {
            let reads_walls = decision.is_walls() || decision.meaning() == Meaning::Marked;
            // A line for an IntGrid says nothing of its single values.
            let is_settled = decision.is_settled && !layer.has_several_values();
            if decision.is_left_out() || !reads_walls || is_settled {
                continue;
            }
            if let Some(tiles) = self.tile_layer(index) {
                doubts.extend(self.about_filler(index, tiles, has_room));
            } else if !has_room {
                doubts.extend(self.about_largest_object(index));
            }
        }
        doubts.into_iter().max_by_key(|doubt| doubt.cells)
    }

    /// Whether enough cells are open. In an ordinary level the first rows show that.
    fn has_room(&self) -> bool {
        let grid = self.evidence.grid;
        let too_few = grid.layout().cell_count() / CELLS_FOR_EACH_OPEN_ONE;
        let mut open = grid.tiles_with_stand_ins().filter(|(_, tile)| tile.shape() != Shape::Full);
        open.nth(too_few).is_some()
    }

    /// The doubt about the likeliest backdrop among the tiles or the values of a layer that block.
    fn about_filler(&self, index: usize, layer: &Layer, has_room: bool) -> Option<Doubt> {
        let (summary, decision) = (&self.layers[index], self.decisions[index]);
        let all_cells = layer.layout.cell_count();
        // An infinite map ends where its tiles do, so one platform fills it.
        if layer.is_cropped || 2 * (summary.plain + summary.walls + summary.shaped) <= all_cells {
            return None;
        }
        let blocks = |id: u32| match self.info_of(layer, id) {
            Some(info) if info.is_told.0 => false,
            Some(info) if info.collision.is_some() => info.collision == Some(Tile::SOLID),
            _ => decision.is_walls(),
        };
        let blocking = summary.counts.iter().filter(|&(&id, _)| blocks(id));
        let (&commonest, &cells) = blocking.max_by_key(|&(_, cells)| cells)?;
        // A map that shows each tile once is a palette, and has no backdrop.
        if cells == 1 {
            return None;
        }
        let around_spawn = self.value_around_the_spawn(index).filter(|&id| blocks(id));
        let (filler, sign) = if !has_room {
            (around_spawn.unwrap_or(commonest), NO_ROOM)
        } else if around_spawn == Some(commonest) && 2 * cells > all_cells {
            (commonest, "the spawn is inside the tile that fills most of the level")
        } else {
            return None;
        };

        let mut doubt = Doubt {
            topic: summary.topic.clone(),
            cells: summary.counts.values().sum(),
            taken: decision.plain_meaning(),
            instead: Meaning::Art,
            reason: sign.to_owned(),
        };
        if summary.counts.len() == 1 {
            return Some(doubt);
        }
        if layer.role == Role::Values {
            let (topic, cells) = (self.topic_of_value(index, filler), summary.counts[&filler]);
            return Some(Doubt { topic, cells, taken: Meaning::SOLID, ..doubt });
        }
        if decision.is_walls() {
            doubt.reason += &format!(
                " (if tile {filler}, in {} cells, is only the backdrop, write the three lines `layers = [{}]`, \
                 `default = \"solid\"` and `rule = [{{ ids = \"{filler}\", tile = \"empty\" }}]`)",
                summary.counts[&filler],
                toml_text(&layer.name),
            );
        }
        Some(doubt)
    }

    /// The doubt about an object that lies over most of the level, as the bounds of a camera do.
    fn about_largest_object(&self, index: usize) -> Option<Doubt> {
        let (summary, decision) = (&self.layers[index], self.decisions[index]);
        let cells_of = |it: &Object| self.evidence.cover_of_objects([it].into_iter()).cells;
        let blocks = |it: &&Object| {
            it.told.is_none()
                && it.claim().kind().map_or(decision.is_walls(), |it| it == Tile::SOLID)
        };
        let largest = self.objects(index).iter().filter(blocks).max_by_key(|it| cells_of(it))?;
        let cells = cells_of(largest);
        if 2 * cells <= self.evidence.grid.layout().cell_count() {
            return None;
        }
        let name = if largest.name.is_empty() { &largest.class } else { &largest.name };
        let is_shared =
            |it: &Object| !std::ptr::eq(it, largest) && (it.name == *name || it.class == *name);
        let (topic, taken) = if name.is_empty() || self.objects(index).iter().any(is_shared) {
            (summary.topic.clone(), decision.plain_meaning())
        } else {
            (Topic::Class(name.clone()), Meaning::SOLID)
        };
        let reason = format!("{NO_ROOM}, since object {} lies over most of it", largest.number);
        Some(Doubt { topic, cells, taken, instead: Meaning::Art, reason })
    }
}
