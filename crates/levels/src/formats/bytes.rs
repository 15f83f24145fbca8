//! Little-endian reading that can't run past the end, and inflating that can't run away.

use crate::error::{Context, Result, fail};

#[derive(Clone)]
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    /// Where `rest` begins in the file.
    offset: usize,
}

macro_rules! numbers {
    ($($type:ident)*) => {$(
        pub(super) fn $type(&mut self) -> Result<$type> {
            self.array().map($type::from_le_bytes)
        }
    )*};
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let (offset, left) = (self.offset, self.rest.len());
            fail!(
                "the file is cut short or damaged: {count} bytes are needed at byte {offset}, and {left} are left"
            );
        };
        (self.rest, self.offset) = (rest, self.offset + count);
        Ok(taken)
    }

    /// A reader of the next `count` bytes.
    pub(super) fn part(&mut self, count: usize) -> Result<Self> {
        Ok(Self { offset: self.offset, rest: self.take(count)? })
    }

    /// The next `count` groups of four bytes.
    pub(super) fn quads(&mut self, count: usize) -> Result<&'a [[u8; 4]]> {
        Ok(self.take(count.saturating_mul(4))?.as_chunks().0)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|index| bytes[index]))
    }

    numbers!(u8 u16 i16 u32 i32 f32);
}

/// Room for a large buffer all at once, since growing by doubling could take twice as much.
pub(super) fn reserved<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).at("not enough memory")?;
    Ok(items)
}

/// Up to `limit` bytes from a decompressor. Whatever follows them is never inflated.
pub(super) fn inflate(decoder: impl std::io::Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = reserved(limit)?;
    std::io::Read::read_to_end(&mut decoder.take(limit as u64), &mut bytes)
        .at("the compressed data is damaged")?;
    Ok(bytes)
}
