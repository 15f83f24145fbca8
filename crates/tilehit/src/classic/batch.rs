//! Many queries a call.

use super::fast;
use super::records::{Body, Line, LineHit, MovedBox};
use super::view::Classic;
use crate::Vec2;
use crate::error::{Cause, Error};

impl Classic<'_> {
    /// [`move_box`](Self::move_box) for many boxes of one size: the same bits, and eight at a time
    /// where the processor has AVX2.
    ///
    /// ```
    /// # use tilehit::classic::{Body, MovedBox, Rules};
    /// # let grid = tilehit::Grid::new([10, 10], [32.0, 32.0])?;
    /// let bodies = vec![Body::new([100.0, 100.0], [0.5, 0.0]); 1000];
    /// let mut moved = vec![MovedBox::default(); bodies.len()];
    /// grid.classic(Rules::V06)?.move_boxes(&bodies, [28.0, 28.0], 0.0, &mut moved)?;
    /// assert_eq!(moved[999].position.x, 100.5);
    /// # Ok::<(), tilehit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn move_boxes(
        &self,
        bodies: &[Body],
        size: impl Into<[f32; 2]>,
        elasticity: f32,
        results: &mut [MovedBox],
    ) -> Result<(), Error> {
        check_lengths(bodies.len(), results.len())?;
        fast::move_boxes(self, bodies, Vec2::of(size), elasticity, results);
        Ok(())
    }

    /// [`intersect_line`](Self::intersect_line) for many lines, with the same bits.
    ///
    /// # Errors
    ///
    /// If the slices differ in length.
    pub fn intersect_lines(
        &self,
        lines: &[Line],
        results: &mut [Option<LineHit>],
    ) -> Result<(), Error> {
        check_lengths(lines.len(), results.len())?;
        fast::intersect_lines(self, lines, results);
        Ok(())
    }
}

fn check_lengths(inputs: usize, outputs: usize) -> Result<(), Error> {
    if inputs == outputs { Ok(()) } else { Err(Cause::BatchLengths { inputs, outputs }.into()) }
}
