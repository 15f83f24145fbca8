//! Putting edits into an existing Aseprite file.

mod cels;
mod frames;
mod slices;

use frames::{CEL, Chunk, Fields, Frames, LAYER, header, text};

use super::Sprite;
use super::chunks::LayerKind;
use crate::error::{Result, fail};
use crate::formats::revision::Revision;
use crate::{Entity, Layer};

/// The header's flag that each layer ends with a UUID.
const LAYERS_HAVE_IDS: u32 = 4;
/// The offset, in a layer's chunk, of the number of groups that the layer is inside.
const DEPTH: usize = 4;

/// Returns the new file, and the entities that it holds.
pub(crate) fn splice(bytes: &[u8], revision: &Revision) -> Result<(Vec<u8>, Vec<Entity>)> {
    let frame = revision.home.index as u16;
    let sprite = Sprite::read(bytes)?;
    let old = Frames::read(bytes)?;
    let mut file = old.clone();

    // Each tilemap layer's index among all layers, which is how a cel names its layer.
    let mut numbers: Vec<u16> = Vec::new();
    for (layer, number) in sprite.layers.iter().zip(0..) {
        if matches!(layer.kind, LayerKind::Tilemap { .. }) {
            numbers.push(number);
        }
    }
    for (old, new) in revision.layers() {
        if old.is_none() {
            numbers.push(add_layer(&mut file, &sprite, new)?);
        }
    }
    let order = revision.order();
    resize(&mut file, revision)?;
    for ((old, new), &place) in revision.layers().zip(&order) {
        let is_same =
            old.is_some_and(|old| old.layout.size() == new.layout.size() && old.cells == new.cells);
        if !is_same {
            let zero_is_empty = sprite.tilesets[new.tilesets.start].zero_is_empty;
            let target = cels::Target { layer: numbers[place], frame, zero_is_empty };
            target.splice(&mut file, old, new, revision.shift())?;
        }
    }
    if !order.is_sorted() {
        reorder(&mut file, &numbers, &order);
    }
    // Each frame is a level, but a slice belongs to all frames. So with several frames, changing a
    // slice would change other levels too, and entities are left to the rules file.
    let mut held = revision.old.entities.clone();
    if sprite.frames == 1 {
        held = slices::held_entities(revision);
        slices::splice(&mut file.frames[0], &sprite, revision, &held);
    }
    Ok((if file == old { bytes.to_vec() } else { file.to_bytes() }, held))
}

/// Adds a tilemap layer in front of all others, and returns its number.
fn add_layer(file: &mut Frames, sprite: &Sprite, layer: &Layer) -> Result<u16> {
    const VISIBLE_AND_EDITABLE: u8 = 3;
    const TILEMAP: u8 = 2;
    let others = file.frames[0].with_user_data(LAYER);
    let (Some(last), Ok(number)) = (others.last(), u16::try_from(others.len())) else {
        fail!(TooLarge, "the file has no room for another layer");
    };
    // The flags, the type, the depth, two unused sizes, the blend mode, the opacity and padding.
    let mut data =
        vec![VISIBLE_AND_EDITABLE, 0, TILEMAP, 0, 0, 0, 0, 0, 0, 0, 0, 0, u8::MAX, 0, 0, 0];
    data.extend(text(&layer.name));
    data.extend(sprite.tilesets[layer.tilesets.start].id.to_le_bytes());
    if file.header.long(header::FLAGS) & LAYERS_HAVE_IDS != 0 {
        // Aseprite makes up an id for a layer that has none.
        data.extend([0; 16]);
    }
    file.frames[0].chunks.insert(last.end, Chunk { kind: LAYER, data });
    Ok(number)
}

/// Moves the layer `numbers[order[n]]` to where `numbers[n]` was, and into that layer's group.
fn reorder(file: &mut Frames, numbers: &[u16], order: &[usize]) {
    let old = file.frames[0].clone();
    let spans = old.with_user_data(LAYER);
    let moves: Vec<_> = order.iter().zip(numbers).map(|(&from, &to)| (numbers[from], to)).collect();
    // Go backwards, since replacing chunks shifts the ones after them.
    for &(from, to) in moves.iter().rev() {
        let (Some(from), Some(to)) = (spans.get(usize::from(from)), spans.get(usize::from(to)))
        else {
            continue;
        };
        let mut chunks = old.chunks[from.clone()].to_vec();
        chunks[0].data.set_short(DEPTH, old.chunks[to.start].data.short(DEPTH));
        file.frames[0].chunks.splice(to.clone(), chunks);
    }
    for cel in file.chunks_mut(CEL) {
        let layer = cel.short(cels::field::LAYER);
        if let Some(&(_, to)) = moves.iter().find(|(from, _)| *from == layer) {
            cel.set_short(cels::field::LAYER, to);
        }
    }
}

/// Resizes the canvas, and moves every cel along with the level's content.
fn resize(file: &mut Frames, revision: &Revision) -> Result<()> {
    let (old, new) = (revision.old.grid.layout(), revision.new.grid.layout());
    for axis in 0..2 {
        let grown = (new.bounds().size - old.bounds().size).to_array()[axis] as i64;
        let side_field = header::CANVAS_SIZE + 2 * axis;
        let side = i64::from(file.header.short(side_field)) + grown;
        if !(1..=i64::from(i16::MAX)).contains(&side) {
            if grown == 0 {
                continue;
            }
            fail!(TooLarge, "Aseprite's canvas can't be that size");
        }
        file.header.set_short(side_field, side as u16);
        let position_field = cels::field::POSITION + 2 * axis;
        let shift = revision.shift().to_array()[axis] as i16;
        for cel in file.chunks_mut(CEL) {
            cel.set_short(position_field, cel.short(position_field).wrapping_add_signed(shift));
        }
    }
    Ok(())
}
