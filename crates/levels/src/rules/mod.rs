//! Rules that give each art tile its collision, so that one layer is enough.

pub(crate) mod entity_parts;
pub(crate) mod game_file;
#[cfg(feature = "rules")]
mod game_text;
mod ids;
mod learn;
pub(crate) mod overrides;
#[cfg(feature = "rules")]
mod overrides_read;
#[cfg(feature = "rules")]
pub(crate) mod overrides_write;
#[cfg(feature = "rules")]
mod parsed;
mod rule;
pub(crate) mod sidecar;
pub(crate) mod signs;
#[cfg(feature = "rules")]
mod surface_text;
#[cfg(feature = "rules")]
mod text;

pub use ids::Ids;
use overrides::Overrides;
use rule::Rule;
pub(crate) use rule::{RuleShape, Ruling, Target};
use tilehit::{Cell, Tile};

use crate::{Game, Meaning, Topic};

/// A mapping from a level's tiles to kinds of collision, for [`Options::rules`](crate::Options).
///
/// With the `rules` feature, it is read from TOML by [`str::parse`] and written by `to_string`.
///
/// ```
/// let rules: tilehit_levels::TileRules = r#"
///     layers = ["Map"]        # By default, any named just Collision, or else Walls, or else all.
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
///     [[rule]]
///     tile = "solid"
///     layer = "Hills"
///     shape = "floor 0 1/2"   # Or a rect, ceiling, polygon or line; or "pixels", or "drawn".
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
    pub(crate) meanings: Vec<(Topic, Meaning)>,
    pub(crate) game: Game,
    /// The path of the Tiled project whose classes the maps use, from the file's own folder.
    pub(crate) tiled_project: Option<String>,
    /// The rules are for all the levels of a game, so a level need not have the layers that they name.
    pub(crate) is_for_game: bool,
    pub(crate) overrides: Overrides,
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

    /// Takes the collision from the layers with these names, and from no others.
    #[must_use]
    pub fn with_layers(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.layers = names.into_iter().map(Into::into).collect();
        self
    }

    /// Gives a meaning to a layer, a value, a class or a property. An earlier one wins.
    #[must_use]
    pub fn with_meaning(mut self, topic: Topic, meaning: Meaning) -> Self {
        self.meanings.push((topic, meaning));
        self
    }

    /// The cells that get a tile of their own, whatever their art.
    pub fn exceptions(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        self.exceptions.iter().copied()
    }

    /// Whether these rules are no more than a list of the layers that collide.
    pub(crate) fn only_names_layers(&self) -> bool {
        !self.layers.is_empty() && self.meanings.is_empty() && !self.is_for_game
    }

    /// Whether these rules choose the layers or decide for each tile, and so leave nothing to a guess.
    pub(crate) fn has_rules(&self) -> bool {
        self.has_tile_rules() || !self.layers.is_empty()
    }

    /// Whether they say which tiles are of which kind.
    pub(crate) fn has_tile_rules(&self) -> bool {
        !self.rules.is_empty() || self.default.is_some()
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(String::as_str)
    }

    /// The layers that single rules name.
    pub(crate) fn layers_of_rules(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().filter_map(|rule| rule.layer.as_deref())
    }

    /// The first rule that matches or, for a tile in a layer, the default.
    pub(crate) fn ruling(&self, target: &Target) -> Option<Ruling<'_>> {
        if let Some(rule) = self.rules.iter().find(|rule| rule.matches(target)) {
            return Some(Ruling { tile: rule.tile, shape: rule.shape.as_ref() });
        }
        if target.is_object {
            return None;
        }
        self.default.map(|tile| Ruling { tile, shape: None })
    }

    /// The collision of a tile in a format that has no tilesets, and so knows only ids.
    pub(crate) fn kind_of_id(&self, layer: &str, id: u32) -> Option<Tile> {
        self.ruling(&Target::tile(layer, None, id)).map(|ruling| ruling.tile)
    }

    pub(crate) fn needs_pixels(&self) -> bool {
        self.rules.iter().any(|rule| rule.shape == Some(RuleShape::Pixels))
    }

    pub(crate) fn has_default(&self) -> bool {
        self.default.is_some()
    }

    /// Whether every painted cell is solid.
    pub(crate) fn is_uniform(&self) -> bool {
        let uniform = Self::solid(Ids::any());
        self.default == uniform.default && self.rules == uniform.rules && self.exceptions.is_empty()
    }

    pub(crate) fn needs_tile_data(&self) -> bool {
        self.rules.iter().any(Rule::needs_tile_data)
    }
}
