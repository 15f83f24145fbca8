//! The definition of a tick's senses: every pixel is stepped, and every tee and thing is looked
//! at. It is built only for the tests, which hold `fast/` to it.

use tilehit::classic::Classic;
use tilehit::{Aabb, Vec2};

use super::map::{List, move_box_by_steps};
use super::math::{Samples, quantize};
use super::state::State;
use super::tee_set::TeeSet;
use super::tick::Senses;
use super::{Hit, Line, Map, MovedBox};

pub(super) struct Plain;

impl Senses for Plain {
    fn trace(&self, map: &Map, line: Line, from: Vec2, to: Vec2) -> Option<Hit> {
        map.trace_by_steps(line, from, to)
    }

    fn move_box(&self, walls: &Classic, aabb: Aabb, velocity: Vec2, elasticity: Vec2) -> MovedBox {
        move_box_by_steps(walls, aabb, velocity, elasticity)
    }

    fn quantize(&self, place: Vec2, motion: Vec2) -> [Vec2; 2] {
        quantize(place, motion)
    }

    fn zone_at(&self, map: &Map, point: Vec2) -> u8 {
        map.zone_at(point)
    }

    fn may_be_stopped(&self, _: &Map, _: Vec2) -> bool {
        true
    }

    fn may_meet_tiles(&self, _: &Map, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn may_touch(&self, _: &Map, _: Vec2) -> bool {
        true
    }

    fn may_change_cell(&self, _: Vec2, _: Vec2) -> bool {
        true
    }

    fn next_in_other_cell(&self, _: &Map, _: &Samples, number: i32) -> i32 {
        number + 1
    }

    fn next_thing(&self, map: &Map, list: List, _: Vec2, first: usize) -> Option<usize> {
        let count = match list {
            List::Pickups => map.things.pickups.len(),
            List::FreezeRays => map.things.freeze_rays.len(),
            List::Watchers => map.things.watchers.len(),
        };
        (first < count).then_some(first)
    }

    fn others_near(&self, world: &State, id: usize, _: Vec2, _: f32) -> TeeSet {
        let mut others = world.living;
        others.set(id, false);
        others
    }

    fn note_place(&mut self, _: &State, _: usize) {}

    fn surely_clear(&self, _: Vec2, _: f32) -> i32 {
        0
    }
}
