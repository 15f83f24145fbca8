//! From what was drawn, typed or painted to outlines.

mod figure;
mod staircase;
mod trace;
mod typed;

pub(crate) use figure::Figure;
pub(crate) use trace::trace;
pub(crate) use typed::{TypedShape, looks_like_shape, outline_as_text};
