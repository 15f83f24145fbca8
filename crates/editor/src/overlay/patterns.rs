//! The look of each kind of tile. Kinds differ in pattern as well as in colour.
//!
//! A point of a cell is `[u, v]`, from `[0, 0]` at the top left to `[1, 1]` at the bottom right.

use tilehit::{Flags, Shape, Tile};
use tilehit_levels::{LADDER, WATER};

use super::ink::Color;

const PINK: Color = [255, 64, 180, 255];
const BLACK: Color = [12, 8, 16, 255];
const RED: Color = [255, 60, 40, 255];
const BLUE: Color = [90, 170, 255, 255];
const YELLOW: Color = [255, 214, 70, 255];
const GREEN: Color = [80, 230, 130, 255];
const BROWN: Color = [225, 160, 90, 255];
const AQUA: Color = [50, 205, 225, 255];
const VIOLET: Color = [185, 140, 255, 255];

/// The kinds that have a look of their own, with their names.
pub const KINDS: [(&str, Tile); 11] = [
    ("solid", Tile::SOLID),
    ("no-hook", Tile::NO_HOOK),
    ("death", Tile::DEATH),
    ("one-way", Tile::ONE_WAY),
    ("floor slope", Tile::new(Shape::SlopeBottomRight)),
    ("floor slope", Tile::new(Shape::SlopeBottomLeft)),
    ("ceiling slope", Tile::new(Shape::SlopeTopRight)),
    ("ceiling slope", Tile::new(Shape::SlopeTopLeft)),
    ("ladder", Tile::EMPTY.with_tags(LADDER)),
    ("water", Tile::EMPTY.with_tags(WATER)),
    ("tagged", Tile::EMPTY.with_tags(tilehit::Tags::from_bits(4))),
];

/// How much of a pattern a cell has room for on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The cell is large enough for its pattern.
    Pattern,
    /// The cell is only a few pixels wide, and gets one colour.
    Plain,
}

/// Whether a point of a cell is in the part of the tile that blocks.
#[inline]
pub fn is_inside(tile: Tile, [u, v]: [f32; 2]) -> bool {
    if let Some([right, bottom]) = tile.shape().slope_corner() {
        let from_side = if right { 1.0 - u } else { u };
        let from_base = if bottom { 1.0 - v } else { v };
        return from_side + from_base < 1.0;
    }
    match tile.shape() {
        Shape::OneWay => v < 0.2,
        shape => shape == Shape::Full,
    }
}

/// The colour of a tile at a point of its cell. Returns `None` where the tile is transparent.
#[inline]
pub fn color(tile: Tile, point: [f32; 2], detail: Detail) -> Option<Color> {
    let [u, v] = point;
    let is_plain = detail == Detail::Plain;
    if tile.flags().contains(Flags::DEATH) && (is_plain || is_on_cross(point)) {
        return Some(RED);
    }
    if tile.shape() == Shape::OneWay {
        return if is_plain || is_on_ledge(point) { Some(YELLOW) } else { None };
    }
    if !is_inside(tile, point) {
        return tag_color(tile, point, detail);
    }
    let (color, is_on_pattern) = if tile.flags().contains(Flags::NO_HOOK) {
        (BLUE, is_on_stripe(u + v))
    } else if tile.shape() == Shape::Full {
        if let Some(color) = tag_color(tile, point, Detail::Pattern) {
            return Some(color);
        }
        // A checkerboard of four squares.
        (PINK, (u < 0.5) == (v < 0.5))
    } else {
        (GREEN, is_on_stripe(u * 1.5))
    };
    Some(if is_plain || is_on_pattern { color } else { BLACK })
}

/// The colour inside an outline, at a point of a cell. An outline may be too small to show a thin
/// pattern, so only solid outlines have a pattern, and the others are tinted all over.
#[inline]
pub fn color_in_outline(kind: Tile, point: [f32; 2], detail: Detail) -> Option<Color> {
    if kind.shape() == Shape::Full { color(kind, point, detail) } else { Some(plain_color(kind)) }
}

/// The one colour that stands for a kind of collision, as on the border of an outline.
#[inline]
pub fn plain_color(kind: Tile) -> Color {
    if kind.flags().contains(Flags::DEATH) {
        RED
    } else if kind.shape() == Shape::OneWay {
        YELLOW
    } else if kind.flags().contains(Flags::NO_HOOK) {
        BLUE
    } else if kind.shape() == Shape::Empty {
        tag_color(kind, [0.0; 2], Detail::Plain).unwrap_or(VIOLET)
    } else {
        PINK
    }
}

/// The colour of a tile's tags at a point: a ladder, waves, or a diamond for any other tag.
#[inline]
fn tag_color(tile: Tile, point: [f32; 2], detail: Detail) -> Option<Color> {
    let tags = tile.tags();
    if tags.is_empty() {
        return None;
    }
    let (color, is_on_pattern) = if tags.contains(LADDER) {
        (BROWN, is_on_ladder(point))
    } else if tags.contains(WATER) {
        (AQUA, is_on_wave(point))
    } else {
        (VIOLET, is_on_diamond(point))
    };
    if is_on_pattern || detail == Detail::Plain { Some(color) } else { None }
}

/// Four stripes fit between 0 and 1, and every second one is coloured.
#[inline]
fn is_on_stripe(across: f32) -> bool {
    (across * 4.0).floor() as i32 & 1 == 0
}

#[inline]
fn is_on_cross([u, v]: [f32; 2]) -> bool {
    (u - v).abs() < 0.15 || (u + v - 1.0).abs() < 0.15
}

/// A bar along the top, with two teeth that hang from it.
#[inline]
fn is_on_ledge([u, v]: [f32; 2]) -> bool {
    let from_tip = ((u * 2.0).fract() / 2.0 - 0.25).abs();
    v < 0.2 || v < 0.2 + 0.7 * (0.25 - from_tip) * 2.0
}

#[inline]
fn is_on_ladder([u, v]: [f32; 2]) -> bool {
    let from_middle = (u - 0.5).abs();
    let is_on_rail = (0.2..0.34).contains(&from_middle);
    let is_on_rung = from_middle < 0.3 && (v * 3.0).fract() < 0.35;
    is_on_rail || is_on_rung
}

#[inline]
fn is_on_wave([u, v]: [f32; 2]) -> bool {
    let zigzag = ((u * 2.0).fract() - 0.5).abs();
    (v * 3.0 + zigzag).fract() < 0.4
}

#[inline]
fn is_on_diamond([u, v]: [f32; 2]) -> bool {
    (u - 0.5).abs() + (v - 0.5).abs() < 0.3
}
