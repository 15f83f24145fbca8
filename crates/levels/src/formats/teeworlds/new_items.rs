//! The items that a map gets when it is made from nothing, or is given a layer.

use super::container::Container;
use super::{GAME_ROLE, GROUPS, LAYERS};
use crate::error::Result;

/// A name as a map stores it: 11 bytes that each have 128 added, and then a zero.
fn name_words(name: &str) -> [i32; 3] {
    let mut bytes = [128; 12];
    for (byte, letter) in bytes.iter_mut().zip(name.bytes()) {
        *byte ^= letter;
    }
    bytes[11] = 0;
    std::array::from_fn(|word| i32::from_be_bytes(bytes.as_chunks().0[word]))
}

/// The item of a layer of one tile, which is in block 0.
pub(super) fn tilemap(name: &str, role: i32) -> Vec<i32> {
    [&[0, 2, 0, 3, 1, 1, role, 255, 255, 255, 255, -1, 0, -1, 0], &name_words(name)[..]].concat()
}

/// A map version, one group, and a game layer of one empty tile.
pub(super) fn smallest_map<'a>() -> Result<Container<'a>> {
    let mut container = Container { version: 4, ..Container::default() };
    let group = [&[3, 0, 0, 100, 100, 0, 1, 0, 0, 0, 0, 0], &name_words("Game")[..]].concat();
    container.insert_item(0, 0, &[1])?;
    container.insert_item(GROUPS, 0, &group)?;
    container.insert_item(LAYERS, 0, &tilemap("Game", GAME_ROLE))?;
    container.add_block(vec![0; 4])?;
    Ok(container)
}
