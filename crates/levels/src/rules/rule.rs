//! One rule, and what it is tried on.

use std::fmt;
use std::str::FromStr;

use tilehit::Tile;

use super::Ids;
use crate::names::is_same_name;
use crate::shapes::TypedShape;
use crate::vocabulary::truth;
use crate::{Error, TileInfo, Tileset};

/// One `[[rule]]` table. A rule matches if every condition that it has holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rule {
    pub(super) tile: Tile,
    pub(super) shape: Option<RuleShape>,
    pub(super) layer: Option<String>,
    pub(super) ids: Option<Ids>,
    pub(super) tileset: Option<String>,
    /// Ids that are counted from the tileset's first tile.
    pub(super) local_ids: Option<Ids>,
    pub(super) names: Vec<String>,
    /// A name that must be true, or `name=value`.
    pub(super) property: Option<String>,
}

/// Where a rule takes a tile's outline from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RuleShape {
    Typed(TypedShape),
    Pixels,
    /// The shapes that were drawn on the tile in the editor.
    Drawn,
}

/// The collision that the rules give to one tile or object.
#[derive(Clone, Copy)]
pub(crate) struct Ruling<'a> {
    pub(crate) tile: Tile,
    pub(crate) shape: Option<&'a RuleShape>,
}

/// What a rule is matched against: a tile in a layer, or an object, which may show a tile too.
pub(crate) struct Target<'a> {
    layer: &'a str,
    tileset: Option<&'a Tileset>,
    id: Option<u32>,
    pub(super) is_object: bool,
    own_names: [&'a str; 2],
    own_properties: &'a [(String, String)],
}

impl<'a> Target<'a> {
    pub(crate) fn tile(layer: &'a str, tileset: Option<&'a Tileset>, id: u32) -> Self {
        Self { is_object: false, ..Self::object(layer, [""; 2], &[], tileset, Some(id)) }
    }

    pub(crate) fn object(
        layer: &'a str,
        name_and_class: [&'a str; 2],
        properties: &'a [(String, String)],
        tileset: Option<&'a Tileset>,
        id: Option<u32>,
    ) -> Self {
        Self {
            layer,
            tileset,
            id,
            is_object: true,
            own_names: name_and_class,
            own_properties: properties,
        }
    }

    /// The names of the tile, and the name and class of the object.
    fn names(&self) -> impl Iterator<Item = &str> {
        let of_tile = self.info().into_iter().flat_map(|info| &info.names).map(String::as_str);
        of_tile.chain(self.own_names).filter(|name| !name.is_empty())
    }

    pub(crate) fn has_name(&self, wanted: &str) -> bool {
        self.names().any(|name| is_same_name(name, wanted))
    }

    fn properties(&self) -> impl Iterator<Item = &(String, String)> {
        self.info().into_iter().flat_map(|info| &info.properties).chain(self.own_properties)
    }

    fn info(&self) -> Option<&TileInfo> {
        self.tileset?.tiles.get(&self.id?)
    }

    fn local_id(&self) -> Option<u32> {
        self.id?.checked_sub(self.tileset?.first_id)
    }

    fn has_colliding_tile(&self) -> bool {
        self.info().and_then(|info| info.collision).is_some_and(|kind| kind != Tile::EMPTY)
    }

    /// `wanted` is `name=value`, or the name of a property that must not be false.
    pub(crate) fn has_property(&self, wanted: &str) -> bool {
        self.properties().any(|(name, value)| match wanted.split_once('=') {
            Some((wanted_name, wanted_value)) => {
                is_property_named(name, wanted_name) && is_same_name(value, wanted_value)
            }
            None => is_property_named(name, wanted) && truth(value) != Some(false),
        })
    }
}

/// A member of a class, such as `physics.solid`, also goes by its own name, `solid`.
fn is_property_named(name: &str, wanted: &str) -> bool {
    is_same_name(name, wanted)
        || name.rsplit('.').next().is_some_and(|member| is_same_name(member, wanted))
}

impl Rule {
    pub(super) fn matches(&self, target: &Target) -> bool {
        // A tile object is usually a prop or a pickup. So a rule that goes only by ids or tileset
        // matches an object only if the object's tile collides anyway.
        let can_select_objects =
            self.layer.is_some() || !self.names.is_empty() || self.property.is_some();
        if target.is_object && !can_select_objects && !target.has_colliding_tile() {
            return false;
        }
        if let Some(ids) = &self.ids
            && !target.id.is_some_and(|id| ids.contains(id))
        {
            return false;
        }
        if let Some(ids) = &self.local_ids
            && !target.local_id().is_some_and(|id| ids.contains(id))
        {
            return false;
        }
        if let Some(layer) = &self.layer
            && !is_same_name(target.layer, layer)
        {
            return false;
        }
        if let Some(name) = &self.tileset
            && !target.tileset.is_some_and(|tileset| is_same_name(&tileset.name, name))
        {
            return false;
        }
        if !self.names.is_empty() && !self.names.iter().any(|name| target.has_name(name)) {
            return false;
        }
        self.property.as_deref().is_none_or(|wanted| target.has_property(wanted))
    }

    pub(super) fn needs_tile_data(&self) -> bool {
        let takes_shape = matches!(self.shape, Some(RuleShape::Pixels | RuleShape::Drawn));
        takes_shape || self.tileset.is_some() || self.property.is_some() || !self.names.is_empty()
    }
}

impl FromStr for RuleShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "pixels" => Ok(Self::Pixels),
            "drawn" => Ok(Self::Drawn),
            _ => text.parse().map(Self::Typed),
        }
    }
}

impl fmt::Display for RuleShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(shape) => shape.fmt(f),
            Self::Pixels => f.write_str("pixels"),
            Self::Drawn => f.write_str("drawn"),
        }
    }
}
