//! A part of a level as pixels. The work grows with the pixels, and not with the level.

mod ddnet;
mod lettering;
mod outlines;

use std::ops::Range;

use tilehit::{Aabb, Cell, Layout, Tile, Vec2};
use tilehit_levels::{ArtTile, Layer, Level, Role};

use super::{Color, patterns};

/// Behind the level, and beyond it.
pub const BACKDROP: Color = [27, 30, 42, 255];
/// Beyond the level.
pub const VOID: Color = [17, 18, 25, 255];
/// Walls, where a level has no art for them.
const STAND_IN: Color = [86, 94, 118, 255];
/// How far, in cells, a picture that is larger than its cell is followed.
const MAX_OVERHANG: f32 = 16.0;

/// Which parts of a level to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The art layers.
    pub art: bool,
    /// The opacity of the collision, from 0 to 1.
    pub collision: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self { art: true, collision: 0.45 }
    }
}

/// Opaque pixels that show a rectangle of the world.
#[derive(Debug)]
pub struct Raster {
    /// The pixels, top row first.
    pub pixels: Vec<Color>,
    size: [i32; 2],
    /// World position times scale, at the top-left corner.
    corner: [f64; 2],
    scale: f64,
}

/// Whether a level has any pictures to draw.
pub fn has_art(level: &Level) -> bool {
    let has_images = |layer: &Layer| {
        let tilesets = level.tilesets.get(layer.tilesets()).unwrap_or_default();
        tilesets.iter().any(|tileset| tileset.tiles.values().any(|info| info.image.is_some()))
    };
    level.layers.iter().filter(|layer| is_shown(layer)).any(has_images)
}

fn is_shown(layer: &Layer) -> bool {
    layer.visible && !matches!(layer.role, Role::Collision | Role::Values)
}

/// How far a layer's pictures can reach beyond their cells, in world pixels.
pub fn overhang(level: &Level, layer: &Layer) -> f32 {
    let tile = layer.layout().tile_size();
    let reaches =
        level.tilesets.get(layer.tilesets()).unwrap_or_default().iter().flat_map(|tileset| {
            let sides = tileset
                .tiles
                .values()
                .filter_map(|info| info.image.as_ref()?.size().into_iter().max());
            sides.max().map(|side| {
                (side as f32 + tileset.offset.length()) * layer.scale().x.max(layer.scale().y)
            })
        });
    reaches.fold(0.0, f32::max).min(MAX_OVERHANG * tile.x.max(tile.y))
}

impl Raster {
    /// Draws `size` pixels from `corner`, which is a world position times `scale`.
    pub fn new(level: &Level, style: Style, scale: f32, corner: [f64; 2], size: [u32; 2]) -> Self {
        let pixels = vec![VOID; size[0] as usize * size[1] as usize];
        let mut raster =
            Self { pixels, size: size.map(|side| side as i32), corner, scale: scale.into() };
        let bounds = level.grid.layout().bounds();
        raster.fill(bounds.min(), bounds.max(), |_| Some(BACKDROP), 1.0);
        let shows_art = style.art && has_art(level);
        for layer in level.layers.iter().filter(|layer| shows_art && is_shown(layer)) {
            raster.layer(level, layer);
        }
        let layout = level.grid.layout();
        let detail = layout.tile_size().x.min(layout.tile_size().y) * scale >= 5.0;
        for cell in raster.visible_cells(layout, 0.0, [false; 2]) {
            let tile = level.grid.swept_tile(cell);
            let min = layout.cell_corner(cell);
            let max = layout.cell_corner([cell.column + 1, cell.row + 1]);
            if tile != Tile::EMPTY && !shows_art {
                raster.fill(
                    min,
                    max,
                    |point| patterns::is_inside(tile, point).then_some(STAND_IN),
                    1.0,
                );
            }
            if tile != Tile::EMPTY && style.collision > 0.0 {
                // Thin patterns need more ink than a whole checker to be seen.
                let is_wall =
                    patterns::is_inside(tile, [0.5, 0.49]) || tile.shape().slope_corner().is_some();
                let opacity =
                    if is_wall { style.collision } else { (style.collision * 2.0).min(1.0) };
                raster.fill(min, max, |point| patterns::color(tile, point, detail), opacity);
            }
        }
        if let Some(layers) = level.ddnet.as_ref().filter(|_| style.collision > 0.0) {
            raster.ddnet(layers, layout, style.collision, detail);
        }
        raster.outlines(&level.grid, style.collision, !shows_art, detail);
        raster
    }

    fn to_pixels(&self, axis: usize, coordinate: f32) -> f64 {
        f64::from(coordinate) * self.scale - self.corner[axis]
    }

    /// The columns or rows within `margin` of the picture.
    fn visible_span(&self, layout: &Layout, axis: usize, margin: f32) -> Range<i32> {
        let (origin, tile) =
            (layout.origin().to_array()[axis], layout.tile_size().to_array()[axis]);
        let index = |pixel: i32, margin: f32| {
            ((self.corner[axis] + f64::from(pixel)) / self.scale + f64::from(margin - origin))
                / f64::from(tile)
        };
        (index(0, -margin).floor() as i32).max(0)
            ..(index(self.size[axis], margin).ceil() as i32).min(layout.size()[axis] as i32)
    }

    /// Where cells are smaller than pixels, only those under the middle of a pixel.
    fn visible_cells(
        &self,
        layout: &Layout,
        margin: f32,
        backwards: [bool; 2],
    ) -> impl Iterator<Item = Cell> + use<> {
        let [columns, rows] = [0, 1].map(|axis| -> Vec<i32> {
            let tile = layout.tile_size().to_array()[axis];
            let face = |index: i32| {
                self.to_pixels(axis, layout.cell_corner([index; 2]).to_array()[axis]).round()
            };
            let has_pixel = |&index: &i32| {
                f64::from(tile) * self.scale >= 1.0 || face(index) != face(index + 1)
            };
            let span = self.visible_span(layout, axis, margin).filter(has_pixel);
            if backwards[axis] { span.rev().collect() } else { span.collect() }
        });
        rows.into_iter().flat_map(move |row| {
            columns.clone().into_iter().map(move |column| Cell::new(column, row))
        })
    }

    fn layer(&mut self, level: &Level, layer: &Layer) {
        let (layout, margin) = (layer.layout(), overhang(level, layer));
        for cell in self.visible_cells(layout, margin, layer.draws_backwards()) {
            self.tile(level, layer, layer.tile(cell), layout.cell_bounds(cell), layer.opacity);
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
        let (size, foot) = (
            scaled(size.map(|side| side as f32)),
            Vec2::new(cell.min().x, cell.max().y) + scaled(tileset.offset.into()),
        );
        let sample = |[u, v]: [f32; 2]| {
            let (u, v) = (
                if flips.horizontal { 1.0 - u } else { u },
                if flips.vertical { 1.0 - v } else { v },
            );
            let (u, v) = if flips.diagonal { (v, u) } else { (u, v) };
            let texel = |part: f32, side: u32| ((part * side as f32) as u32).min(side - 1);
            Some(image.pixels()[(texel(v, height) * width + texel(u, width)) as usize])
        };
        self.fill(foot - Vec2::new(0.0, size.y), foot + Vec2::new(size.x, 0.0), sample, opacity);
        Some(())
    }

    /// Blends a rectangle of the world in. `sample` takes a point of it, from (0, 0) to (1, 1).
    fn fill(
        &mut self,
        min: Vec2,
        max: Vec2,
        sample: impl Fn([f32; 2]) -> Option<Color>,
        opacity: f32,
    ) {
        let [(left, width, columns), (top, height, rows)] = [0, 1].map(|axis| {
            let [from, to] = [min, max].map(|corner| self.to_pixels(axis, corner.to_array()[axis]));
            (
                from,
                to - from,
                (from.round() as i32).max(0)..(to.round() as i32).min(self.size[axis]),
            )
        });
        let (per_column, strength) = (1.0 / width, (opacity.clamp(0.0, 1.0) * 257.0) as u32);
        for row in rows {
            let v = ((f64::from(row) + 0.5 - top) / height) as f32;
            for column in columns.clone() {
                if let Some(color) =
                    sample([((f64::from(column) + 0.5 - left) * per_column) as f32, v])
                {
                    blend(
                        &mut self.pixels[(row * self.size[0] + column) as usize],
                        color,
                        (u32::from(color[3]) * strength + 128) >> 8,
                    );
                }
            }
        }
    }
}

/// `weight` is out of 256.
pub(super) fn blend(pixel: &mut Color, color: Color, weight: u32) {
    for (old, new) in pixel.iter_mut().zip(color).take(3) {
        *old = ((u32::from(*old) * (256 - weight) + u32::from(new) * weight) >> 8) as u8;
    }
}
