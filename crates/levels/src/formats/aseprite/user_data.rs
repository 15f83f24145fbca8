//! The text and the properties that Aseprite keeps for a tile or a slice.

use tilehit::Vec2;

use crate::error::{Result, fail};
use crate::formats::shared::bytes::Reader;
use crate::import::budget::{Budget, MAX_DEPTH};
use crate::vocabulary::{Claim, Subject, split_user_text};
use crate::{Properties, TileInfo, Value};

pub(super) const HAS_TEXT: u32 = 1;
pub(super) const HAS_COLOR: u32 = 2;
pub(super) const HAS_PROPERTIES: u32 = 4;

/// Aseprite keeps all its text as UTF-8, after a length.
pub(super) fn text(reader: &mut Reader) -> Result<String> {
    let length = reader.u16()?.into();
    Ok(String::from_utf8_lossy(reader.take(length)?).into_owned())
}

#[derive(Default)]
pub(super) struct UserData {
    /// The parts of the text that have no `=`.
    names: Vec<String>,
    /// The parts of the text that are `name=value`.
    notes: Vec<(String, String)>,
    pub(super) typed: Properties,
}

/// Limits the number of values, since a value can take as little as one byte in the file.
pub(super) struct ValueBudget(Budget);

impl Default for ValueBudget {
    fn default() -> Self {
        Self(Budget::new("values in its user data", 1 << 22))
    }
}

impl UserData {
    pub(super) fn read(mut chunk: Reader, budget: &mut ValueBudget) -> Result<Self> {
        let flags = chunk.u32()?;
        let mut data = Self::default();
        if flags & HAS_TEXT != 0 {
            (data.names, data.notes) = split_user_text(&text(&mut chunk)?);
            budget.0.spend((data.names.len() + data.notes.len()) as u64)?;
        }
        if flags & HAS_COLOR != 0 {
            chunk.take(4)?;
        }
        if flags & HAS_PROPERTIES != 0 {
            let _bytes = chunk.u32()?;
            for _ in 0..chunk.u32()? {
                let _extension = chunk.u32()?;
                data.typed.0.extend(properties(&mut chunk, 0, budget)?.0);
            }
        }
        Ok(data)
    }

    /// The class of a slice with this data.
    pub(super) fn class(&self) -> String {
        self.names.first().cloned().unwrap_or_default()
    }

    pub(super) fn to_properties(&self) -> Properties {
        let notes = self.notes.iter().map(|(name, text)| (name.clone(), Value::guessed(text)));
        notes.chain(self.typed.0.iter().cloned()).collect()
    }

    pub(super) fn into_tile_info(self) -> TileInfo {
        let Self { names, notes: mut properties, typed } = self;
        properties.extend(as_text(&typed));
        let collision = Claim::of(Subject::Tile { names: &names }, &properties).kind();
        TileInfo { names, properties, collision, ..TileInfo::default() }
    }
}

/// The properties that are truth values, numbers or text, as text. A nested property is named
/// `outer.inner`.
fn as_text(properties: &Properties) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for (name, value) in properties.iter() {
        match value {
            Value::Bool(truth) => all.push((name.to_owned(), truth.to_string())),
            Value::Int(number) => all.push((name.to_owned(), number.to_string())),
            Value::Float(number) => all.push((name.to_owned(), number.to_string())),
            Value::Text(text) => all.push((name.to_owned(), text.clone())),
            Value::Group(members) => {
                for (member, text) in as_text(members) {
                    all.push((format!("{name:.40}.{member}"), text));
                }
            }
            _ => {}
        }
    }
    all
}

fn properties(chunk: &mut Reader, depth: usize, budget: &mut ValueBudget) -> Result<Properties> {
    let count = chunk.u32()?;
    let mut property = || {
        let (name, kind) = (text(chunk)?, chunk.u16()?);
        Ok((name, value(chunk, kind, depth, budget)?))
    };
    (0..count).map(|_| property()).collect()
}

pub(super) fn value(
    chunk: &mut Reader,
    kind: u16,
    depth: usize,
    budget: &mut ValueBudget,
) -> Result<Value> {
    if depth > MAX_DEPTH {
        fail!(TooLarge, "properties are nested deeper than the limit of {MAX_DEPTH}");
    }
    budget.0.spend(1)?;
    let mut whole_numbers =
        |count| (0..count).map(|_| Ok(Value::Int(chunk.i32()?.into()))).collect::<Result<_>>();
    Ok(match kind {
        // A size, a rectangle and a UUID.
        0x0f => Value::List(whole_numbers(2)?),
        0x10 | 0x13 => Value::List(whole_numbers(4)?),
        // Not in the specification, but a real file has it, with no payload.
        0x00 => Value::Null,
        0x01 => Value::Bool(chunk.u8()? != 0),
        0x02 => Value::Int((chunk.u8()? as i8).into()),
        0x03 => Value::Int(chunk.u8()?.into()),
        0x04 => Value::Int(chunk.i16()?.into()),
        0x05 => Value::Int(chunk.u16()?.into()),
        0x06 => Value::Int(chunk.i32()?.into()),
        0x07 => Value::Int(chunk.u32()?.into()),
        0x08 => Value::Int(i64::from_le_bytes(chunk.array()?)),
        0x09 => {
            let number = u64::from_le_bytes(chunk.array()?);
            number.try_into().map_or_else(|_| Value::Text(number.to_string()), Value::Int)
        }
        0x0a => Value::Float(f64::from(chunk.i32()?) / 65536.0),
        // By way of its digits, so that 0.1 stays 0.1.
        0x0b => Value::Float(chunk.f32()?.to_string().parse().unwrap_or_default()),
        0x0c => Value::Float(f64::from_le_bytes(chunk.array()?)),
        0x0d => Value::Text(text(chunk)?),
        0x0e => Value::Point(Vec2::new(chunk.i32()? as f32, chunk.i32()? as f32)),
        0x11 => {
            let (count, shared) = (chunk.u32()?, chunk.u16()?);
            let mut item = || {
                let kind = if shared == 0 { chunk.u16()? } else { shared };
                value(chunk, kind, depth + 1, budget)
            };
            Value::List((0..count).map(|_| item()).collect::<Result<_>>()?)
        }
        0x12 => Value::Group(properties(chunk, depth + 1, budget)?),
        _ => fail!("there is no type of property {kind:#x}"),
    })
}
