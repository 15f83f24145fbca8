//! Adding and removing tilemap layers, and changing the order in which they are drawn.

use std::collections::HashMap;

use super::cels::field;
use super::frames::{CEL, CEL_EXTRA, Chunk, Fields, Frames, LAYER, USER_DATA, text};
use crate::Layer;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::formats::aseprite::chunks::LayerKind;
use crate::formats::aseprite::{Sprite, hex};
use crate::model::LayerId;

/// The offset, in a layer's chunk, of the number of groups that the layer is inside.
const DEPTH: usize = 4;

/// What puts a layer in its place in one frame's order of drawing.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The layer's index among all layers, which is how a cel names its layer.
    pub(super) number: u16,
    /// How many layers later than that its cel is drawn.
    pub(super) z_index: i16,
}

/// The slots of the tilemap layers, from the back to the front.
pub(super) fn slots(sprite: &Sprite, frame: u16) -> Vec<Slot> {
    let mut slots = Vec::new();
    for (layer, number) in sprite.layers.iter().zip(0..=u16::MAX) {
        if matches!(layer.kind, LayerKind::Tilemap { .. }) {
            slots.push(Slot { number, z_index: sprite.z_index(number, frame) });
        }
    }
    slots.sort_by_key(|slot| sprite.drawing_rank(slot.number, frame));
    slots
}

/// Adds a tilemap layer in front of all others, and returns its slot.
pub(super) fn add(file: &mut Frames, sprite: &Sprite, frame: u16, layer: &Layer) -> Result<Slot> {
    const EDITABLE: u8 = 2;
    const TILEMAP: u8 = 2;
    let others = file.frames[0].with_user_data(LAYER);
    // If a z-index lifts a cel over the last layer, each new layer is lifted over that cel.
    let ranks = (0..=u16::MAX).take(sprite.layers.len()).map(|it| sprite.drawing_rank(it, frame).0);
    let lift = (ranks.max().unwrap_or(0) + 1 - sprite.layers.len() as i32).max(0);
    let (Some(last), Ok(number), Ok(z_index)) =
        (others.last(), u16::try_from(others.len()), i16::try_from(lift))
    else {
        fail!(TooLarge, "the file has no room for another layer");
    };
    // The flags, the type, the depth, two unused sizes, the blend mode, the opacity and padding.
    let (flags, opacity) =
        (EDITABLE | u8::from(layer.visible), (255.0 * layer.opacity).round() as u8);
    let mut data = vec![flags, 0, TILEMAP, 0, 0, 0, 0, 0, 0, 0, 0, 0, opacity, 0, 0, 0];
    data.extend(text(&layer.name));
    data.extend(sprite.tilesets[layer.tilesets.start].id.to_le_bytes());
    if sprite.layers_have_uuids() {
        // Aseprite makes up a UUID for a layer that has only zeros.
        data.extend(uuid_of(layer).unwrap_or_default());
    }
    file.frames[0].chunks.insert(last.end, Chunk { kind: LAYER, data });
    Ok(Slot { number, z_index })
}

/// Removes a layer and its cel. The layers after it move up by one.
pub(super) fn remove(file: &mut Frames, sprite: &Sprite, frame: u16, number: u16) -> Result<()> {
    if sprite.cels.keys().any(|&(layer, other)| layer == number && other != frame) {
        fail!(
            Unsupported,
            "the level lacks layer {}, which other frames use; redo the reload that brought it, or save the level as .thit",
            quoted(&sprite.layers[usize::from(number)].name)
        );
    }
    // The chunks that describe a cel follow it.
    let mut is_in_cel = false;
    file.frames[usize::from(frame)].chunks.retain(|chunk| {
        if ![CEL_EXTRA, USER_DATA].contains(&chunk.kind) {
            is_in_cel = chunk.kind == CEL && chunk.data.short(field::LAYER) == number;
        }
        !is_in_cel
    });
    if let Some(span) = file.frames[0].with_user_data(LAYER).get(usize::from(number)) {
        file.frames[0].chunks.drain(span.clone());
    }
    for cel in file.chunks_mut(CEL) {
        let layer = cel.short(field::LAYER);
        if layer > number {
            cel.set_short(field::LAYER, layer - 1);
        }
    }
    Ok(())
}

fn uuid_of(layer: &Layer) -> Option<[u8; 16]> {
    let LayerId::InFile(id) = &layer.id.0 else { return None };
    hex::to_bytes(id)?.try_into().ok()
}

/// Moves the layer of `slots[order[n]]` to `slots[n]`, where its cel in `frame` gets that z-index.
pub(super) fn arrange(file: &mut Frames, frame: u16, slots: &[Slot], order: &[usize]) {
    let mut moves = HashMap::new();
    for (&from, &to) in order.iter().zip(slots) {
        moves.insert(slots[from].number, to);
    }
    for chunk in &mut file.frames[usize::from(frame)].chunks {
        if chunk.kind == CEL
            && let Some(slot) = moves.get(&chunk.data.short(field::LAYER))
        {
            chunk.data.set_short(field::Z_INDEX, slot.z_index as u16);
        }
    }
    if order.is_sorted() {
        return;
    }
    for cel in file.chunks_mut(CEL) {
        if let Some(slot) = moves.get(&cel.short(field::LAYER)) {
            cel.set_short(field::LAYER, slot.number);
        }
    }

    let old = file.frames[0].clone();
    let spans = old.with_user_data(LAYER);
    let mut moves: Vec<_> = moves.into_iter().map(|(from, to)| (to.number, from)).collect();
    moves.sort_unstable();
    // Go backwards, since replacing chunks shifts the ones after them.
    for (to, from) in moves.into_iter().rev() {
        let (Some(from), Some(to)) = (spans.get(usize::from(from)), spans.get(usize::from(to)))
        else {
            continue;
        };
        let mut chunks = old.chunks[from.clone()].to_vec();
        chunks[0].data.set_short(DEPTH, old.chunks[to.start].data.short(DEPTH));
        file.frames[0].chunks.splice(to.clone(), chunks);
    }
}
