//! Moves across one window in closed form: free flights, and small boxes that don't bounce.
//!
//! Such a box meets two walls at most, one on each axis. Once they are known the axes don't affect
//! each other, and each runs its own progression until its wall stops it.

use super::pace::Pace;
use super::progression::{Progression, wall_limit};
use super::reach::Reach;
use super::{Classic, MovedBox, TILE_SIZE, mirrored_exit};
use crate::grid::swath::{Estimate, Frame, Swath};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};

/// More than a window has room for.
const MAX_DISTANCE: f32 = 8.0 * TILE_SIZE;

/// A box and its move. Each field is `[x, y, x, y]`.
#[derive(Clone, Copy)]
struct Glide {
    position: Quad,
    velocity: Quad,
    half: Quad,
    /// The most that rounding can take an edge off its straight line.
    drift: Quad,
}

/// `None` if the move is not of this kind, or passes too close to a corner to tell.
#[inline(always)]
pub(super) fn move_box(
    map: &Classic,
    position: Quad,
    velocity: Quad,
    half: Quad,
    elasticity: f32,
) -> Option<MovedBox> {
    // Each step, and each edge, rounds by up to half the spacing of the floats.
    let extent = velocity.abs();
    let power = (position.abs() + Quad::splat(2.0 * MAX_DISTANCE)) & Quad::splat(f32::INFINITY);
    let roundings = extent + extent.swap_axes() + Quad::splat(8.0);
    let drift = power * Quad::splat(f32::EPSILON / 2.0) * roundings;

    let far = position + ((extent + drift) | velocity.sign_bits());
    let reach = Reach::new(map, position, far, half);
    if !reach.fits() || !extent.lt(Quad::splat(MAX_DISTANCE)).all() || reach.is_deadly(map) {
        return None;
    }

    let pace = Pace::of(velocity);
    let progression = Progression::new(position, velocity, pace);
    let (mut walled, mut limit) = (Quad::int_splat(0), Quad::splat(0.0));
    if reach.solid(map) != 0 {
        // From a step before a wall on, the box must be within the lane of cells along it.
        let is_small = (half + drift).lt(Quad::splat(TILE_SIZE / 2.0 - 0.5)).all();
        if !is_small || elasticity != 0.0 {
            return None;
        }
        (walled, limit) =
            Glide { position, velocity, half, drift }.walls(map, reach.cells, pace.fraction)?;
    } else if progression.exact().all() {
        return Some(MovedBox::new(progression.end.xy(), velocity.xy()));
    }
    let stop = progression.stop_across_power(walled, limit, half);
    let velocity = stop.velocity(velocity, elasticity);
    stop.exact.all().then(|| MovedBox::new(stop.position.xy(), velocity.xy()))
}

impl Glide {
    /// A mask of the axes that have a wall ahead, and each one's [`wall_limit`].
    #[inline(always)]
    fn walls(&self, map: &Classic, reach: Quad, step: Quad) -> Option<(Quad, Quad)> {
        let frame = Frame::new(reach, self.velocity);
        let swath = self.swath(map, frame)?;
        let [last_column, last_row, ..] = swath.furthest().to_int().ints();
        let solid = frame.read(&map.grid.solid) & windows::up_to(last_column, last_row);
        let wall = match swath.first_wall(solid, Some(step), |_| None) {
            Estimate::Clear => return Some((Quad::int_splat(0), Quad::splat(0.0))),
            Estimate::Meets(wall) => wall,
            Estimate::Unsure => return None,
        };

        let ahead = solid & wall.lane(wall.near_side());
        let second = windows::first_cell(ahead).int_sub(Quad::int_splat(1));
        let last_free = wall.across.select(wall.near_side(), second);
        let walled = wall.across | Quad::mask(ahead != 0);
        Some((walled, wall_limit(frame.to_grid(last_free), self.velocity)))
    }

    /// `None` unless the whole move is in the frame. Beyond the border, where cells are clamped,
    /// it may not be.
    #[inline(always)]
    fn swath(&self, map: &Classic, frame: Frame) -> Option<Swath> {
        let to_tiles = Quad::splat(1.0 / TILE_SIZE);
        let center = self.position ^ self.velocity.sign_bits();
        let trail = (center - mirrored_exit(frame.corner, self.velocity) - self.half) * to_tiles
            + Quad::splat(1.0);
        let swath = Swath {
            trail,
            lead: trail + (self.half + self.half) * to_tiles,
            motion: self.velocity.abs() * to_tiles,
            margin: self.drift * to_tiles + Quad::splat(Swath::ROUNDING),
        };
        let starts_inside =
            self.half.le(self.position.min(Quad::new(map.last_pixel) - self.position));
        (starts_inside & swath.furthest().lt(Quad::splat(8.0))).all().then_some(swath)
    }
}
