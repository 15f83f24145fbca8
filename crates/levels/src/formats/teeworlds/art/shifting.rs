//! Moving the rest of a map along with its walls, when it grows or is cut at the left or the top.
//!
//! Envelopes need no change, since they move a quad or a sound from wherever that lies.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tilehit::classic::TILE_SIZE;
use tilehit::{Layout, Vec2};

use super::{FIXED_POINT, QUAD_WORDS, View, place};
use crate::Level;
use crate::error::{Context, Result, fail};
use crate::formats::teeworlds::container::Container;
use crate::formats::teeworlds::{GROUPS, GameLayer, LAYERS, QUADS, groups, roles, word};
use crate::model::{Scenery, shifted};

/// The types of the layers of sounds.
const OLD_SOUNDS: i32 = 9;
const SOUNDS: i32 = 10;
/// The most bytes of quads or sounds that a layer may have.
const MAX_BYTES: usize = 1 << 26;

/// Moves the groups' offsets, clips, quads and sounds, and the tiles that the level hasn't loaded.
pub(super) fn follow_resize(container: &mut Container, level: &Level) -> Result<()> {
    let shift = level.shift_in_cells().map(|cells| cells.saturating_mul(TILE_SIZE as i32));
    if shift == [0; 2] {
        return Ok(());
    }
    protect_shared_sounds(container)?;
    let game = GameLayer::find(container)?;
    let corners = corners_of_loaded_tiles(level, container.items_of(LAYERS)?.start);
    for (group, items) in container.items_of(GROUPS)?.zip(groups(container)?) {
        let view = View::of(container, group, &items, &game);
        if view.is_clipped {
            add_to_pair(container, group, place::CLIP, shift);
        }
        if !view.is_fixed {
            // The group scrolls by a share of the camera's way, and the offset takes that back.
            let scrolled = [0, 1].map(|axis| {
                let percent = container.word(group, place::PARALLAX + axis).unwrap_or(0);
                (f64::from(shift[axis]) * f64::from(percent) / -100.0).round() as i32
            });
            add_to_pair(container, group, place::OFFSET, scrolled);
            continue;
        }

        // The group goes where its layers of tiles have gone, or else moves if it has an offset. Its
        // content moves the rest of the way.
        let moved = match items.clone().find_map(|item| corners.get(&item)) {
            Some(&corner) => corner - view.origin,
            None if view.origin != Vec2::ZERO => level.source.shift,
            None => Vec2::ZERO,
        };
        let moved = moved.to_array().map(|pixels| pixels.round() as i32);
        add_to_pair(container, group, place::OFFSET, moved.map(i32::saturating_neg));
        let rest = [0, 1].map(|axis| shift[axis].saturating_sub(moved[axis]));
        if rest != [0; 2] {
            move_content(container, items, &corners, rest)?;
        }
    }
    Ok(())
}

/// The corner of each of the level's layers of tiles, by its item.
fn corners_of_loaded_tiles(level: &Level, first_item: usize) -> HashMap<usize, Vec2> {
    let mut corners = HashMap::new();
    for layer in level.layers.iter().filter(|layer| layer.has_cells()) {
        if let Some(Scenery { number, .. }) = layer.scenery.as_deref() {
            corners.insert(first_item + number, layer.layout.origin());
        }
    }
    corners
}

fn add_to_pair(container: &mut Container, item: usize, place: usize, amounts: [i32; 2]) {
    for (axis, amount) in amounts.into_iter().enumerate() {
        if let Some(old) = container.word(item, place + axis) {
            container.set_word(item, place + axis, old.saturating_add(amount));
        }
    }
}

/// A block that two layers of sounds share would otherwise be moved twice.
fn protect_shared_sounds(container: &mut Container) -> Result<()> {
    let mut seen = HashSet::new();
    for item in container.items_of(LAYERS)? {
        if matches!(container.word(item, word::LAYER_TYPE), Some(OLD_SOUNDS | SOUNDS))
            && let Ok(block) = container.block_named_by(item, word::QUAD_BLOCK)
            && !seen.insert(block)
        {
            container.off_limits.insert(block);
        }
    }
    Ok(())
}

fn move_content(
    container: &mut Container,
    items: Range<usize>,
    loaded: &HashMap<usize, Vec2>,
    shift: [i32; 2],
) -> Result<()> {
    for item in items {
        match container.word(item, word::LAYER_TYPE) {
            // A quad starts with its four corners and its pivot, and a sound with its place.
            Some(QUADS) => move_points(container, item, QUAD_WORDS, 5, shift).at("quads")?,
            Some(SOUNDS) => move_points(container, item, 13, 1, shift).at("sounds")?,
            Some(OLD_SOUNDS) => move_points(container, item, 9, 1, shift).at("sounds")?,
            _ if roles(container, item) == Some(0) && !loaded.contains_key(&item) => {
                move_tiles(container, item, shift.map(|pixels| pixels / TILE_SIZE as i32))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Moves the first `points` pairs of words in each record of a layer of quads or of sounds. Both
/// keep the number of their records and their block in the same words.
fn move_points(
    container: &mut Container,
    item: usize,
    record_words: usize,
    points: usize,
    shift: [i32; 2],
) -> Result<()> {
    let count = super::quad_count(container, item);
    if count == 0 {
        return Ok(());
    }
    let block = container.block_named_by(item, word::QUAD_BLOCK)?;
    let mut bytes = container.block(block, MAX_BYTES + 1)?;
    if bytes.len() > MAX_BYTES {
        fail!(TooLarge, "a layer has more than the limit of {MAX_BYTES} bytes of them");
    }
    for record in bytes.as_chunks_mut().0.chunks_exact_mut(record_words).take(count) {
        for (index, word) in record[..2 * points].iter_mut().enumerate() {
            let amount = shift[index % 2].saturating_mul(FIXED_POINT as i32);
            *word = i32::from_le_bytes(*word).saturating_add(amount).to_le_bytes();
        }
    }
    container.rewrite(item, word::QUAD_BLOCK, bytes)
}

fn move_tiles(container: &mut Container, item: usize, cells: [i32; 2]) -> Result<()> {
    let stored = GameLayer::at(container, item)?;
    let old = stored.records(container, |record| record)?;
    let size = [0, 1].map(|axis| {
        stored.layout.size()[axis].saturating_add_signed(cells[axis]).max(Scenery::MIN_SIDE)
    });
    let mut records = Vec::new();
    for cell in Layout::new(size, [TILE_SIZE; 2], [0.0; 2])?.cells() {
        let index = stored.layout.index_of(shifted(cell, cells.map(i32::saturating_neg)));
        records.push(index.map_or([0; 4], |index| old[index]));
    }
    container.set_word(item, word::WIDTH, size[0] as i32);
    container.set_word(item, word::HEIGHT, size[1] as i32);
    stored.store(container, records)
}
