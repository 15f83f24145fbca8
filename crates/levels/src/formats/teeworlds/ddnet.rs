//! Reading DDNet's five extra layers, its tiles in the game layer, and its settings.

use tilehit::Cell;
use tilehit::ddnet::{Layers, Tiles};
use tilehit::internal::settings::{Fault, Settings};

use super::container::Container;
use super::{GAME_ROLE, GameLayer, INFO, entity_of, last_with_role, tile_of, word};
use crate::Level;
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::import::Import;

/// The place in the info item of the settings' block.
pub(super) const SETTINGS_WORD: usize = 5;
pub(super) const SWITCH_ROLE: i32 = 16;
/// Real maps have a few kilobytes.
const MAX_SETTINGS_BYTES: usize = 1 << 20;

/// One of the five extra layers.
pub(super) struct Plane {
    pub(super) name: &'static str,
    pub(super) role: i32,
    /// The word of its item that names its block.
    word: usize,
    pub(super) record_bytes: usize,
    /// Puts a record into a cell.
    pub(super) read: fn(&[u8], &mut Tiles),
    /// Makes a record from a cell, padded with zeros.
    pub(super) write: fn(&Tiles) -> [u8; 6],
}

pub(super) const PLANES: [Plane; 5] = [
    Plane {
        name: "Tele",
        role: 2,
        word: 18,
        record_bytes: 2,
        read: |record, tiles| (tiles.tele_number, tiles.tele) = (record[0], record[1]),
        write: |tiles| [tiles.tele_number, tiles.tele, 0, 0, 0, 0],
    },
    Plane {
        name: "Speedup",
        role: 4,
        word: 19,
        record_bytes: 6,
        read: |record, tiles| {
            (tiles.speedup_force, tiles.speedup_cap, tiles.speedup) =
                (record[0], record[1], record[2]);
            tiles.speedup_angle = i16::from_le_bytes([record[4], record[5]]);
        },
        write: |tiles| {
            let [low, high] = tiles.speedup_angle.to_le_bytes();
            [tiles.speedup_force, tiles.speedup_cap, tiles.speedup, 0, low, high]
        },
    },
    Plane {
        name: "Front",
        role: 8,
        word: 20,
        record_bytes: 4,
        read: |record, tiles| {
            (tiles.front, tiles.front_flags) =
                if record[0] == 0 { (0, 0) } else { (record[0], record[1]) };
        },
        write: |tiles| [tiles.front, tiles.front_flags, 0, 0, 0, 0],
    },
    Plane {
        name: "Switch",
        role: SWITCH_ROLE,
        word: 21,
        record_bytes: 4,
        read: |record, tiles| {
            (tiles.switch_number, tiles.switch) = (record[0], record[1]);
            (tiles.switch_flags, tiles.switch_delay) = (record[2], record[3]);
        },
        write: |tiles| {
            [tiles.switch_number, tiles.switch, tiles.switch_flags, tiles.switch_delay, 0, 0]
        },
    },
    Plane {
        name: "Tune",
        role: 32,
        word: 22,
        record_bytes: 2,
        read: |record, tiles| (tiles.tune_zone, tiles.tune) = (record[0], record[1]),
        write: |tiles| [tiles.tune_zone, tiles.tune, 0, 0, 0, 0],
    },
];

impl Plane {
    /// The index of the word that names the layer's block. Before version 3 it is three words
    /// earlier, since a layer had no name.
    pub(super) fn block_word(&self, container: &Container, item: usize) -> usize {
        if container.word(item, word::VERSION) < Some(3) { self.word - 3 } else { self.word }
    }

    /// The layer's records for `count` cells, whatever size its item claims.
    pub(super) fn records(
        &self,
        container: &Container,
        item: usize,
        count: usize,
    ) -> Result<Vec<u8>> {
        let read = || {
            let block = container.block_named_by(item, self.block_word(container, item))?;
            let bytes = container.block(block, count * self.record_bytes)?;
            if bytes.len() < count * self.record_bytes {
                fail!(
                    "it has {} of the game layer's {count} tiles",
                    bytes.len() / self.record_bytes
                );
            }
            Ok(bytes)
        };
        read().at(format_args!("the {} layer", self.name.to_lowercase()))
    }
}

/// Whether the grid or the entities hold a tile of the game layer.
fn is_held_elsewhere(id: u8) -> bool {
    tile_of(id) != tilehit::Tile::EMPTY || entity_of(id).is_some()
}

/// Gives a level the DDNet layers of its map, or a warning. `game` has the tiles of `layer`.
pub(super) fn attach(
    level: &mut Level,
    container: &Container,
    layer: &GameLayer,
    game: &[[u8; 2]],
    import: &mut Import,
) {
    match read_if_for_ddnet(container, layer, game, import) {
        Ok(layers) => level.ddnet = layers,
        Err(error) => import.warn(format_args!("it can't be played as DDNet: {error}")),
    }
    let lines = level.ddnet.as_ref().map_or(&[][..], |layers| &layers.settings);
    for (command, fault) in Settings::of_lines(lines).ignored {
        if fault != Fault::Unknown {
            import.warn(format_args!("the setting {} {}", quoted(&command), fault.reason()));
        }
    }
}

fn read_if_for_ddnet(
    container: &Container,
    layer: &GameLayer,
    game: &[[u8; 2]],
    import: &mut Import,
) -> Result<Option<Layers>> {
    if !is_for_ddnet(container, game)? {
        return Ok(None);
    }
    if last_with_role(container, GAME_ROLE)? != Some(layer.item) {
        import.warn("DDNet plays the last of the game layers, and this is another one");
        return Ok(None);
    }
    read(container, layer, game, |id| !is_held_elsewhere(id)).map(Some)
}

/// Gives a level the DDNet layers of the map that it has kept, or a warning. The level may have been
/// resized since it was read from that map.
pub(crate) fn attach_kept(level: &mut Level, import: &mut Import) {
    let Some(map) = level.original_map.clone() else { return };
    if let Err(error) = attach_from_bytes(level, &map, import) {
        import.warn(format_args!("the map that it keeps is damaged: {error}"));
    }
}

fn attach_from_bytes(level: &mut Level, map: &[u8], import: &mut Import) -> Result<()> {
    let container = Container::read(map)?;
    let layer = GameLayer::find(&container)?;
    attach(level, &container, &layer, &layer.tiles(&container)?, import);
    level.ddnet = level.fitted_ddnet()?.map(|layers| layers.into_owned());
    Ok(())
}

/// Reads a map that [`attach`] took nothing from. Returns what is wrong with the map, or all its
/// layers if DDNet plays another game layer than the level's.
pub(crate) fn read_apart(map: &[u8]) -> Result<Option<Layers>> {
    let container = Container::read(map)?;
    let ours = GameLayer::find(&container)?.item;
    let theirs = GameLayer::at(&container, last_with_role(&container, GAME_ROLE)?.unwrap_or(ours))?;
    let layers = read(&container, &theirs, &theirs.tiles(&container)?, |_| true)?;
    Ok(if theirs.item == ours { None } else { Some(layers) })
}

fn is_for_ddnet(container: &Container, game: &[[u8; 2]]) -> Result<bool> {
    let any_plane = PLANES.iter().map(|plane| plane.role).sum();
    Ok(last_with_role(container, any_plane)?.is_some()
        || !settings(container)?.is_empty()
        || game.iter().any(|[id, _]| matches!(id, 4..=145 | 203..=240)))
}

fn read(
    container: &Container,
    layer: &GameLayer,
    game: &[[u8; 2]],
    is_wanted: impl Fn(u8) -> bool,
) -> Result<Layers> {
    let columns = layer.layout.size()[0] as usize;
    let cell = |index: usize| Cell::new((index % columns) as i32, (index / columns) as i32);
    let wanted: [bool; 256] = std::array::from_fn(|id| id != 0 && is_wanted(id as u8));
    let mut layers = Layers::new(layer.layout.size())?;
    layers.settings = settings(container)?;
    for (index, &[id, flags]) in game.iter().enumerate() {
        if wanted[usize::from(id)] {
            layers.edit(cell(index), |tiles| (tiles.game, tiles.game_flags) = (id, flags))?;
        }
    }
    for plane in &PLANES {
        let Some(item) = last_with_role(container, plane.role)? else { continue };
        layers.has_switch_layer |= plane.role == SWITCH_ROLE;
        let records = plane.records(container, item, game.len())?;
        for (index, record) in records.chunks_exact(plane.record_bytes).enumerate() {
            if record.iter().any(|&byte| byte != 0) {
                layers.edit(cell(index), |tiles| (plane.read)(record, tiles))?;
            }
        }
    }
    Ok(layers)
}

pub(super) fn info_item(container: &Container) -> Result<Option<usize>> {
    Ok(container.items_of(INFO)?.find(|&item| container.id_of(item) == Some(0)))
}

pub(super) fn settings(container: &Container) -> Result<Vec<String>> {
    let has_settings = |&item: &usize| container.word(item, SETTINGS_WORD) >= Some(0);
    let Some(item) = info_item(container)?.filter(has_settings) else { return Ok(Vec::new()) };
    let block = container.block_named_by(item, SETTINGS_WORD);
    let bytes = block
        .and_then(|block| container.block(block, MAX_SETTINGS_BYTES + 1))
        .at("the settings")?;
    check_settings_size(bytes.len())?;
    let lines = bytes.split(|&byte| byte == 0).filter(|line| !line.is_empty());
    Ok(lines.map(|line| String::from_utf8_lossy(line).into_owned()).collect())
}

pub(super) fn check_settings_size(bytes: usize) -> Result<()> {
    if bytes > MAX_SETTINGS_BYTES {
        fail!(TooLarge, "the settings are longer than the limit of {MAX_SETTINGS_BYTES} bytes");
    }
    Ok(())
}
