//! Which tee a shot hits, and what an explosion does.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::Weapon;
use crate::ddnet::map::Tune;
use crate::ddnet::math::{nearest, trunc, unit};
use crate::geometry::distance;
use crate::tee::SIZE;

/// An explosion has its full power up to the first radius, and none from the second on.
const INNER_RADIUS: f32 = 48.0;
const OUTER_RADIUS: f32 = 135.0;

/// Which of the tees in range an explosion moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Victims {
    All,
    Owner,
    First,
}

/// The point at which a segment touches a tee that is at `seen`, if it does.
pub(super) fn touch(seen: Vec2, [from, to]: [Vec2; 2], margin: f32) -> Option<Vec2> {
    nearest(from, to, seen).filter(|&point| distance(seen, point) < SIZE + margin)
}

impl<S: Senses> Tick<'_, S> {
    /// The first tee along a segment, among those that count, and where it is touched.
    pub(super) fn first_tee(
        &self,
        segment: [Vec2; 2],
        margin: f32,
        counts: impl Fn(usize) -> bool,
    ) -> Option<(usize, Vec2)> {
        let tees = self.world.tees_newest_first();
        let touched = tees.filter_map(|(id, tee)| Some((id, touch(tee.seen, segment, margin)?)));
        let range = |&(_, point): &(usize, Vec2)| distance(segment[0], point);
        touched.filter(|&(id, _)| counts(id)).min_by(|a, b| range(a).total_cmp(&range(b)))
    }

    /// Whether a shot can't affect a tee, because the tee or the shot's owner is solo. A shot with
    /// no owner affects everyone.
    pub(super) fn is_apart_from(&self, owner: Option<usize>, id: usize) -> bool {
        owner.is_some_and(|owner| self.world.are_apart(owner, id))
    }

    /// Whether this weapon of `owner` spares other tees. If the owner has no tee, the map's
    /// `sv_hit` decides.
    pub(super) fn is_muted(&self, owner: Option<usize>, weapon: Weapon) -> bool {
        match owner.and_then(|owner| self.world.tee(owner)) {
            Some(tee) => weapon.muted_by().is_some_and(|muted| tee.has(muted)),
            None => !self.map.settings.hit,
        }
    }

    pub(super) fn explode(&mut self, center: Vec2, owner: Option<usize>, victims: Victims) {
        let zone = owner.map_or(0, |owner| self.world.players[owner].home_zone);
        let strength = self.map.tuning(zone)[Tune::ExplosionStrength];
        for place in 0..self.world.newest_first.len() {
            let id = self.world.newest_first[place].into();
            let offset = self.tee(id).seen - center;
            let gap = offset.length();
            let fading = (gap - INNER_RADIUS) / (OUTER_RADIUS - INNER_RADIUS);
            let power = strength * (1.0 - fading.clamp(0.0, 1.0));
            let is_spared = victims == Victims::Owner && owner != Some(id);
            if gap < OUTER_RADIUS
                && trunc(power) != 0
                && !is_spared
                && !self.is_apart_from(owner, id)
            {
                let away = if gap == 0.0 { Vec2::new(0.0, 1.0) } else { unit(offset) };
                self.tee_mut(id).kick(away * power * 2.0);
                if victims == Victims::First {
                    return;
                }
            }
        }
    }
}
