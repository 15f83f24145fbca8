//! The busy cells: those that can act on a tee, and the neighbours of stoppers and doors.
//!
//! A moving tee visits only the busy cells on its way. That is more than a shortcut: skipping a
//! cell doesn't reset the tiles that act once for each visit, so the set must be exactly the
//! server's.

use alloc::vec::Vec;

use tilehit::ddnet::Tiles;
use tilehit::ddnet::ids::{self, tele};

use super::Map;

impl Map {
    #[inline]
    pub(in crate::ddnet) fn is_busy(&self, cell: usize) -> bool {
        self.busy[cell]
    }

    pub(super) fn busy_cells(&self) -> Vec<bool> {
        let count = self.layers.layout().cell_count();
        let width = self.grid.size()[0] as isize;
        let mut busy: Vec<_> = (0..count).map(|cell| acts(self.tiles(cell))).collect();
        self.doors.keys().for_each(|&cell| busy[cell] = true);

        // The server finds a neighbour by adding to the cell's number, so rows wrap round. It never
        // looks at cell 0 as a neighbour.
        let mut mark = |cell: usize, offset| {
            if let Some(neighbor) = busy.get_mut(cell.wrapping_add_signed(offset)) {
                *neighbor |= cell > 0;
            }
        };
        let in_front_by_turns = [-width, 1, width, -1];
        for &door in self.doors.keys() {
            in_front_by_turns.into_iter().for_each(|offset| mark(door, offset));
        }
        for cell in 0..count {
            let tiles = self.tiles(cell);
            for (id, flags) in [(tiles.game, tiles.game_flags), (tiles.front, tiles.front_flags)] {
                match id {
                    ids::STOP_ONE_WAY => tilehit::internal::quarter_turns(flags)
                        .into_iter()
                        .for_each(|turns| mark(cell, in_front_by_turns[turns])),
                    ids::STOP_TWO_WAYS | ids::STOP_ALL_WAYS => {
                        in_front_by_turns.into_iter().for_each(|offset| mark(cell, offset));
                    }
                    _ => {}
                }
            }
        }
        busy
    }
}

/// Whether any of a cell's own tiles makes it busy.
fn acts(tiles: &Tiles) -> bool {
    let acts_on_tees = |id| {
        matches!(id, ids::FREEZE..=ids::TELE_LASER_OFF | ids::LIVE_FREEZE_ON | ids::LIVE_FREEZE_OFF)
    };
    let takes_tees = matches!(
        tiles.tele,
        tele::STOPPING_ENTRY
            | tele::ENTRY
            | tele::CHECKPOINT
            | tele::TO_CHECKPOINT
            | tele::STOPPING_TO_CHECKPOINT
    );
    // The server treats these ids of the switch layer as empty.
    let has_switch = !matches!(tiles.switch, 0..=6 | 96 | 97 | 100..=107);
    acts_on_tees(tiles.game)
        || acts_on_tees(tiles.front)
        || takes_tees
        || has_switch
        || tiles.speedup_force != 0
        || tiles.tune != 0
}
