//! The datafile that a map is kept in: typed items of words, and blocks of bytes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::error::{Context, Result, fail};
use crate::formats::shared::bytes::{Reader, inflate};

/// The magic, the version and the two sizes, which those sizes don't count.
const UNCOUNTED_BYTES: usize = 16;
/// The game ignores what a block holds beyond its layer. This is as much as the largest layer.
const MAX_SURPLUS: u64 = 1 << 28;

#[derive(Default)]
pub(super) struct Container<'a> {
    /// 3, or 4 with compressed blocks.
    pub(super) version: i32,
    /// Each type's number, first item and count.
    pub(super) types: Vec<[i32; 3]>,
    /// Each item whole: its key, its length and its words.
    pub(super) items: Vec<Cow<'a, [u8]>>,
    /// Each block as stored, with its inflated size.
    pub(super) blocks: Vec<(Cow<'a, [u8]>, i32)>,
    /// The numbers of the blocks that get no new bytes. Some may be past the last block.
    pub(super) off_limits: HashSet<usize>,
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
        let types = words(&mut reader, types?.saturating_mul(3))
            .at("the type table")?
            .as_chunks()
            .0
            .to_vec();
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

    /// The places of the items of a type.
    pub(super) fn items_of(&self, item_type: i32) -> Result<std::ops::Range<usize>> {
        let Some(&[_, first, count]) = self.types.iter().find(|entry| entry[0] == item_type) else {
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

    /// Adds an item as the `number`th of its type, numbers those anew, and returns its place.
    pub(super) fn insert_item(
        &mut self,
        item_type: i32,
        number: usize,
        words: &[i32],
    ) -> Result<usize> {
        if self.types.iter().all(|entry| entry[0] != item_type) {
            // The types are in order, and so are their items.
            let later = self.types.iter().position(|entry| entry[0] > item_type);
            let first = later.map_or(self.items.len() as i32, |later| self.types[later][1]);
            self.types.insert(later.unwrap_or(self.types.len()), [item_type, first, 0]);
        }
        let place = self.items_of(item_type)?.start + number;
        for [other_type, first, count] in &mut self.types {
            if *other_type == item_type {
                *count = count.saturating_add(1);
            } else if *first >= place as i32 {
                *first = first.saturating_add(1);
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

    /// Makes an item at least so many words long.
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

    /// Returns its number.
    pub(super) fn add_block(&mut self, bytes: Vec<u8>) -> Result<i32> {
        while self.off_limits.contains(&self.blocks.len()) {
            self.blocks.push(Default::default());
        }
        self.blocks.push(Default::default());
        self.set_block(self.blocks.len() - 1, bytes)?;
        Ok(self.blocks.len() as i32 - 1)
    }

    /// For a word that exists.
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

    /// Changes the bytes that a word of an item names, for that word alone.
    pub(super) fn rewrite(&mut self, item: usize, index: usize, bytes: Vec<u8>) -> Result<()> {
        match self.block_named_by(item, index) {
            Ok(block) if !self.off_limits.contains(&block) => self.set_block(block, bytes),
            _ if self.word(item, index).is_none() => fail!("an item is too short to name a block"),
            _ => self.add_block(bytes).map(|block| self.set_word(item, index, block)),
        }
    }

    fn set_block(&mut self, index: usize, mut bytes: Vec<u8>) -> Result<()> {
        let size = bytes.len() as i32;
        if self.version == 4 {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
            bytes = encoder.write_all(&bytes).and_then(|()| encoder.finish()).at("compressing")?;
        }
        self.blocks[index] = (bytes.into(), size);
        Ok(())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        fn offsets(lengths: impl Iterator<Item = usize>) -> (Vec<i32>, i32) {
            let mut total = 0;
            (
                lengths
                    .map(|length| {
                        total += length as i32;
                        total - length as i32
                    })
                    .collect(),
                total,
            )
        }
        let (item_offsets, item_bytes) = offsets(self.items.iter().map(|item| item.len()));
        let (block_offsets, block_bytes) =
            offsets(self.blocks.iter().map(|(block, _)| block.len()));
        let sizes =
            self.blocks.iter().map(|&(_, size)| size).filter(|_| self.version == 4).collect();
        let tables = [self.types.concat(), item_offsets, block_offsets, sizes].concat();
        let counts =
            [self.types.len(), self.items.len(), self.blocks.len()].map(|count| count as i32);
        let before_blocks = (36 + 4 * tables.len() - UNCOUNTED_BYTES) as i32 + item_bytes;

        let header = [[self.version, before_blocks + block_bytes, before_blocks], counts].concat();
        let mut bytes = b"DATA".to_vec();
        bytes.extend(
            header
                .iter()
                .chain(&[item_bytes, block_bytes])
                .chain(&tables)
                .flat_map(|word| word.to_le_bytes()),
        );
        self.items
            .iter()
            .chain(self.blocks.iter().map(|(block, _)| block))
            .for_each(|part| bytes.extend_from_slice(part));
        bytes
    }
}
