//! Moving a box.

use super::input::is_valid_move;
use super::{Filter, Moved, Response, fast};
use crate::{Aabb, Grid, Vec2};

impl Grid {
    /// Moves a box by `delta`, sliding along whatever it meets.
    ///
    /// ```
    /// # use tilehit::{Aabb, Filter, Grid, Tile};
    /// let mut grid = Grid::new([4, 2], [16.0, 16.0])?;
    /// grid.fill([0, 1], [4, 1], Tile::SOLID)?;
    /// let moved = grid.slide(Aabb::new([8.0, 4.0], [16.0, 16.0]), [30.0, 10.0], Filter::default());
    /// assert_eq!(moved.position, [38.0, 8.0].into());
    /// assert_eq!(moved.velocity, [30.0, 0.0].into());
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    #[inline(always)]
    pub fn slide(&self, aabb: Aabb, delta: impl Into<[f32; 2]>, filter: Filter) -> Moved {
        self.sweep(aabb, delta, Response::Slide, filter)
    }

    /// Moves a box by `delta`, with any response to what it meets.
    #[inline(always)]
    pub fn sweep(
        &self,
        aabb: Aabb,
        delta: impl Into<[f32; 2]>,
        response: Response,
        filter: Filter,
    ) -> Moved {
        let mut moved = Moved::new(aabb, Vec2::of(delta));
        if is_valid_move(aabb, moved.velocity) && response.is_valid() {
            fast::sweep(self, &mut moved, response, filter);
        } else {
            moved.refused = true;
        }
        moved
    }
}
