//! Putting edited art back into its map.

use super::{art_tile, flags_of, shifting};
use crate::error::{Result, fail};
use crate::formats::teeworlds::container::Container;
use crate::formats::teeworlds::{GameLayer, LAYERS, word};
use crate::{Layer, Level};

/// The flag by which a map tells the game that nothing shows through a tile.
const OPAQUE: u8 = 4;

pub(crate) fn write(container: &mut Container, level: &Level) -> Result<()> {
    let items = container.items_of(LAYERS)?;
    for layer in level.layers.iter().filter(|layer| layer.has_cells() && !layer.has_parallax) {
        if let Some(scenery) = &layer.scenery
            && let Some(item) = items.clone().nth(scenery.number)
        {
            write_tiles(container, item, layer)?;
        }
    }
    shifting::follow_resize(container, level)
}

fn write_tiles(container: &mut Container, item: usize, layer: &Layer) -> Result<()> {
    let stored = GameLayer::at(container, item)?;
    let old = stored.records(container, |record| record)?;
    let is_resized = stored.layout.size() != layer.layout.size();
    let mut opaque_flags = [0; 256];
    for [id, flags, ..] in &old {
        opaque_flags[usize::from(*id)] |= flags & OPAQUE;
    }
    let mut records = Vec::with_capacity(layer.cells.len());
    for (index, tile) in layer.cells.iter().enumerate() {
        let Ok(id) = u8::try_from(tile.id().unwrap_or(0)) else {
            fail!(OutOfRange, "a map's tiles go from 1 to 255");
        };
        // A record that still means the same stays.
        let kept =
            old.get(index).filter(|[id, flags, ..]| !is_resized && art_tile(*id, *flags) == *tile);
        let flags = flags_of(tile.flips()) | opaque_flags[usize::from(id)];
        records.push(kept.copied().unwrap_or([id, flags, 0, 0]));
    }
    if is_resized || records != old {
        container.set_word(item, word::WIDTH, layer.layout.size()[0] as i32);
        container.set_word(item, word::HEIGHT, layer.layout.size()[1] as i32);
        stored.store(container, records)?;
    }
    Ok(())
}
