//! Putting edits into an existing Aseprite file.

mod canvas;
mod cels;
mod frames;
mod layers;
mod links;
mod slice_data;
mod slice_keys;
mod slices;
mod typed_values;

use frames::Frames;

use super::Sprite;
use crate::Entity;
use crate::error::Result;
use crate::formats::revision::Revision;

/// Removes some tilemap layers from a file. They are counted from the back of a frame.
pub(crate) fn remove_layers(bytes: &[u8], frame: u16, ranks: &[usize]) -> Result<Vec<u8>> {
    let (sprite, mut file) = (Sprite::read(bytes)?, Frames::read(bytes)?);
    let slots = layers::slots(&sprite, frame);
    let mut numbers: Vec<u16> = ranks.iter().map(|&rank| slots[rank].number).collect();
    numbers.sort_unstable();
    for number in numbers.into_iter().rev() {
        layers::remove(&mut file, &sprite, frame, number)?;
    }
    Ok(file.to_bytes())
}

/// Returns the new file, and the entities that it holds.
pub(crate) fn splice(bytes: &[u8], revision: &Revision) -> Result<(Vec<u8>, Vec<Entity>)> {
    let frame = revision.home.index as u16;
    let sprite = Sprite::read(bytes)?;
    let old = Frames::read(bytes)?;
    let mut file = old.clone();

    let mut slots = layers::slots(&sprite, frame);
    for (old, new) in revision.layers() {
        if old.is_none() {
            slots.push(layers::add(&mut file, &sprite, frame, new)?);
        }
    }
    let order = revision.order();
    canvas::resize(&mut file, &sprite, revision)?;
    for (index, (old, new)) in revision.layers().enumerate() {
        let layer = slots[order[index]].number;
        let is_same =
            old.is_some_and(|old| old.layout.size() == new.layout.size() && old.cells == new.cells);
        // Only a cel can have a z-index, so a layer without one may need an empty cel.
        let needs_cel = slots[index].z_index != 0 && !sprite.cels.contains_key(&(layer, frame));
        if !is_same || needs_cel {
            let zero_is_empty = sprite.tilesets[new.tilesets.start].zero_is_empty;
            let target = cels::Target { layer, frame, zero_is_empty };
            target.splice(&mut file, old, new, revision.shift())?;
        }
    }
    layers::arrange(&mut file, frame, &slots, &order);
    let held = slices::splice(&mut file, &sprite, revision)?;
    Ok((if file == old { bytes.to_vec() } else { file.to_bytes() }, held))
}
