//! Changes the overrides in a sidecar. The user's rules, comments and order stay as they are.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehit::{Outline, Vec2};
use toml_edit::{DocumentMut, Item};

use super::file_set::FileSet;
use crate::error::{Context, Result};
use crate::formats::Home;
use crate::io::encoding::decode_text;
use crate::io::lines::lines;
use crate::model::{LayerRecord, LevelId, Like};
use crate::rules::overrides::{
    AssignedTile, Change, LevelChange, LevelName, Overrides, TilesetName, WhichLevel,
};
use crate::rules::overrides_write::{CONTEXT_KEYS, Table};
use crate::rules::sidecar;
use crate::shapes::{TypedShape, outline_as_text};
use crate::{Level, TileInfo};

/// What a new sidecar starts with. tilehit deletes a sidecar that has nothing else in it.
const HEAD: &str =
    "# What tilehit's editor has changed, and the level's own file can't hold.\nversion = 1\n";

/// The sidecars that a save changes. Each map of a Tiled world has its own, and all the levels of any
/// other file share one.
#[derive(Clone, Default)]
pub(super) struct Sidecars(BTreeMap<Option<String>, SidecarFile>);

impl Sidecars {
    pub(super) fn of(&mut self, home: &Home, files: &mut FileSet) -> Result<&mut SidecarFile> {
        Ok(match self.0.entry(home.map.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let level = files.locate(home.map.as_deref());
                place.insert(SidecarFile::beside(files, &level)?)
            }
        })
    }

    /// Puts the new version of each into a set of files.
    pub(super) fn put_into(&self, files: &mut FileSet) -> Result<()> {
        self.0.values().try_for_each(|sidecar| sidecar.put_into(files))
    }

    /// The files, with these sidecars but with no choice of a layer for collision in them.
    pub(super) fn without_chosen_layers(&self, files: &FileSet) -> Result<FileSet> {
        let (mut sidecars, mut files) = (self.clone(), files.clone());
        for sidecar in sidecars.0.values_mut() {
            sidecar.overrides.chosen.layer = None;
        }
        sidecars.put_into(&mut files)?;
        Ok(files)
    }
}

/// How a level's own sidecar names it.
pub(super) fn in_sidecar(home: &Home) -> WhichLevel<'_> {
    if home.map.is_some() { WhichLevel::ONLY } else { WhichLevel::of(home) }
}

fn name_of(home: &Home) -> LevelName {
    let which = in_sidecar(home);
    LevelName {
        name: which.name.map(str::to_owned),
        id: which.id.and_then(LevelId::best).map(str::to_owned),
    }
}

/// The sidecar of a level, on its way to a new version.
#[derive(Clone)]
pub(super) struct SidecarFile {
    /// The overrides that the file is to have.
    pub(super) overrides: Overrides,
    path: PathBuf,
    old_bytes: Option<Arc<[u8]>>,
    old_overrides: Overrides,
}

impl SidecarFile {
    fn beside(files: &mut FileSet, level: &Path) -> Result<Self> {
        let path = sidecar::path_of(level);
        let old_bytes = files.bytes(&path).ok();
        let old_overrides = match &old_bytes {
            Some(bytes) => sidecar::parse(bytes).at(path.display())?.overrides,
            None => Overrides::default(),
        };
        Ok(Self { overrides: old_overrides.clone(), path, old_bytes, old_overrides })
    }

    /// Drops the changes to one level, and takes how that level's layers are read and the
    /// collision that is assigned to its tiles.
    pub(super) fn start_afresh(&mut self, level: &Level, home: &Home) {
        // Edits can change the guess of which layers collide, and of which of those are markers.
        let has_roles = level.source.abilities.art && !level.source.abilities.has_own_grid;
        let is_guess = level.source.is_guessed || has_roles;
        self.record(is_guess.then(|| level.layer_record()), home);
        let overrides = &mut self.overrides;
        overrides.changes.retain(|change| !change.level.is(in_sidecar(home)));
        overrides.chosen.clone_from(&level.source.chosen);

        let names = TilesetName::of_all(&level.tilesets);
        overrides.tiles.retain(|tile| !names.contains(&tile.tileset));
        if level.source.abilities.assigned_tiles {
            return;
        }
        let old_tiles: BTreeMap<_, _> =
            self.old_overrides.tiles.iter().map(|it| ((&it.tileset, it.local_id), it)).collect();
        for (index, (name, tileset)) in names.iter().zip(&level.tilesets).enumerate() {
            let cell = level.cell_of_tileset(index);
            for (id, info) in tileset.tiles.iter().filter(|(_, info)| info.is_assigned) {
                let kind = info.outlines.first().map(Outline::kind).or(info.collision);
                let (local_id, kind) = (id - tileset.first_id, kind.unwrap_or_default());
                // A table that still says the same stays as the user has typed it.
                let typed =
                    old_tiles.get(&(name, local_id)).filter(|old| has_shapes_of(old, info, cell));
                let shapes = match typed {
                    Some(old) => old.shapes.clone(),
                    None => info.outlines.iter().map(outline_as_text).collect(),
                };
                overrides.tiles.push(AssignedTile {
                    tileset: name.clone(),
                    local_id,
                    sheet_columns: tileset.columns(),
                    kind,
                    shapes,
                });
            }
        }
    }

    /// Sets or removes the record of how a level's layers are read.
    pub(super) fn record(&mut self, record: Option<LayerRecord>, home: &Home) {
        self.overrides.records.retain(|(level, _)| !level.is(in_sidecar(home)));
        self.overrides.records.extend(record.map(|record| (name_of(home), record)));
    }

    pub(super) fn add(&mut self, changes: Vec<Change>, home: &Home) {
        let level = name_of(home);
        for change in changes {
            self.overrides.changes.push(LevelChange { level: level.clone(), change });
        }
    }

    fn put_into(&self, files: &mut FileSet) -> Result<()> {
        let (old_tables, new_tables) = (self.old_overrides.tables(), self.overrides.tables());
        let (fates, added) = fates_of(&old_tables, &new_tables);
        if added.is_empty() && fates.values().flatten().all(|fate| *fate == Fate::Stays) {
            files.set(&self.path, self.old_bytes.as_deref().map(Vec::from));
            return Ok(());
        }

        let old_text = decode_text(self.old_bytes.as_deref().unwrap_or(HEAD.as_bytes()));
        let mut text = with_fates(&old_text, &fates).at(self.path.display())?;
        text.truncate(text.trim_end().len());
        text.push('\n');
        text.extend(added.iter().map(ToString::to_string));
        if text.split_whitespace().eq(HEAD.split_whitespace()) {
            files.set(&self.path, None);
            return Ok(());
        }
        if old_text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        files.set(&self.path, Some(text.into_bytes()));
        Ok(())
    }
}

fn has_shapes_of(table: &AssignedTile, info: &TileInfo, cell: Vec2) -> bool {
    let size = cell.to_array().map(f64::from);
    let gives = |(shape, outline): (&TypedShape, &Outline)| {
        shape.on_tile(size).is_ok_and(|typed| typed.with_kind(outline.kind()).is_like(outline))
    };
    table.shapes.len() == info.outlines.len() && table.shapes.iter().zip(&info.outlines).all(gives)
}

/// What becomes of a table that a sidecar has.
#[derive(Clone, Copy, PartialEq)]
enum Fate<'a> {
    Stays,
    /// It stays, with the [`CONTEXT_KEYS`] of this table.
    GetsContext(&'a Table),
    Goes,
}

/// For each name of a table, the fate of each old table of that name.
type Fates<'a> = HashMap<&'static str, Vec<Fate<'a>>>;

/// Returns what becomes of the old tables, and the new tables that have to be added.
fn fates_of<'a>(old: &[Table], new: &'a [Table]) -> (Fates<'a>, Vec<&'a Table>) {
    let mut fates = vec![Fate::Goes; old.len()];
    let mut added: Vec<&Table> = new.iter().collect();
    for key_of in [Table::clone, Table::without_context] {
        let mut unmatched: HashMap<Table, Vec<usize>> = HashMap::new();
        for index in (0..old.len()).rev().filter(|&index| fates[index] == Fate::Goes) {
            unmatched.entry(key_of(&old[index])).or_default().push(index);
        }
        added.retain(|&table| {
            let Some(index) = unmatched.get_mut(&key_of(table)).and_then(Vec::pop) else {
                return true;
            };
            fates[index] =
                if old[index] == *table { Fate::Stays } else { Fate::GetsContext(table) };
            false
        });
    }
    let mut by_name = Fates::new();
    for (table, fate) in old.iter().zip(fates) {
        by_name.entry(table.name).or_default().push(fate);
    }
    (by_name, added)
}

fn set_context(table: &mut toml_edit::Table, from: &Table) -> Result<()> {
    let new = from.body.parse::<DocumentMut>().or_malformed("a new table is not valid TOML")?;
    for key in CONTEXT_KEYS {
        match (
            table.get_mut(key).and_then(Item::as_value_mut),
            new.get(key).and_then(Item::as_value),
        ) {
            (Some(old), Some(new)) => {
                let comment = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = comment;
            }
            // A table that was written without this goes on overruling whatever the file has.
            (None, Some(_)) if key == "was" => {}
            (None, Some(new)) => _ = table.insert(key, toml_edit::value(new.clone())),
            (_, None) => _ = table.remove(key),
        }
    }
    Ok(())
}

/// The text of a rules file after its tables have met their fates, and with LF as its line end. The
/// comments in and above a table that goes are the user's, so they move to the end of the file.
fn with_fates(text: &str, fates: &Fates) -> Result<String> {
    let text = lines(text).collect::<Vec<_>>().join("\n") + "\n";
    let mut document = text.parse::<DocumentMut>().or_malformed("it is not valid TOML")?;
    let mut removed = Vec::new();
    for (name, fates) in fates {
        let Some(item) = document.get_mut(name) else { continue };
        // Tables may have been typed inline, and then no further one could follow them.
        *item = match std::mem::take(item).into_array_of_tables() {
            Ok(mut tables) => {
                for (table, fate) in tables.iter_mut().zip(fates) {
                    if let Fate::GetsContext(new) = fate {
                        set_context(table, new)?;
                    }
                }
                let mut fates = fates.iter();
                tables.retain(|table| {
                    let is_kept = fates.next() != Some(&Fate::Goes);
                    if !is_kept {
                        removed.push(table.clone());
                    }
                    is_kept
                });
                Item::ArrayOfTables(tables)
            }
            Err(single) if fates[0] == Fate::Stays => single,
            Err(single) => {
                removed.extend(single.into_table());
                Item::None
            }
        };
    }

    let mut text = document.to_string();
    removed.sort_by_key(toml_edit::Table::position);
    for table in &removed {
        for comment in comments_of(table) {
            text.extend([comment, "\n"]);
        }
    }
    Ok(text)
}

/// The comments above a table, on its lines, and between them.
fn comments_of(table: &toml_edit::Table) -> Vec<&str> {
    let mut decors = vec![table.decor()];
    for (keys, value) in table.get_values() {
        decors.extend(keys.last().map(|key| key.leaf_decor()));
        decors.push(value.decor());
    }
    let mut comments = Vec::new();
    for decor in decors {
        for around in [decor.prefix(), decor.suffix()] {
            let text = around.and_then(|raw| raw.as_str()).unwrap_or_default();
            comments.extend(text.lines().map(str::trim).filter(|line| line.starts_with('#')));
        }
    }
    comments
}
