//! For each cell, whether there is anything but walls in it or in the eight around it.
//!
//! A tee feels stoppers 18 px away and death tiles less far, so these are all the cells that it can
//! feel from anywhere in the middle one. After a move of under a tile, they hold its path too.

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
/// A death tile or a line of the race, which a tee's corners feel.
const TOUCHES: u8 = 4;
/// Short enough that no sample is rounded to a tile away.
const SHORT_MOVE: f32 = TILE_SIZE - 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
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

    /// Outside the map, there may be anything.
    #[inline(always)]
    fn at(&self, point: Vec2) -> u8 {
        let [column, row] = point.to_array().map(|part| part as i32 as u32 / TILE_SIZE as u32);
        let is_inside = column < self.size[0] && row < self.size[1];
        if is_inside { self.cells[(row * self.size[0] + column) as usize] } else { u8::MAX }
    }

    #[inline(always)]
    pub(super) fn may_stop(&self, position: Vec2) -> bool {
        self.at(position) & STOPS != 0
    }

    #[inline(always)]
    pub(super) fn may_touch(&self, position: Vec2) -> bool {
        self.at(position) & TOUCHES != 0
    }

    #[inline(always)]
    pub(super) fn may_act(&self, trail: Vec2, seen: Vec2) -> bool {
        let is_short = (seen - trail).to_array().iter().all(|part| part.abs() < SHORT_MOVE);
        !is_short || self.at(seen) & ACTS != 0
    }
}
