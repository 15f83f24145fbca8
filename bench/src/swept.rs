//! The swept solver, on 256 x 256 tiles of 16 px of which a fifth are solid.

use fastrand::Rng;
use tilehit::{Aabb, Error, Filter, Grid, Layout, Shape, Tags, Tile, Vec2};

use crate::{INPUTS, Table, any_vector, digest, free_place};

/// The size of the box.
pub const BOX: Vec2 = Vec2::new(12.0, 14.0);
/// Rays this long get about 60 px before they hit.
pub const RAY_LENGTH: f32 = 400.0;

/// The grid, with so many tiles a side.
///
/// # Errors
///
/// If that is beyond the limits.
pub fn grid(side: u32) -> Result<Grid, Error> {
    let mut rng = Rng::with_seed(5);
    Grid::from_fn(Layout::new([side; 2], [16.0; 2], [0.0; 2])?, |_| {
        if rng.u8(..5) == 0 { Tile::SOLID } else { Tile::EMPTY }
    })
}

/// Grids in which half of the walls are slopes or one-way tiles, and one in which half of the walls
/// and a tenth of the air have a tag.
fn mixed_grids(plain: &Grid) -> Result<[(&'static str, Grid); 3], Error> {
    const TAG: Tags = Tags::from_bits(1);
    const SLOPES: [Shape; 2] = [Shape::SlopeBottomLeft, Shape::SlopeBottomRight];
    let mixed = |change: fn(Tile, &mut Rng) -> Tile| {
        let rng = &mut Rng::with_seed(7);
        Grid::from_fn(*plain.layout(), |cell| {
            let tile = plain.tile(cell);
            let one_in = if tile == Tile::SOLID { 2 } else { 10 };
            if rng.u8(..one_in) == 0 { change(tile, rng) } else { tile }
        })
    };
    let slopes = mixed(|tile, rng| match tile {
        Tile::SOLID => Tile::new(SLOPES[rng.usize(..2)]),
        _ => tile,
    })?;
    let ledges = mixed(|tile, _| if tile == Tile::SOLID { Tile::ONE_WAY } else { tile })?;
    Ok([("slopes", slopes), ("one-way", ledges), ("tagged", mixed(|tile, _| tile.with_tags(TAG))?)])
}

/// Places where the box is clear, each with a motion whose length is in a range.
pub fn motions(grid: &Grid, [shortest, longest]: [f32; 2]) -> Vec<(Vec2, Vec2)> {
    let rng = &mut Rng::with_seed(6);
    let is_clear = |place| !grid.overlaps(Aabb::new(place, BOX), Filter::default());
    (0..INPUTS)
        .map(|_| (free_place(rng, grid, is_clear), any_vector(rng, shortest, longest)))
        .collect()
}

/// Each sliding workload. In `slide-resting` the box is on a floor, and gravity presses it there.
pub fn slides(grid: &Grid) -> [(&'static str, Vec<(Vec2, Vec2)>); 3] {
    let rest = |&(place, delta): &(Vec2, Vec2)| {
        let floor = grid.cast_box(Aabb::new(place, BOX), [0.0, 4096.0], Filter::default())?;
        Some((floor.position, Vec2::new(delta.x, 0.5)))
    };
    let short = motions(grid, [0.0, 4.0]);
    let resting = short.iter().filter_map(rest).collect();
    [("slide-short", short), ("slide-long", motions(grid, [0.0, 64.0])), ("slide-resting", resting)]
}

/// Slides the box through each motion.
pub fn slide_all(grid: &Grid, motions: &[(Vec2, Vec2)]) -> u64 {
    let slide = |&(place, delta): &(Vec2, Vec2)| {
        grid.slide(Aabb::new(place, BOX), delta, Filter::default())
    };
    digest(motions.iter().map(slide).map(|moved| [moved.position, moved.velocity]))
}

/// Casts a ray along each motion.
pub fn cast_all(grid: &Grid, motions: &[(Vec2, Vec2)]) -> u64 {
    let hits = motions.iter().map(|&(place, delta)| grid.cast_ray(place, delta, Filter::default()));
    digest(hits.map(|hit| hit.map_or([Vec2::ZERO; 2], |hit| [hit.point, hit.normal])))
}

/// Prints the rows. `slide-long-10x` is on ten times the tiles.
///
/// # Errors
///
/// If memory runs out.
pub fn run(table: &Table) -> Result<(), Error> {
    let (small, large) = (grid(256)?, grid(810)?);
    for (workload, motions) in slides(&small) {
        table.time(workload, motions.len(), || slide_all(&small, &motions));
    }
    for (kind, grid) in mixed_grids(&small)? {
        let [(_, short), _, (_, resting)] = slides(&grid);
        for (name, motions) in [("slide", short), ("resting", resting)] {
            table.time(&format!("{name}-{kind}"), motions.len(), || slide_all(&grid, &motions));
        }
    }
    let long = motions(&large, [0.0, 64.0]);
    table.time("slide-long-10x", long.len(), || slide_all(&large, &long));
    let rays = motions(&small, [RAY_LENGTH; 2]);
    table.time("ray", rays.len(), || cast_all(&small, &rays));
    Ok(())
}
