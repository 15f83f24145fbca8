//! A level's art, as sprites.

use tilehit::{Aabb, Cell, Vec2};
use tilehit_levels::{ArtTile, Decal, Image, Layer, Level, Role, TileObject};

use crate::area::Area;
use crate::flip::Mirror;

/// A picture can be larger than its cell, so tiles are looked for this many cells beyond a view.
const OVERHANG: f32 = 8.0;

/// One tile's picture in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite<'a> {
    /// The picture.
    pub image: &'a Image,
    /// Where the picture's top-left, top-right, bottom-right and bottom-left corners go.
    pub corners: [Vec2; 4],
    /// Red, green, blue and alpha to multiply the picture by.
    pub tint: [u8; 4],
}

/// A tile in a cell of a layer, either as the cell's own tile or as a decal.
struct PlacedTile {
    tile: ArtTile,
    cell: Cell,
    offset: Vec2,
    opacity: f32,
}

/// The tiles and the tile objects of the visible layers within a view, from the back to the front. A `.map`'s quads are
/// left out.
pub fn art(level: &Level, view: Aabb) -> Vec<Sprite<'_>> {
    let mut sprites = Vec::new();
    let mut objects = level.tile_objects().into_iter().peekable();
    for (index, layer) in level.layers.iter().enumerate() {
        while let Some(object) = objects.next_if(|object| object.layers_behind <= index) {
            sprites.push(sprite_of_object(object));
        }
        if !layer.visible || matches!(layer.role, Role::Collision | Role::Values) {
            continue;
        }
        let margin = layer.layout().tile_size() * (2.0 * OVERHANG);
        let wider_view = Aabb::new(view.center, view.size + margin);
        let Some(area) = Area::under(wider_view, layer.layout()) else { continue };

        // Large tiles overlap, so they are listed in the order that the layer asks for.
        let [horizontal, vertical] = layer.draws_backwards();
        let order = Mirror { horizontal, vertical };
        for cell in area.cells() {
            let cell = order.cell(cell, area);
            let placed =
                PlacedTile { tile: layer.tile(cell), cell, offset: Vec2::ZERO, opacity: 1.0 };
            sprites.extend(sprite(level, layer, placed));
        }
        for row in area.first.row..=area.last.row {
            for decal in layer.decals(row, area.first.column..area.last.column + 1) {
                let Decal { tile, cell, offset, opacity, .. } = decal;
                sprites.extend(sprite(level, layer, PlacedTile { tile, cell, offset, opacity }));
            }
        }
    }
    sprites.extend(objects.map(sprite_of_object));
    sprites
        .retain(|sprite| Aabb::around(sprite.corners).is_some_and(|bounds| bounds.overlaps(view)));
    sprites
}

fn sprite_of_object(TileObject { image, corners, opacity, .. }: TileObject) -> Sprite {
    Sprite { image, corners, tint: [u8::MAX, u8::MAX, u8::MAX, (255.0 * opacity) as u8] }
}

/// Returns `None` for an empty cell, and for a tile that has no picture.
fn sprite<'a>(level: &'a Level, layer: &Layer, placed: PlacedTile) -> Option<Sprite<'a>> {
    let id = placed.tile.id()?;
    let tileset = layer.tileset_of(&level.tilesets, id)?;
    let image = tileset.tiles.get(&id)?.image.as_ref()?;
    let flips = placed.tile.flips();
    let [width, height] = image.size().map(|side| side as f32);
    let size = if flips.diagonal { Vec2::new(height, width) } else { Vec2::new(width, height) };

    // A picture stands on the bottom-left corner of its cell.
    let foot = layer.layout().cell_corner([placed.cell.column, placed.cell.row + 1]);
    let corner = |right: bool, bottom: bool| {
        let (right, bottom) = if flips.diagonal { (bottom, right) } else { (right, bottom) };
        let x = if right != flips.horizontal { size.x } else { 0.0 };
        let y = if bottom != flips.vertical { 0.0 } else { -size.y };
        let from_foot = Vec2::new(x, y) + tileset.offset + placed.offset;
        foot + Vec2::new(from_foot.x * layer.scale().x, from_foot.y * layer.scale().y)
    };
    let corners =
        [corner(false, false), corner(true, false), corner(true, true), corner(false, true)];

    let mut tint = layer.scenery().map_or([u8::MAX; 4], |scenery| scenery.tint);
    tint[3] = (f32::from(tint[3]) * layer.opacity * placed.opacity) as u8;
    Some(Sprite { image, corners, tint })
}
