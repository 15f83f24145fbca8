//! What lies beyond a grid's border.

use core::fmt;
use core::str::FromStr;

use crate::error::{Cause, Error};
use crate::tile::{Shape, Tile};

/// What the swept solver finds beyond the border of a grid. The classic solver always clamps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outside {
    /// Nothing.
    #[default]
    Empty,
    /// Wall.
    Solid,
    /// The border carries on for ever. A slope carries on as wall from a side that it fills, and
    /// a one-way tile only sideways.
    Clamp,
}

impl Outside {
    /// The tile in a cell outside the grid, given the nearest cell of the border and its tile.
    pub(super) fn tile(self, cell: [i32; 2], border: [i32; 2], border_tile: Tile) -> Tile {
        match self {
            Self::Empty => Tile::EMPTY,
            Self::Solid => Tile::SOLID,
            Self::Clamp => border_tile.with_shape(carried_on(border_tile.shape(), border, cell)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Solid => "solid",
            Self::Clamp => "clamp",
        }
    }
}

/// What a shape on the border has become when it gets to a cell outside.
fn carried_on(shape: Shape, border: [i32; 2], cell: [i32; 2]) -> Shape {
    let mut crossed_axes = (0..2).filter(|&axis| cell[axis] != border[axis]);
    if shape == Shape::OneWay && cell[1] == border[1] {
        Shape::OneWay
    } else if crossed_axes.all(|axis| shape.fills_side(axis, cell[axis] > border[axis])) {
        Shape::Full
    } else {
        Shape::Empty
    }
}

impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Outside {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = [Self::Empty, Self::Solid, Self::Clamp].into_iter();
        all.find(|outside| outside.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = "empty, solid or clamp";
            Cause::UnknownName { what: "outside", name: name.into(), known }.into()
        })
    }
}
