//! A platformer runs up a slope, jumps onto a moving lift and rides it.
//!
//!     cargo run -p tilehit-characters --example platformer

use tilehit::{Aabb, Grid, Shape, Tile};
use tilehit_characters::Input;
use tilehit_characters::platformer::{Platform, Platformer};

fn main() -> Result<(), tilehit::Error> {
    let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
    grid.fill([0, 9], [20, 1], Tile::SOLID)?;
    grid.set([3, 8], Tile::new(Shape::SlopeBottomRight))?;
    grid.fill([4, 8], [2, 1], Tile::SOLID)?;

    let mut player = Platformer::new([16.0, 137.0], grid.layout().tile_size());
    let mut lift = Platform::one_way(Aabb::new([160.0, 130.0], [64.0, 6.0]), [0.0, -0.25]);
    for tick in 0..100 {
        let input =
            Input::NONE.with_direction((tick < 58).into()).with_jump((30..50).contains(&tick));
        let report = player.step(&grid, input, &[lift]);
        lift.advance();
        if tick % 20 == 0 || report.events.iter().next().is_some() {
            println!(
                "{tick:3}: at {}, grounded {}, {:?}",
                player.position,
                player.is_grounded(),
                report.events
            );
        }
    }
    Ok(())
}
