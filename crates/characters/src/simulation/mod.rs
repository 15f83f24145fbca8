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
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod snapshot;
mod step;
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
use tilehit::bodies::Body;
use tilehit::classic::{self, TILE_SIZE};
use tilehit::{ErrorKind, Grid, Vec2};

use crate::tee::{self, Tuning};
use crate::weapons::{Segment, Weapon};
use crate::{Error, Event, Report, ddnet};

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
        let scaled_grid = match grid.classic(classic::Rules::V06) {
            Ok(_) => None,
            Err(_) => Some(grid.scaled([TILE_SIZE; 2], [0.0; 2])?),
        };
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

    /// The grid in the tees' coordinates: the level's own, or its scaled copy.
    pub(crate) fn tee_grid(&self) -> &Grid {
        self.scaled_grid.as_ref().unwrap_or(&self.grid)
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u32 {
        self.now.tick
    }

    /// The character with an id.
    pub fn actor(&self, id: usize) -> Option<Actor> {
        self.tee(id).or_else(|| self.now.others.iter().find(|actor| actor.id == id).copied())
    }

    /// The character with an id, if it is a tee.
    fn tee(&self, id: usize) -> Option<Actor> {
        let (character, velocity, events) = match &self.now.tees {
            Tees::Teeworlds(world) => {
                let tee = *world.get(id)?;
                (Character::Tee(tee), tee.velocity, tee.events)
            }
            Tees::Ddnet(world) => {
                let tee = *world.get(id)?;
                // DDNet kills a tee on a death tile only in the next tick, and has no event for it.
                let is_on_death_tile = self.ddnet_map.as_ref()?.is_deadly(tee.position);
                let mut events = tee.events;
                events.add_if(is_on_death_tile, Event::TouchedDeath);
                (Character::DdnetTee(tee), tee.velocity, events)
            }
        };
        Some(Actor { id, character, velocity, report: Report { events, ..Report::default() } })
    }

    /// Every character, lowest id first.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + '_ {
        (0..self.now.inputs.len()).filter_map(|id| self.actor(id))
    }

    /// The bodies that commands have added. Those of [`Command::AddPlatform`] have no number, and
    /// come first. The others follow with their numbers, lowest first.
    pub fn bodies(&self) -> impl Iterator<Item = (Option<usize>, &Body)> {
        self.now.props.iter()
    }

    /// The stretches that Teeworlds' shots flew in the last tick, in the tees' coordinates.
    pub fn segments(&self) -> impl Iterator<Item = (Weapon, Segment)> + '_ {
        self.now.segments.iter().copied()
    }

    /// The value of a setting. Under DDNet's rules a tee's tuning reads as Teeworlds' default;
    /// [`ddnet::Map::tuned`] has the real one.
    pub fn setting(&self, setting: Setting) -> f32 {
        match &self.now.tees {
            Tees::Teeworlds(world) => self.now.settings.value(world.tuning(), setting),
            Tees::Ddnet(_) => self.now.settings.value(&Tuning::default(), setting),
        }
    }

    /// Converts a point from the tees' coordinates to the level's.
    pub fn tee_to_level(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = point.into();
        let layout = self.grid.layout();
        let scale = layout.tile_size() * (1.0 / TILE_SIZE);
        layout.origin() + Vec2::new(x * scale.x, y * scale.y)
    }

    /// Converts a point from the level's coordinates to the tees'.
    pub fn level_to_tee(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let layout = self.grid.layout();
        let offset = Vec2::from(point.into()) - layout.origin();
        let tile = layout.tile_size();
        Vec2::new(offset.x / tile.x, offset.y / tile.y) * TILE_SIZE
    }

    /// A copy of the state, to [roll back](Self::roll_back) to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { edits: self.edits.changes(&self.grid).collect(), ..self.now.clone() }
    }

    /// Copies the state into an old snapshot. This allocates only if the state has outgrown that
    /// snapshot's lists.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.clone_from(&self.now);
        snapshot.edits.extend(self.edits.changes(&self.grid));
    }

    /// Goes back, or forward, to a snapshot of this level, and undoes or redoes the edits of its
    /// tiles. Once its lists have grown, this allocates only to change a tile near an outline.
    ///
    /// # Errors
    ///
    /// If the snapshot changes a cell that this level doesn't have, or only one of the two has
    /// DDNet's rules. Nothing changes then.
    pub fn roll_back(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let (own, theirs) = (self.rules(), snapshot.tees.rules());
        if (own == Rules::Ddnet) != (theirs == Rules::Ddnet) {
            let message =
                format_args!("the snapshot has rules {theirs}, but the simulation has rules {own}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.edits.change_to(&mut self.grid, &snapshot.edits, |grid, cell| {
            if let Some(scaled_grid) = &mut self.scaled_grid {
                // The copy has every cell that the grid has, so this can't fail.
                _ = scaled_grid.set(cell, grid.tile_with_stand_ins(cell));
            }
        })?;
        self.now.clone_from(snapshot);
        self.now.edits.clear();
        Ok(())
    }
}
