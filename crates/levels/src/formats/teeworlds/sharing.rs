//! Finds the blocks that several items share, so that saving one item leaves the others alone.

use std::collections::HashSet;

use super::container::Container;
use super::ddnet::{PLANES, SETTINGS_WORD};
use super::{IMAGES, INFO, LAYERS, QUADS, roles, word};

/// The blocks that must not be overwritten: those that are named twice, and those that a damaged
/// map names but lacks.
pub(super) fn blocks_off_limits(container: &Container) -> HashSet<usize> {
    let (mut seen, mut off_limits) = (HashSet::new(), HashSet::new());
    for item_type in [INFO, IMAGES, LAYERS] {
        for item in container.items_of(item_type).unwrap_or_default() {
            let places = block_words(container, item_type, item).into_iter();
            let words = places.filter_map(|place| container.word(item, place));
            for block in words.filter_map(|word| usize::try_from(word).ok()) {
                if !seen.insert(block) || block >= container.blocks.len() {
                    off_limits.insert(block);
                }
            }
        }
    }
    off_limits
}

/// The places of the words in an item that name blocks.
fn block_words(container: &Container, item_type: i32, item: usize) -> Vec<usize> {
    match (item_type, roles(container, item)) {
        // The author, the version, the credits and the licence come before the settings.
        (INFO, _) => (1..=SETTINGS_WORD).collect(),
        (IMAGES, _) => vec![word::IMAGE_NAME, word::IMAGE_PIXELS],
        (_, Some(roles)) => {
            let planes = PLANES.iter().filter(|plane| roles & plane.role != 0);
            planes.map(|plane| plane.block_word(container, item)).chain([word::BLOCK]).collect()
        }
        _ if container.word(item, word::LAYER_TYPE) == Some(QUADS) => vec![word::QUAD_BLOCK],
        _ => Vec::new(),
    }
}
