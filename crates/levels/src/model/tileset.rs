//! Tiles' pictures, and what else is known about them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use tilehit::{Outline, Tile, Vec2};

use super::{Uncompared, stand_in};

/// Pixels, as red, green, blue and straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: [u32; 2],
    /// Many tiles may show one image.
    pub(crate) pixels: Arc<[[u8; 4]]>,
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
    /// The collision that it brings with it, by its own data or by the rules, before flips. If it
    /// has outlines, their stand-in.
    pub collision: Option<Tile>,
    /// Its exact shapes, in its own pixels from its top-left corner.
    pub outlines: Vec<Outline>,
    /// The size of its picture, if that can differ from its cell's.
    pub(crate) size: Option<Vec2>,
    /// Its collision was assigned in tilehit's editor, so it decides any cell that it is painted in.
    pub(crate) is_assigned: bool,
    /// A rules file has given a meaning to its class, to its value or to one of its properties.
    pub(crate) is_told: Uncompared<bool>,
    /// Its outlines were traced from its pixels.
    pub(crate) is_traced: Uncompared<bool>,
}

impl TileInfo {
    /// Assigns a kind to the tile, and outlines in the pixels of a cell of this size.
    pub(crate) fn assign(&mut self, kind: Tile, mut outlines: Vec<Outline>, cell: Vec2) {
        if kind == Tile::EMPTY {
            outlines.clear();
        }
        self.outlines = outlines.into_iter().map(|outline| outline.with_kind(kind)).collect();
        let is_whole = self.outlines.is_empty();
        self.collision = Some(if is_whole { kind } else { stand_in(&self.outlines, cell) });
        self.size = None;
        self.is_assigned = true;
        self.is_traced = Uncompared(false);
    }
}

/// Tiles with consecutive ids.
#[derive(Clone, Debug, Default)]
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
    /// How many tiles a row of its image has, or 0. It only shapes a palette, and isn't compared.
    pub(crate) columns: u32,
    /// The size of its tiles, if that can differ from a layer's cells. It isn't compared.
    pub(crate) tile_size: Option<Vec2>,
}

impl Tileset {
    /// How many tiles a row of the tileset's image has, if it has one image.
    pub fn columns(&self) -> Option<u32> {
        if self.columns > 0 { Some(self.columns) } else { None }
    }
}

impl PartialEq for Tileset {
    fn eq(&self, other: &Tileset) -> bool {
        let Self { name, first_id, end_id, offset, tiles, missing, columns: _, tile_size: _ } =
            self;
        (name, first_id, end_id, offset)
            == (&other.name, &other.first_id, &other.end_id, &other.offset)
            && (tiles, missing) == (&other.tiles, &other.missing)
    }
}
