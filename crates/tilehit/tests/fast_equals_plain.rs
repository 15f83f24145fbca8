//! The fast classic paths give the same bits as the plain ones.
//!
//! The generators crowd their inputs around what is rare in play: rounding ties, powers of two,
//! tile faces, grazing lines, walls, the border, and tiles that were just edited.

use fastrand::Rng;
use tilehit::classic::{Body, Classic, Line, MovedBox, Rules};
use tilehit::internal::plain;
use tilehit::{Aabb, Flags, Grid, Layout, Tile, Vec2};

use crate::support;
use crate::support::{between, cases, pick};

const CASES_A_ROUND: u64 = 500;
const TILES: [Tile; 6] =
    [Tile::SOLID, Tile::SOLID, Tile::SOLID, Tile::NO_HOOK, Tile::DEATH, Tile::ONE_WAY];

fn random_grid(rng: &mut Rng) -> Grid {
    let size = pick(
        rng,
        &[[1, 1], [3, 2], [20, 20], [70, 70], [70, 70], [2300, 9], [9, 2300], [40_000, 3]],
    );
    let density = pick(rng, &[0.0, 0.003, 0.03, 0.1, 0.4]);
    let (floors, walls) = (rng.bool(), rng.bool());
    Grid::from_fn(Layout::new(size, [32.0; 2], [0.0; 2]).unwrap(), |cell| {
        if floors && cell.row % 8 == 7 || walls && cell.column % 8 == 0 {
            Tile::SOLID
        } else if rng.f32() < density {
            pick(rng, &TILES)
        } else {
            Tile::EMPTY
        }
    })
    .unwrap()
}

/// Changes a few tiles, half of them on the border.
fn edit(rng: &mut Rng, grid: &mut Grid) {
    for _ in 0..8 {
        let cell = grid.size().map(|side| {
            let anywhere = rng.i32(0..side as i32);
            pick(rng, &[0, side as i32 - 1, anywhere, anywhere])
        });
        let tile = if rng.bool() { pick(rng, &TILES) } else { Tile::EMPTY };
        grid.set(cell, tile).unwrap();
    }
}

fn floats_away(rng: &mut Rng, value: f32) -> f32 {
    (0..rng.u32(0..4))
        .fold(value, |value, _| if rng.bool() { value.next_up() } else { value.next_down() })
}

fn coordinate(rng: &mut Rng, tiles: u32, half: f32) -> f32 {
    let extent = tiles as f32 * 32.0;
    let face = rng.i32(-1..=tiles as i32 + 1) as f32 * 32.0 - 0.5 + pick(rng, &[half, -half]);
    let power = (1_u32 << rng.u32(0..=(extent as u32).ilog2())) as f32;
    match rng.u32(0..16) {
        0..=3 => between(rng, 0.0, extent),
        4..=6 => between(rng, 0.0, extent).round(),
        7..=8 => floats_away(rng, face),
        9..=10 => face + pick(rng, &[-0.5, 0.5, -3.0, 3.0]),
        11 => floats_away(rng, power),
        12 => power + between(rng, -20.0, 20.0),
        13 => between(rng, -300.0, extent + 300.0),
        14 => pick(rng, &[0.0, -0.0, 0.499_999_97, -0.5, 1e-20, -31.5, -32.5]),
        _ => pick(rng, &[-4e6, 4e6, -70_000.0, 1e6]) + between(rng, -50.0, 50.0),
    }
}

fn speed(rng: &mut Rng, position: f32) -> f32 {
    let spacing = position.abs().next_up() - position.abs();
    let most = pick(rng, &[1.0, 12.0, 12.0, 35.0, 250.0]);
    let value = between(rng, -most, most);
    match rng.u32(0..12) {
        0 => pick(rng, &[0.0, -0.0]),
        1 => spacing * rng.i32(-8..=8) as f32 * 0.25,
        2 => pick(rng, &[1e-5, -1.1e-5, 1e-30, 0.5, 1.0, -1.0, 31.0]),
        3..=4 => (value * 256.0).round() / 256.0,
        5 => value.round(),
        _ => value,
    }
}

fn body(rng: &mut Rng, map: &Classic, size: Vec2) -> Body {
    let mut position =
        [coordinate(rng, map.width(), size.x / 2.0), coordinate(rng, map.height(), size.y / 2.0)];
    let mut velocity = position.map(|coordinate| speed(rng, coordinate));
    let (axis, steps) = (rng.usize(..2), pick(rng, &[2.0, 4.0, 8.0, 16.0, 64.0]));
    let spacing = position[axis].abs().next_up() - position[axis].abs();
    match rng.u32(0..12) {
        // Each step is a whole number of floats and a half, so every addition is a tie.
        0 if spacing > 1e-6 => {
            let floats = (between(rng, 1.0 - 1.0 / steps, 1.0) / spacing).floor();
            velocity = [0.0; 2];
            velocity[axis] = (floats + 0.5) * spacing * steps * pick(rng, &[1.0, -1.0]);
        }
        // The steps fall onto a power of two, each a little more or less than whole floats.
        1 => {
            let power = pick(rng, &[64.0, 512.0, 1024.0_f32]);
            let spacing = power.next_up() - power;
            let stride = (between(rng, 1.0 - 1.0 / steps, 1.0) / spacing).floor() * spacing;
            position[axis] = power + stride * steps;
            velocity = [0.0; 2];
            velocity[axis] = -(stride + between(rng, -0.5, 0.5) * spacing) * steps;
        }
        _ => {}
    }
    Body::new(position, velocity)
}

fn line(rng: &mut Rng, map: &Classic) -> Line {
    let from = [coordinate(rng, map.width(), 0.0), coordinate(rng, map.height(), 0.0)];
    let length = pick(rng, &[1.0, 50.0, 50.0, 80.0, 230.0, 800.0, 2500.0]);
    let mut to = from.map(|start| start + between(rng, -length, length));
    let axis = rng.usize(..2);
    let face = |value: f32| (value / 32.0).round() * 32.0 - 0.5;
    match rng.u32(0..10) {
        0 => to[axis] = floats_away(rng, from[axis]),
        1 => to[axis] = from[axis] + between(rng, -0.1, 0.1),
        2 => to[axis] = from[axis] + (to[1 - axis] - from[1 - axis]) * pick(rng, &[1.0, -1.0]),
        3 => to = to.map(|end| floats_away(rng, face(end))),
        // Through a corner of the cells.
        4 => to = [0, 1].map(|axis| 2.0 * face(to[axis]) - from[axis]),
        // A length just under a power of two puts the last sample past the end.
        5 => {
            to = from;
            to[axis] += pick(rng, &[0.0, 1.0, -2.0, 32.0, -64.0_f32]).next_down();
        }
        _ => {}
    }
    Line::new(from, to)
}

/// Tells `0.0` from `-0.0`, which `==` does not.
fn same_bits(a: [Vec2; 2], b: [Vec2; 2]) -> bool {
    let bits = |pair: [Vec2; 2]| pair.map(|vector| vector.to_array().map(f32::to_bits));
    bits(a) == bits(b)
}

#[track_caller]
fn assert_same_move(got: MovedBox, want: MovedBox, case: std::fmt::Arguments) {
    let is_same =
        got == want && same_bits([got.position, got.velocity], [want.position, want.velocity]);
    assert!(is_same, "{case}\n got {got:?}\nwant {want:?}");
}

/// Calls `round` with freshly edited grids under both rules until enough cases have run.
fn for_rounds(seed: u64, usual: u64, mut round: impl FnMut(&mut Rng, &Classic)) {
    let mut rng = Rng::with_seed(seed);
    let mut grid = random_grid(&mut rng);
    for number in 0..cases(usual) / CASES_A_ROUND {
        if number % 8 == 0 {
            grid = random_grid(&mut rng);
        }
        edit(&mut rng, &mut grid);
        let rules = pick(&mut rng, &[Rules::V06, Rules::V07]);
        round(&mut rng, &grid.classic(rules).unwrap());
    }
}

#[test]
fn boxes() {
    for_rounds(1, 400_000, |rng, map| {
        let odd = [between(rng, 0.0, 70.0), between(rng, 0.0, 170.0)];
        let sizes = [
            [28.0; 2],
            [28.0; 2],
            [28.0; 2],
            [0.0; 2],
            [32.0; 2],
            [64.0, 48.0],
            [159.0; 2],
            [-9.0, 28.0],
            odd,
        ];
        let size = Vec2::from(pick(rng, &sizes));
        let elasticity = pick(rng, &[0.0, 0.0, 0.0, 0.0, -0.0, 0.5, 0.9, 1.0, -0.5]);
        let bodies: Vec<_> = (0..CASES_A_ROUND).map(|_| body(rng, map, size)).collect();
        let mut batch = vec![MovedBox::default(); bodies.len()];
        map.move_boxes(&bodies, size, elasticity, &mut batch).unwrap();
        for (body, batched) in bodies.iter().zip(batch) {
            let aabb = Aabb::new(body.position, size);
            let want = plain::move_box(map, aabb, body.velocity, elasticity);
            for got in [map.move_box(aabb, body.velocity, elasticity), batched] {
                assert_same_move(got, want, format_args!("{map:?} {body:?} {size} {elasticity}"));
            }
            assert_eq!(map.test_box(aabb), plain::corners_have(map, aabb, Flags::SOLID));
            assert_eq!(map.collision_at(body.position), plain::collision_at(map, body.position));
        }
    });
}

/// Far from the origin rounding bends a path by whole pixels, which decides what it passes.
#[test]
fn small_boxes_among_corners() {
    for_rounds(3, 200_000, |rng, map| {
        let size = [(); 2].map(|()| if rng.bool() { 28.0 } else { between(rng, 0.0, 32.0) });
        for _ in 0..CASES_A_ROUND {
            let position = [
                coordinate(rng, map.width(), size[0] / 2.0),
                coordinate(rng, map.height(), size[1] / 2.0),
            ];
            let mut velocity = [(); 2].map(|()| between(rng, -200.0, 200.0));
            velocity[rng.usize(..2)] *= pick(rng, &[1.0, 1.0, 0.1, 0.01, 0.001]);
            if rng.bool() {
                // A corner of the box is aimed at a corner of the cells.
                velocity = [0, 1].map(|axis| {
                    let corner = position[axis] + size[axis] * pick(rng, &[0.5, -0.5]);
                    let face = ((corner + velocity[axis] / 2.0) / 32.0).round() * 32.0 - 0.5;
                    (face - corner + between(rng, -1.0, 1.0)) * 2.0
                });
            }
            let aabb = Aabb::new(position, size);
            let got = map.move_box(aabb, velocity, 0.0);
            let want = plain::move_box(map, aabb, velocity.into(), 0.0);
            assert_same_move(got, want, format_args!("{map:?} {aabb:?} {velocity:?}"));
        }
    });
}

#[test]
fn a_sum_that_rises_past_a_power_of_two_is_not_rounded_back_onto_it() {
    let grid = support::grid(".", 32.0);
    let tee = Aabb::new([1231.4999, 4.000_001_4], [32.0; 2]);
    let moved = grid.classic(Rules::V06).unwrap().move_box(tee, [-4.405_817, 4.0], 0.0);
    assert_eq!(moved.position.y, 8.000_001);
}

#[test]
fn lines() {
    for_rounds(2, 400_000, |rng, map| {
        let lines: Vec<_> = (0..CASES_A_ROUND).map(|_| line(rng, map)).collect();
        let mut batch = vec![None; lines.len()];
        map.intersect_lines(&lines, &mut batch).unwrap();
        for (line, batched) in lines.iter().zip(batch) {
            let want = plain::intersect_line(map, line.from, line.to);
            for got in [map.intersect_line(line.from, line.to), batched] {
                let same = got
                    .zip(want)
                    .is_none_or(|(a, b)| same_bits([a.position, a.before], [b.position, b.before]));
                assert!(got == want && same, "{map:?} {line:?}\n got {got:?}\nwant {want:?}");
            }
        }
    });
}
