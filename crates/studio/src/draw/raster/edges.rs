//! Walls as the lines along which they end.

use tilehit::{Cell, Flags, Grid, Shape, Tile, Vec2};
use tilehit_editor::internal::patterns;

use super::Raster;

/// In pixels of the picture.
const THICKNESS: f32 = 2.0;

/// Whether a tile blocks, and has no pattern that would be missed.
pub(super) fn is_plain_wall(tile: Tile) -> bool {
    let blocks = !matches!(tile.shape(), Shape::Empty | Shape::OneWay);
    blocks && tile.tags().is_empty() && !tile.flags().contains(Flags::DEATH)
}

/// Whether a tile fills all of one side of its cell: the near or the far one along an axis.
fn covers(tile: Tile, axis: usize, far: bool) -> bool {
    tile.shape().slope_corner().map_or(tile.shape() == Shape::Full, |corner| corner[axis] == far)
}

impl Raster {
    pub(super) fn edges(&mut self, grid: &Grid, cell: Cell, opacity: f32) {
        let (tile, bounds) = (grid.tile(cell), grid.layout().cell_bounds(cell));
        let (color, thickness) = (patterns::plain_color(tile), THICKNESS / self.scale as f32);
        for (axis, far) in [(0, false), (0, true), (1, false), (1, true)] {
            let mut next = <[i32; 2]>::from(cell);
            next[axis] += if far { 1 } else { -1 };
            let is_hidden =
                grid.layout().index_of(next).is_none() || covers(grid.tile(next), axis, !far);
            if covers(tile, axis, far) && !is_hidden {
                let (mut min, mut max) = (bounds.min().to_array(), bounds.max().to_array());
                let inward = thickness.min(max[axis] - min[axis]);
                if far {
                    min[axis] = max[axis] - inward
                } else {
                    max[axis] = min[axis] + inward
                }
                self.fill(Vec2::from(min), Vec2::from(max), |_| Some(color), opacity);
            }
        }
        if let Some([right, bottom]) = tile.shape().slope_corner() {
            let from_corner = |part: f32, far: bool| if far { 1.0 - part } else { part };
            let band = 1.0 - 1.5 * thickness / bounds.size.x..=1.0;
            let on_slope = |[u, v]: [f32; 2]| {
                band.contains(&(from_corner(u, right) + from_corner(v, bottom))).then_some(color)
            };
            self.fill(bounds.min(), bounds.max(), on_slope, opacity);
        }
    }
}
