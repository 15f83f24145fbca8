//! The test of one straight leg, and what it does where rounding gets in the way.

use tilehit::sweep::Contact;
use tilehit::{Aabb, Vec2, internal};

use super::walls::Walls;
use crate::plane::{minus, sign, widen};

/// More than rounding can move a box, as a share of the largest coordinate involved.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A leg can end in a nook, where it has to stand off two walls, and run along a third.
const MAX_STAND_OFFS: usize = 3;

/// The tip of a wedge has no room to stand off either of its walls, so a leg is also tried with its ends this many
/// [exact steps](exact_step) away from there.
const STEPS_SHORT: [f32; 4] = [0.0, 3.0, 24.0, 256.0];

/// The places that a box passes on a straight leg, ending with the leg's end.
///
/// A cast takes its motion as an `f32`, so a box that should end just touching a wall can end a float
/// inside it. The leg then stands off that wall by a few floats, and ends with a step that is exact.
#[derive(Clone, Copy)]
pub(super) struct Leg([Vec2; 3]);

impl Leg {
    pub(super) fn is_plain_from(self, start: Vec2) -> bool {
        self.0[0] == start && self.0[1] == self.0[2]
    }

    pub(super) fn stops_after(self, start: Vec2) -> impl Iterator<Item = Vec2> {
        let mut last = start;
        self.0.into_iter().filter(move |&stop| core::mem::replace(&mut last, stop) != stop)
    }
}

impl Walls {
    /// Whether floats hold the box's edges at two places exactly, and the motion between them. A cast then
    /// covers the same ground in both directions.
    pub(super) fn is_exact(&self, a: Vec2, b: Vec2) -> bool {
        let has_exact_edges = |place: Vec2| self.exact_axes(place) == [true; 2];
        widen(b - a) == minus(widen(b), widen(a)) && has_exact_edges(a) && has_exact_edges(b)
    }

    /// For each axis, whether floats hold the box's two edges at a place exactly.
    fn exact_axes(&self, place: Vec2) -> [bool; 2] {
        let [min, max] = internal::rounded_corners(Aabb::new(place, self.size)).map(widen);
        let (place, half) = (widen(place), widen(self.half_size()));
        [0, 1].map(|axis| {
            [min[axis], max[axis]] == [place[axis] - half[axis], place[axis] + half[axis]]
        })
    }

    /// A clear place, or a float next to it if no cast from a side can end there. That is so where a box is clear
    /// only since its edge rounds onto a wall that lies at a power of two.
    pub(super) fn attainable_from(&self, side: Vec2, place: Vec2) -> Vec2 {
        // An exact coordinate stays, since it may be the only one that fits a gap.
        let [x, y] = self.exact_axes(place).map(|is_exact| if is_exact { 0.0 } else { 1.0 });
        let side = Vec2::new(side.x * x, side.y * y);
        if side == Vec2::ZERO {
            return place;
        }
        let beside = place + side * exact_step(rounding_among([place, self.size]));
        let Some(hit) = self.cast(beside, place) else { return place };
        // For a box of no size, that step can be across a line.
        if !hit.started_inside && self.cast(place, beside).is_some() {
            return place;
        }
        let next_float = |own: f32, side: f32| match side {
            0.0 => own,
            _ if side > 0.0 => own.next_up(),
            _ => own.next_down(),
        };
        let next = Vec2::new(next_float(place.x, side.x), next_float(place.y, side.y));
        if hit.started_inside {
            // A gap that the box just fits leaves it only a float or two.
            let is_cut_off = self.is_clear(next) && self.cast(next, place).is_some();
            return if is_cut_off { next } else { place };
        }
        if self.is_clear(next) && self.cast(beside, next).is_none() { next } else { beside }
    }

    /// As [`attainable_from`](Self::attainable_from), for all sides.
    pub(super) fn attainable(&self, mut place: Vec2) -> Vec2 {
        if !self.is_exact(place, place) {
            for side in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
                place = self.attainable_from(side.into(), place);
            }
            // A nook can have no room on any side, and be cut off from the float at its corner.
            for side in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]] {
                if !self.is_clear(place + Vec2::new(side[0], 0.0) * self.margin)
                    && !self.is_clear(place + Vec2::new(0.0, side[1]) * self.margin)
                {
                    place = self.attainable_from(side.into(), place);
                }
            }
        }
        place
    }

    /// The straight leg between two clear places, unless something is in its way.
    pub(super) fn leg(&self, from: Vec2, to: Vec2) -> Option<Leg> {
        let Some(hit) = self.cast(from, to) else { return Some(Leg([from, to, to])) };
        let rounding = rounding_among([from, to, to - from, self.size]);
        let is_level_or_upright = (to.x - from.x).abs().min((to.y - from.y).abs()) <= rounding;
        let is_stopped_at_once = (hit.position - from).length() <= 4.0 * rounding;
        if (is_level_or_upright || is_stopped_at_once)
            && let Some(leg) = self.leg_along_wall(from, to, rounding)
        {
            return Some(leg);
        }
        if !is_graze(&hit, to, rounding) {
            return None;
        }
        let length = (to - from).length();
        let step = exact_step(rounding);
        for short in STEPS_SHORT.map(|steps| steps * step) {
            let steps = (to - from) * ((short / length).min(0.5) / step);
            let shortening = Vec2::new(libm::roundf(steps.x), libm::roundf(steps.y)) * step;
            if let Some(leg) = self.leg_off_walls([from, to], shortening, rounding) {
                return Some(leg);
            }
        }
        None
    }

    /// The line between two places that touch the same wall can cut into it by a float, and a cast then hits
    /// that wall's end. This tries the ways round that.
    fn leg_along_wall(&self, from: Vec2, to: Vec2, rounding: f32) -> Option<Leg> {
        let way = |part: f32| if part.abs() <= rounding { 0.0 } else { sign(part) };
        let ahead = Vec2::new(way(to.x - from.x), way(to.y - from.y));
        let across = Vec2::new(ahead.y, -ahead.x) * exact_step(rounding);
        let ways_round = [
            [from, to + across],
            [from, to - across],
            [from + across, to + across],
            [from - across, to - across],
        ];
        // A level or upright leg can also go straight ahead, and step aside at one of its ends.
        let aside = if ahead.x == 0.0 { Vec2::new(to.x, from.y) } else { Vec2::new(from.x, to.y) };
        let straight =
            if ahead.x == 0.0 { Vec2::new(from.x, to.y) } else { Vec2::new(to.x, from.y) };
        let short = ahead * exact_step(rounding);
        let bends = [[from, straight], [from, straight - short], [aside, to], [aside, to - short]];
        let bends = bends.into_iter().filter(|_| ahead.x == 0.0 || ahead.y == 0.0);
        let is_clear = |&[start, end]: &[Vec2; 2]| {
            self.can_begin_and_end([from, start, end, to]) && self.cast(start, end).is_none()
        };
        let [start, end] = bends.chain(ways_round).find(is_clear)?;
        Some(Leg([start, end, to]))
    }

    fn can_begin_and_end(&self, [from, start, end, to]: [Vec2; 4]) -> bool {
        (start == from || self.cast(from, start).is_none())
            && (end == to || self.cast(end, to).is_none())
    }

    /// Moves a leg's ends off each wall that it grazes, after it has been shortened.
    fn leg_off_walls(&self, [from, to]: [Vec2; 2], shortening: Vec2, rounding: f32) -> Option<Leg> {
        let (mut start, mut end) = (from, to - shortening);
        for _ in 0..=MAX_STAND_OFFS {
            let Some(hit) = self.cast(start, end) else {
                return self
                    .can_begin_and_end([from, start, end, to])
                    .then_some(Leg([start, end, to]));
            };
            if !is_graze(&hit, end, rounding) {
                return None;
            }
            let stand_off =
                Vec2::new(sign(hit.normal.x), sign(hit.normal.y)) * exact_step(rounding);
            end += stand_off;
            let runs_along_the_wall = (start - hit.position).dot(hit.normal) <= rounding;
            if runs_along_the_wall {
                start += if start == from { shortening + stand_off } else { stand_off };
            }
        }
        None
    }
}

/// The power of two just below a length. A box that moves by that rounds its edges as it did before.
pub(super) fn exact_step(length: f32) -> f32 {
    const EXPONENT_BITS: u32 = 0x7f80_0000;
    f32::from_bits(length.to_bits() & EXPONENT_BITS)
}

/// Whether a leg that has hit a wall would end in that wall only by rounding.
fn is_graze(hit: &Contact, end: Vec2, rounding: f32) -> bool {
    !hit.started_inside && (hit.position - end).dot(hit.normal) <= rounding
}

pub(super) fn rounding_among<const N: usize>(vectors: [Vec2; N]) -> f32 {
    // Even at the origin a box is a millionth of a pixel wide.
    let mut largest: f32 = 8.0;
    for vector in vectors {
        largest = largest.max(vector.x.abs()).max(vector.y.abs());
    }
    largest * ROUNDING
}
