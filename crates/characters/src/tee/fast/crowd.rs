//! Which tees are near which, as sets with a bit for each tee. A doubtful tee always counts as
//! near, so leaving out the tees that are not in a set changes no result.

use tilehit::Vec2;

use crate::tee::{MAX_TEES, Tee};

/// Far more than squaring a distance can round it by.
const SLACK: f32 = 1.001;

/// The tees other than `index` that may be within `radius` of a point.
#[inline(always)]
pub(super) fn near(tees: &[Tee], index: usize, point: Vec2, radius: f32) -> u64 {
    if tees.len() == 1 {
        return 0;
    }
    let limit = radius * radius * SLACK;
    let is_near = |tee: &Tee| (tee.position - point).dot(tee.position - point) < limit;
    tees.iter().rfold(0, |set, tee| set << 1 | u64::from(is_near(tee))) & !(1 << index)
}

/// The number of circles that are tested side by side.
const LANES: usize = 16;
/// The number of circles in a group, whose bits fit in one lane.
const GROUP: usize = u32::BITS as usize;

/// A circle for each tee, laid out so that the compiler can test several at once.
pub(super) struct Crowd {
    xs: [f32; MAX_TEES],
    ys: [f32; MAX_TEES],
    radii: [f32; MAX_TEES],
    /// For each group and each tee, a bit for each circle of that group that touches the circle of
    /// that tee.
    touched: [[u32; MAX_TEES]; MAX_TEES / GROUP],
}

impl Crowd {
    pub(super) const EMPTY: Self = Self {
        xs: [0.0; MAX_TEES],
        ys: [0.0; MAX_TEES],
        radii: [0.0; MAX_TEES],
        touched: [[0; MAX_TEES]; MAX_TEES / GROUP],
    };

    /// Takes the centre and the radius of each tee's circle, and finds the circles that touch. A
    /// circle at NaN touches all the others, since its tee is rounded to a place where they can
    /// meet it.
    #[inline(always)]
    pub(super) fn survey(&mut self, circles: impl ExactSizeIterator<Item = (Vec2, f32)>) {
        let count = circles.len();
        for (index, (center, radius)) in (0..MAX_TEES).zip(circles) {
            self.xs[index] = center.x;
            self.ys[index] = center.y;
            self.radii[index] = radius * SLACK;
        }
        self.pair_up(count);
    }

    fn pair_up(&mut self, count: usize) {
        let Self { xs, ys, radii, touched } = self;
        for (first, sets) in (0..count.min(MAX_TEES)).step_by(GROUP).zip(touched) {
            let sets = sets.as_chunks_mut::<LANES>().0.iter_mut().take(count.div_ceil(LANES));
            for (chunk, stored) in sets.enumerate() {
                let lanes = |values: &[f32; MAX_TEES]| values.as_chunks::<LANES>().0[chunk];
                let (x, y, radius) = (lanes(xs), lanes(ys), lanes(radii));
                let mut set = [0; LANES];
                for other in (first..count.min(first + GROUP).min(MAX_TEES)).rev() {
                    for lane in 0..LANES {
                        let (dx, dy) = (x[lane] - xs[other], y[lane] - ys[other]);
                        let span = radius[lane] + radii[other];
                        let is_apart = dx * dx + dy * dy >= span * span;
                        set[lane] = set[lane] * 2 + u32::from(!is_apart);
                    }
                }
                *stored = set;
            }
        }
    }

    /// The other tees whose circles touch this one's.
    #[inline(always)]
    pub(super) fn neighbors(&self, index: usize) -> u64 {
        let [low, high] = &self.touched;
        (u64::from(low[index]) | u64::from(high[index]) << GROUP) & !(1 << index)
    }
}
