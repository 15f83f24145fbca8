//! The classic solver: what Teeworlds computes, to the bit, quirks included.
//!
//! ```
//! use tilehit::classic::Rules;
//! use tilehit::{Aabb, Flags, Grid, Tile};
//!
//! let mut grid = Grid::new([10, 10], [32.0, 32.0])?;
//! grid.fill([0, 9], [10, 1], Tile::NO_HOOK)?;
//! let map = grid.classic(Rules::V06)?;
//!
//! let hit = map.intersect_line([100.0, 100.0], [100.0, 400.0]).unwrap();
//! assert!(hit.flags.contains(Flags::NO_HOOK));
//!
//! let tee = Aabb::new([100.0, 270.0], [28.0, 28.0]);
//! let moved = map.move_box(tee, [0.0, 20.0], 0.0);
//! assert_eq!(moved.velocity.y, 0.0);
//! assert!(map.is_grounded(tee.at(moved.position)));
//! # Ok::<(), tilehit::Error>(())
//! ```
//!
//! The original walks a pixel at a time. These functions skip ahead and give the same bits.

mod batch;
#[cfg(all(target_arch = "x86_64", feature = "std", not(feature = "__portable")))]
mod batch_wide;
mod glide;
mod leap;
mod line;
mod pace;
#[cfg(not(feature = "__plain"))]
mod plain;
#[cfg(feature = "__plain")]
#[doc(hidden)]
pub mod plain;
mod progression;
mod reach;
mod short_move;

use core::fmt;
use core::str::FromStr;

pub use batch::{Body, Line};

use crate::error::{Cause, Error};
use crate::grid::windows;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Flags, Grid, MAX_COORDINATE, MAX_SPEED, Vec2};

/// The side of a tile under the classic rules, in pixels.
pub const TILE_SIZE: f32 = 32.0;

/// Which release of Teeworlds to agree with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Teeworlds 0.6.
    #[default]
    V06,
    /// Teeworlds 0.7: lines are sampled as in DDNet, and a moving box notices death tiles.
    V07,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::V06 => "0.6",
            Self::V07 => "0.7",
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "0.6" => Ok(Self::V06),
            "0.7" => Ok(Self::V07),
            _ => Err(Cause::UnknownName { what: "rules", name: name.into(), known: "0.6 or 0.7" })?,
        }
    }
}

/// Where a line was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineHit {
    /// The flags of the tile.
    pub flags: Flags,
    /// The first blocked sample.
    pub position: Vec2,
    /// The sample before it, or the line's start if there is none.
    pub before: Vec2,
}

/// The outcome of [`Classic::move_point`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MovedPoint {
    /// The new position.
    pub position: Vec2,
    /// The new velocity.
    pub velocity: Vec2,
    /// The number of axes that were blocked on their own.
    pub bounces: u32,
    /// The input was NaN or beyond the limits, so nothing changed.
    pub refused: bool,
}

/// The outcome of [`Classic::move_box`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct MovedBox {
    /// The new centre.
    pub position: Vec2,
    /// The new velocity. A blocked axis is multiplied by `-elasticity`, which can give `-0.0`.
    pub velocity: Vec2,
    /// The box met a death tile on its way. Always false under rules 0.6.
    pub death: bool,
    /// The input was NaN or beyond the limits, so nothing changed.
    pub refused: bool,
}

impl MovedBox {
    #[inline]
    fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, death: false, refused: false }
    }
}

/// Rounds to a pixel as Teeworlds does. It isn't `f32::round`: 0.49999997 gives 1.
///
/// NaN gives 0, and values beyond `i32` its nearest end.
#[inline]
pub fn pixel(coordinate: f32) -> i32 {
    (coordinate + 0.5_f32.copysign(coordinate)) as i32
}

/// A grid seen under the classic rules: the counterpart of Teeworlds' `CCollision`.
///
/// The border tiles extend for ever, and slopes and one-way tiles are empty. The view is free to
/// make and to copy. To edit the grid, drop the view and make another.
#[derive(Clone, Copy, Debug)]
pub struct Classic<'grid> {
    grid: &'grid Grid,
    rules: Rules,
    /// The bottom-right pixel, twice, to clamp four lanes with.
    last_pixel: [f32; 4],
}

impl Grid {
    /// Views the grid under the classic rules.
    ///
    /// # Errors
    ///
    /// Unless the tiles are 32 x 32 px and start at `(0, 0)`. [`Grid::scaled`] makes such a copy.
    #[inline]
    pub fn classic(&self, rules: Rules) -> Result<Classic<'_>, Error> {
        let layout = self.layout();
        if layout.tile_size() != Vec2::new(TILE_SIZE, TILE_SIZE) || layout.origin() != Vec2::ZERO {
            return Err(Cause::NotClassic(*layout).into());
        }
        let [x, y] = self.size().map(|side| side as f32 * TILE_SIZE - 1.0);
        Ok(Classic { grid: self, rules, last_pixel: [x, y, x, y] })
    }
}

impl Classic<'_> {
    /// The rules of this view.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same grid under other rules.
    #[inline]
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.grid.size()[0]
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.grid.size()[1]
    }

    /// The flags of a point's tile. None for NaN and infinity.
    #[inline]
    pub fn collision_at(&self, point: impl Into<[f32; 2]>) -> Flags {
        let point = Vec2::of(point);
        let [column, row, ..] = self.cells(Quad::twice(point)).ints();
        if point.is_within(f32::MAX) { self.flags(column, row) } else { Flags::NONE }
    }

    /// Whether a point's tile is solid.
    #[inline]
    pub fn check_point(&self, point: impl Into<[f32; 2]>) -> bool {
        self.collision_at(point).contains(Flags::SOLID)
    }

    /// Whether a corner of the box is on a solid tile. A box larger than a tile can straddle one.
    #[inline]
    pub fn test_box(&self, aabb: Aabb) -> bool {
        self.corners_have(aabb.min(), aabb.max(), Flags::SOLID)
    }

    /// Whether a corner of the box is on a death tile. A tee tests two thirds of its size.
    #[inline]
    pub fn touches_death(&self, aabb: Aabb) -> bool {
        self.corners_have(aabb.min(), aabb.max(), Flags::DEATH)
    }

    /// Whether there is a solid tile 5 px below either bottom corner of the box.
    #[inline]
    pub fn is_grounded(&self, aabb: Aabb) -> bool {
        let [left, right] = ground_probes(aabb);
        self.corners_have(left, right, Flags::SOLID)
    }

    /// Whether a point is more than 200 tiles outside the grid, where the game removes things.
    #[inline]
    pub fn is_out_of_world(&self, point: impl Into<[f32; 2]>) -> bool {
        // `pixel(v) / 32` is below -200, or above the side plus 200, from exactly these values on.
        let point = Quad::twice(Vec2::of(point));
        let beyond = Quad::new(self.last_pixel) + Quad::splat(6432.5);
        !(Quad::splat(-6431.5).lt(point) & point.lt(beyond)).all()
    }

    /// Samples a line about once a pixel and returns the first sample on a solid tile.
    ///
    /// A line of length zero tests its one point. A line with an end that is NaN or beyond
    /// [`MAX_COORDINATE`] misses.
    #[inline]
    pub fn intersect_line(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Option<LineHit> {
        line::intersect(self, Vec2::of(from), Vec2::of(to))
    }

    /// Moves a point by its velocity if the end is free, and otherwise bounces it on the spot.
    pub fn move_point(
        &self,
        position: impl Into<[f32; 2]>,
        velocity: impl Into<[f32; 2]>,
        elasticity: f32,
    ) -> MovedPoint {
        let (position, velocity) = (Vec2::of(position), Vec2::of(velocity));
        if !is_valid_move(position, velocity, elasticity) {
            return MovedPoint { position, velocity, bounces: 0, refused: true };
        }
        plain::move_point(self, position, velocity, elasticity)
    }

    /// Moves a box by its velocity in steps of under a pixel, bouncing it off solid tiles.
    ///
    /// An elasticity above 1 works as in the original, but a move whose speed it takes to infinity
    /// is refused.
    #[inline(always)]
    pub fn move_box(&self, aabb: Aabb, velocity: impl Into<[f32; 2]>, elasticity: f32) -> MovedBox {
        let velocity = Vec2::of(velocity);
        short_move::move_box(self, aabb, velocity, elasticity).unwrap_or_else(|| {
            self.move_box_far(
                Quad::twice(aabb.center).join(Quad::twice(aabb.size)),
                Quad::twice(velocity),
                elasticity,
            )
        })
    }

    /// Takes lanes, since reading a pair of floats as one stalls if they were stored as two.
    #[inline(never)]
    fn move_box_far(&self, aabb: Quad, velocity: Quad, elasticity: f32) -> MovedBox {
        let (aabb, velocity) = (Aabb::new(aabb.xy(), aabb.swap_halves().xy()), velocity.xy());
        let refused = MovedBox { refused: true, ..MovedBox::new(aabb.center, velocity) };
        if !is_valid_move(aabb.center, velocity, elasticity) {
            return refused;
        }
        if leap::suits(aabb.size, elasticity) {
            let (position, half) = (Quad::twice(aabb.center), Quad::twice(aabb.size * 0.5));
            return glide::move_box(self, position, Quad::twice(velocity), half, elasticity)
                .unwrap_or_else(|| leap::move_box(self, aabb, velocity, elasticity));
        }
        if !aabb.size.is_within(MAX_COORDINATE) {
            return refused;
        }
        let moved = plain::move_box(self, aabb, velocity, elasticity);
        let finite = moved.position.is_within(f32::MAX) && moved.velocity.is_within(f32::MAX);
        if finite { moved } else { refused }
    }

    #[inline(always)]
    fn corners_have(&self, min: Vec2, max: Vec2, flag: Flags) -> bool {
        let edges = Quad::new([min.x, min.y, max.x, max.y]);
        let cells = self.cells(edges);
        let table = if flag == Flags::SOLID { &self.grid.solid } else { &self.grid.deadly };
        let [left, top, right, bottom] = cells.ints();
        let [columns, rows, ..] = cells.swap_halves().int_sub(cells).ints();
        // A small box has a corner on every tile that it covers.
        let found = if (columns | rows) as u32 <= 1 {
            table.at(left, top) & windows::up_to(columns, rows) != 0
        } else {
            let has = |column, row| table.at(column, row) & 1 != 0;
            has(left, top) | has(right, top) | has(left, bottom) | has(right, bottom)
        };
        found & edges.abs().le(Quad::splat(f32::MAX)).all()
    }

    /// The cells of two points.
    #[inline(always)]
    fn cells(&self, points: Quad) -> Quad {
        cells(points, Quad::new(self.last_pixel))
    }

    /// For a cell in the grid.
    #[inline(always)]
    fn flags(&self, column: i32, row: i32) -> Flags {
        self.grid.tile_inside(column, row).classic_flags()
    }

    /// Only whole tiles are solid, so that flag needs no look at the shape.
    #[inline(always)]
    fn has(&self, column: i32, row: i32, flag: Flags) -> bool {
        let tile = self.grid.tile_inside(column, row);
        if flag == Flags::SOLID { tile.flags() } else { tile.classic_flags() }.contains(flag)
    }
}

/// The two points that [`Classic::is_grounded`] tests, left and right.
#[inline]
pub fn ground_probes(aabb: Aabb) -> [Vec2; 2] {
    let (min, max) = (aabb.min(), aabb.max());
    [Vec2::new(min.x, max.y + 5.0), Vec2::new(max.x, max.y + 5.0)]
}

#[inline]
fn is_valid_move(position: Vec2, velocity: Vec2, elasticity: f32) -> bool {
    let limits = Quad::new([MAX_COORDINATE, MAX_COORDINATE, MAX_SPEED, MAX_SPEED]);
    Quad::twice(position).join(Quad::twice(velocity)).abs().le(limits).all()
        && elasticity.abs() <= MAX_SPEED
}

/// The clamped column or row of each coordinate.
///
/// It equals the clamped `pixel(v) / 32`, because everything left of the grid clamps to 0 however
/// it rounds. So cell `c` begins at exactly `32 c - 0.5`.
#[inline(always)]
fn cells<L: Lanes>(coordinates: L, last_pixel: L) -> L {
    (coordinates + L::splat(0.5)).max(L::splat(0.0)).min(last_pixel).to_int().int_shr::<5>()
}

/// Where a coordinate leaves its cell, mirrored so that it is rising: negated if `velocity` is
/// negative.
#[inline(always)]
fn mirrored_exit<L: Lanes>(cells: L, velocity: L) -> L {
    let begin = cells.to_float() * L::splat(TILE_SIZE) - L::splat(0.5);
    (begin + velocity.is_negative().not_and(L::splat(TILE_SIZE))) ^ velocity.sign_bits()
}
