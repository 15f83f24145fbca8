//! The keyboard shortcuts, and the actions that they stand for.

mod support;

use std::fs;

use support::{middle, open, root, stroke};
use tilehit::Tile;
use tilehit_editor::{Action, Editor, Flip, Key, Paint, Reload, Shortcut, Tool};
use tilehit_levels::{Format, LADDER, Level};

fn editor_of(rows: &str) -> Editor {
    Editor::new(Level::from_bytes(rows.as_bytes()).unwrap())
}

fn rows_of(editor: &Editor) -> String {
    let bytes = editor.level().to_bytes(Format::Text).unwrap();
    String::from_utf8(bytes).unwrap().trim_end().to_owned()
}

/// Reads a shortcut as the docs write it, such as `Ctrl+Shift+Z`.
fn shortcut(text: &str) -> Shortcut {
    let key = match text.rsplit('+').next().unwrap() {
        "Delete" => Key::Delete,
        "Backspace" => Key::Backspace,
        "Esc" => Key::Escape,
        "Tab" => Key::Tab,
        letter => Key::Letter(letter.parse().unwrap()),
    };
    Shortcut { key, control: text.contains("Ctrl+"), shift: text.contains("Shift+") }
}

/// Presses a shortcut with the pointer in a cell.
fn press_at(editor: &mut Editor, text: &str, cell: [i32; 2]) -> Option<Action> {
    editor.press(shortcut(text), Some(middle(editor, cell))).unwrap()
}

fn press(editor: &mut Editor, text: &str) -> Option<Action> {
    press_at(editor, text, [0, 0])
}

#[test]
fn each_tool_has_the_key_that_the_docs_give() {
    let mut editor = editor_of("..");
    let tools = ["T", "G", "X", "I", "Q", "O", "L", "B"].map(|key| {
        press(&mut editor, key);
        editor.tool.name()
    });
    assert_eq!(
        tools,
        ["Rectangle", "Fill", "Eraser", "Picker", "Select", "Outline", "Path", "Brush"]
    );
}

#[test]
fn case_and_shift_matter_only_for_redo() {
    assert_eq!(shortcut("h").action(), Some(Action::Flip(Flip::Horizontal)));
    assert_eq!(shortcut("Shift+H").action(), Some(Action::Flip(Flip::Horizontal)));
    assert_eq!(shortcut("Ctrl+Z").action(), Some(Action::Undo));
    assert_eq!(shortcut("Ctrl+Shift+Z").action(), Some(Action::Redo));
    assert_eq!(shortcut("Ctrl+B").action(), None);
    assert_eq!(shortcut("Z").action(), None);
}

#[test]
fn a_menu_gets_the_first_shortcut_of_an_action() {
    let shown = |action| Shortcut::of(action).map(|shortcut| shortcut.to_string());
    assert_eq!(shown(Action::Redo).as_deref(), Some("Ctrl+Y"));
    assert_eq!(shown(Action::Delete).as_deref(), Some("Delete"));
    assert_eq!(shown(Action::ChooseTool(Tool::Fill)).as_deref(), Some("G"));
    assert_eq!(shown(Action::FixAll), None);
}

#[test]
fn keys_cut_paste_flip_delete_undo_and_redo() {
    let mut editor = editor_of("#x..\n=...");
    editor.select([0, 0], [1, 0]);
    press(&mut editor, "Ctrl+X");
    assert_eq!(rows_of(&editor), "....\n=...");
    press_at(&mut editor, "Ctrl+V", [2, 1]);
    assert_eq!(rows_of(&editor), "....\n=.#x");
    assert_eq!(editor.tool, Tool::Select);
    press(&mut editor, "H");
    assert_eq!(rows_of(&editor), "....\n=.x#");

    editor.select([0, 0], [0, 1]);
    press(&mut editor, "V");
    assert_eq!(rows_of(&editor), "=...\n..x#");
    press(&mut editor, "Ctrl+C");
    press(&mut editor, "Delete");
    assert_eq!(rows_of(&editor), "....\n..x#");
    press(&mut editor, "Ctrl+Z");
    assert_eq!(rows_of(&editor), "=...\n..x#");
    press(&mut editor, "Ctrl+Y");
    assert_eq!(rows_of(&editor), "....\n..x#");

    press_at(&mut editor, "Ctrl+V", [3, 0]);
    press(&mut editor, "Esc");
    press(&mut editor, "Backspace");
    assert_eq!(rows_of(&editor), "...=\n..x#", "Escape left nothing selected to delete");
}

#[test]
fn a_key_whose_action_makes_no_sense_now_is_ignored() {
    let mut editor = editor_of("#.");
    for key in ["Ctrl+Z", "Ctrl+Y", "Ctrl+C", "Ctrl+X", "Ctrl+M", "Ctrl+T"] {
        assert_eq!(press(&mut editor, key), None, "{key}");
    }
}

#[test]
fn only_the_select_and_path_tools_keep_the_selection() {
    let mut editor = editor_of("S..");
    stroke(&mut editor, Tool::Select, &[[0, 0]]);
    press(&mut editor, "L");
    press(&mut editor, "Q");
    assert_eq!(editor.selected_entity(), Some(0));
    press(&mut editor, "G");
    assert_eq!(editor.selected_entity(), None);
}

#[test]
fn the_picker_hands_over_to_the_brush() {
    let mut editor = editor_of("x.");
    press(&mut editor, "I");
    stroke(&mut editor, Tool::Picker, &[[0, 0]]);
    assert_eq!((editor.tool, editor.paint), (Tool::Brush, Paint::Collision(Tile::DEATH)));
}

#[test]
fn tab_goes_through_collision_then_layers_then_entities() {
    let mut editor = open(root("crates/studio/assets/meadow.tmx"));
    let mut expected = vec![Tile::ONE_WAY, Tile::DEATH, Tile::EMPTY.with_tags(LADDER)]
        .into_iter()
        .map(|kind| kind.to_string())
        .collect::<Vec<_>>();
    expected.extend(["layer 0", "layer 1", "layer 2"].map(str::to_owned));
    expected.extend(editor.entity_palette().into_iter().map(|entity| entity.name));
    expected.push(Tile::SOLID.to_string());
    for name in expected {
        press(&mut editor, "Tab");
        let chosen = match &editor.paint {
            Paint::Collision(kind) => kind.to_string(),
            Paint::Art(layer, _) => format!("layer {layer}"),
            Paint::Entity(entity) => entity.name.clone(),
            other => panic!("{other:?}"),
        };
        assert_eq!(chosen, name);
    }
}

#[test]
fn keys_end_a_conflict_and_save() {
    for (key, saved) in [("Ctrl+M", "S#=\n###\n"), ("Ctrl+T", "Sx=\n###\n")] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("room.txt");
        fs::write(&path, "S..\n###\n").unwrap();
        let mut editor = open(&path);
        stroke(&mut editor, Tool::Brush, &[[1, 0]]);
        fs::write(&path, "Sx=\n###\n").unwrap();
        assert_eq!(editor.reload().unwrap(), Reload::Conflict);
        assert!(editor.press(shortcut("Ctrl+S"), None).is_err());

        press(&mut editor, key);
        assert_eq!(press(&mut editor, "Ctrl+S"), Some(Action::Save));
        assert_eq!(fs::read_to_string(&path).unwrap(), saved);
    }
}

#[test]
fn fix_all_is_one_step_to_undo() {
    let mut editor = open(root("crates/studio/assets/cellar.aseprite"));
    editor.act(Action::FixAll, None).unwrap();
    assert_eq!(editor.level().check(), []);
    editor.act(Action::Undo, None).unwrap();
    assert_eq!(editor.level().check().len(), 2);
}
