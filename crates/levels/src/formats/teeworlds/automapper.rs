//! The items in which DDNet's editor keeps a layer's automapper rules. They name the layer by its
//! group and its place there, so they have to follow when a layer is added.

use super::container::Container;
use crate::error::Result;

/// The type of the items that say which UUID a type of item stands for in this map.
const TYPE_NAMES: i32 = 0xffff;
const AUTOMAPPER_UUID: [u32; 4] = [0x3e1b_2716, 0x178c_3978, 0x9bd9_b11a, 0xe041_0dd8];
const GROUP_WORD: usize = 1;
const LAYER_WORD: usize = 2;

/// Keeps the rules with their layers, as a layer is put in at a place in the group with this number.
pub(super) fn make_room(container: &mut Container, group: usize, place: i32) -> Result<()> {
    let Some(item_type) = automapper_type(container)? else { return Ok(()) };
    for item in container.items_of(item_type)? {
        if container.word(item, GROUP_WORD) == Some(group as i32)
            && let Some(layer) = container.word(item, LAYER_WORD)
            && layer >= place
        {
            container.set_word(item, LAYER_WORD, layer.saturating_add(1));
        }
    }
    Ok(())
}

fn automapper_type(container: &Container) -> Result<Option<i32>> {
    for item in container.items_of(TYPE_NAMES)? {
        let uuid = [0, 1, 2, 3].map(|place| container.word(item, place).unwrap_or(0) as u32);
        if uuid == AUTOMAPPER_UUID {
            return Ok(container.id_of(item).map(i32::from));
        }
    }
    Ok(None)
}
