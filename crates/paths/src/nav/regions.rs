//! Which corners are connected, so that a search needn't flood a level to learn that there is no way.

use alloc::vec::Vec;

use tilehit::Vec2;

use super::Nav;
use crate::stamp::Stamp;

const UNLABELLED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    /// The state of the graph that the labels are of.
    stamp: Option<Stamp>,
    /// For each corner, the lowest id among those that it is connected to.
    labels: Vec<u32>,
    to_label: Vec<u32>,
    /// The regions that the start has a way into.
    around_start: Vec<u32>,
}

impl Regions {
    pub(super) fn are_labelled(&self, nav: &Nav) -> bool {
        self.stamp == Some(nav.graph.stamp)
    }

    pub(super) fn label(&mut self, nav: &Nav) {
        if self.are_labelled(nav) {
            return;
        }
        let nodes = &nav.graph.nodes;
        self.stamp = Some(nav.graph.stamp);
        self.labels.clear();
        self.labels.resize(nodes.len(), UNLABELLED);
        for first in 0..nodes.len() as u32 {
            if self.labels[first as usize] != UNLABELLED {
                continue;
            }
            self.labels[first as usize] = first;
            self.to_label.push(first);
            while let Some(id) = self.to_label.pop() {
                for link in &nodes[id as usize].links {
                    if self.labels[link.to as usize] == UNLABELLED {
                        self.labels[link.to as usize] = first;
                        self.to_label.push(link.to);
                    }
                }
            }
        }
    }

    /// Notes the regions of the corners that a start has a clear leg to. `corners` are those to try.
    pub(super) fn start_at(&mut self, nav: &Nav, start: Vec2, corners: &[u32]) {
        self.around_start.clear();
        for &id in corners {
            if !self.has_way_to(id) && nav.walls.leg(start, nav.graph.place_of(id)).is_some() {
                self.around_start.push(self.labels[id as usize]);
            }
        }
    }

    /// Whether there is a way from the start to a corner.
    pub(super) fn has_way_to(&self, id: u32) -> bool {
        self.around_start.contains(&self.labels[id as usize])
    }

    /// Whether there is a way from the start to a place, whose last turn is at a given corner.
    pub(super) fn has_way_by(&self, nav: &Nav, id: u32, place: Vec2) -> bool {
        self.has_way_to(id) && nav.walls.leg(nav.graph.place_of(id), place).is_some()
    }
}
