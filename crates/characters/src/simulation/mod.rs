//! Characters of any kind in one level, driven by [`Command`]s: what a [replay](crate::replay)
//! plays in.
//!
//! Tees need 32 px tiles at the origin. On any other grid they run on a copy of that kind, and all
//! their coordinates are in its pixels. [`Simulation::tee_to_level`] converts.

mod actor;
mod command;
mod edits;
mod props;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod snapshot;

use alloc::boxed::Box;

pub use actor::{Actor, Character, Kind};
pub use command::Command;
use edits::Edits;
pub(crate) use edits::check_cell;
pub use props::Prop;
use props::Turns;
pub use rules::Rules;
pub use settings::Setting;
pub use snapshot::Snapshot;
use tilehit::bodies::Body;
use tilehit::classic::{self, TILE_SIZE};
use tilehit::ddnet::Layers;
use tilehit::{Aabb, Cell, ErrorKind, Filter, Grid, Shape, Tile, Vec2};

use crate::geometry::distance;
use crate::platformer::{Platform, Platformer};
use crate::tee::{self, Tee};
use crate::walker::Collider;
use crate::weapons::{Segment, Weapon};
use crate::{Error, Event, Input, Report, ddnet};

/// How far a character is pushed to get it out of a wall, in tiles.
const PUSH_TILES: f32 = 8.0;

/// A level with characters, shots, moving platforms and bodies in it.
#[derive(Clone, Debug)]
pub struct Simulation {
    grid: Grid,
    /// The copy for the tees, if the grid itself doesn't suit them.
    tee_grid: Option<Grid>,
    ddnet_map: Option<Box<ddnet::Map>>,
    edits: Edits,
    now: Snapshot,
}

impl PartialEq for Simulation {
    fn eq(&self, other: &Simulation) -> bool {
        self.grid == other.grid && self.now == other.now
    }
}

impl Simulation {
    /// An empty simulation at tick 0.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn new(grid: Grid) -> Result<Self, Error> {
        let needs_copy = grid.classic(classic::Rules::V06).is_err();
        let tee_grid = needs_copy.then(|| grid.scaled([TILE_SIZE; 2], [0.0; 2])).transpose()?;
        let now = Snapshot::new(grid.layout().tile_size());
        Ok(Self { grid, tee_grid, ddnet_map: None, edits: Edits::default(), now })
    }

    /// The same, with the tees of another release of Teeworlds. Their shots are those of 0.6.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn with_classic(grid: Grid, rules: classic::Rules) -> Result<Self, Error> {
        let mut simulation = Self::new(grid)?;
        simulation.now.tees = tee::World::with_rules(rules);
        Ok(simulation)
    }

    /// The same, with DDNet's tees. They play in the layers, and all else in the grid. For the
    /// seed, see [`ddnet::World::seed`].
    ///
    /// # Errors
    ///
    /// As [`ddnet::Map::new`].
    pub fn with_ddnet(grid: Grid, layers: Layers, seed: Option<[u64; 2]>) -> Result<Self, Error> {
        let map = ddnet::Map::new(layers)?;
        let mut world = ddnet::World::new(&map);
        if let Some([state, stream]) = seed {
            world.seed(state, stream);
        }
        let mut simulation = Self::new(grid)?;
        simulation.ddnet_map = Some(map.into());
        simulation.now.ddnet = Some(world);
        Ok(simulation)
    }

    /// The game that its tees agree with.
    pub fn rules(&self) -> Rules {
        match self.now.tees.rules() {
            _ if self.ddnet().is_some() => Rules::Ddnet,
            classic::Rules::V06 => Rules::V06,
            _ => Rules::V07,
        }
    }

    /// Under DDNet's rules, the map and the world that the tees are in.
    pub fn ddnet(&self) -> Option<(&ddnet::Map, &ddnet::World)> {
        self.ddnet_map.as_deref().zip(self.now.ddnet.as_ref())
    }

    /// The tiles, with the edits so far.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The grid that tees run on: the same one, or its copy with 32 px tiles at the origin.
    pub fn tee_grid(&self) -> &Grid {
        self.tee_grid.as_ref().unwrap_or(&self.grid)
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u32 {
        self.now.tick
    }

    /// The character with an id.
    pub fn actor(&self, id: usize) -> Option<Actor> {
        if let Some((map, world)) = self.ddnet()
            && let Some(&tee) = world.get(id)
        {
            let mut report = Report { events: tee.events, ..Report::default() };
            report.events.add_if(map.is_deadly(tee.position), Event::TouchedDeath);
            let character = Character::DdnetTee(tee);
            return Some(Actor { id, character, velocity: tee.velocity, report });
        }
        let Some(&tee) = self.now.tees.get(id) else {
            return self.now.others.iter().find(|actor| actor.id == id).copied();
        };
        let report = Report { events: tee.events, ..Report::default() };
        Some(Actor { id, character: Character::Tee(tee), velocity: tee.velocity, report })
    }

    /// Every character, lowest id first.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + '_ {
        (0..self.now.inputs.len()).filter_map(|id| self.actor(id))
    }

    /// The moving platforms.
    pub fn platforms(&self) -> impl Iterator<Item = Platform> + '_ {
        self.now.platforms.iter().copied()
    }

    /// The bodies that commands have put, with their numbers, lowest first.
    pub fn bodies(&self) -> impl Iterator<Item = (usize, &Body)> {
        self.now.props.iter()
    }

    /// The ground that shots covered in the last tick, in the tees' coordinates.
    pub fn segments(&self) -> impl Iterator<Item = (Weapon, Segment)> + '_ {
        self.now.segments.iter().copied()
    }

    /// The value of a setting.
    pub fn setting(&self, setting: Setting) -> f32 {
        self.now.settings.get(self.now.tees.tuning(), setting)
    }

    /// A point of the tees' world, in the level's coordinates.
    pub fn tee_to_level(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = point.into();
        let layout = self.grid.layout();
        let scale = layout.tile_size() * (1.0 / TILE_SIZE);
        layout.origin() + Vec2::new(x * scale.x, y * scale.y)
    }

    /// A point of the level, in the tees' coordinates.
    pub fn level_to_tee(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        let layout = self.grid.layout();
        let offset = Vec2::from(point.into()) - layout.origin();
        let tile = layout.tile_size();
        Vec2::new(offset.x / tile.x, offset.y / tile.y) * TILE_SIZE
    }

    /// The state to [roll back](Self::roll_back) to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { edits: self.edits.changes(&self.grid).collect(), ..self.now.clone() }
    }

    /// The same into an old snapshot. It allocates only if that has never held as much.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        snapshot.clone_from(&self.now);
        snapshot.edits.extend(self.edits.changes(&self.grid));
    }

    /// Goes back, or forward, to a snapshot of this level, tiles and all. Once warm it allocates
    /// nothing, unless it changes a tile that has an outline near.
    ///
    /// # Errors
    ///
    /// If the snapshot changes a cell that this level doesn't have, or only one of the two has
    /// DDNet's rules. Nothing changes then.
    pub fn roll_back(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if self.ddnet_map.is_some() != snapshot.ddnet.is_some() {
            return Err(Error::new(ErrorKind::Unsupported, "the snapshot has other rules"));
        }
        self.edits.change_to(&mut self.grid, &snapshot.edits, |grid, cell| {
            if let Some(copy) = &mut self.tee_grid {
                _ = copy.set(cell, grid.tile_with_stand_ins(cell));
            }
        })?;
        self.now.clone_from(snapshot);
        self.now.edits.clear();
        Ok(())
    }

    /// Goes back to a snapshot, but leaves the tiles as they are.
    pub fn restore(&mut self, snapshot: Snapshot) {
        self.now = snapshot;
        self.now.edits.clear();
    }

    /// Carries out a command. One about a character that isn't there does nothing, except that keys
    /// wait for it.
    ///
    /// # Errors
    ///
    /// For an id, a position, a cell or a value that is out of range, or a command that its
    /// [rules](Self::rules) don't have. Nothing changes then.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        command.check(self.rules())?;
        let now = &mut self.now;
        if let Some(id) = command.id().filter(|&id| id >= now.inputs.len()) {
            now.inputs.resize(id + 1, Input::default());
        }
        if let Some(world) = &mut now.ddnet {
            command_player(world, command)?;
        }
        match command {
            Command::Spawn { id, kind, position } => self.spawn(id, kind, position)?,
            Command::Remove(id) => now.remove(id),
            Command::Input(id, input) => now.inputs[id] = input,
            Command::Fire(id, weapon) => now.fire(id, weapon),
            Command::Tune(setting, value) => self.tune(setting, value)?,
            Command::SetTile(cell, tile) => self.set_tile(cell, tile)?,
            Command::AddPlatform(platform, period) => {
                now.platforms.push(platform);
                now.turns.push(Turns::every(period));
            }
            Command::PutBody(number, prop) => now.props.put(number, prop)?,
            Command::RemoveBody(number) => now.props.remove(number),
            Command::FireKey(..) | Command::Select(..) | Command::Give(..) => {}
        }
        Ok(())
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        self.now.tick = self.now.tick.saturating_add(1);
        if let (Some(map), Some(world)) = (&self.ddnet_map, &mut self.now.ddnet) {
            world.tick(map);
        } else if let Ok(map) =
            self.tee_grid.as_ref().unwrap_or(&self.grid).classic(classic::Rules::V06)
        {
            self.now.step_tees(&map);
        }
        self.now.step_others(&self.grid);
    }

    fn spawn(&mut self, id: usize, kind: Kind, position: Vec2) -> Result<(), Error> {
        self.now.remove(id);
        let character = match kind {
            Kind::Tee => {
                return match (&self.ddnet_map, &mut self.now.ddnet) {
                    (Some(map), Some(world)) => world.spawn(map, id, position),
                    _ => self.now.tees.insert(id, Tee::new(position)),
                };
            }
            Kind::Platformer => Character::Platformer(Platformer::new(position, [1.0; 2])),
            Kind::Walker => Character::Walker(self.now.settings.walker(position)),
        };
        self.now.others.push(Actor {
            id,
            character,
            velocity: Vec2::ZERO,
            report: Report::default(),
        });
        self.refit_others();
        Ok(())
    }

    fn tune(&mut self, setting: Setting, value: f32) -> Result<(), Error> {
        self.now.settings.set(self.now.tees.tuning_mut(), setting, value)?;
        for actor in &mut self.now.others {
            if let (Character::Walker(walker), Kind::Walker) =
                (&mut actor.character, setting.kind())
            {
                *walker = self.now.settings.walker(walker.top_left());
            }
        }
        self.refit_others();
        Ok(())
    }

    fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), Error> {
        self.edits.set(&mut self.grid, cell, tile)?;
        if let Some(copy) = &mut self.tee_grid {
            copy.set(cell, tile)?;
        }
        self.refit_others();
        if tile.shape() == Shape::Full {
            self.free_tees(cell);
        }
        Ok(())
    }

    /// Gives the platformers the current settings, and gets every box out of the walls.
    fn refit_others(&mut self) {
        let max_distance = PUSH_TILES * self.grid.layout().tile_size().length();
        for actor in &mut self.now.others {
            match &mut actor.character {
                Character::Platformer(platformer) => {
                    platformer.settings = self.now.settings.platformer;
                    platformer.push_out(&self.grid, max_distance);
                }
                Character::Walker(walker) if walker.collider == Collider::Box => {
                    walker.push_out(&self.grid, max_distance);
                }
                _ => {}
            }
        }
    }

    /// Pushes the tees that a new wall has caught out of it.
    fn free_tees(&mut self, wall: Cell) {
        let grid = self.tee_grid.as_ref().unwrap_or(&self.grid);
        let Ok(map) = grid.classic(classic::Rules::V06) else { return };
        for id in 0..self.now.inputs.len() {
            let Some(tee) = self.now.tees.get_mut(id) else { continue };
            let is_near =
                distance(tee.position, grid.layout().cell_bounds(wall).center) < 2.0 * TILE_SIZE;
            // A pixel more each way covers the classic rounding.
            let roomy = Aabb::new(tee.position, [tee::SIZE + 2.0; 2]);
            if is_near && map.test_box(tee.hitbox()) {
                tee.position += grid
                    .push_out(roomy, PUSH_TILES * TILE_SIZE, Filter::default())
                    .unwrap_or_default();
            }
        }
    }
}

/// Hands a DDNet world the commands for a player's keys and weapons. Keys wait for a tee.
fn command_player(world: &mut ddnet::World, command: Command) -> Result<(), Error> {
    if let Some(id) = command.id() {
        world.admit(id)?;
    }
    match command {
        Command::Input(id, input) => world.set_input(id, input)?,
        Command::FireKey(id, is_down) => world.set_fire_key(id, is_down)?,
        Command::Select(id, selection) => world.select(id, selection)?,
        Command::Give(id, weapon) => world.give(id, weapon),
        _ => {}
    }
    Ok(())
}
