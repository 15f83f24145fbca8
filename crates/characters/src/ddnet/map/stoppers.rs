//! Stoppers and doors, which bar directions.

use tilehit::Vec2;
use tilehit::ddnet::{Tiles, ids};

use super::{ARROWS, Map};
use crate::ddnet::switches::Switches;

/// How far ahead of a tee's centre the server looks for a stopper.
const FEELER: f32 = 18.0;

/// The directions in which a tee can't go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "each is its direction")]
pub struct Stops {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
}

impl Stops {
    /// A velocity without the parts that point in a barred direction.
    #[inline]
    pub(in crate::ddnet) fn restrain(self, velocity: Vec2) -> Vec2 {
        let [x, y] = velocity.into();
        let kept = |speed: f32, back: bool, forward: bool| {
            if back && speed < 0.0 || forward && speed > 0.0 { 0.0 } else { speed }
        };
        Vec2::new(kept(x, self.left, self.right), kept(y, self.up, self.down))
    }
}

pub(in crate::ddnet) fn is_stopper(tiles: &Tiles) -> bool {
    [tiles.game, tiles.front].iter().any(|id| (ids::STOP_ONE_WAY..=ids::STOP_ALL_WAYS).contains(id))
}

/// Whether a cell has a stopper that bars the direction `ARROWS[arrow]`. Only the kinds of stopper
/// with ids up to `last_kind` count.
fn bars(tiles: &Tiles, last_kind: u8, arrow: usize) -> bool {
    const MIRRORED: u8 = 2;
    const TURNED: u8 = 8;
    let both = [(tiles.game, tiles.game_flags), (tiles.front, tiles.front_flags)];
    both.into_iter().filter(|&(id, _)| id <= last_kind).any(|(id, flags)| {
        let turned = usize::from(flags & TURNED != 0);
        match id {
            ids::STOP_ONE_WAY => arrow == turned + if flags & MIRRORED == 0 { 2 } else { 0 },
            ids::STOP_TWO_WAYS => arrow % 2 == turned,
            _ => id == ids::STOP_ALL_WAYS,
        }
    })
}

impl Map {
    /// The directions in which stoppers and closed doors next to `position` bar the way. A one-way
    /// stopper also acts from the cell `middle`, which the tee is in.
    pub(in crate::ddnet) fn stops_around(
        &self,
        position: Vec2,
        middle: usize,
        switches: &Switches,
    ) -> Stops {
        let [up, right, down, left] = core::array::from_fn(|arrow| {
            let ahead = self.cell(position + ARROWS[arrow] * FEELER);
            bars(self.tiles(ahead), ids::STOP_ALL_WAYS, arrow)
                || bars(self.tiles(middle), ids::STOP_ONE_WAY, arrow)
                || self.door_at(ahead).is_some_and(|switch| switches.is_on(switch))
        });
        Stops { left, right, up, down }
    }

    /// The switch of the door that covers a cell.
    pub(in crate::ddnet) fn door_at(&self, cell: usize) -> Option<u8> {
        self.is_busy(cell).then(|| self.doors.get(&cell).copied()).flatten()
    }

    /// Follows each door to its first wall. Of several doors over a cell, the last counts.
    pub(super) fn lay_doors(&mut self) {
        for index in 0..self.things.doors.len() {
            let door = self.things.doors[index];
            for point in (0..door.length - 1).map(|step| door.hub + door.heading * step as f32) {
                if self.walls().check_point(point) {
                    break;
                }
                self.doors.insert(self.cell(point), door.switch);
                self.things.doors[index].end = point;
            }
        }
    }
}
