//! The editor inside the game: its life, its files, and what it draws.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::asset::io::AssetSourceId;
use bevy::asset::io::file::FileAssetReader;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy::window::PrimaryWindow;
use tilehit_editor::{Backup, Editor, Tool, overlay};
use tilehit_levels::files;

use super::overlay::{TEXT_HEIGHT, draw_marks};
use super::{View, editor_keys};
use crate::{CurrentLevel, LevelAsset, to_world};

/// How often the files are looked at.
const TENDING: Duration = Duration::from_millis(200);

/// Edits the active level while the game runs, and saves into its file. F2 turns it on and off.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct EditorPlugin;

/// The editor, for a game that has controls of its own for it.
#[derive(Debug, Resource)]
pub struct LevelEditor {
    /// The pointer and the keys edit. A game will want to ignore them meanwhile.
    pub is_editing: bool,
    /// What the left button does.
    pub tool: Tool,
    pub(super) message: String,
    assets: PathBuf,
    open: Option<Open>,
}

#[derive(Debug)]
struct Open {
    editor: Editor,
    asset: AssetId<LevelAsset>,
    /// Unsaved edits wait there, beside the level.
    backup: PathBuf,
    is_backup_behind: bool,
}

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        let plugins = app.get_added_plugins::<AssetPlugin>();
        let folder = plugins.first().map_or("assets", |plugin| &plugin.file_path);
        let assets = FileAssetReader::get_base_path().join(folder);
        let is_editing = |state: Res<LevelEditor>| state.is_editing;
        let systems = (
            follow_level,
            (editor_keys::press_keys, editor_keys::point, draw).chain().run_if(is_editing),
            poll.run_if(on_real_timer(TENDING)),
            hand_over_changes,
        );
        let (tool, message) = default();
        app.insert_resource(LevelEditor { is_editing: false, tool, message, assets, open: None })
            .add_systems(Update, systems.chain());
    }
}

impl LevelEditor {
    /// `None` until the active level is first edited.
    pub fn editor(&mut self) -> Option<&mut Editor> {
        self.open.as_mut().map(|open| &mut open.editor)
    }

    pub(super) fn report(&mut self, result: Result<&str, impl ToString>) {
        self.message = result.map(str::to_owned).unwrap_or_else(|error| {
            error!("{}", error.to_string());
            error.to_string()
        });
    }
}

impl Open {
    fn new(path: &Path, asset: AssetId<LevelAsset>, loaded: &LevelAsset) -> Result<Self, String> {
        let backup = backup_beside(path, &loaded.options);
        let editor = match files::read(&backup) {
            Ok(bytes) => {
                Backup::from_bytes(&bytes).and_then(|it| it.recover_at(path)).map_err(|error| {
                    format!(
                        "{error}. To edit without the unsaved edits, remove {}",
                        backup.display()
                    )
                })?
            }
            Err(_) => Editor::open(path, &loaded.options).map_err(|error| error.to_string())?,
        };
        Ok(Self { editor, asset, backup, is_backup_behind: false })
    }

    fn renew_backup(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        if self.editor.has_unsaved_changes() {
            if std::mem::take(&mut self.is_backup_behind) {
                files::write(&self.backup, &self.editor.backup().to_bytes()?)?;
            }
        } else if self.backup.exists() {
            std::fs::remove_file(&self.backup)?;
        }
        Ok(())
    }
}

/// Each level of a project has its own.
fn backup_beside(path: &Path, options: &tilehit_levels::Options) -> PathBuf {
    let level = options.level.as_ref().map(|name| name.replace(['/', '\\', ':'], "-"));
    let parts = [level.as_deref(), options.stitch.then_some("world"), Some("unsaved")];
    parts.into_iter().flatten().fold(path.to_owned(), |path, part| path.with_added_extension(part))
}

fn follow_level(
    mut state: ResMut<LevelEditor>,
    keys: Res<ButtonInput<KeyCode>>,
    current: Option<Res<CurrentLevel>>,
    assets: Res<Assets<LevelAsset>>,
    server: Res<AssetServer>,
) {
    state.is_editing ^= keys.just_pressed(KeyCode::F2);
    let asset = current.map(|current| current.asset);
    if let Some(mut open) = state.open.take_if(|open| Some(open.asset) != asset) {
        open.renew_backup().unwrap_or_else(|error| error!("the edits have no backup: {error}"));
    }
    if !state.is_editing {
        state.editor().into_iter().for_each(Editor::cancel);
        return;
    }
    let loaded = asset.and_then(|asset| Some((asset, assets.get(asset)?)));
    let Some((asset, loaded)) = loaded.filter(|_| state.open.is_none()) else { return };
    let opened = match server.get_path(asset).filter(|it| *it.source() == AssetSourceId::Default) {
        Some(path) => Open::new(&state.assets.join(path.path()), asset, loaded),
        None => Err("only a level from the assets folder can be edited".to_owned()),
    };
    state.is_editing = opened.is_ok();
    let is_recovered = |open: &Open| open.editor.has_unsaved_changes();
    state.report(opened.as_ref().map(|open| match is_recovered(open) {
        true => "Recovered unsaved edits. Ctrl+Z discards them",
        false => "",
    }));
    state.open = opened.ok();
}

fn poll(mut state: ResMut<LevelEditor>) {
    if let Some(Err(error)) = state.editor().map(Editor::poll) {
        state.report(Err(error));
    }
}

fn hand_over_changes(mut state: ResMut<LevelEditor>, current: Option<ResMut<CurrentLevel>>) {
    let (Some(open), Some(mut current)) = (&mut state.open, current) else { return };
    if !open.editor.take_changes().is_empty() || !current.is_in_editor {
        current.level = open.editor.level().clone().into();
        current.is_in_editor = true;
        open.is_backup_behind = true;
    }
    if !open.editor.is_drawing()
        && let Err(error) = open.renew_backup()
    {
        state.report(Err(format!("The edits have no backup, so save them soon: {error}")));
    }
}

fn draw(
    mut gizmos: Gizmos,
    view: View,
    state: Res<LevelEditor>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    let (Some(open), Some(area), Some(pixel)) = (&state.open, view.area(), view.pixel()) else {
        return;
    };
    let (editor, level) = (&open.editor, open.editor.level());
    let pointer = window.cursor_position().and_then(|place| view.under(place));
    let marks = [
        overlay::collision(level, area),
        overlay::entities(level, area),
        overlay::tools(editor, state.tool, pointer),
    ];
    draw_marks(&mut gizmos, marks.into_iter().flatten(), pixel);

    let unsaved = if editor.has_unsaved_changes() { " - unsaved" } else { "" };
    let message = if editor.has_conflict() { editor_keys::CONFLICT } else { &state.message };
    let paint = editor_keys::name_of_paint(editor);
    let text = format!("{:?}: {paint}{unsaved}\n{}\n{}", state.tool, editor_keys::HELP, message);
    let corner = to_world(area.min()) + Vec2::new(1.0, -1.0) * TEXT_HEIGHT * pixel;
    gizmos.text_2d(corner, &text, TEXT_HEIGHT * pixel, Vec2::new(-0.5, 0.5), Color::WHITE);
}
