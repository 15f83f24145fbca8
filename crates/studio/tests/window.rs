//! The real widgets, driven with no display.

#![cfg(feature = "window")]

use std::path::Path;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tilehit::Tile;
use tilehit_editor::Tool;
use tilehit_levels::{Level, Options};
use tilehit_studio::session::{Origin, Session};
use tilehit_studio::window::Window;

fn open(origin: Origin) -> Harness<'static, Window> {
    let session = Session::new(origin, Options::default()).unwrap();
    let builder = Harness::builder().with_size([1280.0, 760.0]).with_step_dt(0.02);
    let mut harness = builder.build_eframe(|creation| Window::new(&creation.egui_ctx, session));
    harness.run_steps(80);
    harness
}

fn click(harness: &mut Harness<Window>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(4);
}

fn choose_tab(harness: &mut Harness<Window>, label: &str) {
    harness.get_by_role_and_label(eframe::egui::Role::Button, label).click();
    harness.run_steps(4);
}

fn drag(harness: &mut Harness<Window>, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
    {
        harness.event(event);
    }
    harness.run_steps(4);
}

fn stroke(harness: &mut Harness<Window>, from: [i32; 2], to: [i32; 2]) {
    let window = harness.state();
    let [from, to] = [from, to].map(|cell| {
        window.position_of(window.session.level().grid.layout().cell_bounds(cell).center)
    });
    drag(harness, from, to);
}

fn paint(harness: &mut Harness<Window>, cell: [i32; 2]) {
    stroke(harness, cell, cell);
}

fn press(harness: &mut Harness<Window>, modifiers: Modifiers, key: Key) {
    harness.key_press_modifiers(modifiers, key);
    harness.run_steps(4);
}

/// A copy of a file of the repository.
fn copy(path: &str, folder: &Path) -> std::path::PathBuf {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let copy = folder.join(original.file_name().unwrap());
    std::fs::copy(original, &copy).unwrap();
    copy
}

fn tile(harness: &Harness<Window>, cell: [i32; 2]) -> Tile {
    harness.state().session.game.simulation().grid().tile(cell)
}

fn type_path(harness: &mut Harness<Window>, path: &Path) {
    harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    harness.get_by_label("File").type_text(path.to_str().unwrap());
    harness.run_steps(4);
}

#[test]
fn keys_play_pause_step_and_rewind() {
    let mut harness = open(Origin::Bundled("arena".to_owned()));
    let state = |harness: &Harness<Window>| {
        (harness.state().session.game.simulation().tick(), harness.state().session.game.center().x)
    };
    harness.key_down(Key::D);
    harness.run_steps(10);
    click(&mut harness, "Pause");
    let (tick, x) = state(&harness);
    assert!(x > 150.0, "{x}");
    click(&mut harness, "Step");
    assert_eq!(state(&harness).0, tick + 1);
    click(&mut harness, "Rewind");
    assert_eq!(state(&harness), (tick - 49, 112.0));
    click(&mut harness, "walker");
    harness.get_by_label("each-axis");
}

#[test]
fn paint_undo_save_and_reopen() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = open(Origin::New([20, 12], 16.0));
    click(&mut harness, "Edit");
    click(&mut harness, "one-way");
    paint(&mut harness, [4, 4]);
    paint(&mut harness, [6, 4]);
    click(&mut harness, "Undo");
    assert_eq!([[4, 4], [6, 4]].map(|cell| tile(&harness, cell)), [Tile::ONE_WAY, Tile::EMPTY]);

    click(&mut harness, "New");
    click(&mut harness, "Create it");
    click(&mut harness, "Save them");
    type_path(&mut harness, &folder.path().join("room.map"));
    harness.get_by_label_contains("one-way tiles become empty");
    type_path(&mut harness, &folder.path().join("room.thit"));
    click(&mut harness, "Save it");
    assert_eq!(tile(&harness, [4, 4]), Tile::EMPTY);

    click(&mut harness, "Open");
    type_path(&mut harness, &folder.path().join("room.thit"));
    click(&mut harness, "Open it");
    assert_eq!(tile(&harness, [4, 4]), Tile::ONE_WAY);
}

#[test]
fn findings_are_fixed_by_their_buttons_and_saved_into_the_artists_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = copy("crates/studio/assets/cellar.aseprite", folder.path());
    let mut harness = open(Origin::File(path.clone(), None));
    for _ in 0..2 {
        harness.get_all_by_label("Fix").next().unwrap().click();
        harness.run_steps(4);
    }
    press(&mut harness, Modifiers::COMMAND, Key::S);
    assert!(Level::open(&path).unwrap().check().is_empty());
}

#[test]
fn a_level_is_made_from_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = copy("crates/editor/tests/samples/meadow.png", folder.path());
    let mut harness = open(Origin::New([4, 4], 16.0));
    click(&mut harness, "New");
    harness.get_by_label("Tileset").type_text(picture.to_str().unwrap());
    harness.run_steps(4);
    click(&mut harness, "Create it");
    choose_tab(&mut harness, "Art");
    click(&mut harness, "Rectangle");
    stroke(&mut harness, [14, 16], [26, 17]);

    let sheet = harness.get_by_label("Tileset").rect();
    let second_tile = sheet.min + vec2(sheet.width() / 7.0 * 1.5, 8.0);
    drag(&mut harness, second_tile, second_tile);
    click(&mut harness, "slope-bottom-right");
    paint(&mut harness, [18, 15]);
    choose_tab(&mut harness, "Entities");
    for (name, cell) in [("spawn", [15, 15]), ("crate", [16, 15]), ("lift", [22, 15])] {
        click(&mut harness, name);
        paint(&mut harness, cell);
    }
    click(&mut harness, "Path");
    paint(&mut harness, [23, 10]);
    assert_eq!(harness.state().session.game.simulation().bodies().count(), 2);
    click(&mut harness, "Save");

    let level = Level::open(picture.with_extension("tmx")).unwrap();
    assert_eq!(
        [[14, 17], [18, 15]].map(|cell| level.grid.tile(cell).to_string()),
        ["solid", "slope-bottom-right"]
    );
    assert_eq!(level.entities.iter().map(|it| it.path.len()).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn keys_copy_paste_flip_and_pan() {
    let mut harness = open(Origin::New([20, 12], 16.0));
    click(&mut harness, "Edit");
    click(&mut harness, "slope-bottom-right");
    paint(&mut harness, [4, 4]);
    press(&mut harness, Modifiers::NONE, Key::Q);
    stroke(&mut harness, [4, 4], [5, 4]);
    harness.event(Event::Copy);
    paint(&mut harness, [8, 6]);
    press(&mut harness, Modifiers::COMMAND, Key::V);
    press(&mut harness, Modifiers::NONE, Key::H);
    assert_eq!(
        [[8, 6], [9, 6]].map(|cell| tile(&harness, cell).to_string()),
        ["empty", "slope-bottom-left"]
    );

    let before = harness.state().session.camera.center;
    click(&mut harness, "Hand");
    stroke(&mut harness, [10, 3], [8, 3]);
    assert_eq!(harness.state().session.camera.center, before + [32.0, 0.0].into());
}

#[test]
fn a_conflict_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    std::fs::write(&path, "S..\n###").unwrap();
    let mut harness = open(Origin::File(path.clone(), None));
    click(&mut harness, "Edit");
    stroke(&mut harness, [1, 0], [2, 0]);
    std::fs::write(&path, "S.x.\n####").unwrap();
    harness.run_steps(30);
    click(&mut harness, "Take theirs there");
    assert_eq!([[1, 0], [2, 0]].map(|cell| tile(&harness, cell)), [Tile::SOLID, Tile::DEATH]);
}

#[test]
fn editing_keys_wait_for_edit_mode_but_undo_does_not() {
    let mut harness = open(Origin::New([20, 12], 16.0));
    press(&mut harness, Modifiers::NONE, Key::T);
    assert_eq!(harness.state().session.editor.tool, Tool::Brush);
    press(&mut harness, Modifiers::NONE, Key::E);
    press(&mut harness, Modifiers::NONE, Key::T);
    stroke(&mut harness, [4, 4], [6, 5]);
    assert_eq!(tile(&harness, [6, 4]), Tile::SOLID);

    press(&mut harness, Modifiers::NONE, Key::E);
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    assert_eq!(tile(&harness, [6, 4]), Tile::EMPTY);
    press(&mut harness, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(tile(&harness, [6, 4]), Tile::SOLID);
}

#[test]
fn a_killed_windows_edits_are_offered_until_they_are_discarded() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut harness = open(Origin::New([20, 12], 16.0));
        harness.state_mut().session.keep_backups_in(folder.path());
        harness.run_steps(4);
        harness
    };
    let mut harness = start();
    click(&mut harness, "Edit");
    paint(&mut harness, [4, 4]);
    harness.run_steps(20);
    drop(harness);

    click(&mut start(), "Ask next time");
    let mut harness = start();
    click(&mut harness, "Recover them");
    assert_eq!(tile(&harness, [4, 4]), Tile::SOLID);
    drop(harness);

    click(&mut start(), "Discard them");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
