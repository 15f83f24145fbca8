//! The sections with what an entity has beyond its kind, name and position, and with properties.

use tilehit::Vec2;

use super::DETAIL_BYTES;
use super::read::{list, text, vector};
use super::write::Writer;
use crate::error::{Result, fail};
use crate::formats::shared::bytes::Reader;
use crate::import::Import;
use crate::import::budget::Budgets;
use crate::{Entity, Level, Properties, Value};

/// Values may nest as deep as they can in any file that we read.
const MAX_NESTING: usize = 256;

const NULL: u32 = 0;
const BOOL: u32 = 1;
const INT: u32 = 2;
const FLOAT: u32 = 3;
const TEXT: u32 = 4;
const COLOR: u32 = 5;
const POINT: u32 = 6;
const REFERENCE: u32 = 7;
const LIST: u32 = 8;
const GROUP: u32 = 9;

impl Writer {
    pub(super) fn entity_details(&mut self, entity: &Entity) {
        self.vector(entity.size);
        self.bytes(&entity.class);
        self.bytes(&entity.id);
        self.bytes(&entity.layer);
        self.list(entity.path.iter().copied(), Self::vector);
        self.properties(&entity.properties);
    }

    pub(super) fn properties(&mut self, properties: &Properties) {
        self.list(properties.iter(), |out, (name, value)| {
            out.bytes(name);
            out.value(value);
        });
    }

    fn value(&mut self, value: &Value) {
        let long = |tag, bits: u64| [tag, bits as u32, (bits >> 32) as u32];
        match value {
            Value::Null => self.word(NULL),
            Value::Bool(truth) => self.words([BOOL, u32::from(*truth)]),
            Value::Int(number) => self.words(long(INT, *number as u64)),
            Value::Float(number) => self.words(long(FLOAT, number.to_bits())),
            Value::Color(color) => self.words([COLOR, u32::from_le_bytes(*color)]),
            Value::Point(Vec2 { x, y }) => self.words([POINT, x.to_bits(), y.to_bits()]),
            Value::Text(text) => self.tagged(TEXT).bytes(text),
            Value::Reference(id) => self.tagged(REFERENCE).bytes(id),
            Value::List(items) => self.tagged(LIST).list(items, Self::value),
            Value::Group(members) => self.tagged(GROUP).properties(members),
        }
    }

    fn words<const N: usize>(&mut self, words: [u32; N]) {
        for word in words {
            self.word(word);
        }
    }

    fn tagged(&mut self, tag: u32) -> &mut Self {
        self.word(tag);
        self
    }
}

/// Refuses properties that the reader would refuse.
pub(super) fn check(level: &Level, budgets: &mut Budgets) -> Result<()> {
    let of_entities = level.entities.iter().map(|entity| &entity.properties);
    let mut values = of_entities.chain([&level.properties]).flat_map(Properties::iter);
    values.try_for_each(|(_, value)| check_value(value, 0, budgets))
}

fn check_value(value: &Value, depth: usize, budgets: &mut Budgets) -> Result<()> {
    spend_on_value(depth, budgets)?;
    let mut check = |inner| check_value(inner, depth + 1, budgets);
    match value {
        Value::List(items) => items.iter().try_for_each(check),
        Value::Group(members) => members.iter().try_for_each(|(_, member)| check(member)),
        _ => Ok(()),
    }
}

fn spend_on_value(depth: usize, budgets: &mut Budgets) -> Result<()> {
    if depth > MAX_NESTING {
        fail!(TooLarge, "properties are nested deeper than the limit of {MAX_NESTING}");
    }
    budgets.details.spend(DETAIL_BYTES)
}

pub(super) fn read_entities(
    reader: &mut Reader,
    entities: &mut [Entity],
    import: &mut Import,
) -> Result<()> {
    let count = reader.u32()?;
    if count as usize != entities.len() {
        fail!("it describes {count} entities, but the file has {}", entities.len());
    }
    for entity in entities {
        entity.size = vector(reader)?;
        entity.class = text(reader)?;
        entity.id = text(reader)?;
        entity.layer = text(reader)?;
        entity.path = list(reader, vector)?;
        entity.properties = read_properties(reader, 0, import)?;
    }
    Ok(())
}

pub(super) fn read_properties(
    reader: &mut Reader,
    depth: usize,
    import: &mut Import,
) -> Result<Properties> {
    list(reader, |reader| Ok((text(reader)?, read_value(reader, depth, import)?))).map(Properties)
}

fn read_value(reader: &mut Reader, depth: usize, import: &mut Import) -> Result<Value> {
    spend_on_value(depth, &mut import.budgets)?;
    Ok(match reader.u32()? {
        NULL => Value::Null,
        BOOL => Value::Bool(reader.u32()? != 0),
        INT => Value::Int(i64::from_le_bytes(reader.array()?)),
        FLOAT => Value::Float(f64::from_le_bytes(reader.array()?)),
        TEXT => Value::Text(text(reader)?),
        COLOR => Value::Color(reader.array()?),
        POINT => Value::Point(Vec2::new(reader.f32()?, reader.f32()?)),
        REFERENCE => Value::Reference(text(reader)?),
        LIST => Value::List(list(reader, |reader| read_value(reader, depth + 1, import))?),
        GROUP => Value::Group(read_properties(reader, depth + 1, import)?),
        tag => fail!("there is no type of value {tag}"),
    })
}
