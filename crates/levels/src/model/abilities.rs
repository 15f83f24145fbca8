//! What a kind of file can hold. Each format's module has its own row of this table.

use crate::error::{Error, fail};

/// Whether a file can hold some change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// The file can hold the change.
    Yes,
    /// The file can't. The text says why, and what to do instead.
    No(&'static str),
}

impl Ability {
    /// Turns [`No`](Self::No) into an error with its reason.
    pub(crate) fn require(self) -> Result<(), Error> {
        match self {
            Self::Yes => Ok(()),
            Self::No(reason) => fail!(Unsupported, "{reason}"),
        }
    }
}

/// How a format keeps entities. What it doesn't keep goes into the rules file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntityStorage {
    /// It has no entities.
    None,
    /// It has the spawns, flags and pickups of Teeworlds, each in a cell of the grid.
    GameTiles,
    /// It has a kind, a name and a position for each.
    Points,
    /// It has boxes with properties, and each box must have a size.
    Boxes,
    /// It has points and boxes with properties. The stops of a path lie on cells.
    ObjectsOnCells,
    /// It has points and boxes with properties and paths, anywhere.
    Objects,
}

/// What a level's file can hold, from [`Level::abilities`](crate::Level::abilities).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Abilities {
    /// Whether the level can get another size.
    pub resize: Ability,
    /// Whether layers can be added and reordered.
    pub change_layers: Ability,
    /// Whether a tile can be turned by a quarter, and not just mirrored.
    pub turn_tiles: bool,
    /// Whether a [generated](crate::Role::Generated) layer can be painted.
    pub paint_generated_layers: bool,
    /// Whether the file holds outlines that were drawn in tilehit. If not, the rules file does.
    pub outlines: bool,
    /// How the file keeps entities.
    pub entities: EntityStorage,
    /// Whether the levels of one file lie side by side in a world, so that they can be stitched.
    pub has_world: bool,
    /// Whether the file holds a finished grid. If not, collision is derived from its layers.
    pub(crate) has_own_grid: bool,
    /// Whether the file holds the collision that was assigned to a tile of a tileset.
    pub(crate) assigned_tiles: bool,
    /// Whether the file's layer holds art. If not, it holds only numbers that stand for collision.
    pub(crate) art: bool,
    /// Whether every layer of tiles has the same size, also one that has an offset.
    pub(crate) layers_share_size: bool,
    /// Whether the game takes collision from the file's game layer alone, whatever the art is.
    pub(crate) only_game_layer_collides: bool,
}

impl Abilities {
    /// The row of `.thit` files and of levels that were made in code. The other rows list how they
    /// differ from it.
    pub(crate) const EVERYTHING: Self = Self {
        resize: Ability::Yes,
        change_layers: Ability::Yes,
        turn_tiles: true,
        paint_generated_layers: true,
        outlines: true,
        entities: EntityStorage::Objects,
        has_world: false,
        has_own_grid: true,
        assigned_tiles: true,
        art: true,
        layers_share_size: false,
        only_game_layer_collides: false,
    };

    /// What the files of Aseprite, Tiled and LDtk and CSV files have in common.
    pub(crate) const LAYERS: Self =
        Self { outlines: false, has_own_grid: false, assigned_tiles: false, ..Self::EVERYTHING };
}

impl Default for Abilities {
    fn default() -> Self {
        Self::EVERYTHING
    }
}
