use tilehit::{Aabb, Vec2};
use tilehit_levels::editing::scenery;
use tilehit_levels::{ArtTile, Image, Layer, Level, Role};

use crate::area::Area;

/// How many cells beyond a view a picture that is larger than its cell is looked for.
const OVERHANG: f32 = 8.0;

/// One tile's picture in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// The picture.
    pub image: &'a Image,
    /// Where its top-left, top-right, bottom-right and bottom-left corners go.
    pub corners: [Vec2; 4],
    /// Red, green, blue and alpha to multiply it by.
    pub tint: [u8; 4],
}

/// The tiles of the visible layers within a view, from the back to the front. A `.map`'s quads are
/// left out.
pub fn art(level: &Level, view: Aabb) -> Vec<Sprite<'_>> {
    let mut sprites = Vec::new();
    for layer in level
        .layers
        .iter()
        .filter(|it| it.visible && !matches!(it.role, Role::Collision | Role::Values))
    {
        let layout = layer.layout();
        let wider = Aabb::new(view.center, view.size + layout.tile_size() * (2.0 * OVERHANG));
        let Some(area @ Area { first, last }) = Area::under(wider, layout) else { continue };
        let [is_leftward, is_upward] = layer.draws_backwards();
        let in_order = area.cells().map(|cell| {
            let column =
                if is_leftward { first.column + last.column - cell.column } else { cell.column };
            [column, if is_upward { first.row + last.row - cell.row } else { cell.row }]
        });
        sprites.extend(
            in_order
                .filter_map(|cell| sprite(level, layer, layer.tile(cell), cell, Vec2::ZERO, 1.0)),
        );
        let decals =
            (first.row..=last.row).flat_map(|row| layer.decals(row, first.column..last.column + 1));
        sprites.extend(
            decals.filter_map(|it| {
                sprite(level, layer, it.tile, it.cell.into(), it.offset, it.opacity)
            }),
        );
    }
    sprites
        .retain(|sprite| Aabb::around(sprite.corners).is_some_and(|bounds| bounds.overlaps(view)));
    sprites
}

fn sprite<'a>(
    level: &'a Level,
    layer: &Layer,
    tile: ArtTile,
    [column, row]: [i32; 2],
    offset: Vec2,
    opacity: f32,
) -> Option<Sprite<'a>> {
    let tileset = layer.tileset_of(&level.tilesets, tile.id()?)?;
    let (image, flips) = (tileset.tiles.get(&tile.id()?)?.image.as_ref()?, tile.flips());
    let [width, height] = image.size().map(|side| side as f32);
    let size = if flips.diagonal { Vec2::new(height, width) } else { Vec2::new(width, height) };
    // It stands on its cell's bottom-left corner.
    let foot = layer.layout().cell_corner([column, row + 1]);
    let corner = |[right, bottom]: [bool; 2]| {
        let [right, bottom] = if flips.diagonal { [bottom, right] } else { [right, bottom] };
        let x = if right != flips.horizontal { size.x } else { 0.0 };
        let y = if bottom != flips.vertical { 0.0 } else { -size.y };
        let from_foot = Vec2::new(x, y) + tileset.offset + offset;
        foot + Vec2::new(from_foot.x * layer.scale().x, from_foot.y * layer.scale().y)
    };
    let mut tint = scenery(layer).map_or([u8::MAX; 4], |scenery| scenery.tint);
    tint[3] = (f32::from(tint[3]) * layer.opacity * opacity) as u8;
    Some(Sprite {
        image,
        corners: [[false, false], [true, false], [true, true], [false, true]].map(corner),
        tint,
    })
}
