//! All that [`crate::bodies`] uses of the solver. The caller has already checked the input.

pub(crate) use super::exact::footprint::{edges, float_spacing};
pub(crate) use super::exact::obstacles::{Obstacle, Obstacles, cast as cast_at, flush_with};
use super::exact::outlines::{Shapes, TilesAndShapes};
pub(crate) use super::exact::path::Path;
use super::exact::{legs, push};
pub(crate) use super::fast::sweep as sweep_in_level;
use super::fast::{self, Fast};
pub(crate) use super::input::{is_valid_box, is_valid_move, is_valid_ray};
use super::{Contact, Filter, Moved, Response, cast_ray};
use crate::geometry::Bounds;
use crate::outline::Edge;
use crate::{Aabb, Grid, Vec2};

/// A level, and the bodies in it that block.
pub(crate) struct Solver<'a, O> {
    pub(crate) grid: &'a Grid,
    /// Which tiles and outlines block.
    pub(crate) filter: Filter,
    pub(crate) obstacles: &'a O,
}

impl<O: Obstacles> Solver<'_, O> {
    pub(crate) fn cast_ray(self, origin: Vec2, delta: Vec2) -> Option<Contact> {
        cast_ray::among_shapes(self.grid, self.obstacles, origin, delta, self.filter)
    }

    pub(crate) fn cast_box(self, aabb: Aabb, delta: Vec2) -> Option<Contact> {
        let outlines = self.grid.outline_set();
        let terrain = TilesAndShapes::<Fast, _, _>::new(&outlines, self.obstacles);
        legs::cast(&terrain, self.grid.swept_tiles(), aabb, delta, self.filter)
    }

    /// `response` is the response to the level. Each obstacle has its own.
    #[inline(always)]
    pub(crate) fn sweep(self, moved: &mut Moved, response: Response) {
        fast::among_bodies::sweep(self.grid, self.obstacles, moved, response, self.filter);
    }

    /// Visits at least each face in an area that stops the rays that come from its outward side.
    pub(crate) fn for_each_face_in(self, area: Bounds, visit: impl FnMut(Edge)) {
        Shapes::new(self.grid, self.obstacles, self.filter).for_each_face_in(area, visit);
    }

    pub(crate) fn push_out(self, aabb: Aabb, max_distance: f32) -> Option<Vec2> {
        let shapes = Shapes::new(self.grid, self.obstacles, self.filter);
        push::shortest::<Fast>(shapes, aabb, max_distance)
    }
}
