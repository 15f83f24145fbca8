//! The query language: one line in, one line out.

mod answer;
mod ask;
mod bodies;
mod ddnet;
mod parse;
mod paths;

pub use answer::Answer;
pub use ask::Subject;
use bodies::NumberedBodies;
use tilehit::{Cell, Filter, Tile};
use tilehit_characters::ddnet::Line;
use tilehit_characters::weapons::Weapon;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Point,
    Box,
    Grounded,
    Line,
    MovePoint,
    MoveBox,
    Shot(Weapon),
    Cell,
    Overlap,
    Ray,
    Cast,
    Slide,
    Put,
    Remove,
    Move,
    Bodies,
    Stoppers,
    DdnetLine(Line),
    DdnetMoveBox,
    Path,
    Flow,
    Nearest,
    CellPath,
    Tile,
    Filter,
}

/// One question about a level.
#[derive(Clone, Copy, Debug)]
struct Query {
    name: &'static str,
    kind: Kind,
    /// The body that it is about, if it takes one.
    id: u32,
    /// The numbers other than that and the cells, padded with zeros.
    numbers: [f32; 8],
    cells: [Cell; 2],
    tile: Tile,
    filter: Filter,
}
