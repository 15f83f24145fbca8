//! Runs the rules of one room's generated layer on that room's values.

use tilehit::Cell;

use super::{LayerCell, decal_at};
use crate::auto_rules::{AutoRules, RuleTile};
use crate::model::{CellRange, LayerPart, shifted};
use crate::{ArtTile, Decal, Layer};

/// No more tiles than this are made at a time. Reading refuses a layer that gets so many.
const MAX_TILES: usize = 1 << 22;

/// One part of a generated layer, with the layers that its rules read.
pub(crate) struct RoomArt<'a> {
    pub(crate) rules: &'a AutoRules,
    part: &'a LayerPart,
    source: Input<'a>,
    mask: Option<Input<'a>>,
}

/// A room's part of a layer that rules read.
struct Input<'a> {
    index: usize,
    layer: &'a Layer,
    part: &'a LayerPart,
}

impl<'a> Input<'a> {
    fn find(layers: &'a [Layer], room: usize, uid: i64) -> Option<Self> {
        layers.iter().enumerate().find_map(|(index, layer)| {
            let mut parts = layer.parts.0.iter();
            let part =
                parts.find(|it| (it.room, it.uid) == (room, uid) && it.generator.is_none())?;
            Some(Self { index, layer, part })
        })
    }

    /// The value in a cell of the room. `None` beyond the room.
    #[inline]
    fn value(&self, cell: Cell) -> Option<u32> {
        let own = shifted(cell, self.part.start());
        self.part.cells.contains(own).then(|| self.layer.tile(own).id().unwrap_or(0))
    }

    fn is_painted(&self, cell: Cell) -> bool {
        let own = shifted(cell, self.part.start());
        self.part.cells.contains(own)
            && (self.layer.tile(own) != ArtTile::NONE || self.layer.decals_in(own).next().is_some())
    }
}

impl<'a> RoomArt<'a> {
    /// `None` if the part has no rules, or the level lacks their layer of values.
    pub(crate) fn of(layers: &'a [Layer], part: &'a LayerPart) -> Option<Self> {
        let generator = part.generator.as_ref()?;
        let source = Input::find(layers, part.room, generator.source)?;
        let mask = generator.mask.and_then(|uid| Input::find(layers, part.room, uid));
        Some(Self { rules: &generator.rules, part, source, mask })
    }

    /// The generated layer's cell in the place of a cell of another layer, if the rules read that.
    pub(super) fn cell_that_reads(&self, (layer, cell): LayerCell) -> Option<Cell> {
        let mut inputs = [&self.source].into_iter().chain(&self.mask);
        let input = inputs.find(|it| it.index == layer && it.part.cells.contains(cell))?;
        Some(shifted(input.part.in_room(cell), self.part.start()))
    }

    /// The tiles that lie in some cells of the layer, from the back to the front.
    pub(crate) fn tiles_in(&self, window: CellRange) -> Vec<RuleTile> {
        let value_at = |cell| self.source.value(cell);
        let (mut tiles, mut of_cell) = (Vec::new(), Vec::new());
        for own in
            window.grown_by(self.rules.spread.reversed()).shared_with(self.part.cells).cells()
        {
            let (cell, step) = (self.part.in_room(own), window.step_from(own));
            if (step != [0; 2] && !self.rules.may_spread(cell, step, &value_at))
                || self.mask.as_ref().is_some_and(|mask| mask.is_painted(cell))
            {
                continue;
            }
            self.rules.run(cell, &value_at, &mut of_cell);
            tiles.extend(of_cell.drain(..).filter(|tile| window.contains(self.decal(tile).cell)));
            if tiles.len() > MAX_TILES {
                break;
            }
        }
        tiles.sort_unstable_by_key(|tile| tile.order);
        tiles
    }

    /// A tile as it lies in the layer.
    pub(crate) fn decal(&self, tile: &RuleTile) -> Decal {
        let side = self.rules.cell_size as f32;
        let decal = decal_at(tile.corner, side, tile.id, tile.order.flips, tile.opacity as f32);
        Decal { cell: shifted(decal.cell, self.part.start()), ..decal }
    }
}
