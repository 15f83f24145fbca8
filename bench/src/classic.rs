//! The classic solver against its plain definition.

use std::hint::black_box;
use std::path::Path;

use fastrand::Rng;
use tilehit::classic::{Body, Classic, Line, LineHit, MovedBox, Rules};
use tilehit::internal::plain;
use tilehit::{Aabb, Error, Grid, Tile, Vec2};

use crate::{INPUTS, Table, any_vector, digest, free_place};

/// The size of a tee.
pub const TEE: Vec2 = Vec2::new(28.0, 28.0);
const LARGE: Vec2 = Vec2::new(90.0, 70.0);

/// Boxes at free places, moving at a speed in a range.
pub fn flying_boxes(
    grid: &Grid,
    map: &Classic,
    size: Vec2,
    [slowest, fastest]: [f32; 2],
) -> Vec<Body> {
    let rng = &mut Rng::with_seed(1);
    let body = |_| {
        Body::new(
            free_place(rng, grid, |place| !map.test_box(Aabb::new(place, size))),
            any_vector(rng, slowest, fastest),
        )
    };
    (0..INPUTS).map(body).collect()
}

/// Moves of about 7 px, a third of them from against a wall or a floor and into it.
fn made_up_play(grid: &Grid, map: &Classic, size: Vec2) -> Vec<Body> {
    let mut bodies = flying_boxes(grid, map, size, [1.0, 13.0]);
    for (index, body) in bodies
        .iter_mut()
        .enumerate()
        .filter(|(index, _)| index.wrapping_mul(0x9e37_79b9) >> 7 & 0xff < 85)
    {
        let toward = if index % 4 == 0 {
            Vec2::new(body.velocity.x.signum(), 0.0)
        } else {
            Vec2::new(0.0, 1.0)
        };
        body.position = map.move_box(Aabb::new(body.position, size), toward * 2000.0, 0.0).position;
        body.velocity.y = if toward.y == 0.0 { body.velocity.y } else { 0.5 };
    }
    bodies
}

/// The moves of real tees on a map, if they were recorded beside it, or else made-up ones.
pub fn play(grid: &Grid, map: &Classic, level: &Path) -> Vec<Body> {
    let name = level.file_stem().unwrap_or_default().to_string_lossy();
    let Ok(cases) = std::fs::read_to_string(
        level.with_file_name(format!("../../conformance/maps/{name}-0.6-play.cases")),
    ) else {
        return made_up_play(grid, map, TEE);
    };
    let body = |line: &str| {
        let mut numbers =
            line.strip_prefix("move-box ")?.split(' ').map_while(|word| word.parse().ok());
        Some(Body::new([numbers.next()?, numbers.next()?], [numbers.next()?, numbers.next()?]))
    };
    cases.lines().filter_map(body).collect()
}

/// Lines from free places, with a length in a range.
pub fn lines(grid: &Grid, map: &Classic, [shortest, longest]: [f32; 2]) -> Vec<Line> {
    let rng = &mut Rng::with_seed(2);
    let line = |_| {
        let from = free_place(rng, grid, |place| !map.check_point(place));
        Line::new(from, from + any_vector(rng, shortest, longest))
    };
    (0..INPUTS).map(line).collect()
}

/// Lines of 800 px from free places, 64 from each and evenly spread.
pub fn fans(grid: &Grid, map: &Classic) -> Vec<Line> {
    const RAYS: usize = 64;
    let rng = &mut Rng::with_seed(5);
    let fan = |_| {
        let (from, turn) = (free_place(rng, grid, |place| !map.check_point(place)), rng.f32());
        (0..RAYS).map(move |ray| {
            let (sin, cos) = ((ray as f32 + turn) / RAYS as f32 * std::f32::consts::TAU).sin_cos();
            Line::new(from, from + Vec2::new(cos, sin) * 800.0)
        })
    };
    (0..INPUTS / RAYS).flat_map(fan).collect()
}

/// What is compared of a move.
#[inline]
pub fn of_move(moved: MovedBox) -> [Vec2; 2] {
    [moved.position, if moved.death { -moved.velocity } else { moved.velocity }]
}

/// What is compared of a line.
#[inline]
pub fn of_hit(hit: Option<LineHit>) -> [Vec2; 2] {
    hit.map_or([Vec2::ZERO; 2], |hit| [hit.position, hit.before])
}

/// The size and the elasticity are hidden from the optimiser, as they are in the original.
fn boxes(
    table: &Table,
    workload: &str,
    map: &Classic,
    bodies: &[Body],
    size: Vec2,
    elasticity: f32,
) {
    let each = || bodies.iter().map(|body| (Aabb::new(body.position, size), body.velocity));
    let (size, elasticity) = black_box((size, elasticity));
    let baseline = || {
        digest(each().map(|(aabb, velocity)| {
            of_move(plain::move_box(map, Aabb { size, ..aabb }, velocity, elasticity))
        }))
    };
    let ours = || {
        digest(each().map(|(aabb, velocity)| {
            of_move(map.move_box(Aabb { size, ..aabb }, velocity, elasticity))
        }))
    };
    table.compare(workload, bodies.len(), baseline, ours);
    if workload == "play" {
        let mut results = vec![MovedBox::default(); bodies.len()];
        table.compare("play-batch", bodies.len(), baseline, || {
            map.move_boxes(bodies, size, elasticity, &mut results)
                .map_or(0, |()| digest(results.iter().copied().map(of_move)))
        });
    }
}

fn plain_traces(map: &Classic, lines: &[Line]) -> u64 {
    digest(lines.iter().map(|line| of_hit(plain::intersect_line(map, line.from, line.to))))
}

fn traces(table: &Table, workload: &str, map: &Classic, lines: &[Line]) {
    let ours = || digest(lines.iter().map(|line| of_hit(map.intersect_line(line.from, line.to))));
    table.compare(workload, lines.len(), || plain_traces(map, lines), ours);
}

fn batch_of_traces(table: &Table, workload: &str, map: &Classic, lines: &[Line]) {
    let mut results = vec![None; lines.len()];
    let ours = || {
        map.intersect_lines(lines, &mut results)
            .map_or(0, |()| digest(results.iter().copied().map(of_hit)))
    };
    table.compare(workload, lines.len(), || plain_traces(map, lines), ours);
}

/// Prints the rows of one level.
///
/// # Errors
///
/// If the grid doesn't suit the classic rules.
pub fn run(table: &Table, grid: &Grid, level: &Path) -> Result<(), Error> {
    let (map, new_map) = (&grid.classic(Rules::V06)?, &grid.classic(Rules::V07)?);
    let (moves, flights) = (play(grid, map, level), flying_boxes(grid, map, TEE, [30.0, 200.0]));
    let lasers = lines(grid, map, [800.0; 2]);
    boxes(table, "play", map, &moves, TEE, 0.0);
    boxes(table, "fast-box", map, &flights, TEE, 0.0);
    traces(table, "hook", map, &lines(grid, map, [80.0; 2]));
    traces(table, "laser", map, &lasers);
    let projectiles = lines(grid, map, [20.0, 55.0]);
    traces(table, "projectile", map, &projectiles);
    batch_of_traces(table, "projectile-batch", map, &projectiles);
    batch_of_traces(table, "laser-batch", map, &lasers);
    batch_of_traces(table, "laser-fan", map, &fans(grid, map));

    // These would show a cliff beside the common case.
    for (workload, size) in [("play-odd-size", Vec2::new(13.3, 41.7)), ("play-large", LARGE)] {
        boxes(table, workload, map, &made_up_play(grid, map, size), size, 0.0);
    }
    let large_flights = flying_boxes(grid, map, LARGE, [30.0, 200.0]);
    boxes(table, "fast-box-large", map, &large_flights, LARGE, 0.0);
    boxes(table, "play-bounce", map, &moves, TEE, 0.5);
    boxes(table, "fast-box-bounce", map, &flights, TEE, 0.5);
    boxes(table, "play-0.7", new_map, &moves, TEE, 0.0);
    boxes(table, "fast-box-0.7", new_map, &flights, TEE, 0.0);
    traces(table, "laser-0.7", new_map, &lasers);

    // With its outer tiles cleared, boxes can be on and beyond the border of any level.
    let [columns, rows] = grid.size().map(|side| side as i32);
    let is_inner = |cell: tilehit::Cell| {
        (3..columns - 3).contains(&cell.column) && (3..rows - 3).contains(&cell.row)
    };
    let mut open =
        Grid::from_fn(
            *grid.layout(),
            |cell| if is_inner(cell) { grid.tile(cell) } else { Tile::EMPTY },
        )?;
    let (rng, extent) = (&mut Rng::with_seed(3), grid.layout().bounds().size);
    let mut near_border = || {
        let (along, [x, y]) = (rng.f32(), [(); 2].map(|()| f32::from(rng.bool())));
        let edge = if rng.bool() {
            Vec2::new(along * extent.x, y * extent.y)
        } else {
            Vec2::new(x * extent.x, along * extent.y)
        };
        Body::new(edge + any_vector(rng, 0.0, 80.0), any_vector(rng, 1.0, 13.0))
    };
    let bodies: Vec<_> = (0..INPUTS).map(|_| near_border()).collect();
    boxes(table, "play-border", &open.classic(Rules::V06)?, &bodies, TEE, 0.0);

    let cells: Vec<_> = (0..INPUTS)
        .map(|_| [columns, rows].map(|side| rng.i32(side.min(2) - 1..(side - 1).max(1))))
        .collect();
    table.time("edit", 2 * cells.len(), || {
        let mut paint =
            |tile| cells.iter().filter(|&&cell| open.set(cell, tile).is_ok()).count() as u64;
        paint(Tile::SOLID) + paint(Tile::EMPTY)
    });
    Ok(())
}
