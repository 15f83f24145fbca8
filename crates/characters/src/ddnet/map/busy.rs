//! The cells that tees visit. All others are skipped, which shows when tiles are latched.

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

        // The server adds to a cell's number, so rows wrap; and cell 0 is no one's neighbour.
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
                    ids::STOP_ONE_WAY => Tiles::turns(flags)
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
    // The server reads these as nothing.
    let has_switch = !matches!(tiles.switch, 0..=6 | 96 | 97 | 100..=107);
    acts_on_tees(tiles.game)
        || acts_on_tees(tiles.front)
        || takes_tees
        || has_switch
        || tiles.speedup_force != 0
        || tiles.tune != 0
}
