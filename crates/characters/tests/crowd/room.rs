//! Whether a body that a lift has crushed or scraped off really had no room.

use tilehit::Vec2;
use tilehit::bodies::{Bodies, Body, BodyId, Role};
use tilehit::sweep::{Contact, Response};

use super::Crowd;
use crate::support::oracle::slack;

/// A push follows slopes of up to 2 in 1. Near that limit, rounding decides.
const OPEN_SLOPE: f32 = 1.95;

impl Crowd {
    /// Whether there is no room for a body beyond some side of a lift that it was beyond before.
    pub(super) fn has_no_room(&self, before: &Bodies, id: BodyId, lift: BodyId) -> bool {
        let [was, lift_was] = [id, lift].map(|id| before.get(id).unwrap().aabb);
        let (now, by) = (self.aabb(id), self.aabb(lift));
        let margin = slack(&self.grid, now);
        let ways = [
            (was.max().y <= lift_was.min().y, [0.0, by.min().y - now.max().y - margin]),
            (was.min().y >= lift_was.max().y, [0.0, by.max().y - now.min().y + margin]),
            (was.max().x <= lift_was.min().x, [by.min().x - now.max().x - margin, 0.0]),
            (was.min().x >= lift_was.max().x, [by.max().x - now.min().x + margin, 0.0]),
        ];
        ways.into_iter()
            .any(|(was_beyond, way)| was_beyond && self.is_blocked(id, way.into(), lift))
    }

    /// Whether anything fixed stops a body going some way, by itself or through a row of others. A slope
    /// that the body has room to follow doesn't stop it.
    fn is_blocked(&self, id: BodyId, delta: Vec2, driver: BodyId) -> bool {
        let mut passed = vec![driver];
        loop {
            let respond = |other, _: &Body| (!passed.contains(&other)).then_some(Response::Stop);
            let space = self.bodies.space_of(&self.grid, id).unwrap().responding(&respond);
            let Some(contact) = space.sweep(self.aabb(id), delta, Response::Stop).contacts().next()
            else {
                return false;
            };
            let rest = delta * (1.0 - contact.time);
            let Some(other) = contact.body else {
                return !self.can_follow_slope(id, contact, rest, driver);
            };
            if self.bodies.get(other).unwrap().role == Role::Fixed
                || self.is_blocked(other, rest, driver)
            {
                return true;
            }
            passed.push(other);
        }
    }

    /// Whether a body can make the rest of its move along the slope that it has met, and meets nothing
    /// else on that way.
    fn can_follow_slope(&self, id: BodyId, slope: Contact, rest: Vec2, driver: BodyId) -> bool {
        let across = if rest.x == 0.0 { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        let (into, aside) = (-slope.normal.dot(rest), slope.normal.dot(across));
        if into >= rest.length() * aside.abs() * OPEN_SLOPE {
            return false;
        }
        let aabb = self.aabb(id).at(slope.position);
        let mut space = self.bodies.space_of(&self.grid, id).unwrap();
        if aabb.overlaps(self.aabb(driver)) {
            space = space.without(driver);
        }
        // The way is tried close to the slope and a little off it, so that rounding can't close it.
        let margin = slack(&self.grid, aabb).copysign(aside);
        [0.25, 1.0].into_iter().all(|share| {
            let way = rest + across * (into / aside * 1.001 + margin * share);
            space.sweep(aabb, way, Response::Stop).contacts().next().is_none()
        })
    }
}
