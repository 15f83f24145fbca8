//! One cell of a layer.

use std::fmt;

use tilehit::{Shape, Tile};

/// How a tile is turned. The diagonal flip, which swaps x and y, applies first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    /// Left to right.
    pub horizontal: bool,
    /// Top to bottom.
    pub vertical: bool,
    /// About the diagonal from the top-left corner.
    pub diagonal: bool,
}

impl Flips {
    /// Horizontal 4, vertical 2 and diagonal 1: the top three bits of a Tiled id.
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self { horizontal: bits & 4 != 0, vertical: bits & 2 != 0, diagonal: bits & 1 != 0 }
    }

    pub(crate) fn bits(self) -> u32 {
        u32::from(self.horizontal) << 2 | u32::from(self.vertical) << 1 | u32::from(self.diagonal)
    }

    /// The collision of a tile that is drawn with these flips. Only slopes change.
    pub(crate) fn turn(self, tile: Tile) -> Tile {
        let Some([right, bottom]) = tile.shape().slope_corner() else { return tile };
        let (right, bottom) = if self.diagonal { (bottom, right) } else { (right, bottom) };
        tile.with_shape(Shape::slope(right != self.horizontal, bottom != self.vertical))
    }

    /// The flips that undo these.
    pub(crate) fn inverse(self) -> Self {
        if self.diagonal {
            Self { horizontal: self.vertical, vertical: self.horizontal, ..self }
        } else {
            self
        }
    }
}

/// One cell of a layer: nothing, or a tile id with its flips.
///
/// The id is the number that the file uses: Aseprite's tile index, Tiled's global id, LDtk's tile
/// id or IntGrid value, or the number in a CSV file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ArtTile(pub(crate) u32);

impl ArtTile {
    /// An unpainted cell.
    pub const NONE: Self = Self(0);
    /// The largest id. Larger ones become this.
    pub const MAX_ID: u32 = Self::ID_BITS - 1;
    /// The id plus one, under the flips.
    pub(crate) const ID_BITS: u32 = (1 << 29) - 1;

    /// A painted cell.
    pub fn new(id: u32, flips: Flips) -> Self {
        Self((id.min(Self::MAX_ID) + 1) | flips.bits() << 29)
    }

    /// The tile's id, if the cell is painted.
    #[inline]
    pub fn id(self) -> Option<u32> {
        (self.0 & Self::ID_BITS).checked_sub(1)
    }

    /// How the tile is turned.
    #[inline]
    pub fn flips(self) -> Flips {
        Flips::from_bits(self.0 >> 29)
    }
}

impl fmt::Debug for ArtTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ArtTile").field(&self.id()).field(&self.flips()).finish()
    }
}
