//! Writing a layer's tiles in the encoding that it has.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use tilehit::{Cell, Vec2};

use super::Placed;
use super::part::{List, Part};
use crate::error::{Context, Result, fail};
use crate::formats::shared::splices::Splices;
use crate::formats::tiled::cells::ids_from_base64;
use crate::model::shifted;
use crate::{ArtTile, Layer};

/// The side of the chunks that Tiled writes, unless a map has chosen another size.
const CHUNK: i32 = 16;

/// The bit of a stored id that turns a hexagon by 120 degrees. It does nothing in the maps that we read.
const HEXAGONAL_TURN: u32 = 1 << 28;

/// A tile as Tiled stores it: the id, with the flips in the top three bits.
fn global_id(tile: ArtTile) -> u32 {
    tile.id().map_or(0, |id| id | tile.flips().bits() << 29)
}

pub(super) fn splice(
    placed: &Placed,
    old: Option<&Layer>,
    new: &Layer,
    splices: &mut Splices,
) -> Result<()> {
    if old.is_some_and(|old| old.layout == new.layout && old.cells == new.cells) {
        return Ok(());
    }
    let layer = &placed.part;
    let Some(data) = layer.child("data") else {
        fail!(Unsupported, "a layer has no data; open and save the map in Tiled first");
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
    let encoding = Encoding::of(&data);
    if is_resized {
        encoding.replace_all(&data, &ids, columns as usize, splices)
    } else {
        encoding.update(&data, &ids, columns as usize, splices)
    }
}

/// The cells of one chunk of an infinite map, in the map's coordinates.
#[derive(Clone, Copy)]
struct Chunk {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl Chunk {
    fn of(part: &Part) -> Self {
        let number = |key| part.number(key) as i32;
        Self { x: number("x"), y: number("y"), width: number("width"), height: number("height") }
    }

    /// The chunk's cells row by row, in the coordinates of `layer`.
    fn cells_in(self, layer: &Layer, placed: &Placed) -> impl Iterator<Item = Cell> + use<> {
        let first = shifted(Cell::new(self.x, self.y), map_to_layer(layer, placed));
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| shifted(first, [column, row])))
    }

    fn ids_in(self, layer: &Layer, placed: &Placed) -> Vec<u32> {
        self.cells_in(layer, placed).map(|cell| global_id(layer.tile(cell))).collect()
    }
}

/// What to add to a cell of an infinite map to get the same cell of `layer`, which the reader has
/// cropped to its painted cells.
fn map_to_layer(layer: &Layer, placed: &Placed) -> [i32; 2] {
    let tile_size = layer.layout.tile_size();
    let corner = placed.offset - layer.layout.origin();
    let columns = corner.x / tile_size.x + placed.part.number("x") as f32;
    let rows = corner.y / tile_size.y + placed.part.number("y") as f32;
    [columns.round() as i32, rows.round() as i32]
}

/// Updates the chunks of an infinite map's layer, and adds chunks for tiles outside all of them.
fn splice_chunks(
    placed: &Placed,
    data: &Part,
    old: Option<&Layer>,
    new: &Layer,
    splices: &mut Splices,
) -> Result<()> {
    let encoding = Encoding::of(data);
    let mut uncovered = new.clone();
    let mut chunks = Vec::new();
    for part in data.items(List::Chunks) {
        let chunk = Chunk::of(&part);
        chunks.push(chunk);
        let ids = chunk.ids_in(new, placed);
        if old.is_none_or(|old| chunk.ids_in(old, placed) != ids) {
            encoding.update(&part, &ids, chunk.width as usize, splices)?;
        }
        for cell in chunk.cells_in(new, placed) {
            uncovered.set(cell, ArtTile::NONE);
        }
    }

    let [width, height] = chunks.first().map_or([CHUNK; 2], |chunk| [chunk.width, chunk.height]);
    // The row comes first, so that the new chunks are written row by row.
    let mut corners = BTreeSet::new();
    let layer_to_map = map_to_layer(new, placed).map(|cells| -cells);
    for (cell, _) in uncovered.painted() {
        let Cell { column, row } = shifted(cell, layer_to_map);
        corners.insert((row.div_euclid(height) * height, column.div_euclid(width) * width));
    }
    let mut added = Vec::new();
    for (y, x) in corners {
        let chunk = Chunk { x, y, width, height };
        chunks.push(chunk);
        let ids = encoding.text(&chunk.ids_in(new, placed), width as usize)?;
        let attributes =
            [("x", x.into()), ("y", y.into()), ("width", width.into()), ("height", height.into())];
        let inside = if data.is_xml() { ids.trim().to_owned() } else { format!("\"data\":{ids}") };
        added.push(data.new_part("chunk", &attributes, &inside));
    }
    data.add_items(List::Chunks, &added, splices);
    if !data.is_xml() && (!added.is_empty() || old.is_none()) {
        set_bounds(&placed.part, &chunks, splices);
    }
    Ok(())
}

/// A layer of an infinite JSON map says which cells its chunks cover. Loaders size it by that.
fn set_bounds(layer: &Part, chunks: &[Chunk], splices: &mut Splices) {
    let left = chunks.iter().map(|chunk| chunk.x).min().unwrap_or(0);
    let top = chunks.iter().map(|chunk| chunk.y).min().unwrap_or(0);
    let right = chunks.iter().map(|chunk| chunk.x.saturating_add(chunk.width)).max().unwrap_or(0);
    let bottom = chunks.iter().map(|chunk| chunk.y.saturating_add(chunk.height)).max().unwrap_or(0);
    layer.set("startx", left, splices);
    layer.set("starty", top, splices);
    layer.set("width", right.abs_diff(left), splices);
    layer.set("height", bottom.abs_diff(top), splices);
}

/// Where the ids are in a layer's data or in a chunk. `None` if it has no place for them yet.
fn span_of_ids(holder: &Part, splices: &Splices) -> Option<Range<usize>> {
    match holder {
        Part::Xml(_) => holder.inside(splices),
        Part::Json(object) => object.raw("data").map(|text| splices.span_of(text)),
    }
}

/// How a layer stores its ids.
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

    /// Writes ids into a layer's data or a chunk whose size hasn't changed. If they are stored as a
    /// list of numbers, only the numbers that differ are replaced.
    fn update(
        &self,
        holder: &Part,
        ids: &[u32],
        columns: usize,
        splices: &mut Splices,
    ) -> Result<()> {
        let mut ids = ids.to_vec();
        let stored_ids = self.stored_ids(holder, ids.len(), splices);
        for (id, stored) in ids.iter_mut().zip(stored_ids) {
            if stored == *id | HEXAGONAL_TURN {
                *id = stored;
            }
        }
        let ids = &ids[..];
        let is_list = if self.is_xml { self.name == "csv" } else { self.name != "base64" };
        if is_list
            && let Some(span) = span_of_ids(holder, splices)
            && splices.replace_numbers(span, ids)
        {
            return Ok(());
        }
        self.replace_all(holder, ids, columns, splices)
    }

    /// The ids as a layer's data or a chunk has them. They have been read before, so they are sound.
    fn stored_ids(&self, holder: &Part, count: usize, splices: &Splices) -> Vec<u32> {
        let Some(span) = span_of_ids(holder, splices) else { return Vec::new() };
        let text = &splices.text[span];
        if self.name == "base64" {
            let text = if self.is_xml { text.to_owned() } else { holder.text("data") };
            return ids_from_base64(&text, &self.compression, count).unwrap_or_default();
        }
        let separator = if self.is_xml && self.name != "csv" { '>' } else { ',' };
        let number = |item: &str| item.trim_matches(|it: char| !it.is_ascii_digit()).parse();
        text.split(separator).map(|item| number(item).unwrap_or(0)).collect()
    }

    /// Writes all the ids of a layer's data or a chunk anew.
    fn replace_all(
        &self,
        holder: &Part,
        ids: &[u32],
        columns: usize,
        splices: &mut Splices,
    ) -> Result<()> {
        let text = self.text(ids, columns)?;
        match (holder, span_of_ids(holder, splices)) {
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
