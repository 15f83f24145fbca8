//! Overrides: what the editor has changed in a level, and the level's own file can't hold. They are
//! kept in the rules file beside the level.

use std::collections::{BTreeSet, HashMap, HashSet};

use tilehit::{Cell, Layout, Outline, Tile};

use super::entity_parts::EntityPart;
use super::signs::Signs;
use crate::formats::Home;
use crate::model::{CellCollision, Chosen, LayerRecord, LevelId};
use crate::shapes::TypedShape;
use crate::{Entity, Tileset, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overrides {
    pub(crate) chosen: Chosen,
    /// How each level's layers were read when its changes were saved.
    pub(crate) records: Vec<(LevelName, LayerRecord)>,
    pub(crate) tiles: Vec<AssignedTile>,
    pub(crate) changes: Vec<LevelChange>,
}

/// The collision that was assigned to a tile of a tileset.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AssignedTile {
    pub(crate) tileset: TilesetName,
    /// The tile's id, counted from the first of its tileset.
    pub(crate) local_id: u32,
    /// How many columns the tileset's sheet had. With that the tile is found again in a wider one.
    pub(crate) sheet_columns: Option<u32>,
    pub(crate) kind: Tile,
    pub(crate) shapes: Vec<TypedShape>,
}

impl AssignedTile {
    /// The tile's id in its tileset as that is now. `None` if its column has been cut off the sheet.
    pub(crate) fn id_in(&self, tileset: &Tileset) -> Option<u32> {
        let mut local_id = self.local_id;
        if let (Some(old @ 1..), Some(columns)) = (self.sheet_columns, tileset.columns()) {
            let column = Some(local_id % old).filter(|&column| column < columns)?;
            local_id = (local_id / old).saturating_mul(columns).saturating_add(column);
        }
        Some(tileset.first_id.saturating_add(local_id))
    }
}

/// Names one tileset of a level, also if several have the same name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TilesetName {
    pub(crate) name: String,
    /// How many earlier tilesets have the same name. A rules file calls this `namesake`.
    pub(crate) repeat: usize,
}

impl TilesetName {
    pub(crate) fn of_all(tilesets: &[Tileset]) -> Vec<Self> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut names = Vec::new();
        for tileset in tilesets {
            let count = counts.entry(&tileset.name).or_default();
            names.push(Self { name: tileset.name.clone(), repeat: *count });
            *count += 1;
        }
        names
    }
}

/// A change, with the level of the file that it is about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LevelChange {
    pub(crate) level: LevelName,
    pub(crate) change: Change,
}

/// How a rules file names a level. If it has neither part, the file's first level is meant.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LevelName {
    pub(crate) name: Option<String>,
    /// If there is an id, only that counts. LDtk renames its levels as they come, go and move.
    pub(crate) id: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Sets some cells of a row. `first` is counted from the world's (0, 0).
    SetCells {
        first: Cell,
        columns: u32,
        collision: CellCollision,
        /// The tile that the level's own file had there. Where it now has another, that one counts.
        was: Option<Tile>,
    },
    AddOutline(Outline),
    RemoveOutline(Outline),
    AddEntity(Box<Entity>),
    /// The entity is found by its id, or else by its name and position.
    RemoveEntity(Box<Entity>),
    SetPart(Box<PartOverride>),
}

impl Change {
    /// Whether it holds only as long as the level's content stays where it is.
    pub(crate) fn has_a_place(&self) -> bool {
        match self {
            Self::RemoveEntity(_) => false,
            Self::SetPart(change) => change.signs.is_some_and(Signs::has_namesakes),
            _ => true,
        }
    }
}

/// Changes one part of an entity that the level's own file has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PartOverride {
    /// The entity's id, name and position in that file.
    pub(crate) entity: Entity,
    /// How many entities before it have the same id, name and position.
    pub(crate) twin: usize,
    /// Only an entity without an id has these.
    pub(crate) signs: Option<Signs>,
    pub(crate) part: EntityPart,
    /// `None` removes a property.
    pub(crate) value: Option<Value>,
    /// What the file had. If it now has something else, that counts.
    pub(crate) was: Option<Value>,
}

/// One of the levels that a rules file is about.
#[derive(Clone, Copy)]
pub(crate) struct WhichLevel<'a> {
    /// `None` if the level's file holds no other.
    pub(crate) name: Option<&'a str>,
    pub(crate) id: Option<&'a LevelId>,
    is_first: bool,
}

impl<'a> WhichLevel<'a> {
    /// The level of a file that holds no other.
    pub(crate) const ONLY: Self = Self { name: None, id: None, is_first: true };

    pub(crate) fn of(home: &'a Home) -> Self {
        Self { name: home.name.as_deref(), id: Some(&home.id), is_first: home.index == 0 }
    }
}

impl LevelName {
    pub(crate) fn is(&self, level: WhichLevel) -> bool {
        match self {
            LevelName { id: Some(id), .. } => level.id.is_some_and(|own| own.is(id)),
            LevelName { name: Some(name), .. } => level.name == Some(name),
            _ => level.is_first,
        }
    }
}

/// A grid's first cell, counted from the world's (0, 0). That of an infinite map moves as it grows.
pub(crate) fn first_cell(layout: &Layout) -> [i32; 2] {
    let (origin, tile) = (layout.origin(), layout.tile_size());
    // The quarter of a cell keeps an origin that was rounded down from landing in the cell before.
    [origin.x / tile.x, origin.y / tile.y].map(|cells| (cells + 0.25).floor() as i32)
}

impl Overrides {
    /// Whether these change anything that the level's own file and its layers' meanings give.
    pub(crate) fn has_edits(&self) -> bool {
        self.chosen.layer.is_some() || !self.tiles.is_empty() || !self.changes.is_empty()
    }

    /// Whether these have edits that another reading of the layers may bear on.
    pub(crate) fn rests_on_a_reading(&self) -> bool {
        !self.tiles.is_empty() || !self.changes.is_empty()
    }

    /// Adds those overrides of a rules file that bear on one of its levels.
    pub(crate) fn add_for_level(&mut self, file: &Self, level: WhichLevel) {
        if self.chosen == Chosen::default() {
            self.chosen.clone_from(&file.chosen);
        }
        self.tiles.extend_from_slice(&file.tiles);
        self.records.extend(file.records.iter().filter(|(name, _)| name.is(level)).cloned());
        self.changes.extend(file.changes.iter().filter(|change| change.level.is(level)).cloned());
    }

    /// The names of the levels that these overrides change, and that are not among `homes`.
    pub(crate) fn unknown_levels(&self, homes: impl FnOnce() -> Vec<Home>) -> BTreeSet<&str> {
        let mut unknown = BTreeSet::new();
        if self.changes.is_empty() {
            return unknown;
        }
        let homes = homes();
        let names: HashSet<_> = homes.iter().filter_map(|home| home.name.as_ref()).collect();
        let ids: HashSet<_> =
            homes.iter().flat_map(|home| [&home.id.own, &home.id.older]).collect();
        for LevelChange { level, .. } in &self.changes {
            match (&level.id, &level.name) {
                (Some(id), name) if !ids.contains(id) => {
                    unknown.insert(name.as_ref().unwrap_or(id))
                }
                (None, Some(name)) if !names.contains(name) => unknown.insert(name),
                _ => continue,
            };
        }
        unknown
    }
}
