//! Random sessions with a level: edits, saves, another program's changes, failed writes and crashes.
//! The model is the level's inventory, and no step may lose a line of it.
//!
//! `TILEHIT_CORPUS` names a folder of other levels to try, `TILEHIT_SESSIONS` how many sessions a small
//! level gets, and `TILEHIT_SEED` where their seeds start. `TILEHIT_ONLY` keeps the levels whose path
//! has some text, and prints each step. See also `support/other_reader.rs`.

mod support;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use support::inventory::{differences, inventory};
use support::levels_to_try::{folders, levels_in, ways_to_open};
use support::other_reader::{OtherReader, Versions};
use support::random_edits::{edit_at_random, ids_of, some_cell};
use support::{art, copy_of, paint};
use tilehit::Vec2;
use tilehit_editor::{Backup, Editor, Keep, Reload};
use tilehit_levels::{Entity, Level, Options};

const STEPS: usize = 14;
/// A level with more cells than this in all its layers gets fewer sessions.
const SMALL: usize = 4000;

/// What the docs say that a level's files can't hold. A save may be refused for these alone.
const REFUSALS: [&str; 5] = [
    "choose the collision layer",
    "redo the reload",
    "refers to an entity in another map",
    "needs the tileset",
    "has tiles off the canvas",
];

/// Lines of an inventory, with how often each is there.
type Lines = BTreeMap<String, usize>;
type Outcome = Result<(), String>;
/// The bytes of some files. `None` for one that isn't there.
type Files = BTreeMap<PathBuf, Option<Vec<u8>>>;

#[derive(Debug, Default)]
struct Counts {
    levels: usize,
    sessions: usize,
    saves: usize,
    refusals: BTreeMap<&'static str, usize>,
    merges: usize,
    failed_writes: usize,
    recoveries: usize,
    recoveries_without_file: usize,
}

struct Session<'a> {
    path: &'a Path,
    options: &'a Options,
    editor: Editor,
    rng: Rng,
    /// What every file was at the start, as far as anyone has written it.
    at_start: Files,
    /// The files and the level as the other program last saw them.
    seen_by_artist: Option<(Files, Level)>,
    /// The files as each of our saves has left them, since another program last changed the level.
    copies: Vec<Files>,
    reader: &'a mut Option<OtherReader>,
    counts: &'a mut Counts,
}

impl Session<'_> {
    fn run(&mut self) -> Outcome {
        self.at_start = self.files();
        self.seen_by_artist = Some((self.at_start.clone(), self.editor.level().clone()));
        for step in 0..STEPS {
            let (before, choice) = (self.editor.level().clone(), self.rng.u8(..18));
            let outcome = match choice {
                0 | 1 | 16 => self.save(),
                17 => self.artist_saves_an_earlier_save(),
                2 => self.artist_edits(),
                3 => self.artist_saves_over_us(),
                4 => self.save_with_a_read_only_file(),
                5 => self.crash_and_recover(),
                _ => {
                    edit_at_random(&mut self.editor, &mut self.rng);
                    Ok(())
                }
            };
            if std::env::var_os("TILEHIT_ONLY").is_some() {
                let (old, new) = (inventory(&before), inventory(self.editor.level()));
                let [gone, come] = [old.difference(&new), new.difference(&old)].map(Vec::from_iter);
                println!("step {step} is of kind {choice}\n  gone: {gone:?}\n  come: {come:?}");
            }
            outcome.map_err(|why| format!("step {step}: {why}"))?;
        }
        self.save()
    }

    fn open(&self) -> Result<Editor, String> {
        Editor::open(self.path, self.options).map_err(|error| format!("opening: {error}"))
    }

    /// The level's own files, with those of the other levels of its project, but for pictures.
    fn files(&self) -> Files {
        let mut paths: BTreeSet<_> =
            self.editor.file().unwrap().paths().map(Path::to_owned).collect();
        if self.path.extension() == Some("ldtk".as_ref()) && self.path.with_extension("").is_dir() {
            paths.extend(support::files_in(&self.path.with_extension("")));
        }
        paths.retain(|path| path.extension() != Some("png".as_ref()));
        paths.into_iter().map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    fn save(&mut self) -> Outcome {
        let (level, before) = (self.editor.level().clone(), self.files());
        let old = self.editor.file().unwrap().level().clone();
        let saved = match self.editor.save() {
            Ok(saved) => saved,
            Err(error) => {
                let message = error.to_string();
                let cause = REFUSALS.into_iter().find(|it| message.contains(it));
                *self.counts.refusals.entry(cause.ok_or(message)?).or_default() += 1;
                return self.expect_untouched(&level, &before);
            }
        };
        self.counts.saves += 1;
        self.copies.push(self.files());
        expect_same("saving has changed the level", &level, self.editor.level())?;
        expect_same("the saved level opens otherwise", &level, self.open()?.level())?;
        let in_game = Level::open_with(self.path, self.options).map_err(|it| it.to_string())?;
        let mut in_game = differences(&level, &in_game);
        // A game reads the art of a `.map` only if it asks for that.
        in_game.retain(|line| !line.starts_with("art of"));
        if let Some(line) = in_game.first() {
            return Err(format!("a game opens the saved level otherwise: {line:.400}"));
        }

        // If undoing has given back the artist's own files, their flaws are back too, and are none of ours.
        let is_as_at_start = self.files() == self.at_start;
        let Some(reader) = self.reader.as_mut().filter(|_| !is_as_at_start) else { return Ok(()) };
        let mut files = Vec::new();
        for path in saved.files {
            let copy =
                path.with_file_name(format!("before-{}", path.file_name().unwrap().display()));
            put(&copy, before.get(&path).unwrap_or(&None));
            files.push(Versions { saved: path, before: copy });
        }
        let outcome = reader.judge(self.path, &files, &old, &level);
        for file in &files {
            put(&file.before, &None);
        }
        outcome
    }

    fn expect_untouched(&self, level: &Level, files: &Files) -> Outcome {
        if self.files() != *files {
            return Err("a save that failed has changed a file".to_owned());
        }
        expect_same("a save that failed has changed the level", level, self.editor.level())
    }

    fn save_with_a_read_only_file(&mut self) -> Outcome {
        let (level, before) = (self.editor.level().clone(), self.files());
        let existing: Vec<_> = before.iter().filter(|(_, bytes)| bytes.is_some()).collect();
        let (locked, _) = self.rng.choice(existing).unwrap();
        let writable = fs::metadata(locked).unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(locked, read_only).unwrap();
        let result = self.editor.save();
        if fs::read(locked).ok() != before[locked] {
            return Err(format!("{} was read-only, and has been changed", locked.display()));
        }
        fs::set_permissions(locked, writable).unwrap();
        match result {
            Ok(_) => expect_same("the saved level opens otherwise", &level, self.open()?.level()),
            Err(_) => {
                self.counts.failed_writes += 1;
                self.expect_untouched(&level, &before)
            }
        }
    }

    fn crash_and_recover(&mut self) -> Outcome {
        let bytes = self.editor.backup().to_bytes().map_err(|error| error.to_string())?;
        let recovered = Backup::from_bytes(&bytes).map_err(|error| error.to_string())?.recover();
        expect_same("the backup gives another level", self.editor.level(), recovered.level())?;
        if recovered.has_conflict() {
            return Err("the backup has a conflict, though no one has changed the file".to_owned());
        }
        self.counts.recoveries += 1;
        // A backup whose file has no place for the edits gives the level alone.
        if recovered.path().is_some() {
            self.editor = recovered;
            self.seen_by_artist = None;
        } else {
            self.counts.recoveries_without_file += 1;
        }
        Ok(())
    }

    /// Another program opens what is saved, paints a tile or moves an entity, and saves.
    fn artist_edits(&mut self) -> Outcome {
        let mut artist = self.open()?;
        let (mut base, mut ours) = (artist.level().clone(), self.editor.level().clone());
        // The model has no notion of content that has moved.
        if base.grid.layout() != ours.grid.layout() || has_shifted(&self.editor) {
            return Ok(());
        }
        let [column, row] = some_cell(&base);
        let cell = [column + self.rng.i32(-4..=4), row + self.rng.i32(-4..=4)];
        let layer = self.rng.choice(artist.art_layers().collect::<Vec<_>>());
        match layer.and_then(|layer| Some((layer, self.rng.choice(ids_of(&base, layer))?))) {
            Some((layer, id)) if self.rng.bool() => paint(&mut artist, art(layer, id), &[cell]),
            _ if base.entities.is_empty() => return Ok(()),
            _ => {
                let index = self.rng.usize(..base.entities.len());
                let mut entity = base.entities[index].clone();
                let step = base.grid.layout().tile_size().x;
                entity.map_points(|point| point + Vec2::new(step, 0.0));
                artist.set_entity(index, entity).unwrap();
                // If we have only renamed it or changed a property, it has both changes afterwards.
                let old = base.entities[index].clone();
                // Points that we have changed and they have moved are a conflict, in which ours stay.
                let moved = &artist.level().entities[index].properties;
                let has_old_points = |own: &Entity| {
                    let mut points = old.properties.iter().filter(|it| moved.get(it.0) != it.1);
                    points.all(|(name, value)| own.properties.get(name) == value)
                };
                let is_only_amended = |own: &&mut Entity| {
                    (&own.id, own.aabb(), &own.path) == (&old.id, old.aabb(), &old.path)
                        && !base.entities.contains(own)
                        && has_old_points(own)
                };
                if !ours.entities.contains(&old)
                    && let Some(own) = ours.entities.iter_mut().find(is_only_amended)
                {
                    own.map_points(|point| point + Vec2::new(step, 0.0));
                    base.entities[index] = artist.level().entities[index].clone();
                }
            }
        }
        if artist.save().is_err() {
            return Ok(());
        }
        self.copies.clear();
        let theirs = artist.level();
        let had_conflict = self.reload()?;
        self.counts.merges += 1;
        let [base, ours, theirs, merged] =
            [&base, &ours, theirs, self.editor.level()].map(drawn_by_hand);
        let first = self.seen_by_artist.take().map(|(_, level)| drawn_by_hand(&level));
        // If they take back what we had saved, that looks as if they had never seen it.
        let is_taken_back = first.is_none_or(|first| {
            let has_fewer = |lines: &Lines, line| lines.get(line) < base.get(line);
            base.keys().any(|line| has_fewer(&theirs, line) && has_fewer(&first, line))
        });

        let mut lost = BTreeSet::new();
        for line in [&base, &ours, &theirs].into_iter().flat_map(BTreeMap::keys) {
            let [base, ours, theirs, merged] =
                [&base, &ours, &theirs, &merged].map(|it| it.get(line).copied().unwrap_or(0));
            // One side's changes hold if all that it added is there, and all that it removed is gone.
            let holds = |own: usize, other: usize| match own.cmp(&base) {
                Ordering::Greater => merged >= own - base + base.min(other),
                Ordering::Less => had_conflict || merged <= own + other.saturating_sub(base),
                Ordering::Equal => merged >= own.min(other),
            };
            let are_theirs_due = !had_conflict && !is_taken_back;
            if !holds(ours, theirs) || (are_theirs_due && !holds(theirs, ours)) {
                lost.insert(line);
            }
        }
        if lost.is_empty() { Ok(()) } else { Err(format!("the merge has lost {lost:.400?}")) }
    }

    /// Another program, which has had the level open since before our saves, saves it as it was.
    fn artist_saves_over_us(&mut self) -> Outcome {
        let Some((files, _)) = self.seen_by_artist.take() else { return Ok(()) };
        self.save_over_us(&files)
    }

    /// Another program, which has opened one of our saves, saves that as it was.
    fn artist_saves_an_earlier_save(&mut self) -> Outcome {
        let Some(files) = self.rng.choice(&self.copies).cloned() else { return Ok(()) };
        self.save_over_us(&files)
    }

    fn save_over_us(&mut self, files: &Files) -> Outcome {
        // There is only one other program, so no other copy is left.
        self.copies.clear();
        self.seen_by_artist = None;
        let ours = self.editor.level().clone();
        for (path, bytes) in files {
            if path.extension() != Some("toml".as_ref()) {
                put(path, bytes);
            }
        }
        self.reload()?;
        self.counts.merges += 1;
        expect_same("saved edits have not come back", &ours, self.editor.level())
    }

    /// Returns whether there was a conflict, in which our changes then stay.
    fn reload(&mut self) -> Result<bool, String> {
        let had_conflict = self.editor.reload().map_err(|it| it.to_string())? == Reload::Conflict;
        if had_conflict {
            self.editor.resolve(Keep::Mine).map_err(|it| it.to_string())?;
        }
        Ok(had_conflict)
    }
}

fn has_shifted(editor: &Editor) -> bool {
    let shift_of = tilehit_levels::internal::EditNotes::shift_of;
    shift_of(editor.level()) != shift_of(editor.file().unwrap().level())
}

/// The lines of a level's inventory that aren't derived from others.
fn drawn_by_hand(level: &Level) -> Lines {
    let is_derived = |layer: &&tilehit_levels::Layer| layer.role != tilehit_levels::Role::Art;
    let mut derived = vec!["collision at".to_owned(), "outline".to_owned()];
    derived
        .extend(level.layers.iter().filter(is_derived).map(|it| format!("art of {} at", it.name)));
    let mut lines = Lines::new();
    for line in inventory(level) {
        if !derived.iter().any(|start| line.starts_with(start)) {
            *lines.entry(line.trim_end_matches(", again").to_owned()).or_default() += 1;
        }
    }
    lines
}

fn expect_same(what: &str, first: &Level, second: &Level) -> Outcome {
    let lines = differences(first, second);
    if lines.is_empty() {
        Ok(())
    } else {
        Err(format!("{what}: {:.400?}", &lines[..lines.len().min(4)]))
    }
}

fn put(path: &Path, bytes: &Option<Vec<u8>>) {
    match bytes {
        Some(bytes) => fs::write(path, bytes).unwrap(),
        None => _ = fs::remove_file(path),
    }
}

fn number_from(variable: &str, default: usize) -> usize {
    std::env::var(variable).map_or(default, |text| text.parse().unwrap())
}

#[test]
fn no_session_loses_anything() {
    let (sessions, first_seed) =
        (number_from("TILEHIT_SESSIONS", 3), number_from("TILEHIT_SEED", 0));
    let (mut reader, mut counts) = (OtherReader::from_environment(), Counts::default());
    let mut failures = Vec::new();
    for folder in folders() {
        let copy = copy_of(&folder);
        for path in levels_in(copy.path()) {
            let name = path.strip_prefix(copy.path()).unwrap().display().to_string();
            if std::env::var("TILEHIT_ONLY").is_ok_and(|only| !name.contains(&only)) {
                continue;
            }
            let mut ways = ways_to_open(&path);
            // A project's first and last levels, and its world, stand for the others.
            if ways.len() > 3 {
                ways.drain(1..ways.len() - 2);
            }
            for options in &mut ways {
                // Pictures only cost time, but without them a `.map` has no art.
                options.skip_images = path.extension() != Some("map".as_ref());
                let level = Editor::open(&path, options).unwrap().level().clone();
                let cells: usize = level.layers.iter().map(|it| it.layout().cell_count()).sum();
                let size = cells.max(fs::metadata(&path).unwrap().len() as usize / 16);
                counts.levels += 1;
                for seed in (first_seed..).take((sessions * SMALL).div_ceil(size.max(SMALL))) {
                    counts.sessions += 1;
                    let mut session = Session {
                        path: &path,
                        options,
                        editor: Editor::open(&path, options).unwrap(),
                        rng: Rng::with_seed((seed * 1_000_003 + name.len() * 131 + size) as u64),
                        at_start: Files::new(),
                        seen_by_artist: None,
                        copies: Vec::new(),
                        reader: &mut reader,
                        counts: &mut counts,
                    };
                    if let Err(why) = session.run() {
                        let (level, stitch) = (&options.level, options.stitch);
                        failures
                            .push(format!("{name} {level:?} stitch={stitch}, seed {seed}: {why}"));
                    }
                    for (path, bytes) in &session.at_start {
                        put(path, bytes);
                    }
                }
            }
        }
    }
    println!("{counts:?}");
    assert!(
        counts.saves > 0 && failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}
