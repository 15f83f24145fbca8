//! Where the exits of the teleporters and of the checkpoints are.

use alloc::vec::Vec;

use tilehit::Vec2;
use tilehit::ddnet::Layers;

use super::Map;

impl Map {
    pub(in crate::ddnet) fn exits(&self, number: u8) -> &[Vec2] {
        &self.exits[usize::from(number)]
    }

    pub(in crate::ddnet) fn checkpoint_exits(&self, number: u8) -> &[Vec2] {
        &self.checkpoint_exits[usize::from(number)]
    }
}

/// For each number, the centres of the cells with that tele tile. Number 0 has none.
pub(super) fn exits(layers: &Layers, id: u8) -> Vec<Vec<Vec2>> {
    let mut exits = alloc::vec![Vec::new(); 256];
    for (cell, tiles) in layers.painted() {
        if tiles.tele == id && tiles.tele_number != 0 {
            exits[usize::from(tiles.tele_number)].push(layers.layout().cell_bounds(cell).center);
        }
    }
    exits
}
