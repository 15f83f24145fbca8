//! What differs between a level as its file has it and as it should be, for the writers that
//! change an existing file. Each writes what its format can hold, and leaves all else alone.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::Arc;

use tilehit::{Cell, Vec2};

use super::shared::placing::is_plain;
use crate::editing::Files;
use crate::error::{Context, Result};
use crate::io::encoding::{as_text, encode_like};
use crate::model::{pair_up, shifted};
use crate::{ArtTile, Entity, Format, Layer, Level};

pub(crate) struct Revision<'a> {
    /// As the file has it.
    pub(crate) old: &'a Level,
    /// The same, resized as the new one was.
    pub(crate) framed: Cow<'a, Level>,
    pub(crate) new: &'a Level,
}

/// The entities that differ. The old ones are given with their places in the old level, and in
/// the new one's coordinates.
#[derive(Default)]
pub(crate) struct EntityChanges {
    pub(crate) removed: Vec<(usize, Entity)>,
    pub(crate) changed: Vec<(usize, Entity, Entity)>,
    pub(crate) added: Vec<Entity>,
}

impl<'a> Revision<'a> {
    pub(crate) fn new(old: &'a Level, new: &'a Level) -> Result<Self> {
        Ok(Self { old, framed: framed_like(old, new)?, new })
    }

    /// How far resizing has moved the content.
    pub(crate) fn shift(&self) -> Vec2 {
        self.new.source.shift
    }

    /// The layers of tiles from the back to the front, each with its old self if it has one.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (Option<&'a Layer>, &'a Layer)> + use<'a> {
        let (old, new) = (self.old, self.new);
        let own = new.layers.iter().enumerate().filter(|(_, layer)| layer.has_cells());
        own.map(move |(index, layer)| {
            (layer_like(new, index, old).map(|it| &old.layers[it]), layer)
        })
    }

    /// For each layer of tiles, its place among those of the old level and, after them, the new.
    pub(crate) fn order(&self) -> Vec<usize> {
        let old: Vec<_> = self.old.layers.iter().filter(|layer| layer.has_cells()).collect();
        let mut fresh = old.len()..;
        let place = |(own, _): (Option<&Layer>, _)| {
            let found = own.and_then(|own| old.iter().position(|it| std::ptr::eq(*it, own)));
            found.or_else(|| fresh.next()).unwrap_or_default()
        };
        self.layers().map(place).collect()
    }

    pub(crate) fn entities(&self) -> EntityChanges {
        let mut old = self.old.entities.clone();
        old.iter_mut().for_each(|entity| entity.map_points(|point| point + self.shift()));
        let unpaired = |own: &[Entity], others: &[Entity]| -> Vec<(usize, Entity)> {
            let partners = pair_up(own, others, |entity| entity.position);
            own.iter()
                .cloned()
                .enumerate()
                .filter(|(index, _)| partners[*index].is_none())
                .collect()
        };
        let mut gone: HashMap<_, VecDeque<_>> = HashMap::new();
        for (index, entity) in unpaired(&old, &self.new.entities) {
            gone.entry(identity(&old[index])).or_default().push_back((index, entity));
        }
        let mut changes = EntityChanges::default();
        for (index, new) in unpaired(&self.new.entities, &old) {
            match gone.get_mut(&identity(&self.new.entities[index])).and_then(VecDeque::pop_front) {
                Some((index, old)) => changes.changed.push((index, old, new)),
                None => changes.added.push(new),
            }
        }
        changes.removed = gone.into_values().flatten().collect();
        changes.removed.sort_unstable_by_key(|&(index, _)| index);
        changes
    }
}

/// Puts a revision into the file at `path`, of whose levels it is the one with `index`.
pub(crate) fn write(
    files: &mut Files,
    path: &Path,
    index: usize,
    revision: &Revision,
) -> Result<()> {
    let bytes = files.bytes(path).at("reading it")?;
    let as_text_file = |revise: fn(&str, &Revision) -> Result<String>| {
        with_text(&bytes, |text| revise(text, revision))
    };
    let revised = match revision.old.source.format {
        Some(Format::Ldtk) => return super::ldtk::revise(files, index, revision),
        Some(Format::Aseprite) => super::aseprite::revise(&bytes, index as u16, revision)?,
        Some(Format::Tiled) => as_text_file(super::tiled::revise)?,
        Some(Format::Csv) => as_text_file(super::csv::revise)?,
        Some(Format::Text) => as_text_file(super::text::revise)?,
        _ if revision.old == revision.new => return Ok(()),
        Some(Format::Teeworlds) => {
            let mut level = revision.new.clone();
            let layout = *level.grid.layout();
            let is_on_game_tile = |entity: &Entity| {
                let place = revision.new.ddnet.as_ref().zip(layout.cell_at(entity.position));
                place.is_some_and(|(layers, cell)| layers.get(cell).game != 0)
            };
            level
                .entities
                .retain(|it| is_plain(&layout, it) && !it.has_details() && !is_on_game_tile(it));
            level.grid.set_outside(revision.old.grid.outside());
            level.to_bytes(Format::Teeworlds)?
        }
        _ => revision.new.to_bytes(Format::Thit)?,
    };
    super::shared::bytes::check_file_size(revised.len() as u64)?;
    files.set(path, Some(revised));
    Ok(())
}

/// Changes a file's text, and keeps its encoding.
pub(crate) fn with_text(
    bytes: &[u8],
    change: impl FnOnce(&str) -> Result<String>,
) -> Result<Vec<u8>> {
    let old = as_text(bytes)?;
    let new = change(&old)?;
    Ok(if new == old { bytes.to_vec() } else { encode_like(bytes, &new) })
}

/// A level, resized as another has been. Infinite maps share their coordinates anyway.
pub(crate) fn framed_like<'a>(level: &'a Level, other: &Level) -> Result<Cow<'a, Level>> {
    let shift = other.source.shift - level.source.shift;
    if level.is_infinite() || shift == Vec2::ZERO && level.grid.size() == other.grid.size() {
        return Ok(Cow::Borrowed(level));
    }
    let tile = level.grid.layout().tile_size();
    let first = [shift.x / tile.x, shift.y / tile.y].map(|cells| -cells.round() as i32);
    level.reframed(first, other.grid.size()).map(Cow::Owned)
}

/// The place in another version of a level of its layer of tiles with this index. Layers can share
/// a name, so it is the same one among its namesakes.
pub fn layer_like(level: &Level, index: usize, other: &Level) -> Option<usize> {
    let layer = Some(&level.layers[index]).filter(|layer| layer.has_cells())?;
    let is_namesake = |other: &Layer| other.has_cells() && other.name == layer.name;
    let earlier = level.layers[..index].iter().filter(|it| is_namesake(it)).count();
    (0..other.layers.len()).filter(|&place| is_namesake(&other.layers[place])).nth(earlier)
}

/// The cells of a layer of tiles that differ from those in the same places of its old self.
pub(crate) fn changed_cells(old: Option<&Layer>, new: &Layer) -> Vec<Cell> {
    if !new.has_cells() {
        return Vec::new();
    }
    let Some((old, start)) = old.and_then(|old| Some((old, old.offset_from(&new.layout)?))) else {
        return new.painted().map(|(cell, _)| cell).collect();
    };
    let has_same_decals = old.decals == new.decals;
    if has_same_decals && start == [0; 2] && Arc::ptr_eq(&old.cells, &new.cells) {
        return Vec::new();
    }
    let stack =
        |layer: &Layer, cell| layer.decals_in(cell).map(|it| it.tile).collect::<Vec<ArtTile>>();
    let differs = |&cell: &Cell| {
        let old_cell = shifted(cell, start);
        old.tile(old_cell) != new.tile(cell)
            || !has_same_decals && stack(old, old_cell) != stack(new, cell)
    };
    new.layout.cells().filter(differs).collect()
}

/// Whether two entities are versions of one.
pub(crate) fn is_same_entity(old: &Entity, new: &Entity) -> bool {
    identity(old) == identity(new)
}

fn identity(entity: &Entity) -> [&str; 2] {
    [&entity.id, if entity.id.is_empty() { &entity.name } else { "" }]
}
