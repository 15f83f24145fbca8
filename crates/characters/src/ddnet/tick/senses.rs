//! The questions that take a tick its time.

use tilehit::classic::Classic;
use tilehit::{Aabb, Vec2};

use crate::ddnet::math::Samples;
use crate::ddnet::state::State;
use crate::ddnet::tee_set::TeeSet;
use crate::ddnet::{Hit, Line, Map, MovedBox};

/// A list of the map's things.
#[derive(Clone, Copy, Debug)]
pub(in crate::ddnet) enum List {
    Pickups,
    FreezeRays,
    Watchers,
}

/// The definition says yes to every "may", and skips nothing.
pub(in crate::ddnet) trait Senses {
    fn trace(&self, map: &Map, line: Line, from: Vec2, to: Vec2) -> Option<Hit>;

    fn move_box(&self, walls: &Classic, aabb: Aabb, velocity: Vec2, elasticity: Vec2) -> MovedBox;

    fn quantize(&self, place: Vec2, motion: Vec2) -> [Vec2; 2];

    fn zone_at(&self, map: &Map, point: Vec2) -> u8;

    /// Whether a tee there may feel a stopper or a door.
    fn may_be_stopped(&self, map: &Map, position: Vec2) -> bool;

    /// Whether a tee that came from `trail` to `seen` may die there, or have met a busy cell.
    fn may_meet_tiles(&self, map: &Map, trail: Vec2, seen: Vec2) -> bool;

    /// Whether a tee there may touch a death tile or a line of the race, or be outside the map.
    fn may_touch(&self, map: &Map, seen: Vec2) -> bool;

    /// Whether a sample from `trail` to `seen` may be in another low cell than `seen`.
    fn may_change_cell(&self, trail: Vec2, seen: Vec2) -> bool;

    /// The first sample after this one that may be in another low cell, or the count.
    fn next_in_other_cell(&self, map: &Map, samples: &Samples, number: i32) -> i32;

    /// The first thing from the place `first` on in a list that may act on a tee there.
    fn next_thing(&self, map: &Map, list: List, seen: Vec2, first: usize) -> Option<usize>;

    /// The tees other than `id` whose `position` may be within `radius` of a point.
    fn others_near(&self, world: &State, id: usize, point: Vec2, radius: f32) -> TeeSet;

    /// A tee's `position` may have changed, or it has died.
    fn note_place(&mut self, world: &State, id: usize);

    /// How many samples after one that is `clearance` px from touching a tee surely touch none.
    fn surely_clear(&self, sample: Vec2, clearance: f32) -> i32;
}
