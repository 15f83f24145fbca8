//! The queries that could cost most. `.ci/costs` counts their instructions.

use std::hint::black_box;

use tilehit::{Aabb, Filter, Grid, Layout, Outside, Shape, Tile};

/// A floor and a ceiling that close in on each other toward the right, `side` tiles apart at most.
fn funnel(side: i32) -> Grid {
    let layout = Layout::new([side as u32; 2], [16.0; 2], [0.0; 2]).unwrap();
    let tile = |cell: tilehit::Cell| match cell.column - cell.row.min(side - 1 - cell.row) {
        ..0 => Tile::EMPTY,
        0 => Tile::new(Shape::slope(true, cell.row >= side / 2)),
        1.. => Tile::SOLID,
    };
    let mut grid = Grid::from_fn(layout, tile).unwrap();
    grid.set_outside(Outside::Solid);
    grid
}

/// A box of a size that has been pushed as far into a funnel as it goes.
fn wedged(size: [f32; 2]) -> (Grid, Aabb) {
    let grid = funnel(400);
    let start = Aabb::new([1000.0, 3200.3], size);
    let position = grid.slide(start, [5000.0, 0.0], Filter::default()).position;
    (grid, start.at(position))
}

/// Callgrind counts only within this function.
#[inline(never)]
fn measured<T>(query: impl FnOnce() -> T) -> T {
    black_box(query())
}

fn main() {
    let filter = Filter::default();
    match std::env::args().nth(1).as_deref() {
        Some(name @ ("wedge" | "large-wedge")) => {
            let (grid, aabb) = wedged(if name == "wedge" { [8.0, 24.0] } else { [1600.0; 2] });
            let moved = measured(|| grid.slide(aabb, [16.0, 8.0], filter));
            assert!(!grid.overlaps(aabb.at(moved.position), filter));
        }
        Some("buried") => {
            let grid = funnel(400);
            let aabb = Aabb::new([5000.0, 3200.0], [12.0, 14.0]);
            assert_eq!(measured(|| grid.push_out(aabb, 512.0, filter)), None);
        }
        _ => eprintln!("name a case: wedge, large-wedge or buried"),
    }
}
