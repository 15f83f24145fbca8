//! Aseprite files: tilemap layers, their tilesets, image layers, and slices as entities.

mod chunks;
mod elements;
mod flatten;
mod hex;
#[cfg(feature = "save-back")]
mod splice;
mod user_data;

pub(super) use chunks::Sprite;
use chunks::{Cel, Content, LayerChunk, LayerKind, TilesetChunk};
use flate2::read::ZlibDecoder;
pub(super) use flatten::flattened;
#[cfg(feature = "save-back")]
pub(super) use splice::{remove_layers, splice};
use tilehit::Layout;

use super::shared::bytes::{Reader, inflate};
use crate::error::{Context, Result, fail};
use crate::escape::quoted;
use crate::import::{Document, Import};
use crate::io::paths::join;
use crate::model::{Abilities, Ability, EntityStorage, LayerId, Uncompared};
use crate::vocabulary::{entity_named, is_collision_name};
use crate::{ArtTile, Entity, Flips, Image, Layer, Tileset};

/// What can be saved into a sprite.
pub(super) fn abilities(sprite: &Sprite) -> Abilities {
    let resize = if sprite.frames > 1 {
        Ability::No("all frames share one canvas; resize it in Aseprite")
    } else if has_cel_off_the_grid(sprite) {
        Ability::No("a tilemap lies off the canvas's grid; resize it in Aseprite")
    } else {
        Ability::Yes
    };
    Abilities { resize, entities: EntityStorage::Boxes, ..Abilities::LAYERS }
}

/// The canvas cuts the cells of such a cel, so it can't be given just any number of them.
fn has_cel_off_the_grid(sprite: &Sprite) -> bool {
    (0..=u16::MAX).zip(&sprite.layers).any(|(index, layer)| {
        let LayerKind::Tilemap { tileset } = layer.kind else { return false };
        let tileset = sprite.tilesets.iter().find(|known| known.id == tileset);
        tileset.zip(sprite.cels.get(&(index, 0))).is_some_and(|(tileset, cel)| {
            (0..2).any(|axis| cel.position[axis] % tileset.tile_size[axis].max(1) as i32 != 0)
        })
    })
}

/// What a layer gets from the groups around it.
#[derive(Clone, Copy)]
struct Look {
    visible: bool,
    opacity: f32,
    is_collision: bool,
    /// One more than the index of the innermost group, or 0 outside all groups.
    group: usize,
}

impl Sprite<'_> {
    /// The names of the levels, which are the frames' numbers. Empty if there is only one frame.
    pub(super) fn frame_names(&self) -> Vec<String> {
        (0..self.frames.into()).filter_map(|frame| self.frame_name(frame)).collect()
    }

    pub(super) fn frame_name(&self, frame: usize) -> Option<String> {
        if self.frames > 1 { Some(frame.to_string()) } else { None }
    }

    pub(super) fn find_frame(&self, name: &str) -> Result<usize> {
        match name.parse() {
            Ok(frame) if frame < usize::from(self.frames) => Ok(frame),
            _ => fail!(
                NotFound,
                "there is no frame {}; the file has {}, counted from 0",
                quoted(name),
                self.frames
            ),
        }
    }

    pub(super) fn document(&self, frame: usize, import: &mut Import) -> Result<Document> {
        if self.tilesets.is_empty() {
            fail!(
                Unsupported,
                "there is no tilemap layer; in Aseprite, choose Layer > Convert To > Tilemap"
            );
        }
        let mut document = self.layers_of_frame(frame as u16, import)?;
        document.entities = self.entities(frame as u16, import)?;
        Ok(document)
    }

    fn layers_of_frame(&self, frame: u16, import: &mut Import) -> Result<Document> {
        let mut document = Document::default();
        for chunk in &self.tilesets {
            let tileset =
                tileset(self, chunk, import).at(format_args!("tileset {}", quoted(&chunk.name)))?;
            document.tilesets.push(tileset);
        }

        let mut groups: Vec<Look> = Vec::new();
        let mut ranked_layers = Vec::new();
        for (index, chunk) in (0..=u16::MAX).zip(&self.layers) {
            groups.truncate(chunk.depth);
            let around = groups.last().copied().unwrap_or(Look {
                visible: true,
                opacity: 1.0,
                is_collision: false,
                group: 0,
            });
            let visible = around.visible && chunk.visible;
            let opacity = around.opacity * chunk.opacity;
            let cel = self.cels.get(&(index, frame));
            let layer = match chunk.kind {
                LayerKind::Group => {
                    let is_collision = around.is_collision || is_collision_name(&chunk.name);
                    let group = usize::from(index) + 1;
                    groups.push(Look { visible, opacity, is_collision, group });
                    continue;
                }
                LayerKind::Tilemap { tileset } => {
                    tilemap(self, chunk, tileset, cel, import).map(Some)
                }
                LayerKind::Image => picture(self, chunk, cel, &mut document.tilesets, import),
            };
            if let Some(layer) = layer.at(format_args!("layer {}", quoted(&chunk.name)))? {
                let opacity = opacity * cel.map_or(1.0, |cel| cel.opacity);
                let id = chunk.uuid.map(|uuid| LayerId::InFile(hex::from_uuid(uuid).into()));
                // A background has to stay at the bottom, so it shares its group with no layer.
                let group = if chunk.is_background { usize::MAX } else { around.group };
                let layer = Layer {
                    visible,
                    opacity,
                    id: Uncompared(id.unwrap_or_default()),
                    group: Uncompared(group),
                    solid_mark: around.is_collision.then_some(true),
                    ..layer
                };
                ranked_layers.push((self.drawing_rank(index, frame), layer));
            }
        }
        ranked_layers.sort_by_key(|(rank, _)| *rank);
        document.layers.extend(ranked_layers.into_iter().map(|(_, layer)| layer));
        Ok(document)
    }

    fn entities(&self, frame: u16, import: &mut Import) -> Result<Vec<Entity>> {
        let mut entities = Vec::new();
        for slice in &self.slices {
            let Some(key) = slice.key_at(frame) else { continue };
            let mut entity = Entity {
                class: slice.user_data.class(),
                properties: slice.user_data.to_properties(),
                ..entity_named(&slice.name, "", key.bounds)
            };
            import.budgets.details.spend(entity.detail_bytes())?;
            if import.options.is_for_editing {
                let element = elements::element_of(slice, frame, entities.len(), &entity);
                entity.origin.0.element = Some(element.into());
            }
            entities.push(entity);
        }
        Ok(entities)
    }
}

/// Inflates exactly `count` bytes.
fn inflate_all(data: &[u8], count: usize) -> Result<Vec<u8>> {
    let bytes = inflate(ZlibDecoder::new(data), count, count as u64)?;
    if bytes.len() < count {
        fail!("its data is cut short: it has {} of {count} bytes", bytes.len());
    }
    Ok(bytes)
}

fn image(sprite: &Sprite, size: [u32; 2], bytes: &[u8], is_opaque: bool) -> Image {
    let mut palette = [[0; 4]; 256];
    for (&index, &color) in &sprite.palette {
        if is_opaque || index != sprite.transparent_index {
            palette[usize::from(index)] = color;
        }
    }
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
        add_tiles(sprite, chunk, &mut tileset, import)?;
        return Ok(tileset);
    };
    let path = join("", sprite.external_files.get(&file).map_or("", String::as_str));
    let external = import.read(&path).and_then(|bytes| {
        let other = Sprite::read(&bytes).at(quoted(&path))?;
        let Some(chunk) = other.tilesets.iter().find(|chunk| chunk.id == id) else {
            fail!(NotFound, "{} has no tileset {id}", quoted(&path))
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
    import.budgets.known_tiles.spend(chunk.count.into())?;
    tileset.tiles.extend(chunk.tiles.iter().cloned());
    let [width, height] = chunk.tile_size;
    let Some(data) = chunk.pixels else { return Ok(()) };
    if !import.wants_images() || width * height == 0 {
        return Ok(());
    }
    import.budgets.pixels.spend(u64::from(width * height) * u64::from(chunk.count))?;
    let bytes = inflate_all(data, (width * height * chunk.count) as usize * sprite.bytes_a_pixel)?;
    let sheet = image(sprite, [width, height * chunk.count], &bytes, false);
    let first_id = if chunk.zero_is_empty { 1 } else { 0 };
    for id in first_id..chunk.count {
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
    let tile = tile_size.map(|side| side.max(1) as i32);
    let position = cel.map_or([0; 2], |cel| cel.position);
    let remainder = [0, 1].map(|axis| position[axis].rem_euclid(tile[axis]));
    let on_canvas = [0, 1].map(|axis| sprite.canvas[axis].div_ceil(tile[axis] as u32) as i32);
    let tiles = CelTiles::read(cel, zero_is_empty, on_canvas, import)?;
    let painted = || tiles.painted([0, 1].map(|axis| position[axis].div_euclid(tile[axis])));

    // A cel that is off the grid can have cells of which only a part is on the canvas.
    let is_partly_on = |cell: [i32; 2]| {
        (0..2).all(|axis| (-remainder[axis].signum()..on_canvas[axis]).contains(&cell[axis]))
    };
    // The layer gets one more column on the left, or row on top, if such a cell is painted there.
    let grown = [0, 1].map(|axis| {
        let needs_more =
            remainder[axis] > 0 && painted().any(|(cell, _)| cell[axis] < 0 && is_partly_on(cell));
        if needs_more { 1 } else { 0 }
    });
    let size = [0, 1].map(|axis| (on_canvas[axis] + grown[axis]) as u32);
    let origin = [0, 1].map(|axis| (remainder[axis] - grown[axis] * tile[axis]) as f32);
    let layout = Layout::new(size, tile_size.map(|side| side as f32), origin)?;
    let mut layer = import.layer(&chunk.name, layout, place)?;

    let mut off_canvas = 0_usize;
    for ([column, row], art) in painted() {
        if layer.set([column + grown[0], row + grown[1]], art).is_none() {
            off_canvas += 1;
        }
    }
    if off_canvas > 0 {
        import.warn(format_args!(
            "layer {} has painted cells off the canvas, which are left out ({off_canvas})",
            quoted(&chunk.name)
        ));
    }
    Ok(layer)
}

/// The tiles of a cel, as they are stored.
#[derive(Default)]
struct CelTiles {
    bytes: Vec<u8>,
    bytes_a_tile: usize,
    columns: i32,
    masks: [u32; 4],
    zero_is_empty: bool,
}

impl CelTiles {
    fn read(
        cel: Option<&Cel>,
        zero_is_empty: bool,
        on_canvas: [i32; 2],
        import: &mut Import,
    ) -> Result<Self> {
        let Some(&Cel {
            content: Content::Tiles { size: [columns, rows], bits, masks, data }, ..
        }) = cel
        else {
            return Ok(Self { bytes_a_tile: 1, ..Self::default() });
        };
        if ![8, 16, 32].contains(&bits) {
            fail!("its cel has {bits} bits a tile");
        }
        let count = u64::from(columns) * u64::from(rows);
        // The layer itself pays for the cells on the canvas.
        let paid = (on_canvas[0] as u64 * on_canvas[1] as u64).min(Layout::MAX_TILES.into());
        import.budgets.cells.spend(count.saturating_sub(paid))?;
        let bytes_a_tile = usize::from(bits / 8);
        let bytes = inflate_all(data, count as usize * bytes_a_tile)?;
        Ok(Self { bytes, bytes_a_tile, columns: columns as i32, masks, zero_is_empty })
    }

    /// The painted cells and their tiles. `first` is the cell of the cel's top-left tile.
    fn painted(&self, first: [i32; 2]) -> impl Iterator<Item = ([i32; 2], ArtTile)> {
        let words = self.bytes.chunks_exact(self.bytes_a_tile);
        let words =
            words.map(|word| word.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        (0..).zip(words).filter_map(move |(index, word): (i32, u32)| {
            let id = word & self.masks[0];
            let [horizontal, vertical, diagonal] =
                [1, 2, 3].map(|flip| word & self.masks[flip] != 0);
            let cell = [first[0] + index % self.columns, first[1] + index / self.columns];
            let is_painted = word != u32::MAX && !(self.zero_is_empty && id == 0);
            is_painted.then(|| (cell, ArtTile::new(id, Flips { horizontal, vertical, diagonal })))
        })
    }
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
    if !import.wants_images() || size.contains(&0) {
        return Ok(None);
    }
    // Collision never depends on a picture, so one that is too large is only left out.
    if let Err(error) = import.budgets.pixels.spend((size[0] * size[1]).into()) {
        import.warn_about_art(format_args!("layer {} is left out: {error}", quoted(&chunk.name)));
        return Ok(None);
    }
    let count = (size[0] * size[1]) as usize * sprite.bytes_a_pixel;
    let bytes = if is_compressed {
        inflate_all(data, count)?
    } else {
        Reader::new(data).take(count)?.to_vec()
    };
    let image = image(sprite, size, &bytes, chunk.is_background);
    import
        .picture(&chunk.name, image, position.map(|pixel| pixel as f32).into(), tilesets)
        .map(Some)
}
