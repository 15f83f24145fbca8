//! A circle or a slice of one, and the boxes and cells that it overlaps.

use core::f32::consts::TAU;

use crate::error::{Error, check_number};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Path, edges, is_valid_box};
use crate::{Aabb, Cell, Grid, MAX_COORDINATE, Vec2};

/// A circle or a slice of one: a blast, a sword's arc, or what a guard looks at.
///
/// ```
/// use tilehit::{Aabb, Sector};
///
/// let swing = Sector::new([0.0, 0.0], 20.0, [1.0, 0.0], 90_f32.to_radians())?;
/// assert!(swing.overlaps(Aabb::new([20.0, 0.0], [8.0, 8.0])));
/// assert!(!swing.overlaps(Aabb::new([-10.0, 0.0], [8.0, 8.0])));
/// # Ok::<(), tilehit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    center: Vec2,
    radius: f32,
    /// A whole circle has none.
    slice: Option<Slice>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Slice {
    /// The unit vector along the slice's middle.
    direction: [f64; 2],
    /// The cosine and the sine of the angle from the middle to either side.
    cos: f64,
    sin: f64,
}

impl Sector {
    /// A whole circle.
    ///
    /// # Errors
    ///
    /// If the radius is negative, or a number is NaN or beyond [`MAX_COORDINATE`].
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Result<Self, Error> {
        let center = center.into();
        for part in center {
            check_number("each part of a sector's centre", part, -MAX_COORDINATE..=MAX_COORDINATE)?;
        }
        check_number("a sector's radius", radius, 0.0..=MAX_COORDINATE)?;
        Ok(Self { center: center.into(), radius, slice: None })
    }

    /// A slice that is `angle` radians wide in all, with `direction` along its middle.
    ///
    /// # Errors
    ///
    /// As [`circle`](Self::circle), if the angle is not from 0 to a whole turn, or if the direction
    /// is zero or not finite.
    pub fn new(
        center: impl Into<[f32; 2]>,
        radius: f32,
        direction: impl Into<[f32; 2]>,
        angle: f32,
    ) -> Result<Self, Error> {
        let circle = Self::circle(center, radius)?;
        check_number("a sector's angle in radians", angle, 0.0..=TAU)?;
        let [x, y] = direction.into().map(f64::from);
        let length = libm::sqrt(x * x + y * y);
        let lengths = f32::MIN_POSITIVE..=f32::MAX;
        check_number("the length of a sector's direction", length as f32, lengths)?;
        if angle == TAU {
            return Ok(circle);
        }
        let (sin, cos) = libm::sincos(f64::from(angle) / 2.0);
        Ok(Self { slice: Some(Slice { direction: [x / length, y / length], cos, sin }), ..circle })
    }

    /// Whether the sector overlaps a box. Touching is not overlapping. A box of no size is a point.
    pub fn overlaps(&self, aabb: Aabb) -> bool {
        is_valid_box(aabb) && self.overlaps_bounds(edges(aabb).into())
    }

    /// A rectangle that holds the whole circle, even after rounding.
    pub(crate) fn bounds(&self) -> Bounds {
        let center = self.center.to_array();
        Bounds {
            min: center.map(|part| (part - self.radius).next_down()),
            max: center.map(|part| (part + self.radius).next_up()),
        }
    }

    pub(crate) fn overlaps_bounds(&self, bounds: Bounds) -> bool {
        let from_center = |point: [f32; 2]| {
            [0, 1].map(|axis| f64::from(point[axis]) - f64::from(self.center.to_array()[axis]))
        };
        let (min, max) = (from_center(bounds.min), from_center(bounds.max));
        let nearest = [0, 1].map(|axis| min[axis].max(0.0).min(max[axis]));
        let radius = f64::from(self.radius);
        if length(nearest) >= radius {
            return false;
        }
        let Some(slice) = self.slice else { return true };
        // If the centre is on the box's border, all of the box may lie between the slice's sides.
        let toward_box =
            if nearest == [0.0; 2] { [min[0] + max[0], min[1] + max[1]] } else { nearest };
        if slice.holds(toward_box) {
            return true;
        }
        // The box's nearest point is outside the slice, so the box can only reach in across a side.
        slice.sides().into_iter().any(|side| {
            let delta = side.map(|part| part * radius);
            Path { start: Bounds::at(self.center), delta }.entry_into(bounds).is_some()
        })
    }
}

impl Slice {
    /// Whether a direction lies between the two sides.
    fn holds(self, way: [f64; 2]) -> bool {
        way[0] * self.direction[0] + way[1] * self.direction[1] > length(way) * self.cos
    }

    /// The unit vectors along the two sides.
    fn sides(self) -> [[f64; 2]; 2] {
        let [x, y] = self.direction;
        [self.sin, -self.sin].map(|sin| [x * self.cos - y * sin, x * sin + y * self.cos])
    }
}

fn length([x, y]: [f64; 2]) -> f64 {
    libm::sqrt(x * x + y * y)
}

impl Grid {
    /// The cells of the grid whose rectangles a sector overlaps, whatever is in them, from left to
    /// right and top row first.
    pub fn cells_in_sector(&self, sector: Sector) -> impl Iterator<Item = Cell> + use<> {
        let (layout, around) = (*self.layout(), sector.bounds());
        let span = move |axis: usize| {
            let last = layout.size()[axis] as i32 - 1;
            layout.index_at(axis, around.min[axis]).max(0)
                ..=layout.index_at(axis, around.max[axis]).min(last)
        };
        let near = span(1).flat_map(move |row| span(0).map(move |column| Cell::new(column, row)));
        near.filter(move |&cell| {
            let far_corner = layout.cell_corner([cell.column + 1, cell.row + 1]);
            sector.overlaps_bounds(Bounds::between(layout.cell_corner(cell), far_corner))
        })
    }
}
