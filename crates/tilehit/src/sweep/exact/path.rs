//! A box on a straight line, against rectangles. It is the slab method, in `f64`.

use super::leg::Surface;
use crate::float::SAME_TIME;
use crate::geometry::Bounds;

/// A box and the straight line that it moves along, for time from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(crate) start: Bounds,
    pub(crate) delta: [f64; 2],
}

/// When a box is in a rectangle, if its line goes on for ever both ways. That may be never.
pub(super) struct Passage {
    pub(super) entry: f64,
    pub(super) exit: f64,
    /// The side that it enters by.
    pub(super) surface: Surface,
}

impl Path {
    /// A box that stays where it is.
    #[inline(always)]
    pub(crate) fn still(start: Bounds) -> Self {
        Self { start, delta: [0.0; 2] }
    }

    /// When and how the box first touches another that it doesn't start in. Every move and cast
    /// meets a body through this.
    #[inline(always)]
    pub(in crate::sweep) fn touch_box(&self, other: Bounds) -> Option<(f64, Surface)> {
        let Passage { entry, exit, surface } = self.passage(other);
        let lasts = (0.0..1.0).contains(&entry) && entry + SAME_TIME < exit;
        lasts.then_some((entry.abs(), surface))
    }

    /// When the box first overlaps another: below zero if it does from the start.
    pub(crate) fn entry_into(&self, other: Bounds) -> Option<f64> {
        if self.start.overlaps(other) {
            return Some(-1.0);
        }
        self.touch_box(other).map(|(time, _)| time)
    }

    #[inline(always)]
    pub(super) fn passage(&self, bounds: Bounds) -> Passage {
        let ([enter_x, exit_x], [enter_y, exit_y]) = (self.span(0, bounds), self.span(1, bounds));
        let surface = match enter_x - enter_y {
            lead if lead > SAME_TIME => Surface::Upright,
            lead if lead < -SAME_TIME => Surface::Level,
            _ => Surface::Corner,
        };
        Passage { entry: enter_x.max(enter_y), exit: exit_x.min(exit_y), surface }
    }

    /// The span of time in which the box and some bounds overlap on an axis. It may be empty.
    #[inline(always)]
    pub(crate) fn span(&self, axis: usize, bounds: Bounds) -> [f64; 2] {
        let ahead = f64::from(bounds.min[axis]) - f64::from(self.start.max[axis]);
        let behind = f64::from(bounds.max[axis]) - f64::from(self.start.min[axis]);
        let delta = self.delta[axis];
        if delta == 0.0 {
            let always = ahead < 0.0 && behind > 0.0;
            [if always { f64::NEG_INFINITY } else { f64::INFINITY }, f64::INFINITY]
        } else if delta > 0.0 {
            [ahead / delta, behind / delta]
        } else {
            [behind / delta, ahead / delta]
        }
    }

    /// Around the box at its start and at its end.
    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        let moved =
            |sides: [f32; 2]| [0, 1].map(|axis| (f64::from(sides[axis]) + self.delta[axis]) as f32);
        self.start.union(Bounds { min: moved(self.start.min), max: moved(self.start.max) })
    }

    /// A test for bounds that the box may touch. It errs toward yes, and needs no division.
    #[inline(always)]
    pub(crate) fn nearness(self) -> impl Fn(Bounds) -> bool + Copy {
        let around = self.bounds();
        let is_long = around.perimeter() > 4.0 * self.start.perimeter();
        move |bounds| bounds.touches(around) && (!is_long || self.passes_by(bounds))
    }

    /// Whether some bounds reach the strip that the box sweeps, if it goes on for ever.
    fn passes_by(&self, bounds: Bounds) -> bool {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let from = |side: f32, edge: f32| f64::from(side) - f64::from(edge);
            [
                from(bounds.min[axis], self.start.max[axis]),
                from(bounds.max[axis], self.start.min[axis]),
            ]
        });
        let [dx, dy] = self.delta;
        let [across, down] = [[left * dy, right * dy], [top * dx, bottom * dx]]
            .map(|[a, b]| if a < b { [a, b] } else { [b, a] });
        across[0] <= down[1] && down[0] <= across[1]
    }
}
