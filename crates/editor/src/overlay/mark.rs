//! The lines, boxes, dots and texts that are drawn over a level.

use tilehit::{Aabb, Vec2};
use tilehit_levels::internal::printable;

use super::ink::{Color, Ink, Weight};

/// Something to draw over a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The shape.
    pub figure: Figure,
    /// Red, green, blue and straight alpha.
    pub color: Color,
    /// The width of a line or a frame.
    pub weight: Weight,
    /// What the mark stands for, to show in a legend.
    pub name: &'static str,
}

/// A shape in the level's pixels. Lines, dots and text keep their size on the screen at any zoom.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A line from one point to another.
    Line([Vec2; 2]),
    /// A rectangle's edges.
    Frame(Aabb),
    /// A filled rectangle.
    Fill(Aabb),
    /// A filled triangle.
    Triangle([Vec2; 3]),
    /// A line of text, with the middle of its bottom edge at the point.
    Label(Vec2, String),
    /// A filled ellipse.
    Oval(Aabb),
    /// A dot, with its radius in pixels of the screen.
    Dot(Vec2, f32),
    /// A letter on a disc.
    Badge(Vec2, char),
}

impl Figure {
    /// A label for a name from a level's file, which may be very long or hold control characters.
    pub(super) fn name_label(foot: Vec2, name: &str) -> Self {
        Self::Label(foot, printable(&format!("{name:.40}")))
    }
}

impl Ink {
    /// A figure that is drawn in this ink.
    pub fn mark(self, figure: Figure) -> Mark {
        Mark { figure, color: self.color, weight: self.weight, name: self.name }
    }
}

impl Mark {
    /// The ink that the mark is drawn in.
    pub fn ink(&self) -> Ink {
        Ink::new(self.name, self.color, self.weight)
    }

    /// The same mark with each of its points moved.
    #[must_use]
    pub fn map(&self, moved: impl Fn(Vec2) -> Vec2) -> Self {
        let moved_box = |aabb: Aabb| Aabb::from_corners(moved(aabb.min()), moved(aabb.max()));
        let figure = match self.figure {
            Figure::Line(ends) => Figure::Line(ends.map(&moved)),
            Figure::Frame(aabb) => Figure::Frame(moved_box(aabb)),
            Figure::Fill(aabb) => Figure::Fill(moved_box(aabb)),
            Figure::Triangle(corners) => Figure::Triangle(corners.map(&moved)),
            Figure::Label(foot, ref text) => Figure::Label(moved(foot), text.clone()),
            Figure::Oval(aabb) => Figure::Oval(moved_box(aabb)),
            Figure::Dot(center, radius) => Figure::Dot(moved(center), radius),
            Figure::Badge(center, letter) => Figure::Badge(moved(center), letter),
        };
        Self { figure, ..*self }
    }

    /// Two opposite corners of the box around the mark's points.
    pub fn corners(&self) -> [Vec2; 2] {
        match self.figure {
            Figure::Line(ends) => ends,
            Figure::Frame(aabb) | Figure::Fill(aabb) | Figure::Oval(aabb) => {
                [aabb.min(), aabb.max()]
            }
            Figure::Triangle([a, b, c]) => [
                Vec2::new(a.x.min(b.x).min(c.x), a.y.min(b.y).min(c.y)),
                Vec2::new(a.x.max(b.x).max(c.x), a.y.max(b.y).max(c.y)),
            ],
            Figure::Label(point, _) | Figure::Dot(point, _) | Figure::Badge(point, _) => [point; 2],
        }
    }
}
