//! Which tees began a tick near which. Most tees end a tick close to where they began it, so this
//! is worked out only once a tick.

use tilehit::Vec2;

use crate::ddnet::MAX_TEES;
use crate::ddnet::state::State;
use crate::ddnet::tee_set::TeeSet;

/// The number of tees in a group, which are tested side by side.
pub(super) const LANES: usize = 16;
pub(super) const MAX_GROUPS: usize = MAX_TEES / LANES;
/// Tees are neighbours if they began less than this apart on both axes.
const NEIGHBORHOOD: f32 = 96.0;
/// A tee that is this far from where it began is a stray, and may be near anyone.
const LEASH: f32 = 32.0;
/// Far more than squaring or subtracting can round a distance by.
const SLACK: f32 = 1.001;

pub(super) struct Crowd<const GROUPS: usize> {
    xs: [[f32; LANES]; GROUPS],
    ys: [[f32; LANES]; GROUPS],
    /// For each group, and each tee in it, a bit for each of its neighbours in every group.
    neighbors: [[[u32; LANES]; GROUPS]; GROUPS],
    strays: TeeSet,
}

impl<const GROUPS: usize> Crowd<GROUPS> {
    #[inline(always)]
    pub(super) fn of(world: &State) -> Self {
        let (mut xs, mut ys) = ([[0.0; LANES]; GROUPS], [[0.0; LANES]; GROUPS]);
        let places = xs.as_flattened_mut().iter_mut().zip(ys.as_flattened_mut());
        for ((x, y), player) in places.zip(&world.players) {
            [*x, *y] = player.tee.position.to_array();
        }
        let mut neighbors = [[[0; LANES]; GROUPS]; GROUPS];
        let groups = world.players.len().div_ceil(LANES).min(GROUPS);
        for (own, other) in (0..groups).flat_map(|own| (0..groups).map(move |other| (own, other))) {
            neighbors[own][other] = pair_up([&xs[own], &ys[own]], [&xs[other], &ys[other]]);
        }
        Self { xs, ys, neighbors, strays: TeeSet::EMPTY }
    }

    /// Whether a square round a point lies within `limit` of where a tee began. The answer is no
    /// for NaN.
    #[inline(always)]
    fn is_within(&self, id: usize, point: Vec2, radius: f32, limit: f32) -> bool {
        let start = Vec2::new(self.xs.as_flattened()[id], self.ys.as_flattened()[id]);
        let offset = point - start;
        (offset.x.abs() + radius < limit) & (offset.y.abs() + radius < limit)
    }

    #[inline(always)]
    pub(super) fn note_place(&mut self, world: &State, id: usize) {
        if GROUPS > 0 && !self.is_within(id, world.players[id].tee.position, 0.0, LEASH) {
            self.strays.set(id, true);
        }
    }

    /// The other tees that may be within `radius` of a point. A doubtful tee is included, and so is
    /// a tee at NaN.
    #[inline(always)]
    pub(super) fn others_near(&self, world: &State, id: usize, point: Vec2, radius: f32) -> TeeSet {
        if GROUPS == 0 {
            return TeeSet::EMPTY;
        }
        let mut words = [u64::MAX; 2];
        if self.is_within(id, point, radius, (NEIGHBORHOOD - LEASH) / SLACK) {
            words = self.strays.0;
            for (group, bits) in self.neighbors[id / LANES].iter().enumerate() {
                words[group * LANES / 64] |= u64::from(bits[id % LANES]) << (group * LANES % 64);
            }
        }
        let limit = radius * radius * SLACK;
        let mut near = TeeSet::EMPTY;
        for (word, candidates) in words[..(GROUPS * LANES).div_ceil(64)].iter().enumerate() {
            let own = u64::from(id / 64 == word) << (id % 64);
            let mut left = candidates & world.living.0[word] & !own;
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                let offset = world.players[word * 64 + bit].tee.position - point;
                let is_far = offset.dot(offset) >= limit;
                near.0[word] |= u64::from(!is_far) << bit;
                left &= left - 1;
            }
        }
        near
    }
}

/// For each tee of one group, a bit for each of its neighbours in another group. A tee at NaN is
/// everyone's neighbour.
#[inline(always)]
fn pair_up([xs, ys]: [&[f32; LANES]; 2], [other_xs, other_ys]: [&[f32; LANES]; 2]) -> [u32; LANES] {
    let mut bits = [0; LANES];
    for (x, y) in other_xs.iter().zip(other_ys).rev() {
        for lane in 0..LANES {
            let is_apart =
                ((xs[lane] - x).abs() >= NEIGHBORHOOD) | ((ys[lane] - y).abs() >= NEIGHBORHOOD);
            bits[lane] = bits[lane] * 2 + u32::from(!is_apart);
        }
    }
    bits
}
