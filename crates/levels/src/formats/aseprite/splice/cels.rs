//! Writing a layer's tiles into its cel, which grows to hold them.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tilehit::{Cell, Vec2};

use super::frames::{CEL, Chunk, Fields, Frames};
use crate::error::{Context, Result, fail};
use crate::formats::aseprite::inflate_all;
use crate::model::shifted;
use crate::{ArtTile, Layer};

/// The places of the fields in a cel's chunk.
mod field {
    pub(super) const POSITION: usize = 2;
    pub(super) const OPACITY: usize = 6;
    pub(super) const KIND: usize = 7;
    pub(super) const LINKED_FRAME: usize = 16;
    pub(super) const SIZE: usize = 16;
    pub(super) const BITS: usize = 20;
    pub(super) const MASKS: usize = 22;
    pub(super) const TILES: usize = 48;
}
const LINKED: u16 = 1;
const TILEMAP: u16 = 3;

pub(super) struct Target {
    pub(super) layer: u16,
    pub(super) frame: u16,
    pub(super) zero_is_empty: bool,
}

impl Target {
    /// The cel has been moved by `shift` already, and `old` has not.
    pub(super) fn splice(
        &self,
        file: &mut Frames,
        old: Option<&Layer>,
        new: &Layer,
        shift: Vec2,
    ) -> Result<()> {
        let cel = self.cel_in(file, new.layout.origin());
        if cel.short(field::KIND) != TILEMAP {
            fail!("the cel of a tilemap layer has no tiles");
        }
        let tile = new.layout.tile_size();
        let cell_at = |corner: Vec2| {
            let offset = corner - new.layout.origin();
            [offset.x / tile.x, offset.y / tile.y].map(|cells| cells.round() as i32)
        };
        let pair = |place: usize| [0, 2].map(|axis| cel.short(place + axis));
        let first = cell_at(pair(field::POSITION).map(|pixel| f32::from(pixel as i16)).into());
        let size = pair(field::SIZE).map(i32::from);

        // All in the new layer's cells.
        let corners = [first, [0, 1].map(|axis| first[axis] + size[axis] - 1)]
            .into_iter()
            .filter(|_| !size.contains(&0));
        let held = corners.chain(new.painted().map(|(cell, _)| cell.into()));
        let bounds = held.map(|cell| [cell; 2]).reduce(|[min, max], [cell, _]| {
            [
                [0, 1].map(|axis| min[axis].min(cell[axis])),
                [0, 1].map(|axis| max[axis].max(cell[axis])),
            ]
        });
        let [min, max] = bounds.unwrap_or_default();
        let [columns, rows] = [0, 1].map(|axis| (max[axis] - min[axis] + 1) as usize);
        let corner = new.layout.cell_corner(min).to_array();
        if columns.max(rows) > u16::MAX.into() || corner.iter().any(|it| it.abs() > i16::MAX.into())
        {
            fail!(TooLarge, "the tiles lie too far out for a cel of Aseprite's");
        }

        let width = usize::from(cel.short(field::BITS) / 8);
        let masks = [0, 1, 2, 3].map(|index| cel.long(field::MASKS + 4 * index));
        let old_words = match size {
            [0, _] | [_, 0] => Vec::new(),
            _ => inflate_all(&cel[field::TILES..], size[0] as usize * size[1] as usize * width)?,
        };
        let mut words = self.word(ArtTile::NONE, masks)[..width].repeat(columns * rows);
        let mut put = |cell: Cell, word: &[u8]| {
            let [column, row] =
                [cell.column - min[0], cell.row - min[1]].map(|index| index as usize);
            if column < columns && row < rows {
                words[(row * columns + column) * width..][..width].copy_from_slice(&word[..width]);
            }
        };
        // Tiles off the canvas are in neither layer, and stay.
        for (index, word) in (0..).zip(old_words.chunks_exact(width)) {
            put(shifted(first.into(), [index % size[0], index / size[0]]), word);
        }
        if let Some(old) = old {
            let start = cell_at(old.layout.origin() + shift);
            old.painted()
                .for_each(|(cell, _)| put(shifted(cell, start), &self.word(ArtTile::NONE, masks)));
        }
        new.painted().for_each(|(cell, tile)| put(cell, &self.word(tile, masks)));

        for axis in 0..2 {
            cel.set_short(field::POSITION + 2 * axis, corner[axis] as i16 as u16);
            cel.set_short(field::SIZE + 2 * axis, [columns, rows][axis] as u16);
        }
        cel.truncate(field::TILES);
        let mut encoder = ZlibEncoder::new(cel, Compression::default());
        encoder.write_all(&words).and_then(|()| encoder.try_finish()).at("compressing")
    }

    fn word(&self, tile: ArtTile, [_, flips @ ..]: [u32; 4]) -> [u8; 4] {
        let is_set = [tile.flips().horizontal, tile.flips().vertical, tile.flips().diagonal];
        let flags = flips
            .into_iter()
            .zip(is_set)
            .fold(0, |all, (mask, is_set)| all | (mask * u32::from(is_set)));
        let empty = if self.zero_is_empty { 0 } else { u32::MAX };
        tile.id().map_or(empty, |id| id | flags).to_le_bytes()
    }

    /// Its cel, or the one that this is linked to. With none, a new one without tiles.
    fn cel_in<'a>(&self, file: &'a mut Frames, corner: Vec2) -> &'a mut Vec<u8> {
        let find = |frame: usize| {
            let is_own = |chunk: &Chunk| chunk.kind == CEL && chunk.data.short(0) == self.layer;
            Some((frame, file.frames.get(frame)?.chunks.iter().rposition(is_own)?))
        };
        let own = find(self.frame.into()).map(|(frame, place)| {
            let cel = &file.frames[frame].chunks[place].data;
            let is_linked = cel.short(field::KIND) == LINKED;
            is_linked
                .then(|| find(cel.short(field::LINKED_FRAME).into()))
                .flatten()
                .unwrap_or((frame, place))
        });
        let (frame, place) = own.unwrap_or_else(|| {
            let chunks = &mut file.frames[usize::from(self.frame)].chunks;
            chunks.push(Chunk { kind: CEL, data: self.new_cel(corner) });
            (self.frame.into(), chunks.len() - 1)
        });
        &mut file.frames[frame].chunks[place].data
    }

    fn new_cel(&self, corner: Vec2) -> Vec<u8> {
        let mut cel = vec![0; field::TILES];
        cel.set_short(0, self.layer);
        cel.set_short(field::POSITION, corner.x as i16 as u16);
        cel.set_short(field::POSITION + 2, corner.y as i16 as u16);
        cel[field::OPACITY] = u8::MAX;
        cel.set_short(field::KIND, TILEMAP);
        cel.set_short(field::BITS, 32);
        for (index, mask) in [0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29].into_iter().enumerate() {
            cel.set_long(field::MASKS + 4 * index, mask);
        }
        cel
    }
}
