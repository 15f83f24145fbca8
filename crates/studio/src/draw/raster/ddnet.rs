//! DDNet's tiles as pixels.

use tilehit::ddnet::{Layers, Tiles};
use tilehit::{Aabb, Layout, Vec2};
use tilehit_editor::internal::patterns::Detail;

use super::Raster;
use crate::draw::color::BACKDROP;
use crate::draw::ddnet::{Look, Sign, looks};

/// Two words of four letters need a tile of this many dots a side.
const DOTS_A_TILE: f64 = 16.0;

/// An area of like tiles is labelled at its corners, and this often within.
const CELLS_BETWEEN_REPEATS: i32 = 5;

impl Raster {
    /// One look as a square of pixels.
    pub fn of_look(look: Look, opacity: f32, side: u32) -> Self {
        let mut raster = Self::blank(BACKDROP, [side; 2], [0.0; 2], side.into());
        let cell = Aabb::from_corners(Vec2::ZERO, [1.0; 2]);
        raster.tint(look, cell, opacity, Detail::Pattern);
        raster.label(look.sign, cell, opacity);
        raster
    }

    /// `layout` is that of the grid, which may have been scaled.
    pub(super) fn ddnet(&mut self, layers: &Layers, layout: &Layout, opacity: f32, detail: Detail) {
        for cell in self.visible_cells(layout, 0.0, [false; 2]) {
            let (tiles, bounds) = (layers.get(cell), layout.cell_bounds(cell));
            if tiles == Default::default() {
                continue;
            }
            looks(&tiles).for_each(|look| self.tint(look, bounds, opacity, detail));
            let Some(words) = words_of(&tiles) else { continue };
            let is_repeat = [[cell.column - 1, cell.row], [cell.column, cell.row - 1]]
                .into_iter()
                .any(|neighbor| words_of(&layers.get(neighbor)) == Some(words));
            if !is_repeat || (cell.column + cell.row * 2) % CELLS_BETWEEN_REPEATS == 0 {
                self.label(words, bounds, opacity);
            }
        }
    }

    fn tint(&mut self, look: Look, cell: Aabb, opacity: f32, detail: Detail) {
        let [red, green, blue, _] = look.color;
        let heading = match look.sign {
            Sign::Arrow(degrees) => f32::from(degrees).to_radians().sin_cos(),
            _ => (0.0, 1.0),
        };
        let color = |[u, v]: [f32; 2]| {
            let is_strong =
                detail == Detail::Plain || is_on_sign(look.sign, heading, [u - 0.5, v - 0.5]);
            Some([red, green, blue, if is_strong { 255 } else { 90 }])
        };
        self.fill(cell.min(), cell.max(), color, opacity * 2.0);
    }

    fn label(&mut self, sign: Sign, cell: Aabb, opacity: f32) {
        let dot = (f64::from(cell.size.x.min(cell.size.y)) * self.scale / DOTS_A_TILE) as i32;
        let (first, second) = match sign {
            Sign::Words(first, second) if dot > 0 => (first, second.to_owned()),
            Sign::Numbered(word, number) if dot > 0 => (word, number.to_string()),
            _ => return,
        };
        let [x, y] =
            [0, 1].map(|axis| self.to_pixels(axis, cell.center.to_array()[axis]).round() as i32);
        let ink = [255, 255, 255, (opacity * 2.0 * 255.0) as u8];
        let rise = if second.is_empty() { 0 } else { 3 * dot };
        self.write(first, [x, y - rise], dot, ink);
        self.write(&second, [x, y + rise], dot, ink);
    }
}

/// There is room for those of only the frontmost layer.
fn words_of(tiles: &Tiles) -> Option<Sign> {
    looks(tiles)
        .map(|look| look.sign)
        .filter(|sign| matches!(sign, Sign::Words(..) | Sign::Numbered(..)))
        .last()
}

/// For a point from the middle of a cell of size 1.
fn is_on_sign(sign: Sign, (sin, cos): (f32, f32), [x, y]: [f32; 2]) -> bool {
    let square = x * x + y * y;
    match sign {
        Sign::Arrow(_) => {
            let (ahead, aside) = (x * cos + y * sin, (y * cos - x * sin).abs());
            aside < 0.32 && (0.05..0.28).contains(&(ahead + aside))
        }
        Sign::Bars(sides) => {
            [-y, x, y, -x].into_iter().zip(sides).any(|(out, has_bar)| has_bar && out > 0.32)
        }
        Sign::Flake => square < 0.06 && x.abs().min(y.abs()).min((x.abs() - y.abs()).abs()) < 0.04,
        Sign::Ring => (0.025..0.06).contains(&square),
        Sign::Flag => ((x * 4.0).floor() + (y * 4.0).floor()) as i32 % 2 == 0,
        Sign::Words(..) | Sign::Numbered(..) => false,
    }
}
