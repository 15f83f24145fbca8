//! Putting into a rules file what the level's own file doesn't hold.

use std::path::{Path, PathBuf};

use tilehit::{Cell, Outline};

use super::Files;
use crate::error::{Context, Result};
use crate::io::encoding::as_text;
use crate::model::{
    ArtCollision, CellCollision, Like, cells_between, free_outlines, pair_up, shifted, without,
};
use crate::rules::amendments::{
    Amendments, Change, GivenTile, first_cell, is_about, tileset_names,
};
use crate::rules::beside;
use crate::shapes::outline_as_text;
use crate::{Entity, Format, Level, Tileset};

const HEAD: &str =
    "# What tilehit's editor has changed, and the level's own file can't hold.\nversion = 1\n";

/// The rules file beside a level, on its way to a new version.
#[derive(Clone)]
pub(super) struct RulesFile {
    pub(super) amendments: Amendments,
    path: PathBuf,
    old_bytes: Option<Vec<u8>>,
    old_amendments: Amendments,
    /// The level that is being saved: its name in the file, and whether it is the first there.
    name: Option<String>,
    is_first: bool,
}

impl RulesFile {
    /// `map` is the level's own file, if that isn't the one that was opened.
    pub(super) fn beside(
        files: &mut Files,
        map: Option<&Path>,
        index: usize,
        name: Option<String>,
    ) -> Result<Self> {
        let path = beside::path_beside(map.unwrap_or(files.name()));
        let old_bytes = files.bytes(&path).ok().map(|bytes| bytes.to_vec());
        let rules = old_bytes.as_deref().map(beside::parse).transpose().at(path.display())?;
        let amendments = rules.unwrap_or_default().amendments;
        let is_first = index == 0 || map.is_some();
        Ok(Self { old_amendments: amendments.clone(), amendments, path, old_bytes, name, is_first })
    }

    /// Drops its changes to the level, and takes the level's choice of a layer and its given tiles.
    pub(super) fn start_afresh(&mut self, level: &Level) {
        let Amendments { collision_layer, tiles, changes } = &mut self.amendments;
        changes.retain(|(about, _)| !is_about(about, self.name.as_deref(), self.is_first));
        collision_layer.clone_from(&level.source.chosen_layer);

        let names = tileset_names(&level.tilesets);
        tiles.retain(|given| !names.contains(&given.tileset));
        if level.source.format != Some(Format::Thit) {
            tiles.extend(names.iter().zip(&level.tilesets).flat_map(given_tiles));
        }
        tiles.sort_by(|a, b| (&a.tileset, a.local_id).cmp(&(&b.tileset, b.local_id)));
    }

    pub(super) fn add(&mut self, changes: Vec<Change>) {
        let about_level = changes.into_iter().map(|change| (self.name.clone(), change));
        self.amendments.changes.extend(about_level);
    }

    /// A file that says the same is left as it is, and one that would say nothing is removed.
    /// Returns whether that has changed anything.
    pub(super) fn store(&self, files: &mut Files) -> bool {
        if self.says_the_same() {
            return files.set(&self.path, self.old_bytes.clone());
        }
        let old_bytes = self.old_bytes.as_deref().unwrap_or(HEAD.as_bytes());
        let text = self.amendments.written_into(&as_text(old_bytes).unwrap_or_default());
        let is_bare = text.split_whitespace().eq(HEAD.split_whitespace());
        files.set(&self.path, (!is_bare).then(|| text.into_bytes()))
    }

    fn says_the_same(&self) -> bool {
        let tables = |amendments: &Amendments| {
            let mut tables: Vec<_> =
                amendments.to_string().split("\n\n").map(|it| it.trim().to_owned()).collect();
            tables.sort();
            tables
        };
        tables(&self.amendments) == tables(&self.old_amendments)
    }
}

fn given_tiles<'a>(
    (name, tileset): (&'a (String, usize), &'a Tileset),
) -> impl Iterator<Item = GivenTile> + 'a {
    tileset.tiles.iter().filter(|(_, info)| info.is_given).map(|(id, info)| GivenTile {
        tileset: name.clone(),
        local_id: id - tileset.first_id,
        kind: info.outlines.first().map(Outline::kind).or(info.collision).unwrap_or_default(),
        shapes: info.outlines.iter().map(outline_as_text).collect(),
    })
}

/// What turns `held`, which the revised file gives, into `edited`. `base` is what it gave before.
///
/// Collision that no one has edited follows the file. So a large tile that was painted brings its
/// shape, though the editor couldn't foresee that.
pub(super) fn changes(base: &Level, held: &Level, edited: &Level) -> Vec<Change> {
    let mut changes = cell_changes(base, held, edited);

    let [in_base, in_held, in_edited] = [base, held, edited]
        .map(|level| free_outlines(&level.grid).map(|(_, it)| it.clone()).collect::<Vec<_>>());
    for (own, others, is_removed) in [(&in_held, &in_edited, true), (&in_edited, &in_held, false)] {
        let partners = |others: &[Outline]| pair_up(own, others, |it| it.bounds().center);
        let found = partners(others).into_iter().zip(partners(&in_base));
        for (outline, (in_other, in_base)) in own.iter().zip(found) {
            if in_other.is_none() && in_base.is_some() == is_removed {
                changes.push(Change::Outline { outline: outline.clone(), is_removed });
            }
        }
    }

    for (own, others, is_removed) in [(held, edited, true), (edited, held, false)] {
        let alone = without(&own.entities, &others.entities, |it: &Entity| it.position).into_iter();
        changes.extend(alone.map(|entity| Change::Entity { entity: entity.into(), is_removed }));
    }
    changes
}

fn cell_changes(base: &Level, held: &Level, edited: &Level) -> Vec<Change> {
    let layout = edited.grid.layout();
    let [in_base, in_held] =
        [base, held].map(|level| cells_between(level.grid.layout(), layout).unwrap_or_default());
    let (mut old_art, mut new_art) = (ArtCollision::new(base), ArtCollision::new(edited));
    let mut changes = Vec::new();
    for cell in layout.cells() {
        let wanted = CellCollision::of(&edited.grid, cell);
        if wanted.is_like(&CellCollision::of(&held.grid, shifted(cell, in_held))) {
            continue;
        }
        let old_cell = shifted(cell, in_base);
        let is_edited = !wanted.is_like(&CellCollision::of(&base.grid, old_cell))
            || old_art.at(base, old_cell) != new_art.at(edited, cell);
        if is_edited {
            push_cell(&mut changes, shifted(cell, first_cell(layout)), wanted);
        }
    }
    changes
}

/// Lengthens the last run of cells, if this one goes on with it.
fn push_cell(changes: &mut Vec<Change>, cell: Cell, wanted: CellCollision) {
    if let Some(Change::Cells { first, columns, collision }) = changes.last_mut()
        && *collision == wanted
        && shifted(*first, [*columns as i32, 0]) == cell
    {
        *columns += 1;
    } else {
        changes.push(Change::Cells { first: cell, columns: 1, collision: wanted });
    }
}
