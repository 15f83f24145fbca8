//! Points, boxes and cells.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::simd::{self, Lanes, Quad};

/// The side of a tile under the classic rules, in pixels.
pub(crate) const CLASSIC_TILE_SIZE: f32 = 32.0;

/// A position or a displacement in the world, in pixels. `y` points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl Vec2 {
    /// Both components zero.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// Makes a vector.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// `[x, y]`, which every maths library converts from.
    #[inline]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The dot product, never fused.
    #[inline]
    pub fn dot(self, other: impl Into<[f32; 2]>) -> f32 {
        let [x, y] = other.into();
        self.x * x + self.y * y
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        simd::sqrt(self.dot(self))
    }

    #[inline]
    pub(crate) fn of(vector: impl Into<[f32; 2]>) -> Self {
        vector.into().into()
    }

    /// Where something that has come here by `last_move` was when it had made `alpha` of that move.
    pub(crate) fn part_way_back(self, last_move: Self, alpha: f32) -> Self {
        if alpha < 1.0 { self - last_move * (1.0 - alpha.max(0.0)) } else { self }
    }

    /// False for NaN.
    #[inline]
    pub(crate) fn is_within(self, limit: f32) -> bool {
        self.x.abs() <= limit && self.y.abs() <= limit
    }
}

impl Quad {
    /// `[x, y, x, y]`.
    #[inline(always)]
    pub(crate) fn twice(vector: Vec2) -> Self {
        Self::new([vector.x, vector.y, vector.x, vector.y])
    }

    /// The first two lanes.
    #[inline(always)]
    pub(crate) fn xy(self) -> Vec2 {
        let [x, y, ..] = self.floats();
        Vec2::new(x, y)
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        vector.to_array()
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The middle of the box.
    pub center: Vec2,
    /// Its whole width and height.
    pub size: Vec2,
}

impl Aabb {
    /// Makes a box from its centre and its whole size.
    #[inline]
    pub fn new(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self { center: Vec2::of(center), size: Vec2::of(size) }
    }

    /// Makes a box from its top-left and bottom-right corners.
    pub fn from_corners(min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        let (min, max) = (Vec2::of(min), Vec2::of(max));
        Self::new((min + max) * 0.5, max - min)
    }

    /// The smallest box around some points, or `None` if there are none.
    ///
    /// ```
    /// # use tilehit::Aabb;
    /// let path = [[4.0, 1.0], [0.0, 3.0], [2.0, 9.0]];
    /// assert_eq!(Aabb::around(path), Some(Aabb::from_corners([0.0, 1.0], [4.0, 9.0])));
    /// ```
    pub fn around(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Option<Self> {
        let mut points = points.into_iter().map(Into::into);
        let first = points.next()?;
        let (min, max) = points.fold((first, first), |(min, max), [x, y]| {
            ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)])
        });
        Some(Self::from_corners(min, max))
    }

    /// The same box with another centre.
    #[inline]
    #[must_use]
    pub fn at(self, center: impl Into<[f32; 2]>) -> Self {
        Self::new(center, self.size)
    }

    /// Whether two boxes overlap, as for a pickup. Touching is not overlapping.
    pub fn overlaps(self, other: Self) -> bool {
        let is_before = |a: Vec2, b: Vec2| a.x < b.x && a.y < b.y;
        is_before(self.min(), other.max()) && is_before(other.min(), self.max())
    }

    /// The top-left corner.
    #[inline]
    pub fn min(self) -> Vec2 {
        self.center - self.size * 0.5
    }

    /// The bottom-right corner.
    #[inline]
    pub fn max(self) -> Vec2 {
        self.center + self.size * 0.5
    }
}

/// A rectangle by its edges, which a centre and a size can't always give back exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: [f32; 2],
    pub(crate) max: [f32; 2],
}

impl Bounds {
    #[inline(always)]
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        Self::at(a).union(Self::at(b))
    }

    #[inline(always)]
    pub(crate) fn at(point: Vec2) -> Self {
        Self { min: point.into(), max: point.into() }
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        self.lanes().min(other.lanes()).join(self.lanes().max(other.lanes()).swap_halves()).into()
    }

    /// For bounds that touch.
    pub(crate) fn intersection(self, other: Self) -> Self {
        self.lanes().max(other.lanes()).join(self.lanes().min(other.lanes()).swap_halves()).into()
    }

    #[inline(always)]
    pub(crate) fn grown(self, margin: Vec2) -> Self {
        (self.lanes() + Quad::twice(margin).either_way()).into()
    }

    pub(crate) fn perimeter(self) -> f32 {
        2.0 * ((self.max[0] - self.min[0]) + (self.max[1] - self.min[1]))
    }

    /// Whether they share a point, if only on their edges.
    #[inline(always)]
    pub(crate) fn touches(self, other: Self) -> bool {
        let (own, others) = (self.lanes(), other.lanes());
        own.join(others).le(others.swap_halves().join(own.swap_halves())).all()
    }

    /// Whether all of the other is within these.
    #[inline(always)]
    pub(crate) fn contains(self, other: Self) -> bool {
        let (own, others) = (self.lanes(), other.lanes());
        own.join(others.swap_halves()).le(others.join(own.swap_halves())).all()
    }

    /// Whether one reaches into the other. Touching is not overlapping.
    #[inline(always)]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (own, others) = (self.lanes(), other.lanes());
        own.join(others).lt(others.swap_halves().join(own.swap_halves())).all()
    }

    /// `[left, top, right, bottom]`.
    #[inline(always)]
    pub(crate) fn lanes(self) -> Quad {
        Quad::new([self.min[0], self.min[1], self.max[0], self.max[1]])
    }
}

impl From<Quad> for Bounds {
    #[inline(always)]
    fn from(lanes: Quad) -> Self {
        let [left, top, right, bottom] = lanes.floats();
        Self { min: [left, top], max: [right, bottom] }
    }
}

/// The place of a tile in a grid. The top-left one is `(0, 0)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Counted to the right.
    pub column: i32,
    /// Counted downward.
    pub row: i32,
}

impl Cell {
    /// Makes a cell.
    #[inline]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }
}

impl From<[i32; 2]> for Cell {
    #[inline]
    fn from([column, row]: [i32; 2]) -> Self {
        Self { column, row }
    }
}

impl From<Cell> for [i32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.column, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.column, self.row)
    }
}
