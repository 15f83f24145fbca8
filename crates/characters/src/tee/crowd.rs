//! The tees' positions side by side, so that the compiler can test several at once.

use tilehit::Vec2;

use super::{MAX_TEES, Tee};

const GROUP: usize = 8;

pub(super) struct Crowd {
    /// Infinite where there is no tee.
    xs: [f32; MAX_TEES],
    ys: [f32; MAX_TEES],
    count: usize,
}

impl Crowd {
    #[inline]
    pub(super) fn new(tees: &[Tee]) -> Self {
        let mut crowd =
            Self { xs: [f32::INFINITY; MAX_TEES], ys: [0.0; MAX_TEES], count: tees.len() };
        tees.iter().enumerate().for_each(|(index, tee)| crowd.set(index, tee.position));
        crowd
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, position: Vec2) {
        (self.xs[index], self.ys[index]) = (position.x, position.y);
    }

    #[inline]
    pub(super) fn position(&self, index: usize) -> Vec2 {
        Vec2::new(self.xs[index], self.ys[index])
    }

    /// A bit for each tee but `index` that may be within `radius` of a point. It errs toward yes,
    /// so that leaving out the others changes nothing.
    #[inline]
    pub(super) fn near(&self, point: Vec2, radius: f32, index: usize) -> u64 {
        let reach = radius * radius * 1.001;
        let groups = self.xs.as_chunks::<GROUP>().0.iter().zip(self.ys.as_chunks::<GROUP>().0);
        let mut set = 0;
        for (number, (xs, ys)) in groups.take(self.count.div_ceil(GROUP)).enumerate() {
            let mut bits = 0_u32;
            for lane in 0..GROUP {
                let (x, y) = (xs[lane] - point.x, ys[lane] - point.y);
                bits |= if x * x + y * y < reach { 1 << lane } else { 0 };
            }
            set |= u64::from(bits) << (number * GROUP);
        }
        set & !(1 << index)
    }
}
