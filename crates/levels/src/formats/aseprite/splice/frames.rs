//! An Aseprite file as lists of chunks, which are written back as they were unless one is changed.

use crate::error::Result;
use crate::formats::shared::bytes::Reader;

pub(super) const LAYER: u16 = 0x2004;
pub(super) const CEL: u16 = 0x2005;
pub(super) const CEL_EXTRA: u16 = 0x2006;
pub(super) const USER_DATA: u16 = 0x2020;
pub(super) const SLICE: u16 = 0x2022;

/// The offsets of the fields in the file's header.
pub(super) mod header {
    pub(super) const FILE_SIZE: usize = 0;
    pub(super) const FRAME_COUNT: usize = 6;
    /// The width, followed by the height.
    pub(in super::super) const CANVAS_SIZE: usize = 8;
}

#[derive(Clone, PartialEq)]
pub(super) struct Frames {
    pub(super) header: Vec<u8>,
    pub(super) frames: Vec<Frame>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    duration: [u8; 4],
    pub(super) chunks: Vec<Chunk>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Chunk {
    pub(super) kind: u16,
    pub(super) data: Vec<u8>,
}

/// Reads and writes little-endian numbers of 16 bits (`short`) and 32 bits (`long`) at an offset.
/// The file has been read before it is saved, so the offsets are known to be in range.
pub(super) trait Fields {
    fn short(&self, place: usize) -> u16;
    fn set_short(&mut self, place: usize, value: u16);
    fn long(&self, place: usize) -> u32;
    fn set_long(&mut self, place: usize, value: u32);
}

impl Fields for Vec<u8> {
    fn short(&self, place: usize) -> u16 {
        u16::from_le_bytes([self[place], self[place + 1]])
    }

    fn set_short(&mut self, place: usize, value: u16) {
        self[place..place + 2].copy_from_slice(&value.to_le_bytes());
    }

    fn long(&self, place: usize) -> u32 {
        u32::from(self.short(place)) | u32::from(self.short(place + 2)) << 16
    }

    fn set_long(&mut self, place: usize, value: u32) {
        self[place..place + 4].copy_from_slice(&value.to_le_bytes());
    }
}

/// A string as Aseprite stores it: its length in 16 bits, and then its bytes.
pub(super) fn text(text: impl AsRef<[u8]>) -> Vec<u8> {
    let bytes = text.as_ref();
    [&(bytes.len() as u16).to_le_bytes(), bytes].concat()
}

impl Frames {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut file = Reader::new(bytes);
        let header = file.take(128)?.to_vec();
        let count = header.short(header::FRAME_COUNT);
        let frames = (0..count).map(|_| Frame::read(&mut file)).collect::<Result<_>>()?;
        Ok(Self { header, frames })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut file = self.header.clone();
        for Frame { duration, chunks } in &self.frames {
            let start = file.len();
            // Room for the frame's length, which is set below, and then the magic number.
            file.extend([0, 0, 0, 0, 0xfa, 0xf1]);
            file.extend(u16::try_from(chunks.len()).unwrap_or(u16::MAX).to_le_bytes());
            file.extend(duration);
            file.extend((chunks.len() as u32).to_le_bytes());
            for Chunk { kind, data } in chunks {
                file.extend((data.len() as u32 + 6).to_le_bytes());
                file.extend(kind.to_le_bytes());
                file.extend(data);
            }
            file.set_long(start, (file.len() - start) as u32);
        }
        file.set_long(header::FILE_SIZE, file.len() as u32);
        file
    }

    pub(super) fn chunks_mut(&mut self, kind: u16) -> impl Iterator<Item = &mut Vec<u8>> {
        let chunks = self.frames.iter_mut().flat_map(|frame| &mut frame.chunks);
        chunks.filter(move |chunk| chunk.kind == kind).map(|chunk| &mut chunk.data)
    }
}

impl Frame {
    fn read(file: &mut Reader) -> Result<Self> {
        let length = file.u32()? as usize;
        let mut frame = file.part(length.saturating_sub(4))?;
        let _magic = frame.u16()?;
        let short_count = frame.u16()?;
        let duration = frame.array()?;
        // Old files have only the 16-bit count of chunks, and leave the 32-bit one at 0.
        let long_count = frame.u32()?;
        let count = if long_count == 0 { short_count.into() } else { long_count };
        let mut chunks = Vec::new();
        for _ in 0..count {
            let length = frame.u32()? as usize;
            let mut chunk = frame.part(length.saturating_sub(4))?;
            chunks.push(Chunk { kind: chunk.u16()?, data: chunk.rest().to_vec() });
        }
        Ok(Self { duration, chunks })
    }

    /// For each chunk of a kind, the range of indices that covers it and its user data, if any.
    pub(super) fn with_user_data(&self, kind: u16) -> Vec<std::ops::Range<usize>> {
        let mut spans = Vec::new();
        for (index, chunk) in self.chunks.iter().enumerate() {
            if chunk.kind == kind {
                let next = self.chunks.get(index + 1);
                let has_user_data = next.is_some_and(|next| next.kind == USER_DATA);
                let length = if has_user_data { 2 } else { 1 };
                spans.push(index..index + length);
            }
        }
        spans
    }
}
