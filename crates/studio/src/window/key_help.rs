//! The two lines at the foot of the canvas that say what the keys and the mouse do.

use tilehit_characters::simulation::Kind;
use tilehit_editor::{Action, Flip, Shortcut, Tool};

use crate::session::Session;

const SEPARATOR: &str = "  ·  ";

pub(super) fn key_help(session: &Session) -> String {
    let lines = if session.is_editing {
        [tool_help(session.editor.tool), editing_help()]
    } else {
        [character_help(session.player_kind()), playing_help()]
    };
    lines.join("\n")
}

fn tool_help(tool: Tool) -> String {
    let flips = [Action::Flip(Flip::Horizontal), Action::Flip(Flip::Vertical)];
    let flip_keys = flips.map(key_of).join(", ");
    match tool {
        Tool::Brush => {
            let flip = format!("{flip_keys}: flip the brush");
            ["Left mouse: paint", "Right mouse: erase", &flip].join(SEPARATOR)
        }
        Tool::Rectangle => ["Drag: paint a rectangle", "Right mouse: erase"].join(SEPARATOR),
        Tool::Fill => ["Click: fill", "Right mouse: erase"].join(SEPARATOR),
        Tool::Eraser => "Drag: erase the chosen sort of paint".to_owned(),
        Tool::Picker => ["Click: take the paint", "Drag over art: take a brush"].join(SEPARATOR),
        Tool::Select => {
            let clipboard = [Action::Copy, Action::Cut, Action::Paste].map(hint).join(SEPARATOR);
            let flip = format!("{flip_keys}: flip");
            ["Drag: select or move", &clipboard, &flip, &key_of(Action::Delete)].join(SEPARATOR)
        }
        Tool::Outline => {
            let cancel = hint(Action::Cancel);
            ["Click: a corner", "On the first: close", "On the last: a line", &cancel]
                .join(SEPARATOR)
        }
        Tool::Path => "Click: add or remove a stop of the selected entity".to_owned(),
        _ => String::new(),
    }
}

fn editing_help() -> String {
    let [undo, save] = [Action::Undo, Action::Save].map(hint);
    ["Arrows or Alt+drag: pan", "Wheel: zoom", &undo, &save, "E: play"].join(SEPARATOR)
}

fn character_help(kind: Kind) -> String {
    let moves: &[&str] = match kind {
        Kind::Tee => {
            &["A/D: run", "Space: jump", "Right mouse: hook", "Left mouse: fire", "Digits: weapon"]
        }
        Kind::Platformer => &[
            "A/D: run",
            "Space: jump",
            "W/S: climb or drop",
            "J: dash",
            "K: knock",
            "U: spring",
            "N: gust",
        ],
        _ => &["WASD: walk"],
    };
    [moves, &["E: edit"]].concat().join(SEPARATOR)
}

fn playing_help() -> String {
    let hints = [
        "C: character",
        "R: respawn",
        "M: move here",
        "P: pause",
        "Period: step",
        "Comma: rewind",
        "Wheel: zoom",
        "Alt+drag: pan",
        "F: follow",
    ];
    hints.join(SEPARATOR)
}

/// An action's key and name, such as `Ctrl+Z: undo`.
fn hint(action: Action) -> String {
    format!("{}: {}", key_of(action), action.name().to_lowercase())
}

fn key_of(action: Action) -> String {
    Shortcut::of(action).map(|shortcut| shortcut.to_string()).unwrap_or_default()
}
