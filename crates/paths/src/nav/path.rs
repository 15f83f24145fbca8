//! A path that has been found.

use alloc::vec::Vec;

use tilehit::Vec2;

use super::Nav;
use super::walls::Walls;
use crate::plane::distance;
use crate::stamp::Stamp;

/// The straight legs from a start to a goal. On each, a cast of the box misses.
#[derive(Debug, Default, PartialEq)]
pub struct Path {
    /// The start, and then the corners.
    places: Vec<Vec2>,
    stamp: Stamp,
}

tilehit::__clone_by_field!(Path { places, stamp });

impl Path {
    /// The length in pixels.
    pub fn length(&self) -> f32 {
        self.places.windows(2).map(|leg| distance(leg[0], leg[1])).sum::<f64>() as f32
    }

    /// Where each leg ends. The last is the goal.
    pub fn corners(
        &self,
    ) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone + '_ {
        self.places.iter().copied().skip(1)
    }

    /// Where the path ends: at the goal or, if that touches a wall so that no cast can end there, a float beside it.
    pub fn end(&self) -> Vec2 {
        self.places.last().copied().unwrap_or_default()
    }

    /// Whether the level has changed since the path was found.
    pub fn is_outdated(&self, nav: &Nav) -> bool {
        self.stamp != nav.graph.stamp
    }

    pub(super) fn begin(&mut self, nav: &Nav, start: Vec2) {
        self.places.clear();
        self.places.push(start);
        self.stamp = nav.graph.stamp;
    }

    /// Adds a straight leg. Returns whether the way was clear.
    pub(super) fn go_to(&mut self, walls: &Walls, from: Vec2, to: Vec2) -> bool {
        let Some(leg) = walls.leg(from, to) else { return false };
        for stop in leg.stops_after(from) {
            self.add(walls, stop);
        }
        if self.places.len() == 1 {
            self.places.push(to);
        }
        true
    }

    /// Adds a leg on which a cast is known to miss. The last corner goes if it lies on the way, and the box can
    /// do without it.
    pub(super) fn add(&mut self, walls: &Walls, next: Vec2) {
        if let [.., before, last] = self.places[..] {
            let detour = distance(before, last) + distance(last, next) - distance(before, next);
            if detour <= 2.0 * f64::from(walls.margin) && walls.cast(before, next).is_none() {
                self.places.pop();
            }
        }
        self.places.push(next);
    }
}
