//! Edits a level of any format, and writes the edits into its file.

#![no_main]

use tilehit::Tile;
use tilehit_editor::{Editor, Flip, Paint, Tool};
use tilehit_levels::editing::{self, Files, Side};
use tilehit_levels::{ArtTile, Options};

fn edit(editor: &mut Editor, choice: u8) {
    let layout = *editor.level().grid.layout();
    let [near, far] = [0, 1].map(|step| layout.cell_bounds([step, step]).center);
    let layer = editor.art_layers().next().unwrap_or_default();
    let id =
        editor.level().layers.get(layer).and_then(|it| it.painted().next()?.1.id()).unwrap_or(1);
    match choice % 8 {
        0 => editor.paint = Paint::Collision(Tile::DEATH),
        1 => editor.paint = Paint::Art(layer, ArtTile::new(id, Default::default()).into()),
        2 => editor
            .entity_palette()
            .pop()
            .into_iter()
            .for_each(|it| editor.paint = Paint::Entity(it.into())),
        3 => _ = editor.add_margins([1, 0, -1, 1]),
        4 => _ = editor.add_layer("New", layer).and_then(|new| editor.swap_layers(new, layer)),
        5 => _ = editor.set_tile_collision(layer, id, Tile::ONE_WAY, &[]),
        6 => {
            editor.select([0, 0], [64, 64]);
            editor.flip(Flip::Horizontal);
        }
        _ => _ = editor.fix(&editor.level().check()),
    }
    [near, far].into_iter().for_each(|point| editor.drag(point, Tool::Brush));
    _ = editor.release();
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(mut editor) = Editor::of_files(Files::in_memory("level", data), &Options::default())
    else {
        return;
    };
    let as_read = editor.level().clone();
    let layouts = as_read.layers.iter().map(|layer| layer.layout()).chain([as_read.grid.layout()]);
    if layouts.map(|layout| layout.cell_count()).sum::<usize>() > 1 << 16 {
        return;
    }
    // The edits come from the file's bytes, so that any level is a seed.
    crc32fast::hash(data).to_le_bytes().into_iter().for_each(|choice| edit(&mut editor, choice));
    if let Some((files, options)) = editor.origin()
        && let Ok((_, read_back)) = files.revised(options, editor.level())
    {
        _ = editing::merge([&as_read, editor.level()], editor.level(), &read_back, Side::Ours);
    }
});
