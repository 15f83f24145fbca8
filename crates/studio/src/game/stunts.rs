//! The moves that a game would give a platformer, for trying them by a key.

use tilehit::Vec2;
use tilehit_characters::simulation::{Character, Command};

use super::{Game, PLAYER};

const DASH_TICKS: u32 = 10;
const STUN_TICKS: u32 = 20;

/// A move that the user can give the platformer. Its speed follows from the platformer's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stunt {
    /// A dash along the keys that are held, or to the right.
    Dash,
    /// A hit from the front.
    Knock,
    /// A spring under the feet.
    Spring,
    /// A gust of wind from the front.
    Gust,
}

impl Game {
    /// Gives the player a move, if it is a platformer.
    pub fn perform(&mut self, stunt: Stunt) {
        let Character::Platformer(platformer) = self.player().character else { return };
        if self.is_watching() {
            return;
        }
        let (run, jump) = (platformer.settings.run_speed, platformer.settings.jump_speed);
        let keys = self.keys.input;
        let ahead = if keys.direction < 0 { -1.0 } else { 1.0 };
        self.apply_or_ignore(match stunt {
            Stunt::Dash => {
                let held = Vec2::new(keys.direction.signum() as f32, keys.vertical.signum() as f32);
                let way = if held == Vec2::ZERO { Vec2::new(ahead, 0.0) } else { held };
                Command::Dash(PLAYER, way * (2.5 * run / way.length()), DASH_TICKS)
            }
            Stunt::Knock => {
                Command::Knock(PLAYER, Vec2::new(-ahead * run, -0.6 * jump), STUN_TICKS)
            }
            Stunt::Spring => Command::Launch(PLAYER, Vec2::new(0.0, -1.5 * jump)),
            Stunt::Gust => Command::Push(PLAYER, Vec2::new(-ahead * 2.0 * run, 0.0)),
        });
    }
}
