//! One scene in all its variations.

use tilehit::{Aabb, Cell, Grid, Vec2};

/// A grid, and the way from the scene's own coordinates to the grid's.
#[derive(Clone, Debug)]
pub struct Scene {
    pub grid: Grid,
    /// Negative on x if mirrored.
    scale: [f32; 2],
    offset: Vec2,
}

/// Plain or mirrored, near or 100,000 px out, with square, wide or tall tiles.
pub fn variations(rows: &str, tile_size: f32) -> Vec<Scene> {
    let mut scenes = Vec::new();
    for [x, y] in [[1.0, 1.0], [1.5, 0.5], [0.75, 2.0]] {
        for out in [0.0, 100_000.0] {
            let grid = super::grid(rows, tile_size)
                .scaled([x * tile_size, y * tile_size], [out; 2])
                .unwrap();
            scenes.push(Scene {
                grid: super::mirrored(&grid),
                scale: [-x, y],
                offset: Vec2::new(-out, out),
            });
            scenes.push(Scene { grid, scale: [x, y], offset: Vec2::new(out, out) });
        }
    }
    scenes
}

impl Scene {
    /// The same with wider tiles. The scene's own coordinates are those of the wider tiles.
    pub fn stretched(&self, factor: f32) -> Self {
        let layout = self.grid.layout();
        let tile_size = [layout.tile_size().x * factor, layout.tile_size().y];
        let left = self.offset.x + (layout.origin().x - self.offset.x) * factor;
        Self { grid: self.grid.scaled(tile_size, [left, layout.origin().y]).unwrap(), ..*self }
    }

    pub fn vector(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(x * self.scale[0], y * self.scale[1])
    }

    pub fn point(&self, point: [f32; 2]) -> Vec2 {
        self.vector(point) + self.offset
    }

    pub fn aabb(&self, center: [f32; 2], size: [f32; 2]) -> Aabb {
        Aabb::new(self.point(center), self.vector(size).to_array().map(f32::abs))
    }

    pub fn cell(&self, [column, row]: [i32; 2]) -> Cell {
        let last = self.grid.size()[0] as i32 - 1;
        Cell::new(if self.scale[0] < 0.0 { last - column } else { column }, row)
    }
}
