//! The saved form of the platformers' and walkers' settings.

use serde::{Deserialize, Serialize};
use tilehit::Vec2;

use crate::platformer;
use crate::simulation::settings::Settings;
use crate::walker::{self, Collider, Response};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSettings<P = platformer::Settings> {
    platformer: P,
    walker_speed: f32,
    is_top_down: bool,
    collider: Collider,
    response: Response,
    walker_size: Vec2,
    walker_offset: Vec2,
    corner_rounding: f32,
}

impl From<Settings> for SavedSettings {
    fn from(Settings { platformer, walker }: Settings) -> Self {
        Self {
            platformer,
            walker_speed: walker.speed,
            is_top_down: walker.is_top_down,
            collider: walker.collider,
            response: walker.response,
            walker_size: walker.size,
            walker_offset: walker.offset,
            corner_rounding: walker.corner_rounding,
        }
    }
}

impl<P: Into<platformer::Settings>> From<SavedSettings<P>> for Settings {
    fn from(saved: SavedSettings<P>) -> Self {
        let walker = walker::Settings {
            speed: saved.walker_speed,
            is_top_down: saved.is_top_down,
            collider: saved.collider,
            response: saved.response,
            size: saved.walker_size,
            offset: saved.walker_offset,
            corner_rounding: saved.corner_rounding,
        };
        Self { platformer: saved.platformer.into(), walker }
    }
}
