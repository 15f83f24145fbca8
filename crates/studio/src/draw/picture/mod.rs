//! A level and its marks as a PNG file, with a title and a legend.

mod figures;
mod font;
mod legend;
mod pixmaps;
mod size;

pub use legend::tile_swatch;
use tilehit::{Aabb, Vec2};
use tilehit_editor::internal;
use tilehit_editor::overlay::{Color, Mark};
use tilehit_levels::Level;
use tiny_skia::Pixmap;

use self::figures::draw_mark;
use self::legend::SWATCH_SIDE;
use self::pixmaps::{blank, encode, from_pixels, paste};
use self::size::{USUAL_WIDTH, with_nearby_outlines};
use super::raster::{Raster, Style};
use super::{ddnet, marks};

const MARGIN: f32 = 12.0;
const LINE_HEIGHT: f32 = 24.0;
const TEXT_SIZE: f32 = 15.0;
const TEXT: Color = [225, 228, 238, 255];
/// In the legend, the gap between a swatch and its name, and the gap between two entries.
const NAME_GAP: f32 = 6.0;
const ENTRY_GAP: f32 = 18.0;
const MIN_WIDTH: f32 = 300.0;

/// A picture to be drawn.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    /// The level.
    pub level: &'a Level,
    /// The line of text above the level.
    pub title: String,
    /// What is drawn over the level. Entities and DDNet's things are there from the start.
    pub marks: Vec<Mark>,
    /// Which parts of the level to show.
    pub style: Style,
    /// The part of the world to show.
    pub region: Aabb,
    /// Picture pixels for each world pixel. By default, a comfortable size.
    pub scale: Option<f32>,
    /// Whether there is a legend below the level.
    pub has_legend: bool,
}

impl<'a> Picture<'a> {
    /// A picture of a whole level.
    pub fn new(level: &'a Level, title: impl Into<String>) -> Self {
        let mut marks: Vec<_> = level.entities.iter().flat_map(marks::box_and_path).collect();
        marks.extend(level.entities.iter().map(internal::badge));
        marks.extend(ddnet::at_rest(level));
        Self {
            level,
            title: title.into(),
            marks,
            style: Style::default(),
            region: with_nearby_outlines(&level.grid),
            scale: None,
            has_legend: true,
        }
    }

    /// The PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        encode(&self.draw())
    }

    /// Only the region, with no title and no legend: its width and height, and its opaque pixels.
    pub fn to_pixels(&self) -> ([u32; 2], Vec<u8>) {
        let scene = self.draw_scene();
        ([scene.width(), scene.height()], scene.take())
    }

    /// Draws the title, the scene and the legend, one below the other.
    fn draw(&self) -> Pixmap {
        let scene = self.draw_scene();
        let title_width = font::width(&self.title, TEXT_SIZE).min(USUAL_WIDTH);
        let width = (scene.width() as f32).max(MIN_WIDTH).max(title_width);
        let mut height = LINE_HEIGHT + scene.height() as f32;

        let entries = if self.has_legend { legend::entries(self) } else { Vec::new() };
        let mut corners = Vec::new();
        let mut next = Vec2::new(0.0, height + MARGIN);
        for entry in &entries {
            let length = SWATCH_SIDE + NAME_GAP + font::width(entry.name, TEXT_SIZE);
            if next.x + length > width {
                next = Vec2::new(0.0, next.y + LINE_HEIGHT);
            }
            corners.push(next + Vec2::new(MARGIN, MARGIN));
            next.x += length + ENTRY_GAP;
            height = next.y + SWATCH_SIDE;
        }

        let mut canvas = blank([width, height].map(|side| (side + 2.0 * MARGIN) as u32));
        font::draw(&mut canvas, &self.title, [MARGIN, MARGIN + 6.0], TEXT_SIZE, TEXT);
        paste(&mut canvas, &scene, Vec2::new(MARGIN, MARGIN + LINE_HEIGHT));
        for (entry, corner) in entries.iter().zip(corners) {
            entry.draw_swatch(&mut canvas, corner, self.style);
            let start = [corner.x + SWATCH_SIDE + NAME_GAP, corner.y + SWATCH_SIDE / 2.0];
            font::draw(&mut canvas, entry.name, start, TEXT_SIZE, TEXT);
        }
        canvas
    }

    /// Draws the region of the level, with the marks over it.
    fn draw_scene(&self) -> Pixmap {
        let scale = self.scale();
        let corner = self.region.min();
        let size = (self.region.size * scale).to_array().map(|side| side.round().max(1.0) as u32);
        let scaled_corner = corner.to_array().map(|part| f64::from(part) * f64::from(scale));
        let raster = Raster::new(self.level, self.style, scale, scaled_corner, size);
        let mut scene = from_pixels(raster.pixels, size);
        let badge_radius = marks::badge_radius(self.level.grid.layout().tile_size().y * scale);
        for mark in &self.marks {
            let in_pixels = mark.map(|point| (point - corner) * scale);
            draw_mark(&mut scene, &in_pixels, badge_radius);
        }
        scene
    }
}

/// Several pictures as one PNG file, so many to a row.
pub fn side_by_side(pictures: &[Picture], per_row: usize) -> Vec<u8> {
    let panels: Vec<_> = pictures.iter().map(Picture::draw).collect();
    let width = panels.iter().map(Pixmap::width).max().unwrap_or(1);
    let height = panels.iter().map(Pixmap::height).max().unwrap_or(1);
    let rows = panels.len().div_ceil(per_row);
    let mut canvas = blank([width * per_row as u32, height * rows as u32]);
    for (index, panel) in panels.iter().enumerate() {
        let left = (index % per_row) as f32 * width as f32;
        let top = (index / per_row) as f32 * height as f32;
        paste(&mut canvas, panel, Vec2::new(left, top));
    }
    encode(&canvas)
}
