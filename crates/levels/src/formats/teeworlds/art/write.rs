//! Putting edited art back into its map.

use tilehit::classic::TILE_SIZE;

use super::{
    FIXED_POINT, MAX_QUADS, QUAD_WORDS, QUADS, View, art_tile, flags_of, place, quad_count,
    quad_words,
};
use crate::error::{Result, fail};
use crate::formats::teeworlds::container::Container;
use crate::formats::teeworlds::{GROUPS, GameLayer, LAYERS, groups, word};
use crate::{Layer, Level};

pub(crate) fn write(container: &mut Container, level: &Level) -> Result<()> {
    let items = container.items_of(LAYERS)?;
    for layer in level.layers.iter().filter(|layer| layer.has_cells() && !layer.has_parallax) {
        if let Some(scenery) = &layer.scenery
            && let Some(item) = items.clone().nth(scenery.number)
        {
            write_tiles(container, item, layer)?;
        }
    }
    let shift = level.shift_in_cells().map(|cells| cells.saturating_mul(TILE_SIZE as i32));
    if shift != [0; 2] {
        move_quads_and_clips(container, level, shift)?;
    }
    Ok(())
}

fn write_tiles(container: &mut Container, item: usize, layer: &Layer) -> Result<()> {
    let stored = GameLayer::at(container, item)?;
    let old = stored.records(container, |record| record)?;
    let is_resized = stored.layout.size() != layer.layout.size();
    let mut records = Vec::with_capacity(layer.cells.len());
    for (index, tile) in layer.cells.iter().enumerate() {
        let Ok(id) = u8::try_from(tile.id().unwrap_or(0)) else {
            fail!(OutOfRange, "a map's tiles go from 1 to 255");
        };
        // A record that still means the same stays, with the game's hint that it is opaque.
        let kept =
            old.get(index).filter(|[id, flags, ..]| !is_resized && art_tile(*id, *flags) == *tile);
        records.push(kept.copied().unwrap_or([id, flags_of(tile.flips()), 0, 0]));
    }
    if is_resized || records != old {
        container.set_word(item, word::WIDTH, layer.layout.size()[0] as i32);
        container.set_word(item, word::HEIGHT, layer.layout.size()[1] as i32);
        stored.store(container, records)?;
    }
    Ok(())
}

fn move_quads_and_clips(container: &mut Container, level: &Level, shift: [i32; 2]) -> Result<()> {
    /// Four corners and a pivot.
    const POINT_WORDS: usize = 10;
    for (group, items) in container.items_of(GROUPS)?.zip(groups(container)?) {
        for (axis, place) in [place::CLIP, place::CLIP + 1].into_iter().enumerate() {
            if let Some(edge) = container.word(group, place) {
                container.set_word(group, place, edge.saturating_add(shift[axis]));
            }
        }
        if !View::of(container, group, level.grid.layout().bounds()).is_fixed {
            continue;
        }
        for item in items {
            let count = quad_count(container, item);
            if container.word(item, word::LAYER_TYPE) != Some(QUADS)
                || !(1..=MAX_QUADS).contains(&count)
            {
                continue;
            }
            let mut words = quad_words(container, item, count)?;
            for (index, word) in words.iter_mut().enumerate() {
                if index % QUAD_WORDS < POINT_WORDS {
                    let axis = index % 2;
                    *word = word.saturating_add(shift[axis].saturating_mul(FIXED_POINT as i32));
                }
            }
            let bytes = words.into_iter().flat_map(i32::to_le_bytes).collect();
            container.rewrite(item, word::QUAD_BLOCK, bytes)?;
        }
    }
    Ok(())
}
