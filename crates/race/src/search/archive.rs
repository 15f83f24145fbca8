//! The quickest known way into each situation.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::{Deserialize, Serialize};
use tilehit::classic::TILE_SIZE;
use tilehit_characters::ddnet::{Stage, Tee};
use tilehit_characters::tee::HookState;

use crate::Action;
use crate::course::cell_of;

/// The best of this many random entries is picked.
const CONTESTANTS: usize = 12;

/// A tee's state, roughly. Tees in the same situation are taken to have the same prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Situation {
    cell: [i32; 2],
    /// The velocity in steps of 8 px a tick, from -2 to 2.
    pace: [i8; 2],
    air_jump_used: bool,
    is_hooked: bool,
    has_started: bool,
}

impl Situation {
    pub(super) fn of(tee: &Tee) -> Self {
        Self {
            cell: cell_of(tee.position),
            pace: tee.velocity.to_array().map(|speed| (speed / 8.0).clamp(-2.0, 2.0) as i8),
            air_jump_used: tee.air_jump_used,
            is_hooked: tee.hook.state == HookState::Grabbed,
            has_started: tee.race.stage != Stage::NotStarted,
        }
    }
}

/// A run from the start.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Trail {
    pub(super) situation: Situation,
    /// The pixels from the end of the run to the finish.
    pub(super) distance: f32,
    pub(super) actions: Vec<Action>,
}

#[derive(Debug)]
struct Known<T> {
    trail: Trail,
    picks: u32,
    extra: T,
}

/// The shortest known trail to each situation, each with a `T`. A task keeps the world at the
/// trail's end there.
#[derive(Debug)]
pub(super) struct Archive<T> {
    known: Vec<Known<T>>,
    places: HashMap<Situation, usize>,
}

impl<T> Archive<T> {
    pub(super) fn new() -> Self {
        Self { known: Vec::new(), places: HashMap::new() }
    }

    /// Whether a trail of so many steps would be the first or the shortest to a situation.
    pub(super) fn wants(&self, situation: Situation, steps: usize) -> bool {
        self.places
            .get(&situation)
            .is_none_or(|&place| steps < self.known[place].trail.actions.len())
    }

    pub(super) fn insert(&mut self, trail: Trail, extra: T) {
        match self.places.entry(trail.situation) {
            Entry::Occupied(place) => {
                let known = &mut self.known[*place.get()];
                (known.trail, known.extra) = (trail, extra);
            }
            Entry::Vacant(place) => {
                place.insert(self.known.len());
                self.known.push(Known { trail, picks: 0, extra });
            }
        }
    }

    /// Picks a trail to go on from. It prefers one that ends near the finish and has seldom been
    /// picked, so that a dead end is given up in time.
    pub(super) fn pick(&mut self, random: &mut fastrand::Rng) -> Option<(&Trail, &T)> {
        let count = self.known.len() as u32;
        // Every second draw is from the newest sixteenth. Those trails are the frontier of the
        // search, and a large archive would otherwise seldom draw them.
        let draw = |turn: usize| {
            let first = if turn.is_multiple_of(2) { 0 } else { count - count.div_ceil(16) };
            (count > 0).then(|| random.u32(first..count) as usize)
        };
        let cost = |place: &usize| {
            let known = &self.known[*place];
            known.trail.distance + TILE_SIZE * (known.picks * known.picks.min(1000)) as f32
        };
        let place = (0..CONTESTANTS).filter_map(draw).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        let known = &mut self.known[place];
        known.picks += 1;
        Some((&known.trail, &known.extra))
    }

    pub(super) fn into_trails(self) -> impl Iterator<Item = Trail> {
        self.known.into_iter().map(|known| known.trail)
    }
}
