//! The layers of art as pixels.

use tilehit::{Aabb, Vec2};
use tilehit_levels::{ArtTile, Layer, Level, Role, TileObject};

use super::Raster;
use crate::draw::Color;

/// How far, in cells, a picture that is larger than its cell is followed.
const MAX_OVERHANG: f32 = 16.0;
pub(super) const UNTINTED: Color = [u8::MAX; 4];

/// Whether a level has any pictures of tiles to draw.
pub fn has_art(level: &Level) -> bool {
    let has_images = |layer: &Layer| {
        let tilesets = level.tilesets.get(layer.tilesets()).unwrap_or_default();
        tilesets.iter().any(|tileset| tileset.tiles.values().any(|info| info.image.is_some()))
    };
    level.layers.iter().filter(|layer| is_shown(layer)).any(has_images)
        || !level.tile_objects().is_empty()
}

fn is_shown(layer: &Layer) -> bool {
    layer.visible && !matches!(layer.role, Role::Collision | Role::Values)
}

/// How far a layer's pictures can reach beyond their cells, in world pixels.
pub fn overhang(level: &Level, layer: &Layer) -> f32 {
    // A map's tiles fill their cells exactly.
    if layer.scenery().is_some() {
        return 0.0;
    }
    let (tile, scale) = (layer.layout().tile_size(), layer.scale().x.max(layer.scale().y));
    let reaches =
        level.tilesets.get(layer.tilesets()).unwrap_or_default().iter().flat_map(|tileset| {
            let sides = tileset
                .tiles
                .values()
                .filter_map(|info| info.image.as_ref()?.size().into_iter().max());
            sides.max().map(|side| (side as f32 + tileset.offset.length()) * scale)
        });
    reaches.fold(0.0, f32::max).min(MAX_OVERHANG * tile.x.max(tile.y))
}

#[inline]
pub(super) fn tinted(color: Color, tint: Color) -> Color {
    [0, 1, 2, 3].map(|part| ((u16::from(color[part]) * (u16::from(tint[part]) + 1)) >> 8) as u8)
}

impl Raster {
    /// `hidden` has a bit for each layer to leave out.
    pub(super) fn art(&mut self, level: &Level, hidden: u128) {
        let is_hidden = |index: u32| hidden.checked_shr(index).is_some_and(|bits| bits & 1 == 1);
        let mut objects = level.tile_objects().into_iter().peekable();
        for (index, layer) in (0..).zip(&level.layers) {
            while let Some(object) = objects.next_if(|it| it.layers_behind <= index as usize) {
                self.tile_object(object);
            }
            if !is_shown(layer) || is_hidden(index) {
                continue;
            }
            if let Some(clip) = layer.scenery().and_then(|scenery| scenery.clip) {
                self.clip = [0, 1].map(|axis| {
                    let [from, to] = [clip.min(), clip.max()]
                        .map(|it| self.to_pixels(axis, it.to_array()[axis]));
                    self.clipped(axis, from, to)
                });
            }
            if let Some(scenery) = layer.scenery() {
                scenery.quads.iter().for_each(|quad| self.quad(quad, scenery.texture.as_ref()));
            }
            self.layer(level, layer);
            self.clip = self.size.map(|side| 0..side);
        }
        objects.for_each(|object| self.tile_object(object));
    }

    fn tile_object(&mut self, TileObject { image, corners, opacity, .. }: TileObject) {
        let Some(bounds) = Aabb::around(corners) else { return };
        let (across, down) = (corners[1] - corners[0], corners[3] - corners[0]);
        let cross = |first: Vec2, second: Vec2| first.x * second.y - first.y * second.x;
        let [width, height] = image.size();
        let sample = |[x, y]: [f32; 2]| {
            let point = bounds.min() + Vec2::new(x * bounds.size.x, y * bounds.size.y) - corners[0];
            let [u, v] =
                [cross(point, down), cross(across, point)].map(|it| it / cross(across, down));
            let texel = |part: f32, side: u32| {
                (0.0..=1.0).contains(&part).then(|| ((part * side as f32) as u32).min(side - 1))
            };
            let color = image.pixels()[(texel(v, height)? * width + texel(u, width)?) as usize];
            (color[3] > 0).then_some(color)
        };
        self.fill(bounds.min(), bounds.max(), sample, opacity);
    }

    fn layer(&mut self, level: &Level, layer: &Layer) {
        let (layout, margin) = (layer.layout(), overhang(level, layer));
        for cell in self.visible_cells(layout, margin, layer.draws_backwards()) {
            let tile = layer.tile(cell);
            if tile != ArtTile::NONE {
                self.tile(level, layer, tile, layout.cell_bounds(cell), layer.opacity);
            }
        }
        let columns = self.visible_span(layout, 0, margin);
        for decal in
            self.visible_span(layout, 1, margin).flat_map(|row| layer.decals(row, columns.clone()))
        {
            let (cell, scale) = (layout.cell_bounds(decal.cell), layer.scale());
            let place = cell
                .at(cell.center + Vec2::new(decal.offset.x * scale.x, decal.offset.y * scale.y));
            self.tile(level, layer, decal.tile, place, layer.opacity * decal.opacity);
        }
    }

    fn tile(
        &mut self,
        level: &Level,
        layer: &Layer,
        tile: ArtTile,
        cell: Aabb,
        opacity: f32,
    ) -> Option<()> {
        let tileset = layer.tileset_of(&level.tilesets, tile.id()?)?;
        let (image, flips) = (tileset.tiles.get(&tile.id()?)?.image.as_ref()?, tile.flips());
        let [width, height] = image.size();
        let size = if flips.diagonal { [height, width] } else { [width, height] };
        let scaled = |[x, y]: [f32; 2]| Vec2::new(x * layer.scale().x, y * layer.scale().y);
        let size = scaled(size.map(|side| side as f32));
        let foot = Vec2::new(cell.min().x, cell.max().y) + scaled(tileset.offset.into());
        let tint = layer.scenery().map_or(UNTINTED, |scenery| scenery.tint);
        let sample = |[u, v]: [f32; 2]| {
            let u = if flips.horizontal { 1.0 - u } else { u };
            let v = if flips.vertical { 1.0 - v } else { v };
            let (u, v) = if flips.diagonal { (v, u) } else { (u, v) };
            let texel = |part: f32, side: u32| ((part * side as f32) as u32).min(side - 1);
            let color = image.pixels()[(texel(v, height) * width + texel(u, width)) as usize];
            (color[3] > 0).then(|| tinted(color, tint))
        };
        self.fill(foot - Vec2::new(0.0, size.y), foot + Vec2::new(size.x, 0.0), sample, opacity);
        Some(())
    }
}
