//! Saving into files of every format. `TILEHIT_CORPUS` names a folder of further levels to try, and
//! `TILEHIT_KEEP` one that gets a copy of what was saved.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::inventory::differences;
use support::{art, copy_of, files_in, middle, paint, root, stroke};
use tilehit::{Outline, Tile};
use tilehit_editor::{Editor, Flip, Paint, Saved, Tool};
use tilehit_levels::{Level, Options, Value};

const EXTENSIONS: [&str; 11] =
    ["ase", "aseprite", "tmx", "tmj", "json", "world", "ldtk", "map", "csv", "txt", "thit"];

/// Calls `test` with each level, in a copy of its folder that is put back afterwards.
fn for_each_level(test: impl Fn(Editor, &dyn Fn() -> Level) -> Result<(), String>) {
    let own = [
        "conformance/levels",
        "conformance/shapes",
        "crates/levels/tests/samples",
        "crates/editor/tests/samples",
        "crates/studio/assets",
        "examples/keep/assets",
    ];
    let corpus = std::env::var_os("TILEHIT_CORPUS").map(|folder| vec![PathBuf::from(folder)]);
    let (mut failures, mut count) = (Vec::new(), 0);
    for folder in corpus.unwrap_or(own.map(root).into()) {
        let copy = copy_of(&folder);
        let is_level =
            |path: &PathBuf| EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref()));
        for path in files_in(copy.path()).into_iter().filter(is_level) {
            for options in ways_to_open(&path) {
                let editor = Editor::open(&path, &options).unwrap();
                let used =
                    [editor.level().source.dependencies.clone(), vec![path.clone()]].concat();
                let reopen = || Editor::open(&path, &options).unwrap().level().clone();
                let name = path.strip_prefix(copy.path()).unwrap().display();
                failures.extend(
                    test(editor, &reopen)
                        .map_err(|why| format!("{name} {:?}: {why}", options.level))
                        .err(),
                );
                restore(&used, copy.path(), &folder);
                count += 1;
            }
        }
    }
    println!("{count} levels");
    assert!(count > 50 && failures.is_empty(), "of {count}:\n{}", failures.join("\n"));
}

/// Each of its levels, and its world.
fn ways_to_open(path: &Path) -> Vec<Options> {
    let mut lenient = Options::default();
    lenient.allow_no_collision = true;
    let Ok(level) = Level::open_with(path, &lenient) else { return Vec::new() };
    let names = &level.source.levels;
    let mut ways = vec![lenient.clone(); names.len().max(1)];
    ways.iter_mut().zip(names).for_each(|(options, name)| options.level = Some(name.clone()));
    if names.len() > 1 {
        ways.push(lenient);
        ways[names.len()].stitch = true;
    }
    ways.retain(|options| Level::open_with(path, options).is_ok());
    ways
}

fn restore(used: &[PathBuf], copy: &Path, original: &Path) {
    for path in used {
        let Ok(name) = path.strip_prefix(copy) else { continue };
        for name in [name.to_owned(), name.with_added_extension("tilehit.toml")] {
            if let Some(kept) = std::env::var_os("TILEHIT_KEEP") {
                _ = fs::copy(copy.join(&name), Path::new(&kept).join(&name));
            }
            match fs::read(original.join(&name)) {
                Ok(bytes) => fs::write(copy.join(name), bytes).unwrap(),
                Err(_) => _ = fs::remove_file(copy.join(name)),
            }
        }
    }
}

/// Saves, and checks that the level from before the save is still on screen, and is what opens.
fn save_and_compare(editor: &mut Editor, reopen: &dyn Fn() -> Level) -> Result<Saved, String> {
    let before = editor.level().clone();
    let saved = editor.save().map_err(|error| error.to_string())?;
    if *editor.level() != before {
        return Err("saving has changed the level in the editor".to_owned());
    }
    expect_none(differences(&before, &reopen()))?;
    Ok(saved)
}

fn expect_none(differences: Vec<String>) -> Result<(), String> {
    if differences.is_empty() {
        Ok(())
    } else {
        Err(format!("{:.600?}", &differences[..differences.len().min(4)]))
    }
}

fn ids_of(level: &Level, layer: usize) -> Vec<u32> {
    let tiles =
        level.tilesets[level.layers[layer].tilesets()].iter().flat_map(|tileset| &tileset.tiles);
    let ids = tiles.filter(|(_, info)| info.image.is_some()).map(|(&id, _)| id);
    ids.chain(level.layers[layer].painted().filter_map(|(_, tile)| tile.id()).take(3)).collect()
}

/// One that is in a room, if the level is a world.
fn some_cell(level: &Level) -> [i32; 2] {
    let rooms = level.rooms();
    let point =
        rooms.first().map_or(level.grid.layout().bounds().center, |room| room.bounds.center);
    level.grid.layout().cell_at(point).unwrap().into()
}

#[test]
fn saving_with_no_edit_changes_no_file() {
    for_each_level(|mut editor, _| match editor.save() {
        Ok(saved) if saved.files.is_empty() => Ok(()),
        other => Err(format!("{other:?}")),
    });
}

#[test]
fn one_cell_of_collision_is_all_that_changes() {
    for_each_level(|mut editor, reopen| {
        let cell = some_cell(editor.level());
        let kind =
            if editor.level().grid.tile(cell) == Tile::SOLID { Tile::EMPTY } else { Tile::SOLID };
        paint(&mut editor, Paint::Collision(kind), &[cell]);
        let written = save_and_compare(&mut editor, reopen)?;
        editor.undo();
        let rewritten = save_and_compare(&mut editor, reopen)?;
        if written.files.is_empty() || written != rewritten {
            return Err(format!("the edit wrote {written:?}, and undoing it {rewritten:?}"));
        }
        Ok(())
    });
}

#[test]
fn one_cell_of_art_in_each_layer_is_all_that_changes() {
    for_each_level(|mut editor, reopen| {
        let cell = some_cell(editor.level());
        for layer in editor.art_layers().collect::<Vec<_>>() {
            if let Some(&id) = ids_of(editor.level(), layer).first() {
                paint(&mut editor, art(layer, id), &[cell]);
            }
        }
        save_and_compare(&mut editor, reopen).map(drop)
    });
}

fn edit_at_random(editor: &mut Editor, rng: &mut fastrand::Rng) {
    let [column, row] = some_cell(editor.level());
    let mut near = || [column + rng.i32(-3..=3), row + rng.i32(-3..=3)];
    let (a, b) = (near(), near());
    let layers: Vec<_> = editor.art_layers().collect();
    let layer = rng.choice(&layers).copied();
    let tile = layer.and_then(|layer| Some((layer, rng.choice(ids_of(editor.level(), layer))?)));
    let kinds = [
        Tile::SOLID,
        Tile::EMPTY,
        Tile::DEATH,
        Tile::ONE_WAY,
        "slope-bottom-left".parse().unwrap(),
    ];
    match (rng.u8(..14), tile) {
        (0, _) => paint(editor, Paint::Collision(rng.choice(kinds).unwrap()), &[a, b]),
        (1 | 2, Some((layer, id))) => paint(editor, art(layer, id), &[a, b]),
        (3, _) => stroke(editor, Tool::Eraser, &[a, b]),
        (4, _) => {
            paint(editor, Paint::Entity(rng.choice(editor.entity_palette()).unwrap().into()), &[a]);
            if rng.bool() {
                stroke(editor, Tool::Path, &[b]);
            }
        }
        (5, _) if !editor.level().entities.is_empty() => {
            let index = rng.usize(..editor.level().entities.len());
            let mut entity = editor.level().entities[index].clone();
            match rng.u8(..3) {
                0 => entity.properties.set("a <b> & \"c\"", Value::Text("é\n'".into())),
                1 => entity.size += editor.level().grid.layout().tile_size(),
                _ => entity.position.x += editor.level().grid.layout().tile_size().x,
            }
            editor.set_entity(index, entity).unwrap();
        }
        (6, _) => {
            editor.select(a, b);
            editor.flip(Flip::Horizontal);
            stroke(editor, Tool::Select, &[a, b]);
        }
        (7, _) => {
            editor.select(a, b);
            editor.copy();
            editor.paste(middle(editor, b));
        }
        (8, _) => _ = editor.add_margins([(); 4].map(|()| rng.i32(-1..=2))),
        (9, Some((layer, _))) => _ = editor.add_layer(&format!("New & {}", rng.u8(..)), layer),
        (10, Some((layer, _))) => _ = editor.swap_layers(layer, layers[0]),
        (11, Some((layer, id))) => {
            let ramp = Outline::polygon([[0.0, 4.0], [4.0, 0.0], [4.0, 4.0]]).unwrap();
            _ = editor.set_tile_collision(
                layer,
                id,
                rng.choice(kinds).unwrap(),
                &[ramp][..rng.usize(..2)],
            );
        }
        (12, _) => {
            editor.cancel();
            [[column, row], [column + 1, row], [column + 1, row]]
                .iter()
                .for_each(|&it| stroke(editor, Tool::Outline, &[it]));
        }
        _ => editor.undo(),
    }
}

#[test]
fn any_edits_are_read_back() {
    let seed = std::env::var("TILEHIT_SEED").map_or(1, |seed| seed.parse().unwrap());
    let levels_tried = std::cell::Cell::new(0);
    for_each_level(|mut editor, reopen| {
        levels_tried.update(|count| count + 1);
        let mut rng = fastrand::Rng::with_seed(seed << 32 | levels_tried.get());
        for _ in 0..2 {
            for _ in 0..6 {
                edit_at_random(&mut editor, &mut rng);
            }
            if has_thing_outside_every_room(editor.level(), &reopen()) {
                return expect_refusal(&mut editor, reopen, "lies in no room");
            }
            save_and_compare(&mut editor, reopen)?;
        }
        Ok(())
    });
}

/// No file of a world can hold an entity or an outline that was put between or beside its rooms.
fn has_thing_outside_every_room(edited: &Level, saved: &Level) -> bool {
    let places = |level: &Level| -> Vec<_> {
        let free = level.grid.outlines().filter(|(_, outline)| outline.stand_in().is_none());
        let outlines = free.map(|(_, outline)| outline.bounds().center);
        level.entities.iter().map(|entity| entity.position).chain(outlines).collect()
    };
    let (rooms, old_places) = (edited.rooms(), places(saved));
    let is_stray =
        |place: &_| !old_places.contains(place) && !rooms.iter().any(|room| room.contains(*place));
    !rooms.is_empty() && places(edited).iter().any(is_stray)
}

fn expect_refusal(
    editor: &mut Editor,
    reopen: &dyn Fn() -> Level,
    cause: &str,
) -> Result<(), String> {
    let (edited, saved) = (editor.level().clone(), reopen());
    match editor.save() {
        Err(error) if error.to_string().contains(cause) => {}
        other => return Err(format!("expected a refusal that says {cause:?}, and got {other:?}")),
    }
    expect_none(differences(&saved, &reopen()))?;
    expect_none(differences(&edited, editor.level()))
}
