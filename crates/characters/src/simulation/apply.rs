//! What each command does to a simulation.

use tilehit::classic::TILE_SIZE;
use tilehit::{Aabb, Cell, Filter, Shape, Tile, Vec2};

use super::Simulation;
use super::actor::{Actor, Character, Kind};
use super::command::Command;
use super::settings::{Setting, Target};
use super::tees::Tees;
use crate::geometry::distance;
use crate::platformer::Platformer;
use crate::tee::{self, Tee};
use crate::walker::Collider;
use crate::weapons::{Shot, Weapon};
use crate::{Error, Input, Report, ddnet};

/// How far a character may be pushed to get it out of a wall, in tiles.
const PUSH_TILES: f32 = 8.0;

impl Simulation {
    /// Carries out a command. A command about a character that isn't there does nothing, except
    /// that keys are kept for the next character with that id.
    ///
    /// # Errors
    ///
    /// If an id, a position, a cell or a value is out of range, or the [rules](Self::rules) don't
    /// have that command. Nothing changes then.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        command.check(self.rules())?;
        if let Some(id) = command.id() {
            if id >= self.now.inputs.len() {
                self.now.inputs.resize(id + 1, Input::default());
            }
            if let Tees::Ddnet(world) = &mut self.now.tees {
                command_ddnet_player(world, id, command)?;
            }
        }
        match command {
            Command::Spawn { id, kind, position } => self.spawn(id, kind, position)?,
            Command::Remove(id) => self.remove(id),
            Command::Input(id, input) => self.now.inputs[id] = input,
            Command::Fire(id, weapon) => self.fire(id, weapon),
            Command::Tune(setting, value) => self.tune(setting, value)?,
            Command::SetTile(cell, tile) => self.set_tile(cell, tile)?,
            Command::AddPlatform(platform, period) => {
                self.now.props.add_platform(platform, period)?;
            }
            Command::PutBody(number, prop) => self.now.props.put(number, prop)?,
            Command::RemoveBody(number) => self.now.props.remove(number),
            // Only DDNet has these, and its world has carried them out above.
            Command::FireKey(..) | Command::Select(..) | Command::Give(..) => {}
            Command::Launch(id, _)
            | Command::Knock(id, ..)
            | Command::Dash(id, ..)
            | Command::Push(id, _) => self.move_platformer(id, command)?,
        }
        Ok(())
    }

    /// Carries out a command that only a platformer has. Other characters ignore it.
    fn move_platformer(&mut self, id: usize, command: Command) -> Result<(), Error> {
        let actor = self.now.others.iter_mut().find(|actor| actor.id == id);
        let Some(Actor { character: Character::Platformer(platformer), .. }) = actor else {
            return Ok(());
        };
        match command {
            Command::Launch(_, velocity) => platformer.launch(velocity),
            Command::Knock(_, velocity, ticks) => platformer.knock(velocity, ticks)?,
            Command::Dash(_, velocity, ticks) => platformer.dash(velocity, ticks)?,
            // Pushes that add up to more than the limit are left out, so that a replay plays on.
            Command::Push(_, velocity) => _ = platformer.push(velocity),
            _ => {}
        }
        Ok(())
    }

    fn spawn(&mut self, id: usize, kind: Kind, position: Vec2) -> Result<(), Error> {
        self.remove(id);
        let character = match kind {
            Kind::Tee => return self.spawn_tee(id, position),
            // The tile size doesn't matter: `refit_others` replaces the settings.
            Kind::Platformer => Character::Platformer(Platformer::new(position, [1.0; 2])),
            Kind::Walker => Character::Walker(self.now.settings.walker.walker(position)),
        };
        let actor = Actor { id, character, velocity: Vec2::ZERO, report: Report::default() };
        self.now.others.push(actor);
        self.refit_others();
        Ok(())
    }

    fn spawn_tee(&mut self, id: usize, position: Vec2) -> Result<(), Error> {
        match (&mut self.now.tees, &self.ddnet_map) {
            (Tees::Teeworlds(world), _) => world.insert(id, Tee::new(position)),
            (Tees::Ddnet(world), Some(map)) => world.spawn(map, id, position),
            (Tees::Ddnet(_), None) => unreachable!("DDNet's tees always come with their map"),
        }
    }

    fn remove(&mut self, id: usize) {
        self.now.tees.remove(id);
        self.now.props.remove_character(id);
        self.now.others.retain(|actor| actor.id != id);
    }

    /// Fires one of Teeworlds' weapons along a tee's aim.
    fn fire(&mut self, id: usize, weapon: Weapon) {
        let Tees::Teeworlds(world) = &self.now.tees else { return };
        let Some(tee) = world.get(id) else { return };
        let direction = self.now.inputs[id].aim_direction();
        let barrel_length = if weapon == Weapon::Laser { 0.0 } else { tee::SIZE * 0.75 };
        let start = tee.position + direction * barrel_length;
        self.now.shots.push(Shot::new(weapon, start, direction, world.tuning()));
    }

    fn tune(&mut self, setting: Setting, value: f32) -> Result<(), Error> {
        let now = &mut self.now;
        match setting.target() {
            Target::Tee(tune) => {
                if let Tees::Teeworlds(world) = &mut now.tees {
                    world.tuning_mut().set(tune, value)?;
                }
            }
            Target::Platformer(setting) => now.settings.platformer.set_value(setting, value),
            Target::Walker(setting) => {
                now.settings.walker.set_value(setting, value);
                for actor in &mut now.others {
                    if let Character::Walker(walker) = &mut actor.character {
                        *walker = now.settings.walker.walker(walker.top_left());
                    }
                }
            }
        }
        self.refit_others();
        Ok(())
    }

    fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), Error> {
        self.edits.set(&mut self.grid, cell, tile)?;
        if let Some(scaled_grid) = &mut self.scaled_grid {
            scaled_grid.set(cell, tile)?;
        }
        self.refit_others();
        if tile.shape() == Shape::Full {
            self.push_tees_out_of(cell);
        }
        Ok(())
    }

    /// Gives the platformers the current settings, and pushes platformers and walkers out of walls.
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

    /// Frees the tees that a new wall has caught. Under DDNet's rules no tile can change.
    fn push_tees_out_of(&mut self, wall: Cell) {
        let Tees::Teeworlds(world) = &mut self.now.tees else { return };
        let grid = self.scaled_grid.as_ref().unwrap_or(&self.grid);
        let Ok(map) = grid.classic(world.rules()) else { return };
        let wall_center = grid.layout().cell_bounds(wall).center;
        for id in 0..self.now.inputs.len() {
            let Some(tee) = world.get_mut(id) else { continue };
            let is_near = distance(tee.position, wall_center) < 2.0 * TILE_SIZE;
            if is_near && map.test_box(tee.hitbox()) {
                // One more pixel on each side keeps the tee clear after the classic rounding.
                let padded = Aabb::new(tee.position, [tee::SIZE + 2.0; 2]);
                let push = grid.push_out(padded, PUSH_TILES * TILE_SIZE, Filter::default());
                tee.position += push.unwrap_or_default();
            }
        }
    }
}

/// Hands a DDNet world the commands for a player's keys and weapons. The player is added if it is
/// new, so that its keys are kept until it has a tee.
fn command_ddnet_player(
    world: &mut ddnet::World,
    id: usize,
    command: Command,
) -> Result<(), Error> {
    world.admit(id)?;
    match command {
        Command::Input(_, input) => world.set_input(id, input)?,
        Command::FireKey(_, is_down) => world.set_fire_key(id, is_down)?,
        Command::Select(_, selection) => world.select(id, selection)?,
        Command::Give(_, weapon) => world.give(id, weapon),
        _ => {}
    }
    Ok(())
}
