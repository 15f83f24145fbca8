//! The real widgets, driven with no display.

#![cfg(feature = "window")]

use eframe::egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tilehit::Tile;
use tilehit_levels::Options;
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

fn paint(harness: &mut Harness<Window>, cell: [i32; 2]) {
    let window = harness.state();
    let position =
        window.position_of(window.session.level().grid.layout().cell_bounds(cell).center);
    harness.hover_at(position);
    harness.drag_at(position);
    harness.drop_at(position);
    harness.run_steps(4);
}

fn tile(harness: &Harness<Window>, cell: [i32; 2]) -> Tile {
    harness.state().session.game.simulation().grid().tile(cell)
}

fn type_path(harness: &mut Harness<Window>, path: &std::path::Path) {
    harness.key_press_modifiers(eframe::egui::Modifiers::COMMAND, Key::A);
    harness.get_by_label("Path").type_text(path.to_str().unwrap());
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
