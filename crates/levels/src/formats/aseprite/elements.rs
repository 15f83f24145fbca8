//! What an entity remembers of its slice, so that a copy gets the colour, the pivot, the nine-patch,
//! the notes and the types of its original.

use super::chunks::Slice;
use super::hex;
use crate::model::{Element, PropertyType};
use crate::{Entity, Value};

/// How the text of a slice's element starts, which tells it from those of other formats.
const MARK: &str = "slice";

/// The parts of a slice that an entity doesn't record.
#[cfg(feature = "save-back")]
pub(super) struct SliceSource {
    pub(super) flags: u32,
    /// The nine-patch and the pivot.
    pub(super) key_details: Vec<u8>,
    /// Empty if the slice has none.
    pub(super) user_data: Vec<u8>,
}

#[cfg(feature = "save-back")]
impl SliceSource {
    /// `None` if the entity is not from a slice.
    pub(super) fn of(entity: &Entity) -> Option<Self> {
        let bytes = hex::to_bytes(entity.element()?.text.strip_prefix(MARK)?)?;
        let (flags, rest) = bytes.split_first_chunk()?;
        let flags = u32::from_le_bytes(*flags);
        let (key_details, user_data) =
            rest.split_at_checked(super::chunks::key_details_length(flags))?;
        Some(Self { flags, key_details: key_details.into(), user_data: user_data.into() })
    }
}

/// The element of the entity that a slice is in a frame.
pub(super) fn element_of(slice: &Slice, frame: u16, index: usize, entity: &Entity) -> Element {
    let details = slice.key_at(frame).map_or(&[][..], |key| key.details);
    let bytes = [&slice.flags.to_le_bytes(), details, slice.user_data_bytes].concat();
    let mut element = Element::new(&format!("{MARK}{}", hex::from_bytes(&bytes)), index, entity);
    // A setting in the text has no type, and so it can become a whole number.
    for (name, value) in slice.user_data.typed.iter() {
        if let Value::Float(_) = value {
            let float = PropertyType { plain: "float".to_owned(), ..PropertyType::default() };
            element.types.insert(name.to_owned(), float);
        }
    }
    element
}
