//! The [`Senses`] that a real tick runs with. They give the same bits as `plain.rs`, but look only
//! at the cells, tees and things that are near enough to matter. The map's tables are in
//! `map/fast/`.

mod crowd;
#[cfg(test)]
mod tests;

use crowd::Crowd;
use tilehit::classic::Classic;
use tilehit::{Aabb, Vec2};

use super::map::{List, move_box, trace};
use super::math::{self, Samples};
use super::state::State;
use super::tee_set::TeeSet;
use super::tick::{Senses, Tick};
use super::{Hit, Line, Map, MovedBox};
use tilehit::internal::try_quantize;

/// More than the roundings of one sample of a line, as a share of its coordinates.
const SAMPLE_ROUNDING: f32 = 8.0 * f32::EPSILON;

pub(super) fn tick(map: &Map, world: &mut State) {
    match world.players.len() {
        ..=1 => run::<0>(map, world),
        2..=crowd::LANES => run::<1>(map, world),
        _ => run::<{ crowd::MAX_GROUPS }>(map, world),
    }
}

#[inline(never)]
fn run<const GROUPS: usize>(map: &Map, world: &mut State) {
    let crowd = Crowd::<GROUPS>::of(world);
    Tick::run(map, world, Fast { crowd });
}

/// The fast senses for a world with `GROUPS` groups of 16 players. With no group, the world has at
/// most one player.
struct Fast<const GROUPS: usize> {
    crowd: Crowd<GROUPS>,
}

impl<const GROUPS: usize> Senses for Fast<GROUPS> {
    #[inline]
    fn trace(&self, map: &Map, line: Line, from: Vec2, to: Vec2) -> Option<Hit> {
        trace(map, line, from, to)
    }

    #[inline(always)]
    fn move_box(&self, walls: &Classic, aabb: Aabb, velocity: Vec2, elasticity: Vec2) -> MovedBox {
        move_box(walls, aabb, velocity, elasticity)
    }

    #[inline(always)]
    fn quantize(&self, place: Vec2, motion: Vec2) -> [Vec2; 2] {
        try_quantize(place, motion).unwrap_or_else(|| math::quantize(place, motion))
    }

    #[inline(always)]
    fn zone_at(&self, map: &Map, point: Vec2) -> u8 {
        if map.tables.has_zones { map.zone_at(point) } else { 0 }
    }

    #[inline(always)]
    fn may_be_stopped(&self, map: &Map, position: Vec2) -> bool {
        map.tables.surroundings.may_stop(position)
    }

    #[inline(always)]
    fn may_meet_tiles(&self, map: &Map, trail: Vec2, seen: Vec2) -> bool {
        map.tables.surroundings.may_act(trail, seen)
    }

    #[inline(always)]
    fn may_touch(&self, map: &Map, seen: Vec2) -> bool {
        map.tables.surroundings.may_touch(seen)
    }

    /// If both ends are whole pixels of one tile, no sample between them can be rounded out of that
    /// tile.
    #[inline(always)]
    fn may_change_cell(&self, trail: Vec2, seen: Vec2) -> bool {
        let stays = |from: f32, to: f32| {
            let (first, last) = (from as i32, to as i32);
            (first as f32 == from) & (last as f32 == to) & (first >> 5 == last >> 5)
        };
        !(stays(trail.x, seen.x) & stays(trail.y, seen.y))
    }

    /// Rounding never reverses an order, so the samples in one cell follow each other. A binary
    /// search finds the last of them.
    #[inline]
    fn next_in_other_cell(&self, map: &Map, samples: &Samples, number: i32) -> i32 {
        let cell_of = |number| map.low_cell(samples.at(number));
        let own = cell_of(number);
        let (mut inside, mut outside) = (number, samples.count - 1);
        if cell_of(outside) == own {
            return samples.count;
        }
        while outside - inside > 1 {
            let middle = inside.midpoint(outside);
            (inside, outside) =
                if cell_of(middle) == own { (middle, outside) } else { (inside, middle) };
        }
        outside
    }

    #[inline(always)]
    fn next_thing(&self, map: &Map, list: List, seen: Vec2, first: usize) -> Option<usize> {
        map.tables.nearby[list as usize].next(seen, first)
    }

    #[inline(always)]
    fn others_near(&self, world: &State, id: usize, point: Vec2, radius: f32) -> TeeSet {
        self.crowd.others_near(world, id, point, radius)
    }

    #[inline(always)]
    fn note_place(&mut self, world: &State, id: usize) {
        self.crowd.note_place(world, id);
    }

    /// Samples are a pixel apart, so each pixel of clearance is one sample that can be skipped.
    #[inline]
    fn surely_clear(&self, sample: Vec2, clearance: f32) -> i32 {
        let rounding = (sample.x.abs() + sample.y.abs() + tilehit::MAX_SPEED) * SAMPLE_ROUNDING;
        (clearance - rounding).max(0.0) as i32
    }
}
