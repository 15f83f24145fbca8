//! Each single call, made through C and in Rust. `.ci/costs` counts the instructions of both.

#![allow(unsafe_code, reason = "a result is read after its call has written it")]

use std::hint::black_box;
use std::mem::MaybeUninit;

use tilehit::classic::Rules;
use tilehit::{Aabb, Filter, Grid, Tile};
use tilehit_c::classic::{self, TILEHIT_RULES_06, TilehitBody, TilehitLine};
use tilehit_c::grid::{self, TILEHIT_SOLID};
use tilehit_c::sweep::{self, TILEHIT_SLIDE, TilehitBox, TilehitFilter};
use tilehit_c::{TilehitVec2, tee};
use tilehit_characters::tee::World;

/// Callgrind counts only within this function.
#[inline(never)]
fn measured<T>(call: impl FnOnce() -> T) {
    black_box(&call());
}

/// The call is only made if it is the chosen one. An exported function is never inlined into
/// another crate, so it costs here what it costs in C.
macro_rules! calls {
    ($($name:literal: $function:path, ($($argument:expr),*), $in_rust:expr;)*) => {
        match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
            $([name, side] if name == $name => {
                match side.as_str() {
                    "c" => measured(|| $function($($argument),*)),
                    _ => measured(|| $in_rust),
                }
            })*
            _ => println!("{}", [$($name),*].join(" ")),
        }
    };
}

fn main() {
    let vector = |x, y| black_box(TilehitVec2 { x, y });
    let (at, size, delta) = (vector(100.0, 270.0), vector(28.0, 28.0), vector(6.0, 20.0));
    let (aabb, c_box) = (Aabb::new(at, size), TilehitBox { center: at, size });
    let (body, end) = (TilehitBody { position: at, velocity: delta }, vector(140.0, 330.0));
    let (line, filter) =
        (TilehitLine { from: at, to: end }, TilehitFilter { ignored: 0, blocking: 0 });

    let mut grid = Grid::new([20, 10], [32.0; 2]).unwrap();
    grid.fill([0, 9], [20, 1], Tile::SOLID).unwrap();
    let (map, mut world) = (grid.classic(Rules::V06).unwrap(), World::new());
    world.add(at).unwrap();

    let (mut c_grid, mut c_world) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let made =
        grid::tilehit_grid_new(20, 10, vector(32.0, 32.0), vector(0.0, 0.0), Some(&mut c_grid));
    assert_eq!([made, tee::tilehit_world_new(Some(&mut c_world))], [0; 2]);
    // SAFETY: both calls have worked, and nothing else has these pointers.
    let (c_grid, c_world) = unsafe { (&mut *c_grid.assume_init(), &mut *c_world.assume_init()) };
    grid::tilehit_grid_fill(Some(c_grid), 0, 9, 20, 1, TILEHIT_SOLID);
    tee::tilehit_world_add(Some(c_world), at, Some(&mut MaybeUninit::uninit()));
    let (tiles, rules, any) = (Some(&*c_grid), TILEHIT_RULES_06, black_box(Filter::DEFAULT));

    macro_rules! out {
        () => {
            Some(&mut MaybeUninit::uninit())
        };
    }
    calls! {
        "collision_at": classic::tilehit_collision_at, (tiles, at, out!()), map.collision_at(at);
        "test_box": classic::tilehit_test_box, (tiles, at, size, out!()), map.test_box(aabb);
        "is_grounded": classic::tilehit_is_grounded, (tiles, at, size, out!()), map.is_grounded(aabb);
        "intersect_line": classic::tilehit_intersect_line, (tiles, rules, line, out!()), map.intersect_line(at, end);
        "move_point": classic::tilehit_move_point, (tiles, body, 0.5, out!()), map.move_point(at, delta, black_box(0.5));
        "move_box": classic::tilehit_move_box, (tiles, rules, body, size, 0.0, out!()), map.move_box(aabb, delta, black_box(0.0));
        "world_tick": tee::tilehit_world_tick, (Some(c_world), tiles), world.tick(&grid).is_ok();
        "overlaps": sweep::tilehit_overlaps, (tiles, c_box, filter, out!()), grid.overlaps(aabb, any);
        "cast_ray": sweep::tilehit_cast_ray, (tiles, at, delta, filter, out!()), grid.cast_ray(at, delta, any);
        "cast_box": sweep::tilehit_cast_box, (tiles, c_box, delta, filter, out!()), grid.cast_box(aabb, delta, any);
        "push_out": sweep::tilehit_push_out, (tiles, c_box, 8.0, filter, out!()), grid.push_out(aabb, 8.0, any);
        "slide": sweep::tilehit_slide, (tiles, c_box, delta, filter, out!()), {
            let moved = grid.slide(aabb, delta, any);
            (moved.position, moved.velocity, moved.on_floor(), moved.refused)
        };
        "sweep": sweep::tilehit_sweep, (tiles, c_box, delta, TILEHIT_SLIDE, 0.0, filter, out!()), {
            let moved = grid.slide(aabb, delta, any);
            let sensors = grid.sensors_crossed(&moved).fold(Tile::EMPTY, |all, it| all.union(it.tile));
            (moved.on_floor(), moved.on_wall(), moved.on_ceiling(), sensors, moved)
        };
    }
}
