//! Running the game, and changing its character or its rules.

use tilehit::Vec2;
use tilehit_characters::simulation::{Character, Kind, Rules};
use tilehit_characters::{Input, ddnet};

use super::Session;
use crate::game::{self, Game};

impl Session {
    /// Lets time pass. Returns whether a tick ran, and so used the input.
    pub fn advance(&mut self, seconds: f32, input: Input) -> bool {
        self.apply_edits();
        let has_ticked = self.game.advance(seconds, input);

        // The world must hold still under the tools, even if the player falls. So while editing,
        // the camera follows only a player who is being steered.
        let is_steered = input.direction != 0 || input.vertical != 0;
        if !self.is_editing || (is_steered && !self.editor.is_drawing()) {
            let player = self.game.center() + self.game.smoothing();
            self.camera.follow(player, self.level().grid.layout().bounds(), seconds);
        }
        has_ticked
    }

    /// The kind of character that the player is.
    pub fn player_kind(&self) -> Kind {
        self.game.player().character.kind()
    }

    /// The player, if the player is a tee under DDNet's rules.
    pub fn ddnet_tee(&self) -> Option<ddnet::Tee> {
        match self.game.player().character {
            Character::DdnetTee(tee) => Some(tee),
            _ => None,
        }
    }

    /// Switches to another character, where the player is.
    pub fn play_as(&mut self, kind: Kind) {
        self.game.place(kind, self.game.center());
    }

    /// Starts the game anew, with a tee that has these rules.
    pub fn play_under(&mut self, rules: Rules) {
        self.restart_game(rules);
        self.play_as(Kind::Tee);
    }

    /// The aim from the player to a world position, in the tees' units.
    pub fn aim_at(&self, point: Vec2) -> [i32; 2] {
        let simulation = self.game.simulation();
        let aim = simulation.level_to_tee(point) - simulation.level_to_tee(self.game.center());
        [aim.x as i32, aim.y as i32]
    }

    /// Starts the game anew in the editor's level, with the same character in the same place.
    pub(super) fn restart_game(&mut self, rules: Rules) {
        let level = self.editor.level();
        let old = &self.game;
        match Game::new(level, rules, self.player_kind(), old.center(), &old.changed_settings()) {
            Ok(mut game) => {
                game.paused = old.paused;
                game.spawn = game::spawn_point(level);
                self.game = game;
            }
            Err(error) => self.report_problem(error),
        }
    }
}
