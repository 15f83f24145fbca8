//! Rules that give each art tile its collision, so that one layer is enough.

mod ids;
mod learn;
#[cfg(feature = "rules")]
mod text;

pub use ids::Ids;
use tilehit::{Cell, Tile};

use crate::Tileset;
use crate::vocabulary::truth;

/// A mapping from a level's tiles to kinds of collision, for [`Options::rules`](crate::Options).
///
/// With the `rules` feature, it is read from TOML by [`str::parse`] and written by `to_string`.
///
/// ```
/// let rules: tilehit_levels::TileRules = r#"
///     layers = ["Map"]        # By default, those named for collision, or else all.
///     default = "empty"       # Without it, `check` reports tiles that have no rule.
///
///     [[rule]]                # The first that matches applies.
///     tile = "solid"
///     ids = "1-12, 40"        # A rule matches if all that it gives matches.
///     tileset = "dungeon"
///
///     [[rule]]
///     tile = "death"
///     names = ["lava", "spikes"]
///
///     [[rule]]
///     tile = "one-way+tag2"
///     property = "material=ice"
///
///     [[exception]]
///     cell = [11, 5]
///     tile = "empty"
/// "#.parse()?;
/// # Ok::<(), tilehit_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileRules {
    layers: Vec<String>,
    default: Option<Tile>,
    rules: Vec<Rule>,
    exceptions: Vec<(Cell, Tile)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Rule {
    tile: Tile,
    ids: Option<Ids>,
    tileset: Option<String>,
    names: Vec<String>,
    /// A name that must be true, or `name=value`.
    property: Option<String>,
}

impl Rule {
    fn matches(&self, tileset: Option<&Tileset>, id: u32) -> bool {
        let same = |a: &str, b: &str| a.trim().to_lowercase() == b.trim().to_lowercase();
        let info = tileset.and_then(|tileset| tileset.tiles.get(&id));
        let has_name = |wanted: &String| {
            info.is_some_and(|info| info.names.iter().any(|name| same(name, wanted)))
        };
        let has_property = |wanted: &String| {
            info.iter().flat_map(|info| &info.properties).any(|(name, value)| {
                match wanted.split_once('=') {
                    Some((wanted_name, wanted_value)) => {
                        same(name, wanted_name) && same(value, wanted_value)
                    }
                    None => same(name, wanted) && truth(value) != Some(false),
                }
            })
        };
        self.ids.as_ref().is_none_or(|ids| ids.contains(id))
            && self
                .tileset
                .as_ref()
                .is_none_or(|wanted| tileset.is_some_and(|tileset| same(&tileset.name, wanted)))
            && (self.names.is_empty() || self.names.iter().any(has_name))
            && self.property.as_ref().is_none_or(has_property)
    }
}

impl TileRules {
    /// These ids are solid, and all others empty.
    pub fn solid(ids: Ids) -> Self {
        Self { default: Some(Tile::EMPTY), ..Self::default() }.with(ids, Tile::SOLID)
    }

    /// Adds a rule for some ids. Earlier rules win.
    #[must_use]
    pub fn with(mut self, ids: Ids, tile: Tile) -> Self {
        self.rules.push(Rule { tile, ids: Some(ids), ..Rule::default() });
        self
    }

    /// The cells that get a tile of their own, whatever their art.
    pub fn exceptions(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.exceptions.iter().copied()
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(String::as_str)
    }

    pub(crate) fn kind(&self, tileset: Option<&Tileset>, id: u32) -> Option<Tile> {
        self.rules
            .iter()
            .find(|rule| rule.matches(tileset, id))
            .map(|rule| rule.tile)
            .or(self.default)
    }

    pub(crate) fn has_default(&self) -> bool {
        self.default.is_some()
    }

    /// Whether every painted cell is solid.
    pub(crate) fn is_uniform(&self) -> bool {
        *self == Self::solid(Ids::any())
    }

    pub(crate) fn needs_tile_data(&self) -> bool {
        self.rules
            .iter()
            .any(|rule| rule.tileset.is_some() || rule.property.is_some() || !rule.names.is_empty())
    }
}
