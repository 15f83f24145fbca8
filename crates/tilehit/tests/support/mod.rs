//! Grids from text and from a seed.

#![allow(dead_code, reason = "each crate's tests use a part")]

pub mod oracle;
pub mod random;
pub mod scene;

use fastrand::Rng;
use tilehit::{Cell, Grid, Layout, Outline, Shape, Tags, Tile};

/// Rows are separated by `|`. `7` and `F` are the ceiling slopes that they resemble, `H` is a ladder
/// and `~` water.
pub fn tiles(rows: &str) -> Vec<Vec<Tile>> {
    let tile = |character| match character {
        '.' => Tile::EMPTY,
        '#' => Tile::SOLID,
        'x' => Tile::DEATH,
        'N' => Tile::NO_HOOK,
        '=' => Tile::ONE_WAY,
        'H' => Tile::EMPTY.with_tags(Tags::from_bits(1)),
        '~' => Tile::EMPTY.with_tags(Tags::from_bits(2)),
        '/' => Tile::new(Shape::SlopeBottomRight),
        '\\' => Tile::new(Shape::SlopeBottomLeft),
        '7' => Tile::new(Shape::SlopeTopRight),
        'F' => Tile::new(Shape::SlopeTopLeft),
        other => panic!("no tile {other:?}"),
    };
    rows.split('|').map(|row| row.chars().map(tile).collect()).collect()
}

pub fn grid(rows: &str, tile_size: f32) -> Grid {
    let tiles = tiles(rows);
    let size = [tiles[0].len() as u32, tiles.len() as u32];
    let layout = Layout::new(size, [tile_size; 2], [0.0; 2]).unwrap();
    Grid::from_fn(layout, |cell| tiles[cell.row as usize][cell.column as usize]).unwrap()
}

/// The grid reflected in the line x = 0.
pub fn mirrored(grid: &Grid) -> Grid {
    let (layout, [columns, _]) = (grid.layout(), grid.size());
    let origin = [-layout.cell_corner([columns as i32, 0]).x, layout.origin().y];
    let layout = Layout::new(grid.size(), layout.tile_size(), origin).unwrap();
    let mut mirror = Grid::from_fn(layout, |cell| {
        let tile = grid.tile([columns as i32 - 1 - cell.column, cell.row]);
        let corner = tile.shape().slope_corner();
        corner.map_or(tile, |[right, bottom]| tile.with_shape(Shape::slope(!right, bottom)))
    })
    .unwrap();
    mirror.set_outside(grid.outside());
    for (_, outline) in grid.outlines() {
        let flipped = outline.transformed([0.0; 2], [[-1.0, 0.0], [0.0, 1.0]]).unwrap();
        mirror
            .add_outline(match outline.stand_in() {
                Some((cell, tile)) => {
                    flipped.on_tile([columns as i32 - 1 - cell.column, cell.row], tile)
                }
                None => flipped,
            })
            .unwrap();
    }
    mirror
}

/// What blocks in a cell, as a solid outline.
pub fn outline_of(grid: &Grid, cell: Cell) -> Option<Outline> {
    let shape = grid.tile(cell).shape();
    let open_corner = shape.slope_corner().map(|corner| corner.map(|far| i32::from(!far)));
    let corners =
        [[0, 0], [1, 0], [1, 1], [0, 1]].into_iter().filter(|&corner| Some(corner) != open_corner);
    let corners = corners.map(|[x, y]| grid.layout().cell_corner([cell.column + x, cell.row + y]));
    match shape {
        Shape::Empty => None,
        Shape::OneWay => Outline::line(corners.take(2)).ok(),
        _ => Outline::polygon(corners).ok(),
    }
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    (f64::from(low) + f64::from(high - low) * rng.f64()) as f32
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// How many cases a property test runs: `usual`, unless `TILEHIT_CASES` says otherwise.
pub fn cases(usual: u64) -> u64 {
    std::env::var("TILEHIT_CASES").map_or(usual, |count| count.parse().unwrap())
}
