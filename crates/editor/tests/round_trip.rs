//! Saving into files of every format. `TILEHIT_CORPUS` names a folder of further levels to try, and
//! `TILEHIT_KEEP` one that gets a copy of what was saved.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::inventory::differences;
use support::levels_to_try::{folders, levels_in, ways_to_open};
use support::random_edits::{edit_at_random, ids_of, some_cell};
use support::{art, copy_of, paint};
use tilehit::Tile;
use tilehit_editor::{Editor, Paint, Saved};
use tilehit_levels::Level;

/// Calls `test` with each level, in a copy of its folder that is put back afterwards.
fn for_each_level(test: impl Fn(Editor, &dyn Fn() -> Level) -> Result<(), String>) {
    let (mut failures, mut count) = (Vec::new(), 0);
    for folder in folders() {
        let copy = copy_of(&folder);
        for path in levels_in(copy.path()) {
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
            save_and_compare(&mut editor, reopen)?;
        }
        Ok(())
    });
}
