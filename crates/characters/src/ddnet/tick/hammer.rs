//! The hammer: whom it reaches, and what its blow does.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::map::Tune;
use crate::ddnet::math::{trunc, unit};
use crate::ddnet::{Ability, SECOND};
use crate::geometry::distance;
use crate::tee::SIZE;

impl<S: Senses> Tick<'_, S> {
    pub(super) fn swing_hammer(&mut self, id: usize, muzzle: Vec2) {
        if self.tee(id).has(Ability::MutedHammer) {
            return;
        }
        let (tuning, seen) = (self.tuning_of(id), self.tee(id).seen);
        for other in self.partners(id) {
            let struck = self.tee_mut(other);
            if distance(struck.seen, muzzle) >= SIZE * 1.5 {
                continue;
            }
            let blow = unit(unit(struck.seen - seen) + Vec2::new(0.0, -1.1)) * 10.0;
            let allowed_blow = struck.tile_stops.restrain(struck.velocity + blow) - struck.velocity;
            struck.kick((Vec2::new(0.0, -1.0) + allowed_blow) * tuning[Tune::HammerStrength]);
            struck.thaw();
            self.tee_mut(id).reload =
                trunc(tuning[Tune::HammerHitFireDelay] * SECOND as f32 / 1000.0);
        }
    }
}
