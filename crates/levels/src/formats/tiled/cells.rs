//! The tiles of a tile layer, in any encoding, whole or in chunks.

use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use tilehit::{Layout, Vec2};

use super::model::{self, Data, Map};
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::formats::shared::bytes::inflate;
use crate::formats::shared::images::from_base64;
use crate::import::Import;
use crate::{ArtTile, Flips, Layer};

/// The top four bits of a global id are flags: three flips, and a rotation for hexagonal maps.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;

fn art_tile(gid: u32) -> ArtTile {
    if gid & ID_BITS == 0 {
        ArtTile::NONE
    } else {
        ArtTile::new(gid & ID_BITS, Flips::from_bits(gid >> 29))
    }
}

fn decompress(stored: Vec<u8>, compression: &str, size: usize) -> Result<Vec<u8>> {
    match compression.to_lowercase().as_str() {
        "" => Ok(stored),
        "zlib" => inflate(ZlibDecoder::new(&stored[..]), size, 0),
        "gzip" => inflate(GzDecoder::new(&stored[..]), size, 0),
        "zstd" => {
            let mut stream = StreamingDecoder::new(&stored[..])
                .or_malformed("the compressed data is damaged")?;
            let bytes = inflate(&mut stream, size, 0)?;
            let checksum = stream.decoder.get_checksum_from_data();
            if checksum.is_some() && checksum != stream.decoder.get_calculated_checksum() {
                fail!("the compressed data is damaged: its checksum doesn't match");
            }
            Ok(bytes)
        }
        _ => fail!("there is no compression {}", quoted(compression)),
    }
}

/// `count` is how many ids the data should have.
pub(super) fn ids_from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let bytes = decompress(from_base64(text)?, compression, 4 * count)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

/// As in Tiled, no data at all, or too few `tile` tags, leaves the rest unpainted.
fn decode(data: &Data, compression: &str, cells: &mut [ArtTile]) -> Result<()> {
    let count = match data {
        Data::Base64(text) if text.trim().is_empty() => 0,
        Data::Ids(gids) | Data::Tags(gids) => {
            for (cell, &gid) in cells.iter_mut().zip(gids) {
                *cell = art_tile(gid);
            }
            gids.len()
        }
        Data::Base64(text) => {
            let gids = ids_from_base64(text, compression, cells.len())?;
            for (cell, &gid) in cells.iter_mut().zip(&gids) {
                *cell = art_tile(gid);
            }
            gids.len()
        }
    };
    if count > cells.len() {
        fail!("its data has more than the {} tiles of its size", cells.len());
    }
    let may_be_short = count == 0 || matches!(data, Data::Tags(_));
    if count < cells.len() && !may_be_short {
        fail!("its data has {count} tiles, and its size needs {}", cells.len());
    }
    Ok(())
}

pub(super) fn tile_layer(
    map: &Map,
    source: &model::Layer,
    offset: Vec2,
    import: &mut Import,
) -> Result<Layer> {
    let tile_size = Vec2::new(map.tilewidth as f32, map.tileheight as f32);
    let offset = offset + Vec2::new(source.x * tile_size.x, source.y * tile_size.y);
    if !map.infinite && source.chunks.is_empty() {
        let size = if source.width == 0 && source.height == 0 {
            [map.width, map.height]
        } else {
            [source.width, source.height]
        };
        let mut layer = import.layer(&source.name, Layout::new(size, tile_size, offset)?, 0)?;
        decode(&source.data, &source.compression, layer.cells_mut())?;
        return Ok(layer);
    }

    // An infinite map's layer is cropped to the rectangle around its painted cells.
    let mut chunks = Vec::new();
    for chunk in &source.chunks {
        let place = format_args!("the chunk at ({}, {})", chunk.x, chunk.y);
        let layout = Layout::new([chunk.width, chunk.height], [1.0; 2], [0.0; 2]).at(place)?;
        import.budgets.cells.spend(layout.cell_count() as u64)?;
        let mut cells = vec![ArtTile::NONE; layout.cell_count()];
        decode(&chunk.data, &source.compression, &mut cells).at(place)?;
        chunks.push(([chunk.x, chunk.y], layout, cells));
    }
    let painted = || {
        chunks.iter().flat_map(|([x, y], layout, cells)| {
            let painted = layout.cells().zip(cells).filter(|(_, tile)| tile.id().is_some());
            painted.map(|(cell, &tile)| {
                ([x.saturating_add(cell.column), y.saturating_add(cell.row)], tile)
            })
        })
    };
    let bound = |pick: fn(i32, i32) -> i32| {
        painted().map(|(cell, _)| cell).reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
    };
    let (first, last) = (bound(i32::min).unwrap_or_default(), bound(i32::max).unwrap_or_default());
    let size = [0, 1].map(|axis| last[axis].abs_diff(first[axis]).saturating_add(1));
    let corner = offset + Vec2::new(first[0] as f32 * tile_size.x, first[1] as f32 * tile_size.y);
    let mut layer = import.layer(&source.name, Layout::new(size, tile_size, corner)?, 0)?;
    layer.is_cropped = true;
    for ([column, row], tile) in painted() {
        layer.set([column - first[0], row - first[1]], tile);
    }
    Ok(layer)
}
