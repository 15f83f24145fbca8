//! Writing a layer's tiles into its cel, which grows to hold them.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tilehit::{Cell, Vec2};

use super::frames::{CEL, Chunk, Fields, Frames};
use super::links::{ChunkIndex, cels_to_edit};
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::aseprite::inflate_all;
use crate::model::shifted;
use crate::{ArtTile, Layer};

/// The offsets of the fields in a cel's chunk.
pub(super) mod field {
    pub(in super::super) const LAYER: usize = 0;
    pub(in super::super) const POSITION: usize = 2;
    pub(super) const OPACITY: usize = 6;
    pub(in super::super) const KIND: usize = 7;
    pub(in super::super) const Z_INDEX: usize = 9;
    pub(in super::super) const LINKED_FRAME: usize = 16;
    pub(in super::super) const SIZE: usize = 16;
    pub(in super::super) const PIXELS: usize = 20;
    pub(super) const BITS: usize = 20;
    pub(super) const MASKS: usize = 22;
    pub(super) const TILES: usize = 48;
}
const TILEMAP: u16 = 3;

/// The cel to write to.
pub(super) struct Target {
    /// The layer's index among all the file's layers.
    pub(super) layer: u16,
    pub(super) frame: u16,
    /// Whether the layer's tileset stores an empty cell as 0. Older ones set all the bits.
    pub(super) zero_is_empty: bool,
}

/// A rectangle of the new layer's cells. It may reach beyond the canvas, as a cel may.
#[derive(Clone, Copy)]
struct Area {
    first: Cell,
    last: Cell,
}

impl Area {
    /// The smallest area that holds all the cells, or the cell (0, 0) if there are none.
    fn around(mut cells: impl Iterator<Item = Cell>) -> Self {
        let start = cells.next().unwrap_or(Cell::new(0, 0));
        let (mut first, mut last) = (start, start);
        for cell in cells {
            first = Cell::new(first.column.min(cell.column), first.row.min(cell.row));
            last = Cell::new(last.column.max(cell.column), last.row.max(cell.row));
        }
        Self { first, last }
    }

    fn columns(self) -> usize {
        (self.last.column - self.first.column + 1) as usize
    }

    fn rows(self) -> usize {
        (self.last.row - self.first.row + 1) as usize
    }

    /// A cell's index, counted row by row. `None` if the cell is outside.
    fn index_of(self, cell: Cell) -> Option<usize> {
        let column = usize::try_from(cell.column - self.first.column).ok()?;
        let row = usize::try_from(cell.row - self.first.row).ok()?;
        if column >= self.columns() || row >= self.rows() {
            return None;
        }
        Some(row * self.columns() + column)
    }
}

/// The bits that a cel sets in a tile's word for each flip.
#[derive(Clone, Copy)]
struct FlipMasks {
    horizontal: u32,
    vertical: u32,
    diagonal: u32,
}

impl FlipMasks {
    fn of(cel: &impl Fields) -> Self {
        // The mask of the id comes first.
        Self {
            horizontal: cel.long(field::MASKS + 4),
            vertical: cel.long(field::MASKS + 8),
            diagonal: cel.long(field::MASKS + 12),
        }
    }
}

impl Target {
    /// Writes the tiles of `new` into the cel. If the level was resized, the cel has already been
    /// moved by `shift`, but `old` has not.
    pub(super) fn splice(
        &self,
        file: &mut Frames,
        old: Option<&Layer>,
        new: &Layer,
        shift: Vec2,
    ) -> Result<()> {
        let mut cels = cels_to_edit(file, self.layer, self.frame.into());
        if cels.is_empty() {
            cels.push(self.add_cel(file, new.layout.origin()));
        }
        let cel = file.data_mut(cels[0]);
        self.write_tiles(cel, old, new, shift)?;
        let position = cel.long(field::POSITION);
        for &link in &cels[1..] {
            file.data_mut(link).set_long(field::POSITION, position);
        }
        Ok(())
    }

    fn write_tiles(
        &self,
        cel: &mut Vec<u8>,
        old: Option<&Layer>,
        new: &Layer,
        shift: Vec2,
    ) -> Result<()> {
        if cel.short(field::KIND) != TILEMAP {
            fail!("the cel of a tilemap layer has no tiles");
        }
        let tile_size = new.layout.tile_size();
        let cell_at = |corner: Vec2| {
            let offset = corner - new.layout.origin();
            let column = (offset.x / tile_size.x).round() as i32;
            let row = (offset.y / tile_size.y).round() as i32;
            Cell::new(column, row)
        };
        let old_x = cel.short(field::POSITION) as i16;
        let old_y = cel.short(field::POSITION + 2) as i16;
        let old_first = cell_at(Vec2::new(old_x.into(), old_y.into()));
        let old_columns = i32::from(cel.short(field::SIZE));
        let old_rows = i32::from(cel.short(field::SIZE + 2));
        let had_tiles = old_columns > 0 && old_rows > 0;

        // The cel keeps its old area, and grows to hold every painted cell.
        let mut old_corners = Vec::new();
        if had_tiles {
            old_corners.push(old_first);
            old_corners
                .push(Cell::new(old_first.column + old_columns - 1, old_first.row + old_rows - 1));
        }
        let area = Area::around(old_corners.into_iter().chain(new.painted().map(|(cell, _)| cell)));
        let corner = new.layout.cell_corner(area.first);
        let is_too_far = corner.x.abs().max(corner.y.abs()) > i16::MAX.into();
        if area.columns().max(area.rows()) > u16::MAX.into() || is_too_far {
            fail!(TooLarge, "the tiles lie too far out for an Aseprite cel");
        }

        let word_size = usize::from(cel.short(field::BITS) / 8);
        let masks = FlipMasks::of(cel);
        let old_words = if had_tiles {
            inflate_all(&cel[field::TILES..], old_columns as usize * old_rows as usize * word_size)?
        } else {
            Vec::new()
        };
        let empty = self.word(ArtTile::NONE, masks);
        let mut words = empty[..word_size].repeat(area.columns() * area.rows());
        let mut put = |cell: Cell, word: &[u8]| {
            if let Some(index) = area.index_of(cell) {
                words[index * word_size..][..word_size].copy_from_slice(&word[..word_size]);
            }
        };
        // Tiles outside the canvas are in neither layer, and must survive. So start from the whole
        // old cel, erase what the old layer had, and paint what the new layer has.
        for (index, word) in (0..).zip(old_words.chunks_exact(word_size)) {
            put(shifted(old_first, [index % old_columns, index / old_columns]), word);
        }
        if let Some(old) = old {
            let start = cell_at(old.layout.origin() + shift);
            for (cell, _) in old.painted() {
                put(shifted(cell, start.into()), &empty);
            }
        }
        for (cell, tile) in new.painted() {
            put(cell, &self.word(tile, masks));
        }

        let id_mask = cel.long(field::MASKS);
        for (index, word) in (0..).zip(words.chunks_exact(word_size)) {
            let columns = area.columns() as i32;
            let cell = shifted(area.first, [index % columns, index / columns]);
            let is_blank = new.layout.index_of(cell).is_some() && new.tile(cell).id().is_none();
            if is_blank && self.is_painted(word, id_mask) {
                fail!(
                    Unsupported,
                    "layer {} has tiles off the canvas, which the new size would bring in; resize it in Aseprite",
                    quoted(&new.name)
                );
            }
        }

        cel.set_short(field::POSITION, corner.x as i16 as u16);
        cel.set_short(field::POSITION + 2, corner.y as i16 as u16);
        cel.set_short(field::SIZE, area.columns() as u16);
        cel.set_short(field::SIZE + 2, area.rows() as u16);
        cel.truncate(field::TILES);
        let mut encoder = ZlibEncoder::new(cel, Compression::default());
        encoder.write_all(&words).and_then(|()| encoder.try_finish()).at("compressing")
    }

    fn is_painted(&self, bytes: &[u8], id_mask: u32) -> bool {
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        word != u32::MAX && !(self.zero_is_empty && word & id_mask == 0)
    }

    /// A tile as the cel stores it.
    fn word(&self, tile: ArtTile, masks: FlipMasks) -> [u8; 4] {
        let Some(mut word) = tile.id() else {
            let empty = if self.zero_is_empty { 0 } else { u32::MAX };
            return empty.to_le_bytes();
        };
        let flips = tile.flips();
        if flips.horizontal {
            word |= masks.horizontal;
        }
        if flips.vertical {
            word |= masks.vertical;
        }
        if flips.diagonal {
            word |= masks.diagonal;
        }
        word.to_le_bytes()
    }

    /// Adds an empty cel at `corner`, in place of any link that leads nowhere.
    fn add_cel(&self, file: &mut Frames, corner: Vec2) -> ChunkIndex {
        let frame = usize::from(self.frame);
        let chunks = &mut file.frames[frame].chunks;
        let is_of_layer =
            |chunk: &Chunk| chunk.kind == CEL && chunk.data.short(field::LAYER) == self.layer;
        let chunk = chunks.iter().rposition(is_of_layer).unwrap_or_else(|| {
            chunks.push(Chunk { kind: CEL, data: Vec::new() });
            chunks.len() - 1
        });
        chunks[chunk].data = self.new_cel(corner);
        ChunkIndex { frame, chunk }
    }

    fn new_cel(&self, corner: Vec2) -> Vec<u8> {
        let mut cel = vec![0; field::TILES];
        cel.set_short(field::LAYER, self.layer);
        cel.set_short(field::POSITION, corner.x as i16 as u16);
        cel.set_short(field::POSITION + 2, corner.y as i16 as u16);
        cel[field::OPACITY] = u8::MAX;
        cel.set_short(field::KIND, TILEMAP);
        cel.set_short(field::BITS, 32);
        // The masks of the id, and of the horizontal, vertical and diagonal flips.
        for (index, mask) in [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29].into_iter().enumerate() {
            cel.set_long(field::MASKS + 4 * index, mask);
        }
        cel
    }
}
