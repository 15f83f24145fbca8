//! The user's keys, weapons, tile edits and settings, as commands to the simulation.

use tilehit::{Cell, Tile};
use tilehit_characters::ddnet::{self, Selection};
use tilehit_characters::simulation::{Command, Setting};
use tilehit_characters::weapons::Weapon;
use tilehit_characters::{Error, Input};

use super::{Game, PLAYER};

impl Game {
    pub(super) fn hold_keys(&mut self, input: Input) {
        if input != self.keys.input {
            self.keys.input = input;
            self.apply_or_ignore(Command::Input(PLAYER, input));
        }
    }

    /// Fires along the aim, if the player is a tee.
    pub fn fire(&mut self, weapon: Weapon) {
        if !self.is_watching() {
            self.apply_or_ignore(Command::Fire(PLAYER, weapon));
        }
    }

    /// Under DDNet's rules, puts the fire key down or up.
    pub fn set_fire_key(&mut self, is_down: bool) {
        if !self.is_watching() && is_down != self.keys.is_fire_down {
            self.keys.is_fire_down = is_down;
            self.apply_or_ignore(Command::FireKey(PLAYER, is_down));
        }
    }

    /// Under DDNet's rules, asks for a weapon.
    pub fn select(&mut self, weapon: ddnet::Weapon) {
        self.apply_or_ignore(Command::Select(PLAYER, Selection::Wanted(Some(weapon))));
    }

    /// Under DDNet's rules, gives the tee a weapon.
    pub fn give(&mut self, weapon: ddnet::Weapon) {
        self.apply_or_ignore(Command::Give(PLAYER, weapon));
    }

    /// Changes a tile, and pushes the player out of it.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        self.apply_or_ignore(Command::SetTile(cell, tile));
    }

    /// Changes a setting.
    ///
    /// # Errors
    ///
    /// If the value is out of range.
    pub fn tune(&mut self, setting: Setting, value: f32) -> Result<(), Error> {
        self.apply(Command::Tune(setting, value))
    }

    /// Carries out a command before the coming tick, and logs it.
    pub(super) fn apply(&mut self, command: Command) -> Result<(), Error> {
        let coming_tick = self.simulation.tick() + 1;
        self.log.apply(&mut self.simulation, coming_tick, command)
    }

    /// Applies a command that is refused only far outside any level, or under rules that don't have
    /// it. In both cases it is right to do nothing.
    pub(super) fn apply_or_ignore(&mut self, command: Command) {
        _ = self.apply(command);
    }
}
