//! Overrides: what the editor has changed in a level, and the level's own file can't hold. They are
//! kept in the rules file beside the level.

use std::collections::{HashMap, HashSet};

use tilehit::{Cell, Layout, Outline, Tile};

use crate::model::CellCollision;
use crate::shapes::TypedShape;
use crate::{Entity, Tileset};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overrides {
    /// The layer that collision comes from, as in [`Options::layer`](crate::Options::layer).
    pub(crate) collision_layer: Option<String>,
    pub(crate) tiles: Vec<AssignedTile>,
    pub(crate) changes: Vec<LevelChange>,
}

/// The collision that was assigned to a tile of a tileset.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AssignedTile {
    pub(crate) tileset: TilesetName,
    /// The tile's id, counted from the first of its tileset.
    pub(crate) local_id: u32,
    pub(crate) kind: Tile,
    pub(crate) shapes: Vec<TypedShape>,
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
    /// The level's name. A change that names no level is about the file's first.
    pub(crate) level: Option<String>,
    pub(crate) change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    /// Sets some cells of a row. `first` is counted from the world's (0, 0).
    SetCells {
        first: Cell,
        columns: u32,
        collision: CellCollision,
    },
    AddOutline(Outline),
    RemoveOutline(Outline),
    AddEntity(Box<Entity>),
    /// The entity is found by its id, or else by its name and position.
    RemoveEntity(Box<Entity>),
}

/// One of the levels that a rules file is about.
#[derive(Clone, Copy)]
pub(crate) struct WhichLevel<'a> {
    /// `None` if the level's file holds no other.
    pub(crate) name: Option<&'a str>,
    pub(crate) is_first: bool,
}

impl LevelChange {
    pub(crate) fn is_about(&self, level: WhichLevel) -> bool {
        match &self.level {
            Some(name) => level.name == Some(name),
            None => level.is_first,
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
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds those overrides of a rules file that bear on one of its levels.
    pub(crate) fn add_for_level(&mut self, file: &Self, level: WhichLevel) {
        if self.collision_layer.is_none() {
            self.collision_layer.clone_from(&file.collision_layer);
        }
        self.tiles.extend_from_slice(&file.tiles);
        self.changes.extend(file.changes.iter().filter(|change| change.is_about(level)).cloned());
    }

    /// The names of the levels that these overrides change, and that are not among `levels`.
    pub(crate) fn unknown_levels<'a>(&'a self, levels: &[String]) -> HashSet<&'a str> {
        let mut named: HashSet<_> =
            self.changes.iter().filter_map(|change| change.level.as_deref()).collect();
        for level in levels {
            named.remove(level.as_str());
        }
        named
    }
}
