//! The swept solver among outlines, on the levels of `conformance/shapes`.

use std::path::Path;

use fastrand::Rng;
use tilehit::{Aabb, Filter, Grid, Vec2};
use tilehit_levels::{Error, Level};

use crate::swept::{BOX, slide_all};
use crate::{INPUTS, Table, any_vector, free_place};

/// The levels that have outlines.
pub const LEVELS: [&str; 5] = ["drawn", "hills", "objects", "parts", "tall"];

/// The grid of one of [`LEVELS`].
///
/// # Errors
///
/// If the level can't be read.
pub fn grid(name: &str) -> Result<Grid, Error> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../conformance/shapes");
    Ok(Level::open(folder.join(name).with_extension("tmx"))?.grid)
}

/// Motions as in a game: each goes up to 4 px. Every other one starts on the ground, and gravity
/// presses the box there.
pub fn motions(grid: &Grid) -> Vec<(Vec2, Vec2)> {
    let rng = &mut Rng::with_seed(7);
    let is_clear = |place| !grid.overlaps(Aabb::new(place, BOX), Filter::default());
    let motion = |index: usize| {
        let (place, delta) = (free_place(rng, grid, is_clear), any_vector(rng, 0.0, 4.0));
        if index.is_multiple_of(2) {
            return Some((place, delta));
        }
        let ground = grid.cast_box(Aabb::new(place, BOX), [0.0, 4096.0], Filter::default())?;
        Some((ground.position, Vec2::new(delta.x, 0.5)))
    };
    (0..INPUTS).filter_map(motion).collect()
}

/// Prints a row for each level.
///
/// # Errors
///
/// If a level can't be read.
pub fn run(only: Option<&str>) -> Result<(), Error> {
    for name in LEVELS {
        let table = Table { level: name.to_owned(), only: only.map(str::to_owned) };
        let grid = grid(name)?;
        let motions = motions(&grid);
        table.time("slide-outlines", motions.len(), || slide_all(&grid, &motions));
    }
    Ok(())
}
