//! A level and its marks as a PNG file, with a title and a legend.

use std::collections::HashSet;

use tilehit::{Aabb, Cell, Grid, Tile, Vec2};
use tilehit_editor::internal::patterns;
use tilehit_levels::Level;
use tiny_skia::{
    FillRule, IntSize, Paint, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, Transform,
};

use super::ddnet::{self, Look};
use super::raster::{Raster, Style, VOID};
use super::{Color, Figure, Mark, font, marks};

const MARGIN: f32 = 12.0;
const LINE_HEIGHT: f32 = 24.0;
const SWATCH: f32 = 16.0;
const TEXT_SIZE: f32 = 15.0;
const TEXT: Color = [225, 228, 238, 255];
const MIN_WIDTH: f32 = 300.0;
/// The most pixels along a side, and in all.
const MAX_SIDE: f32 = 16_000.0;
const MAX_AREA: f32 = 4e7;

/// A picture to be drawn.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    /// The level.
    pub level: &'a Level,
    /// The line above it.
    pub title: String,
    /// What is drawn over it. Entities and DDNet's things are there from the start.
    pub marks: Vec<Mark>,
    /// Which parts of the level to show.
    pub style: Style,
    /// The part of the world to show.
    pub region: Aabb,
    /// Picture pixels for each world pixel. By default, a comfortable size.
    pub scale: Option<f32>,
    /// Whether there is a legend below it.
    pub has_legend: bool,
}

enum Swatch {
    Tile(Tile),
    Ddnet(Look),
    Mark(Mark),
}

impl<'a> Picture<'a> {
    /// A picture of a whole level.
    pub fn new(level: &'a Level, title: impl Into<String>) -> Self {
        let marks = level
            .entities
            .iter()
            .flat_map(marks::extent)
            .chain(level.entities.iter().map(marks::entity))
            .chain(ddnet::at_rest(level))
            .collect();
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
        let scene = self.scene();
        ([scene.width(), scene.height()], scene.take())
    }

    /// The scale that it is drawn at, if the one that was asked for would make it too large.
    pub fn shrunk_scale(&self) -> Option<f32> {
        Some(self.scale()).filter(|&scale| self.scale.is_some_and(|asked| scale < asked))
    }

    fn scale(&self) -> f32 {
        let (size, tile) = (self.region.size, self.level.grid.layout().tile_size());
        let fitting = (1500.0 / size.x)
            .min(1000.0 / size.y)
            .min(48.0 / tile.x.max(tile.y))
            .max(6.0 / tile.x.min(tile.y));
        // Pixel art wants whole numbers.
        let wanted = self.scale.unwrap_or(if fitting >= 2.0 {
            fitting.floor()
        } else {
            (fitting * tile.x).floor().max(1.0) / tile.x
        });
        wanted.min(MAX_SIDE / size.x.max(size.y)).min((MAX_AREA / (size.x * size.y)).sqrt())
    }

    fn draw(&self) -> Pixmap {
        let scene = self.scene();
        let width = (scene.width() as f32)
            .max(MIN_WIDTH)
            .max(font::width(&self.title, TEXT_SIZE).min(1500.0));
        let (mut legend, mut next) =
            (Vec::new(), Vec2::new(0.0, LINE_HEIGHT + scene.height() as f32 + MARGIN));
        for (name, swatch) in self.legend() {
            let length = SWATCH + 6.0 + font::width(name, TEXT_SIZE);
            if next.x + length > width {
                next = Vec2::new(0.0, next.y + LINE_HEIGHT);
            }
            legend.push((name, swatch, next + Vec2::new(MARGIN, MARGIN)));
            next.x += length + 18.0;
        }
        let height = next.y + if legend.is_empty() { -MARGIN } else { SWATCH };

        let mut canvas = blank([width, height].map(|side| (side + 2.0 * MARGIN) as u32));
        font::draw(&mut canvas, &self.title, [MARGIN, MARGIN + 6.0], TEXT_SIZE, TEXT);
        paste(&mut canvas, &scene, Vec2::new(MARGIN, MARGIN + LINE_HEIGHT));
        for (name, swatch, corner) in legend {
            self.draw_swatch(
                &mut canvas,
                swatch,
                Aabb::from_corners(corner, corner + Vec2::new(SWATCH, SWATCH)),
            );
            font::draw(
                &mut canvas,
                name,
                [corner.x + SWATCH + 6.0, corner.y + SWATCH / 2.0],
                TEXT_SIZE,
                TEXT,
            );
        }
        canvas
    }

    fn scene(&self) -> Pixmap {
        let (scale, corner) = (self.scale(), self.region.min());
        let size = (self.region.size * scale).to_array().map(|side| side.round().max(1.0) as u32);
        let scaled_corner = corner.to_array().map(|part| f64::from(part) * f64::from(scale));
        let mut scene = from_pixels(
            Raster::new(self.level, self.style, scale, scaled_corner, size).pixels,
            size,
        );
        let badge_radius = marks::badge_radius(self.level.grid.layout().tile_size().y * scale);
        for mark in &self.marks {
            draw_mark(&mut scene, mark.map(|point| (point - corner) * scale), badge_radius);
        }
        scene
    }

    /// One entry for each kind of tile and each ink that is there.
    fn legend(&self) -> Vec<(&'static str, Swatch)> {
        let grid = &self.level.grid;
        let mut present = HashSet::new();
        let mut last = Tile::EMPTY;
        let tiles = grid.layout().cells().map(|cell| grid.tile(cell));
        for tile in tiles.chain(grid.outlines().map(|(_, outline)| outline.kind())) {
            if tile != last && self.style.collision > 0.0 {
                present.insert(tile);
            }
            last = tile;
        }
        let is_present = |kind: Tile| {
            present.iter().any(|tile| match kind.tags().bits() {
                0 if kind == Tile::DEATH => tile.flags().contains(kind.flags()),
                0 => tile.shape() == kind.shape() && tile.flags().bits() & 5 == kind.flags().bits(),
                4 => tile.tags().bits() >= 4,
                _ => tile.tags().contains(kind.tags()),
            })
        };
        let tiles = patterns::KINDS
            .into_iter()
            .filter(|&(_, kind)| is_present(kind))
            .map(|(name, kind)| (name, Swatch::Tile(kind)));
        let is_in_view = |&(cell, _): &(Cell, _)| {
            self.style.collision > 0.0 && grid.layout().cell_bounds(cell).overlaps(self.region)
        };
        let cells = self.level.ddnet.iter().flat_map(|layers| layers.painted()).filter(is_in_view);
        let looks = cells
            .flat_map(|(_, tiles)| ddnet::looks(&tiles))
            .map(|look| (look.name, Swatch::Ddnet(look)));
        let marks = self.marks.iter().map(|&mark| (mark.ink.name, Swatch::Mark(mark)));
        let mut names = HashSet::new();
        tiles
            .chain(looks)
            .chain(marks)
            .filter(|(name, _)| self.has_legend && names.insert(*name))
            .collect()
    }

    fn draw_swatch(&self, canvas: &mut Pixmap, swatch: Swatch, area: Aabb) {
        match swatch {
            Swatch::Tile(tile) => {
                if let Some(pixels) = tile_swatch(tile, self.style, SWATCH as u32) {
                    paste(canvas, &from_pixels(pixels, [SWATCH as u32; 2]), area.min());
                }
            }
            Swatch::Ddnet(look) => {
                let pixels = Raster::of_look(look, self.style.collision, SWATCH as u32).pixels;
                paste(canvas, &from_pixels(pixels, [SWATCH as u32; 2]), area.min());
            }
            Swatch::Mark(mark) => {
                let figure = match mark.figure {
                    Figure::Line(..) => Figure::Line(area.min(), area.max()),
                    Figure::Outline(_) => Figure::Outline(area),
                    Figure::Frame(_) => Figure::Frame(area),
                    Figure::Fill(_) | Figure::Oval(_) => Figure::Fill(area),
                    Figure::Dot(_, radius) => Figure::Dot(area.center, radius),
                    Figure::Badge(_, letter) => Figure::Badge(area.center, letter),
                };
                draw_mark(canvas, mark.ink.mark(figure), SWATCH / 2.0);
            }
        }
    }
}

/// The grid's area, and as much of the outlines beyond its border as lies within a few tiles.
fn with_nearby_outlines(grid: &Grid) -> Aabb {
    const MAX_TILES_BEYOND: f32 = 4.0;
    let bounds = grid.layout().bounds();
    let limit = Aabb::new(
        bounds.center,
        bounds.size + grid.layout().tile_size() * (2.0 * MAX_TILES_BEYOND),
    );
    let (min, max) = (limit.min(), limit.max());
    let outlines =
        grid.outlines().map(|(_, outline)| outline.bounds()).filter(|area| area.overlaps(limit));
    let corners = outlines.chain([bounds]).flat_map(|area| [area.min(), area.max()]);
    Aabb::around(corners.map(|corner| [corner.x.clamp(min.x, max.x), corner.y.clamp(min.y, max.y)]))
        .unwrap_or(bounds)
}

/// One tile as a square of pixels.
pub fn tile_swatch(tile: Tile, style: Style, side: u32) -> Option<Vec<Color>> {
    let mut grid = Grid::new([1, 1], [side as f32; 2]).ok()?;
    grid.set([0, 0], tile).ok()?;
    Some(Raster::new(&Level::new(grid), style, 1.0, [0.0; 2], [side; 2]).pixels)
}

/// Several pictures as one PNG file, so many to a row.
pub fn side_by_side(pictures: &[Picture], per_row: usize) -> Vec<u8> {
    let panels: Vec<_> = pictures.iter().map(Picture::draw).collect();
    let [width, height] =
        [Pixmap::width, Pixmap::height].map(|side| panels.iter().map(side).max().unwrap_or(1));
    let mut canvas =
        blank([width * per_row as u32, height * panels.len().div_ceil(per_row) as u32]);
    for (index, panel) in panels.iter().enumerate() {
        paste(
            &mut canvas,
            panel,
            Vec2::new(
                (index % per_row) as f32 * width as f32,
                (index / per_row) as f32 * height as f32,
            ),
        );
    }
    encode(&canvas)
}

fn from_pixels(pixels: Vec<Color>, [width, height]: [u32; 2]) -> Pixmap {
    let pixmap = IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size));
    pixmap.expect("the size is positive, bounded, and that of the pixels")
}

fn blank(size: [u32; 2]) -> Pixmap {
    from_pixels(vec![VOID; size[0] as usize * size[1] as usize], size)
}

fn encode(canvas: &Pixmap) -> Vec<u8> {
    canvas.encode_png().expect("encoding into memory doesn't fail")
}

fn paste(canvas: &mut Pixmap, part: &Pixmap, corner: Vec2) {
    let paint = PixmapPaint { blend_mode: tiny_skia::BlendMode::Source, ..PixmapPaint::default() };
    canvas.draw_pixmap(
        corner.x as i32,
        corner.y as i32,
        part.as_ref(),
        &paint,
        Transform::identity(),
        None,
    );
}

/// Draws a mark that is in the canvas's pixels. One that is not finite is left out.
fn draw_mark(canvas: &mut Pixmap, mark: Mark, badge_radius: f32) -> Option<()> {
    // The rasteriser works in fixed point, so what lies far outside is cut off first.
    let limit = 1.5 * MAX_SIDE;
    let near = |point: Vec2| Vec2::new(point.x.clamp(-limit, limit), point.y.clamp(-limit, limit));
    let rectangle = |aabb: Aabb| {
        let (min, max) = (near(aabb.min()), near(aabb.max()));
        Rect::from_ltrb(min.x, min.y, max.x, max.y).map(PathBuilder::from_rect)
    };
    let circle = |center: Vec2, radius| {
        PathBuilder::from_circle(center.x, center.y, radius).filter(|_| near(center) == center)
    };
    let (path, width) = match mark.figure {
        Figure::Line(from, to) => {
            let longest = (to - from)
                .to_array()
                .into_iter()
                .fold(limit, |longest, part| longest.max(part.abs()));
            let (from, to) = (near(from), near(from + (to - from) * (limit / longest)));
            let mut line = PathBuilder::new();
            line.move_to(from.x, from.y);
            line.line_to(to.x, to.y);
            (line.finish()?, Some(1.6))
        }
        Figure::Outline(aabb) => (rectangle(aabb)?, Some(1.4)),
        Figure::Frame(aabb) => (rectangle(aabb)?, Some(3.0)),
        Figure::Fill(aabb) => (rectangle(aabb)?, None),
        Figure::Oval(aabb) => (PathBuilder::from_oval(rectangle(aabb)?.bounds())?, None),
        Figure::Dot(center, radius) => (circle(center, radius)?, None),
        Figure::Badge(center, _) => (circle(center, badge_radius)?, None),
    };
    let ([red, green, blue, alpha], mut paint) = (mark.ink.color, Paint::default());
    paint.set_color_rgba8(red, green, blue, alpha);
    match width {
        Some(width) => canvas.stroke_path(
            &path,
            &paint,
            &Stroke { width, ..Stroke::default() },
            Transform::identity(),
            None,
        ),
        None => canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None),
    }
    if let Figure::Badge(center, letter) = mark.figure {
        let (letter, size) = (letter.to_string(), badge_radius * 1.8);
        font::draw(
            canvas,
            &letter,
            [center.x - font::width(&letter, size) / 2.0, center.y],
            size,
            VOID,
        );
    }
    Some(())
}
