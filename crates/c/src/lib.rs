//! tilehit as a C library. `include/tilehit.h` is generated from these files.
//!
//! A pointer to one value is taken as `Option<&T>`, which has the same layout, so that null can be
//! refused without `unsafe`. Only arrays and strings need it.

#![allow(unsafe_code)]

pub mod bodies;
mod buffers;
pub mod characters;
pub mod classic;
pub mod ddnet;
pub mod editor;
pub mod editor_drawing;
pub mod editor_marks;
pub mod entities;
pub mod grid;
pub mod loading;
pub mod outlines;
pub mod server;
pub mod status;
pub mod sweep;
pub mod tee;

/// A position or a displacement in pixels. y points down.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct TilehitVec2 {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl From<TilehitVec2> for [f32; 2] {
    fn from(TilehitVec2 { x, y }: TilehitVec2) -> Self {
        [x, y]
    }
}

impl From<tilehit::Vec2> for TilehitVec2 {
    fn from(tilehit::Vec2 { x, y }: tilehit::Vec2) -> Self {
        Self { x, y }
    }
}

impl From<TilehitVec2> for tilehit::Vec2 {
    fn from(TilehitVec2 { x, y }: TilehitVec2) -> Self {
        Self { x, y }
    }
}
