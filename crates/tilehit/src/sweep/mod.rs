//! The swept solver, for new games. Its queries are methods of [`Grid`](crate::Grid).
//!
//! | Question | Method |
//! | --- | --- |
//! | Is this box in a wall? | [`overlaps`](crate::Grid::overlaps) |
//! | What does this ray or box hit first? | [`cast_ray`](crate::Grid::cast_ray), [`cast_box`](crate::Grid::cast_box) |
//! | Where does this box end up? | [`slide`](crate::Grid::slide), [`sweep`](crate::Grid::sweep) |
//! | What did it pass through? | [`sensors_crossed`](crate::Grid::sensors_crossed), [`tiles_crossed`](crate::Grid::tiles_crossed) |
//! | How does it get out? | [`push_out`](crate::Grid::push_out) |
//!
#![doc = include_str!("rules.md")]

// Each query has a file, which checks the input, tries `fast`, and else asks `exact`: the definition.

pub(crate) mod among_bodies;
mod cast_box;
mod cast_ray;
mod crossed;
mod exact;
mod fast;
mod filter;
mod input;
mod overlaps;
mod push_out;
mod results;
mod slide;

pub use crossed::Crossed;
pub use filter::Filter;
pub use results::{Contact, MAX_CONTACTS, Moved, Response};
