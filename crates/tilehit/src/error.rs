//! The error of this crate.

use alloc::string::String;
use core::fmt;
use core::ops::RangeInclusive;

use crate::body_id::BodyId;
use crate::geometry::{Cell, Vec2};
use crate::limits::MAX_BODIES;
use crate::limits::{MAX_COORDINATE, MAX_CORNERS, MAX_SIDE, MAX_SURFACES, MAX_TILES};

/// Why a grid, an outline or a body could not be made, edited or viewed. The message names the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Cause);

/// What sort of thing went wrong, for a program to act on. The errors of all of tilehit's crates
/// have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number or an argument is outside what it may be.
    OutOfRange,
    /// The job passes a stated limit, or memory ran out.
    TooLarge,
    /// A name or an id stands for nothing.
    NotFound,
    /// Text or bytes don't follow their format.
    Malformed,
    /// The input is sound, but asks for something that can't be done.
    Unsupported,
    /// The system could not read or write a file.
    Io,
    /// Neither the name nor the content of a file tells its format.
    UnknownFormat,
    /// It isn't clear which layers of a level collide.
    UnclearCollision,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::GridSize(size) if !size.contains(&0) => ErrorKind::TooLarge,
            Cause::OutOfMemory(_)
            | Cause::TooManyCorners(_)
            | Cause::TooManyBodies
            | Cause::TooManySurfaces
            | Cause::TooManyKindsOfCell { .. } => ErrorKind::TooLarge,
            Cause::GridSize(_)
            | Cause::TileSize(_)
            | Cause::Extent
            | Cause::BadCorner(_)
            | Cause::BadBody(_)
            | Cause::BadNumber { .. }
            | Cause::DrivenTwice(_)
            | Cause::FlatOutline
            | Cause::SelfCrossing(_)
            | Cause::TilesTooFine
            | Cause::OffGrid { .. }
            | Cause::BatchLengths { .. } => ErrorKind::OutOfRange,
            #[cfg(feature = "serde")]
            Cause::BadSave(_) => ErrorKind::Malformed,
            Cause::NotClassic { .. } => ErrorKind::Unsupported,
            Cause::UnknownName { .. } | Cause::NoBody(_) | Cause::NoSurface => ErrorKind::NotFound,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    GridSize([u32; 2]),
    TileSize(Vec2),
    Extent,
    TilesTooFine,
    OutOfMemory([u32; 2]),
    OffGrid {
        cell: Cell,
        size: [u32; 2],
    },
    NotClassic {
        tile_size: Vec2,
        origin: Vec2,
    },
    BatchLengths {
        inputs: usize,
        outputs: usize,
    },
    TooManyCorners(usize),
    BadCorner(Vec2),
    FlatOutline,
    BadBody(&'static str),
    BadNumber {
        what: &'static str,
        value: f32,
        range: RangeInclusive<f32>,
    },
    NoSurface,
    TooManySurfaces,
    NoBody(BodyId),
    DrivenTwice(BodyId),
    TooManyBodies,
    TooManyKindsOfCell {
        limit: usize,
    },
    #[cfg(feature = "serde")]
    BadSave(&'static str),
    SelfCrossing(Vec2),
    UnknownName {
        what: &'static str,
        name: String,
        known: &'static str,
    },
}

/// Refuses a number that is NaN or outside its range. `what` names the number in the error.
pub(crate) fn check_number(
    what: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<(), Error> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(Cause::BadNumber { what, value, range }.into())
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::GridSize([columns, rows]) => write!(
                f,
                "a grid of {columns} x {rows} tiles is outside the limits: \
                1 to {MAX_SIDE} a side, {MAX_TILES} in all"
            ),
            Cause::TileSize(size) => {
                write!(f, "a tile size of {} x {} is not positive and finite", size.x, size.y)
            }
            Cause::TooManyKindsOfCell { limit } => {
                write!(f, "there are more kinds of cell than the limit of {limit}")
            }
            Cause::Extent => write!(f, "the grid must lie within {MAX_COORDINATE} px of (0, 0)"),
            Cause::TilesTooFine => {
                f.write_str("the tiles are too small to tell apart at their distance from (0, 0)")
            }
            Cause::OutOfMemory([columns, rows]) => {
                write!(f, "not enough memory for a grid of {columns} x {rows} tiles")
            }
            Cause::OffGrid { cell, size: [columns, rows] } => {
                write!(f, "cell {cell} is outside the grid of {columns} x {rows} tiles")
            }
            Cause::NotClassic { tile_size: Vec2 { x, y }, origin } => write!(
                f,
                "the classic rules need 32 x 32 px tiles at (0, 0), \
                not {x} x {y} px tiles at {origin}"
            ),
            Cause::BatchLengths { inputs, outputs } => {
                write!(f, "a batch of {inputs} inputs was given room for {outputs} results")
            }
            Cause::TooManyCorners(count) => {
                write!(f, "an outline has {count} corners, more than the limit of {MAX_CORNERS}")
            }
            Cause::BadCorner(corner) => {
                write!(f, "the corner {corner} is not within {MAX_COORDINATE} px of (0, 0)")
            }
            Cause::FlatOutline => f.write_str("a polygon must have an area, and a line a length"),
            Cause::SelfCrossing(corner) => {
                write!(f, "the polygon crosses or touches itself, on the edge from {corner}")
            }
            Cause::BadBody(part) => write!(f, "a body's {part} is NaN or out of range"),
            Cause::BadNumber { what, value, range } => {
                write!(f, "{what} must be from {} to {}, not {value}", range.start(), range.end())
            }
            Cause::NoSurface => f.write_str("the surface was not added to this grid"),
            Cause::TooManySurfaces => {
                write!(f, "there are more surfaces than the limit of {MAX_SURFACES}")
            }
            Cause::NoBody(id) => write!(f, "there is no body {id}; it may have been removed"),
            #[cfg(feature = "serde")]
            Cause::BadSave(fault) => write!(f, "the save is damaged: {fault}"),
            Cause::DrivenTwice(id) => write!(f, "body {id} is driven twice in one call"),
            Cause::TooManyBodies => {
                write!(f, "there are more bodies than the limit of {MAX_BODIES}")
            }
            Cause::UnknownName { what, name, known } => {
                let start: String = name.chars().take(60).collect();
                write!(f, "unknown {what} {start:?}; use {known}")
            }
        }
    }
}

impl core::error::Error for Error {}
