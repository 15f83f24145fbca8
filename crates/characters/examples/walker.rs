//! The same diagonal walk into a wall, with each collider and each response.
//!
//!     cargo run -p tilehit-characters --example walker

use tilehit::{Grid, Tile};
use tilehit_characters::walker::{Collider, Response, Walker};

fn main() -> Result<(), tilehit::Error> {
    let mut grid = Grid::new([5, 10], [16.0, 16.0])?;
    grid.fill([4, 0], [1, 10], Tile::SOLID)?;

    for &collider in Collider::ALL {
        for &response in Response::ALL {
            let mut walker = Walker::new([16.0, 16.0], [0.0, 0.0], [16.0, 16.0]);
            (walker.collider, walker.response) = (collider, response);
            for _ in 0..60 {
                walker.step(&grid, [1.5, 1.5]);
            }
            let depth = (walker.pixel().x + 16.0 - 64.0).max(0.0);
            println!(
                "{collider:5} {response:9} ends at {}, {depth} px into the wall",
                walker.pixel()
            );
        }
    }
    Ok(())
}
