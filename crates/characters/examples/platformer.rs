//! A platformer runs up a slope, jumps onto a moving lift and rides it.
//!
//!     cargo run -p tilehit-characters --example platformer

use tilehit::bodies::{Bodies, Body};
use tilehit::{Aabb, Grid, Shape, Tile};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

fn main() -> Result<(), tilehit_characters::Error> {
    let mut grid = Grid::new([20, 10], [16.0, 16.0])?;
    grid.fill([0, 9], [20, 1], Tile::SOLID)?;
    grid.set([3, 8], Tile::new(Shape::SlopeBottomRight))?;
    grid.fill([4, 8], [2, 1], Tile::SOLID)?;

    let mut player = Platformer::new([16.0, 137.0], grid.layout().tile_size());
    let mut bodies = Bodies::new();
    let player_body = bodies.insert(Body::actor(player.hitbox()))?;
    let deck = Aabb::new([160.0, 130.0], [64.0, 6.0]);
    let lift = bodies.insert(Body::fixed(deck).with_kind(Tile::ONE_WAY))?;
    for tick in 0..100 {
        let direction = if tick < 58 { 1 } else { 0 };
        let input = Input::NONE.with_direction(direction).with_jump((30..50).contains(&tick));
        // Lifts move first. A one-way lift crushes nothing, so the list of crushes is not needed.
        _ = bodies.drive(&grid, [(lift, [0.0, -0.25])])?;
        let report = player.step_among(&grid, &mut bodies, player_body, input)?;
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
