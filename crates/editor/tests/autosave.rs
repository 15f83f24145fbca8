//! Backups of unsaved edits: beside the level, and in a folder that programs share.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use support::{open, paint, root, stroke};
use tempfile::TempDir;
use tilehit::Tile;
use tilehit_editor::{Autosave, Backup, Editor, Paint, Tool};
use tilehit_levels::Options;

/// A backup that release 2 wrote. Its level's file doesn't exist.
const RELEASE_2_BACKUP: &str = "crates/editor/tests/samples/version-1.backup";

fn level_in(folder: &TempDir, name: &str) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, "S...\n####\n").unwrap();
    path
}

fn paint_wall(editor: &mut Editor, column: i32) {
    stroke(editor, Tool::Brush, &[[column, 0]]);
}

/// The columns of the top row that are solid.
fn walls(editor: &Editor) -> Vec<i32> {
    (0..4).filter(|&column| editor.level().grid.tile([column, 0]) == Tile::SOLID).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Calls `update` as a game's frames would, until the backup is written or that fails.
fn catch_up(autosave: &mut Autosave, editor: &Editor) -> Result<(), tilehit_editor::Error> {
    let start = Instant::now();
    while autosave.is_behind(editor) {
        assert!(start.elapsed() < Duration::from_secs(60), "the backup never caught up");
        autosave.update(editor)?;
        std::thread::yield_now();
    }
    Ok(())
}

/// Edits a level in a program that is then killed.
fn leave_backup(level: &Path, backups: &Path, column: i32) {
    let mut editor = open(level);
    paint_wall(&mut editor, column);
    Autosave::in_folder(backups).flush(&editor).unwrap();
}

#[test]
fn the_backup_follows_edits_and_undo_and_goes_with_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = level_in(&folder, "room.txt");
    let backed_up =
        || walls(&Backup::read(folder.path().join("room.txt.unsaved")).unwrap().recover());
    let (mut editor, mut autosave) = Autosave::open_beside(&path, &Options::default()).unwrap();
    autosave.flush(&editor).unwrap();
    assert_eq!(names_in(folder.path()), ["room.txt"]);

    paint_wall(&mut editor, 1);
    paint_wall(&mut editor, 3);
    catch_up(&mut autosave, &editor).unwrap();
    assert_eq!(backed_up(), [1, 3]);
    editor.undo();
    catch_up(&mut autosave, &editor).unwrap();
    assert_eq!(backed_up(), [1]);
    editor.undo();
    catch_up(&mut autosave, &editor).unwrap();
    assert_eq!(names_in(folder.path()), ["room.txt"]);

    // A save deletes the backup even while that is still being written.
    paint_wall(&mut editor, 2);
    autosave.update(&editor).unwrap();
    editor.save().unwrap();
    autosave.update(&editor).unwrap();
    drop(autosave);
    assert_eq!(names_in(folder.path()), ["room.txt"]);
}

#[test]
fn the_backup_follows_a_conflict_that_the_file_wins() {
    let folder = tempfile::tempdir().unwrap();
    let path = level_in(&folder, "room.txt");
    let (mut editor, mut autosave) = Autosave::open_beside(&path, &Options::default()).unwrap();
    stroke(&mut editor, Tool::Brush, &[[1, 0], [2, 0]]);
    catch_up(&mut autosave, &editor).unwrap();
    fs::write(&path, "Sx..\n####\n").unwrap();
    editor.resolve(tilehit_editor::Keep::Theirs).unwrap();
    catch_up(&mut autosave, &editor).unwrap();

    let (recovered, _) = Autosave::open_beside(&path, &Options::default()).unwrap();
    assert_eq!(walls(&recovered), [2]);
}

#[test]
fn an_update_waits_for_the_end_of_a_stroke_and_a_flush_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = level_in(&folder, "room.txt");
    let (mut editor, mut autosave) = Autosave::open_beside(&path, &Options::default()).unwrap();
    editor.drag([48.0, 16.0], Tool::Brush);
    autosave.update(&editor).unwrap();
    drop(autosave);
    assert_eq!(names_in(folder.path()), ["room.txt"]);

    let (_, mut autosave) = Autosave::open_beside(&path, &Options::default()).unwrap();
    autosave.flush(&editor).unwrap();
    let (recovered, _) = Autosave::open_beside(&path, &Options::default()).unwrap();
    assert_eq!(walls(&recovered), [1]);
}

#[test]
fn release_2s_backup_is_recovered_from_beside_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gone.txt");
    fs::write(&path, "#.").unwrap();
    fs::copy(root(RELEASE_2_BACKUP), folder.path().join("gone.txt.unsaved")).unwrap();
    let (mut editor, mut autosave) = Autosave::open_beside(&path, &Options::default()).unwrap();
    assert_eq!(editor.level().grid.tile([1, 0]), Tile::DEATH);

    editor.undo();
    autosave.update(&editor).unwrap();
    assert_eq!(names_in(folder.path()), ["gone.txt"]);
}

/// Moves an entity of a room of the Keep, and leaves that in a backup. Returns the backup's path.
fn crash_in(path: &Path, options: &Options) -> PathBuf {
    let (mut editor, mut autosave) = Autosave::open_beside(path, options).unwrap();
    let mut entity = editor.level().entities[0].clone();
    entity.position.x += 16.0;
    editor.set_entity(0, entity).unwrap();
    autosave.flush(&editor).unwrap();
    let names = names_in(path.parent().unwrap());
    path.with_file_name(names.iter().find(|name| name.ends_with(".unsaved")).unwrap())
}

#[test]
fn a_backup_is_found_under_the_name_that_release_2_gave_it() {
    for (stitch, ending) in [(false, "unsaved"), (true, "world.unsaved")] {
        let folder = support::copy_of(&root("examples/keep/assets"));
        let path = folder.path().join("keep.ldtk");
        let room = open(&path).level().source.levels[1].clone();
        let mut options = Options::default();
        (options.level, options.stitch) = (Some(room.clone()), stitch);
        let old_name = folder.path().join(format!("keep.ldtk.{room}.{ending}"));
        fs::rename(crash_in(&path, &options), old_name).unwrap();
        assert!(Autosave::open_beside(&path, &options).unwrap().0.has_unsaved_changes());
    }
}

#[test]
fn a_backup_follows_its_level_when_two_levels_exchange_their_names() {
    let folder = support::copy_of(&root("examples/keep/assets"));
    let path = folder.path().join("keep.ldtk");
    let rooms = open(&path).level().source.levels.clone();
    let at = |room: usize| {
        let mut options = Options::default();
        options.level = Some(rooms[room].clone());
        options
    };
    crash_in(&path, &at(1));
    let mut project: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    for room in 0..2 {
        project["levels"][room]["identifier"] = rooms[1 - room].clone().into();
    }
    fs::write(&path, project.to_string()).unwrap();
    let has_edits = |room| Autosave::open_beside(&path, &at(room)).unwrap().0.has_unsaved_changes();
    assert_eq!([has_edits(1), has_edits(0)], [false, true]);
}

#[test]
fn a_damaged_backup_beside_the_level_is_named_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = level_in(&folder, "room.txt");
    fs::write(folder.path().join("room.txt.unsaved"), "{").unwrap();
    let error = Autosave::open_beside(&path, &Options::default()).unwrap_err().to_string();
    assert!(error.contains("damaged") && error.ends_with("room.txt.unsaved"), "{error}");
    assert_eq!(names_in(folder.path()), ["room.txt", "room.txt.unsaved"]);
}

#[test]
fn release_2s_backup_is_found_in_a_shared_folder_and_a_new_one_comes_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let backups = folder.path().join("backups");
    fs::create_dir(&backups).unwrap();
    // Release 2 named a backup for the time in nanoseconds, and left its lock behind too.
    fs::copy(root(RELEASE_2_BACKUP), backups.join("1790000000123456789.backup")).unwrap();
    fs::write(backups.join("1790000000123456789.lock"), "").unwrap();
    let path = level_in(&folder, "room.txt");
    leave_backup(&path, &backups, 1);

    let other = open(level_in(&folder, "other.txt"));
    let autosave = Autosave::in_folder(&backups);
    let newest = autosave.find_abandoned(&other).unwrap();
    assert_eq!(newest.backup().path(), Some(&*path));
    newest.discard();
    let oldest = autosave.find_abandoned(&other).unwrap();
    assert_eq!(oldest.backup().recover().level().grid.tile([1, 0]), Tile::DEATH);
    oldest.discard();
    assert!(names_in(&backups).is_empty());
}

#[test]
fn the_open_levels_backup_comes_first_and_a_damaged_one_is_skipped_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let backups = folder.path().join("backups");
    let [first, second] = ["first.txt", "second.txt"].map(|name| level_in(&folder, name));
    leave_backup(&first, &backups, 1);
    leave_backup(&second, &backups, 2);
    fs::write(backups.join("99.backup"), "{").unwrap();

    let offered = Autosave::in_folder(&backups).find_abandoned(&open(&first)).unwrap();
    assert_eq!(walls(&offered.backup().recover()), [1]);
    assert!(backups.join("99.backup").exists());
}

#[test]
fn a_backup_is_offered_only_while_no_program_uses_it() {
    let folder = tempfile::tempdir().unwrap();
    let backups = folder.path().join("backups");
    let mut editor = open(level_in(&folder, "room.txt"));
    paint_wall(&mut editor, 1);
    let [mut first, mut second] = [(); 2].map(|()| Autosave::in_folder(&backups));
    first.flush(&editor).unwrap();
    assert!(second.find_abandoned(&editor).is_none());
    drop(first);

    let abandoned = second.find_abandoned(&editor).unwrap();
    let mut recovered = abandoned.backup().recover();
    second.adopt(abandoned, &recovered);
    assert!(Autosave::in_folder(&backups).find_abandoned(&editor).is_none());
    paint_wall(&mut recovered, 3);
    second.flush(&recovered).unwrap();
    assert_eq!(names_in(&backups), ["1.backup", "1.lock"]);
    assert_eq!(walls(&Backup::read(backups.join("1.backup")).unwrap().recover()), [1, 3]);
}

#[test]
fn a_failed_backup_is_reported_once_and_tried_again_after_the_next_edit() {
    let folder = tempfile::tempdir().unwrap();
    let backups = folder.path().join("backups");
    fs::write(&backups, "a file is in the folder's way").unwrap();
    let mut editor = open(level_in(&folder, "room.txt"));
    let mut autosave = Autosave::in_folder(&backups);
    paint_wall(&mut editor, 1);
    let error = catch_up(&mut autosave, &editor).unwrap_err();
    assert!(error.to_string().contains("backups"), "{error}");
    autosave.update(&editor).unwrap();
    assert!(autosave.is_behind(&editor));

    fs::remove_file(&backups).unwrap();
    paint_wall(&mut editor, 2);
    catch_up(&mut autosave, &editor).unwrap();
    assert_eq!(walls(&Backup::read(backups.join("1.backup")).unwrap().recover()), [1, 2]);
}

#[test]
fn after_save_as_the_backup_lies_beside_the_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old.txt"), folder.path().join("new.txt"));
    fs::write(&old, "....\n####\n").unwrap();
    let (mut editor, mut autosave) = Autosave::open_beside(&old, &Options::default()).unwrap();
    paint(&mut editor, Paint::Collision(Tile::SOLID), &[[0, 0]]);
    autosave.flush(&editor).unwrap();
    editor.save_as(&new).unwrap();
    paint(&mut editor, Paint::Collision(Tile::DEATH), &[[1, 0]]);
    autosave.flush(&editor).unwrap();

    let recovered = |path| Autosave::open_beside(path, &Options::default()).unwrap().0;
    assert!(!recovered(&old).has_unsaved_changes());
    assert_eq!(recovered(&new).level().grid.tile([1, 0]), Tile::DEATH);
}
