//! Affine transforms that place tiles, objects and their shapes in the world.

use tilehit::{Aabb, Error, Outline, Vec2};

use super::Flips;

/// Where something's own coordinates lie in the world. A frame uses `f64`, so that two tiles round
/// a corner that they share to the same `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    origin: [f64; 2],
    axes: [[f64; 2]; 2],
}

impl Frame {
    pub(crate) fn at(origin: [f64; 2]) -> Self {
        Self { origin, axes: [[1.0, 0.0], [0.0, 1.0]] }
    }

    pub(crate) fn point(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + x * self.axes[0][axis] + y * self.axes[1][axis])
    }

    pub(crate) fn place(&self, outline: &Outline) -> Result<Outline, Error> {
        outline.transformed(self.origin, self.axes)
    }

    /// The box in the world around a picture of this size that has its corner at the origin.
    pub(crate) fn box_of(&self, size: Vec2) -> Aabb {
        let [width, height] = size.to_array().map(f64::from);
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]];
        let in_world = corners.map(|corner| self.point(corner).map(|part| part as f32));
        Aabb::around(in_world).unwrap_or_default()
    }

    /// Moves the frame by an offset in the world's coordinates.
    pub(crate) fn shifted(self, offset: [f64; 2]) -> Self {
        Self { origin: [0, 1].map(|axis| self.origin[axis] + offset[axis]), ..self }
    }

    /// Moves the frame by an offset in its own coordinates.
    pub(crate) fn moved(self, offset: [f64; 2]) -> Self {
        Self { origin: self.point(offset), ..self }
    }

    /// Scales the frame along its own axes.
    pub(crate) fn scaled(self, factors: [f64; 2]) -> Self {
        Self { axes: [0, 1].map(|axis| self.axes[axis].map(|part| part * factors[axis])), ..self }
    }

    /// Turns the frame about its origin, clockwise on the screen. Quarter turns are exact.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let [sin, cos] =
            [sin, cos].map(|part| if degrees % 90.0 == 0.0 { part.round() } else { part });
        let direction = |along| Self { origin: [0.0; 2], ..self }.point(along);
        Self { axes: [[cos, sin], [-sin, cos]].map(direction), ..self }
    }

    /// Flips a picture that has its top-left corner at the origin. The size is that before the flips.
    pub(crate) fn flipped(self, flips: Flips, [width, height]: [f64; 2]) -> Self {
        let size = if flips.diagonal { [height, width] } else { [width, height] };
        let is_mirrored = [flips.horizontal, flips.vertical];
        let mirrored = self
            .moved([0, 1].map(|axis| if is_mirrored[axis] { size[axis] } else { 0.0 }))
            .scaled(is_mirrored.map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 }));
        let [x_axis, y_axis] = mirrored.axes;
        Self { axes: if flips.diagonal { [y_axis, x_axis] } else { [x_axis, y_axis] }, ..mirrored }
    }
}
