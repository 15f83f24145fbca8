//! What the editor draws over the game: its marks, and three lines of text in the corner.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tilehit_editor::{Action, Editor, Keep, Paint, Shortcut, Tool, overlay};
use tilehit_levels::internal::printable;

use super::View;
use super::editor_state::LevelEditor;
use super::overlay::{TEXT_HEIGHT, draw_marks};
use crate::to_world;

pub(super) fn draw(
    mut gizmos: Gizmos,
    view: View,
    state: Res<LevelEditor>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    let (Some(open), Some(area), Some(pixel)) = (&state.open, view.area(), view.pixel()) else {
        return;
    };
    let editor = &open.editor;
    let mut marks = overlay::collision(editor.level(), area);
    marks.extend(overlay::entities(editor.level(), area));
    marks.extend(overlay::tools(editor, state.tool, view.pointer(&window)));
    draw_marks(&mut gizmos, marks, pixel);

    let unsaved = if editor.has_unsaved_changes() { " - unsaved" } else { "" };
    let status = format!("{}: {}{unsaved}", state.tool.name(), name_of_paint(editor));
    let message = if editor.has_conflict() { conflict_help() } else { state.message.clone() };
    let text = [status, key_help(), message].join("\n");
    let corner = to_world(area.min()) + Vec2::new(1.0, -1.0) * TEXT_HEIGHT * pixel;
    gizmos.text_2d(corner, &text, TEXT_HEIGHT * pixel, Vec2::new(-0.5, 0.5), Color::WHITE);
}

fn name_of_paint(editor: &Editor) -> String {
    match &editor.paint {
        Paint::Collision(tile) => tile.to_string(),
        Paint::Art(index, _) => match editor.level().layers.get(*index) {
            Some(layer) => format!("art in {}", printable(&layer.name)),
            None => "art".to_owned(),
        },
        Paint::Entity(entity) => printable(&entity.name),
        _ => "DDNet's tiles".to_owned(),
    }
}

fn key_help() -> String {
    let tool_keys: Vec<_> =
        Tool::ALL.iter().map(|&tool| key_of(Action::ChooseTool(tool))).collect();
    let mut help = format!("{}: tools", tool_keys.join(" "));
    for action in [Action::NextPaint, Action::Undo, Action::Copy, Action::Paste, Action::Save] {
        help += &format!("  {}: {}", key_of(action), action.name().to_lowercase());
    }
    help
}

fn conflict_help() -> String {
    let mine = key_of(Action::Resolve(Keep::Mine));
    let theirs = key_of(Action::Resolve(Keep::Theirs));
    format!(
        "The file has changed where you edited it. {mine} keeps your edits there, and {theirs} \
         takes the file's"
    )
}

fn key_of(action: Action) -> String {
    Shortcut::of(action).map(|shortcut| shortcut.to_string()).unwrap_or_default()
}
