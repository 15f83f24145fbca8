//! Putting edits into an existing Aseprite file.

mod cels;
mod frames;
mod slices;

use frames::{CEL, Chunk, Fields, Frames, LAYER, text};

use super::Sprite;
use super::chunks::LayerKind;
use crate::Layer;
use crate::error::{Result, fail};
use crate::formats::revision::Revision;

/// The header's flag that each layer ends with a UUID.
const LAYERS_HAVE_IDS: u32 = 4;
/// The place in a layer's chunk of how deep in groups it is.
const DEPTH: usize = 4;

pub(crate) fn splice(bytes: &[u8], frame: u16, revision: &Revision) -> Result<Vec<u8>> {
    let sprite = Sprite::read(bytes)?;
    let old = Frames::read(bytes)?;
    let mut file = old.clone();

    // The number of each tilemap layer among all layers.
    let all = sprite.layers.iter().zip(0..);
    let tilemaps = all.filter(|(layer, _)| matches!(layer.kind, LayerKind::Tilemap { .. }));
    let mut numbers: Vec<u16> = tilemaps.map(|(_, number)| number).collect();
    for (_, new) in revision.layers().filter(|(old, _)| old.is_none()) {
        numbers.push(add_layer(&mut file, &sprite, new)?);
    }
    let order = revision.order();
    resize(&mut file, revision)?;
    for ((old, new), &place) in revision.layers().zip(&order) {
        let is_same = old
            .is_some_and(|old| (old.layout.size(), &old.cells) == (new.layout.size(), &new.cells));
        if !is_same {
            let zero_is_empty = sprite.tilesets[new.tilesets.start].zero_is_empty;
            let target = cels::Target { layer: numbers[place], frame, zero_is_empty };
            target.splice(&mut file, old, new, revision.shift())?;
        }
    }
    if !order.is_sorted() {
        reorder(&mut file, &numbers, &order);
    }
    // A slice is in every frame, and an entity in only one level.
    if sprite.frames == 1 {
        slices::splice(&mut file.frames[0], &sprite, revision);
    }
    Ok(if file == old { bytes.to_vec() } else { file.to_bytes() })
}

/// Adds a tilemap layer in front of all others, and returns its number.
fn add_layer(file: &mut Frames, sprite: &Sprite, layer: &Layer) -> Result<u16> {
    const VISIBLE_AND_EDITABLE: u8 = 3;
    const TILEMAP: u8 = 2;
    let others = file.frames[0].with_user_data(LAYER);
    let (Some(last), Ok(number)) = (others.last(), u16::try_from(others.len())) else {
        fail!(TooLarge, "it has no room for another layer");
    };
    let mut data =
        vec![VISIBLE_AND_EDITABLE, 0, TILEMAP, 0, 0, 0, 0, 0, 0, 0, 0, 0, u8::MAX, 0, 0, 0];
    data.extend(text(&layer.name));
    data.extend(sprite.tilesets[layer.tilesets.start].id.to_le_bytes());
    if file.header.long(14) & LAYERS_HAVE_IDS != 0 {
        // Aseprite makes up an id for a layer that has none.
        data.extend([0; 16]);
    }
    file.frames[0].chunks.insert(last.end, Chunk { kind: LAYER, data });
    Ok(number)
}

/// Puts the layer `numbers[order[n]]` where `numbers[n]` was, in the same group.
fn reorder(file: &mut Frames, numbers: &[u16], order: &[usize]) {
    let old = file.frames[0].clone();
    let spans = old.with_user_data(LAYER);
    let moves: Vec<_> = order.iter().zip(numbers).map(|(&from, &to)| (numbers[from], to)).collect();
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
        if let Some(&(_, to)) = moves.iter().find(|(from, _)| *from == cel.short(0)) {
            cel.set_short(0, to);
        }
    }
}

/// Changes the canvas, and moves every cel on it.
fn resize(file: &mut Frames, revision: &Revision) -> Result<()> {
    let (old, new) = (revision.old.grid.layout(), revision.new.grid.layout());
    for axis in 0..2 {
        let grown = (new.bounds().size - old.bounds().size).to_array()[axis] as i64;
        let Ok(side @ 1..=0x7fff) =
            u16::try_from(i64::from(file.header.short(8 + 2 * axis)) + grown)
        else {
            if grown == 0 {
                continue;
            }
            fail!(TooLarge, "Aseprite's canvas can't be that size");
        };
        file.header.set_short(8 + 2 * axis, side);
        let shift = revision.shift().to_array()[axis] as i16;
        for cel in file.chunks_mut(CEL) {
            cel.set_short(2 + 2 * axis, cel.short(2 + 2 * axis).wrapping_add_signed(shift));
        }
    }
    Ok(())
}
