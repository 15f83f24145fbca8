//! The legend below a picture: what it lists, and the swatch of each entry.

use std::collections::HashSet;

use tilehit::{Aabb, Flags, Grid, Tile, Vec2};
use tilehit_editor::internal::patterns;
use tilehit_editor::overlay::{Figure, Mark};
use tilehit_levels::{LADDER, Level, WATER};
use tiny_skia::Pixmap;

use super::Picture;
use super::figures::draw_mark;
use super::pixmaps::{from_pixels, paste};
use crate::draw::Color;
use crate::draw::ddnet::{Look, looks};
use crate::draw::raster::{Raster, Style};

/// The side of a swatch, in pixels.
pub(super) const SWATCH_SIDE: f32 = 16.0;

pub(super) struct Entry<'a> {
    pub(super) name: &'static str,
    swatch: Swatch<'a>,
}

enum Swatch<'a> {
    Tile(Tile),
    Ddnet(Look),
    Mark(&'a Mark),
}

/// One entry for each kind of tile and each ink that a picture has.
pub(super) fn entries<'a>(picture: &'a Picture) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    let mut names = HashSet::new();
    let mut add = |name, swatch| {
        if names.insert(name) {
            entries.push(Entry { name, swatch });
        }
    };
    let level = picture.level;
    if picture.style.collision > 0.0 {
        let tiles = distinct_tiles(&level.grid);
        for (name, kind) in patterns::KINDS {
            if tiles.iter().any(|&tile| shows_pattern_of(tile, kind)) {
                add(name, Swatch::Tile(kind));
            }
        }
        for (cell, tiles) in level.ddnet.iter().flat_map(|layers| layers.painted()) {
            if level.grid.layout().cell_bounds(cell).overlaps(picture.region) {
                for look in looks(&tiles) {
                    add(look.name, Swatch::Ddnet(look));
                }
            }
        }
    }
    for mark in &picture.marks {
        add(mark.name, Swatch::Mark(mark));
    }
    entries
}

/// The tiles of a grid, and the kinds of its outlines.
fn distinct_tiles(grid: &Grid) -> HashSet<Tile> {
    let of_cells = grid.layout().cells().map(|cell| grid.tile(cell));
    let of_outlines = grid.outlines().map(|(_, outline)| outline.kind());
    let mut tiles = HashSet::new();
    let mut previous = Tile::EMPTY;
    for tile in of_cells.chain(of_outlines) {
        // Most tiles equal the one before, and comparing is faster than hashing.
        if tile != previous {
            tiles.insert(tile);
        }
        previous = tile;
    }
    tiles
}

/// Whether a tile is drawn with the pattern of one of [`patterns::KINDS`].
fn shows_pattern_of(tile: Tile, kind: Tile) -> bool {
    let known_tags = LADDER.bits() | WATER.bits();
    if kind == Tile::DEATH {
        tile.flags().contains(Flags::DEATH)
    } else if kind.tags().is_empty() {
        let compared = (Flags::SOLID | Flags::NO_HOOK).bits();
        tile.shape() == kind.shape() && tile.flags().bits() & compared == kind.flags().bits()
    } else if kind.tags().bits() & known_tags == 0 {
        // All tags without a name share one pattern.
        tile.tags().bits() & !known_tags != 0
    } else {
        tile.tags().contains(kind.tags())
    }
}

impl Entry<'_> {
    pub(super) fn draw_swatch(&self, canvas: &mut Pixmap, corner: Vec2, style: Style) {
        let side = SWATCH_SIDE as u32;
        match self.swatch {
            Swatch::Tile(tile) => {
                if let Some(pixels) = tile_swatch(tile, style, side) {
                    paste(canvas, &from_pixels(pixels, [side; 2]), corner);
                }
            }
            Swatch::Ddnet(look) => {
                let pixels = Raster::of_look(look, style.collision, side).pixels;
                paste(canvas, &from_pixels(pixels, [side; 2]), corner);
            }
            Swatch::Mark(mark) => {
                let area = Aabb::from_corners(corner, corner + Vec2::new(SWATCH_SIDE, SWATCH_SIDE));
                let figure = match mark.figure {
                    Figure::Line(_) => Figure::Line([area.min(), area.max()]),
                    Figure::Frame(_) => Figure::Frame(area),
                    Figure::Dot(_, radius) => Figure::Dot(area.center, radius),
                    Figure::Badge(_, letter) => Figure::Badge(area.center, letter),
                    _ => Figure::Fill(area),
                };
                draw_mark(canvas, &mark.ink().mark(figure), SWATCH_SIDE / 2.0);
            }
        }
    }
}

/// One tile as a square of pixels.
pub fn tile_swatch(tile: Tile, style: Style, side: u32) -> Option<Vec<Color>> {
    let mut grid = Grid::new([1, 1], [side as f32; 2]).ok()?;
    grid.set([0, 0], tile).ok()?;
    Some(Raster::new(&Level::new(grid), style, 1.0, [0.0; 2], [side; 2]).pixels)
}
