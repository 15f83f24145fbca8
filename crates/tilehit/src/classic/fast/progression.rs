//! The steps of a box along one axis, in closed form.
//!
//! A box's position is a running `f32` sum. Between two powers of two all floats are equally far
//! apart, so each addition of the same step rounds the same way, and the sum is an exact
//! progression. Only the first addition may differ, on a rounding tie.

use super::cells::mirrored_exit;
use super::step_count::StepCount;
use crate::float::next_power;
use crate::simd::{Lanes, MANTISSA_BITS, Quad};

/// Shortens the way to a power of two, so that the last whole stride ends before it and not on it.
pub(super) const JUST_SHORT: f32 = 0.99999;

/// The furthest that a mirrored leading edge can be without leaving a cell.
///
/// A cell owns its lower face, so only a falling edge may rest on the face itself; a rising one
/// stops one float short.
#[inline(always)]
pub(super) fn wall_limit<L: Lanes>(cell: L, velocity: L) -> L {
    let floats_short = velocity.is_negative().not_and(L::int_splat(1));
    mirrored_exit(cell, velocity).int_sub(floats_short)
}

/// The lanes in which all sums from `start` to `end` round alike.
///
/// The end must share the start's exponent, and so must the float just below it: a sum that falls
/// onto a power of two may have rounded on the finer spacing beneath.
#[inline(always)]
fn share_spacing<L: Lanes>(start: L, end: L) -> L {
    let just_below = end.int_sub(L::int_splat(1));
    let differing_bits = (start ^ end) | (start ^ just_below);
    differing_bits.int_shr::<MANTISSA_BITS>().int_eq(L::int_splat(0))
}

/// The positions of an unblocked axis: `first + k * stride` for `k` in `0..=more_steps`.
#[derive(Clone, Copy)]
pub(super) struct Progression<L> {
    start: L,
    velocity: L,
    steps: StepCount<L>,
    first: L,
    stride: L,
    pub(super) end: L,
}

/// Where an axis comes to rest.
#[derive(Clone, Copy)]
pub(super) struct Stop<L> {
    pub(super) position: L,
    /// The lanes that a wall has stopped.
    pub(super) blocked: L,
    /// The lanes in which this is right.
    pub(super) exact: L,
}

impl<L: Lanes> Stop<L> {
    #[inline(always)]
    pub(super) fn velocity(&self, before: L, elasticity: f32) -> L {
        self.blocked.select(before * L::splat(-elasticity), before)
    }
}

impl<L: Lanes> Progression<L> {
    #[inline(always)]
    pub(super) fn new(start: L, velocity: L, steps: StepCount<L>) -> Self {
        let step = velocity * steps.fraction;
        let first = start + step;
        let stride = (first + step) - first;
        let end = first + steps.more_steps * stride;
        Self { start, velocity, steps, first, stride, end }
    }

    /// The lanes in which the progression holds to its end.
    #[inline(always)]
    pub(super) fn exact(&self) -> L {
        share_spacing(self.start, self.end)
    }

    /// Stops the `walled` lanes before the box's leading edge passes a [`wall_limit`].
    #[inline(always)]
    pub(super) fn stop_at(&self, walled: L, limit: L, half: L) -> Stop<L> {
        // A box that rests on a floor is stopped at its first step, which needs no division.
        let mirror = self.velocity.sign_bits();
        let at_once = limit.lt((self.first ^ mirror) + half);
        if at_once.not_and(walled).signs() == 0 {
            let position = walled.select(self.start, self.end);
            return Stop { position, blocked: walled, exact: self.exact() };
        }
        let stop = self.stop_if_it_holds(walled, limit, half);
        Stop { exact: stop.exact & self.exact(), ..stop }
    }

    /// The same, taking for granted that no power of two is in the way.
    #[inline(always)]
    fn stop_if_it_holds(&self, walled: L, limit: L, half: L) -> Stop<L> {
        // Mirrored, every lane rises.
        let mirror = self.velocity.sign_bits();
        let (first, stride) = (self.first ^ mirror, self.stride ^ mirror);
        let blocked = walled & limit.lt((self.end ^ mirror) + half);
        let at_once = limit.lt(first + half);

        // The division only guesses the last free step. The two sums after it are the plain test.
        let last_free = first + ((limit - half - first) / stride).trunc() * stride;
        let confirmed = (last_free + half).le(limit) & limit.lt(last_free + stride + half);

        let stop = at_once.select(self.start, last_free ^ mirror);
        let doubtful = (at_once | confirmed).not_and(blocked);
        Stop {
            position: blocked.select(stop, self.end),
            blocked,
            exact: doubtful.not_and(L::int_splat(-1)),
        }
    }
}

impl Progression<Quad> {
    /// The end of a free move that crosses a power of two, by plain addition.
    #[inline(always)]
    pub(super) fn add_up(&self) -> Quad {
        let step = self.velocity * self.steps.fraction;
        let is_moving = self.steps.fraction.floats()[0] > 0.0;
        let count = self.steps.more_steps.to_int().ints()[0] + i32::from(is_moving);
        (0..count).fold(self.start, |position, _| position + step)
    }

    /// The end of the steps that are left after a wall has turned an axis round at `stop`.
    #[inline(always)]
    pub(super) fn bounce(&self, stop: Quad, velocity: Quad) -> Option<Quad> {
        // The quotient is a whole number, so the division is exact.
        let steps_to_stop = (stop - self.first) / self.stride + Quad::splat(1.0);
        let free_steps = stop.int_eq(self.start).not_and(steps_to_stop);
        let steps_left = self.steps.more_steps - free_steps;
        let more_steps = steps_left - Quad::splat(1.0);
        let back = Self::new(stop, velocity, StepCount { more_steps, ..self.steps });

        let goes_back = velocity.int_eq(self.velocity).not_and(Quad::splat(0.0).lt(steps_left));
        let is_exact = goes_back.not_and(Quad::mask(true)) | back.exact();
        is_exact.all().then(|| goes_back.select(back.end, stop))
    }

    /// [`stop_at`](Self::stop_at) for moves that may cross a power of two, in the first two lanes.
    /// If the box starts beyond its limit, the result is not marked exact.
    #[inline(always)]
    pub(super) fn stop_across_power(&self, walled: Quad, limit: Quad, half: Quad) -> Stop<Quad> {
        let both = self.and_beyond_power();
        let Stop { position, blocked, exact } = both.stop_if_it_holds(walled, limit, half);
        let holds = share_spacing(both.start, position + (blocked & both.stride));
        let is_past = walled & limit.lt((both.start ^ self.velocity.sign_bits()) + half);
        let has_steps = Quad::splat(0.0).le(both.steps.more_steps);
        let exact = is_past.not_and(exact & holds & has_steps);
        Stop {
            position: exact.select(position, position.swap_halves()),
            blocked: exact.select(blocked, blocked.swap_halves()),
            exact: exact | exact.swap_halves(),
        }
    }

    /// This progression in the first two lanes, and in the others the one that takes over beyond
    /// the next power of two. If the move ends before that, it has fewer than no steps.
    #[inline(always)]
    fn and_beyond_power(&self) -> Self {
        let mirror = self.velocity.sign_bits();
        let step = self.velocity * self.steps.fraction;
        let to_power = next_power(self.start ^ mirror) - (self.first ^ mirror);
        let strides = to_power * Quad::splat(JUST_SHORT) / self.stride.abs();
        let strides = strides.min(self.steps.more_steps).max(Quad::splat(0.0)).trunc();
        // Two plain steps take it across. With the first, that is three besides the strides.
        let beyond = self.first + strides * self.stride + step + step;
        let steps_beyond = self.steps.more_steps - Quad::splat(3.0) - strides;
        let more_steps = self.steps.more_steps.join(steps_beyond);
        Self::new(self.start.join(beyond), self.velocity, StepCount { more_steps, ..self.steps })
    }
}
