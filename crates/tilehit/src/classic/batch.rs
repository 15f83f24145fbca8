//! Many queries a call.

use super::{Classic, LineHit, MovedBox};
use crate::error::{Cause, Error};
use crate::{Aabb, Vec2};

/// One box of a batch, for [`Classic::move_boxes`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Body {
    /// The centre.
    pub position: Vec2,
    /// The move.
    pub velocity: Vec2,
}

impl Body {
    /// Makes a body.
    pub fn new(position: impl Into<[f32; 2]>, velocity: impl Into<[f32; 2]>) -> Self {
        Self { position: Vec2::of(position), velocity: Vec2::of(velocity) }
    }
}

/// One line of a batch, for [`Classic::intersect_lines`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Line {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
}

impl Line {
    /// Makes a line.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self { from: Vec2::of(from), to: Vec2::of(to) }
    }
}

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
        self.move_each(bodies, Vec2::of(size), elasticity, results);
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
        let done = wide::intersect_lines(self, lines, results);
        for (line, result) in lines.iter().zip(results).skip(done) {
            *result = self.intersect_line(line.from, line.to);
        }
        Ok(())
    }

    /// Not generic, so that it is compiled once, here.
    fn move_each(&self, bodies: &[Body], size: Vec2, elasticity: f32, results: &mut [MovedBox]) {
        let done = wide::move_boxes(self, bodies, size, elasticity, results);
        for (body, result) in bodies.iter().zip(results).skip(done) {
            *result = self.move_box(Aabb::new(body.position, size), body.velocity, elasticity);
        }
    }
}

fn check_lengths(inputs: usize, outputs: usize) -> Result<(), Error> {
    if inputs == outputs { Ok(()) } else { Err(Cause::BatchLengths { inputs, outputs }.into()) }
}

#[cfg(all(target_arch = "x86_64", feature = "std", not(feature = "__portable")))]
use super::batch_wide as wide;

/// Without wide lanes, the loops above do all of the work.
#[cfg(not(all(target_arch = "x86_64", feature = "std", not(feature = "__portable"))))]
mod wide {
    use super::{Body, Classic, Line, LineHit, MovedBox, Vec2};

    pub(super) fn move_boxes(
        _: &Classic,
        _: &[Body],
        _: Vec2,
        _: f32,
        _: &mut [MovedBox],
    ) -> usize {
        0
    }

    pub(super) fn intersect_lines(_: &Classic, _: &[Line], _: &mut [Option<LineHit>]) -> usize {
        0
    }
}
