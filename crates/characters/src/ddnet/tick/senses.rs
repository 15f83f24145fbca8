//! The questions that a tick spends its time on, as a trait with a plain and a fast implementation.

use tilehit::classic::Classic;
use tilehit::{Aabb, Vec2};

use crate::ddnet::map::List;
use crate::ddnet::math::Samples;
use crate::ddnet::state::State;
use crate::ddnet::tee_set::TeeSet;
use crate::ddnet::{Hit, Line, Map, MovedBox};

/// A method that asks what "may" happen lets the rules skip work. It may answer yes too often, but
/// never no by mistake. The plain implementation always answers yes, and so skips nothing.
pub(in crate::ddnet) trait Senses {
    fn trace(&self, map: &Map, line: Line, from: Vec2, to: Vec2) -> Option<Hit>;

    fn move_box(&self, walls: &Classic, aabb: Aabb, velocity: Vec2, elasticity: Vec2) -> MovedBox;

    fn quantize(&self, place: Vec2, motion: Vec2) -> [Vec2; 2];

    fn zone_at(&self, map: &Map, point: Vec2) -> u8;

    /// Whether a stopper or a door may act on a tee at `position`.
    fn may_be_stopped(&self, map: &Map, position: Vec2) -> bool;

    /// Whether a tee that came from `trail` to `seen` may die there, or have met a busy cell.
    fn may_meet_tiles(&self, map: &Map, trail: Vec2, seen: Vec2) -> bool;

    /// Whether a tee at `seen` may touch a death tile, a start line or a finish line, or be outside
    /// the map.
    fn may_touch(&self, map: &Map, seen: Vec2) -> bool;

    /// Whether a sample from `trail` to `seen` may be in another cell than `seen`, by
    /// `Map::low_cell`.
    fn may_change_cell(&self, trail: Vec2, seen: Vec2) -> bool;

    /// The number of the first later sample that may be in another cell, or the count of samples if
    /// there is none.
    fn next_in_other_cell(&self, map: &Map, samples: &Samples, number: i32) -> i32;

    /// The lowest index from `first` on of a thing in `list` that may act on a tee at `seen`.
    fn next_thing(&self, map: &Map, list: List, seen: Vec2, first: usize) -> Option<usize>;

    /// The tees other than `id` whose `position` may be within `radius` of a point.
    fn others_near(&self, world: &State, id: usize, point: Vec2, radius: f32) -> TeeSet;

    /// Tells the senses that a tee's `position` may have changed, or that it has died.
    fn note_place(&mut self, world: &State, id: usize);

    /// How many of the next samples surely touch no tee, if `sample` is `clearance` px from
    /// touching one.
    fn surely_clear(&self, sample: Vec2, clearance: f32) -> i32;
}
