//! Edits a level of any format, saves it into its file, and checks what that file then gives.

#![no_main]

#[path = "../../crates/editor/tests/support/inventory.rs"]
mod inventory;
#[path = "../../crates/editor/tests/support/memory_store.rs"]
mod memory_store;

use std::path::Path;
use std::sync::Arc;

use memory_store::MemoryStore;
use tilehit::{ErrorKind, Tile};
use tilehit_editor::{Editor, Flip, Paint, Reload, Tool};
use tilehit_levels::{ArtTile, LevelFile, Options, Store};

/// Larger levels would only slow the fuzzer down.
const MAX_CELLS: usize = 1 << 16;

/// An edit may be refused, as resizing an LDtk level is. The level is then as it was.
fn edit(editor: &mut Editor, choice: u8) {
    let layout = *editor.level().grid.layout();
    let layer = editor.art_layers().next().unwrap_or_default();
    let first_painted = editor.level().layers.get(layer).and_then(|it| it.painted().next());
    let id = first_painted.and_then(|(_, tile)| tile.id()).unwrap_or(1);
    match choice % 8 {
        0 => editor.paint = Paint::Collision(Tile::DEATH),
        1 => editor.paint = Paint::Art(layer, ArtTile::new(id, Default::default()).into()),
        2 => {
            if let Some(entity) = editor.entity_palette().pop() {
                editor.paint = Paint::Entity(entity.into());
            }
        }
        3 => _ = editor.add_margins([1, 0, -1, 1]),
        4 => _ = editor.add_layer("New", layer).and_then(|new| editor.swap_layers(new, layer)),
        5 => _ = editor.set_tile_collision(layer, id, Tile::ONE_WAY, &[]),
        6 => {
            editor.select([0, 0], [64, 64]);
            editor.flip(Flip::Horizontal);
        }
        _ => _ = editor.fix(&editor.level().check()),
    }
    for cell in [[0, 0], [1, 1]] {
        editor.drag(layout.cell_bounds(cell).center, Tool::Brush);
    }
    editor.release().expect("only an outline can make a stroke fail");
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (store, path) = (Arc::new(MemoryStore::default()), Path::new("level"));
    store.write(path, data).unwrap();
    let open = || LevelFile::open_in(store.clone(), path, None, &Options::default());
    let Ok(mut editor) = open().map(Editor::of_file) else { return };
    let level = editor.level();
    let layouts = level.layers.iter().map(|layer| layer.layout()).chain([level.grid.layout()]);
    if layouts.map(|layout| layout.cell_count()).sum::<usize>() > MAX_CELLS {
        return;
    }

    // The edits come from the file's bytes, so that any level is a seed.
    for choice in crc32fast::hash(data).to_le_bytes() {
        edit(&mut editor, choice);
    }
    let edited = editor.level().clone();
    let result = editor.save();
    assert_eq!(
        inventory::differences(&edited, editor.level()),
        [""; 0],
        "saving changed the level"
    );
    match result {
        Ok(_) => {
            let saved = open().expect("a saved level opens");
            assert_eq!(inventory::differences(&edited, saved.level()), [""; 0]);
        }
        Err(error) => {
            assert_ne!(error.kind(), ErrorKind::Io, "{error}");
            assert_eq!(store.names_in(Path::new("")).unwrap().len(), 1, "a refused save wrote");
            assert!(store.read(path).unwrap() == data, "a refused save changed the file");
            return;
        }
    }

    // The artist's program saves the version that it still holds, which runs the merge.
    store.write(path, data).unwrap();
    if let Ok(Reload::Conflict) = editor.reload() {
        assert_eq!(inventory::differences(&edited, editor.level()), [""; 0]);
    }
});
