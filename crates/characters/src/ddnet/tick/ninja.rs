//! The ninja: how long it lasts, and its dash.

use tilehit::Vec2;

use super::{Senses, Tick};
use crate::ddnet::math::trunc;
use crate::ddnet::tee_set::TeeSet;
use crate::ddnet::{SECOND, Tee, Weapon};
use crate::geometry::distance;
use crate::tee::SIZE;
use crate::tee::forces::MAX_SPEED;

const NINJA_TICKS: i32 = 15 * SECOND;
const DASH_TICKS: i32 = 10;
const DASH_SPEED: f32 = 50.0;

impl<S: Senses> Tick<'_, S> {
    #[inline(always)]
    pub(super) fn start_dash(&mut self, id: usize, direction: Vec2) {
        let Tee { ninja, velocity, .. } = self.tee_mut(id);
        ninja.direction = direction;
        ninja.speed = trunc(velocity.length().min(MAX_SPEED));
        ninja.dash_ticks = DASH_TICKS;
        ninja.cut = TeeSet::EMPTY;
    }

    #[inline(never)]
    pub(super) fn run_ninja(&mut self, id: usize) {
        let now = self.world.now;
        let tee = self.tee_mut(id);
        if now.wrapping_sub(tee.ninja.since) > NINJA_TICKS {
            tee.disown(Weapon::Ninja);
            tee.ninja.dash_ticks = 0;
            tee.weapon = tee.ninja.fallback;
            return;
        }
        tee.ninja.dash_ticks = tee.ninja.dash_ticks.saturating_sub(1);
        match tee.ninja.dash_ticks {
            ..0 => {}
            0 => tee.velocity = tee.ninja.direction * tee.ninja.speed as f32,
            1.. => self.dash(id),
        }
    }

    fn dash(&mut self, id: usize) {
        let (tee, elasticity) = (self.tee(id), self.tuning_of(id).elasticity());
        let velocity = tee.ninja.direction * DASH_SPEED;
        let moved = self.senses.move_box(&self.walls, tee.hitbox(), velocity, elasticity);
        let tee = self.tee_mut(id);
        tee.position = moved.position;
        tee.velocity = Vec2::ZERO;

        let (seen, already_cut) = (tee.seen, tee.ninja.cut);
        for other in self.partners(id).filter(|&other| !already_cut.contains(other)) {
            if distance(self.tee(other).seen, seen) <= SIZE * 2.0 {
                self.tee_mut(other).kick(Vec2::new(0.0, -10.0));
                self.tee_mut(id).ninja.cut.set(other, true);
            }
        }
    }
}
