//! Arrows and Space move. F1 shows the overlay, and F2 the editor.

use bevy::prelude::*;
use tilehit_bevy::{ActiveLevel, Controls, LevelEntity, LevelSettings, Platformer};
use tilehit_bevy::{ArtPlugin, EditorPlugin, OverlayPlugin, TilehitPlugin};

fn main() {
    let assets = AssetPlugin { file_path: "../../examples/keep/assets".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), TilehitPlugin::default()))
        .add_plugins((ArtPlugin::default(), OverlayPlugin::default(), EditorPlugin::default()))
        .add_systems(Startup, load)
        .add_systems(Update, (make_player, steer))
        .run();
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    let world = assets.load_builder().with_settings(LevelSettings::whole_world);
    commands.insert_resource(ActiveLevel(world.load("keep.ldtk")));
}

fn make_player(mut commands: Commands, new: Query<(Entity, &LevelEntity), Added<LevelEntity>>) {
    for (player, _) in new.iter().filter(|(_, entity)| entity.kind.is_spawn()) {
        let sprite = Sprite::from_color(Color::WHITE, Vec2::new(12.0, 14.0));
        let camera = (Camera2d, Transform::from_scale(Vec3::new(0.4, 0.4, 1.0)));
        commands.entity(player).insert((Platformer::agile(16.0), sprite, children![camera]));
    }
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut Controls>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    controls.stick.x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    controls.stick.y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    controls.jump = keys.pressed(KeyCode::Space);
}
