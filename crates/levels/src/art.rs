//! What a level looks like: layers of tiles, and the tiles' pictures.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use tilehit::{Cell, Layout, Shape, Tile, Vec2};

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
    pub fn turn(self, tile: Tile) -> Tile {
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

/// What a layer is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Tiles that someone painted.
    #[default]
    Art,
    /// Tiles that only mark collision. They are not drawn as art.
    Collision,
    /// Numbers with no pictures, such as an LDtk IntGrid that collision doesn't come from.
    Values,
    /// Tiles that the editor derives from another layer, so that they can't drift from it.
    Generated,
    /// One picture, held as a single tile.
    Picture,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A tile that lies on top of a cell's own, or off the grid, or is translucent. LDtk makes these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// The nearest cell.
    pub cell: Cell,
    /// From that cell, in pixels.
    pub offset: Vec2,
    /// The tile.
    pub tile: ArtTile,
    /// From 0 to 1.
    pub opacity: f32,
}

/// A grid of tile ids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the editor.
    pub name: String,
    /// What it is for.
    pub role: Role,
    /// False if it, or a group around it, is hidden.
    pub visible: bool,
    /// From 0 to 1, with its groups'.
    pub opacity: f32,
    pub(crate) layout: Layout,
    /// The world's pixels for each pixel of a tile's picture.
    pub(crate) scale: Vec2,
    pub(crate) cells: Vec<ArtTile>,
    /// In the order of their rows, then columns.
    pub(crate) decals: Vec<Decal>,
    /// Its places in the level's tilesets, whose first ids rise.
    pub(crate) tilesets: Range<usize>,
    /// It is from an infinite map, and its layout is just what is painted.
    pub(crate) is_cropped: bool,
    /// The editor says that it collides, whatever its name.
    pub(crate) is_marked_solid: bool,
}

impl Layer {
    /// Where its cells lie. It can differ from the grid's.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The world's pixels for each pixel of a tile's picture: 1, unless the tile size was changed.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    /// The tile in a cell. Nothing, outside the layer.
    #[inline]
    pub fn tile(&self, cell: impl Into<[i32; 2]>) -> ArtTile {
        self.layout.index_of(cell).map_or(ArtTile::NONE, |index| self.cells[index])
    }

    /// Changes a cell, and returns what it held. `None` outside the layer.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, tile: ArtTile) -> Option<ArtTile> {
        self.layout.index_of(cell).map(|index| std::mem::replace(&mut self.cells[index], tile))
    }

    /// The painted cells, top row first.
    pub fn painted(&self) -> impl Iterator<Item = (Cell, ArtTile)> + '_ {
        self.layout.cells().zip(self.cells.iter().copied()).filter(|(_, tile)| tile.id().is_some())
    }

    /// The decals in some columns of a row, in the order in which they are drawn.
    pub fn decals(&self, row: i32, columns: Range<i32>) -> impl Iterator<Item = Decal> + '_ {
        let before = |column| {
            self.decals.partition_point(|decal| (decal.cell.row, decal.cell.column) < (row, column))
        };
        self.decals[before(columns.start)..before(columns.end.max(columns.start))].iter().copied()
    }

    /// The places of its tilesets in [`Level::tilesets`](crate::Level::tilesets).
    pub fn tilesets(&self) -> Range<usize> {
        self.tilesets.clone()
    }

    /// The tileset that an id belongs to, out of the level's.
    pub fn tileset_of<'a>(&self, tilesets: &'a [Tileset], id: u32) -> Option<&'a Tileset> {
        let own = tilesets.get(self.tilesets())?;
        own[..own.partition_point(|tileset| tileset.first_id <= id)].last()
    }

    /// What to add to a cell of `other` to get the cell of this layer in the same place. `None` if
    /// their cells don't line up.
    pub fn offset_from(&self, other: &Layout) -> Option<[i32; 2]> {
        let (shift, tile) =
            ((other.origin() - self.layout.origin()).to_array(), other.tile_size().to_array());
        let cells = [0, 1].map(|axis| shift[axis] / tile[axis]);
        let lines_up = self.layout.tile_size() == other.tile_size()
            && cells.iter().all(|count| (count - count.round()).abs() < 1e-3);
        lines_up.then(|| cells.map(|count| count.round() as i32))
    }
}

/// Pixels, as red, green, blue and straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Image {
    /// `[width, height]`.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The pixels, top row first.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// `None` if the part is empty or isn't all inside.
    pub(crate) fn part(&self, corner: [u64; 2], size: [u32; 2]) -> Option<Self> {
        let fits = |axis: usize| {
            size[axis] > 0
                && corner[axis].saturating_add(size[axis].into()) <= self.size[axis].into()
        };
        (fits(0) && fits(1)).then(|| {
            let rows = self
                .pixels
                .chunks_exact(self.size[0] as usize)
                .skip(corner[1] as usize)
                .take(size[1] as usize);
            Self {
                size,
                pixels: rows
                    .flat_map(|row| &row[corner[0] as usize..][..size[0] as usize])
                    .copied()
                    .collect(),
            }
        })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} x {})", self.size[0], self.size[1])
    }
}

/// What is known about one tile of a tileset.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its picture. It stands on the bottom-left corner of its cell, and may be larger than that.
    pub image: Option<Image>,
    /// Its class, user text, enum tags or IntGrid name.
    pub names: Vec<String>,
    /// Its properties, as text.
    pub properties: Vec<(String, String)>,
    /// The collision that it brings with it, by its own data or by the rules, before flips.
    pub collision: Option<Tile>,
    /// Its collision shape is none of ours, and the nearest stands in for it.
    pub(crate) is_approximated: bool,
}

/// Tiles with consecutive ids.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name in the editor.
    pub name: String,
    /// The id of its first tile.
    pub first_id: u32,
    /// The id after its last tile, if the file tells.
    pub end_id: Option<u32>,
    /// Added to where each of its pictures is drawn.
    pub offset: Vec2,
    /// The tiles about which anything is known, by id.
    pub tiles: BTreeMap<u32, TileInfo>,
    /// Why its file could not be read.
    pub(crate) missing: Option<String>,
}
