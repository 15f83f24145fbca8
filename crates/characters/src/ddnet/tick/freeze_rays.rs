//! The rays that freeze, from a hub to the first wall.

use core::f32::consts::PI;

use tilehit::Vec2;

use super::hits::touch;
use super::{Senses, Tick};
use crate::ddnet::map::{FreezeRay, List, Motion, Sweep, Thing};
use crate::ddnet::math::unit;
use crate::ddnet::state::State;
use crate::ddnet::trigonometry::heading;
use crate::ddnet::{BEAT, Line};

impl Sweep {
    /// Lets a moving ray grow or shrink, and turn, by one beat.
    pub(super) fn beat(&mut self) {
        let (length, reach) = (i32::from(self.length), i32::from(self.reach));
        if reach == length && self.rate > 0 || reach == 0 && self.rate < 0 {
            self.rate = self.rate.wrapping_neg();
        }
        let wanted = reach + BEAT * i32::from(self.rate) + i32::from(self.carry);
        self.reach = wanted.clamp(0, length) as i16;
        self.carry = (wanted - wanted.clamp(0, length)) as i16;

        self.angle += self.spin * BEAT as f32;
        if self.angle > PI * 2.0 {
            self.angle -= PI * 2.0;
        } else if self.angle < 0.0 {
            self.angle += PI * 2.0;
        }
    }
}

impl Thing<FreezeRay> {
    /// The ray's hub, and the point where the ray would end with no wall in the way.
    pub(in crate::ddnet) fn full_extent(&self, world: &State) -> [Vec2; 2] {
        let (angle, reach) = match self.kind.motion {
            Motion::Still(angle) => (angle, self.kind.length),
            Motion::Sweeping(index) => {
                let sweep = &world.sweeps[index];
                (sweep.angle, self.kind.length.min(sweep.reach.into()).max(0))
            }
        };
        let hub = world.position_of(self.place);
        [hub, hub + unit(heading(angle)) * reach as f32]
    }
}

impl<S: Senses> Tick<'_, S> {
    #[inline(never)]
    pub(super) fn touch_freeze_rays(&mut self, id: usize) {
        let seen = self.tee(id).seen;
        let mut next = 0;
        while let Some(index) = self.senses.next_thing(self.map, List::FreezeRays, seen, next) {
            let ray = &self.map.things.freeze_rays[index];
            if self.world.now >= BEAT && self.world.switches.powers(ray.switch) {
                let [hub, end] = ray.full_extent(self.world);
                let hit = self.senses.trace(self.map, Line::Sight, hub, end);
                if touch(seen, [hub, hit.map_or(end, |hit| hit.position)], 0.0).is_some() {
                    return self.freeze(id);
                }
            }
            next = index + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_angle_wraps_at_both_ends_of_a_turn() {
        for (angle, spin, wrap) in [(6.2, PI / 90.0, -PI * 2.0), (0.1, -PI / 90.0, PI * 2.0)] {
            let mut sweep = Sweep { angle, spin, length: 96, reach: 96, rate: 0, carry: 0 };
            sweep.beat();
            assert_eq!((sweep.angle, sweep.reach), (angle + spin * 7.0 + wrap, 96));
        }
    }
}
