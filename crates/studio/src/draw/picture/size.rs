//! A picture's size: its default region and scale, and the limits that shrink it.

use tilehit::{Aabb, Grid};

use super::Picture;
use super::pixmaps::MAX_SIDE;

/// A picture is no larger than this unless its tiles would be too small, or its scale was chosen.
pub(super) const USUAL_WIDTH: f32 = 1500.0;
const USUAL_HEIGHT: f32 = 1000.0;
/// The largest and the smallest side of a tile, in pixels, unless the scale was chosen.
const MAX_TILE_SIDE: f32 = 48.0;
const MIN_TILE_SIDE: f32 = 6.0;
/// The most pixels in all.
const MAX_AREA: f32 = 4e7;

impl Picture<'_> {
    /// The scale that the picture is drawn at, if the chosen scale would make it too large.
    pub fn shrunk_scale(&self) -> Option<f32> {
        let scale = self.scale();
        if scale < self.scale? { Some(scale) } else { None }
    }

    pub(super) fn scale(&self) -> f32 {
        let size = self.region.size;
        let wanted = self.scale.unwrap_or_else(|| self.comfortable_scale());
        wanted.min(MAX_SIDE / size.x.max(size.y)).min((MAX_AREA / (size.x * size.y)).sqrt())
    }

    fn comfortable_scale(&self) -> f32 {
        let size = self.region.size;
        let tile = self.level.grid.layout().tile_size();
        let fitting = (USUAL_WIDTH / size.x)
            .min(USUAL_HEIGHT / size.y)
            .min(MAX_TILE_SIDE / tile.x.max(tile.y))
            .max(MIN_TILE_SIDE / tile.x.min(tile.y));
        // Pixel art looks best at a whole scale, or else with a whole number of pixels to a tile.
        if fitting >= 2.0 { fitting.floor() } else { (fitting * tile.x).floor().max(1.0) / tile.x }
    }
}

/// The grid's area, and as much of the outlines beyond its border as lies within a few tiles.
pub(super) fn with_nearby_outlines(grid: &Grid) -> Aabb {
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
