//! A fan of rays within one quadrant.

use tilehit::Vec2;

use crate::plane::{Point, Rect, minus, widen};

/// The slope that stands for a level ray. It is finite, so that it can be multiplied by zero.
pub(super) const LEVEL: f64 = 1e30;

/// The rays from a place whose slopes lie between two limits. A slope is the run over the rise, so it is
/// 0 for an upright ray.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub(super) origin: Vec2,
    /// -1 or 1 for each axis.
    pub(super) quadrant: Point,
    pub(super) slopes: [f64; 2],
    /// The rays end at this rise.
    pub(super) max_rise: f64,
}

impl Beam {
    pub(super) fn whole(origin: Vec2, quadrant: Point) -> Self {
        Self { origin, quadrant, slopes: [0.0, LEVEL], max_rise: f64::INFINITY }
    }

    /// A point's run and rise from the origin, mirrored so that both are positive within the quadrant.
    #[inline]
    pub(super) fn local(&self, point: Vec2) -> Point {
        let [x, y] = minus(widen(point), widen(self.origin));
        [x * self.quadrant[0], y * self.quadrant[1]]
    }

    /// The slope of the ray through a point. `None` if the point is outside the quadrant.
    #[inline]
    pub(super) fn slope_to(&self, point: Vec2) -> Option<f64> {
        let [run, rise] = self.local(point);
        if run < 0.0 || rise < 0.0 || rise > self.max_rise {
            return None;
        }
        Some(if rise == 0.0 { LEVEL } else { (run / rise).min(LEVEL) })
    }

    pub(super) fn holds(&self, point: Vec2) -> bool {
        self.slope_to(point).is_some_and(|slope| (self.slopes[0]..=self.slopes[1]).contains(&slope))
    }

    /// The part of the beam that touches a rectangle.
    pub(super) fn narrowed_to(self, rect: Rect) -> Option<Self> {
        let [a, b] = [rect.min, rect.max].map(|corner| self.local(corner));
        let near = [a[0].min(b[0]), a[1].min(b[1])];
        let far = [a[0].max(b[0]), a[1].max(b[1])];
        if far[0] < 0.0 || far[1] < 0.0 || near[1] > self.max_rise {
            return None;
        }
        let slope = |run: f64, rise: f64| if rise > 0.0 { run / rise } else { LEVEL };
        let least = slope(near[0], far[1]).min(LEVEL).max(self.slopes[0]);
        let most = slope(far[0], near[1]).min(self.slopes[1]);
        (least <= most).then_some(Self { slopes: [least, most], ..self })
    }
}
