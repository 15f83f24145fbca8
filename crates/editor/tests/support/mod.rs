//! What the editor's tests share.

#![allow(dead_code, reason = "each test file needs a part")]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tilehit::{Cell, Outline, Tile, Vec2};
use tilehit_editor::{Editor, Paint, Tool};
use tilehit_levels::{ArtTile, Level, Options};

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

/// A line for each thing in a level, in the world's coordinates, so that two can be compared.
pub fn inventory(level: &Level) -> BTreeSet<String> {
    let place = |point: Vec2| format!("{:.1},{:.1}", point.x + 0.013, point.y + 0.013);
    let corners = |outline: &Outline| outline.corners().map(place).collect::<BTreeSet<_>>();
    let (grid, mut lines) = (&level.grid, BTreeSet::new());
    let at = |cell: Cell| place(grid.layout().cell_corner(cell));
    for cell in grid.layout().cells().filter(|&cell| grid.tile(cell) != Tile::EMPTY) {
        lines.insert(format!("collision at {}: {}", at(cell), grid.tile(cell)));
    }
    lines.extend(grid.outlines().map(|(_, it)| format!("outline {} {:?}", it.kind(), corners(it))));
    let of_ddnet = level.ddnet.iter().flat_map(|layers| layers.painted());
    lines.extend(of_ddnet.map(|(cell, tiles)| format!("ddnet at {}: {tiles:?}", at(cell))));
    for layer in
        level.layers.iter().filter(|layer| layer.layout().tile_size() == grid.layout().tile_size())
    {
        let at = |cell| place(layer.layout().cell_corner(cell));
        lines.extend(
            layer
                .painted()
                .map(|(cell, tile)| format!("art of {} at {}: {tile:?}", layer.name, at(cell))),
        );
    }
    for entity in &level.entities {
        let path: Vec<_> = entity.path.iter().copied().map(place).collect();
        let properties: BTreeSet<_> = entity
            .properties
            .iter()
            .map(|(name, _)| format!("{name}={:?}", entity.properties.get(name)))
            .collect();
        let (position, size) = (place(entity.position), place(entity.size));
        lines.insert(format!(
            "{} {} ({}) at {position}, {size}: {path:?} {properties:?}",
            entity.kind, entity.name, entity.class
        ));
    }
    lines
}
