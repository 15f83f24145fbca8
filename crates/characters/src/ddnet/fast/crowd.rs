//! The tees' positions, laid out so that the compiler can test several at once.

use tilehit::Vec2;

use crate::ddnet::MAX_TEES;
use crate::ddnet::state::State;
use crate::ddnet::tee_set::TeeSet;

/// The tees that are tested side by side.
pub(super) const LANES: usize = 16;
pub(super) const MAX_GROUPS: usize = MAX_TEES / LANES;
/// Far more than squaring a distance can round it by.
const SLACK: f32 = 1.001;

pub(super) struct Crowd<const GROUPS: usize> {
    xs: [[f32; LANES]; GROUPS],
    ys: [[f32; LANES]; GROUPS],
}

impl<const GROUPS: usize> Crowd<GROUPS> {
    #[inline(always)]
    pub(super) fn of(world: &State) -> Self {
        let mut crowd = Self { xs: [[0.0; LANES]; GROUPS], ys: [[0.0; LANES]; GROUPS] };
        (0..world.players.len()).for_each(|id| crowd.note_place(world, id));
        crowd
    }

    #[inline(always)]
    pub(super) fn note_place(&mut self, world: &State, id: usize) {
        if id / LANES < GROUPS {
            let position = world.players[id].tee.position;
            self.xs[id / LANES][id % LANES] = position.x;
            self.ys[id / LANES][id % LANES] = position.y;
        }
    }

    /// It errs toward yes, also for NaN.
    #[inline(always)]
    pub(super) fn others_near(&self, world: &State, id: usize, point: Vec2, radius: f32) -> TeeSet {
        if GROUPS == 0 {
            return TeeSet::EMPTY;
        }
        let limit = radius * radius * SLACK;
        let mut words = world.living.0;
        let groups = self.xs.iter().zip(&self.ys).take(world.players.len().div_ceil(LANES));
        for (group, (xs, ys)) in groups.enumerate() {
            let mut far = 0_u32;
            for lane in 0..LANES {
                let (dx, dy) = (xs[lane] - point.x, ys[lane] - point.y);
                far |= if dx * dx + dy * dy >= limit { 1 << lane } else { 0 };
            }
            words[group * LANES / 64] &= !(u64::from(far) << (group * LANES % 64));
        }
        let mut near = TeeSet(words);
        near.set(id, false);
        near
    }
}
