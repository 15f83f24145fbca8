//! tilehit in Bevy. `examples/world.rs` is a whole game, and `docs/bevy.md` the manual.
//!
//! Everything here is in Bevy's coordinates: a unit is a pixel of the level, `y` is up, and the level
//! hangs down from its (0, 0). Speeds are in units a second. Only what comes from the other tilehit
//! crates, such as [`CurrentLevel::level`], has `y` down; [`to_world`] and [`to_level`] convert.

mod asset;
mod components;
mod coordinates;
mod entities;
mod hit;
mod level;
mod messages;
mod physics;
mod queries;
#[cfg(feature = "view")]
mod view;

pub use asset::{LevelAsset, LevelSettings};
use bevy::prelude::*;
pub use components::{Collider, Controls, Platformer, Velocity, Walker};
pub use coordinates::{to_level, to_world};
pub use entities::LevelEntity;
pub use hit::Hit;
pub use level::{ActiveLevel, CurrentLevel};
pub use messages::{Contact, Happening, Triggered};
pub use queries::Collision;
#[cfg(feature = "view")]
pub use tilehit_editor as editor;
#[cfg(all(feature = "view", not(target_family = "wasm")))]
pub use view::editor::{EditorPlugin, LevelEditor};
#[cfg(feature = "view")]
pub use view::{art::ArtPlugin, overlay::Overlay, overlay::OverlayPlugin};
pub use {tilehit, tilehit_characters as characters, tilehit_levels as levels};

/// Loads levels, and moves all that has a [`Collider`]. Add it after Bevy's `AssetPlugin`.
#[derive(Debug, Default)]
pub struct TilehitPlugin {
    is_top_down: bool,
}

impl TilehitPlugin {
    /// For a game that is seen from above, where nothing rides on what is under it.
    pub fn top_down() -> Self {
        Self { is_top_down: true }
    }
}

/// The systems in `FixedUpdate` that move things. Set [`Controls`] and [`Velocity`] before them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SystemSet)]
pub struct TilehitSystems;

impl Plugin for TilehitPlugin {
    fn build(&self, app: &mut App) {
        let has_level = resource_exists::<CurrentLevel>;
        let has_new_level = resource_exists_and_changed::<CurrentLevel>;
        let tick = (
            physics::take_changes,
            physics::leave_walls.run_if(has_new_level),
            physics::drive,
            physics::step_platformers,
            physics::step_others,
            physics::report,
        );
        app.init_asset::<LevelAsset>()
            .register_asset_loader(asset::LevelLoader)
            .insert_resource(physics::Physics::new(self.is_top_down))
            .add_message::<Contact>()
            .add_message::<Happening>()
            .add_message::<Triggered>()
            .add_observer(physics::remove_body)
            .add_systems(PreUpdate, (level::follow_asset, entities::follow_level).chain())
            .add_systems(FixedUpdate, tick.chain().run_if(has_level).in_set(TilehitSystems));
    }
}
