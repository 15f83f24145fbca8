//! For each cell, whether there is anything but walls in it or in the eight cells around it.
//!
//! A tee notices stoppers 18 px away, and death tiles less far. So from anywhere in the middle
//! cell, these nine are all the cells that can act on it. After a move of under a tile, they hold
//! its whole path too.

use alloc::vec::Vec;

use tilehit::Vec2;
use tilehit::classic::TILE_SIZE;
use tilehit::ddnet::ids;

use crate::ddnet::Map;
use crate::ddnet::map::is_stopper;

/// A stopper or a door.
const STOPS: u8 = 1;
/// A busy cell or a death tile.
const ACTS: u8 = 2;
/// A death tile, a start line or a finish line, which act on a tee's corners.
const TOUCHES: u8 = 4;
/// A move this short stays within the nine cells, even after its samples are rounded.
const SHORT_MOVE: f32 = TILE_SIZE - 2.0;

#[derive(Clone, Debug, Default)]
pub(in crate::ddnet) struct Surroundings {
    cells: Vec<u8>,
    size: [u32; 2],
}

impl Surroundings {
    pub(super) fn new(map: &Map) -> Self {
        let layout = map.layers().layout();
        let [columns, rows] = layout.size().map(|side| side as usize);
        let mut cells = alloc::vec![0; layout.cell_count()];
        for cell in 0..cells.len() {
            let tiles = map.tiles(cell);
            let stops = is_stopper(tiles) || map.door_at(cell).is_some();
            let touches = [ids::DEATH, ids::START, ids::FINISH].iter().any(|&id| tiles.has(id));
            if !stops && !touches && !map.is_busy(cell) {
                continue;
            }
            let own = ACTS | (u8::from(stops) * STOPS) | (u8::from(touches) * TOUCHES);
            let around =
                |place: usize, count: usize| place.saturating_sub(1)..(place + 2).min(count);
            for row in around(cell / columns, rows) {
                cells[row * columns..][around(cell % columns, columns)]
                    .iter_mut()
                    .for_each(|near| *near |= own);
            }
        }
        Self { cells, size: layout.size() }
    }

    /// The flags for the cell of a point. Outside the map all are set, since anything may be near.
    #[inline(always)]
    fn at(&self, point: Vec2) -> u8 {
        let [column, row] = point.to_array().map(|part| part as i32 as u32 / TILE_SIZE as u32);
        let is_inside = column < self.size[0] && row < self.size[1];
        if is_inside { self.cells[(row * self.size[0] + column) as usize] } else { u8::MAX }
    }

    #[inline(always)]
    pub(in crate::ddnet) fn may_stop(&self, position: Vec2) -> bool {
        self.at(position) & STOPS != 0
    }

    #[inline(always)]
    pub(in crate::ddnet) fn may_touch(&self, position: Vec2) -> bool {
        self.at(position) & TOUCHES != 0
    }

    #[inline(always)]
    pub(in crate::ddnet) fn may_act(&self, trail: Vec2, seen: Vec2) -> bool {
        let is_short = (seen - trail).to_array().iter().all(|part| part.abs() < SHORT_MOVE);
        !is_short || self.at(seen) & ACTS != 0
    }
}
