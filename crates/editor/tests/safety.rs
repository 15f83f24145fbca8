//! No work is lost: saves that fail or are killed, versions from before a save, and a long history.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, io};

use tempfile::TempDir;
use tilehit::Tile;
use tilehit_editor::{Editor, Paint, Tool};
use tilehit_levels::{
    Disk, Entity, EntityKind, KeptVersion, Level, LevelFile, Options, Stamp, Store, Value,
};

const WORLD: &str = "worlds/both.world";
const FIRST: &str = "maps/first.tmx";
const SECOND: &str = "maps/second.tmx";
const BOSS: &str = r#"<object id="1" name="boss" x="0" y="0" width="16" height="16"/>"#;

fn map(side: usize, objects: &str) -> String {
    let cells: Vec<_> = (0..side * side).map(|it| if it % 7 == 3 { "1" } else { "0" }).collect();
    let (size, cells) = (format!(r#"width="{side}" height="{side}""#), cells.join(","));
    format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16" nextlayerid="3" nextobjectid="5000">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="2"/>
 <layer id="1" name="Collision" {size}><data encoding="csv">{cells}</data></layer>
 <objectgroup id="2" name="Things">{objects}</objectgroup>
</map>
"#
    )
}

/// A world of two maps in another folder. The second map is much the larger file.
fn project() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for folder in [".git", "maps", "worlds"] {
        fs::create_dir(root.path().join(folder)).unwrap();
    }
    let room =
        |name, x| format!(r#"{{"fileName":"../{name}","x":{x},"y":0,"width":96,"height":96}}"#);
    let world = format!(r#"{{"maps":[{},{}],"type":"world"}}"#, room(FIRST, 0), room(SECOND, 96));
    fs::write(root.path().join(WORLD), world).unwrap();
    fs::write(root.path().join(FIRST), map(6, BOSS)).unwrap();
    fs::write(root.path().join(SECOND), map(6, "") + &"<!-- Notes. -->\n".repeat(1000)).unwrap();
    root
}

fn stitched() -> Options {
    let mut options = Options::default();
    options.stitch = true;
    options
}

fn paint(editor: &mut Editor, tile: Tile, cell: [i32; 2]) {
    editor.paint = Paint::Collision(tile);
    editor.drag(editor.level().grid.layout().cell_bounds(cell).center, Tool::Brush);
    editor.release().unwrap();
}

fn open_world(store: impl Store + 'static, root: &Path) -> Editor {
    let file = LevelFile::open_in(Arc::new(store), &root.join(WORLD), None, &stitched());
    Editor::of_file(file.unwrap())
}

/// Makes edits that change both maps, and give the second one a rules file.
fn edited_world(store: impl Store + 'static, root: &Path) -> Editor {
    let mut editor = open_world(store, root);
    let mut boss = editor.level().entities[0].clone();
    boss.position.x += 112.0;
    editor.set_entity(0, boss).unwrap();
    paint(&mut editor, Tile::ONE_WAY, [7, 0]);
    editor
}

/// Whether the world has those edits. It panics if it has only some.
fn is_new(root: &Path) -> bool {
    let world = Level::open_with(root.join(WORLD), &stitched()).unwrap();
    let [first, second] = [FIRST, SECOND].map(|map| Level::open(root.join(map)).unwrap());
    let is_new = world.grid.tile([7, 0]) == Tile::ONE_WAY;
    let places: Vec<_> = world.entities.iter().map(|it| it.position.x).collect();
    assert_eq!(places, [if is_new { 120.0 } else { 8.0 }]);
    assert_eq!((first.entities.is_empty(), second.entities.is_empty()), (is_new, !is_new));
    assert_eq!(second.grid.tile([1, 0]) == Tile::ONE_WAY, is_new);
    is_new
}

fn files_of(root: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let entries = ["maps", "worlds"].into_iter().flat_map(|it| root.join(it).read_dir().unwrap());
    entries.flatten().map(|it| (it.file_name(), fs::read(it.path()).unwrap())).collect()
}

fn old_and_new_files() -> [BTreeMap<OsString, Vec<u8>>; 2] {
    let root = project();
    let old = files_of(root.path());
    assert_eq!(edited_world(Disk, root.path()).save().unwrap().files.len(), 3);
    [old, files_of(root.path())]
}

/// The disk, on which some of the writes and removals fail, counted from 0.
#[derive(Debug, Default)]
struct Faulty {
    failing: Range<usize>,
    steps: AtomicUsize,
    /// A step that would fail ends the process instead.
    is_fatal: bool,
    versions: Option<PathBuf>,
}

impl Faulty {
    fn at(failing: Range<usize>) -> Self {
        Self { failing, ..Self::default() }
    }

    fn keeping_versions(root: &Path) -> Self {
        fs::create_dir_all(root.join("versions")).unwrap();
        Self { versions: Some(root.join("versions")), ..Self::default() }
    }

    fn step(&self) -> io::Result<()> {
        if !self.failing.contains(&self.steps.fetch_add(1, Relaxed)) {
            return Ok(());
        }
        if self.is_fatal {
            std::process::exit(9);
        }
        Err(io::ErrorKind::StorageFull.into())
    }
}

impl Store for Faulty {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(path)
    }
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.step().and_then(|()| Disk.write(path, bytes))
    }
    fn remove(&self, path: &Path) -> io::Result<()> {
        self.step().and_then(|()| Disk.remove(path))
    }
    fn move_over(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.step().and_then(|()| Disk.move_over(from, to))
    }
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Disk.stamp(path)
    }
    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Disk.names_in(folder)
    }
    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.absolute(path)
    }
    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.canonical(path)
    }
    fn claim(&self, path: &Path) -> io::Result<Box<dyn Debug + Send>> {
        Disk.claim(path)
    }
    fn versions_folder(&self, _: &Path) -> io::Result<Option<PathBuf>> {
        Ok(self.versions.clone())
    }
}

/// Two journals and the staged file are written, then three files, and then the journals are removed.
const STEPS: usize = 8;
/// With this many steps done, only the first map is new.
const AFTER_FIRST_MAP: usize = 4;

fn half_saved_project() -> TempDir {
    let root = project();
    _ = edited_world(Faulty::at(AFTER_FIRST_MAP..usize::MAX), root.path()).save();
    root
}

#[test]
fn a_save_that_fails_at_any_step_changes_nothing_and_can_be_repeated() {
    let [old, new] = old_and_new_files();
    for step in 0..STEPS - 2 {
        let root = project();
        let mut editor = edited_world(Faulty::at(step..step + 1), root.path());
        assert!(editor.save().is_err() && editor.has_unsaved_changes());
        assert!(files_of(root.path()) == old, "step {step}");
        editor.save().unwrap();
        assert!(files_of(root.path()) == new, "step {step}");
    }
}

#[test]
fn a_save_and_its_recovery_may_both_stop_at_any_step() {
    let [old, new] = old_and_new_files();
    for step in 0..=STEPS {
        for step_of_recovery in 0..4 {
            let folder = project();
            let root = folder.path();
            let saved = edited_world(Faulty::at(step..usize::MAX), root).save();
            let counts = step >= AFTER_FIRST_MAP;
            assert_eq!((saved.is_ok(), is_new(root)), (counts, counts), "step {step}");

            // With no step allowed, this is a folder that is read-only.
            let mut editor = open_world(Faulty::at(step_of_recovery..usize::MAX), root);
            assert_eq!(editor.level().grid.tile([7, 0]) == Tile::ONE_WAY, counts);
            assert_eq!(editor.reload().unwrap(), tilehit_editor::Reload::Unchanged);
            assert_eq!(is_new(root), counts);

            LevelFile::open(root.join(SECOND), &Options::default()).unwrap();
            open_world(Disk, root);
            assert!(files_of(root) == *if counts { &new } else { &old }, "step {step}");
        }
    }
}

#[test]
fn what_an_artist_saves_after_a_kill_stays() {
    let root = half_saved_project();
    let theirs = map(6, &BOSS.replace("boss", "theirs"));
    fs::write(root.path().join(SECOND), &theirs).unwrap();
    assert_eq!(Level::open(root.path().join(SECOND)).unwrap().entities[0].name, "theirs");
    let editor = open_world(Disk, root.path());
    assert_eq!(fs::read_to_string(root.path().join(SECOND)).unwrap(), theirs);
    assert!(editor.level().source.warnings[0].contains("second.tmx.unsaved"));
    let [_, new] = old_and_new_files();
    let beside = fs::read(root.path().join(SECOND).with_added_extension("unsaved")).unwrap();
    assert_eq!(beside, new[std::ffi::OsStr::new("second.tmx")]);
}

#[test]
fn a_killed_save_counts_or_not_whatever_an_artist_then_does_to_its_first_file() {
    let [old, new] = old_and_new_files();
    for (steps, mut expected) in [(AFTER_FIRST_MAP - 1, old), (AFTER_FIRST_MAP, new)] {
        let root = project();
        _ = edited_world(Faulty::at(steps..usize::MAX), root.path()).save();
        let first = root.path().join(FIRST);
        let theirs = fs::read_to_string(&first).unwrap() + "\n";
        fs::write(&first, &theirs).unwrap();
        open_world(Disk, root.path());
        expected.insert(first.file_name().unwrap().to_owned(), theirs.into());
        assert!(files_of(root.path()) == expected, "after {steps} steps");
    }
}

#[test]
fn a_journal_that_is_damaged_or_reaches_out_of_its_project_writes_nothing() {
    for damage in 0..3 {
        let root = half_saved_project();
        let path = root.path().join("worlds/.tilehit-journal");
        let mut journal = fs::read(&path).unwrap();
        match damage {
            0 => journal.truncate(100),
            1 => journal[2000] ^= 1,
            _ => fs::remove_dir(root.path().join(".git")).unwrap(),
        }
        fs::write(path, journal).unwrap();
        let before = fs::read(root.path().join(SECOND)).unwrap();
        open_world(Disk, root.path());
        assert_eq!(fs::read(root.path().join(SECOND)).unwrap(), before);
    }
}

#[test]
fn a_read_only_file_stops_the_whole_save() {
    let root = project();
    let mut permissions = fs::metadata(root.path().join(SECOND)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(root.path().join(SECOND), permissions).unwrap();
    let before = files_of(root.path());
    let error = edited_world(Disk, root.path()).save().unwrap_err().to_string();
    assert!(error.ends_with("second.tmx: the file is read-only"), "{error}");
    assert!(files_of(root.path()) == before);
}

/// The other process of the next test. By itself it does nothing.
#[test]
fn saving_process() {
    let Some(root) = std::env::var_os("SAVE_IN").map(PathBuf::from) else { return };
    let step = std::env::var("END_AT").map_or(usize::MAX, |step| step.parse().unwrap());
    let store = Faulty { is_fatal: true, ..Faulty::at(step..usize::MAX) };
    assert!(edited_world(store, &root).save().is_err());
}

#[cfg(unix)]
#[test]
fn a_process_may_die_or_run_out_of_room_while_it_saves() {
    let [old, new] = old_and_new_files();
    let run = |setup: &str| {
        let root = project();
        let mut command = std::process::Command::new("sh");
        command.arg("-c").arg(format!("ulimit -c 0; {setup}; exec \"$0\" saving_process"));
        command.arg(std::env::current_exe().unwrap()).env("SAVE_IN", root.path());
        (command.output().unwrap().status, root)
    };
    for step in 0..STEPS {
        let (status, root) = run(&format!("export END_AT={step}"));
        assert_eq!((status.code(), is_new(root.path())), (Some(9), step >= AFTER_FIRST_MAP));
        edited_world_is_saved_again(root.path());
        assert!(files_of(root.path()) == new, "step {step}");
    }

    let (status, root) = run("trap '' XFSZ; ulimit -f 4 || exit 77");
    if status.code() == Some(77) {
        eprintln!("skipped: the size of files can't be limited here");
        return;
    }
    assert!(status.success() && files_of(root.path()) == old);

    // Now the system kills the process in the middle of a write.
    let (status, root) = run("ulimit -f 4");
    assert!(status.code().is_none() && !is_new(root.path()));
    assert!(files_of(root.path()).keys().any(|name| name.to_string_lossy().ends_with(".tmp")));
    edited_world_is_saved_again(root.path());
    assert!(files_of(root.path()) == new);
}

#[cfg(unix)]
fn edited_world_is_saved_again(root: &Path) {
    if is_new(root) {
        open_world(Disk, root);
        LevelFile::open(root.join(FIRST), &Options::default()).unwrap();
    } else {
        edited_world(Disk, root).save().unwrap();
    }
}

#[test]
fn a_temporary_file_stays_while_its_writer_lives() {
    let root = project();
    let path = root.path().join("worlds/.tilehit-abcdef.tmp");
    let file = fs::File::create(&path).unwrap();
    file.lock().unwrap();
    edited_world(Disk, root.path()).save().unwrap();
    assert!(path.exists());
    file.unlock().unwrap();
    open_world(Disk, root.path());
    assert!(!path.exists());
}

#[test]
fn a_map_outside_the_project_is_not_written() {
    let root = project();
    fs::remove_dir(root.path().join(".git")).unwrap();
    let mut editor = edited_world(Disk, root.path());
    assert!(editor.save().unwrap_err().to_string().contains("outside the project"));
    assert!(!is_new(root.path()));
    fs::write(root.path().join("game.tiled-project"), "{}").unwrap();
    editor.save().unwrap();
    assert!(is_new(root.path()));
}

#[cfg(unix)]
#[test]
fn a_link_has_the_rules_file_of_its_target_and_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (root, elsewhere) = (project(), tempfile::tempdir().unwrap());
    let (target, link) = (root.path().join(FIRST), elsewhere.path().join("link.tmx"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    let mut editor = Editor::open(&link, &Options::default()).unwrap();
    paint(&mut editor, Tile::ONE_WAY, [1, 0]);
    let mut boss = editor.level().entities[0].clone();
    boss.position.x += 16.0;
    editor.set_entity(0, boss).unwrap();
    let rules = root.path().join("maps/first.tmx.tilehit.toml");
    assert_eq!(editor.save().unwrap().files, [target.clone(), rules]);
    for path in [&target, &link] {
        assert_eq!(Level::open(path).unwrap().grid.tile([1, 0]), Tile::ONE_WAY);
    }
    assert!(link.is_symlink() && elsewhere.path().read_dir().unwrap().count() == 1);
    assert_eq!(fs::metadata(target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_restore_brings_back_all_files_and_can_be_undone() {
    let folder = project();
    let (root, old) = (folder.path(), files_of(folder.path()));
    let mut editor = open_world(Faulty::keeping_versions(root), root);
    paint(&mut editor, Tile::SOLID, [0, 0]);
    editor.save().unwrap();
    let mut boss = editor.level().entities[0].clone();
    boss.position.x += 112.0;
    editor.set_entity(0, boss).unwrap();
    paint(&mut editor, Tile::ONE_WAY, [7, 0]);
    editor.save().unwrap();
    let new = files_of(root);
    paint(&mut editor, Tile::SOLID, [1, 0]);
    let edited = editor.level().clone();

    assert!(editor.restore(0).is_err() && editor.restore(3).is_err());
    editor.restore(2).unwrap();
    assert!(files_of(root) == old && !editor.has_unsaved_changes());
    assert_eq!(editor.level().grid.tile([0, 0]), Tile::EMPTY);
    editor.undo();
    assert!(*editor.level() == edited && editor.has_unsaved_changes());
    editor.restore(1).unwrap();
    assert!(files_of(root) == new);
}

#[test]
fn saving_after_an_undone_restore_brings_back_what_the_level_does_not_show() {
    let folder = project();
    let root = folder.path();
    let mut editor = edited_world(Faulty::keeping_versions(root), root);
    let map = editor.save().unwrap().files.into_iter().find(|it| it.extension().unwrap() == "tmx");
    let map = map.unwrap();
    let with_note = fs::read_to_string(&map).unwrap().replace("</map>", "<!-- Mine. --></map>");
    fs::write(&map, with_note).unwrap();
    let before = files_of(root);

    editor.restore(1).unwrap();
    assert!(files_of(root) != before);
    editor.undo();
    editor.save().unwrap();
    assert!(files_of(root) == before);
}

#[test]
fn a_restore_that_stops_at_any_step_leaves_a_whole_level() {
    for step in 0..=STEPS + 1 {
        let folder = project();
        let root = folder.path();
        edited_world(Faulty::keeping_versions(root), root).save().unwrap();
        let store = Faulty { failing: step..usize::MAX, ..Faulty::keeping_versions(root) };
        let restored = KeptVersion::restore(&store, &root.join(WORLD), 1);
        assert_eq!(is_new(root), restored.is_err(), "step {step}");
    }
}

#[test]
fn ten_versions_are_kept_and_one_that_can_not_be_is_a_warning() {
    let root = project();
    let mut editor = open_world(Faulty::keeping_versions(root.path()), root.path());
    for tile in [Tile::SOLID, Tile::EMPTY].repeat(6) {
        paint(&mut editor, tile, [0, 0]);
        assert_eq!(editor.save().unwrap().warnings, [""; 0]);
    }
    assert_eq!(editor.versions().unwrap().len(), 10);
    fs::remove_dir_all(root.path().join("versions")).unwrap();
    paint(&mut editor, Tile::SOLID, [0, 0]);
    assert!(editor.save().unwrap().warnings[0].contains("could not be kept"));
    assert_eq!(Level::open(root.path().join(FIRST)).unwrap().grid.tile([0, 0]), Tile::SOLID);
}

struct Counting;

thread_local! {
    /// The bytes that this thread has allocated and not freed.
    static HELD: Cell<isize> = const { Cell::new(0) };
}

#[allow(unsafe_code)]
// SAFETY: it only counts, and passes each call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        // SAFETY: the caller promises the same.
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: the caller promises the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn assert_holds_under(limit: isize, what: &str, work: impl FnOnce()) {
    let before = HELD.get();
    work();
    let held = HELD.get() - before;
    println!("{what}: {held} bytes");
    assert!(held < limit, "{what}: {held} bytes");
}

#[test]
fn placing_entities_takes_little_room() {
    let text = format!("{}\n", ".".repeat(100)).repeat(10);
    let mut editor = Editor::new(Level::from_bytes(text.as_bytes()).unwrap());
    let mut coin = Entity::new(EntityKind::Other, [0.0, 0.0]);
    coin.properties.set("value", Value::Int(1));
    editor.paint = Paint::Entity(coin.into());
    assert_holds_under(2 << 20, "1,000 coins", || {
        for index in 0..1000 {
            editor.drag([index % 100, index / 100].map(|it| (it * 32 + 16) as f32), Tool::Brush);
            editor.release().unwrap();
        }
    });
    let all = editor.level().entities.clone();
    (0..100).for_each(|_| editor.undo());
    assert_eq!(editor.level().entities, all[..900]);
    (0..100).for_each(|_| editor.redo());
    assert_eq!(editor.level().entities, all);
}

#[test]
fn steps_that_replace_a_large_level_take_little_room_and_come_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.tmx");
    let object = |id| format!(r#"<object id="{id}" name="coin" x="{id}" y="8"/>"#);
    let mut text = map(300, &(1..=500).map(object).collect::<String>());
    fs::write(&path, &text).unwrap();
    let mut editor = Editor::open(&path, &Options::default()).unwrap();
    // This shows the fields that `==` ignores too.
    let all_of = |level: &Level| format!("{:?}", (&level.entities, &level.layers, &level.tilesets));
    let (first, all_of_first) = (editor.level().clone(), all_of(editor.level()));
    let mut reload = |editor: &mut Editor| {
        text.replace_range(text.find(",0,").map(|at| at..at + 3).unwrap(), ",1,");
        fs::write(&path, &text).unwrap();
        editor.reload().unwrap();
    };
    reload(&mut editor);
    assert_holds_under(100_000, "10 reloads", || (0..10).for_each(|_| reload(&mut editor)));
    editor.add_margins([1, 1, 0, 0]).unwrap();
    assert_holds_under(400_000, "a resize", || editor.add_margins([2, 1, 0, 0]).unwrap());
    editor.add_layer("More", 0).unwrap();
    assert_holds_under(20_000, "a swap of layers", || editor.swap_layers(0, 1).unwrap());

    let (last, all_of_last) = (editor.level().clone(), all_of(editor.level()));
    (0..15).for_each(|_| editor.undo());
    assert!(
        !editor.can_undo() && *editor.level() == first && all_of(editor.level()) == all_of_first
    );
    (0..15).for_each(|_| editor.redo());
    assert!(*editor.level() == last && all_of(editor.level()) == all_of_last);
}

#[test]
fn an_open_editor_takes_what_another_program_restores() {
    let folder = project();
    let (root, old) = (folder.path(), files_of(folder.path()));
    let mut editor = edited_world(Faulty::keeping_versions(root), root);
    editor.save().unwrap();
    let store = Faulty::keeping_versions(root);
    tilehit_levels::KeptVersion::restore(&store, &root.join(WORLD), 1).unwrap();
    assert_eq!(editor.reload().unwrap(), tilehit_editor::Reload::Replaced);
    editor.save().unwrap();
    assert!(files_of(root) == old);
}

#[test]
fn a_backup_after_an_undone_restore_has_the_files_from_before_that() {
    let folder = project();
    let root = folder.path();
    let mut editor = edited_world(Faulty::keeping_versions(root), root);
    let map = editor.save().unwrap().files.into_iter().find(|it| it.extension().unwrap() == "tmx");
    let map = map.unwrap();
    let with_note = fs::read_to_string(&map).unwrap().replace("</map>", "<!-- Mine. --></map>");
    fs::write(&map, with_note).unwrap();
    let before = files_of(root);

    editor.restore(1).unwrap();
    editor.undo();
    let bytes = editor.backup().to_bytes().unwrap();
    tilehit_editor::Backup::from_bytes(&bytes).unwrap().recover().save().unwrap();
    assert!(files_of(root) == before);
}

#[test]
fn a_copy_from_before_our_saves_is_asked_about_after_a_restore() {
    let folder = project();
    let (root, old) = (folder.path(), files_of(folder.path()));
    let mut editor = edited_world(Faulty::keeping_versions(root), root);
    let saved = editor.save().unwrap();
    let boss = editor.level().entities.clone();
    paint(&mut editor, Tile::DEATH, [1, 0]);
    editor.save().unwrap();
    editor.restore(1).unwrap();

    for map in saved.files.iter().filter(|it| it.extension().unwrap() == "tmx") {
        let name = map.file_name().unwrap();
        fs::write(map, old.iter().find(|(path, _)| Path::new(path).ends_with(name)).unwrap().1)
            .unwrap();
    }
    assert_eq!(editor.reload().unwrap(), tilehit_editor::Reload::Conflict);
    editor.resolve(tilehit_editor::Keep::Mine).unwrap();
    let places = |entities: &[tilehit_levels::Entity]| {
        entities.iter().map(|it| it.position).collect::<Vec<_>>()
    };
    assert_eq!(places(&editor.level().entities), places(&boss));
}

#[test]
fn a_warning_tells_if_an_undone_restore_can_no_longer_bring_back_everything() {
    let folder = project();
    let (store, path) = (Faulty::keeping_versions(folder.path()), folder.path().join(FIRST));
    let file = LevelFile::open_in(Arc::new(store), &path, None, &Options::default()).unwrap();
    let mut editor = Editor::of_file(file);
    let mut boss = editor.level().entities[0].clone();
    boss.position.x += 16.0;
    editor.set_entity(0, boss).unwrap();
    editor.save().unwrap();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("Things", "Bosses")).unwrap();
    editor.reload().unwrap();
    editor.restore(1).unwrap();
    editor.undo();
    fs::write(&path, map(6, &BOSS.replace("boss", "theirs"))).unwrap();
    editor.resolve(tilehit_editor::Keep::Mine).unwrap();
    assert!(editor.level().source.warnings[0].contains("the kept versions have the rest"));
}

fn open_level(root: &Path, file: &str, level: &str) -> Editor {
    let mut options = Options::default();
    options.level = Some(level.to_owned());
    let store = Arc::new(Faulty::keeping_versions(root));
    Editor::of_file(LevelFile::open_in(store, &root.join(file), None, &options).unwrap())
}

#[test]
fn an_undone_restore_never_writes_over_later_work_in_another_map() {
    let folder = project();
    let root = folder.path();
    let mut editor = open_level(root, WORLD, &format!("../{FIRST}"));
    let mut boss = editor.level().entities[0].clone();
    boss.position.x += 16.0;
    editor.set_entity(0, boss).unwrap();
    editor.save().unwrap();
    let mut editor = open_level(root, WORLD, &format!("../{SECOND}"));
    editor.restore(1).unwrap();
    editor.undo();
    let theirs = map(6, &BOSS.replace("boss", "theirs"));
    fs::write(root.join(FIRST), &theirs).unwrap();
    editor.save().unwrap();
    assert_eq!(fs::read_to_string(root.join(FIRST)).unwrap(), theirs);
}

#[test]
fn restoring_over_a_version_that_cannot_be_read_says_how_to_get_that_back() {
    let folder = project();
    let mut editor = open_level(folder.path(), WORLD, &format!("../{FIRST}"));
    let mut boss = editor.level().entities[0].clone();
    boss.position.x += 16.0;
    editor.set_entity(0, boss).unwrap();
    editor.save().unwrap();
    fs::write(folder.path().join(FIRST), "<map").unwrap();
    assert!(editor.restore(1).unwrap().warnings[0].contains("restoring version 1 will"));
}

#[test]
fn a_version_is_not_restored_into_the_file_of_another_ldtk_level() {
    let folder = project();
    let root = folder.path();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/dungeon.ldtk");
    let mut project: serde_json::Value =
        serde_json::from_slice(&fs::read(sample).unwrap()).unwrap();
    let name = project["levels"][0]["identifier"].as_str().unwrap().to_owned();
    let write_project = |project: &mut serde_json::Value, files: [&str; 2]| {
        for (level, file) in files.into_iter().enumerate() {
            project["levels"][level]["layerInstances"] = serde_json::Value::Null;
            project["levels"][level]["externalRelPath"] = file.into();
        }
        fs::write(root.join("a.ldtk"), project.to_string()).unwrap();
    };
    for (level, file) in ["a.ldtkl", "b.ldtkl"].into_iter().enumerate() {
        fs::write(root.join(file), project["levels"][level].to_string()).unwrap();
    }
    write_project(&mut project, ["a.ldtkl", "b.ldtkl"]);
    let mut editor = open_level(root, "a.ldtk", &name);
    let wall = editor.level().grid.tiles().find(|&(_, tile)| tile == Tile::SOLID).unwrap().0;
    paint(&mut editor, Tile::EMPTY, wall.into());
    assert_eq!(editor.save().unwrap().files, [root.join("a.ldtkl")]);

    let restore = || KeptVersion::restore(&Faulty::keeping_versions(root), &root.join("a.ldtk"), 1);
    let rename = |from: &str, to: &str| fs::rename(root.join(from), root.join(to)).unwrap();
    rename("a.ldtkl", "c.ldtkl");
    write_project(&mut project, ["c.ldtkl", "b.ldtkl"]);
    assert!(restore().unwrap_err().to_string().contains("their old names"));
    rename("b.ldtkl", "a.ldtkl");
    write_project(&mut project, ["c.ldtkl", "a.ldtkl"]);
    assert!(restore().unwrap_err().to_string().contains("their old names"));
    rename("a.ldtkl", "b.ldtkl");
    rename("c.ldtkl", "a.ldtkl");
    write_project(&mut project, ["a.ldtkl", "b.ldtkl"]);
    assert!(!restore().unwrap().files.is_empty());
}
