//! What a layer of an LDtk level remembers, so that generated art can follow its values.

use std::sync::Arc;

use tilehit::Cell;

use super::{CellRange, Layer, Level, shifted};
use crate::auto_rules::AutoRules;

/// The cells of a layer that are from one room. Only a stitched level's layers have several parts.
#[derive(Clone, Debug)]
pub(crate) struct LayerPart {
    /// The index of the room in its project.
    pub(crate) room: usize,
    /// The uid of the layer's definition.
    pub(crate) uid: i64,
    pub(crate) cells: CellRange,
    /// The layer is an IntGrid.
    pub(crate) has_values: bool,
    /// Only a generated layer has this.
    pub(crate) generator: Option<Generator>,
}

/// How the tiles of a part are made. The other layers are those of the same room.
#[derive(Clone, Debug)]
pub(crate) struct Generator {
    pub(crate) rules: Arc<AutoRules>,
    /// The uid of the layer of values.
    pub(crate) source: i64,
    /// The uid of a layer of tiles. No rule applies in a cell that is painted there.
    pub(crate) mask: Option<i64>,
}

impl LayerPart {
    pub(crate) fn shifted(&self, offset: [i32; 2]) -> Self {
        Self { cells: self.cells.shifted(offset), ..self.clone() }
    }

    /// What to add to a cell of the room to get the layer's.
    pub(crate) fn start(&self) -> [i32; 2] {
        self.cells.first.into()
    }

    /// A cell of the layer, as a cell of the room.
    pub(crate) fn in_room(&self, cell: Cell) -> Cell {
        shifted(cell, self.start().map(i32::saturating_neg))
    }
}

impl Layer {
    /// Whether its tiles come from rules that we can run.
    pub(crate) fn has_rules(&self) -> bool {
        self.parts.0.iter().any(|part| part.generator.is_some())
    }

    /// Whether it is an IntGrid.
    pub(crate) fn has_values(&self) -> bool {
        self.parts.0.first().is_some_and(|part| part.has_values)
    }

    /// Whether one of its cells is from a room that has this layer.
    pub(crate) fn has_part_at(&self, cell: Cell) -> bool {
        self.parts.0.iter().any(|part| part.cells.contains(cell))
    }
}

impl Level {
    /// Whether its markers follow each edit at once, as LDtk's values must, since art may depend on
    /// them. The markers of other formats follow on saving.
    pub(crate) fn has_live_markers(&self) -> bool {
        self.layers.iter().any(|layer| !layer.parts.0.is_empty())
    }
}
