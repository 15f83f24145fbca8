//! The sprites and the marks that an editor gives a game to draw.

use std::ffi::c_char;

use crate::TilehitVec2;

/// One tile's picture in its place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitSprite {
    /// Red, green, blue and straight alpha, top row first. Within one generation of the editor an
    /// address always has the same picture, so it can be the key of a texture.
    pub pixels: *const u8,
    /// The pixels in a row.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Where the picture's top-left, top-right, bottom-right and bottom-left corners go.
    pub corners: [TilehitVec2; 4],
    /// Red, green, blue and alpha to multiply it by.
    pub tint: [u8; 4],
}

/// The overlay's part for tiles and outlines.
pub const TILEHIT_OVERLAY_COLLISION: u32 = 1;
/// The overlay's part for entities, with their names and paths.
pub const TILEHIT_OVERLAY_ENTITIES: u32 = 2;
/// The overlay's frames round mistakes, such as collision that has drifted from the art.
pub const TILEHIT_OVERLAY_FINDINGS: u32 = 4;
/// The overlay's lines between the cells.
pub const TILEHIT_OVERLAY_GRID: u32 = 8;
/// The overlay's part for the selection and the tool.
pub const TILEHIT_OVERLAY_TOOL: u32 = 16;

/// A line between the first two points.
pub const TILEHIT_MARK_LINE: u32 = 0;
/// The edges of the rectangle from the first point to the second.
pub const TILEHIT_MARK_FRAME: u32 = 1;
/// The filled rectangle from the first point to the second.
pub const TILEHIT_MARK_FILL: u32 = 2;
/// A filled triangle.
pub const TILEHIT_MARK_TRIANGLE: u32 = 3;
/// Text that stands on the first point, with its middle there.
pub const TILEHIT_MARK_LABEL: u32 = 4;

/// A piece of the overlay.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitMark {
    /// A TILEHIT_MARK_ value.
    pub figure: u32,
    /// As many as the figure needs.
    pub points: [TilehitVec2; 3],
    /// Red, green, blue and straight alpha.
    pub color: [u8; 4],
    /// A label's text in UTF-8, and else null.
    pub text: *const c_char,
}
