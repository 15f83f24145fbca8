//! The text and the properties that Aseprite keeps for a tile.

use crate::TileInfo;
use crate::error::{Result, fail};
use crate::formats::shared::bytes::Reader;
use crate::import::budget::MAX_DEPTH;
use crate::vocabulary::{Claim, Subject, split_user_text};

/// The type of a property that holds more properties.
const NESTED: u16 = 0x12;

/// Aseprite keeps all its text as UTF-8, after a length.
pub(super) fn text(reader: &mut Reader) -> Result<String> {
    let length = reader.u16()?.into();
    Ok(String::from_utf8_lossy(reader.take(length)?).into_owned())
}

pub(super) fn read(mut chunk: Reader) -> Result<TileInfo> {
    let (flags, mut info) = (chunk.u32()?, TileInfo::default());
    if flags & 1 != 0 {
        (info.names, info.properties) = split_user_text(&text(&mut chunk)?);
    }
    chunk.take(if flags & 2 != 0 { 4 } else { 0 })?;
    if flags & 4 != 0 {
        let _bytes = chunk.u32()?;
        for _ in 0..chunk.u32()? {
            let _extension = chunk.u32()?;
            info.properties.extend(properties(&mut chunk, 0)?);
        }
    }
    info.collision = Claim::of(Subject::Tile { names: &info.names }, &info.properties).kind();
    Ok(info)
}

/// Those that are truth values, numbers or text. A nested one is named `outer.inner`.
fn properties(chunk: &mut Reader, depth: usize) -> Result<Vec<(String, String)>> {
    let mut properties = Vec::new();
    for _ in 0..chunk.u32()? {
        let (name, kind) = (text(chunk)?, chunk.u16()?);
        if kind == NESTED && depth < MAX_DEPTH {
            let members = self::properties(chunk, depth + 1)?.into_iter();
            properties
                .extend(members.map(|(member, value)| (format!("{name:.40}.{member}"), value)));
        } else {
            properties.extend(value(chunk, kind, depth)?.map(|value| (name, value)));
        }
    }
    Ok(properties)
}

fn value(chunk: &mut Reader, kind: u16, depth: usize) -> Result<Option<String>> {
    if depth > MAX_DEPTH {
        fail!(TooLarge, "properties are nested deeper than the limit of {MAX_DEPTH}");
    }
    Ok(Some(match kind {
        0x01 => (chunk.u8()? != 0).to_string(),
        0x02 => (chunk.u8()? as i8).to_string(),
        0x03 => chunk.u8()?.to_string(),
        0x04 => chunk.i16()?.to_string(),
        0x05 => chunk.u16()?.to_string(),
        0x06 => chunk.i32()?.to_string(),
        0x07 => chunk.u32()?.to_string(),
        0x08 => i64::from_le_bytes(chunk.array()?).to_string(),
        0x09 => u64::from_le_bytes(chunk.array()?).to_string(),
        0x0a => (f64::from(chunk.i32()?) / 65536.0).to_string(),
        0x0b => chunk.f32()?.to_string(),
        0x0c => f64::from_le_bytes(chunk.array()?).to_string(),
        0x0d => text(chunk)?,
        _ => return skip(chunk, kind, depth).map(|()| None),
    }))
}

fn skip(chunk: &mut Reader, kind: u16, depth: usize) -> Result<()> {
    match kind {
        // Not in the specification, but a real file has it, with no payload.
        0x00 => {}
        0x0e | 0x0f => _ = chunk.take(8)?,
        0x10 | 0x13 => _ = chunk.take(16)?,
        0x11 => {
            let (count, shared) = (chunk.u32()?, chunk.u16()?);
            for _ in 0..count {
                let kind = if shared == 0 { chunk.u16()? } else { shared };
                value(chunk, kind, depth + 1)?;
            }
        }
        NESTED => drop(properties(chunk, depth + 1)?),
        _ => fail!("there is no type of property {kind:#x}"),
    }
    Ok(())
}
