//! When and where a player gets a tee, and what the settings give a new one.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::map::Tune;
use crate::ddnet::player::Player;
use crate::ddnet::state::State;
use crate::ddnet::tee::ALL_MUTED;
use crate::ddnet::{Ability, Map, SECOND, Tee};
use crate::geometry::distance;
use crate::tee::SIZE;

/// A spawn point with no tee this near is taken as it is.
const NEARBY: f32 = 64.0 + SIZE;
/// The places that are tried at a spawn point, in order, as offsets from it.
const OFFERS: [[f32; 2]; 5] = [[0.0, 0.0], [-32.0, 0.0], [0.0, -32.0], [32.0, 0.0], [0.0, 32.0]];

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn spawn_or_note_zone(&mut self, id: usize) {
        if self.world.living.contains(id) {
            self.world.players[id].home_zone = self.senses.zone_at(self.map, self.tee(id).seen);
        } else if self.world.players[id].is_due_to_spawn(self.world.now)
            && let Some(place) = self.spawn_place(id)
        {
            self.world.add_tee(self.map, id, place);
        }
    }

    /// The least crowded place that a spawn point offers.
    #[cold]
    pub(super) fn spawn_place(&self, id: usize) -> Option<Vec2> {
        let tees_collide = self.map.tuning(0).is_on(Tune::PlayerCollision);
        let needs_room = tees_collide && !self.tee(id).has(Ability::Ghost);
        let rated = |place| (place, self.crowding(id, place));
        let mut best: Option<(Vec2, f32)> = None;
        for points in &self.map.things.spawns {
            let offer =
                |&point: &Vec2| if needs_room { self.offer(id, point) } else { Some(point) };
            for (place, crowding) in points.iter().filter_map(offer).map(rated) {
                if best.is_none_or(|(_, least)| crowding < least) {
                    best = Some((place, crowding));
                }
            }
            best = best.or_else(|| points.first().copied().map(rated));
            if best.is_some() && !tees_collide {
                break;
            }
        }
        best.map(|(place, _)| place)
    }

    /// The first place at a spawn point that is free of walls and tees.
    fn offer(&self, id: usize, point: Vec2) -> Option<Vec2> {
        let tees = self.world.tees_newest_first();
        let nearby = tees.filter(|(_, tee)| distance(tee.seen, point) < NEARBY);
        if nearby.clone().next().is_none() {
            return Some(point);
        }
        let in_the_way = nearby
            .filter(|&(other, tee)| !self.world.are_apart(id, other) && !tee.has(Ability::Ghost));
        OFFERS.into_iter().map(|offset| point + Vec2::from(offset)).find(|&place| {
            !self.walls.check_point(place)
                && !in_the_way.clone().any(|(_, tee)| distance(tee.seen, place) <= SIZE)
        })
    }

    /// A score that is higher the nearer the other tees are to a place.
    fn crowding(&self, id: usize, place: Vec2) -> f32 {
        let tees =
            self.world.tees_newest_first().filter(|&(other, _)| !self.world.are_apart(id, other));
        let gaps = tees.map(|(_, tee)| distance(tee.seen, place));
        gaps.map(|gap| if gap == 0.0 { 1e9 } else { 1.0 / gap }).sum()
    }
}

impl Player {
    /// Whether a player without a tee gets one now. After two deaths in quick succession it has to
    /// wait, unless it asks to spawn.
    fn is_due_to_spawn(&self, now: i32) -> bool {
        let [died, died_before] = self.deaths;
        let unasked = died.max(died_before.saturating_add(3 * SECOND)).saturating_add(2);
        self.respawns && now != died && (self.wishes_to_spawn || now >= unasked)
    }
}

impl State {
    /// Gives a new tee to a player that has none.
    pub(in crate::ddnet) fn add_tee(&mut self, map: &Map, id: usize, position: Vec2) {
        let zone = map.zone_at(position);
        let mut tee = Tee::default();
        (tee.position, tee.seen, tee.trail) = (position, position, position);
        tee.zone = zone;
        tee.set(Ability::EndlessHook, map.settings.endless_drag);
        ALL_MUTED.iter().for_each(|&muted| tee.set(muted, !map.settings.hit));

        let player = &mut self.players[id];
        player.tee = tee;
        player.home_zone = zone;
        player.wishes_to_spawn = false;
        self.living.set(id, true);
        self.newest_first.insert(0, id as u8);
    }
}
