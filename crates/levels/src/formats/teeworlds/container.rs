//! The datafile that a map is kept in: typed items of words, and blocks of bytes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::error::{Context, Result, fail};
use crate::formats::shared::bytes::{Reader, inflate};

/// The two sizes in the header leave out the magic, the version and themselves.
const UNCOUNTED_BYTES: usize = 16;
/// The game ignores what a block holds beyond its layer's tiles. This much surplus is accepted, which
/// is the size of the largest layer.
const MAX_SURPLUS: u64 = 1 << 28;

#[derive(Default)]
pub(super) struct Container<'a> {
    /// 3, or 4 with compressed blocks.
    pub(super) version: i32,
    pub(super) types: Vec<ItemType>,
    /// Each item whole: its key, its length and its words.
    pub(super) items: Vec<Cow<'a, [u8]>>,
    /// Each block as stored, with its inflated size.
    pub(super) blocks: Vec<(Cow<'a, [u8]>, i32)>,
    /// The numbers of the blocks that must not be overwritten. Some may be past the last block.
    pub(super) off_limits: HashSet<usize>,
}

/// An entry of the table that says which items are of which type.
#[derive(Clone, Copy)]
pub(super) struct ItemType {
    number: i32,
    first_item: i32,
    count: i32,
}

fn words(reader: &mut Reader, count: usize) -> Result<Vec<i32>> {
    Ok(reader.quads(count)?.iter().map(|&word| i32::from_le_bytes(word)).collect())
}

/// Cuts an area at its offsets. Each part ends where the next begins.
fn split<'a>(area: &'a [u8], offsets: &[i32], what: &str) -> Result<Vec<Cow<'a, [u8]>>> {
    let ends = offsets.iter().skip(1).map(|&end| end as usize).chain([area.len()]);
    let parts = offsets.iter().zip(ends).enumerate().map(|(index, (&start, end))| {
        match area.get(start as usize..end) {
            Some(part) => Ok(part.into()),
            None => fail!(
                "{what} {index} is damaged: it doesn't lie within the {} bytes of its area",
                area.len()
            ),
        }
    });
    parts.collect()
}

impl<'a> Container<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        reader.take(4)?;
        // The two sizes after the version are wrong in older files, and nothing needs them.
        let [version, _, _, counts @ ..] = [(); 8].map(|()| reader.i32().at("the header"));
        let version = version?;
        if !(3..=4).contains(&version) {
            fail!("the container has version {version}, and only 3 and 4 exist");
        }
        let [types, items, blocks, item_bytes, block_bytes] = counts
            .map(|count| usize::try_from(count?).or_malformed("a count in the header is negative"));
        let (items, blocks) = (items?, blocks?);
        if items.max(blocks) > 1 << 20 {
            fail!(
                TooLarge,
                "the header claims {items} items and {blocks} blocks, and the limit is 2^20 of each"
            );
        }
        let type_table = words(&mut reader, types?.saturating_mul(3)).at("the type table")?;
        let entries = type_table.as_chunks().0.iter();
        let types = entries
            .map(|&[number, first_item, count]| ItemType { number, first_item, count })
            .collect();
        let item_offsets = words(&mut reader, items).at("the item offsets")?;
        let block_offsets = words(&mut reader, blocks).at("the block offsets")?;
        let sizes =
            words(&mut reader, if version == 4 { blocks } else { 0 }).at("the block sizes")?;
        let items = split(reader.take(item_bytes?).at("the items")?, &item_offsets, "item")?;
        let blocks = split(reader.take(block_bytes?).at("the blocks")?, &block_offsets, "block")?;
        let blocks =
            blocks.into_iter().zip(sizes.into_iter().chain(std::iter::repeat(0))).collect();
        Ok(Self { version, types, items, blocks, off_limits: HashSet::new() })
    }

    /// The indices of the items of a type.
    pub(super) fn items_of(&self, item_type: i32) -> Result<std::ops::Range<usize>> {
        let entry = self.types.iter().find(|entry| entry.number == item_type);
        let Some(&ItemType { first_item: first, count, .. }) = entry else {
            return Ok(0..0);
        };
        if first < 0 || count < 0 || first as usize + count as usize > self.items.len() {
            fail!(
                "the type table is damaged: type {item_type} has {count} items from {first}, of {}",
                self.items.len()
            );
        }
        Ok(first as usize..first as usize + count as usize)
    }

    /// A word of an item's payload, if it is that long.
    pub(super) fn word(&self, item: usize, index: usize) -> Option<i32> {
        self.items[item].as_chunks().0.get(2 + index).map(|&word| i32::from_le_bytes(word))
    }

    /// The number that an item has within its type.
    pub(super) fn id_of(&self, item: usize) -> Option<u16> {
        self.items[item].first_chunk().map(|&id| u16::from_le_bytes(id))
    }

    /// Adds an item as the `number`th of its type, renumbers that type's items, and returns the new
    /// item's index.
    pub(super) fn insert_item(
        &mut self,
        item_type: i32,
        number: usize,
        words: &[i32],
    ) -> Result<usize> {
        if self.types.iter().all(|entry| entry.number != item_type) {
            // The types are in order, and so are their items.
            let later = self.types.iter().position(|entry| entry.number > item_type);
            let first_item =
                later.map_or(self.items.len() as i32, |later| self.types[later].first_item);
            let entry = ItemType { number: item_type, first_item, count: 0 };
            self.types.insert(later.unwrap_or(self.types.len()), entry);
        }
        let place = self.items_of(item_type)?.start + number;
        for entry in &mut self.types {
            if entry.number == item_type {
                entry.count = entry.count.saturating_add(1);
            } else if entry.first_item >= place as i32 {
                entry.first_item = entry.first_item.saturating_add(1);
            }
        }
        let head = [item_type << 16, 4 * words.len() as i32];
        self.items
            .insert(place, head.iter().chain(words).flat_map(|word| word.to_le_bytes()).collect());
        for (id, item) in self.items_of(item_type)?.enumerate() {
            if let Some(key) = self.items[item].to_mut().first_chunk_mut() {
                *key = (id as u16).to_le_bytes();
            }
        }
        Ok(place)
    }

    /// Pads an item with `filler` until it has at least this many words.
    pub(super) fn lengthen_item(&mut self, item: usize, words: usize, filler: i32) {
        let bytes = self.items[item].to_mut();
        bytes.resize((bytes.len() / 4 * 4).max(8), 0);
        while bytes.len() < 8 + 4 * words {
            bytes.extend(filler.to_le_bytes());
        }
        let length = bytes.len() as i32 - 8;
        bytes[4..8].copy_from_slice(&length.to_le_bytes());
    }

    /// The block that a word of an item names.
    pub(super) fn block_named_by(&self, item: usize, index: usize) -> Result<usize> {
        match self.word(item, index) {
            Some(block) if (0..self.blocks.len() as i32).contains(&block) => Ok(block as usize),
            Some(block) => fail!("its data is in block {block}, of {}", self.blocks.len()),
            None => fail!("its item is too short to name a block"),
        }
    }

    /// Sets a word of an item's payload. The word must exist.
    pub(super) fn set_word(&mut self, item: usize, index: usize, value: i32) {
        self.items[item].to_mut().as_chunks_mut().0[2 + index] = value.to_le_bytes();
    }

    /// At most the first `limit` bytes of a block that exists.
    pub(super) fn block(&self, index: usize, limit: usize) -> Result<Vec<u8>> {
        let stored = &self.blocks[index].0[..];
        if self.version == 4 {
            inflate(ZlibDecoder::new(stored), limit, MAX_SURPLUS)
        } else {
            Ok(stored[..limit.min(stored.len())].to_vec())
        }
    }

    pub(super) fn set_block(&mut self, index: usize, mut bytes: Vec<u8>) -> Result<()> {
        let size = bytes.len() as i32;
        if self.version == 4 {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
            bytes = encoder.write_all(&bytes).and_then(|()| encoder.finish()).at("compressing")?;
        }
        self.blocks[index] = (bytes.into(), size);
        Ok(())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        const HEADER_BYTES: usize = 36;
        // The tables: the types, the offsets of the items and of the blocks, and the blocks' sizes.
        let mut tables = Vec::new();
        for entry in &self.types {
            tables.extend([entry.number, entry.first_item, entry.count]);
        }
        let mut item_bytes = 0;
        for item in &self.items {
            tables.push(item_bytes);
            item_bytes += item.len() as i32;
        }
        let mut block_bytes = 0;
        for (block, _) in &self.blocks {
            tables.push(block_bytes);
            block_bytes += block.len() as i32;
        }
        if self.version == 4 {
            tables.extend(self.blocks.iter().map(|&(_, inflated_size)| inflated_size));
        }

        let before_blocks = (HEADER_BYTES + 4 * tables.len() - UNCOUNTED_BYTES) as i32 + item_bytes;
        let header = [
            self.version,
            before_blocks + block_bytes,
            before_blocks,
            self.types.len() as i32,
            self.items.len() as i32,
            self.blocks.len() as i32,
            item_bytes,
            block_bytes,
        ];
        let mut bytes = b"DATA".to_vec();
        for word in header.iter().chain(&tables) {
            bytes.extend(word.to_le_bytes());
        }
        for item in &self.items {
            bytes.extend_from_slice(item);
        }
        for (block, _) in &self.blocks {
            bytes.extend_from_slice(block);
        }
        bytes
    }
}
