//! A ball bounces round a room, and a ray looks for the floor beneath it.
//!
//!     cargo run -p tilehit --example bounce

use tilehit::sweep::Response;
use tilehit::{Aabb, Filter, Grid, Outside, Shape, Tile, Vec2};

fn main() -> Result<(), tilehit::Error> {
    let mut grid = Grid::new([8, 6], [16.0, 16.0])?;
    grid.set_outside(Outside::Solid);
    grid.set([5, 5], Tile::new(Shape::SlopeBottomRight))?;

    let (mut ball, mut velocity) = (Aabb::new([20.0, 20.0], [6.0, 6.0]), Vec2::new(2.5, 0.0));
    for tick in 0..80 {
        let moved = grid.sweep(
            ball,
            velocity + Vec2::new(0.0, 0.25),
            Response::Bounce(0.8),
            Filter::default(),
        );
        (ball.center, velocity) = (moved.position, moved.velocity);
        for contact in moved.contacts() {
            println!(
                "{tick:2}: hit {} in cell {}, facing {}",
                contact.tile, contact.cell, contact.normal
            );
        }
    }
    if let Some(floor) = grid.cast_ray(ball.center, [0.0, 1000.0], Filter::default()) {
        println!("the ball ends at {}, above {}", ball.center, floor.point);
    }
    Ok(())
}
