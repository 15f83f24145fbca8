//! Writing a typed property of user data. A value keeps its type, if that type can hold it.

use std::collections::HashMap;

use super::frames::text;
use crate::error::Result;
use crate::formats::aseprite::user_data::{self, ValueBudget};
use crate::formats::shared::bytes::Reader;
use crate::import::budget::MAX_DEPTH;
use crate::model::Like;
use crate::{Properties, Value};

const BOOL: u16 = 0x01;
const INT_8: u16 = 0x02;
const UINT_8: u16 = 0x03;
const INT_16: u16 = 0x04;
const UINT_16: u16 = 0x05;
const INT_32: u16 = 0x06;
const UINT_32: u16 = 0x07;
const INT_64: u16 = 0x08;
const UINT_64: u16 = 0x09;
const FIXED: u16 = 0x0a;
const FLOAT: u16 = 0x0b;
const DOUBLE: u16 = 0x0c;
const STRING: u16 = 0x0d;
const POINT: u16 = 0x0e;
const SIZE: u16 = 0x0f;
const RECT: u16 = 0x10;
const VECTOR: u16 = 0x11;
const MAP: u16 = 0x12;
const UUID: u16 = 0x13;

/// A value with the type and the bytes that the file has for it.
#[derive(Clone)]
pub(super) struct Typed {
    kind: u16,
    bytes: Vec<u8>,
    value: Value,
}

/// The properties of one map, in the file's order.
pub(super) type Members = Vec<(String, Typed)>;

pub(super) fn read_members(reader: &mut Reader) -> Result<Members> {
    let mut members = Vec::new();
    for _ in 0..reader.u32()? {
        let (name, kind) = (user_data::text(reader)?, reader.u16()?);
        members.push((name, Typed::read(reader, kind)?));
    }
    Ok(members)
}

pub(super) fn members_to_bytes(members: &Members) -> Vec<u8> {
    let mut bytes = (members.len() as u32).to_le_bytes().to_vec();
    for (name, typed) in members {
        bytes.extend(text(name));
        bytes.extend(typed.kind.to_le_bytes());
        bytes.extend(&typed.bytes);
    }
    bytes
}

pub(super) fn fits_a_string(text: &str) -> bool {
    text.len() <= u16::MAX.into()
}

impl Typed {
    fn read(reader: &mut Reader, kind: u16) -> Result<Self> {
        let before = reader.rest();
        let value = user_data::value(reader, kind, 0, &mut ValueBudget::default())?;
        let length = before.len() - reader.rest().len();
        Ok(Self { kind, bytes: before[..length].to_vec(), value })
    }

    /// A value that takes the place of `old`. `None` if Aseprite has no type for it.
    pub(super) fn new(value: &Value, old: Option<&Self>) -> Option<Self> {
        Self::nested(value, old, 0)
    }

    fn nested(value: &Value, old: Option<&Self>, depth: usize) -> Option<Self> {
        if let Some(old) = old.filter(|old| old.value.is_like(value)) {
            return Some(old.clone());
        }
        if depth > MAX_DEPTH {
            return None;
        }
        let usual = [BOOL, INT_32, INT_64, DOUBLE, STRING, POINT, VECTOR, MAP];
        for kind in old.map(|old| old.kind).into_iter().chain(usual) {
            let bytes = match (kind, value) {
                (VECTOR, Value::List(items)) => Some(vector(items, old, depth)?),
                (MAP, Value::Group(members)) => Some(map(members, old, depth)?),
                _ => plain(kind, value),
            };
            if let Some(bytes) = bytes {
                return Some(Self { kind, bytes, value: value.clone() });
            }
        }
        None
    }

    /// The items, if it is a vector.
    fn items(&self) -> Result<Vec<Self>> {
        let mut items = Vec::new();
        if self.kind == VECTOR {
            let mut reader = Reader::new(&self.bytes);
            let (count, shared) = (reader.u32()?, reader.u16()?);
            for _ in 0..count {
                let kind = if shared == 0 { reader.u16()? } else { shared };
                items.push(Self::read(&mut reader, kind)?);
            }
        }
        Ok(items)
    }
}

fn vector(values: &[Value], old: Option<&Typed>, depth: usize) -> Option<Vec<u8>> {
    let old_items = old.map_or(Ok(Vec::new()), Typed::items).ok()?;
    let mut items = Vec::new();
    for (index, value) in values.iter().enumerate() {
        items.push(Typed::nested(value, old_items.get(index).or(old_items.last()), depth + 1)?);
    }
    // A vector names the type of its items once, or has 0 there and names it before each item.
    let first_kind = items.first().map_or(0, |item| item.kind);
    let shared = if items.iter().all(|item| item.kind == first_kind) { first_kind } else { 0 };
    let mut bytes = (items.len() as u32).to_le_bytes().to_vec();
    bytes.extend(shared.to_le_bytes());
    for item in items {
        if shared == 0 {
            bytes.extend(item.kind.to_le_bytes());
        }
        bytes.extend(item.bytes);
    }
    Some(bytes)
}

fn map(properties: &Properties, old: Option<&Typed>, depth: usize) -> Option<Vec<u8>> {
    let mut old_members = HashMap::new();
    if let Some(old) = old.filter(|old| old.kind == MAP) {
        old_members.extend(read_members(&mut Reader::new(&old.bytes)).ok()?);
    }
    let mut members = Vec::new();
    for (name, value) in properties.iter() {
        if !fits_a_string(name) {
            return None;
        }
        members.push((name.to_owned(), Typed::nested(value, old_members.get(name), depth + 1)?));
    }
    Some(members_to_bytes(&members))
}

/// The bytes of a value in a type that has no types inside it. `None` unless the type holds it exactly.
fn plain(kind: u16, value: &Value) -> Option<Vec<u8>> {
    match (kind, value) {
        (BOOL, &Value::Bool(truth)) => Some(vec![truth.into()]),
        (_, &Value::Int(number)) => whole_number(kind, number),
        (FIXED, Value::Float(number)) => exactly_in_32_bits(number * 65536.0),
        (FLOAT, &Value::Float(number)) => {
            let narrow = number as f32;
            (narrow.to_string().parse() == Ok(number)).then(|| narrow.to_le_bytes().to_vec())
        }
        (DOUBLE, Value::Float(number)) => Some(number.to_le_bytes().to_vec()),
        (STRING, Value::Text(words)) if fits_a_string(words) => Some(text(words)),
        (POINT, Value::Point(point)) => Some(
            [exactly_in_32_bits(point.x.into())?, exactly_in_32_bits(point.y.into())?].concat(),
        ),
        (SIZE, Value::List(items)) if items.len() == 2 => whole_numbers(items),
        (RECT | UUID, Value::List(items)) if items.len() == 4 => whole_numbers(items),
        _ => None,
    }
}

fn whole_number(kind: u16, number: i64) -> Option<Vec<u8>> {
    let (fits, length) = match kind {
        INT_8 => (i8::try_from(number).is_ok(), 1),
        UINT_8 => (u8::try_from(number).is_ok(), 1),
        INT_16 => (i16::try_from(number).is_ok(), 2),
        UINT_16 => (u16::try_from(number).is_ok(), 2),
        INT_32 => (i32::try_from(number).is_ok(), 4),
        UINT_32 => (u32::try_from(number).is_ok(), 4),
        INT_64 => (true, 8),
        UINT_64 => (number >= 0, 8),
        _ => return None,
    };
    fits.then(|| number.to_le_bytes()[..length].to_vec())
}

fn whole_numbers(items: &[Value]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for item in items {
        bytes.extend(whole_number(INT_32, item.as_i64()?)?);
    }
    Some(bytes)
}

fn exactly_in_32_bits(number: f64) -> Option<Vec<u8>> {
    let whole = number as i32;
    (f64::from(whole) == number).then(|| whole.to_le_bytes().to_vec())
}
