//! One rule, and what it is tried on.

use std::fmt;
use std::str::FromStr;

use tilehit::Tile;

use super::Ids;
use crate::shapes::TypedShape;
use crate::vocabulary::truth;
use crate::{Error, TileInfo, Tileset};

/// It matches if all that it gives matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rule {
    pub(super) tile: Tile,
    pub(super) shape: Option<RuleShape>,
    pub(super) layer: Option<String>,
    pub(super) ids: Option<Ids>,
    pub(super) tileset: Option<String>,
    /// Counted from the tileset's first tile.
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
    /// The shapes that it has in the editor.
    Drawn,
}

/// What the rules say of one thing.
#[derive(Clone, Copy)]
pub(crate) struct Ruling<'a> {
    pub(crate) tile: Tile,
    pub(crate) shape: Option<&'a RuleShape>,
}

/// A tile in a layer, or an object, which may be a tile too.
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

    fn names(&self) -> impl Iterator<Item = &str> {
        let of_tile = self.info().into_iter().flat_map(|info| &info.names).map(String::as_str);
        of_tile.chain(self.own_names).filter(|name| !name.is_empty())
    }

    fn properties(&self) -> impl Iterator<Item = &(String, String)> {
        self.info().into_iter().flat_map(|info| &info.properties).chain(self.own_properties)
    }

    fn info(&self) -> Option<&TileInfo> {
        self.tileset?.tiles.get(&self.id?)
    }
}

fn is_same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.trim().chars().flat_map(char::to_lowercase));
    a.eq(b)
}

impl Rule {
    pub(super) fn matches(&self, target: &Target) -> bool {
        // A tile object is mostly a prop or a pickup, so ids alone match it only if its tile collides.
        let is_for_objects = self.layer.is_some()
            || !self.names.is_empty()
            || self.property.is_some()
            || target
                .info()
                .and_then(|info| info.collision)
                .is_some_and(|kind| kind != Tile::EMPTY);
        let local_id = || target.id?.checked_sub(target.tileset?.first_id);
        let has_property = |wanted: &str| {
            target.properties().any(|(name, value)| {
                let is_named = |wanted| {
                    is_same(name, wanted)
                        || name.rsplit('.').next().is_some_and(|member| is_same(member, wanted))
                };
                match wanted.split_once('=') {
                    Some((wanted_name, wanted_value)) => {
                        is_named(wanted_name) && is_same(value, wanted_value)
                    }
                    None => is_named(wanted) && truth(value) != Some(false),
                }
            })
        };
        (is_for_objects || !target.is_object)
            && self.ids.as_ref().is_none_or(|ids| target.id.is_some_and(|id| ids.contains(id)))
            && self
                .local_ids
                .as_ref()
                .is_none_or(|ids| local_id().is_some_and(|id| ids.contains(id)))
            && self.layer.as_ref().is_none_or(|wanted| is_same(target.layer, wanted))
            && self.tileset.as_ref().is_none_or(|wanted| {
                target.tileset.is_some_and(|tileset| is_same(&tileset.name, wanted))
            })
            && (self.names.is_empty()
                || self.names.iter().any(|wanted| target.names().any(|name| is_same(name, wanted))))
            && self.property.as_deref().is_none_or(has_property)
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
