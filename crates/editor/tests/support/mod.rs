//! What the editor's tests share.

#![allow(dead_code, reason = "each test file needs a part")]

pub mod desk;
pub mod inventory;
pub mod levels_to_try;
pub mod memory_store;
pub mod one_row;
pub mod other_reader;
pub mod random_edits;
pub mod shaped_maps;

use std::fs;
use std::path::{Path, PathBuf};

use tilehit::Vec2;
use tilehit_editor::{Editor, Paint, Tool};
use tilehit_levels::{ArtTile, Options};

/// A path from the root of the repository.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Every file in a folder and below it.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|it| if it.is_dir() { files_in(&it) } else { vec![it] }).collect();
    files.sort();
    files
}

pub fn copy_of(folder: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in files_in(folder) {
        let target = copy.path().join(file.strip_prefix(folder).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::write(target, fs::read(file).unwrap()).unwrap();
    }
    copy
}

pub fn open(path: impl AsRef<Path>) -> Editor {
    Editor::open(path, &Options::default()).unwrap()
}

pub fn middle(editor: &Editor, cell: impl Into<[i32; 2]>) -> Vec2 {
    editor.level().grid.layout().cell_bounds(cell).center
}

pub fn stroke(editor: &mut Editor, tool: Tool, cells: &[[i32; 2]]) {
    cells.iter().for_each(|&cell| editor.drag(middle(editor, cell), tool));
    editor.release().unwrap();
}

pub fn paint(editor: &mut Editor, paint: Paint, cells: &[[i32; 2]]) {
    editor.paint = paint;
    stroke(editor, Tool::Brush, cells);
}

pub fn art(layer: usize, id: u32) -> Paint {
    Paint::Art(layer, ArtTile::new(id, Default::default()).into())
}
