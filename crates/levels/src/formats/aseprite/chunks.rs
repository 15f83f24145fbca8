//! The chunks of an Aseprite file, with their compressed data left as it is.

use std::collections::HashMap;

use tilehit::{Aabb, Vec2};

use super::user_data::{UserData, ValueBudget, text};
use crate::TileInfo;
use crate::error::{Context, Result, fail};
use crate::formats::shared::bytes::Reader;

const HEADER_BYTES: usize = 128;
const HAS_LAYER_OPACITY: u32 = 1;
const HAS_GROUP_OPACITY: u32 = 2;
const HAS_LAYER_UUIDS: u32 = 4;

#[derive(Default)]
pub(crate) struct Sprite<'a> {
    pub(super) canvas: [u32; 2],
    pub(super) frames: u16,
    pub(super) bytes_a_pixel: usize,
    pub(super) transparent_index: u8,
    pub(super) palette: HashMap<u8, [u8; 4]>,
    pub(super) layers: Vec<LayerChunk>,
    /// The cels, by their layer and frame.
    pub(super) cels: HashMap<(u16, u16), Cel<'a>>,
    pub(super) tilesets: Vec<TilesetChunk<'a>>,
    pub(super) external_files: HashMap<u32, String>,
    pub(super) slices: Vec<Slice<'a>>,
    flags: u32,
    next_user_data: Option<Owner>,
    values: ValueBudget,
}

/// What a chunk of user data belongs to. That follows from the chunks just before it.
#[derive(Clone, Copy)]
enum Owner {
    /// The last tileset. The user data of each of its tiles follows.
    Tileset,
    /// The tile with this id in the last tileset.
    Tile(u32),
    /// The last slice.
    Slice,
}

pub(super) struct LayerChunk {
    pub(super) name: String,
    pub(super) kind: LayerKind,
    pub(super) depth: usize,
    pub(super) visible: bool,
    pub(super) is_background: bool,
    pub(super) opacity: f32,
    pub(super) uuid: Option<[u8; 16]>,
}

pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

pub(super) struct Cel<'a> {
    pub(super) position: [i32; 2],
    pub(super) opacity: f32,
    /// How many layers later than its own layer the cel is drawn.
    z_index: i16,
    pub(super) content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Image {
        size: [u32; 2],
        data: &'a [u8],
        is_compressed: bool,
    },
    /// The masks are those of the id and of the horizontal, vertical and diagonal flips.
    Tiles {
        size: [u32; 2],
        bits: u16,
        masks: [u32; 4],
        data: &'a [u8],
    },
}

pub(super) struct TilesetChunk<'a> {
    pub(super) id: u32,
    pub(super) name: String,
    pub(super) count: u32,
    pub(super) tile_size: [u32; 2],
    pub(super) zero_is_empty: bool,
    /// If the tiles are in another file: that file's key in `external_files`, and the tileset's id.
    pub(super) external: Option<(u32, u32)>,
    pub(super) pixels: Option<&'a [u8]>,
    pub(super) tiles: Vec<(u32, TileInfo)>,
}

/// A named rectangle, which can move from frame to frame.
pub(super) struct Slice<'a> {
    pub(super) name: String,
    pub(super) flags: u32,
    pub(super) user_data: UserData,
    pub(super) user_data_bytes: &'a [u8],
    /// In the order of their frames.
    keys: Vec<SliceKey<'a>>,
}

/// What a slice is like from a frame on.
pub(super) struct SliceKey<'a> {
    frame: u32,
    pub(super) bounds: Aabb,
    /// The nine-patch and the pivot.
    pub(super) details: &'a [u8],
}

impl Slice<'_> {
    /// The key that holds in a frame. `None` before the first key, and while a key without a size
    /// hides the slice.
    pub(super) fn key_at(&self, frame: u16) -> Option<&SliceKey<'_>> {
        let begun = self.keys.partition_point(|key| key.frame <= frame.into());
        self.keys[..begun].last().filter(|key| key.bounds.size.x > 0.0 && key.bounds.size.y > 0.0)
    }
}

/// How many bytes follow the bounds in each key of a slice with these flags.
pub(super) fn key_details_length(flags: u32) -> usize {
    const IS_NINE_PATCH: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    let nine_patch = if flags & IS_NINE_PATCH != 0 { 16 } else { 0 };
    let pivot = if flags & HAS_PIVOT != 0 { 8 } else { 0 };
    nine_patch + pivot
}

fn size(reader: &mut Reader) -> Result<[u32; 2]> {
    Ok([reader.u16()?.into(), reader.u16()?.into()])
}

fn fraction(reader: &mut Reader) -> Result<f32> {
    Ok(f32::from(reader.u8()?) / 255.0)
}

impl<'a> Sprite<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Reader::new(bytes);
        let mut header = file.part(HEADER_BYTES).at("the header")?;
        header.take(6)?;
        let (frames, canvas, depth, flags) =
            (header.u16()?, size(&mut header)?, header.u16()?, header.u32()?);
        header.take(10)?;
        if ![8, 16, 32].contains(&depth) {
            fail!("the header is damaged: there is no colour depth of {depth} bits");
        }
        let (bytes_a_pixel, transparent_index) = (usize::from(depth / 8), header.u8()?);
        if frames == 0 {
            fail!("the header is damaged: there are no frames");
        }
        let mut sprite =
            Self { canvas, frames, bytes_a_pixel, transparent_index, flags, ..Self::default() };
        for frame in 0..frames {
            sprite.read_frame(&mut file, frame).at(format_args!("frame {frame}"))?;
        }
        Ok(sprite)
    }

    pub(super) fn layers_have_uuids(&self) -> bool {
        self.flags & HAS_LAYER_UUIDS != 0
    }

    pub(super) fn z_index(&self, layer: u16, frame: u16) -> i16 {
        self.cels.get(&(layer, frame)).map_or(0, |cel| cel.z_index)
    }

    /// Sorts the layers from the back to the front, as they are drawn in a frame.
    pub(super) fn drawing_rank(&self, layer: u16, frame: u16) -> (i32, i16) {
        let z_index = self.z_index(layer, frame);
        (i32::from(layer) + i32::from(z_index), z_index)
    }

    fn read_frame(&mut self, file: &mut Reader<'a>, number: u16) -> Result<()> {
        let length = file.u32()? as usize;
        let mut frame = file.part(length.saturating_sub(4))?;
        if frame.u16()? != 0xf1fa {
            fail!("it is damaged: its magic number is wrong");
        }
        let short_count = frame.u16()?;
        let _duration = frame.u32()?;
        // Old files have only the 16-bit count of chunks, and leave the 32-bit one at 0.
        let long_count = frame.u32()?;
        let count = if long_count == 0 { short_count.into() } else { long_count };
        for _ in 0..count {
            let length = frame.u32()? as usize;
            let mut chunk = frame.part(length.saturating_sub(4))?;
            let kind = chunk.u16()?;
            let owner = self.next_user_data.take();
            match kind {
                0x0004 | 0x0011 if self.palette.is_empty() => {
                    self.old_palette(chunk, if kind == 4 { 255 } else { 63 })
                }
                0x2004 => self.layer(chunk),
                0x2005 => self.cel(chunk, number),
                0x2008 => self.external_files(chunk),
                0x2019 if number == 0 => self.palette(chunk),
                0x2020 => match owner {
                    Some(owner) => self.user_data(chunk, owner),
                    None => Ok(()),
                },
                0x2022 => self.slice(chunk),
                0x2023 => self.tileset(chunk),
                _ => Ok(()),
            }
            .at(format_args!("chunk {kind:#06x}"))?;
        }
        Ok(())
    }

    fn layer(&mut self, mut chunk: Reader) -> Result<()> {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?.into());
        chunk.take(6)?;
        let opacity = fraction(&mut chunk)?;
        chunk.take(3)?;
        let name = text(&mut chunk)?;
        let (kind, opacity_flag) = match kind {
            1 => (LayerKind::Group, HAS_GROUP_OPACITY),
            2 => (LayerKind::Tilemap { tileset: chunk.u32()? }, HAS_LAYER_OPACITY),
            _ => (LayerKind::Image, HAS_LAYER_OPACITY),
        };
        let uuid = if self.layers_have_uuids() { chunk.array().ok() } else { None };
        let is_reference = flags & 64 != 0;
        let opacity = if self.flags & opacity_flag == 0 { 1.0 } else { opacity };
        self.layers.push(LayerChunk {
            name,
            kind,
            depth,
            visible: flags & 1 != 0 && !is_reference,
            is_background: flags & 8 != 0,
            opacity,
            uuid: uuid.filter(|uuid| *uuid != [0; 16]),
        });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Reader<'a>, frame: u16) -> Result<()> {
        let (layer, position) = (chunk.u16()?, [chunk.i16()?.into(), chunk.i16()?.into()]);
        let (opacity, kind) = (fraction(&mut chunk)?, chunk.u16()?);
        let z_index = chunk.i16()?;
        chunk.take(5)?;
        let content = match kind {
            0 | 2 => Content::Image {
                size: size(&mut chunk)?,
                data: chunk.rest(),
                is_compressed: kind == 2,
            },
            // A link has the picture of an earlier frame, with a position and an opacity of its own.
            1 => {
                let named = chunk.u16()?;
                match self.cels.get(&(layer, named)) {
                    Some(cel) if named < frame => cel.content,
                    _ => return Ok(()),
                }
            }
            3 => {
                let (size, bits) = (size(&mut chunk)?, chunk.u16()?);
                let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.take(10)?;
                Content::Tiles { size, bits, masks, data: chunk.rest() }
            }
            _ => fail!("there is no kind of cel {kind}"),
        };
        self.cels.insert((layer, frame), Cel { position, opacity, z_index, content });
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        let (id, flags, count, tile_size) =
            (chunk.u32()?, chunk.u32()?, chunk.u32()?, size(&mut chunk)?);
        chunk.take(16)?;
        let name = text(&mut chunk)?;
        let external = if flags & 1 != 0 { Some((chunk.u32()?, chunk.u32()?)) } else { None };
        let pixels = if flags & 2 != 0 {
            Some(chunk.u32().and_then(|length| chunk.take(length as usize))?)
        } else {
            None
        };
        self.tilesets.push(TilesetChunk {
            id,
            name,
            count,
            tile_size,
            zero_is_empty: flags & 4 != 0,
            external,
            pixels,
            tiles: Vec::new(),
        });
        self.next_user_data = Some(Owner::Tileset);
        Ok(())
    }

    fn user_data(&mut self, chunk: Reader<'a>, owner: Owner) -> Result<()> {
        match owner {
            Owner::Slice => {
                if let Some(slice) = self.slices.last_mut() {
                    slice.user_data_bytes = chunk.rest();
                    slice.user_data = UserData::read(chunk, &mut self.values)?;
                }
            }
            Owner::Tileset => self.next_user_data = Some(Owner::Tile(0)),
            Owner::Tile(id) => {
                self.next_user_data = Some(Owner::Tile(id + 1));
                if let Some(tileset) = self.tilesets.last_mut() {
                    let info = UserData::read(chunk, &mut self.values)?.into_tile_info();
                    if info != TileInfo::default() {
                        tileset.tiles.push((id, info));
                    }
                }
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Reader) -> Result<()> {
        let (_size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.take(8)?;
        for index in first..=last.min(255) {
            let has_name = chunk.u16()? & 1 != 0;
            self.palette.insert(index as u8, chunk.array()?);
            if has_name {
                text(&mut chunk)?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Reader, brightest: u32) -> Result<()> {
        let mut index = 0_u8;
        for _ in 0..chunk.u16()? {
            index = index.wrapping_add(chunk.u8()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [red, green, blue] =
                    chunk.array()?.map(|part| (u32::from(part) * 255 / brightest) as u8);
                self.palette.insert(index, [red, green, blue, 255]);
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }

    fn external_files(&mut self, mut chunk: Reader) -> Result<()> {
        let count = chunk.u32()?;
        chunk.take(8)?;
        for _ in 0..count {
            let id = chunk.u32()?;
            chunk.take(8)?;
            self.external_files.insert(id, text(&mut chunk)?);
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        let count = chunk.u32()?;
        let flags = chunk.u32()?;
        chunk.take(4)?;
        let name = text(&mut chunk)?;
        let mut keys = Vec::new();
        for _ in 0..count {
            let frame = chunk.u32()?;
            let corner = Vec2::new(chunk.i32()? as f32, chunk.i32()? as f32);
            let size = Vec2::new(chunk.u32()? as f32, chunk.u32()? as f32);
            let bounds = Aabb::from_corners(corner, corner + size);
            keys.push(SliceKey { frame, bounds, details: chunk.take(key_details_length(flags))? });
        }
        keys.sort_by_key(|key| key.frame);
        let user_data = UserData::default();
        self.slices.push(Slice { name, flags, user_data, user_data_bytes: &[], keys });
        self.next_user_data = Some(Owner::Slice);
        Ok(())
    }
}
