//! Moves across one block in closed form: free flights, and small boxes that don't bounce.
//!
//! Such a box meets two walls at most, one on each axis. Once they are known the axes don't affect
//! each other, and each runs its own progression until its wall stops it.

use super::cells::mirrored_exit;
use super::progression::{Progression, wall_limit};
use super::step_count::StepCount;
use super::touched_cells::TouchedCells;
use crate::bitboard::box_path::BoxPath;
use crate::bitboard::{self, Estimate, MirroredBlock, masks};
use crate::classic::records::MovedBox;
use crate::classic::releases::TILE_SIZE;
use crate::classic::view::Classic;
use crate::simd::{Lanes, Quad};
use crate::{Aabb, Vec2};

/// The side of a block, in tiles.
const BLOCK_SIDE: f32 = 8.0;
/// More than a block has room for.
const MAX_DISTANCE: f32 = BLOCK_SIDE * TILE_SIZE;
/// More than the roundings of a move besides one for each pixel: its last step, and its edges.
const OTHER_ROUNDINGS: f32 = 8.0;

/// A box and its move. Each field is `[x, y, x, y]`.
#[derive(Clone, Copy)]
struct Flight {
    position: Quad,
    velocity: Quad,
    half: Quad,
    /// The most that rounding can take an edge off its straight line.
    drift: Quad,
}

/// The walls that stop a move.
struct Walls {
    /// A mask of the axes that have one ahead.
    axes: Quad,
    /// Each one's [`wall_limit`].
    limit: Quad,
}

/// `None` if the move is not of this kind, or passes too close to a corner to tell.
#[inline(always)]
pub(super) fn move_box(
    map: &Classic,
    aabb: Aabb,
    velocity: Vec2,
    elasticity: f32,
) -> Option<MovedBox> {
    let flight = Flight::new(aabb, velocity);
    let Flight { position, velocity, half, drift } = flight;
    let far = position + ((velocity.abs() + drift) | velocity.sign_bits());
    let touched = TouchedCells::new(map, position, far, half);
    let fits = touched.fit_a_block() && velocity.abs().lt(Quad::splat(MAX_DISTANCE)).all();
    if !fits || touched.is_deadly(map) {
        return None;
    }

    let steps = StepCount::of(velocity);
    let progression = Progression::new(position, velocity, steps);
    let mut walls = Walls::none();
    if touched.solid(map) != 0 {
        // From a step before a wall on, the box must be within the corridor of cells along it.
        let is_small = (half + drift).lt(Quad::splat(TILE_SIZE / 2.0 - 0.5)).all();
        if !is_small || elasticity != 0.0 {
            return None;
        }
        walls = flight.walls(map, touched.cells, steps.fraction)?;
    } else if progression.exact().all() {
        return Some(MovedBox::new(progression.end.xy(), velocity.xy()));
    }
    let stop = progression.stop_across_power(walls.axes, walls.limit, half);
    let velocity = stop.velocity(velocity, elasticity);
    stop.exact.all().then(|| MovedBox::new(stop.position.xy(), velocity.xy()))
}

impl Walls {
    #[inline(always)]
    fn none() -> Self {
        Self { axes: Quad::mask(false), limit: Quad::splat(0.0) }
    }
}

impl Flight {
    #[inline(always)]
    fn new(aabb: Aabb, velocity: Vec2) -> Self {
        let (position, velocity) = (Quad::twice(aabb.center), Quad::twice(velocity));
        // Each step, and each edge, rounds by up to half the spacing of the floats.
        let largest_coordinate = position.abs() + Quad::splat(2.0 * MAX_DISTANCE);
        let half_spacing = largest_coordinate.power_below() * Quad::splat(f32::EPSILON / 2.0);
        let extent = velocity.abs();
        let roundings = extent + extent.swap_axes() + Quad::splat(OTHER_ROUNDINGS);
        let half = Quad::twice(aabb.size * 0.5);
        Self { position, velocity, half, drift: half_spacing * roundings }
    }

    /// `step` is the share of the move that one step takes.
    #[inline(always)]
    fn walls(&self, map: &Classic, cells: Quad, step: Quad) -> Option<Walls> {
        let block = MirroredBlock::new(cells, self.velocity);
        let path = self.path(map, block)?;
        let [last_column, last_row, ..] = path.furthest().to_int().ints();
        let solid = block.read(&map.grid.solid) & masks::up_to(last_column, last_row);
        let wall = match path.first_wall(solid, Some(step), |_| None) {
            Estimate::Clear => return Some(Walls::none()),
            Estimate::Meets(wall) => wall,
            Estimate::Unsure => return None,
        };

        let along_wall = solid & wall.corridor(wall.near_side());
        let before_second_wall = masks::first_cell(along_wall).int_sub(Quad::int_splat(1));
        let last_free = wall.across.select(wall.near_side(), before_second_wall);
        Some(Walls {
            axes: wall.across | Quad::mask(along_wall != 0),
            limit: wall_limit(block.to_grid(last_free), self.velocity),
        })
    }

    /// `None` unless the whole move is in the block. Beyond the border, where cells are clamped,
    /// it may not be.
    #[inline(always)]
    fn path(&self, map: &Classic, block: MirroredBlock) -> Option<BoxPath> {
        let to_tiles = Quad::splat(1.0 / TILE_SIZE);
        let center = self.position ^ self.velocity.sign_bits();
        let first_exit = mirrored_exit(block.corner, self.velocity);
        let trail = (center - first_exit - self.half) * to_tiles + Quad::splat(1.0);
        let path = BoxPath {
            trail,
            lead: trail + (self.half + self.half) * to_tiles,
            motion: self.velocity.abs() * to_tiles,
            margin: self.drift * to_tiles + Quad::splat(bitboard::ROUNDING),
        };
        let to_border = self.position.min(Quad::new(map.last_pixel) - self.position);
        let starts_in_grid = self.half.le(to_border);
        let ends_in_block = path.furthest().lt(Quad::splat(BLOCK_SIDE));
        (starts_in_grid & ends_in_block).all().then_some(path)
    }
}
