//! What a check reports.

use std::fmt;

use tilehit::Cell;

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
    /// Art has collision in many places and none in many others. Only a note, since neither side
    /// is clearly the mistake.
    MixedCollision,
    /// A DDNet teleporter leads nowhere.
    MissingExit,
    /// A DDNet race has a start and no finish.
    MissingFinish,
    /// A DDNet race has a finish and no start.
    MissingStart,
    /// No switch opens a DDNet door.
    StuckDoor,
    /// A DDNet map has a setting that is malformed, or isn't simulated.
    IgnoredSetting,
    /// A search has found no way for a platformer to an entity. [`Level::check`](crate::Level::check) never
    /// searches, and `tilehit check --reach` does.
    UnreachedEntity,
    /// Such a search has found a place from which it found no way back. Only a note, since it may be meant.
    NoWayBack,
}

impl FindingKind {
    /// Whether findings of this kind are only worth knowing, and are not mistakes.
    pub fn is_note(self) -> bool {
        matches!(self, Self::OpenBorder | Self::MixedCollision | Self::NoWayBack)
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
            Self::MixedCollision => "mixed-collision",
            Self::MissingExit => "missing-exit",
            Self::MissingFinish => "missing-finish",
            Self::MissingStart => "missing-start",
            Self::StuckDoor => "stuck-door",
            Self::IgnoredSetting => "ignored-setting",
            Self::UnreachedEntity => "unreached-entity",
            Self::NoWayBack => "no-way-back",
        })
    }
}

/// One thing that [`Level::check`](crate::Level::check) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What the finding is about.
    pub kind: FindingKind,
    /// The cell of the grid that the finding is about, if it has a place.
    pub cell: Option<Cell>,
    /// What is wrong, in words.
    pub message: String,
}

/// No one reads more findings of one sort than this, and they must fit in memory.
const MAX_FINDINGS: usize = 100_000;

/// Keeps the first `MAX_FINDINGS` findings. If there are more, a last one says so.
pub(super) fn capped(findings: impl Iterator<Item = Finding>) -> Vec<Finding> {
    let mut findings: Vec<_> = findings.take(MAX_FINDINGS + 1).collect();
    if let Some(extra) = findings.get_mut(MAX_FINDINGS) {
        extra.message = format!("there are more like these than the limit of {MAX_FINDINGS}");
    }
    findings
}
