//! Tees that are too near push each other apart, and a hook drags the tee that it holds.

use super::{Senses, Tick};
use crate::ddnet::Ability;
use crate::ddnet::map::Tune;
use crate::ddnet::math::unit;
use crate::tee::forces::{self, PERSONAL_SPACE};
use crate::tee::{HookState, SIZE};

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn meet_others(&mut self, id: usize) {
        let tee = self.tee(id);
        let mut others = self.senses.others_near(self.world, id, tee.position, PERSONAL_SPACE);
        if let Some(held) = tee.hook.tee.filter(|&held| held != id) {
            others.set(held, self.world.living.contains(held));
        }
        for other in others {
            self.meet(id, other);
        }
        let tee = self.tee_mut(id);
        if tee.hook.state != HookState::Flying {
            tee.anchor = None;
        }
        forces::cap_speed(&mut tee.velocity);
    }

    fn meet(&mut self, id: usize, other: usize) {
        let tuning = self.tuning_of(id);
        let offset = self.tee(id).position - self.tee(other).position;
        let (gap, away) = (offset.length(), unit(offset));
        if self.world.are_apart(id, other) || gap == 0.0 {
            return;
        }
        let collide = tuning.is_on(Tune::PlayerCollision)
            && [id, other].iter().all(|&id| !self.tee(id).has(Ability::Ghost));
        if collide && gap < PERSONAL_SPACE {
            let tee = self.tee_mut(id);
            tee.velocity = forces::jostled(tee.velocity, away, gap);
        }
        if self.tee(id).hook.tee == Some(other) && self.hooks_tees(id) && gap > SIZE * 1.5 {
            let strength = tuning[Tune::HookDragAccel] * (gap / tuning[Tune::HookLength]);
            for (id, pull) in [(other, away * strength * 1.5), (id, away * -strength * 0.25)] {
                let tee = self.tee_mut(id);
                let pulled = forces::pushed(tee.velocity, pull, tuning[Tune::HookDragSpeed]);
                tee.velocity = tee.steer_stops.restrain(pulled);
            }
        }
    }
}
