//! The places in a level that the tools can't change, and what the user is told about each.

use tilehit::Cell;
use tilehit_levels::Level;
use tilehit_levels::internal::{knows_its_rooms, quoted, rooms_with, rooms_with_layer_at};

/// Why the tools can't change something in a cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lock {
    /// The rooms with these names overlap there, and nothing says which of them an edit is for.
    Overlap([String; 2]),
    /// The layer with this index doesn't reach there.
    NoLayer(usize),
    /// The cell lies between the rooms of a world.
    NoRoom,
}

impl Lock {
    pub(crate) fn explanation(&self, level: &Level) -> String {
        match self {
            Self::Overlap([first, second]) => {
                let (first, second) = (quoted(first), quoted(second));
                format!("rooms {first} and {second} overlap there; open one alone to edit it")
            }
            Self::NoRoom => "no room of the world lies there".to_owned(),
            Self::NoLayer(index) => {
                format!("layer {} doesn't reach there", quoted(&level.layers[*index].name))
            }
        }
    }
}

/// What locks all of a cell of the grid.
#[inline]
pub(crate) fn on_cell(level: &Level, cell: Cell) -> Option<Lock> {
    if level.rooms().is_empty() {
        return None;
    }
    let mut rooms = rooms_with(level, cell);
    let Some(first) = rooms.next() else {
        return level.grid.layout().index_of(cell).map(|_| Lock::NoRoom);
    };
    Some(Lock::Overlap([first.name.clone(), rooms.next()?.name.clone()]))
}

/// What locks one of a layer's own cells. That is `None` if the layer doesn't line up with the grid.
pub(crate) fn on_layer(level: &Level, index: usize, own: Option<Cell>) -> Option<Lock> {
    let layout = level.layers[index].layout();
    let Some(own) = own.filter(|&own| layout.index_of(own).is_some()) else {
        return Some(Lock::NoLayer(index));
    };
    if !knows_its_rooms(level) {
        return None;
    }
    let mut rooms = rooms_with_layer_at(level, index, layout.cell_bounds(own));
    let Some(first) = rooms.next() else { return Some(Lock::NoLayer(index)) };
    Some(Lock::Overlap([first.name.clone(), rooms.next()?.name.clone()]))
}
