//! A game with no window, whose every update is one tick.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tilehit_bevy::{ActiveLevel, CurrentLevel, TilehitPlugin};

pub fn app(assets: &Path) -> App {
    let file_path = assets.to_str().unwrap().to_owned();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin { file_path, ..default() }))
        .add_plugins(TilehitPlugin::default())
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

pub fn play(app: &mut App, name: &'static str) {
    let handle = app.world().resource::<AssetServer>().load(name);
    app.insert_resource(ActiveLevel(handle));
    update_until(app, |world| world.contains_resource::<CurrentLevel>());
}

/// Files are read and watched on other threads.
#[track_caller]
pub fn update_until(app: &mut App, mut is_done: impl FnMut(&mut World) -> bool) {
    let start = Instant::now();
    while !is_done(app.world_mut()) {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
        app.update();
    }
}

pub fn place(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<Transform>(entity).unwrap().translation.xy()
}
