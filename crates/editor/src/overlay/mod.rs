//! What to draw of a level and over it, as lists of sprites and marks in the level's pixels.

mod art;
mod collision;
pub(crate) mod entities;
pub(crate) mod findings;
mod guides;
mod ink;
mod mark;
pub(crate) mod patterns;
mod tools;

pub use art::{Sprite, art};
pub use collision::collision;
pub use entities::entities;
pub use findings::findings;
pub use guides::{grid_lines, rooms};
pub use ink::{Color, Ink, Weight};
pub use mark::{Figure, Mark};
pub use tools::tools;
