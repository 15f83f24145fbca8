//! What one cell holds, and its name in text.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};
use core::str::FromStr;

use crate::error::{Cause, Error};

/// The part of a cell that blocks. A slope is named for the corner that its triangle fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Nothing.
    #[default]
    Empty,
    /// The whole cell.
    Full,
    /// The top edge, from above only.
    OneWay,
    /// `◢`: a floor that rises to the right.
    SlopeBottomRight,
    /// `◣`: a floor that rises to the left.
    SlopeBottomLeft,
    /// `◥`: a ceiling that falls to the right.
    SlopeTopRight,
    /// `◤`: a ceiling that falls to the left.
    SlopeTopLeft,
}

/// Every shape with its name, in the order of the enum.
const SHAPES: [(Shape, &str); 7] = [
    (Shape::Empty, "empty"),
    (Shape::Full, "solid"),
    (Shape::OneWay, "one-way"),
    (Shape::SlopeBottomRight, "slope-bottom-right"),
    (Shape::SlopeBottomLeft, "slope-bottom-left"),
    (Shape::SlopeTopRight, "slope-top-right"),
    (Shape::SlopeTopLeft, "slope-top-left"),
];

impl Shape {
    /// The slope that fills the given corner.
    pub const fn slope(right: bool, bottom: bool) -> Self {
        match (right, bottom) {
            (true, true) => Self::SlopeBottomRight,
            (false, true) => Self::SlopeBottomLeft,
            (true, false) => Self::SlopeTopRight,
            (false, false) => Self::SlopeTopLeft,
        }
    }

    /// For a slope, the corner that it fills, as `[right, bottom]`.
    #[inline]
    pub const fn slope_corner(self) -> Option<[bool; 2]> {
        match self {
            Self::SlopeBottomRight => Some([true, true]),
            Self::SlopeBottomLeft => Some([false, true]),
            Self::SlopeTopRight => Some([true, false]),
            Self::SlopeTopLeft => Some([false, false]),
            Self::Empty | Self::Full | Self::OneWay => None,
        }
    }

    /// Whether the shape fills the whole of its cell's far (right, bottom) or near side.
    pub(crate) fn fills_side(self, axis: usize, far: bool) -> bool {
        self == Self::Full || self.slope_corner().is_some_and(|corner| corner[axis] == far)
    }
}

/// Gives a byte-sized set its shared methods.
macro_rules! bit_set {
    ($name:ident) => {
        impl $name {
            /// The empty set.
            pub const NONE: Self = Self(0);

            /// The set as a number.
            #[inline]
            pub const fn bits(self) -> u8 {
                self.0
            }

            /// Whether all of `other` is in the set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any of `other` is in the set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The same as `|`, for constants.
            #[inline]
            #[must_use]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// Whether nothing is in the set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
        }

        impl BitOr for $name {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                self.union(other)
            }
        }

        impl BitOrAssign for $name {
            fn bitor_assign(&mut self, other: Self) {
                *self = self.union(other);
            }
        }
    };
}

/// Teeworlds' collision flags, with its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);
bit_set!(Flags);

impl Flags {
    /// 1: the whole cell blocks. Slopes and one-way tiles don't have it.
    pub const SOLID: Self = Self(1);
    /// 2: it kills. Death alone never blocks.
    pub const DEATH: Self = Self(2);
    /// 4: a hook bounces off it.
    pub const NO_HOOK: Self = Self(4);
}

/// Eight bits on each tile that mean whatever your game wants: ladder, ice, goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tags(u8);
bit_set!(Tags);

impl Tags {
    /// Tag `n` is the bit `1 << n`.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }
}

/// The content of one cell: a [`Shape`], [`Flags`] and [`Tags`].
///
/// In text a tile is words joined by `+`: a shape (`empty`, `solid`, `one-way`,
/// `slope-bottom-right`, `slope-bottom-left`, `slope-top-right`, `slope-top-left`), `death`,
/// `no-hook`, and `tag0` to `tag7`. `no-hook` with no shape is solid.
///
/// ```
/// use tilehit::{Tags, Tile};
///
/// const ICE: Tags = Tags::from_bits(1 << 2);
/// let tile = Tile::SOLID.with_tags(ICE);
/// assert_eq!(tile.to_string(), "solid+tag2");
/// assert_eq!("solid+tag2".parse(), Ok(tile));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(2))]
pub struct Tile {
    /// The flags, and above them the number, from 1, of a shape other than empty and full.
    kind: u8,
    tags: u8,
}

const SHAPE_SHIFT: u8 = 3;
const MARKS: u8 = Flags::DEATH.0 | Flags::NO_HOOK.0;

/// The shape for each value of [`Tile::kind`].
static SHAPE_OF_KIND: [Shape; 256] = {
    let (mut shapes, mut kind) = ([Shape::Empty; 256], 0);
    while kind < (SHAPES.len() - 1) << SHAPE_SHIFT {
        let partial = kind >> SHAPE_SHIFT;
        let is_solid = kind & Flags::SOLID.0 as usize;
        shapes[kind] = SHAPES[if partial == 0 { is_solid } else { partial + 1 }].0;
        kind += 1;
    }
    shapes
};

impl Tile {
    /// Nothing at all.
    pub const EMPTY: Self = Self::new(Shape::Empty);
    /// A wall.
    pub const SOLID: Self = Self::new(Shape::Full);
    /// Kills, and doesn't block.
    pub const DEATH: Self = Self::EMPTY.with_flags(Flags::DEATH);
    /// A wall that a hook bounces off.
    pub const NO_HOOK: Self = Self::SOLID.with_flags(Flags::NO_HOOK);
    /// A ledge that blocks from above only.
    pub const ONE_WAY: Self = Self::new(Shape::OneWay);

    /// A tile of this shape.
    pub const fn new(shape: Shape) -> Self {
        Self { kind: 0, tags: 0 }.with_shape(shape)
    }

    /// The same tile with another shape.
    #[must_use]
    pub const fn with_shape(self, shape: Shape) -> Self {
        let bits = match shape {
            Shape::Empty => 0,
            Shape::Full => Flags::SOLID.0,
            partial => (partial as u8 - Shape::Full as u8) << SHAPE_SHIFT,
        };
        Self { kind: self.kind & MARKS | bits, ..self }
    }

    /// The same tile with these flags added. [`Flags::SOLID`] makes its shape full.
    #[must_use]
    pub const fn with_flags(self, flags: Flags) -> Self {
        let tile = if flags.contains(Flags::SOLID) { self.with_shape(Shape::Full) } else { self };
        Self { kind: tile.kind | flags.0, ..tile }
    }

    /// The same tile with these tags added.
    #[must_use]
    pub const fn with_tags(self, tags: Tags) -> Self {
        Self { tags: self.tags | tags.0, ..self }
    }

    /// Two tiles in one cell. Their flags and tags add up. A whole wall wins over any other shape,
    /// and else the first that has one.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        let united = self.with_flags(other.flags()).with_tags(other.tags());
        match united.shape() {
            Shape::Empty => united.with_shape(other.shape()),
            _ => united,
        }
    }

    /// Whether crossing it is worth a report: it kills, or has a tag.
    pub(crate) const fn is_sensor(self) -> bool {
        self.flags().contains(Flags::DEATH) || !self.tags().is_empty()
    }

    /// As a `TilehitTile` of the C library, whose tests hold the two alike.
    #[inline]
    pub(crate) const fn to_bits(self) -> u16 {
        u16::from_le_bytes([self.kind, self.tags])
    }

    /// The part of the cell that blocks.
    #[inline]
    pub const fn shape(self) -> Shape {
        SHAPE_OF_KIND[self.kind as usize]
    }

    /// Solid, death and no-hook.
    #[inline]
    pub const fn flags(self) -> Flags {
        Flags(self.kind & (Flags::SOLID.0 | MARKS))
    }

    /// The game's own tags.
    #[inline]
    pub const fn tags(self) -> Tags {
        Tags(self.tags)
    }

    /// The flags under the classic rules, which see slopes and one-way tiles as empty.
    #[inline]
    pub(crate) const fn classic_flags(self) -> Flags {
        if self.kind >> SHAPE_SHIFT == 0 { Flags(self.kind) } else { Flags::NONE }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, no_hook) = (self.shape(), self.flags().contains(Flags::NO_HOOK));
        let shape_is_implied = match shape {
            Shape::Empty => !no_hook && *self != Self::EMPTY,
            Shape::Full => no_hook,
            _ => false,
        };
        let words = [
            (!shape_is_implied, SHAPES[shape as usize].1),
            (no_hook, "no-hook"),
            (self.flags().contains(Flags::DEATH), "death"),
        ];
        let mut joint = "";
        for (_, word) in words.iter().filter(|(applies, _)| *applies) {
            write!(f, "{}{word}", core::mem::replace(&mut joint, "+"))?;
        }
        for tag in (0..8).filter(|tag| self.tags >> tag & 1 == 1) {
            write!(f, "{}tag{tag}", core::mem::replace(&mut joint, "+"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({self})")
    }
}

impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut tile, mut shape) = (Self::EMPTY, None);
        for word in text.to_ascii_lowercase().split('+').map(str::trim) {
            let named_shape = SHAPES.iter().find(|(_, name)| *name == word);
            match (word.as_bytes(), named_shape) {
                (_, Some(&(named, _))) if shape.is_none() => shape = Some(named),
                (b"death", _) => tile = tile.with_flags(Flags::DEATH),
                (b"no-hook", _) => tile = tile.with_flags(Flags::NO_HOOK),
                ([b't', b'a', b'g', digit @ b'0'..=b'7'], _) => tile.tags |= 1 << (digit - b'0'),
                _ => {
                    let known = "one shape (empty, solid, one-way, slope-bottom-right, \
                        slope-bottom-left, slope-top-right, slope-top-left), death, no-hook and \
                        tag0 to tag7, joined by +";
                    let name = text.into();
                    return Err(Cause::UnknownName { what: "tile kind", name, known }.into());
                }
            }
        }
        let implied =
            if tile.flags().contains(Flags::NO_HOOK) { Shape::Full } else { Shape::Empty };
        Ok(tile.with_shape(shape.unwrap_or(implied)))
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn every_tile_survives_its_name() {
        for (shape, _) in SHAPES {
            for (flags, tags) in [0, 2, 4, 6].into_iter().flat_map(|f| [(f, 0), (f, 0x81)]) {
                let tile = Tile::new(shape).with_flags(Flags(flags)).with_tags(Tags(tags));
                assert_eq!((tile.shape(), tile.tags()), (shape, Tags(tags)));
                assert_eq!(tile.to_string().parse(), Ok(tile));
            }
        }
    }

    #[test]
    fn flags_have_the_numbers_of_teeworlds() {
        let tiles = [Tile::EMPTY, Tile::SOLID, Tile::DEATH, Tile::NO_HOOK, Tile::ONE_WAY];
        assert_eq!(tiles.map(|tile| tile.flags().bits()), [0, 1, 2, 5, 0]);
    }

    #[test]
    fn wrong_names_are_refused() {
        for name in ["", "wall", "solid+one-way", "tag8", "solid+"] {
            assert!(name.parse::<Tile>().is_err(), "{name}");
        }
    }
}
