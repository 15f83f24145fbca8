//! All that a level's file says of an entity.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use tilehit_levels::{Entity, Value};

use crate::TilehitVec2;
use crate::buffers::{list, room, text};
use crate::grid::TilehitGrid;
use crate::status::{Result, TilehitStatus, answer, given, unknown};
use crate::sweep::TilehitBox;

/// UTF-8 that belongs to a grid, with no zero byte after it. Print it with "%.*s".
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitText {
    /// Its first byte.
    pub start: *const c_char,
    /// The number of bytes.
    pub length: usize,
}

impl From<&str> for TilehitText {
    fn from(text: &str) -> Self {
        // An empty `str` points nowhere, which `memcmp` and `printf` don't allow.
        let start = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
        Self { start, length: text.len() }
    }
}

/// An entity's names and box.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitEntityDetails {
    /// Its name in the editor.
    pub name: TilehitText,
    /// Its class.
    pub class_name: TilehitText,
    /// What references to it say.
    pub id: TilehitText,
    /// The name of its layer.
    pub layer: TilehitText,
    /// Its box. A point has no size.
    pub aabb: TilehitBox,
    /// The number of stops on its path.
    pub path_length: usize,
}

/// There is no such property, or it has no value.
pub const TILEHIT_VALUE_NONE: u32 = 0;
/// `integer` is 0 or 1.
pub const TILEHIT_VALUE_BOOL: u32 = 1;
/// `integer`, and `number` too.
pub const TILEHIT_VALUE_INT: u32 = 2;
/// `number`.
pub const TILEHIT_VALUE_FLOAT: u32 = 3;
/// `text`.
pub const TILEHIT_VALUE_TEXT: u32 = 4;
/// `integer` is 0xRRGGBBAA.
pub const TILEHIT_VALUE_COLOR: u32 = 5;
/// `point`.
pub const TILEHIT_VALUE_POINT: u32 = 6;
/// `text` is another entity's id.
pub const TILEHIT_VALUE_REFERENCE: u32 = 7;
/// `integer` is the number of items.
pub const TILEHIT_VALUE_LIST: u32 = 8;
/// It has properties of its own.
pub const TILEHIT_VALUE_GROUP: u32 = 9;

/// A property's value. The fields that its kind doesn't use are zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TilehitValue {
    /// One of TILEHIT_VALUE_*.
    pub kind: u32,
    /// A whole number.
    pub integer: i64,
    /// Any number.
    pub number: f64,
    /// A place in the level.
    pub point: TilehitVec2,
    /// A text.
    pub text: TilehitText,
}

impl From<&Value> for TilehitValue {
    fn from(value: &Value) -> Self {
        let (kind, integer, number) = match *value {
            Value::Bool(truth) => (TILEHIT_VALUE_BOOL, truth.into(), 0.0),
            Value::Int(number) => (TILEHIT_VALUE_INT, number, number as f64),
            Value::Float(number) => (TILEHIT_VALUE_FLOAT, 0, number),
            Value::Text(_) => (TILEHIT_VALUE_TEXT, 0, 0.0),
            Value::Color(parts) => (TILEHIT_VALUE_COLOR, u32::from_be_bytes(parts).into(), 0.0),
            Value::Point(_) => (TILEHIT_VALUE_POINT, 0, 0.0),
            Value::Reference(_) => (TILEHIT_VALUE_REFERENCE, 0, 0.0),
            Value::List(ref items) => (TILEHIT_VALUE_LIST, items.len() as i64, 0.0),
            Value::Group(_) => (TILEHIT_VALUE_GROUP, 0, 0.0),
            _ => (TILEHIT_VALUE_NONE, 0, 0.0),
        };
        let text = match value {
            Value::Text(text) | Value::Reference(text) => text.as_str(),
            _ => "",
        };
        Self {
            kind,
            integer,
            number,
            point: value.as_point().unwrap_or_default().into(),
            text: text.into(),
        }
    }
}

fn entity(grid: Option<&TilehitGrid>, index: usize) -> Result<&Entity> {
    given(grid, "the grid")?.0.entities.get(index).ok_or_else(|| unknown(index, "entity's index"))
}

fn part_of<'a>(value: &'a Value, key: &str) -> &'a Value {
    match value {
        Value::Group(properties) => properties.get(key),
        _ => key
            .parse()
            .ok()
            .and_then(|index: usize| value.items().get(index))
            .unwrap_or(&Value::Null),
    }
}

/// Describes an entity, and gives as many stops of its path as there is room for.
///
/// # Safety
///
/// `path` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_entity_details(
    grid: Option<&TilehitGrid>,
    index: usize,
    path: *mut TilehitVec2,
    capacity: usize,
    details: Option<&mut MaybeUninit<TilehitEntityDetails>>,
) -> TilehitStatus {
    answer(details, || {
        // SAFETY: the caller vouches for the array.
        let (entity, path) = (entity(grid, index)?, unsafe { room(path, capacity) }?);
        Ok(TilehitEntityDetails {
            name: entity.name.as_str().into(),
            class_name: entity.class.as_str().into(),
            id: entity.id.as_str().into(),
            layer: entity.layer.as_str().into(),
            aabb: entity.aabb().into(),
            path_length: list(path, entity.path.iter().map(|&stop| stop.into())),
        })
    })
}

/// Gives a property of an entity. "loot/0" is an item of a list, and "stats/health" one of a group.
///
/// # Safety
///
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilehit_grid_entity_property(
    grid: Option<&TilehitGrid>,
    index: usize,
    name: *const c_char,
    value: Option<&mut MaybeUninit<TilehitValue>>,
) -> TilehitStatus {
    answer(value, || {
        // SAFETY: the caller vouches for the string.
        let name = unsafe { text(name, "the name") }?;
        let (properties, mut keys) = (&entity(grid, index)?.properties, name.split('/'));
        Ok(match properties.get(name) {
            Value::Null => {
                let outermost = properties.get(keys.next().unwrap_or_default());
                keys.fold(outermost, part_of).into()
            }
            whole => whole.into(),
        })
    })
}
