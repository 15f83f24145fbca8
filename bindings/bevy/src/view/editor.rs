//! The editor's plugin: opening the active level, watching its files, and handing edits to the game.

use std::time::Duration;

use bevy::asset::io::AssetSourceId;
use bevy::asset::io::file::FileAssetReader;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use tilehit_editor::Editor;

pub use super::editor_state::LevelEditor;
use super::editor_state::OpenLevel;
use super::{editor_drawing, editor_input};
use crate::{CurrentLevel, LevelAsset};

/// How often the level's files are checked for changes.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Edits the active level while the game runs, and saves into its file. F2 turns it on and off.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct EditorPlugin;

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        let plugins = app.get_added_plugins::<AssetPlugin>();
        let folder = plugins.first().map_or("assets", |plugin| &plugin.file_path);
        let assets_folder = FileAssetReader::get_base_path().join(folder);
        let is_editing = |state: Res<LevelEditor>| state.is_editing;
        let while_editing =
            (editor_input::press_keys, editor_input::use_tool, editor_drawing::draw);
        let systems = (
            toggle_editing,
            follow_active_level,
            while_editing.chain().run_if(is_editing),
            poll_files.run_if(on_real_timer(POLL_INTERVAL)),
            hand_edits_to_game,
            update_backup,
        );
        app.insert_resource(LevelEditor::new(assets_folder)).add_systems(Update, systems.chain());
    }
}

fn toggle_editing(mut state: ResMut<LevelEditor>, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::F2) {
        state.is_editing = !state.is_editing;
    }
    if !state.is_editing
        && let Some(editor) = state.editor()
    {
        editor.cancel();
    }
}

/// Closes a level that is no longer the active one, and opens the active level when it is edited.
fn follow_active_level(
    mut state: ResMut<LevelEditor>,
    current: Option<Res<CurrentLevel>>,
    assets: Res<Assets<LevelAsset>>,
    server: Res<AssetServer>,
) {
    let active = current.map(|current| current.asset);
    if state.open.as_ref().is_some_and(|open| Some(open.asset) != active) {
        state.open = None;
    }
    if !state.is_editing || state.open.is_some() {
        return;
    }
    let Some(asset) = active else { return };
    let Some(loaded) = assets.get(asset) else { return };
    let opened = match server.get_path(asset) {
        Some(path) if *path.source() == AssetSourceId::Default => {
            let path = state.assets_folder.join(path.path());
            OpenLevel::new(&path, asset, loaded).map_err(|error| error.to_string())
        }
        _ => Err("only a level from the assets folder can be edited".to_owned()),
    };
    match opened {
        Ok(open) => {
            state.message.clear();
            if open.editor.has_unsaved_changes() {
                state.message = "Recovered unsaved edits. Undo discards them".to_owned();
            }
            state.open = Some(open);
        }
        Err(problem) => {
            state.is_editing = false;
            state.report_problem(problem);
        }
    }
}

fn poll_files(mut state: ResMut<LevelEditor>) {
    if let Some(Err(error)) = state.editor().map(Editor::poll) {
        state.report_problem(error);
    }
}

fn hand_edits_to_game(mut state: ResMut<LevelEditor>, current: Option<ResMut<CurrentLevel>>) {
    let (Some(editor), Some(mut current)) = (state.editor(), current) else { return };
    if !editor.take_changes().is_empty() || !current.is_in_editor {
        let mut level = editor.level().clone();
        level.grid = level.grid_with_surfaces();
        current.level = level.into();
        current.is_in_editor = true;
    }
}

fn update_backup(mut state: ResMut<LevelEditor>) {
    let Some(open) = &mut state.open else { return };
    if let Err(error) = open.autosave.update(&open.editor) {
        state.report_problem(format!("The edits have no backup, so save them soon: {error}"));
    }
}
