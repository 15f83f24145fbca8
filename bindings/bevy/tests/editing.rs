use std::fs;
use std::hash::Hash;
use std::path::Path;

use bevy::gizmos::GizmoPlugin;
use bevy::input::keyboard::Key;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use tilehit::Tile;
use tilehit_bevy::{CurrentLevel, EditorPlugin, LevelEditor};
use tilehit_editor::Tool;

use crate::support::{app, play, update_until};

fn editing(folder: &Path) -> App {
    let mut app = app(folder);
    app.init_resource::<ButtonInput<KeyCode>>().init_resource::<ButtonInput<MouseButton>>();
    app.add_plugins((WindowPlugin::default(), MeshPlugin, GizmoPlugin, EditorPlugin::default()));
    play(&mut app, "room.txt");
    app.init_resource::<ButtonInput<Key>>();
    press(&mut app, [KeyCode::F2]);
    app
}

fn press<K: Clone + Eq + Hash + Send + Sync + 'static>(
    app: &mut App,
    keys: impl IntoIterator<Item = K>,
) {
    keys.into_iter().for_each(|key| app.world_mut().resource_mut::<ButtonInput<K>>().press(key));
    app.update();
    app.world_mut().resource_mut::<ButtonInput<K>>().reset_all();
}

fn row(world: &World) -> [Tile; 3] {
    [0, 1, 2].map(|column| world.resource::<CurrentLevel>().level().grid.tile([column, 0]))
}

#[test]
fn an_edit_outlives_the_game_and_a_reload_and_is_saved_into_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.txt");
    fs::write(&path, "...\n###\n").unwrap();
    let mut app = editing(folder.path());
    press(&mut app, [Key::Tab]);
    let mut state = app.world_mut().resource_mut::<LevelEditor>();
    let editor = state.editor().unwrap();
    editor.drag([40.0, 10.0], Tool::Brush);
    editor.release().unwrap();
    app.update();
    assert_eq!(row(app.world()), [Tile::EMPTY, Tile::ONE_WAY, Tile::EMPTY]);
    drop(app);

    // The edits go with a project that is moved.
    let (old, folder) = (folder, tempfile::tempdir().unwrap());
    fs::rename(old.path(), folder.path()).unwrap();
    let path = folder.path().join("room.txt");
    let mut app = editing(folder.path());
    fs::write(&path, "#..\n###\n").unwrap();
    update_until(&mut app, |world| row(world)[0] == Tile::SOLID);
    assert_eq!(row(app.world()), [Tile::SOLID, Tile::ONE_WAY, Tile::EMPTY]);

    press(&mut app, [Key::Control, Key::Character("s".into())]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "#=.\n###\n");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "the backup is gone");
}
