//! Changes the overrides in a sidecar. The user's rules, comments and order stay as they are.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehit::Outline;
use toml_edit::{DocumentMut, Item};

use super::file_set::FileSet;
use crate::Level;
use crate::error::{Context, Result};
use crate::io::encoding::decode_text;
use crate::io::lines::lines;
use crate::rules::overrides::{
    AssignedTile, Change, LevelChange, Overrides, TilesetName, WhichLevel,
};
use crate::rules::overrides_write::Table;
use crate::rules::sidecar;
use crate::shapes::outline_as_text;

/// What a new sidecar starts with. tilehit deletes a sidecar that has nothing else in it.
const HEAD: &str =
    "# What tilehit's editor has changed, and the level's own file can't hold.\nversion = 1\n";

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
    pub(super) fn beside(files: &mut FileSet, level: &Path) -> Result<Self> {
        let path = sidecar::path_of(level);
        let old_bytes = files.bytes(&path).ok();
        let old_overrides = match &old_bytes {
            Some(bytes) => sidecar::parse(bytes).at(path.display())?.overrides,
            None => Overrides::default(),
        };
        Ok(Self { overrides: old_overrides.clone(), path, old_bytes, old_overrides })
    }

    /// Drops the changes to one level, and takes that level's choice of a collision layer and the
    /// collision that is assigned to its tiles.
    pub(super) fn start_afresh(&mut self, level: &Level, which: WhichLevel) {
        let overrides = &mut self.overrides;
        overrides.changes.retain(|change| !change.is_about(which));
        overrides.collision_layer.clone_from(&level.source.chosen_layer);

        let names = TilesetName::of_all(&level.tilesets);
        overrides.tiles.retain(|tile| !names.contains(&tile.tileset));
        if level.source.abilities.assigned_tiles {
            return;
        }
        for (name, tileset) in names.iter().zip(&level.tilesets) {
            for (id, info) in tileset.tiles.iter().filter(|(_, info)| info.is_assigned) {
                let kind = info.outlines.first().map(Outline::kind).or(info.collision);
                overrides.tiles.push(AssignedTile {
                    tileset: name.clone(),
                    local_id: id - tileset.first_id,
                    kind: kind.unwrap_or_default(),
                    shapes: info.outlines.iter().map(outline_as_text).collect(),
                });
            }
        }
    }

    pub(super) fn add(&mut self, changes: Vec<Change>, which: WhichLevel) {
        for change in changes {
            self.overrides
                .changes
                .push(LevelChange { level: which.name.map(str::to_owned), change });
        }
    }

    /// Puts the new version of the file into a set. Returns whether that changed the set.
    pub(super) fn put_into(&self, files: &mut FileSet) -> Result<bool> {
        let (old_tables, new_tables) = (self.old_overrides.tables(), self.overrides.tables());
        let mut unwritten: HashMap<&Table, usize> = HashMap::new();
        for table in &new_tables {
            *unwritten.entry(table).or_default() += 1;
        }
        // For each name of a table, whether each old table of that name stays.
        let mut stays: HashMap<&str, Vec<bool>> = HashMap::new();
        for table in &old_tables {
            stays.entry(table.name).or_default().push(take_one(&mut unwritten, table));
        }
        let added: Vec<_> = new_tables.iter().filter(|it| take_one(&mut unwritten, it)).collect();
        let is_any_removed = stays.values().flatten().any(|stays| !stays);
        if added.is_empty() && !is_any_removed {
            return Ok(files.set(&self.path, self.old_bytes.as_deref().map(Vec::from)));
        }

        let old_text = decode_text(self.old_bytes.as_deref().unwrap_or(HEAD.as_bytes()));
        let mut text = without_tables(&old_text, &stays).at(self.path.display())?;
        text.truncate(text.trim_end().len());
        text.push('\n');
        text.extend(added.iter().map(ToString::to_string));
        if text.split_whitespace().eq(HEAD.split_whitespace()) {
            return Ok(files.set(&self.path, None));
        }
        if old_text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        Ok(files.set(&self.path, Some(text.into_bytes())))
    }
}

/// Counts one table off, and returns whether there was one left.
fn take_one(counts: &mut HashMap<&Table, usize>, table: &Table) -> bool {
    match counts.get_mut(table) {
        Some(count) if *count > 0 => {
            *count -= 1;
            true
        }
        _ => false,
    }
}

/// The text of a rules file without the tables that don't stay, and with LF as its line end. The
/// comments in and above such a table are the user's, so they move to the end of the file.
fn without_tables(text: &str, stays: &HashMap<&str, Vec<bool>>) -> Result<String> {
    let text = lines(text).collect::<Vec<_>>().join("\n") + "\n";
    let mut document = text.parse::<DocumentMut>().or_malformed("it is not valid TOML")?;
    let mut removed = Vec::new();
    for (name, stays) in stays {
        let Some(item) = document.get_mut(name) else { continue };
        // Tables may have been typed inline, and then no further one could follow them.
        *item = match std::mem::take(item).into_array_of_tables() {
            Ok(mut tables) => {
                let mut stays = stays.iter();
                tables.retain(|table| {
                    let is_kept = stays.next() != Some(&false);
                    if !is_kept {
                        removed.push(table.clone());
                    }
                    is_kept
                });
                Item::ArrayOfTables(tables)
            }
            Err(single) if stays[0] => single,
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
