//! Writing a layer's tiles in the encoding that it has.

use std::collections::BTreeSet;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tilehit::{Cell, Vec2};

use super::Placed;
use super::part::{List, Part};
use crate::error::{Context, Result};
use crate::formats::shared::splices::Splices;
use crate::model::shifted;
use crate::{ArtTile, Layer};

/// The side of the chunks that Tiled writes.
const CHUNK: i32 = 16;

fn global_id(tile: ArtTile) -> u32 {
    tile.id().map_or(0, |id| id | tile.flips().bits() << 29)
}

pub(super) fn splice(
    placed: &Placed,
    old: Option<&Layer>,
    new: &Layer,
    splices: &mut Splices,
) -> Result<()> {
    if old.is_some_and(|old| (&old.layout, &old.cells) == (&new.layout, &new.cells)) {
        return Ok(());
    }
    let layer = &placed.part;
    let Some(data) = layer.child("data") else {
        crate::error::fail!(
            Unsupported,
            "a layer has no data; open and save the map in Tiled first"
        );
    };
    if new.is_cropped {
        return splice_chunks(placed, &data, old, new, splices);
    }
    let moved = old.map_or(Vec2::ZERO, |old| new.layout.origin() - old.layout.origin());
    layer.add_to("offsetx", moved.x, splices);
    layer.add_to("offsety", moved.y, splices);
    let [columns, rows] = new.layout.size();
    let is_resized = old.is_none_or(|old| old.layout.size() != [columns, rows]);
    if is_resized {
        layer.set("width", columns, splices);
        layer.set("height", rows, splices);
    }
    let ids: Vec<_> = new.cells.iter().map(|&tile| global_id(tile)).collect();
    Encoding::of(&data).put(&data, &ids, columns as usize, is_resized, splices)
}

fn splice_chunks(
    placed: &Placed,
    data: &Part,
    old: Option<&Layer>,
    new: &Layer,
    splices: &mut Splices,
) -> Result<()> {
    // From a cell of the map to a layer's own.
    let start_in = |layer: &Layer| {
        let tile = layer.layout.tile_size().to_array();
        let corner = (placed.offset - layer.layout.origin()).to_array();
        [0, 1].map(|axis| {
            (corner[axis] / tile[axis] + placed.part.number(["x", "y"][axis]) as f32).round() as i32
        })
    };
    let ids_in = |layer: &Layer, [x, y, columns, rows]: [i32; 4]| -> Vec<u32> {
        let first = shifted(Cell::new(x, y), start_in(layer));
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        cells.map(|cell| global_id(layer.tile(shifted(first, cell)))).collect()
    };

    let encoding = Encoding::of(data);
    let mut uncovered = new.clone();
    for chunk in data.items(List::Chunks) {
        let area @ [x, y, columns, rows] =
            ["x", "y", "width", "height"].map(|key| chunk.number(key) as i32);
        let ids = ids_in(new, area);
        if old.is_none_or(|old| ids_in(old, area) != ids) {
            encoding.put(&chunk, &ids, columns as usize, false, splices)?;
        }
        let first = shifted(Cell::new(x, y), start_in(new));
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row])) {
            uncovered.set(shifted(first, cell), ArtTile::NONE);
        }
    }

    let to_map = start_in(new).map(|index| -index);
    let corner = |cell: Cell| [cell.row, cell.column].map(|index| index.div_euclid(CHUNK) * CHUNK);
    let corners: BTreeSet<_> =
        uncovered.painted().map(|(cell, _)| corner(shifted(cell, to_map))).collect();
    let new_chunk = |[y, x]: [i32; 2]| {
        let ids = encoding.text(&ids_in(new, [x, y, CHUNK, CHUNK]), CHUNK as usize)?;
        let attributes = [("x", x), ("y", y), ("width", CHUNK), ("height", CHUNK)]
            .map(|(key, it)| (key, it.into()));
        let inside = if data.is_xml() { ids.trim().to_owned() } else { format!("\"data\":{ids}") };
        Ok(data.new_part("chunk", &attributes, &inside))
    };
    let added = corners.into_iter().map(new_chunk).collect::<Result<Vec<_>>>()?;
    data.relist(List::Chunks, |_| false, &added, splices);
    Ok(())
}

struct Encoding {
    is_xml: bool,
    name: String,
    compression: String,
}

impl Encoding {
    fn of(data: &Part) -> Self {
        let [name, compression] =
            ["encoding", "compression"].map(|key| data.text(key).to_lowercase());
        Self { is_xml: data.is_xml(), name, compression }
    }

    /// Puts ids into a layer's data or a chunk. In a list of the same shape, only the changed ones.
    fn put(
        &self,
        holder: &Part,
        ids: &[u32],
        columns: usize,
        is_resized: bool,
        splices: &mut Splices,
    ) -> Result<()> {
        let old = match holder {
            Part::Xml(_) => holder.inside(splices),
            Part::Json(object) => object.raw("data").map(|text| splices.span_of(text)),
        };
        let is_list = self.name != "base64" && (self.name == "csv" || !self.is_xml);
        if is_list && !is_resized && old.clone().is_some_and(|span| splices.renumber(span, ids)) {
            return Ok(());
        }
        let text = self.text(ids, columns)?;
        match (holder, old) {
            (_, Some(span)) => splices.replace(span, text),
            (Part::Json(object), None) => object.set("data", text, splices),
            (Part::Xml(_), None) => holder.append(text.trim(), splices),
        }
        Ok(())
    }

    fn text(&self, ids: &[u32], columns: usize) -> Result<String> {
        let rows = || {
            let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            ids.chunks(columns).map(row).collect::<Vec<_>>().join(",\n")
        };
        let tag = |id: &u32| {
            if *id == 0 { "\n   <tile/>".to_owned() } else { format!("\n   <tile gid=\"{id}\"/>") }
        };
        Ok(match (self.is_xml, self.name.as_str()) {
            (true, "base64") => format!("\n   {}\n  ", self.base64(ids)?),
            (true, "csv") => format!("\n{}\n", rows()),
            (true, _) => ids.iter().map(tag).collect::<String>() + "\n  ",
            (false, "base64") => format!("\"{}\"", self.base64(ids)?),
            (false, _) => format!("[{}]", rows()),
        })
    }

    fn base64(&self, ids: &[u32]) -> Result<String> {
        let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
        let stored = match self.compression.as_str() {
            "zlib" => {
                let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
                encoder.write_all(&bytes).and_then(|()| encoder.finish())
            }
            "gzip" => {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
                encoder.write_all(&bytes).and_then(|()| encoder.finish())
            }
            "zstd" => Ok(compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
            _ => Ok(bytes),
        };
        Ok(STANDARD.encode(stored.at("compressing")?))
    }
}
