//! The section for DDNet's layers: the settings, and the runs of cells that hold anything.

use tilehit::ddnet::{Layers, Tiles};
use tilehit::{Cell, Layout};

use super::read::{costly_list, text};
use super::write::Writer;
use crate::error::{Result, fail};
use crate::formats::shared::bytes::Reader;
use crate::import::Import;

/// A cell's bytes in their order in the file. Its speed-up's angle follows as a word.
fn fields(tiles: &mut Tiles) -> [&mut u8; 15] {
    [
        &mut tiles.game,
        &mut tiles.game_flags,
        &mut tiles.front,
        &mut tiles.front_flags,
        &mut tiles.tele,
        &mut tiles.tele_number,
        &mut tiles.switch,
        &mut tiles.switch_number,
        &mut tiles.switch_flags,
        &mut tiles.switch_delay,
        &mut tiles.tune,
        &mut tiles.tune_zone,
        &mut tiles.speedup,
        &mut tiles.speedup_force,
        &mut tiles.speedup_cap,
    ]
}

pub(super) fn write(out: &mut Writer, layers: &Layers) {
    let mut runs: Vec<(u32, u32, Tiles)> = Vec::new();
    for (cell, tiles) in layers.painted() {
        let index = layers.layout().index_of(cell).unwrap_or_default() as u32;
        match runs.last_mut() {
            Some((first, count, same)) if *first + *count == index && *same == tiles => *count += 1,
            _ => runs.push((index, 1, tiles)),
        }
    }
    out.word(layers.has_switch_layer.into());
    out.list(&layers.settings, Writer::bytes);
    out.list(runs, |out, (first, count, mut tiles)| {
        out.word(first);
        out.word(count);
        let mut bytes = [0; 16];
        for (byte, field) in bytes.iter_mut().zip(fields(&mut tiles)) {
            *byte = *field;
        }
        for &word in bytes.as_chunks().0 {
            out.word(u32::from_le_bytes(word));
        }
        out.word(i32::from(tiles.speedup_angle) as u32);
    });
}

pub(super) fn read(reader: &mut Reader, layout: &Layout, import: &mut Import) -> Result<Layers> {
    let mut layers = Layers::new(layout.size())?;
    let has_switch_layer = reader.u32()? & 1 != 0;
    layers.settings = costly_list(reader, text, import)?;
    let (columns, mut next) = (u64::from(layout.size()[0]), 0);
    for _ in 0..reader.u32()? {
        let (first, count) = (u64::from(reader.u32()?), u64::from(reader.u32()?));
        if first < next || first + count > layout.cell_count() as u64 {
            fail!("a run of {count} cells from {first} is out of order, or outside the grid");
        }
        next = first + count;
        let mut tiles = Tiles::default();
        for (field, byte) in fields(&mut tiles).into_iter().zip(reader.array::<16>()?) {
            *field = byte;
        }
        tiles.speedup_angle = reader.i32()? as i16;
        for index in first..next {
            let cell = Cell::new((index % columns) as i32, (index / columns) as i32);
            layers.edit(cell, |place| *place = tiles)?;
        }
    }
    layers.has_switch_layer = has_switch_layer;
    Ok(layers)
}
