//! What designers do, from opening a file to finding their work in it.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::inventory::inventory;
use support::{art, copy_of, files_in, open, paint, root, stroke};
use tempfile::TempDir;
use tilehit::ddnet::{Tiles, ids};
use tilehit::{Outline, Shape, Tile};
use tilehit_editor::{Backup, Editor, Keep, Paint, Reload, Tool};
use tilehit_levels::{Level, LevelFile, Options, Project, Store, Value};

/// A copy of one file of the repository, alone in a folder.
fn alone(path: &str) -> (TempDir, PathBuf) {
    let (folder, original) = (tempfile::tempdir().unwrap(), root(path));
    let copy = folder.path().join(original.file_name().unwrap());
    fs::copy(original, &copy).unwrap();
    (folder, copy)
}

/// The artist's program saves a version of a file, with one more tile of the first layer.
fn artist_saves(path: &Path, held: &mut Vec<u8>, cell: [i32; 2], id: u32) {
    let own = tempfile::Builder::new().suffix(".aseprite").tempfile().unwrap();
    fs::write(&own, &held).unwrap();
    let mut editor = open(&own);
    paint(&mut editor, art(0, id), &[cell]);
    editor.save().unwrap();
    *held = fs::read(&own).unwrap();
    fs::write(path, held).unwrap();
}

/// Polls until the files have settled.
fn settle(editor: &mut Editor) -> Reload {
    (0..3)
        .filter_map(|_| editor.poll().ok())
        .find(|it| *it != Reload::Unchanged)
        .unwrap_or(Reload::Unchanged)
}

fn place(editor: &mut Editor, name: &str, cell: [i32; 2]) {
    let entity = editor.entity_palette().into_iter().find(|entity| entity.name == name).unwrap();
    paint(editor, Paint::Entity(entity.into()), &[cell]);
}

#[test]
fn drift_is_cured_in_the_file_while_the_artist_keeps_saving_it() {
    let (folder, path) = alone("crates/studio/assets/cellar.aseprite");
    let (mut editor, mut held) = (open(&path), fs::read(&path).unwrap());
    assert_eq!(editor.fix(&editor.level().check()).len(), 2);
    artist_saves(&path, &mut held, [2, 2], 2);
    assert_eq!(settle(&mut editor), Reload::Merged);
    editor.save().unwrap();

    // Aseprite never noticed that, and saves over it.
    artist_saves(&path, &mut held, [3, 2], 2);
    assert_eq!(Level::open(&path).unwrap().check().len(), 2);
    assert_eq!(editor.save().unwrap().files, std::slice::from_ref(&path));
    let level = Level::open(&path).unwrap();
    assert!(level.check().is_empty() && files_in(folder.path()).len() == 1);
    assert_eq!([[2, 2], [3, 2]].map(|cell| level.layers[0].tile(cell).id()), [Some(2); 2]);
}

#[test]
fn a_true_conflict_waits_and_either_answer_keeps_all_else() {
    for (keep, expected) in [(Keep::Mine, "xx#\n"), (Keep::Theirs, "x=#\n")] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.txt");
        fs::write(&path, "...\n").unwrap();
        let mut editor = open(&path);
        paint(&mut editor, Paint::Collision(Tile::DEATH), &[[0, 0], [1, 0]]);
        fs::write(&path, ".=#\n").unwrap();
        assert!(editor.save().is_err() && editor.has_conflict());
        assert_eq!(fs::read_to_string(&path).unwrap(), ".=#\n");
        editor.resolve(keep).unwrap();
        editor.save().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    }
}

#[test]
fn a_level_is_built_from_a_bare_picture() {
    let (folder, picture) = alone("crates/editor/tests/samples/meadow.png");
    let path = folder.path().join("new.tmx");
    let mut editor = Editor::create(&path, &picture, [12, 8], [16; 2]).unwrap();
    let (walls, rising) = (1, Tile::new(Shape::SlopeBottomRight));
    let gentle = Outline::polygon([[0.0, 16.0], [16.0, 8.0], [16.0, 16.0]]).unwrap();
    editor.set_tile_collision(walls, 2, rising, &[]).unwrap();
    editor.set_tile_collision(walls, 4, Tile::SOLID, &[gentle]).unwrap();
    paint(&mut editor, art(0, 22), &[[0, 0]]);
    paint(&mut editor, art(walls, 1), &[[0, 7], [11, 7]]);
    paint(&mut editor, art(walls, 2), &[[4, 6]]);
    paint(&mut editor, art(walls, 4), &[[6, 6]]);
    for (name, cell) in [("spawn", [0, 0]), ("spawn", [1, 6]), ("crate", [2, 6]), ("lift", [8, 6])]
    {
        place(&mut editor, name, cell);
    }
    stroke(&mut editor, Tool::Path, &[[9, 2]]);
    assert_eq!(editor.save().unwrap().files.len(), 2);

    let level = Level::open(&path).unwrap();
    assert_eq!(inventory(&level), inventory(editor.level()));
    assert_eq!(
        [[0, 0], [0, 7], [4, 6]].map(|cell| level.grid.tile(cell)),
        [Tile::EMPTY, Tile::SOLID, rising]
    );
    assert_eq!((level.grid.outlines().count(), level.spawns().count()), (1, 1));
    assert_eq!(level.entities[2].path, [[152.0, 40.0].into()]);
    // Tiled holds the entities itself, so the rules file has only the two tiles and the record.
    assert_eq!(
        fs::read_to_string(path.with_added_extension("tilehit.toml"))
            .unwrap()
            .matches("\n[[")
            .count(),
        3
    );
    assert!(Editor::create(&path, &picture, [12, 8], [16; 2]).is_err());
}

#[test]
fn a_world_is_edited_across_its_rooms() {
    let folder = copy_of(&root("examples/keep/assets"));
    let path = folder.path().join("keep.ldtk");
    let mut options = Options::default();
    options.stitch = true;
    let (mut editor, before) =
        (Editor::open(&path, &options).unwrap(), Project::open(&path).unwrap());
    let border = editor
        .level()
        .grid
        .layout()
        .cell_at([before.rooms[0].bounds.max().x, before.rooms[0].bounds.center.y])
        .unwrap();
    let layer = editor.art_layers().next().unwrap();
    paint(&mut editor, art(layer, 5), &[[border.column - 1, border.row], border.into()]);
    assert_eq!(editor.save().unwrap().files, std::slice::from_ref(&path));

    let after = Project::open(&path).unwrap();
    assert_eq!(
        before.rooms.iter().zip(&after.rooms).filter(|(a, b)| a.level != b.level).count(),
        2
    );
    assert_eq!(inventory(&after.stitch(0, 0).unwrap()), inventory(editor.level()));
}

#[test]
fn a_ddnet_map_keeps_its_edits_in_its_own_layers() {
    let (folder, path) = alone("conformance/ddnet/46-everything.map");
    let mut editor = open(&path);
    let [mut freeze, mut exit] = [Tiles::default(); 2];
    (freeze.game, exit.tele, exit.tele_number) = (ids::FREEZE, ids::tele::EXIT, 7);
    editor.add_margins([2, 0, 0, 0]).unwrap();
    paint(&mut editor, Paint::Collision(Tile::SOLID), &[[0, 0], [1, 0]]);
    paint(&mut editor, Paint::Ddnet(freeze), &[[1, 0]]);
    paint(&mut editor, Paint::Ddnet(exit), &[[1, 0]]);
    editor.save().unwrap();

    let layers = Level::open(&path).unwrap().to_ddnet().unwrap();
    assert_eq!(
        (layers.get([0, 0]).game, layers.get([1, 0]).game, layers.get([1, 0]).tele_number),
        (ids::SOLID, ids::FREEZE, 7)
    );
    assert!(layers == editor.level().to_ddnet().unwrap() && files_in(folder.path()).len() == 1);
}

#[test]
fn an_outline_over_freeze_leaves_the_freeze() {
    let (_folder, path) = alone("conformance/ddnet/46-everything.map");
    let mut editor = open(&path);
    let mut freeze = Tiles::default();
    freeze.game = ids::FREEZE;
    paint(&mut editor, Paint::Ddnet(freeze), &[[2, 2]]);
    editor.paint = Paint::Collision(Tile::SOLID);
    for corner in [[32.0, 32.0], [128.0, 32.0], [128.0, 128.0], [32.0, 128.0], [32.0, 32.0]] {
        editor.drag(corner, Tool::Outline);
        editor.release().unwrap();
    }
    editor.save().unwrap();

    let level = Level::open(&path).unwrap();
    assert_eq!(level.grid.tile_with_stand_ins([2, 2]), Tile::SOLID);
    assert_eq!(level.to_ddnet().unwrap().get([2, 2]).game, ids::FREEZE);
}

#[test]
fn a_backup_brings_the_edits_back_over_a_newer_file_or_none() {
    let (_folder, path) = alone("crates/studio/assets/cellar.aseprite");
    let (mut editor, mut held) = (open(&path), fs::read(&path).unwrap());
    editor.add_margins([1, 0, 0, 0]).unwrap();
    editor.add_layer("Props", 0).unwrap();
    paint(&mut editor, art(2, 5), &[[0, 0]]);
    editor.set_tile_collision(2, 7, Tile::DEATH, &[]).unwrap();
    place(&mut editor, "crate", [4, 4]);
    let bytes = editor.backup().to_bytes().unwrap();

    artist_saves(&path, &mut held, [2, 2], 2);
    let mut recovered = Backup::from_bytes(&bytes).unwrap().recover();
    recovered.save().unwrap();
    assert_eq!(editor.reload().unwrap(), Reload::Replaced);
    assert_eq!(editor.level().layers[0].tile([3, 2]).id(), Some(2));
    assert_eq!(editor.level().layers[2].tile([0, 0]).id(), Some(5));

    fs::remove_file(&path).unwrap();
    let orphan = Backup::from_bytes(&bytes).unwrap().recover();
    assert!(
        orphan.path().is_none() && orphan.has_unsaved_changes() && orphan.level().layers.len() == 3
    );
    for length in (0..bytes.len()).step_by(37) {
        assert!(Backup::from_bytes(&bytes[..length]).is_err());
    }
}

#[test]
fn a_saved_level_becomes_its_file_but_an_export_is_no_save() {
    let folder = tempfile::tempdir().unwrap();
    let [map, text, packed, copy] =
        ["a.map", "a.txt", "a.thit", "b.aseprite"].map(|name| folder.path().join(name));
    let mut editor = Editor::new(Level::from_bytes(b"S.\n##").unwrap());
    paint(&mut editor, Paint::Collision(Tile::ONE_WAY), &[[1, 0]]);
    assert!(
        editor.save().is_err()
            && !editor.save_as(&map).unwrap().losses.is_empty()
            && editor.has_unsaved_changes()
    );
    assert!(editor.save_as(&text).unwrap().losses.is_empty() && editor.path() == Some(&text));
    fs::write(&text, "S=x\n###").unwrap();
    assert_eq!(
        (settle(&mut editor), editor.level().grid.tile([2, 0])),
        (Reload::Replaced, Tile::DEATH)
    );

    let (_other, original) = alone("crates/studio/assets/cellar.aseprite");
    let mut editor = open(&original);
    editor.fix(&editor.level().check());
    editor.save_as(&packed).unwrap();
    assert!(editor.has_unsaved_changes() && editor.path() == Some(&original));
    editor.save_as(&copy).unwrap();
    assert!(editor.path() == Some(&copy) && editor.save_as(&original).is_err());
    assert_eq!([&copy, &original].map(|it| Level::open(it).unwrap().check().len()), [0, 2]);
}

#[test]
fn a_folder_that_comes_back_and_a_tileset_that_arrives_are_noticed() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("levels");
    let create = || {
        fs::create_dir(&folder).unwrap();
        fs::copy(root("conformance/shapes/hills.tmx"), folder.join("hills.tmx")).unwrap();
    };
    create();
    let mut editor = open(folder.join("hills.tmx"));
    assert_eq!((settle(&mut editor), editor.level().source.warnings.len()), (Reload::Unchanged, 1));
    fs::remove_dir_all(&folder).unwrap();
    assert!((0..3).any(|_| editor.poll().is_err()));
    create();
    fs::copy(root("conformance/shapes/hills.png"), folder.join("hills.png")).unwrap();
    assert_eq!((settle(&mut editor), editor.level().source.warnings.len()), (Reload::Replaced, 0));
}

#[test]
fn one_cell_changes_one_number_in_the_file_and_undoing_it_none() {
    let (_folder, path) = alone("crates/studio/assets/meadow.tmx");
    let original = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    fs::write(&path, &original).unwrap();
    let mut editor = open(&path);
    paint(&mut editor, art(2, 8), &[[3, 3]]);
    editor.save().unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(
        (saved.len(), saved.bytes().zip(original.bytes()).filter(|(a, b)| a != b).count()),
        (original.len(), 1)
    );
    editor.undo();
    editor.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), original);
}

#[test]
fn learnt_tiles_and_a_chosen_layer_hold_for_every_reader() {
    let (_folder, path) = alone("crates/studio/assets/cellar.aseprite");
    let mut editor = open(&path);
    editor.fix(&editor.level().check());
    assert_eq!(editor.learn_tiles(0).unwrap(), 7);
    editor.choose_collision_layer("Map").unwrap();
    let barrel = 5;
    paint(&mut editor, art(0, barrel), &[[2, 2]]);
    editor.save().unwrap();
    let level = Level::open(&path).unwrap();
    assert!(level.source.collision.contains("\"Map\"") && level.grid == editor.level().grid);
    assert_eq!(
        [[2, 2], [3, 2], [17, 3]].map(|cell| level.grid.tile(cell)),
        [Tile::SOLID, Tile::EMPTY, Tile::SOLID]
    );
}

#[test]
fn the_frozen_samples_open_whole() {
    let level = Level::open(root("crates/editor/tests/samples/amended.tmx")).unwrap();
    let kinds: Vec<_> =
        level.grid.tiles_with_stand_ins().map(|(_, tile)| tile.to_string()).collect();
    assert_eq!(kinds, ["one-way", "death", "death", "empty", "solid", "solid", "solid", "solid"]);
    assert_eq!(level.grid.outlines().count(), 6);
    let [door] = &level.entities[..] else { panic!("{:?}", level.entities) };
    assert_eq!((door.path.len(), door.properties.get("tint")), (1, &Value::Color([1, 2, 3, 4])));

    let bytes = fs::read(root("crates/editor/tests/samples/version-1.backup")).unwrap();
    let recovered = Backup::from_bytes(&bytes).unwrap().recover();
    assert_eq!(
        recovered.level().grid.tiles_with_stand_ins().map(|(_, it)| it).collect::<Vec<_>>(),
        [Tile::SOLID, Tile::DEATH]
    );
}

#[test]
fn an_editor_keeps_all_its_files_in_the_store_that_it_was_given() {
    let store = std::sync::Arc::new(support::memory_store::MemoryStore::default());
    let path = Path::new("not-on-the-disk.csv");
    store.write(path, b"0,0\n1,1\n").unwrap();
    let file = LevelFile::open_in(store.clone(), path, None, &Options::default()).unwrap();
    let mut editor = Editor::of_file(file);
    paint(&mut editor, Paint::Collision(Tile::SOLID), &[[0, 0]]);
    paint(&mut editor, Paint::Collision(Tile::DEATH), &[[1, 0]]);
    let mut recovered = editor.backup().recover();
    recovered.save().unwrap();
    recovered.save_as("not-on-the-disk.txt").unwrap();

    assert_eq!(store.read(path).unwrap(), b"1,0\n1,1\n");
    assert_eq!(store.read(Path::new("not-on-the-disk.txt")).unwrap(), b"#x\n##\n");
    assert_eq!(store.names_in(Path::new("")).unwrap().len(), 3, "with the rules file");
    assert!(!path.exists() && !Path::new("not-on-the-disk.txt").exists());
}
