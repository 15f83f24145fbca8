//! The editor's keys and buttons. Those that the window has too are the same.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tilehit::Tile;
use tilehit_editor::{Editor, Flip, Keep, Paint, Tool};
use tilehit_levels::{ArtTile, LADDER, files};

use super::View;
use super::editor::LevelEditor;

pub(super) const HELP: &str =
    "Tab: paint  B T G X I Q O L: tools  Ctrl with Z Y C V S: undo, redo, copy, paste, save";
pub(super) const CONFLICT: &str =
    "The file has changed where you edited it. Ctrl+M keeps mine there, and Ctrl+T theirs";

const TOOLS: [(&str, Tool); 8] = [
    ("b", Tool::Brush),
    ("t", Tool::Rectangle),
    ("g", Tool::Fill),
    ("x", Tool::Eraser),
    ("i", Tool::Picker),
    ("q", Tool::Select),
    ("o", Tool::Outline),
    ("l", Tool::Path),
];

/// Keys count by what is printed on them, wherever a layout has them.
pub(super) fn press_keys(
    mut state: ResMut<LevelEditor>,
    keys: Res<ButtonInput<Key>>,
    window: Single<&Window, With<PrimaryWindow>>,
    view: View,
) {
    let has_control = keys.any_pressed([Key::Control, Key::Super]);
    let pointer = window.cursor_position().and_then(|place| view.under(place));
    for key in keys.get_just_pressed() {
        let Some(editor) = state.editor() else { return };
        match key {
            Key::Delete => editor.delete(),
            Key::Escape => editor.cancel(),
            Key::Tab => editor.paint = next_paint(editor),
            Key::Character(letter) => press_letter(&mut state, has_control, letter, pointer),
            _ => {}
        }
    }
}

fn press_letter(
    state: &mut LevelEditor,
    has_control: bool,
    letter: &str,
    pointer: Option<tilehit::Vec2>,
) {
    let Some(editor) = state.editor() else { return };
    match (has_control, &*letter.to_lowercase()) {
        (true, "z") => editor.undo(),
        (true, "y") => editor.redo(),
        (true, "c") => editor.copy(),
        (true, "x") => {
            editor.copy();
            editor.delete();
        }
        (true, "v") => pointer.into_iter().for_each(|point| editor.paste(point)),
        (true, "s") => {
            let saved = editor.save();
            state.report(saved.map(|_| "Saved"));
        }
        (true, letter @ ("m" | "t")) if editor.has_conflict() => {
            let resolved = editor.resolve(if letter == "m" { Keep::Mine } else { Keep::Theirs });
            state.report(resolved.map(|_| ""));
        }
        (true, _) => {}
        (false, "h") => editor.flip(Flip::Horizontal),
        (false, "v") => editor.flip(Flip::Vertical),
        (false, letter) => {
            let tool = TOOLS.iter().find(|(known, _)| *known == letter);
            state.tool = tool.map_or(state.tool, |&(_, tool)| tool);
        }
    }
}

pub(super) fn point(
    mut state: ResMut<LevelEditor>,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    view: View,
) {
    // A quick click is over by the time that a frame sees it.
    let is_down = |button| buttons.pressed(button) || buttons.just_pressed(button);
    let tool = match (is_down(MouseButton::Left), is_down(MouseButton::Right)) {
        (true, _) => Some(state.tool),
        (_, true) => Some(Tool::Eraser),
        _ => None,
    };
    let pointer = window.cursor_position().and_then(|place| view.under(place));
    let Some(editor) = state.editor() else { return };
    if let Some((point, tool)) = pointer.zip(tool) {
        editor.drag(point, tool);
    }
    if buttons.any_just_released([MouseButton::Left, MouseButton::Right]) {
        let released = editor.release();
        state.report(released.map(|()| ""));
    }
}

/// The kinds of collision, the layers of art, and the entities, round and round. The picker then
/// chooses a layer's tile.
fn next_paint(editor: &Editor) -> Paint {
    let kinds = [Tile::SOLID, Tile::ONE_WAY, Tile::DEATH, Tile::EMPTY.with_tags(LADDER)];
    let first_tile = |layer: usize| {
        let painted = editor.level().layers[layer].painted().next();
        Paint::Art(layer, painted.map_or(ArtTile::NONE, |(_, tile)| tile).into())
    };
    let mut paints: Vec<_> = kinds.map(Paint::Collision).into();
    paints.extend(editor.art_layers().map(first_tile));
    paints.extend(editor.entity_palette().into_iter().map(|entity| Paint::Entity(entity.into())));
    let place = paints.iter().position(|paint| match (paint, &editor.paint) {
        (Paint::Art(layer, _), Paint::Art(chosen, _)) => layer == chosen,
        _ => *paint == editor.paint,
    });
    paints.swap_remove(place.map_or(0, |place| (place + 1) % paints.len()))
}

pub(super) fn name_of_paint(editor: &Editor) -> String {
    files::printable(&match &editor.paint {
        Paint::Collision(tile) => tile.to_string(),
        Paint::Art(layer, _) => {
            format!("art in {}", editor.level().layers.get(*layer).map_or("", |it| &it.name))
        }
        Paint::Entity(entity) => entity.name.clone(),
        _ => "DDNet's tiles".to_owned(),
    })
}
