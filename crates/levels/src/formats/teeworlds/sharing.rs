//! Blocks that several items share: finding them, and giving an edited item a block of its own.

use std::collections::HashSet;

use super::container::Container;
use super::ddnet::{PLANES, SETTINGS_WORD};
use super::{IMAGES, INFO, LAYERS, QUADS, roles, word};
use crate::error::{Result, fail};

impl Container<'_> {
    /// Replaces the block that a word of an item names. If other words name that block too, this
    /// word gets a new block, so that theirs stays as it is.
    pub(super) fn rewrite(&mut self, item: usize, index: usize, bytes: Vec<u8>) -> Result<()> {
        if self.word(item, index).is_none() {
            fail!("an item is too short to name a block");
        }
        if let Ok(block) = self.block_named_by(item, index)
            && !self.off_limits.contains(&block)
        {
            return self.set_block(block, bytes);
        }
        let block = self.add_block(bytes)?;
        self.set_word(item, index, block);
        Ok(())
    }

    /// Adds a block, and returns its number.
    pub(super) fn add_block(&mut self, bytes: Vec<u8>) -> Result<i32> {
        while self.off_limits.contains(&self.blocks.len()) {
            self.blocks.push(Default::default());
        }
        self.blocks.push(Default::default());
        self.set_block(self.blocks.len() - 1, bytes)?;
        Ok(self.blocks.len() as i32 - 1)
    }
}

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
