//! What the art of a Teeworlds map has beyond tiles.

use tilehit::{Aabb, Vec2};

use super::Image;

/// How a layer of a `.map` is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    /// What each of its pixels is multiplied by.
    pub tint: [u8; 4],
    /// The part of the world that it is cut to.
    pub clip: Option<Aabb>,
    /// Its quads, if it has those in place of tiles.
    pub quads: Vec<Quad>,
    /// The quads' image, which repeats.
    pub texture: Option<Image>,
    /// Its place among the map's layers.
    pub(crate) number: usize,
}

/// Four corners: top left, top right, bottom left, bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Where each is.
    pub corners: [Vec2; 4],
    /// Its colour.
    pub colors: [[u8; 4]; 4],
    /// Its point of the image, from (0, 0) to (1, 1).
    pub texels: [Vec2; 4],
}

impl Scenery {
    /// DDNet refuses a map in which any layer has fewer columns or rows of tiles.
    pub(crate) const MIN_SIDE: u32 = 2;
}
