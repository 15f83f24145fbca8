//! A part of a level as pixels. The work grows with the pixels, and not with the level.

mod art;
mod ddnet;
mod edges;
mod lettering;
mod outlines;
mod quads;

use std::ops::Range;

pub use art::{has_art, overhang};
use edges::is_plain_wall;
use tilehit::{Cell, Layout, Tile, Vec2};
use tilehit_editor::internal::patterns::{self, Detail};
use tilehit_levels::Level;

use super::Color;
use super::color::{BACKDROP, BARE_WALL, VOID, blend};

/// A tile with fewer pixels along a side is drawn in one colour.
const MIN_PIXELS_FOR_PATTERN: f32 = 5.0;

/// Which parts of a level to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The art layers.
    pub art: bool,
    /// The opacity of the collision, from 0 to 1.
    pub collision: f32,
    /// A bit for each of the first layers that is left out.
    pub hidden_layers: u128,
    /// Over art, walls show only where they end, so that the art can be seen.
    pub walls_as_edges: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { art: true, collision: 0.45, hidden_layers: 0, walls_as_edges: false }
    }
}

/// Opaque pixels that show a rectangle of the world.
#[derive(Debug)]
pub struct Raster {
    /// The pixels, top row first.
    pub pixels: Vec<Color>,
    size: [i32; 2],
    /// The columns and the rows that may be drawn on.
    clip: [Range<i32>; 2],
    /// World position times scale, at the top-left corner.
    corner: [f64; 2],
    scale: f64,
}

impl Raster {
    /// Draws `size` pixels from `corner`, which is a world position times `scale`.
    pub fn new(level: &Level, style: Style, scale: f32, corner: [f64; 2], size: [u32; 2]) -> Self {
        let mut raster = Self::blank(VOID, size, corner, scale.into());
        let bounds = level.grid.layout().bounds();
        raster.fill(bounds.min(), bounds.max(), |_| Some(BACKDROP), 1.0);
        let shows_art = style.art && has_art(level);
        if shows_art {
            raster.art(level, style.hidden_layers);
        }
        let layout = level.grid.layout();
        let tile_pixels = layout.tile_size().x.min(layout.tile_size().y) * scale;
        let detail =
            if tile_pixels >= MIN_PIXELS_FOR_PATTERN { Detail::Pattern } else { Detail::Plain };
        for cell in raster.visible_cells(layout, 0.0, [false; 2]) {
            let tile = level.grid.tile(cell);
            if tile == Tile::EMPTY {
                continue;
            }
            let min = layout.cell_corner(cell);
            let max = layout.cell_corner([cell.column + 1, cell.row + 1]);
            if !shows_art {
                raster.fill(
                    min,
                    max,
                    |point| patterns::is_inside(tile, point).then_some(BARE_WALL),
                    1.0,
                );
            }
            if shows_art && style.walls_as_edges && is_plain_wall(tile) {
                raster.edges(&level.grid, cell, style.collision * 2.0);
            } else if style.collision > 0.0 {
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
        raster.outlines(&level.grid, style, !shows_art, detail);
        raster
    }

    fn blank(color: Color, size: [u32; 2], corner: [f64; 2], scale: f64) -> Self {
        let pixels = vec![color; size[0] as usize * size[1] as usize];
        let size = size.map(|side| side as i32);
        Self { pixels, size, clip: size.map(|side| 0..side), corner, scale }
    }

    /// The columns or rows between two places that may be drawn on.
    fn clipped(&self, axis: usize, from: f64, to: f64) -> Range<i32> {
        (from.round() as i32).max(self.clip[axis].start)
            ..(to.round() as i32).min(self.clip[axis].end)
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
            (from, to - from, self.clipped(axis, from, to))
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
