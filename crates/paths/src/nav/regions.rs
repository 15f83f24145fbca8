//! Which corners are connected, so that a search needn't flood a level to learn that there is no way.

use alloc::vec::Vec;

use super::Nav;
use crate::plane::Rect;
use crate::stamp::Stamp;

const UNLABELLED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Regions {
    /// The state of the graph that the labels are of.
    stamp: Option<Stamp>,
    /// For each corner, its region.
    labels: Vec<u32>,
    /// For each region, a rectangle around its corners.
    bounds: Vec<Rect>,
    to_label: Vec<u32>,
    /// The regions that one place has a way into.
    connected: Vec<u32>,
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
        self.bounds.clear();
        for first in 0..nodes.len() as u32 {
            if self.labels[first as usize] != UNLABELLED {
                continue;
            }
            let (region, mut bounds) =
                (self.bounds.len() as u32, Rect::at(nav.graph.place_of(first)));
            self.labels[first as usize] = region;
            self.to_label.push(first);
            while let Some(id) = self.to_label.pop() {
                bounds = bounds.union(Rect::at(nav.graph.place_of(id)));
                for link in &nodes[id as usize].links {
                    if self.labels[link.to as usize] == UNLABELLED {
                        self.labels[link.to as usize] = region;
                        self.to_label.push(link.to);
                    }
                }
            }
            self.bounds.push(bounds);
        }
    }

    /// Notes the regions of those of some corners that are connected to a place. `has_leg` says whether the leg
    /// between that place and a corner is clear.
    pub(super) fn connect(&mut self, corners: &[u32], has_leg: impl Fn(u32) -> bool) {
        self.connected.clear();
        for &id in corners {
            if !self.is_connected(id) && has_leg(id) {
                self.connected.push(self.labels[id as usize]);
            }
        }
    }

    pub(super) fn is_connected(&self, id: u32) -> bool {
        self.connected.contains(&self.labels[id as usize])
    }

    /// A rectangle around all the connected corners, if there are any.
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.connected.iter().map(|&region| self.bounds[region as usize]).reduce(Rect::union)
    }
}
