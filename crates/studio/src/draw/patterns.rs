//! The look of each kind of tile. Kinds differ in pattern as well as in colour.

use tilehit::{Flags, Shape, Tile};
use tilehit_levels::{LADDER, WATER};

use super::Color;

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

/// Whether a point of a cell, from (0, 0) to (1, 1), is in the tile's blocking part.
pub fn is_inside(tile: Tile, [u, v]: [f32; 2]) -> bool {
    let from_corner = |part: f32, far: bool| if far { 1.0 - part } else { part };
    match (tile.shape(), tile.shape().slope_corner()) {
        (_, Some([right, bottom])) => from_corner(u, right) + from_corner(v, bottom) < 1.0,
        (Shape::OneWay, _) => v < 0.2,
        (shape, _) => shape == Shape::Full,
    }
}

/// The colour of a point of a cell. Without `detail`, there is no room for a pattern.
pub fn color(tile: Tile, point @ [u, v]: [f32; 2], detail: bool) -> Option<Color> {
    let stripe = |across: f32| ((across * 4.0).floor() as i32) & 1 == 0;
    let pattern = |shows: bool| shows || !detail;
    let over_black = |shows: bool, color| if pattern(shows) { color } else { BLACK };
    if tile.flags().contains(Flags::DEATH)
        && pattern((u - v).abs() < 0.15 || (u + v - 1.0).abs() < 0.15)
    {
        return Some(RED);
    }
    match tile.shape() {
        Shape::OneWay => pattern(
            v < 0.2 || v < 0.2 + 0.7 * (0.25 - ((u * 2.0).fract() / 2.0 - 0.25).abs()) * 2.0,
        )
        .then_some(YELLOW),
        _ if !is_inside(tile, point) => tag_color(tile, point, detail),
        _ if tile.flags().contains(Flags::NO_HOOK) => Some(over_black(stripe(u + v), BLUE)),
        Shape::Full => {
            tag_color(tile, point, true).or(Some(over_black((u < 0.5) == (v < 0.5), PINK)))
        }
        _ => Some(over_black(stripe(u * 1.5), GREEN)),
    }
}

/// The colour within an outline, at a point of a cell. An outline may be too small for a tile's
/// pattern, so those that don't block are tinted all over.
pub fn in_outline(kind: Tile, point: [f32; 2], detail: bool) -> Option<Color> {
    if kind.shape() == Shape::Full { color(kind, point, detail) } else { Some(border(kind)) }
}

/// The colour of an outline's border.
pub fn border(kind: Tile) -> Color {
    match kind.shape() {
        _ if kind.flags().contains(Flags::DEATH) => RED,
        Shape::OneWay => YELLOW,
        _ if kind.flags().contains(Flags::NO_HOOK) => BLUE,
        Shape::Empty => tag_color(kind, [0.0; 2], false).unwrap_or(VIOLET),
        _ => PINK,
    }
}

fn tag_color(tile: Tile, [u, v]: [f32; 2], detail: bool) -> Option<Color> {
    let (color, shows) = match tile.tags() {
        tags if tags.is_empty() => return None,
        tags if tags.contains(LADDER) => (
            BROWN,
            (0.2..0.34).contains(&(u - 0.5).abs())
                || (u - 0.5).abs() < 0.3 && (v * 3.0).fract() < 0.35,
        ),
        tags if tags.contains(WATER) => {
            (AQUA, (v * 3.0 + ((u * 2.0).fract() - 0.5).abs()).fract() < 0.4)
        }
        _ => (VIOLET, (u - 0.5).abs() + (v - 0.5).abs() < 0.3),
    };
    (shows || !detail).then_some(color)
}
