//! A platformer's twin, which plays the same scene mirrored and 100,000 px from the origin.

use tilehit::{Filter, Grid, Vec2};
use tilehit_characters::Input;
use tilehit_characters::platformer::Platformer;

use crate::support::mirrored;

const FAR: Vec2 = Vec2::new(100_000.0, 100_000.0);
/// Out there a float is 1/128 px, and each tick on a slope may round by a few of those.
const TOLERANCE: f32 = 0.5;

pub struct Twin {
    grid: Grid,
    platformer: Platformer,
}

fn far_place(place: Vec2) -> Vec2 {
    Vec2::new(-place.x, place.y) + FAR
}

impl Twin {
    pub fn of(grid: &Grid, mut platformer: Platformer) -> Self {
        let mirror = mirrored(grid);
        let layout = mirror.layout();
        let grid = mirror.scaled(layout.tile_size(), layout.origin() + FAR).unwrap();
        platformer.position = far_place(platformer.position);
        platformer.velocity.x = -platformer.velocity.x;
        Self { grid, platformer }
    }

    /// Takes the step that the original has just taken, and checks that it ends in the same place.
    #[track_caller]
    pub fn follow(&mut self, original: &Platformer, input: Input) {
        self.platformer.step(&self.grid, input.with_direction(-input.direction), &[]);
        assert!(!self.grid.overlaps(self.platformer.hitbox(), Filter::default()));
        let miss = self.platformer.position - far_place(original.position);
        assert!(miss.length() <= TOLERANCE, "far out, it is {miss} from {}", original.position);
    }
}
