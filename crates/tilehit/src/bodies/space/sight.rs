//! What can be seen from a point. Whatever stops a ray stops sight.

use super::Space;
use super::visible_area::VisibleArea;
use crate::{Filter, Grid, MAX_COORDINATE, Vec2};

impl<'a> Space<'a> {
    /// Whether nothing blocks the [ray](Self::cast_ray) from one point to another. False for NaN
    /// and beyond the limits.
    ///
    /// A solid body hides its own centre. To ask whether a guard sees the hero, take the
    /// [guard's space](crate::bodies::Bodies::space_of) [without](Self::without) the hero.
    pub fn sees(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        let (from, to) = (Vec2::of(from), Vec2::of(to));
        from.is_within(MAX_COORDINATE)
            && to.is_within(MAX_COORDINATE)
            && self.cast_ray(from, to - from).is_none()
    }

    /// The area that is [seen](Self::sees) from `eye`, up to `range` away along each axis. Each item
    /// is two corners that make a triangle with the eye. The triangles follow each other clockwise.
    ///
    /// The area is empty from inside a wall, for NaN, and beyond the limits. Each triangle costs at
    /// most a look at the cells, edges and bodies in range.
    pub fn visible_area(
        &self,
        eye: impl Into<[f32; 2]>,
        range: f32,
    ) -> impl Iterator<Item = [Vec2; 2]> + 'a {
        VisibleArea::new(*self, Vec2::of(eye), range)
    }
}

impl Grid {
    /// Whether nothing blocks the [ray](Self::cast_ray) from one point to another. False for NaN
    /// and beyond the limits.
    pub fn sees(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, filter: Filter) -> bool {
        Space::from(self).with_filter(filter).sees(from, to)
    }

    /// [`Space::visible_area`] in the level alone.
    pub fn visible_area(
        &self,
        eye: impl Into<[f32; 2]>,
        range: f32,
        filter: Filter,
    ) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        VisibleArea::new(Space::from(self).with_filter(filter), Vec2::of(eye), range)
    }
}
