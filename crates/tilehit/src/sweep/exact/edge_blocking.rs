//! From which sides the edge of a tile, an outline or a body blocks.

use crate::outline::Edge;
use crate::sweep::Filter;
use crate::{Outline, Shape};

/// How an edge blocks.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sweep) enum Blocking {
    /// The edge is the border of something solid, and is met only from outside.
    Border,
    /// The edge is a line, and is met from both sides.
    Line,
    /// The edge is met only from above. Its outward side faces up.
    OneWay,
}

impl Blocking {
    /// How an outline's edges block. Returns `None` if the filter lets a query through them.
    #[inline(always)]
    pub(super) fn of(outline: &Outline, filter: Filter) -> Option<Self> {
        match filter.shape_of(outline.kind()) {
            Shape::Empty => None,
            Shape::OneWay => Some(Self::OneWay),
            _ if outline.has_inside() => Some(Self::Border),
            _ => Some(Self::Line),
        }
    }

    /// The edge as it blocks, if it does. A one-way line's edge is turned to face up.
    #[inline(always)]
    pub(super) fn orient(self, outline: &Outline, edge: Edge) -> Option<Edge> {
        match self {
            Self::OneWay if edge.from.x < edge.to.x => Some(edge),
            Self::OneWay => {
                (edge.from.x > edge.to.x && !outline.has_inside()).then(|| edge.reversed())
            }
            Self::Border | Self::Line => Some(edge),
        }
    }
}
