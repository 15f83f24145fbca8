//! Writes Aseprite files, for the tests and for the bundled sample.

#![allow(dead_code, reason = "each user needs a part")]

use std::io::Write;

pub const FLIP_X: u32 = 0x8000_0000;
pub const FLIP_Y: u32 = 0x4000_0000;
pub const FLIP_DIAGONAL: u32 = 0x2000_0000;

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("it writes to memory")
}

pub fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn text(text: &str) -> Vec<u8> {
    [shorts(&[text.len() as i32]), text.into()].concat()
}

/// An RGBA sprite of one frame.
#[derive(Default)]
pub struct Sprite {
    chunks: Vec<Vec<u8>>,
    layers: i32,
}

impl Sprite {
    pub fn chunk(&mut self, kind: i32, parts: &[Vec<u8>]) -> &mut Self {
        let data = parts.concat();
        self.chunks.push([longs(&[data.len() as u32 + 6]), shorts(&[kind]), data].concat());
        self
    }

    /// `notes` has the user text of each tile after the empty one. `pixel` takes a tile, x and y.
    pub fn tileset(
        &mut self,
        id: u32,
        name: &str,
        [width, height]: [i32; 2],
        notes: &[&str],
        pixel: impl Fn(i32, i32, i32) -> [u8; 4],
    ) -> &mut Self {
        let count = notes.len() as i32 + 1;
        let color = |index: i32| {
            if index < width * height {
                [0; 4]
            } else {
                pixel(index / width / height, index % width, index / width % height)
            }
        };
        let pixels = zlib(&(0..count * width * height).flat_map(color).collect::<Vec<_>>());
        self.chunk(
            0x2023,
            &[
                longs(&[id, 6, count as u32]),
                shorts(&[width, height, 1]),
                vec![0; 14],
                text(name),
                longs(&[pixels.len() as u32]),
                pixels,
            ],
        );
        for note in ["", ""].iter().chain(notes) {
            self.chunk(
                0x2020,
                &if note.is_empty() { vec![longs(&[0])] } else { vec![longs(&[1]), text(note)] },
            );
        }
        self
    }

    pub fn layer(&mut self, name: &str, tileset: u32, opacity: u8) -> &mut Self {
        self.layers += 1;
        self.chunk(
            0x2004,
            &[shorts(&[3, 2, 0, 0, 0, 0]), vec![opacity, 0, 0, 0], text(name), longs(&[tileset])],
        )
    }

    /// The cel of the layer before.
    pub fn cel(&mut self, [x, y]: [i32; 2], columns: i32, tiles: &[u32]) -> &mut Self {
        let (size, masks) = (
            shorts(&[columns, tiles.len() as i32 / columns, 32]),
            longs(&[0x1fff_ffff, FLIP_X, FLIP_Y, FLIP_DIAGONAL]),
        );
        self.chunk(
            0x2005,
            &[
                shorts(&[self.layers - 1, x, y]),
                vec![255, 3, 0],
                vec![0; 7],
                size,
                masks,
                vec![0; 10],
                zlib(&longs(tiles)),
            ],
        )
    }

    pub fn slice(&mut self, name: &str, [x, y, width, height]: [u32; 4]) -> &mut Self {
        self.chunk(0x2022, &[longs(&[1, 0, 0]), text(name), longs(&[0, x, y, width, height])])
    }

    pub fn finish(&self, [width, height]: [i32; 2]) -> Vec<u8> {
        let (chunks, count) = (self.chunks.concat(), self.chunks.len());
        let length = chunks.len() as u32 + 16;
        let mut header = [
            longs(&[length + 128]),
            shorts(&[0xa5e0, 1, width, height, 32]),
            longs(&[1]),
            shorts(&[100]),
            vec![0; 12],
            shorts(&[1, 0x0101, 0, 0, 16, 16]),
        ]
        .concat();
        header.resize(128, 0);
        [
            header,
            longs(&[length]),
            shorts(&[0xf1fa, count as i32, 100, 0]),
            longs(&[count as u32]),
            chunks,
        ]
        .concat()
    }
}
