//! Putting edited art back into its map.

use super::{art_tile, flags_of, shifting};
use crate::error::{Result, fail};
use crate::formats::teeworlds::container::Container;
use crate::formats::teeworlds::{GameLayer, LAYERS, word};
use crate::model::shifted;
use crate::{Layer, Level};

pub(crate) fn write(container: &mut Container, level: &Level) -> Result<()> {
    let items = container.items_of(LAYERS)?;
    for layer in level.layers.iter().filter(|layer| layer.has_cells() && !layer.has_parallax) {
        if let Some(scenery) = &layer.scenery
            && let Some(item) = items.clone().nth(scenery.number)
        {
            // A layer with an offset has moved as a whole, and not its tiles within it.
            let has_offset = layer.layout.origin() != level.grid.layout().origin();
            let shift = if has_offset { [0; 2] } else { level.shift_in_cells() };
            write_tiles(container, item, layer, shift)?;
        }
    }
    shifting::follow_resize(container, level)
}

/// `shift` is how many columns and rows resizing has moved the tiles by.
fn write_tiles(
    container: &mut Container,
    item: usize,
    layer: &Layer,
    shift: [i32; 2],
) -> Result<()> {
    let stored = GameLayer::at(container, item)?;
    let old = stored.records(container, |record| record)?;
    let is_resized = stored.layout.size() != layer.layout.size();
    let mut records = Vec::with_capacity(layer.cells.len());
    for (cell, tile) in layer.layout.cells().zip(layer.cells.iter()) {
        let Ok(id) = u8::try_from(tile.id().unwrap_or(0)) else {
            fail!(OutOfRange, "a map's tiles go from 1 to 255");
        };
        // A record that still means the same stays, with the game's hint that it is opaque.
        let index = stored.layout.index_of(shifted(cell, shift.map(i32::saturating_neg)));
        let kept = index.map(|it| old[it]).filter(|[id, flags, ..]| art_tile(*id, *flags) == *tile);
        records.push(kept.unwrap_or([id, flags_of(tile.flips()), 0, 0]));
    }
    if is_resized || records != old {
        container.set_word(item, word::WIDTH, layer.layout.size()[0] as i32);
        container.set_word(item, word::HEIGHT, layer.layout.size()[1] as i32);
        stored.store(container, records)?;
    }
    Ok(())
}
