//! The definition of the swept queries. It goes from cell to cell, and works in `f64`.
//!
//! A move is a chain of straight [`leg`]s. Each finds its [`first_touch`], is [`settle`]d onto a
//! float that is clear, and hands the rest of the motion to the next.

pub(super) mod contact;
pub(super) mod edge_blocking;
pub(super) mod first_touch;
pub(super) mod footprint;
pub(super) mod leg;
pub(super) mod legs;
pub(super) mod math;
pub(super) mod obstacles;
pub(super) mod outlines;
pub(super) mod overlap;
pub(super) mod path;
pub(super) mod push;
pub(super) mod ray;
mod recent_blockers;
mod resting;
pub(super) mod settle;
pub(super) mod solid;
pub(super) mod terrain;
pub(super) mod traversal;

use footprint::Cells;
use leg::{Leg, Touch};

use crate::Grid;
use crate::bitboard::Estimate;
use crate::simd::Quad;

/// The two places where the definition can be spared some work. No result may depend on which is
/// used, and the tests run it with one that never knows.
pub(super) trait Shortcuts {
    /// True only if every tile in these cells is empty.
    fn surely_empty(grid: &Grid, cells: Cells) -> bool;

    /// The first touch of a leg, which is within `cells`.
    fn estimate_touch(leg: &Leg, cells: Quad) -> Estimate<Touch>;
}
