//! Getting a box out of a wall.

use super::exact::obstacles::NoObstacles;
use super::exact::outlines::Shapes;
use super::fast::Fast;
use super::input::is_valid_box;
use super::{Filter, exact};
use crate::{Aabb, Grid, Vec2};

impl Grid {
    /// The shortest push that makes a box clear: `aabb.center + push` overlaps nothing.
    ///
    /// It is zero for a box that is clear already. `None` means that there is no room within
    /// `max_distance` (or 32 tiles, if that is less), or that the input is NaN or beyond the limits.
    ///
    /// ```
    /// # use tilehit::{Aabb, Filter, Grid, Tile};
    /// let mut grid = Grid::new([3, 3], [16.0, 16.0])?;
    /// grid.fill([0, 2], [3, 1], Tile::SOLID)?;
    /// let sunk = Aabb::new([24.0, 24.0], [17.0, 17.0]);
    /// assert_eq!(grid.push_out(sunk, 8.0, Filter::default()), Some([0.0, -0.5].into()));
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    pub fn push_out(&self, aabb: Aabb, max_distance: f32, filter: Filter) -> Option<Vec2> {
        if !is_valid_box(aabb) || max_distance.is_nan() || max_distance < 0.0 {
            return None;
        }
        if !self.overlaps(aabb, filter) {
            return Some(Vec2::ZERO);
        }
        exact::push::shortest::<Fast>(Shapes::new(self, &NoObstacles, filter), aabb, max_distance)
    }
}
