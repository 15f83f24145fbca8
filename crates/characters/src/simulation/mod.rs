//! Characters of any kind in one level, driven by [`Command`]s. A [replay](crate::replay) plays in
//! a simulation.
//!
//! ```
//! use tilehit::Grid;
//! use tilehit_characters::simulation::{Command, Kind, Simulation};
//!
//! let mut simulation = Simulation::new(Grid::new([20, 10], [16.0, 16.0])?)?;
//! let position = [40.0, 40.0].into();
//! simulation.apply(Command::Spawn { id: 0, kind: Kind::Platformer, position })?;
//!
//! let before = simulation.snapshot();
//! simulation.step();
//! assert!(simulation.actor(0).unwrap().character.position().y > position.y);
//!
//! simulation.roll_back(&before)?;
//! assert_eq!(simulation.actor(0).unwrap().character.position(), position);
//! # Ok::<(), tilehit_characters::Error>(())
//! ```
//!
//! Tees need 32 px tiles at the origin. On any other grid they run on a scaled copy, and all their
//! coordinates are in the pixels of that copy. [`Simulation::tee_to_level`] converts them.

mod actor;
mod apply;
mod bodies;
mod command;
mod map;
mod queries;
mod rollback;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod snapshot;
mod step;
mod tee_scale;
mod tees;
mod tile_edits;

use alloc::boxed::Box;

pub use actor::{Actor, Character, Kind};
pub use bodies::Prop;
pub use command::Command;
pub use map::Map;
pub use rules::Rules;
pub use settings::Setting;
pub use snapshot::Snapshot;
use tees::Tees;
use tile_edits::TileEdits;
pub(crate) use tile_edits::check_cell;
use tilehit::{Grid, Tags};

use crate::{Error, ddnet, tee};

/// A level with characters, shots and bodies in it.
#[derive(Clone, Debug)]
pub struct Simulation {
    grid: Grid,
    /// The copy with 32 px tiles at the origin, if the grid itself doesn't suit the tees.
    scaled_grid: Option<Grid>,
    /// Present exactly when the tees are DDNet's. The map never changes, so no snapshot holds it.
    ddnet_map: Option<Box<ddnet::Map>>,
    edits: TileEdits,
    now: Snapshot,
}

impl PartialEq for Simulation {
    fn eq(&self, other: &Simulation) -> bool {
        self.grid == other.grid && self.now == other.now
    }
}

impl Simulation {
    /// An empty simulation at tick 0. Give it a [`Grid`] for the tees of Teeworlds 0.6, or a
    /// [`Map`] to choose other rules.
    ///
    /// # Errors
    ///
    /// If memory runs out, or if [`ddnet::Map::new`] refuses the layers.
    pub fn new(map: impl Into<Map>) -> Result<Self, Error> {
        let Map { grid, rules, layers } = map.into();
        let (ddnet_map, tees) = match layers {
            Some(layers) => {
                let ddnet_map = Box::new(ddnet::Map::new(layers)?);
                let world = ddnet::World::new(&ddnet_map);
                (Some(ddnet_map), Tees::Ddnet(world))
            }
            None => {
                let world = tee::World::with_rules(rules.unwrap_or_default().classic());
                (None, Tees::Teeworlds(world))
            }
        };
        let scaled_grid = tee_scale::scaled_for_tees(&grid)?;
        let now = Snapshot::new(tees, grid.layout().tile_size());
        Ok(Self { grid, scaled_grid, ddnet_map, edits: TileEdits::default(), now })
    }

    /// Under DDNet's rules, [starts the generator](ddnet::World::seed) that chooses among a
    /// teleporter's exits. The other rules leave nothing to chance.
    pub fn seed(&mut self, state: u64, stream: u64) {
        if let Tees::Ddnet(world) = &mut self.now.tees {
            world.seed(state, stream);
        }
    }

    /// Turns off what a replay of version 1 was made without.
    pub(crate) fn use_defaults_of_version_1(&mut self) {
        let settings = &mut self.now.settings.platformer;
        settings.ladders = Tags::NONE;
        settings.water = Tags::NONE;
        settings.swim_speed = 0.0;
        settings.wall_jump_lock_ticks = 0;
        settings.carries = false;
        self.grid.clear_surfaces();
    }

    /// The game that the tees agree with.
    pub fn rules(&self) -> Rules {
        self.now.tees.rules()
    }

    /// Under DDNet's rules, the map and the world that the tees are in.
    pub fn ddnet(&self) -> Option<(&ddnet::Map, &ddnet::World)> {
        match &self.now.tees {
            Tees::Ddnet(world) => Some((self.ddnet_map.as_deref()?, world)),
            Tees::Teeworlds(_) => None,
        }
    }

    /// The tiles, with the edits so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u32 {
        self.now.tick
    }
}
