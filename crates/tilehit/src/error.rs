use alloc::string::String;
use core::fmt;

use crate::{Cell, Layout, MAX_COORDINATE, Vec2};

/// Why a grid could not be made, edited or viewed. The message names the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Cause);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    GridSize([u32; 2]),
    TileSize(Vec2),
    Extent,
    TilesTooFine,
    OutOfMemory([u32; 2]),
    OffGrid { cell: Cell, size: [u32; 2] },
    NotClassic(Layout),
    BatchLengths { inputs: usize, outputs: usize },
    UnknownName { what: &'static str, name: String, known: &'static str },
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
                "a grid of {columns} x {rows} tiles is outside the limits: 1 to {} a side, {} in all",
                Layout::MAX_SIDE,
                Layout::MAX_TILES
            ),
            Cause::TileSize(size) => {
                write!(f, "a tile size of {} x {} is not positive and finite", size.x, size.y)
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
            Cause::NotClassic(layout) => write!(
                f,
                "the classic rules need 32 x 32 px tiles at (0, 0), not {} x {} px tiles at {}",
                layout.tile_size().x,
                layout.tile_size().y,
                layout.origin()
            ),
            Cause::BatchLengths { inputs, outputs } => {
                write!(f, "a batch of {inputs} inputs was given room for {outputs} results")
            }
            Cause::UnknownName { what, name, known } => {
                write!(f, "unknown {what} {name:?}; use {known}")
            }
        }
    }
}

impl core::error::Error for Error {}
