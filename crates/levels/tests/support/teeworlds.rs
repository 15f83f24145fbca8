//! Writes the container of a Teeworlds map.

use super::aseprite::{longs, zlib};

pub fn item(kind: u32, words: &[u32]) -> Vec<u8> {
    [longs(&[kind << 16, 4 * words.len() as u32]), longs(words)].concat()
}

/// Items of one kind must follow each other.
pub fn container(version: u32, items: Vec<Vec<u8>>, plain: Vec<Vec<u8>>) -> Vec<u8> {
    let blocks: Vec<_> =
        plain.iter().map(|block| if version == 4 { zlib(block) } else { block.clone() }).collect();
    let offsets = |parts: &[Vec<u8>]| {
        (0..parts.len()).map(|index| parts[..index].concat().len() as u32).collect::<Vec<_>>()
    };
    let sizes: Vec<_> = if version == 4 {
        plain.iter().map(|block| block.len() as u32).collect()
    } else {
        Vec::new()
    };
    let (mut types, mut first) = (Vec::new(), 0);
    for run in items.chunk_by(|a, b| a[2..4] == b[2..4]) {
        types.extend([u16::from_le_bytes([run[0][2], run[0][3]]).into(), first, run.len() as u32]);
        first += run.len() as u32;
    }
    let tables = longs(&[&types[..], &offsets(&items), &offsets(&blocks), &sizes].concat());
    let (item_bytes, block_bytes) = (items.concat().len() as u32, blocks.concat().len() as u32);
    let swap = 20 + tables.len() as u32 + item_bytes;
    let counts = [types.len() / 3, items.len(), blocks.len()].map(|count| count as u32);
    let header = longs(
        &[&[version, swap + block_bytes, swap], &counts[..], &[item_bytes, block_bytes]].concat(),
    );
    [b"DATA".to_vec(), header, tables, items.concat(), blocks.concat()].concat()
}
