//! Tilesets with `tilerendersize="grid"`, whose tiles Tiled draws at the size of the map's cells.

use tilehit::Vec2;

use super::model;
use crate::error::Result;
use crate::import::Import;
use crate::model::stand_in;
use crate::{Image, Tileset};

/// How a tile fills a cell of another shape.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fill {
    Stretch,
    /// It keeps its proportions, and lies in the middle.
    Fit,
}

impl Fill {
    /// `None` if the tiles keep their own size.
    pub(super) fn of(tileset: &model::Tileset) -> Option<Self> {
        let fill =
            if tileset.fillmode == "preserve-aspect-fit" { Self::Fit } else { Self::Stretch };
        (tileset.tilerendersize == "grid").then_some(fill)
    }

    /// The factors for a tile of a size, and where its corner then lies in a cell.
    fn place(self, size: Vec2, cell: Vec2) -> ([f64; 2], [f64; 2]) {
        let [size, cell] = [size, cell].map(|it| it.to_array().map(f64::from));
        let mut scale = [0, 1].map(|axis| cell[axis] / size[axis].max(1.0));
        if self == Self::Fit {
            scale = [scale[0].min(scale[1]); 2];
        }
        (scale, [0, 1].map(|axis| (cell[axis] - size[axis] * scale[axis]) / 2.0))
    }
}

/// Gives each tile, with its picture and its shapes, the size of a cell.
pub(super) fn fit_to_grid(
    tileset: &mut Tileset,
    grid: [u32; 2],
    fill: Fill,
    import: &mut Import,
) -> Result<()> {
    let cell = Vec2::from(grid.map(|side| side as f32));
    let usual_size = tileset.tile_size.replace(cell).unwrap_or(cell);
    let (scale, _) = fill.place(usual_size, cell);
    tileset.offset =
        Vec2::new(tileset.offset.x * scale[0] as f32, tileset.offset.y * scale[1] as f32);
    for info in tileset.tiles.values_mut() {
        let size = info.size.unwrap_or(usual_size);
        info.size = info.size.map(|_| cell);
        let (scale, corner) = fill.place(size, cell);
        for outline in &mut info.outlines {
            *outline = outline.transformed(corner, [[scale[0], 0.0], [0.0, scale[1]]])?;
        }
        if !info.outlines.is_empty() {
            info.collision = Some(stand_in(&info.outlines, cell));
        }
        if let Some(image) = info.image.as_mut().filter(|image| image.size != grid) {
            import.budgets.tile_pixels.spend(u64::from(grid[0]) * u64::from(grid[1]))?;
            *image = resampled(image, grid, scale, corner);
        }
    }
    Ok(())
}

/// Each pixel takes the colour of the nearest one of the scaled image.
fn resampled(image: &Image, size: [u32; 2], scale: [f64; 2], corner: [f64; 2]) -> Image {
    let source = |axis: usize, pixel: u32| {
        let place = (f64::from(pixel) + 0.5 - corner[axis]) / scale[axis];
        (0.0..f64::from(image.size[axis])).contains(&place).then_some(place as usize)
    };
    let mut pixels = Vec::new();
    for row in 0..size[1] {
        for column in 0..size[0] {
            pixels.push(match (source(0, column), source(1, row)) {
                (Some(column), Some(row)) => image.pixels[row * image.size[0] as usize + column],
                _ => [0; 4],
            });
        }
    }
    Image { size, pixels: pixels.into() }
}
