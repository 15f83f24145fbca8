//! Putting DDNet's layers and settings into a map. What hasn't changed stays as it was.

use tilehit::Layout;
use tilehit::ddnet::{Layers, Tiles};

use super::container::Container;
use super::ddnet::{self, PLANES, Plane, SETTINGS_WORD, SWITCH_ROLE};
use super::{GAME_ROLE, GROUPS, GameLayer, INFO, LAYERS, automapper, last_with_role, roles, word};
use crate::error::{Context, Result};
use crate::formats::shared::bytes::reserved;
use crate::model::shifted;

/// Writes DDNet's layers and settings. `old` is the game layer as it was read.
pub(super) fn write(container: &mut Container, old: &GameLayer, layers: &Layers) -> Result<()> {
    let layout = layers.layout();
    for plane in &PLANES {
        let item = last_with_role(container, plane.role)?;
        let is_needed = plane.role == SWITCH_ROLE && layers.has_switch_layer
            || layers.painted().any(|(_, tiles)| (plane.write)(&tiles) != [0; 6]);
        let (item, before) = match item {
            Some(item) => (item, plane.records(container, item, old.layout.cell_count())?),
            None if is_needed => (add_layer(container, plane)?, Vec::new()),
            None => continue,
        };

        let size = plane.record_bytes;
        let mut after = reserved(layout.cell_count() * size)?;
        for cell in layout.cells() {
            let new = (plane.write)(&layers.get(cell));
            let old =
                old.layout.index_of(cell).and_then(|index| before.get(index * size..)?.get(..size));
            // A record that still means the same is kept, with whatever is in its spare bytes.
            match old {
                Some(old) if meaning(plane, old) == new => after.extend(old),
                _ => after.extend(&new[..size]),
            }
        }
        if before.is_empty() || layout.size() != old.layout.size() {
            set_size(container, item, layout)?;
        }
        if after != before || layout.size() != old.layout.size() {
            container.rewrite(item, plane.block_word(container, item), after)?;
        }
    }
    write_settings(container, &layers.settings)
}

/// Resizes the layers that DDNet doesn't play, since a later one has the same role. It still refuses
/// a map in which one of them is smaller than the game layer. `shift` is in cells.
pub(super) fn resize_spare_layers(
    container: &mut Container,
    old: &Layout,
    new: &Layout,
    shift: [i32; 2],
) -> Result<()> {
    for plane in &PLANES {
        let played = last_with_role(container, plane.role)?;
        for item in container.items_of(LAYERS)? {
            if roles(container, item) != Some(plane.role) || Some(item) == played {
                continue;
            }
            let before = plane.records(container, item, old.cell_count())?;
            let size = plane.record_bytes;
            let mut after = reserved(new.cell_count() * size)?;
            for cell in new.cells() {
                match old.index_of(shifted(cell, shift.map(i32::saturating_neg))) {
                    Some(index) => after.extend(&before[index * size..][..size]),
                    None => after.extend(&[0; 6][..size]),
                }
            }
            set_size(container, item, new)?;
            container.rewrite(item, plane.block_word(container, item), after)?;
        }
    }
    Ok(())
}

fn set_size(container: &mut Container, item: usize, layout: &Layout) -> Result<()> {
    // Teeworlds takes the layer for art, and reads a block of tiles that goes with it.
    if roles(container, item).is_some_and(|roles| roles & GAME_ROLE == 0) {
        container.rewrite(item, word::BLOCK, vec![0; layout.cell_count() * 4])?;
    }
    container.set_word(item, word::WIDTH, layout.size()[0] as i32);
    container.set_word(item, word::HEIGHT, layout.size()[1] as i32);
    Ok(())
}

/// A record without its spare bytes.
fn meaning(plane: &Plane, record: &[u8]) -> [u8; 6] {
    let mut tiles = Tiles::default();
    (plane.read)(record, &mut tiles);
    (plane.write)(&tiles)
}

/// Adds an item for a plane right after the game layer, and returns its place.
fn add_layer(container: &mut Container, plane: &Plane) -> Result<usize> {
    let number = GameLayer::find(container)?.item - container.items_of(LAYERS)?.start + 1;
    for (group_number, group) in container.items_of(GROUPS)?.enumerate() {
        let [first, count] = [word::FIRST_LAYER, word::LAYER_COUNT]
            .map(|place| container.word(group, place).unwrap_or(0));
        if first >= number as i32 {
            container.set_word(group, word::FIRST_LAYER, first.saturating_add(1));
        } else if first + count >= number as i32 {
            container.set_word(group, word::LAYER_COUNT, count + 1);
            automapper::make_room(container, group_number, number as i32 - first)?;
        }
    }
    let words =
        [&super::new_items::tilemap(plane.name, plane.role)[..], &[-1; PLANES.len()]].concat();
    let item = container.insert_item(LAYERS, number, &words)?;
    // The new item names no blocks yet, so writing it adds them.
    container.set_word(item, word::BLOCK, -1);
    Ok(item)
}

fn write_settings(container: &mut Container, lines: &[String]) -> Result<()> {
    if ddnet::settings(container)?.iter().eq(lines.iter().filter(|line| !line.is_empty())) {
        return Ok(());
    }
    let bytes: Vec<u8> = lines.iter().flat_map(|line| line.bytes().chain([0])).collect();
    ddnet::check_settings_size(bytes.len()).at("the map")?;
    let item = match ddnet::info_item(container)? {
        Some(item) => item,
        None => container.insert_item(INFO, 0, &[1])?,
    };
    container.lengthen_item(item, SETTINGS_WORD + 1, -1);
    container.rewrite(item, SETTINGS_WORD, bytes)
}
