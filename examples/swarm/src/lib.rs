//! The Swarm: a thousand enemies of two sizes chase the player. The large ones don't fit the narrow doors.
//!
//! This is all of the game but its window. Each size has a `Nav`, and one `Flow` that all its enemies share.

use fastrand::Rng;
use tilehit::{Aabb, Filter, Grid, Tile, Vec2};
use tilehit_levels::Level;
use tilehit_paths::{Flow, Nav};

/// Any error of the game's.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const PLAYER_SPEED: f32 = 3.0;
/// An enemy comes back at least this far from the player.
const SAFE_DISTANCE: f32 = 300.0;

/// The level, and what is going on in it.
#[derive(Debug)]
pub struct Game {
    /// The walls.
    pub grid: Grid,
    /// The player's box.
    pub player: Aabb,
    /// The small enemies, and the large ones.
    pub swarms: [Swarm; 2],
    rng: Rng,
}

/// The enemies of one size.
#[derive(Debug)]
pub struct Swarm {
    /// The level as these enemies see it.
    pub nav: Nav,
    flow: Flow,
    /// Where each enemy is, and how many pixels it moves in a tick.
    pub enemies: Vec<(Vec2, f32)>,
    /// How many have got to the player.
    pub bites: u32,
}

impl Game {
    /// A new game in the bundled level.
    pub fn new() -> Result<Self> {
        let level = Level::from_bytes(include_bytes!("../assets/halls.txt"))?;
        let player = Aabb::new(level.spawns().next().ok_or("the level has no spawn")?, [10.0; 2]);
        let (grid, mut rng) = (level.grid, Rng::with_seed(1));
        let mut swarm = |side: f32, count: usize, speed: f32| -> Result<Swarm> {
            let nav = Nav::new(&grid, [side; 2], Filter::default())?;
            let mut enemy =
                || (far_place(&mut rng, &grid, &nav, player), speed * (0.5 + rng.f32()));
            let enemies = (0..count).map(|_| enemy()).collect();
            Ok(Swarm { nav, flow: Flow::new(), enemies, bites: 0 })
        };
        let swarms = [swarm(6.0, 900, 1.2)?, swarm(22.0, 100, 0.9)?];
        Ok(Self { grid, player, swarms, rng })
    }

    /// Advances by a sixtieth of a second. `stick` is from -1 to 1 on each axis.
    pub fn tick(&mut self, stick: Vec2) {
        self.player.center =
            self.grid.slide(self.player, stick * PLAYER_SPEED, Filter::default()).position;
        for Swarm { nav, flow, enemies, bites } in &mut self.swarms {
            // A large enemy can't stand where the player does, next to a wall. If it can't stand anywhere near,
            // the flow keeps its last goal.
            if let Some(goal) = nav.clear_place_near(self.player.center, 32.0) {
                _ = flow.aim(nav, goal);
            }
            for (place, speed) in enemies {
                // An enemy with no way waits.
                *place = flow.advance(nav, *place, *speed).unwrap_or(*place);
                if Aabb::new(*place, nav.size()).overlaps(self.player) {
                    *bites += 1;
                    *place = far_place(&mut self.rng, &self.grid, nav, self.player);
                }
            }
        }
    }

    /// Builds a wall at a point, or takes it away.
    pub fn toggle_wall(&mut self, point: Vec2) -> Result<()> {
        let layout = *self.grid.layout();
        let Some(cell) = layout.cell_at(point).filter(|&cell| layout.index_of(cell).is_some())
        else {
            return Ok(());
        };
        self.grid.set(
            cell,
            if self.grid.tile(cell) == Tile::EMPTY { Tile::SOLID } else { Tile::EMPTY },
        )?;
        for Swarm { nav, enemies, .. } in &mut self.swarms {
            nav.update(&self.grid, layout.cell_bounds(cell))?;
            for (place, _) in enemies {
                *place = nav.clear_place_near(*place, 64.0).unwrap_or(*place);
            }
        }
        Ok(())
    }
}

/// A clear place far from the player, unless the player has walled up nearly all of those.
fn far_place(rng: &mut Rng, grid: &Grid, nav: &Nav, player: Aabb) -> Vec2 {
    let size = grid.layout().bounds().size;
    let mut tries = (0..100)
        .filter_map(|_| nav.clear_place_near([rng.f32() * size.x, rng.f32() * size.y], 0.0));
    tries.find(|&place| (place - player.center).length() > SAFE_DISTANCE).unwrap_or_default()
}
