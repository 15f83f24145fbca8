//! Tees need 32 px tiles at the origin: the scaled copy of any other grid, and its coordinates.

use tilehit::classic::{self, TILE_SIZE};
use tilehit::{Grid, Vec2};

use super::Simulation;
use crate::Error;

/// The copy that tees run on, if the grid itself doesn't suit them.
pub(super) fn scaled_for_tees(grid: &Grid) -> Result<Option<Grid>, Error> {
    Ok(match grid.classic(classic::Rules::V06) {
        Ok(_) => None,
        Err(_) => Some(grid.scaled([TILE_SIZE; 2], [0.0; 2])?),
    })
}

impl Simulation {
    /// The grid in the tees' coordinates: the level's own, or its scaled copy.
    pub(crate) fn tee_grid(&self) -> &Grid {
        self.scaled_grid.as_ref().unwrap_or(&self.grid)
    }

    /// Converts a point from the tees' coordinates to the level's.
    pub fn tee_to_level(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = point.into();
        let layout = self.grid.layout();
        let scale = layout.tile_size() * (1.0 / TILE_SIZE);
        layout.origin() + Vec2::new(x * scale.x, y * scale.y)
    }

    /// Converts a point from the level's coordinates to the tees'.
    pub fn level_to_tee(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let layout = self.grid.layout();
        let offset = Vec2::from(point.into()) - layout.origin();
        let tile = layout.tile_size();
        Vec2::new(offset.x / tile.x, offset.y / tile.y) * TILE_SIZE
    }
}
