//! Compares things while ignoring what saving and reading may change: rounding, order, and the ids
//! that a file hands out.

use std::collections::HashMap;

use tilehit::ddnet::Tiles;
use tilehit::{Outline, Vec2};

use super::{ArtTile, CellCollision, Entity, Properties, Value};

/// How far a coordinate may move by rounding, in pixels.
const ROUNDING: f32 = 1.0 / 64.0;

pub(crate) trait Like {
    fn is_like(&self, other: &Self) -> bool;
}

impl<T: Like> Like for &T {
    fn is_like(&self, other: &Self) -> bool {
        T::is_like(self, other)
    }
}

impl<T: Like> Like for Option<T> {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(own), Some(other)) => own.is_like(other),
            _ => self.is_none() && other.is_none(),
        }
    }
}

impl Like for ArtTile {
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}

impl Like for Tiles {
    fn is_like(&self, other: &Self) -> bool {
        self == other
    }
}

impl Like for Vec2 {
    fn is_like(&self, other: &Self) -> bool {
        (self.x - other.x).abs().max((self.y - other.y).abs()) <= ROUNDING
    }
}

impl<T: Like> Like for [T] {
    fn is_like(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.is_like(b))
    }
}

impl Like for Outline {
    /// The two outlines may start at different corners, and may go round in opposite directions.
    fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|outline| outline.corners().collect::<Vec<_>>());
        let count = own.len();
        let matches = |start: usize, step: usize| {
            (0..count).all(|index| own[index].is_like(&others[(start + index * step) % count]))
        };
        self.kind() == other.kind()
            && self.has_inside() == other.has_inside()
            && count == others.len()
            && (0..count).any(|start| matches(start, 1) || matches(start, count - 1))
    }
}

impl Like for CellCollision {
    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        let is_in_other = |own: &Outline| other.outlines.iter().any(|outline| outline.is_like(own));
        self.tile == other.tile
            && self.outlines.len() == other.outlines.len()
            && self.outlines.iter().all(is_in_other)
    }
}

impl Like for Value {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Point(a), Self::Point(b)) => a.is_like(b),
            (Self::List(a), Self::List(b)) => a.is_like(b),
            (Self::Group(a), Self::Group(b)) => a.is_like(b),
            (Self::Float(a), Self::Float(b)) => a == b || a.is_nan() && b.is_nan(),
            _ => self == other,
        }
    }
}

impl Like for Properties {
    fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(Self::by_name);
        own.len() == others.len()
            && own
                .iter()
                .all(|(name, value)| others.get(name).is_some_and(|other| other.is_like(value)))
    }
}

impl Like for Entity {
    fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.name == other.name
            && self.class == other.class
            && (self.id == other.id || self.id.is_empty() || other.id.is_empty())
            && self.position.is_like(&other.position)
            && self.size.is_like(&other.size)
            && self.path.is_like(&other.path)
            && self.properties.is_like(&other.properties)
    }
}

/// For each item of `own`, the index of an item of `others` that is like it. No index is used twice.
/// `place` says where an item is, so that only neighbours are compared.
pub(crate) fn pair_up<T: Like>(
    own: &[T],
    others: &[T],
    place: impl Fn(&T) -> Vec2,
) -> Vec<Option<usize>> {
    // Items are sorted into squares of a pixel. The odd offset puts the squares' borders where no one
    // places anything, so that rounding seldom moves an item into another square.
    let square = |thing: &T| place(thing).to_array().map(|part| (part + 0.437).floor() as i32);
    let mut unpaired: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, other) in others.iter().enumerate().rev() {
        unpaired.entry(square(other)).or_default().push(index);
    }
    let partner = |thing: &T| {
        let near = unpaired.get_mut(&square(thing))?;
        let found = near.iter().rposition(|&index| others[index].is_like(thing))?;
        Some(near.remove(found))
    };
    own.iter().map(partner).collect()
}

/// The items of `own` that [`pair_up`] finds no partner for among `others`.
pub(crate) fn without<T: Like + Clone>(
    own: &[T],
    others: &[T],
    place: impl Fn(&T) -> Vec2,
) -> Vec<T> {
    let partners = own.iter().zip(pair_up(own, others, place));
    partners.filter(|(_, partner)| partner.is_none()).map(|(thing, _)| thing.clone()).collect()
}
