//! Little-endian reading that can't run past the end, and inflating that can't run away.

use std::io::{self, Read};

use crate::error::{Context, Result, fail};
use crate::io::paths::MAX_FILE_BYTES;

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Where `rest` begins in the file.
    offset: usize,
}

macro_rules! numbers {
    ($($type:ident)*) => {$(
        pub(crate) fn $type(&mut self) -> Result<$type> {
            self.array().map($type::from_le_bytes)
        }
    )*};
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let (offset, left) = (self.offset, self.rest.len());
            fail!(
                "the file is cut short or damaged: {count} bytes are needed at byte {offset}, and {left} are left"
            );
        };
        self.rest = rest;
        self.offset += count;
        Ok(taken)
    }

    /// A reader of the next `count` bytes.
    pub(crate) fn part(&mut self, count: usize) -> Result<Self> {
        Ok(Self { offset: self.offset, rest: self.take(count)? })
    }

    /// The next `count` groups of four bytes.
    pub(crate) fn quads(&mut self, count: usize) -> Result<&'a [[u8; 4]]> {
        Ok(self.take(count.saturating_mul(4))?.as_chunks().0)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    numbers!(u8 u16 i16 u32 i32 f32);
}

/// An empty vector with room for `count` items. Letting a large buffer grow by doubling could take
/// twice the memory.
pub(crate) fn reserved<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    if items.try_reserve_exact(count).is_err() {
        fail!(TooLarge, "there is not enough memory");
    }
    Ok(items)
}

/// Refuses to write a file that couldn't be read again.
pub(crate) fn check_file_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        fail!(TooLarge, "the file would be larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

/// The first `wanted` bytes from a decompressor, or all if there are fewer. The checksum is at the
/// end of the stream, so up to `max_surplus` more bytes are inflated and dropped to reach it.
pub(crate) fn inflate(mut decoder: impl Read, wanted: usize, max_surplus: u64) -> Result<Vec<u8>> {
    const DAMAGED: &str = "the compressed data is damaged";
    let mut bytes = reserved(wanted)?;
    decoder.by_ref().take(wanted as u64).read_to_end(&mut bytes).or_malformed(DAMAGED)?;
    let surplus = io::copy(&mut decoder.take(max_surplus + 1), &mut io::sink());
    if surplus.or_malformed(DAMAGED)? > max_surplus {
        fail!("its data has more than the {wanted} bytes that its size needs");
    }
    Ok(bytes)
}
