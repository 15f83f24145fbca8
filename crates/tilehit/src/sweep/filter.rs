//! Which tiles block.

use core::hint::select_unpredictable;

use crate::{Flags, Shape, Tags, Tile};

/// Which tiles block a swept query. By default, every tile blocks by its shape.
///
/// ```
/// use tilehit::{Filter, Flags, Shape, Tags, Tile};
///
/// const GLASS: Tags = Tags::from_bits(1 << 3);
/// let sight = Filter::default().ignoring_tags(GLASS).ignoring_one_way();
/// assert_eq!(sight.shape_of(Tile::SOLID.with_tags(GLASS)), Shape::Empty);
///
/// let cautious = Filter::default().blocking_flags(Flags::DEATH);
/// assert_eq!(cautious.shape_of(Tile::DEATH), Shape::Full);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Filter {
    ignored: u16,
    blocking: u16,
    ignores_one_way: bool,
}

#[inline]
const fn marks(flags: Flags, tags: Tags) -> u16 {
    u16::from_le_bytes([flags.bits(), tags.bits()])
}

/// A mark that no flag uses, and that every tile is taken to have.
const ANY_TILE: u16 = 1 << 7;

impl Filter {
    /// Nothing blocks.
    pub(crate) const NOTHING: Self = Self { ignored: ANY_TILE, ..Self::DEFAULT };

    /// The default, as a constant to build others from.
    pub const DEFAULT: Self = Self { ignored: 0, blocking: 0, ignores_one_way: false };

    /// One-way tiles don't block, so a box drops through them.
    #[must_use]
    pub const fn ignoring_one_way(self) -> Self {
        Self { ignores_one_way: true, ..self }
    }

    /// Tiles with any of these flags don't block.
    #[must_use]
    pub const fn ignoring_flags(self, flags: Flags) -> Self {
        Self { ignored: self.ignored | marks(flags, Tags::NONE), ..self }
    }

    /// Tiles with any of these tags don't block.
    #[must_use]
    pub const fn ignoring_tags(self, tags: Tags) -> Self {
        Self { ignored: self.ignored | marks(Flags::NONE, tags), ..self }
    }

    /// Shapeless tiles with any of these flags block as walls, unless they are ignored.
    #[must_use]
    pub const fn blocking_flags(self, flags: Flags) -> Self {
        Self { blocking: self.blocking | marks(flags, Tags::NONE), ..self }
    }

    /// Shapeless tiles with any of these tags block as walls, unless they are ignored.
    #[must_use]
    pub const fn blocking_tags(self, tags: Tags) -> Self {
        Self { blocking: self.blocking | marks(Flags::NONE, tags), ..self }
    }

    #[inline]
    pub(super) fn ignores_marks(self) -> bool {
        self.ignored != 0
    }

    /// [`shape_of`](Self::shape_of) without a branch, for tiles that are hard to predict.
    #[inline(always)]
    pub(super) fn unpredictable_shape_of(self, tile: Tile) -> Shape {
        let (marks, shape) = (marks(tile.flags(), tile.tags()) | ANY_TILE, tile.shape());
        let is_ignored =
            (marks & self.ignored != 0) | ((shape == Shape::OneWay) & self.ignores_one_way);
        let is_made_a_wall = (shape == Shape::Empty) & (marks & self.blocking != 0);
        let shape = select_unpredictable(is_made_a_wall, Shape::Full, shape);
        select_unpredictable(is_ignored, Shape::Empty, shape)
    }

    /// The shape that a tile has for queries with this filter.
    #[inline]
    pub const fn shape_of(self, tile: Tile) -> Shape {
        let marks = marks(tile.flags(), tile.tags()) | ANY_TILE;
        if tile.flags().contains(Flags::SOLID) && marks & self.ignored == 0 {
            return Shape::Full;
        }
        match tile.shape() {
            _ if marks & self.ignored != 0 => Shape::Empty,
            Shape::OneWay if self.ignores_one_way => Shape::Empty,
            Shape::Empty if marks & self.blocking != 0 => Shape::Full,
            shape => shape,
        }
    }
}
