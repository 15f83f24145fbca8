//! How long it takes from each spot to a goal, worked out only as far as it is asked for.

use alloc::vec::Vec;

use super::Routes;
use crate::open_list::OpenList;
use crate::stamp::Stamp;

/// Dijkstra's search from the goal, which can be taken up again. Its answers don't depend on how far it has
/// got, so a follower needn't save it.
#[derive(Debug, Default)]
pub(super) struct Costs {
    /// The goal's id, and the state of the routes.
    aim: Option<(u32, Stamp)>,
    avoided: Avoided,
    /// By the spots' ids.
    entries: Vec<Entry>,
    touched: Vec<u32>,
    open: OpenList<u64>,
    /// How many more spots may be settled.
    work_left: u32,
}

/// The last few links that have failed a follower, each by the ids of its two spots.
pub(super) type Avoided = [Option<[u32; 2]>; 4];

#[derive(Clone, Copy, Debug)]
struct Entry {
    cost: u64,
    is_settled: bool,
}

const UNTOUCHED: Entry = Entry { cost: u64::MAX, is_settled: false };

impl Costs {
    /// `limit` is the most spots to settle.
    pub(super) fn aim(&mut self, routes: &Routes, goal: u32, avoided: Avoided, limit: u32) {
        if self.aim == Some((goal, routes.stamp)) && self.avoided == avoided {
            return;
        }
        (self.aim, self.avoided) = (Some((goal, routes.stamp)), avoided);
        for id in self.touched.drain(..) {
            self.entries[id as usize] = UNTOUCHED;
        }
        self.entries.resize(routes.spots.all.len(), UNTOUCHED);
        self.open.clear();
        self.work_left = limit;
        self.improve(goal, 0);
    }

    /// Drops what has been worked out, and keeps the memory.
    pub(super) fn forget(&mut self) {
        self.aim = None;
    }

    /// The cost of the way from a spot, if it has one.
    pub(super) fn from(&mut self, routes: &Routes, spot: u32) -> Option<u64> {
        while !self.entries[spot as usize].is_settled && self.work_left > 0 {
            let (cost, id) = self.open.pop()?;
            if self.entries[id as usize].is_settled {
                continue;
            }
            self.entries[id as usize].is_settled = true;
            self.work_left -= 1;
            for &(source, link_cost) in &routes.spots.get(id).sources {
                if !self.avoided.contains(&Some([source, id])) {
                    self.improve(source, cost + u64::from(link_cost));
                }
            }
        }
        self.below(spot, u64::MAX)
    }

    /// The cost from a spot, if that is below the cost which [`from`](Self::from) has given for another.
    pub(super) fn below(&self, spot: u32, limit: u64) -> Option<u64> {
        let Entry { cost, is_settled } = self.entries[spot as usize];
        (is_settled && cost < limit).then_some(cost)
    }

    fn improve(&mut self, id: u32, cost: u64) {
        let entry = &mut self.entries[id as usize];
        if cost < entry.cost {
            if entry.cost == u64::MAX {
                self.touched.push(id);
            }
            entry.cost = cost;
            self.open.push(cost, id);
        }
    }
}
