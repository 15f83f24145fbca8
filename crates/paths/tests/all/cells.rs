//! Cell paths, against Dijkstra's search with a cast for each step.

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;

use fastrand::Rng;
use tilehit::bodies::{Bodies, Body, Space};
use tilehit::{Aabb, Filter, Grid, Outline, Tile};
use tilehit_paths::{CellNav, CellSearch, NoWay};

use crate::levels::{any_cell, any_outline, any_point, level};
use crate::seeds;

fn can_step(space: &Space, [column, row]: [i32; 2], [x, y]: [i32; 2]) -> bool {
    let layout = space.grid().layout();
    let is_open =
        |cell| layout.index_of(cell).is_some() && !space.overlaps(layout.cell_bounds(cell));
    [[column + x, row + y], [column + x, row], [column, row + y]].into_iter().all(is_open)
        && space
            .cast_box(layout.cell_bounds([column, row]), [x as f32 * 16.0, y as f32 * 16.0])
            .is_none()
}

fn lengths_from(space: &Space, start: [i32; 2]) -> Vec<f64> {
    let layout = space.grid().layout();
    let (mut lengths, mut open) =
        (vec![f64::INFINITY; layout.cell_count()], BTreeSet::from([(0, start)]));
    while let Some((bits, cell)) = open.pop_first() {
        let known = &mut lengths[layout.index_of(cell).unwrap()];
        if known.is_finite() {
            continue;
        }
        *known = f64::from_bits(bits);
        for [x, y] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] {
            if can_step(space, cell, [x, y]) {
                let length = f64::from_bits(bits) + if x * y == 0 { 1.0 } else { SQRT_2 };
                open.insert((length.to_bits(), [cell[0] + x, cell[1] + y]));
            }
        }
    }
    lengths
}

#[test]
fn cell_paths_are_the_shortest_among_tiles_fences_and_doors() {
    let (mut search, mut ways) = (CellSearch::new(), 0);
    for seed in seeds(120) {
        let mut rng = Rng::with_seed(seed);
        // Some levels are longer than one word of bits.
        let size = [[20, 20], [140, 9], [7, 135], [64, 12]][rng.usize(0..4)];
        let mut grid = Grid::new(size, [16.0; 2]).unwrap();
        let (layout, mut bodies) = (*grid.layout(), Bodies::new());
        let mut nav = CellNav::new(&grid, Filter::default());
        for _ in 0..rng.u32(1..size[0] * size[1] / 4) >> rng.u32(0..4) {
            let cell @ [column, row] = any_cell(&mut rng, &grid);
            let fence_end = if rng.bool() {
                [column + rng.i32(1..5), row]
            } else {
                [column, row + rng.i32(1..5)]
            };
            let outline = match rng.u8(0..40) {
                0 => any_outline(&mut rng, &layout),
                1..8 if seed % 2 == 0 => {
                    Outline::line([cell, fence_end].map(|it| layout.cell_corner(it))).unwrap()
                }
                8 => {
                    let door = Aabb::new(any_point(&mut rng, layout.bounds()), [20.0, 4.0]);
                    nav.put(bodies.insert(Body::fixed(door)).unwrap().index() as u64, door)
                        .unwrap();
                    continue;
                }
                _ => {
                    grid.set(cell, if rng.u8(0..8) == 0 { Tile::EMPTY } else { Tile::SOLID })
                        .unwrap();
                    nav.update(&grid, layout.cell_bounds(cell)).unwrap();
                    continue;
                }
            };
            let id = grid.add_outline(outline.clone()).unwrap();
            nav.update(&grid, outline.bounds()).unwrap();
            if rng.u8(0..4) == 0 {
                grid.remove_outline(id);
                nav.update(&grid, outline.bounds()).unwrap();
            }
        }
        let first_door = bodies.iter().next().map(|(id, _)| id);
        if let Some(id) = first_door {
            bodies.remove(id);
            assert!(nav.remove(id.index() as u64));
        }

        let (space, start) = (bodies.space(&grid), any_cell(&mut rng, &grid));
        let lengths = lengths_from(&space, start);
        for _ in 0..40 {
            let goal = any_cell(&mut rng, &grid);
            let length = lengths[layout.index_of(goal).unwrap()];
            match search.path(&nav, start, goal) {
                Ok(path) => {
                    assert!(
                        (path.length() - length).abs() < 1e-9,
                        "seed {seed}: {start:?} to {goal:?}"
                    );
                    let mut at = start;
                    for cell in path.cells() {
                        assert!(
                            can_step(&space, at, [cell.column - at[0], cell.row - at[1]]),
                            "seed {seed}"
                        );
                        at = cell.into();
                    }
                    assert_eq!((at, path.turns().last()), (goal, Some(goal.into())), "seed {seed}");
                    ways += 1;
                }
                Err(NoWay::Start) => {
                    assert!(space.overlaps(layout.cell_bounds(start)), "seed {seed}")
                }
                Err(NoWay::Goal) => {
                    assert!(space.overlaps(layout.cell_bounds(goal)), "seed {seed}")
                }
                Err(no_way) => {
                    assert_eq!((no_way, length), (NoWay::Apart, f64::INFINITY), "seed {seed}")
                }
            }
        }
    }
    assert!(ways > seeds(120).count() * 15, "{ways}");
}

#[test]
fn a_cell_search_keeps_to_its_limit_and_knows_when_its_path_is_outdated() {
    let mut nav = CellNav::new(&level(".#...#.|.#.#.#.|...#...").grid, Filter::default());
    assert_eq!(CellSearch::with_limit(2).path(&nav, [0, 0], [6, 0]).err(), Some(NoWay::OutOfWork));
    let path = CellSearch::new().path(&nav, [0, 0], [6, 0]).unwrap().clone();
    assert_eq!(
        (path.straight_steps(), path.diagonal_steps(), path.is_outdated(&nav)),
        (14, 0, false)
    );
    nav.put(1, Aabb::new([56.0, 8.0], [2.0, 2.0])).unwrap();
    assert!(path.is_outdated(&nav));
}
