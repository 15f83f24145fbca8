//! From what was drawn, typed or painted to outlines.

mod figure;
mod nearest;
mod staircase;
mod trace;
mod typed;

pub(crate) use figure::Figure;
pub(crate) use nearest::stand_in;
pub(crate) use trace::trace;
pub(crate) use typed::{TypedShape, give_typed_shape, outline_as_text};
