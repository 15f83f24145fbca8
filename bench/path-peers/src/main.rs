//! `cargo run --release --manifest-path bench/path-peers/Cargo.toml -- NAME.map…`
//!
//! Takes maps of the Moving AI benchmarks, each with its `NAME.map.scen`. It first holds our cell paths to
//! every published length. It then prints `WORKLOAD PEER PEER_COST OUR_COST RATIO`, in microseconds or bytes.

mod map;
mod mesh;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use map::{Map, Query, TILE, center};
use tilehit::{Filter, Grid, Tile};
use tilehit_paths::{CellNav, CellSearch, Flow, Nav, NoWay, Search};

const QUERIES: usize = 60;
const BOX: [f32; 2] = [TILE * 0.75; 2];

type Outcome = Result<(), Box<dyn Error>>;

/// The microseconds of the best of many runs.
fn time<T>(mut run: impl FnMut() -> T) -> f64 {
    let (start, mut best, mut rounds) = (Instant::now(), f64::INFINITY, 0);
    while rounds < 5 || start.elapsed() < Duration::from_millis(400) {
        let round = Instant::now();
        black_box(run());
        best = best.min(round.elapsed().as_secs_f64() * 1e6);
        rounds += 1;
    }
    best
}

fn time_each<T>(queries: &[Query], mut ask: impl FnMut(&Query) -> T) -> f64 {
    time(|| queries.iter().for_each(|query| _ = black_box(ask(query)))) / queries.len() as f64
}

/// The bytes that something holds on to once it has been made.
fn bytes_of<T>(make: impl FnOnce() -> T) -> f64 {
    let mut made = None;
    allocation_counter::measure(|| made = Some(make())).bytes_current as f64
}

fn print_row(workload: &str, peer: &str, theirs: f64, ours: f64) {
    println!("{workload:22} {peer:24} {theirs:10.1} {ours:10.1} {:8.1}", theirs / ours);
}

fn check_published_lengths(map: &Map, grid: &Grid) -> Outcome {
    let (nav, mut search) = (CellNav::new(grid, Filter::default()), CellSearch::new());
    for query in &map.queries {
        // A scenario gives 0 where there is no way, and may give a length to only six digits.
        let length = search.path(&nav, query.from, query.to).map_or(0.0, |path| path.length());
        if (length - query.length).abs() > query.length * 6e-6 {
            return Err(format!(
                "{:?} to {:?} is {length}, not {}",
                query.from, query.to, query.length
            )
            .into());
        }
    }
    println!("all {} published lengths are matched", map.queries.len());
    Ok(())
}

fn cell_paths(map: &Map, grid: &Grid, queries: &[Query]) {
    let point = |[x, y]: [i32; 2]| Point::new(x, y);
    let their_grid = || {
        let mut theirs = PathingGrid::new(map.size[0] as usize, map.size[1] as usize, false);
        for cell in map.cells().filter(|&cell| !map.is_open(cell)) {
            theirs.set(cell[0], cell[1], true);
        }
        theirs.generate_components();
        theirs.initialize();
        theirs
    };
    let ask_them = |theirs: &PathingGrid, it: &Query| {
        theirs.get_waypoints_single_goal(point(it.from), point(it.to), false)
    };
    let (theirs, nav, mut search) =
        (their_grid(), CellNav::new(grid, Filter::default()), CellSearch::new());
    let ours =
        time_each(queries, |it| search.path(&nav, it.from, it.to).map(|path| path.turns().len()));
    print_row(
        "cell path",
        "grid_pathfinding",
        time_each(queries, |it| ask_them(&theirs, it)),
        ours,
    );

    let cells = grid.layout().cell_count() as f64;
    let their_bytes = bytes_of(|| {
        let theirs = their_grid();
        queries.iter().for_each(|it| _ = ask_them(&theirs, it));
        theirs
    });
    let bytes_of_cells = bytes_of(|| {
        let (nav, mut search) = (CellNav::new(grid, Filter::default()), CellSearch::new());
        queries.iter().for_each(|it| _ = search.path(&nav, it.from, it.to));
        (nav, search)
    });
    let bytes_of_boxes = bytes_of(|| {
        let (nav, mut search) = (Nav::new(grid, BOX, Filter::default()).ok()?, Search::new());
        queries.iter().for_each(|it| _ = search.path(&nav, center(it.from), center(it.to)));
        Some((nav, search))
    });
    print_row(
        "bytes a cell, CellNav",
        "grid_pathfinding",
        their_bytes / cells,
        bytes_of_cells / cells,
    );
    print_row("bytes a cell, Nav", "grid_pathfinding", their_bytes / cells, bytes_of_boxes / cells);
}

fn box_paths(map: &Map, grid: &Grid, queries: &[Query], borders: &[Vec<glam::Vec2>]) -> Outcome {
    let (mesh, mut nav, mut search) =
        (mesh::mesh_of(borders), Nav::new(grid, BOX, Filter::default())?, Search::new());
    println!("{nav:?}");
    let point = |cell| glam::Vec2::from(center(cell)) / TILE;
    let ask_them = |it: &Query| mesh.path(point(it.from), point(it.to));
    if let Some(query) = queries.iter().find(|it| ask_them(it).is_none()) {
        println!("polyanya finds no way from {:?} to {:?}", query.from, query.to);
    }
    let ours = time_each(queries, |it| {
        search.path(&nav, center(it.from), center(it.to)).map(|path| path.length())
    });
    print_row("path", "polyanya", time_each(queries, ask_them), ours);
    let (their_build, our_build) =
        (time(|| mesh::mesh_of(borders)), time(|| Nav::new(grid, BOX, Filter::default())));
    print_row("Nav::new", "polyanya's mesh", their_build, our_build);

    // Each edit puts a wall on a query's start, or takes that away again.
    let mut edited = grid.clone();
    let two_edits = time_each(queries, |query| {
        [Tile::SOLID, Tile::EMPTY].map(|tile| {
            edited.set(query.from, tile).ok()?;
            nav.update(&edited, grid.layout().cell_bounds(query.from)).ok()
        })
    });
    print_row("one edit", "polyanya's mesh", their_build, two_edits / 2.0);

    let goal @ [column, row] = queries[queries.len() - 1].to;
    for cell in [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]] {
        if edited.set(cell, Tile::SOLID).is_ok() {
            nav.update(&edited, grid.layout().cell_bounds(cell))?;
        }
    }
    let is_apart =
        |it: &Query| search.path(&nav, center(it.from), center(goal)).err() == Some(NoWay::Apart);
    print_row("a goal that is apart", "polyanya's mesh", their_build, time_each(queries, is_apart));

    let large = map.grid([5, 2])?;
    let large_build = time(|| Nav::new(&large, BOX, Filter::default()));
    print_row("Nav::new, 10 x cells", "ours on 1 x", our_build, large_build);
    Ok(())
}

fn flows(map: &Map, grid: &Grid, queries: &[Query]) -> Outcome {
    let (nav, mut flow) = (Nav::new(grid, BOX, Filter::default())?, Flow::new());
    let neighbours = |&[column, row]: &[i32; 2]| {
        let steps = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
        let is_free = move |&[x, y]: &[i32; 2]| {
            [[x, y], [x, 0], [0, y]].iter().all(|[x, y]| map.is_open([column + x, row + y]))
        };
        steps
            .into_iter()
            .filter(is_free)
            .map(move |[x, y]| ([column + x, row + y], if x * y == 0 { 70_u32 } else { 99 }))
    };
    let goals = &queries[queries.len() - 2..];
    let theirs =
        time_each(goals, |it| pathfinding::prelude::dijkstra_all(&it.to, neighbours).len());
    print_row(
        "a flow",
        "pathfinding",
        theirs,
        time_each(goals, |it| flow.aim(&nav, center(it.to))),
    );
    let one_question = time_each(queries, |it| flow.next_corner(&nav, center(it.from)));
    println!("{:22} {:24} {:>10} {one_question:10.1}", "a flow's next corner", "-", "-");
    Ok(())
}

fn main() -> Outcome {
    for path in std::env::args().skip(1) {
        let map = Map::read(&path)?;
        let grid = map.grid([1, 1])?;
        println!("\n{path}");
        check_published_lengths(&map, &grid)?;
        // The mesh is of one region, so all the queries come from that.
        let region = mesh::region_of(&map, map.queries.last().ok_or("the scenario is empty")?.from);
        let mut usable = map.queries.clone();
        usable.retain(|it| region.contains(&it.from) && region.contains(&it.to));
        let queries: Vec<Query> =
            (0..QUERIES).map(|index| usable[index * usable.len() / QUERIES]).collect();
        cell_paths(&map, &grid, &queries);
        box_paths(&map, &grid, &queries, &mesh::borders_of(&region))?;
        flows(&map, &grid, &queries)?;
    }
    Ok(())
}
