//! For each square of the map, the things of one list that can reach a tee in it.

use alloc::vec::Vec;

use tilehit::Vec2;

use crate::ddnet::Map;
use crate::ddnet::map::{List, PICKUP_RADIUS, Place, Watcher};
use crate::tee::SIZE;

/// The side of a square, in pixels.
const SIDE: f32 = 256.0;
/// A thing that reaches more squares than this goes into `everywhere` instead.
const MAX_SQUARES: usize = 256;
/// More than rounding can add to a thing's range, in pixels.
const ROUNDING: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(in crate::ddnet) struct Nearby {
    /// The last column and row. The squares at the border extend for ever.
    last: [usize; 2],
    /// Where each square's things start in `things`, and where the last one's end.
    starts: Vec<u32>,
    /// Each square's things, as indices into the map's list, lowest first.
    things: Vec<u32>,
    /// The things that every tee must look at: those that move, and those with a very long range.
    everywhere: Vec<u32>,
}

/// The place of each thing of a list, and how far from there it can act on a tee.
fn ranges(map: &Map, list: List) -> Vec<(Place, f32)> {
    let (things, settings) = (&map.things, &map.settings);
    let range = |watcher| match watcher {
        Watcher::Dragger { .. } => settings.dragger_range as f32,
        Watcher::Turret { .. } => settings.plasma_range as f32 + SIZE,
    };
    match list {
        List::Pickups => {
            things.pickups.iter().map(|pickup| (pickup.place, PICKUP_RADIUS)).collect()
        }
        List::FreezeRays => things
            .freeze_rays
            .iter()
            .map(|ray| (ray.place, ray.kind.length as f32 + SIZE))
            .collect(),
        List::Watchers => {
            things.watchers.iter().map(|thing| (thing.place, range(thing.kind))).collect()
        }
    }
}

impl Nearby {
    pub(super) fn new(map: &Map, list: List) -> Self {
        let last = (map.layers().layout().bounds().max() * (1.0 / SIDE)).to_array();
        let mut nearby = Self { last: last.map(|side| side as usize), ..Self::default() };
        let mut pairs = Vec::new();
        for (index, (place, range)) in (0..).zip(ranges(map, list)) {
            let Place::Fixed(center) = place else {
                nearby.everywhere.push(index);
                continue;
            };
            let reach = Vec2::from([range + ROUNDING; 2]);
            let [[left, top], [right, bottom]] =
                [center - reach, center + reach].map(|corner| nearby.square(corner));
            if (right - left + 1) * (bottom - top + 1) > MAX_SQUARES {
                nearby.everywhere.push(index);
                continue;
            }
            for row in top..=bottom {
                pairs.extend(
                    (left..=right).map(|column| (nearby.number([column, row]) as u32, index)),
                );
            }
        }
        pairs.sort_unstable();
        let squares = 0..=nearby.number(nearby.last) as u32 + 1;
        nearby.starts =
            squares.map(|square| pairs.partition_point(|pair| pair.0 < square) as u32).collect();
        nearby.things = pairs.into_iter().map(|(_, index)| index).collect();
        nearby
    }

    #[inline(always)]
    fn square(&self, point: Vec2) -> [usize; 2] {
        let whole = point.to_array().map(|part| (part as i32).max(0) as usize / SIDE as usize);
        [0, 1].map(|axis| whole[axis].min(self.last[axis]))
    }

    #[inline(always)]
    fn number(&self, [column, row]: [usize; 2]) -> usize {
        row * (self.last[0] + 1) + column
    }

    /// The lowest index from `first` on of a thing that may reach a tee at `point`.
    #[inline(always)]
    pub(in crate::ddnet) fn next(&self, point: Vec2, first: usize) -> Option<usize> {
        let square = self.number(self.square(point));
        let [start, end] = [square, square + 1].map(|square| self.starts[square] as usize);
        if start == end && self.everywhere.is_empty() {
            return None;
        }
        let next_in = |list: &[u32]| {
            list.get(list.partition_point(|&index| (index as usize) < first)).copied()
        };
        let both = [next_in(&self.things[start..end]), next_in(&self.everywhere)];
        both.into_iter().flatten().min().map(|index| index as usize)
    }
}
