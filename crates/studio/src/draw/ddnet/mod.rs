//! What DDNet's tiles and things look like.

mod looks;
mod things;

pub use looks::{Look, Sign, looks};
pub use things::{at_rest, shots, things};
