//! Moves of less than a tile, in closed form. Nearly every move of a real game is one.
//!
//! A box's position is a running `f32` sum. Between two powers of two all floats are equally far
//! apart, so each addition of the same step rounds the same way, and the sum is an exact
//! progression. Only the first addition may differ, on a rounding tie.
//!
//! If the only solid tiles in reach are a whole column or row ahead, the two axes don't affect
//! each other, and each runs its progression until its own wall stops it.

use super::plain::REST_SPEED;
use super::{Classic, MovedBox, Rules, TILE_SIZE, cells, leap, mirrored_exit};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, MAX_COORDINATE, Vec2};

/// Where a short move can end at most, and a mask of the lanes in which it is short.
#[inline(always)]
pub(super) fn reach<L: Lanes>(position: L, velocity: L) -> (L, L) {
    // Up to 46 steps each round by up to 2^-24 of the position.
    let drift = (position.abs() + L::splat(64.0)) * L::splat(1.0 / (1 << 18) as f32);
    let distance = velocity.abs() + drift;
    let short =
        distance.lt(L::splat(TILE_SIZE - 1.0)) & position.abs().le(L::splat(MAX_COORDINATE));
    (position + (distance | velocity.sign_bits()), short)
}

/// The cell of the box's leading edge, and the one after it.
#[inline(always)]
pub(super) fn cells_ahead<L: Lanes>(position: L, velocity: L, half: L, last_pixel: L) -> (L, L) {
    let lead = cells(position + (half | velocity.sign_bits()), last_pixel);
    (lead, lead.int_add(velocity.is_negative() | L::int_splat(1)))
}

/// The positions of an unblocked axis: `first + k * stride` for `k` in `0..=more_steps`.
#[derive(Clone, Copy)]
pub(super) struct Progression<L> {
    start: L,
    velocity: L,
    fraction: L,
    more_steps: L,
    first: L,
    stride: L,
    pub(super) end: L,
    /// The lanes in which all of this holds.
    pub(super) exact: L,
}

impl<L: Lanes> Progression<L> {
    #[inline(always)]
    pub(super) fn new(start: L, velocity: L, speed: L) -> Self {
        let one = L::splat(1.0);
        let more_steps = speed.trunc();
        let fraction = L::splat(REST_SPEED).lt(speed) & (one / (more_steps + one));
        Self::with_steps(start, velocity, fraction, more_steps)
    }

    #[inline(always)]
    fn with_steps(start: L, velocity: L, fraction: L, more_steps: L) -> Self {
        let step = velocity * fraction;
        let first = start + step;
        let stride = (first + step) - first;
        let end = first + more_steps * stride;
        // The end must share the start's exponent, and so must the float just below it: a sum that
        // falls onto a power of two may have rounded on the finer spacing beneath.
        let just_below = end.int_sub(L::int_splat(1));
        let exact = ((start ^ end) | (start ^ just_below)).int_shr::<23>().int_eq(L::int_splat(0));
        Self { start, velocity, fraction, more_steps, first, stride, end, exact }
    }

    /// Stops the `walled` lanes before the box's leading edge leaves
    /// `lead_cell`. Returns the positions, the velocities and the lanes in which they are exact.
    #[inline(always)]
    pub(super) fn stop_at_walls(&self, walled: L, lead_cell: L, half: L, rebound: L) -> [L; 3] {
        // Mirrored, every lane rises. A cell owns its lower face, so only a falling edge may rest
        // on the face itself; a rising one stops one float short.
        let mirror = self.velocity.sign_bits();
        let rising = self.velocity.is_negative().not_and(L::int_splat(1));
        let limit = mirrored_exit(lead_cell, self.velocity).int_sub(rising);
        let (first, stride) = (self.first ^ mirror, self.stride ^ mirror);
        let blocked = walled & limit.lt((self.end ^ mirror) + half);
        let at_once = limit.lt(first + half);

        // The division only guesses the last free step. The two sums after it are the plain test.
        let last_free = first + ((limit - half - first) / stride).trunc() * stride;
        let confirmed = (last_free + half).le(limit) & limit.lt(last_free + stride + half);

        let stop = at_once.select(self.start, last_free ^ mirror);
        let doubtful = (at_once | confirmed).not_and(blocked);
        [
            blocked.select(stop, self.end),
            blocked.select(self.velocity * rebound, self.velocity),
            doubtful.not_and(self.exact),
        ]
    }
}

/// `None` if the move is not of this simple kind.
#[inline(always)]
pub(super) fn move_box(
    map: &Classic,
    aabb: Aabb,
    velocity: Vec2,
    elasticity: f32,
) -> Option<MovedBox> {
    let (position, velocity) = (Quad::twice(aabb.center), Quad::twice(velocity));
    let half = Quad::twice(aabb.size) * Quad::splat(0.5);
    let (far, short) = reach(position, velocity);
    if !(short & leap::suits_lanes(half, Quad::splat(elasticity))).all() {
        return None;
    }

    // The branches depend on these cells only, so they are settled before the square root is.
    let swept = map.cells((position.min(far) - half).join(position.max(far) + half));
    let [left, top, right, bottom] = swept.ints();
    let area = windows::up_to(right - left, bottom - top);
    let solid = map.grid.solid.at(left, top) & area;
    if map.rules == Rules::V07 && map.grid.deadly.at(left, top) & area != 0 {
        return None;
    }

    let squares = velocity * velocity;
    let progression = Progression::new(position, velocity, (squares + squares.swap_axes()).sqrt());
    if solid == 0 {
        let end = if progression.exact.all() { progression.end } else { progression.add_up() };
        return Some(MovedBox::new(end.xy(), velocity.xy()));
    }

    let (lead, ahead) = cells_ahead(position, velocity, half, Quad::new(map.last_pixel));
    let [column_ahead, row_ahead, ..] = ahead.int_sub(swept).ints();
    // A column or row that isn't reached lies outside `area`, even if its number wraps around.
    let (wall, floor) = (windows::column(column_ahead) & area, windows::row(row_ahead) & area);
    let (has_wall, has_floor) =
        (wall != 0 && wall & !solid == 0, floor != 0 && floor & !solid == 0);
    let expected = if has_wall { wall } else { 0 } | if has_floor { floor } else { 0 };
    if solid != expected {
        return None;
    }
    let (x, y) = (-i32::from(has_wall), -i32::from(has_floor));
    let (walled, rebound) = (Quad::from_ints([x, y, x, y]), Quad::splat(-elasticity));
    let [stop, new_velocity, exact] = progression.stop_at_walls(walled, lead, half, rebound);
    if elasticity == 0.0 || !exact.all() {
        return exact.all().then(|| MovedBox::new(stop.xy(), new_velocity.xy()));
    }
    // Two axes that both bounce would leave the stretch of wall that was looked at.
    let end = progression.bounce(stop, new_velocity).filter(|_| !(has_wall && has_floor))?;
    let (min, max) = (position.min(stop).min(end), position.max(stop).max(end));
    let [left, top, right, bottom] = map.cells((min - half).join(max + half)).ints();
    let deadly = if map.rules == Rules::V07 { map.grid.deadly.at(left, top) } else { 0 };
    let is_free =
        (map.grid.solid.at(left, top) | deadly) & windows::up_to(right - left, bottom - top) == 0;
    is_free.then(|| MovedBox::new(end.xy(), new_velocity.xy()))
}

impl Progression<Quad> {
    /// The end of a free move that crosses a power of two, by plain addition.
    #[inline(always)]
    fn add_up(&self) -> Quad {
        let step = self.velocity * self.fraction;
        let count = self.more_steps.to_int().ints()[0] + i32::from(self.fraction.floats()[0] > 0.0);
        (0..count).fold(self.start, |position, _| position + step)
    }

    /// The end of the steps that are left after a wall has turned an axis round at `stop`.
    #[inline(always)]
    fn bounce(&self, stop: Quad, velocity: Quad) -> Option<Quad> {
        // The quotient is a whole number, so the division is exact.
        let free_steps =
            stop.int_eq(self.start).not_and((stop - self.first) / self.stride + Quad::splat(1.0));
        let left = self.more_steps - free_steps;
        let back = Self::with_steps(stop, velocity, self.fraction, left - Quad::splat(1.0));
        let goes_back = velocity.int_eq(self.velocity).not_and(Quad::splat(0.0).lt(left));
        (goes_back.not_and(Quad::int_splat(-1)) | back.exact)
            .all()
            .then(|| goes_back.select(back.end, stop))
    }
}
