//! Points and rectangles in `f64`, and the cells under them.

use core::ops::RangeInclusive;

use tilehit::{Aabb, Layout, Vec2};

pub(crate) type Point = [f64; 2];

pub(crate) fn widen(vector: Vec2) -> Point {
    [vector.x.into(), vector.y.into()]
}

pub(crate) fn narrow([x, y]: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

pub(crate) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// The point that is `times` a step away from `start`.
pub(crate) fn along(start: Point, step: Point, times: f64) -> Point {
    [start[0] + step[0] * times, start[1] + step[1] * times]
}

pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(crate) fn length(vector: Point) -> f64 {
    libm::sqrt(dot(vector, vector))
}

pub(crate) fn distance(a: Vec2, b: Vec2) -> f64 {
    length(minus(widen(a), widen(b)))
}

/// -1, 0 or 1. The standard `signum` never gives 0.
pub(crate) fn sign(number: f32) -> f32 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

/// A rectangle by its edges, which belong to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Rect {
    pub(crate) fn of(aabb: Aabb) -> Self {
        Self { min: aabb.min(), max: aabb.max() }
    }

    pub(crate) fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn of_grid(layout: &Layout) -> Self {
        Self { min: layout.origin(), max: layout.cell_corner(layout.size().map(|it| it as i32)) }
    }

    pub(crate) fn aabb(self) -> Aabb {
        Aabb::from_corners(self.min, self.max)
    }

    pub(crate) fn grown(self, by: Vec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The part of it that lies in another rectangle, which it must touch.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Vec2::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub(crate) fn holds(self, point: Vec2) -> bool {
        self.touches(Self::at(point))
    }

    /// Its corners, clockwise from the top left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// The columns and the rows of a grid that it touches. Off the grid, those are the nearest ones.
    pub(crate) fn cells(self, layout: &Layout) -> [RangeInclusive<i32>; 2] {
        let [first, last] = [self.min, self.max].map(|corner| nearest_cell(layout, corner));
        [first[0]..=last[0], first[1]..=last[1]]
    }
}

/// The cell of a grid that a point is on, or the nearest if the point is off the grid.
pub(crate) fn nearest_cell(layout: &Layout, point: Vec2) -> [i32; 2] {
    let Rect { min, max } = Rect::of_grid(layout);
    let on_grid = [point.x.max(min.x).min(max.x), point.y.max(min.y).min(max.y)];
    let cell: [i32; 2] = layout.cell_at(on_grid).unwrap_or_default().into();
    [0, 1].map(|axis| cell[axis].clamp(0, layout.size()[axis] as i32 - 1))
}
