//! A fan of rays, which is most of an observation's cost.
//!
//! The solvers stop at the first wall, and the processor can't guess where that is. Here every
//! border of a cell within reach is looked at, from far to near, so no branch depends on the map.
//!
//! The arithmetic is in fixed point, so a ray that passes within 1/64 px of a wall's corner may
//! hit that wall or miss it.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};
use tilehit::Vec2;
use tilehit::classic::TILE_SIZE;
use tilehit::ddnet::Layers;

use crate::distances::is_wall;

/// How far rays and probes reach, in pixels: the usual length of a hook.
pub(crate) const REACH: f32 = 380.0;
/// The cells around the map that repeat its border, so that no ray leaves the table.
const MARGIN: i32 = (REACH / TILE_SIZE) as i32 + 2;
/// Places along a ray are counted in cells, with this many binary places.
const FRACTION_BITS: u32 = 16;

/// Which cells are walls.
#[derive(Debug)]
pub(crate) struct Walls {
    cells: Vec<bool>,
    /// What to add to an index for the next column, and for the next row.
    strides: [i64; 2],
    size_in_cells: [f32; 2],
}

impl Walls {
    pub(crate) fn of(layers: &Layers) -> Self {
        let [columns, rows] = layers.layout().size().map(|side| side as i32);
        let padded =
            |side: i32| (-MARGIN..side + MARGIN).map(move |index| index.clamp(0, side - 1));
        let cells = padded(rows).flat_map(|row| padded(columns).map(move |column| [column, row]));
        Self {
            cells: cells.map(|cell| is_wall(&layers.get(cell))).collect(),
            strides: [1, (columns + 2 * MARGIN).into()],
            size_in_cells: [columns as f32, rows as f32],
        }
    }
}

/// How a ray crosses the borders between columns, or those between rows.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
struct Crossings {
    /// The most borders that can be within reach.
    count: u8,
    /// Whether the ray goes toward higher columns or rows.
    is_forward: bool,
    /// How far the ray goes on the other axis from one border to the next, in fixed point.
    slope: i32,
    /// The share of the reach that lies between one border and the next.
    share: f32,
}

/// One direction, as its crossings of columns and of rows.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct Ray([Crossings; 2]);

impl Ray {
    pub(crate) fn at_angle(radians: f32) -> Self {
        let cells = [libm::cosf(radians), libm::sinf(radians)].map(|part| part * REACH / TILE_SIZE);
        Self([0, 1].map(|axis| {
            let (length, is_parallel) = (cells[axis].abs(), cells[axis].abs() < 0.001);
            Crossings {
                count: if is_parallel { 0 } else { length as u8 + 1 },
                is_forward: cells[axis] > 0.0,
                slope: (cells[1 - axis] / length * (1 << FRACTION_BITS) as f32) as i32,
                share: 1.0 / length.max(0.001),
            }
        }))
    }
}

/// Writes each ray's share of the reach to its first wall, or 1.
pub(crate) fn cast(walls: &Walls, fan: &[Ray], from: Vec2, shares: &mut [f32]) {
    let start = [0, 1].map(|axis| {
        let cells = (from.to_array()[axis] / TILE_SIZE).clamp(0.0, walls.size_in_cells[axis]);
        (cells * (1 << FRACTION_BITS) as f32) as i64 + (i64::from(MARGIN) << FRACTION_BITS)
    });
    for (share, Ray([columns, rows])) in shares.iter_mut().zip(fan) {
        let (in_column, in_row) =
            (columns.first_wall::<0>(walls, start), rows.first_wall::<1>(walls, start));
        *share = in_column.min(in_row).min(1.0);
    }
}

impl Crossings {
    /// How far away the first border with a wall behind it is, as a share of the reach. If there
    /// is no such border, the result is at least 1.
    #[inline(always)]
    fn first_wall<const AXIS: usize>(&self, walls: &Walls, start: [i64; 2]) -> f32 {
        const CELL: i64 = 1 << FRACTION_BITS;
        let (count, slope) = (i64::from(self.count), i64::from(self.slope));
        if count == 0 {
            return 1.0;
        }
        let (along, across) = if AXIS == 0 { (1, walls.strides[1]) } else { (walls.strides[1], 1) };
        let (step, to_first) = match start[AXIS] & (CELL - 1) {
            within if self.is_forward => (along, CELL - within),
            within => (-along, within),
        };
        // The nudge takes a ray through a corner into the cell behind it.
        let nudge = 16 * slope.signum();
        let mut other =
            start[1 - AXIS] + ((slope * to_first) >> FRACTION_BITS) + nudge + slope * count;
        let mut index = (start[AXIS] >> FRACTION_BITS) * along + step * (count + 1);
        let mut nearest = count;
        for crossing in (0..count).rev() {
            (other, index) = (other - slope, index - step);
            // Only a crossing beyond the reach can lie outside the table.
            let cell = walls.cells.get((index + (other >> FRACTION_BITS) * across) as usize);
            nearest = select_unpredictable(cell == Some(&true), crossing, nearest);
        }
        (nearest * CELL + to_first) as f32 * (self.share / CELL as f32)
    }
}

#[cfg(test)]
mod tests {
    use tilehit::{Filter, Grid, Layout, Outside, Tile};

    use super::*;

    /// How far a ray can stray from its true line, in pixels: 16 steps of the fixed point for the
    /// nudge, one for the slope's rounding at each of 12 crossings, and a few for the start's.
    const STRAY: f64 = 32.0 * TILE_SIZE as f64 / (1 << FRACTION_BITS) as f64;

    /// The share of a ray at which it first is in a wall, if every wall is grown by `margin`.
    fn first_wall_grown_by(margin: f64, grid: &Grid, from: Vec2, delta: Vec2) -> f64 {
        let start = grid.layout().cell_at(from).unwrap();
        let mut first = 1.0_f64;
        for row in start.row - MARGIN..=start.row + MARGIN {
            for column in start.column - MARGIN..=start.column + MARGIN {
                if grid.tile([column, row]) == Tile::EMPTY {
                    continue;
                }
                let (mut entry, mut exit) = (0.0_f64, 1.0_f64);
                for (index, from, delta) in [(column, from.x, delta.x), (row, from.y, delta.y)] {
                    let near_side = f64::from(index) * f64::from(TILE_SIZE) - f64::from(from);
                    let sides = [near_side - margin, near_side + f64::from(TILE_SIZE) + margin];
                    let [a, b] = sides.map(|side| side / f64::from(delta));
                    (entry, exit) = (entry.max(a.min(b)), exit.min(a.max(b)));
                }
                if entry < exit {
                    first = first.min(entry);
                }
            }
        }
        first
    }

    /// Each answer must lie between the true one for walls that are a little larger, and that for
    /// walls a little smaller. Those two are far apart only where a ray grazes a wall.
    #[test]
    fn rays_end_where_the_swept_solvers_do_unless_they_graze_a_wall() {
        let mut random = fastrand::Rng::with_seed(1);
        let layout = Layout::new([30, 20], [TILE_SIZE; 2], [0.0; 2]).unwrap();
        let mut grid =
            Grid::from_fn(layout, |_| if random.u8(..9) == 0 { Tile::SOLID } else { Tile::EMPTY })
                .unwrap();
        grid.set_outside(Outside::Clamp);
        let walls = Walls::of(&Layers::from_grid(&grid).unwrap());
        let mut without_grazing = 0;
        for _ in 0..20_000 {
            let from = Vec2::new(random.f32() * 960.0, random.f32() * 640.0);
            let angle = random.u8(..64) as f32 * std::f32::consts::TAU / 64.0;
            let delta = Vec2::new(angle.cos(), angle.sin()) * REACH;
            let hit = grid.cast_ray(from, delta, Filter::DEFAULT);
            if hit.is_some_and(|hit| hit.started_inside) {
                continue;
            }
            let mut share = [0.0];
            cast(&walls, &[Ray::at_angle(angle)], from, &mut share);

            let earliest = first_wall_grown_by(STRAY, &grid, from, delta);
            let latest = first_wall_grown_by(-STRAY, &grid, from, delta);
            for answer in [share[0], hit.map_or(1.0, |hit| hit.time)] {
                assert!(
                    (earliest..=latest).contains(&answer.into()),
                    "from {from} by {delta}: {answer} is not between {earliest} and {latest}"
                );
            }
            if latest - earliest <= 0.001 {
                without_grazing += 1;
            }
        }
        assert!(without_grazing > 17_000, "only {without_grazing} rays had one right answer");
    }
}
