//! Handing Bevy's keys and mouse buttons to the editor, which knows what they mean.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tilehit_editor::{Action, Editor, Shortcut, Tool};

use super::View;
use super::editor_state::LevelEditor;

pub(super) fn press_keys(
    mut state: ResMut<LevelEditor>,
    keys: Res<ButtonInput<Key>>,
    window: Single<&Window, With<PrimaryWindow>>,
    view: View,
) {
    let control = keys.any_pressed([Key::Control, Key::Super]);
    let shift = keys.pressed(Key::Shift);
    let pointer = view.pointer(&window);
    for key in keys.get_just_pressed().filter_map(editor_key) {
        match state.with_editor(|editor| editor.press(Shortcut { key, control, shift }, pointer)) {
            Some(Ok(Some(Action::Save))) => {
                let warnings = state.editor().map(|it| it.warnings_of_last_save().join("; "));
                match warnings.filter(|warnings| !warnings.is_empty()) {
                    Some(warnings) => state.report_problem(format_args!("Saved, but {warnings}")),
                    None => state.message = "Saved".to_owned(),
                }
            }
            Some(Ok(Some(_))) => show_any_notice(&mut state),
            Some(Err(error)) => state.report_problem(error),
            Some(Ok(None)) | None => {}
        }
    }
}

fn show_any_notice(state: &mut LevelEditor) {
    match state.with_editor(Editor::take_notice).flatten() {
        Some(notice) => state.report_problem(format_args!("Left as it was: {notice}")),
        None => state.message.clear(),
    }
}

fn editor_key(key: &Key) -> Option<tilehit_editor::Key> {
    match key {
        Key::Delete => Some(tilehit_editor::Key::Delete),
        Key::Backspace => Some(tilehit_editor::Key::Backspace),
        Key::Escape => Some(tilehit_editor::Key::Escape),
        Key::Tab => Some(tilehit_editor::Key::Tab),
        Key::Character(text) => text.parse().ok().map(tilehit_editor::Key::Letter),
        _ => None,
    }
}

/// The left button uses the tool in hand, and the right button erases.
pub(super) fn use_tool(
    mut state: ResMut<LevelEditor>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    view: View,
) {
    // A quick click is over by the time that a frame sees it.
    let is_down = |button| buttons.pressed(button) || buttons.just_pressed(button);
    if let Some(pointer) = view.pointer(&window) {
        if is_down(MouseButton::Left) {
            state.with_editor(|editor| editor.drag(pointer, editor.tool));
        } else if is_down(MouseButton::Right) {
            state.with_editor(|editor| editor.drag(pointer, Tool::Eraser));
        }
    }
    if buttons.any_just_released([MouseButton::Left, MouseButton::Right]) {
        match state.with_editor(Editor::release) {
            Some(Ok(())) => show_any_notice(&mut state),
            Some(Err(error)) => state.report_problem(error),
            None => {}
        }
    }
}
