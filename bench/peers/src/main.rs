//! `cargo run --release --manifest-path bench/peers/Cargo.toml [-- PATH/TO/bump.lua]`
//!
//! Prints `WORKLOAD PEER PEER_NS NS RATIO`, for the same grid and the same inputs.

mod bodies;
mod rapier;

use macroquad::math::vec2;
use macroquad_platformer::{Tile as PeerTile, World};
use parry2d::math::{IVector, Vector};
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Voxels;
use tilehit::{Filter, Grid, Tile, Vec2};
use tilehit_bench::swept::{self, BOX, RAY_LENGTH};
use tilehit_bench::{digest, outlines, race};

fn print_row(workload: &str, peer: &str, [(theirs, _), (ours, _)]: [(f64, u64); 2]) {
    println!("{workload:15} {peer:21} {theirs:8.1} {ours:7.1} {:5.1}", theirs / ours);
}

/// The peer moves whole pixels, one axis after the other, so its answers aren't compared.
fn slides(grid: &Grid) {
    let mut world = World::new();
    let tiles = grid
        .tiles()
        .map(|(_, tile)| if tile == Tile::SOLID { PeerTile::Solid } else { PeerTile::Empty });
    world.add_static_tiled_layer(tiles.collect(), 16.0, 16.0, grid.size()[0] as usize, 1);
    let actor = world.add_actor(vec2(0.0, 0.0), BOX.x as i32, BOX.y as i32);
    for (workload, motions) in swept::slides(grid) {
        let mut theirs = || {
            digest(motions.iter().map(|&(center, delta)| {
                world.set_actor_position(actor, (center - BOX * 0.5).to_array().into());
                world.move_h(actor, delta.x);
                world.move_v(actor, delta.y);
                [world.actor_pos(actor).to_array().into(), delta]
            }))
        };
        print_row(
            workload,
            "macroquad-platformer",
            race(motions.len(), [&mut theirs, &mut || swept::slide_all(grid, &motions)]),
        );
    }
}

fn rays(grid: &Grid) {
    let solid = grid.tiles().filter(|(_, tile)| *tile == Tile::SOLID);
    let voxels = Voxels::new(
        Vector::splat(16.0),
        &solid.map(|(cell, _)| IVector::new(cell.column, cell.row)).collect::<Vec<_>>(),
    );
    let motions = swept::motions(grid, [RAY_LENGTH; 2]);
    let cast = |&(from, delta): &(Vec2, Vec2)| {
        voxels.cast_local_ray_and_get_normal(
            &Ray::new(from.to_array().into(), delta.to_array().into()),
            1.0,
            true,
        )
    };
    let mut theirs = || {
        digest(
            motions
                .iter()
                .filter_map(cast)
                .map(|hit| [Vec2::new(hit.time_of_impact, 0.0), hit.normal.to_array().into()]),
        )
    };
    print_row(
        "ray",
        "parry2d voxels",
        race(motions.len(), [&mut theirs, &mut || swept::cast_all(grid, &motions)]),
    );

    let our_time = |&(from, delta): &(Vec2, Vec2)| {
        grid.cast_ray(from, delta, Filter::default()).map_or(1.0, |hit| hit.time)
    };
    let agrees = |motion: &&(Vec2, Vec2)| {
        (cast(motion).map_or(1.0, |hit| hit.time_of_impact) - our_time(motion)).abs() < 1e-3
    };
    let length = motions.iter().map(our_time).sum::<f32>() * RAY_LENGTH / motions.len() as f32;
    println!(
        "{} of {} rays agree; they are {length:.0} px long on average",
        motions.iter().filter(agrees).count(),
        motions.len()
    );
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = swept::grid(256)?;
    slides(&grid);
    rays(&grid);
    outlines::LEVELS.into_iter().try_for_each(rapier::slides)?;
    bodies::platformers()?;
    let bump = std::env::args().nth(1).map(std::fs::read_to_string).transpose()?;
    bodies::crowds(bump.as_deref())
}
