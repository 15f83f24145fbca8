//! The levels that the tests search in.

use std::path::Path;

use fastrand::Rng;
use tilehit::{Aabb, Grid, Layout, Outline, Shape, Tags, Tile, Vec2};
use tilehit_characters::platformer::Settings;
use tilehit_levels::Level;

pub const LADDER: Tile = Tile::EMPTY.with_tags(Tags::from_bits(1));
pub const WATER: Tile = Tile::EMPTY.with_tags(Tags::from_bits(2));

/// A text level with tiles of 16 px. `|` ends a row, and `H` is a ladder.
pub fn level(rows: &str) -> Level {
    let text = format!("; tile-size 16x16\n{}", rows.replace('|', "\n").replace('H', "|"));
    Level::from_bytes(text.as_bytes()).unwrap()
}

/// The levels of `conformance/paths/reach`, each with the settings that it is made for.
pub fn side_view_levels() -> Vec<(String, Level, Settings)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance/paths/reach");
    let mut levels = Vec::new();
    for row in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        let level = Level::open(folder.join(columns[0])).unwrap();
        let tile = level.grid.layout().tile_size();
        let mut settings = if columns[1] == "--agile" {
            Settings::agile(tile)
        } else {
            Settings::for_tile_size(tile)
        };
        if let Some((name, value)) =
            columns[1].trim_start_matches("--tune platformer.").split_once('=')
        {
            settings.set_by_name(name, value.parse().unwrap()).unwrap();
        }
        levels.push((row.to_owned(), level, settings));
    }
    levels
}

pub fn any_point(rng: &mut Rng, area: Aabb) -> Vec2 {
    area.min() + Vec2::new(rng.f32() * area.size.x, rng.f32() * area.size.y)
}

pub fn any_cell(rng: &mut Rng, grid: &Grid) -> [i32; 2] {
    grid.size().map(|side| rng.i32(0..side as i32))
}

pub fn any_tile(rng: &mut Rng) -> Tile {
    match rng.u8(0..8) {
        0 => Tile::ONE_WAY,
        1..4 => Tile::new(Shape::slope(rng.bool(), rng.bool())),
        _ => Tile::SOLID,
    }
}

/// A line or a polygon of a few corners. Half of them lie on the corners of cells.
pub fn any_outline(rng: &mut Rng, layout: &Layout) -> Outline {
    loop {
        let around = Aabb::new(any_point(rng, layout.bounds()), layout.tile_size() * 5.0);
        let is_on_cells = rng.bool();
        let mut points = Vec::new();
        for _ in 0..rng.usize(2..6) {
            let point = any_point(rng, around);
            points.push(if is_on_cells {
                layout.cell_corner(layout.cell_at(point).unwrap())
            } else {
                point
            });
        }
        if let Ok(outline) =
            if rng.bool() { Outline::line(points) } else { Outline::polygon(points) }
        {
            return outline;
        }
    }
}

/// A small level seen from above. Many have tiles and origins that floats can't hold exactly.
pub fn top_down(rng: &mut Rng) -> Grid {
    let tile = [[16.0, 16.0], [16.0, 16.0], [32.0, 8.0], [12.3, 17.1]][rng.usize(0..4)];
    let origin = [[0.0, 0.0], [0.0, -76.0], [-100.0, -64.0], [3000.7, -1234.1]][rng.usize(0..4)];
    let layout = Layout::new([rng.u32(6..16), rng.u32(6..14)], tile, origin).unwrap();
    let walls = rng.f32() * 0.3;
    let mut grid =
        Grid::from_fn(layout, |_| if rng.f32() < walls { any_tile(rng) } else { Tile::EMPTY })
            .unwrap();
    // Rooms and corridors have rows that are all the same.
    if rng.u8(0..4) == 0 {
        let (copied, count) = (rng.i32(0..3), rng.i32(2..6));
        for cell in layout.cells().filter(|cell| (copied..copied + count).contains(&cell.row)) {
            let is_wall = grid.tile([cell.column, copied]) != Tile::EMPTY;
            grid.set(cell, if is_wall { Tile::SOLID } else { Tile::EMPTY }).unwrap();
        }
    }
    for _ in 0..rng.u32(0..8).saturating_sub(3) {
        grid.add_outline(any_outline(rng, &layout)).unwrap();
    }
    grid
}

/// A cave seen from the side, with ledges, slopes, spikes, ladders and water.
pub fn cave(rng: &mut Rng) -> Grid {
    let tile = [[16.0, 16.0], [32.0, 32.0], [24.0, 24.0], [8.0, 8.0]][rng.usize(0..4)];
    let origin = [[0.0, 0.0], [0.0, 0.0], [-5000.0, 20_000.0]][rng.usize(0..3)];
    let (columns, rows) = (26, 18);
    let layout = Layout::new([columns as u32, rows as u32], tile, origin).unwrap();
    let is_border =
        |column, row| column == 0 || row == 0 || column == columns - 1 || row == rows - 1;
    let mut grid = Grid::from_fn(layout, |cell| {
        if is_border(cell.column, cell.row) { Tile::SOLID } else { Tile::EMPTY }
    })
    .unwrap();
    for _ in 0..rng.u32(12..30) {
        let (tile, size) = match rng.u8(0..12) {
            0 => (LADDER, [1, rng.i32(3..9)]),
            1 => (WATER, [rng.i32(2..6), rng.i32(2..5)]),
            2 => (Tile::DEATH, [rng.i32(1..4), 1]),
            3 => (Tile::new(Shape::slope(rng.bool(), true)), [1, 1]),
            4 | 5 => (Tile::ONE_WAY, [rng.i32(1..6), 1]),
            _ => (Tile::SOLID, [rng.i32(1..6), rng.i32(1..3)]),
        };
        let first = [rng.i32(1..columns - size[0]), rng.i32(1..rows - size[1])];
        grid.fill(first, size.map(|side| side as u32), tile).unwrap();
    }
    grid
}

/// The default or the agile settings, at times with other abilities.
pub fn any_settings(rng: &mut Rng, grid: &Grid) -> Settings {
    let tile = grid.layout().tile_size();
    let mut settings =
        if rng.bool() { Settings::agile(tile) } else { Settings::for_tile_size(tile) };
    match rng.u8(0..8) {
        0 => settings.air_jumps = 1,
        1 => settings.ledge_grab = true,
        2 => settings.size = Vec2::new(tile.x * 1.4, tile.y * 1.7),
        3 => settings.run_speed *= 0.6,
        _ => {}
    }
    settings
}
