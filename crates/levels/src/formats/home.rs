//! Where a level is kept in a file that can hold several.

use crate::model::LevelId;

/// One level of a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Home {
    /// The level's place among the file's levels.
    pub(crate) index: usize,
    /// `None` if the file holds no other level.
    pub(crate) name: Option<String>,
    pub(crate) id: LevelId,
    /// The path of the level's own map, if the file is a Tiled world.
    pub(crate) map: Option<String>,
}
