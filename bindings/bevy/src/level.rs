//! Which level is played.

use std::sync::Arc;

use bevy::prelude::*;
use tilehit_levels::Level;

use crate::LevelAsset;

/// Insert it to play a level, change it to go to another, and remove it to stop.
#[derive(Clone, Debug, Resource)]
pub struct ActiveLevel(pub Handle<LevelAsset>);

/// The [`ActiveLevel`] once it has loaded. It changes when that is reloaded or edited.
#[derive(Debug, Resource)]
pub struct CurrentLevel {
    pub(crate) level: Arc<Level>,
    pub(crate) asset: AssetId<LevelAsset>,
    /// The editor reloads the files itself, and keeps its edits over them.
    pub(crate) is_in_editor: bool,
}

impl CurrentLevel {
    /// The level, whose `y` is down.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// For a game that changes tiles as it goes. A reload or an edit undoes that.
    pub fn level_mut(&mut self) -> &mut Level {
        Arc::make_mut(&mut self.level)
    }
}

pub(crate) fn follow_asset(
    mut commands: Commands,
    active: Option<Res<ActiveLevel>>,
    current: Option<Res<CurrentLevel>>,
    assets: Res<Assets<LevelAsset>>,
    mut events: MessageReader<AssetEvent<LevelAsset>>,
) {
    let wanted = active.map(|active| active.0.id());
    let is_about_it = |event: &&AssetEvent<_>| wanted.is_some_and(|id| event.is_modified(id));
    let is_reloaded = events.read().filter(is_about_it).count() > 0;
    let is_up_to_date = current.as_ref().is_some_and(|current| {
        Some(current.asset) == wanted && (current.is_in_editor || !is_reloaded)
    });
    match wanted.and_then(|id| Some((id, assets.get(id)?))) {
        _ if is_up_to_date => {}
        Some((asset, loaded)) => {
            let level = loaded.level.clone();
            commands.insert_resource(CurrentLevel { level, asset, is_in_editor: false });
        }
        None if current.is_some() => commands.remove_resource::<CurrentLevel>(),
        None => {}
    }
}
