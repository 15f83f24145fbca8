//! Aseprite files: tilemap layers, their tilesets, image layers, and slices as entities.

mod chunks;
mod user_data;

use chunks::{Cel, Content, LayerChunk, LayerKind, Sprite, TilesetChunk};
use flate2::read::ZlibDecoder;
use tilehit::Layout;

use super::bytes::inflate;
use crate::error::{Context, Result, fail};
use crate::import::{Document, Import, join};
use crate::{ArtTile, Entity, Flips, Image, Layer, Tileset};

pub(super) fn read(bytes: &[u8], import: &mut Import) -> Result<Document> {
    let sprite = Sprite::read(bytes)?;
    let asked = import.options.level.as_deref().unwrap_or("0");
    let Some(frame) = asked.parse().ok().filter(|frame| *frame < sprite.frames) else {
        fail!("there is no frame {asked:?}; the file has {}, counted from 0", sprite.frames);
    };
    let mut document = Document::default();
    for chunk in &sprite.tilesets {
        document
            .tilesets
            .push(tileset(&sprite, chunk, import).at(format_args!("tileset {:?}", chunk.name))?);
    }

    // The visibility and opacity of each group around the current layer.
    let mut groups: Vec<(bool, f32)> = Vec::new();
    for (index, chunk) in (0..=u16::MAX).zip(&sprite.layers) {
        groups.truncate(chunk.depth);
        let (around_visible, around_opacity) = groups.last().copied().unwrap_or((true, 1.0));
        let (visible, opacity) = (around_visible && chunk.visible, around_opacity * chunk.opacity);
        let cel = sprite.cels.get(&(index, frame)).and_then(|cel| match cel.content {
            Content::Linked { frame } => sprite.cels.get(&(index, frame)),
            _ => Some(cel),
        });
        let layer = match chunk.kind {
            LayerKind::Group => {
                groups.push((visible, opacity));
                continue;
            }
            LayerKind::Tilemap { tileset } => {
                tilemap(&sprite, chunk, tileset, cel, import).map(Some)
            }
            LayerKind::Image => picture(&sprite, chunk, cel, &mut document.tilesets, import),
        };
        let opacity = opacity * cel.map_or(1.0, |cel| cel.opacity);
        document.layers.extend(
            layer.at(format_args!("layer {:?}", chunk.name))?.map(|layer| Layer {
                visible,
                opacity,
                ..layer
            }),
        );
    }
    if sprite.tilesets.is_empty() {
        fail!("there is no tilemap layer; in Aseprite, choose Layer > Convert To > Tilemap");
    }
    document.entities = sprite
        .slices
        .iter()
        .map(|(name, bounds)| Entity::from_object(name, "", bounds.center))
        .collect();
    document.levels =
        (0..sprite.frames).filter(|_| sprite.frames > 1).map(|frame| frame.to_string()).collect();
    Ok(document)
}

/// Exactly `count` bytes.
fn inflate_all(data: &[u8], count: usize) -> Result<Vec<u8>> {
    let bytes = inflate(ZlibDecoder::new(data), count)?;
    if bytes.len() < count {
        fail!("its data is cut short: it has {} of {count} bytes", bytes.len());
    }
    Ok(bytes)
}

fn image(sprite: &Sprite, size: [u32; 2], bytes: &[u8], is_opaque: bool) -> Image {
    let mut palette = [[0; 4]; 256];
    let shows = |index: &u8| is_opaque || *index != sprite.transparent_index;
    sprite
        .palette
        .iter()
        .filter(|(index, _)| shows(index))
        .for_each(|(&index, &color)| palette[usize::from(index)] = color);
    let pixels = bytes.chunks_exact(sprite.bytes_a_pixel).map(|pixel| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => palette[usize::from(pixel[0])],
    });
    Image { size, pixels: pixels.collect() }
}

fn tileset(sprite: &Sprite, chunk: &TilesetChunk, import: &mut Import) -> Result<Tileset> {
    let mut tileset =
        Tileset { name: chunk.name.clone(), end_id: Some(chunk.count), ..Tileset::default() };
    let (None, Some((file, id))) = (chunk.pixels, chunk.external) else {
        return add_tiles(sprite, chunk, &mut tileset, import).map(|()| tileset);
    };
    let path = join("", sprite.external_files.get(&file).map_or("", String::as_str));
    let external = import.read(&path).and_then(|bytes| {
        let other = Sprite::read(&bytes).at(format_args!("{path:?}"))?;
        let Some(chunk) = other.tilesets.iter().find(|chunk| chunk.id == id) else {
            fail!("{path:?} has no tileset {id}")
        };
        add_tiles(&other, chunk, &mut tileset, import)
    });
    if let Err(error) = external {
        import.warn(format_args!("a tileset is left out: {error}"));
        tileset.missing = Some(error.to_string());
    }
    tileset.tiles.extend(chunk.tiles.iter().cloned());
    Ok(tileset)
}

fn add_tiles(
    sprite: &Sprite,
    chunk: &TilesetChunk,
    tileset: &mut Tileset,
    import: &mut Import,
) -> Result<()> {
    import.known_tiles.spend(chunk.count.into())?;
    tileset.tiles.extend(chunk.tiles.iter().cloned());
    let [width, height] = chunk.tile_size;
    let Some(data) = chunk.pixels.filter(|_| !import.options.skip_images && width * height > 0)
    else {
        return Ok(());
    };
    import.pixels.spend(u64::from(width * height) * u64::from(chunk.count))?;
    let bytes = inflate_all(data, (width * height * chunk.count) as usize * sprite.bytes_a_pixel)?;
    let sheet = image(sprite, [width, height * chunk.count], &bytes, false);
    for id in u32::from(chunk.zero_is_empty)..chunk.count {
        tileset.tiles.entry(id).or_default().image =
            sheet.part([0, (id * height).into()], chunk.tile_size);
    }
    Ok(())
}

fn tilemap(
    sprite: &Sprite,
    chunk: &LayerChunk,
    tileset: u32,
    cel: Option<&Cel>,
    import: &mut Import,
) -> Result<Layer> {
    let Some(place) = sprite.tilesets.iter().position(|known| known.id == tileset) else {
        fail!("its tileset {tileset} is not in the file");
    };
    let TilesetChunk { tile_size, zero_is_empty, .. } = sprite.tilesets[place];
    let (tile, position) =
        (tile_size.map(|side| side.max(1) as i32), cel.map_or([0; 2], |cel| cel.position));
    let size = [0, 1].map(|axis| sprite.canvas[axis].div_ceil(tile[axis] as u32));
    let origin = [0, 1].map(|axis| position[axis].rem_euclid(tile[axis]) as f32);
    let mut layer = import.layer(
        &chunk.name,
        Layout::new(size, tile_size.map(|side| side as f32), origin)?,
        place,
    )?;
    let Some(&Cel { content: Content::Tiles { size: [columns, rows], bits, masks, data }, .. }) =
        cel
    else {
        return Ok(layer);
    };
    if ![8, 16, 32].contains(&bits) {
        fail!("its cel has {bits} bits a tile");
    }

    let (count, bytes_a_tile) = (columns as usize * rows as usize, usize::from(bits / 8));
    import.cells.spend(count.saturating_sub(layer.cells.len()) as u64)?;
    let bytes = inflate_all(data, count * bytes_a_tile)?;
    let words = bytes
        .chunks_exact(bytes_a_tile)
        .map(|word| word.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
    let [left, top] = [0, 1].map(|axis| position[axis].div_euclid(tile[axis]));
    let cells = (0..rows as i32)
        .flat_map(|row| (0..columns as i32).map(move |column| [left + column, top + row]));
    let mut off_canvas = 0;
    for (cell, word) in cells
        .zip(words)
        .filter(|&(_, word)| word != u32::MAX && !(zero_is_empty && word & masks[0] == 0))
    {
        let [horizontal, vertical, diagonal] = [1, 2, 3].map(|flip| word & masks[flip] != 0);
        let tile = ArtTile::new(word & masks[0], Flips { horizontal, vertical, diagonal });
        off_canvas += usize::from(layer.set(cell, tile).is_none());
    }
    if off_canvas > 0 {
        import.warn(format_args!(
            "layer {:?} has painted cells off the canvas, which are left out ({off_canvas})",
            chunk.name
        ));
    }
    Ok(layer)
}

fn picture(
    sprite: &Sprite,
    chunk: &LayerChunk,
    cel: Option<&Cel>,
    tilesets: &mut Vec<Tileset>,
    import: &mut Import,
) -> Result<Option<Layer>> {
    let Some(&Cel { position, content: Content::Image { size, data, is_compressed }, .. }) = cel
    else {
        return Ok(None);
    };
    if import.options.skip_images || size.contains(&0) {
        return Ok(None);
    }
    // Collision never depends on a picture, so one that is too large is only left out.
    if let Err(error) = import.pixels.spend((size[0] * size[1]).into()) {
        import.warn(format_args!("layer {:?} is left out: {error}", chunk.name));
        return Ok(None);
    }
    let count = (size[0] * size[1]) as usize * sprite.bytes_a_pixel;
    let bytes = if is_compressed {
        inflate_all(data, count)?
    } else {
        super::bytes::Reader::new(data).take(count)?.to_vec()
    };
    let image = image(sprite, size, &bytes, chunk.is_background);
    import
        .picture(&chunk.name, image, position.map(|pixel| pixel as f32).into(), tilesets)
        .map(Some)
}
