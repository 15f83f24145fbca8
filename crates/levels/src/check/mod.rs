//! Mistakes in levels.

mod drift;
mod layers;
mod spawns;

use std::fmt;

use tilehit::Cell;

use crate::Level;

/// What a [`Finding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// Art that has collision nearly everywhere else has none here.
    MissingCollision,
    /// Art that has no collision nearly everywhere else has some here.
    StrayCollision,
    /// Layers disagree in size, tile size or offset.
    LayerMismatch,
    /// An id is beyond its tileset.
    UnknownTile,
    /// No rule covers an id.
    UnmappedTile,
    /// A spawn is inside a wall.
    SpawnInWall,
    /// A spawn can get out of the level. This is only a note, since it may be meant.
    OpenBorder,
}

impl FindingKind {
    /// Whether it is only worth knowing, and no mistake.
    pub fn is_note(self) -> bool {
        self == Self::OpenBorder
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MissingCollision => "missing-collision",
            Self::StrayCollision => "stray-collision",
            Self::LayerMismatch => "layer-mismatch",
            Self::UnknownTile => "unknown-tile",
            Self::UnmappedTile => "unmapped-tile",
            Self::SpawnInWall => "spawn-in-wall",
            Self::OpenBorder => "open-border",
        })
    }
}

/// One thing that [`Level::check`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub kind: FindingKind,
    /// Where in the grid, if it has a place.
    pub cell: Option<Cell>,
    /// What is wrong, in words.
    pub message: String,
}

impl Level {
    /// Looks for mistakes: collision that has drifted from the art, layers that disagree, unknown
    /// ids, spawns in walls, and ways out of the level.
    pub fn check(&self) -> Vec<Finding> {
        let mut findings = layers::mismatches(self);
        findings.extend(layers::unknown_tiles(self));
        findings.extend(drift::find(self));
        findings.extend(spawns::in_walls(self));
        findings.extend(spawns::ways_out(self));
        findings
    }
}
