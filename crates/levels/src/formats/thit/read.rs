//! Reads a `.thit` file: the header, the grid, and then each section.

use tilehit::{Cell, Grid, Layout, Outline, Vec2};

use super::*;
use crate::error::{Context, Result, fail};
use crate::formats::shared::bytes::Reader;
use crate::import::Import;
use crate::shapes::Figure;
use crate::{Decal, Entity, Image, Layer, Level, TileInfo, Tileset};

pub(crate) fn read(bytes: &[u8], import: &mut Import) -> Result<Level> {
    let mut file = Reader::new(bytes);
    file.take(4)?;
    let version = file.u32()?;
    if version != VERSION {
        fail!(
            Unsupported,
            "this .thit file has version {version}, and this tilehit reads up to {VERSION}; upgrade it"
        );
    }
    if file.u32()? != crc32fast::hash(file.rest()) {
        fail!("the file is cut short or damaged: its checksum doesn't match");
    }
    let (layout, outside) = (layout(&mut file)?, numbered(&mut file, &OUTSIDES, "outside")?);
    let words = file.quads(layout.cell_count())?;
    if let Some(index) =
        words.iter().position(|&word| unpack_tile(u32::from_le_bytes(word)).is_none())
    {
        fail!("tile {index} has a shape that doesn't exist");
    }
    let mut tiles = words.iter().filter_map(|&word| unpack_tile(u32::from_le_bytes(word)));
    let mut level = Level::new(Grid::from_fn(layout, |_| tiles.next().unwrap_or_default())?);
    level.grid.set_outside(outside);

    while !file.rest().is_empty() {
        let (tag, mut section) = (file.array()?, padded(&mut file)?);
        let read = match &tag {
            ENTITIES => {
                costly_list(&mut section, entity, import).map(|entities| level.entities = entities)
            }
            ENTITY_DETAILS => details::read_entities(&mut section, &mut level.entities, import),
            PROPERTIES => details::read_properties(&mut section, 0, import)
                .map(|read| level.properties = read),
            TILESET => tileset(&mut section, import).map(|tileset| level.tilesets.push(tileset)),
            LAYER => layer(&mut section, words, import).map(|layer| level.layers.push(layer)),
            OUTLINES => outlines(&mut section, &mut level.grid, import),
            TILE_SHAPES => tile_shapes(&mut section, level.tilesets.last_mut(), import),
            TILESET_COLUMNS => section.u32().map(|columns| {
                if let Some(tileset) = level.tilesets.last_mut() {
                    tileset.columns = columns;
                }
            }),
            DDNET if level.ddnet.is_some() => fail!("section DDNT is there twice"),
            DDNET => {
                ddnet::read(&mut section, &layout, import).map(|read| level.ddnet = Some(read))
            }
            ORIGINAL_MAP => {
                level.original_map = Some(section.rest().into());
                Ok(())
            }
            // A later release may add sections that this one can do without.
            _ => Ok(()),
        };
        read.at(format_args!("section {}", tag.escape_ascii()))?;
    }
    // Release 1 kept DDNet's layers only within the map.
    #[cfg(feature = "teeworlds")]
    if level.ddnet.is_none() {
        crate::formats::teeworlds::ddnet::attach_kept(&mut level, import);
    }
    #[cfg(feature = "save-back")]
    crate::formats::teeworlds::art::attach(&mut level, import);
    Ok(level)
}

/// A length, that many bytes, and padding up to a whole word.
fn padded<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>> {
    let length = reader.u32()? as usize;
    let part = reader.part(length)?;
    reader.take(length.next_multiple_of(4) - length)?;
    Ok(part)
}

pub(super) fn text(reader: &mut Reader) -> Result<String> {
    Ok(String::from_utf8_lossy(padded(reader)?.rest()).into_owned())
}

fn finite(reader: &mut Reader) -> Result<f32> {
    let number = reader.f32()?;
    if !number.is_finite() {
        fail!("{number} is not a valid position, scale or opacity");
    }
    Ok(number)
}

pub(super) fn vector(reader: &mut Reader) -> Result<Vec2> {
    Ok(Vec2::new(finite(reader)?, finite(reader)?))
}

pub(super) fn list<T>(
    reader: &mut Reader,
    mut each: impl FnMut(&mut Reader) -> Result<T>,
) -> Result<Vec<T>> {
    (0..reader.u32()?).map(|_| each(reader)).collect()
}

/// A list whose items take far more room in memory than in the file.
pub(super) fn costly_list<T>(
    reader: &mut Reader,
    each: impl FnMut(&mut Reader) -> Result<T>,
    import: &mut Import,
) -> Result<Vec<T>> {
    import.budgets.details.spend(u64::from(reader.clone().u32()?) * DETAIL_BYTES)?;
    list(reader, each)
}

fn numbered<T: Copy>(reader: &mut Reader, values: &[T], what: &str) -> Result<T> {
    let number = reader.u32()?;
    let Some(&value) = values.get(number as usize) else { fail!("there is no {what} {number}") };
    Ok(value)
}

fn layout(reader: &mut Reader) -> Result<Layout> {
    Ok(Layout::new([reader.u32()?, reader.u32()?], vector(reader)?, vector(reader)?)?)
}

fn entity(reader: &mut Reader) -> Result<Entity> {
    let kind = numbered(reader, &entity_kinds(), "kind of entity")?;
    let position = vector(reader)?;
    Ok(Entity { name: text(reader)?, ..Entity::new(kind, position) })
}

fn tileset(reader: &mut Reader, import: &mut Import) -> Result<Tileset> {
    Ok(Tileset {
        tile_size: None,
        name: text(reader)?,
        missing: Some(text(reader)?).filter(|why| !why.is_empty()),
        first_id: reader.u32()?,
        end_id: Some(reader.u32()?).filter(|end| *end != u32::MAX),
        offset: vector(reader)?,
        tiles: list(reader, |reader| Ok((reader.u32()?, tile_info(reader, import)?)))?
            .into_iter()
            .collect(),
        columns: 0,
    })
}

fn tile_info(reader: &mut Reader, import: &mut Import) -> Result<TileInfo> {
    import.budgets.known_tiles.spend(1)?;
    let (flags, collision) = (reader.u32()?, unpack_tile(reader.u32()?));
    let names = costly_list(reader, text, import)?;
    let properties = costly_list(reader, |reader| Ok((text(reader)?, text(reader)?)), import)?;
    let size = [reader.u32()?, reader.u32()?];
    let pixels = reader.quads((size[0] as usize).saturating_mul(size[1] as usize))?;
    let has_image = !pixels.is_empty() && import.wants_images();
    Ok(TileInfo {
        image: if has_image { Some(Image { size, pixels: pixels.into() }) } else { None },
        names,
        properties,
        collision: if flags & TILE_HAS_COLLISION != 0 { collision } else { None },
        is_assigned: flags & TILE_IS_ASSIGNED != 0,
        is_traced: Default::default(),
        ..TileInfo::default()
    })
}

fn layer(reader: &mut Reader, words: &[[u8; 4]], import: &mut Import) -> Result<Layer> {
    let (name, role, flags) = (text(reader)?, numbered(reader, &ROLES, "role")?, reader.u32()?);
    let (opacity, layout, scale) = (finite(reader)?, layout(reader)?, vector(reader)?);
    let solid_mark = if flags & LAYER_MARKED_SOLID != 0 {
        Some(true)
    } else if flags & LAYER_MARKED_NOT_SOLID != 0 {
        Some(false)
    } else {
        None
    };
    let mut layer = Layer {
        id: Default::default(),
        group: Default::default(),
        role,
        opacity,
        scale,
        visible: flags & LAYER_VISIBLE != 0,
        is_cropped: flags & LAYER_CROPPED != 0,
        draws_backwards: LAYER_DRAWS_BACKWARDS.map(|bit| flags & bit != 0),
        solid_mark,
        has_parallax: flags & LAYER_HAS_PARALLAX != 0,
        tilesets: reader.u32()? as usize..reader.u32()? as usize,
        ..import.layer(&name, layout, 0)?
    };
    if flags & LAYER_IN_WORDS != 0 {
        // One layer of art can share the words of the grid.
        for (cell, &word) in layer.cells_mut().iter_mut().zip(words) {
            *cell = unpack_art(u32::from_le_bytes(word));
        }
    } else {
        let own_words = reader.quads(layout.cell_count())?;
        for (cell, &word) in layer.cells_mut().iter_mut().zip(own_words) {
            *cell = ArtTile(u32::from_le_bytes(word));
        }
    }
    layer.decals = list(reader, |reader| {
        let cell = Cell::new(reader.i32()?, reader.i32()?);
        Ok(Decal {
            cell,
            tile: ArtTile(reader.u32()?),
            opacity: finite(reader)?,
            offset: vector(reader)?,
        })
    })?;
    layer.decals.sort_by_key(|decal| (decal.cell.row, decal.cell.column));
    Ok(layer)
}

fn tile(reader: &mut Reader) -> Result<Tile> {
    let Some(tile) = unpack_tile(reader.u32()?) else {
        fail!("a tile has a shape that doesn't exist")
    };
    Ok(tile)
}

/// Reads one outline. If rounding has made a polygon invalid, this returns its border as lines.
fn outline(reader: &mut Reader, import: &mut Import) -> Result<Vec<Outline>> {
    let flags = reader.u32()?;
    let kind = tile(reader)?;
    let home = if flags & OUTLINE_ON_TILE != 0 {
        Some((Cell::new(reader.i32()?, reader.i32()?), tile(reader)?))
    } else {
        None
    };
    if reader.clone().u32()? as usize > Outline::MAX_CORNERS {
        fail!(TooLarge, "an outline has more corners than the limit of {}", Outline::MAX_CORNERS);
    }
    let corners = list(reader, |reader| Ok(vector(reader)?.to_array().map(f64::from)))?;
    let figure = Figure { corners, is_closed: flags & OUTLINE_HAS_INSIDE != 0 };
    let outlines = figure.to_outlines(|fault| import.warn(format_args!("an outline {fault}")));
    let finished = |outline: Outline| match home {
        Some((cell, stand_in)) => outline.with_kind(kind).on_tile(cell, stand_in),
        None => outline.with_kind(kind),
    };
    Ok(outlines.into_iter().map(finished).collect())
}

/// Takes the stand-ins out of the tiles, and adds the outlines, which bring them back.
fn outlines(reader: &mut Reader, grid: &mut Grid, import: &mut Import) -> Result<()> {
    if grid.outlines().next().is_some() {
        fail!("it is there twice");
    }
    for _ in 0..reader.u32()? {
        let first = Cell::new(reader.i32()?, reader.i32()?);
        let columns = reader.u32()?;
        import.budgets.stand_ins.spend(columns.into())?;
        grid.fill(first, [columns, 1], tile(reader)?)?;
    }
    for _ in 0..reader.u32()? {
        for outline in outline(reader, import)? {
            import.budgets.spend_on_placing(&outline, grid.layout())?;
            grid.add_outline(outline)?;
        }
    }
    Ok(())
}

fn tile_shapes(
    reader: &mut Reader,
    mut tileset: Option<&mut Tileset>,
    import: &mut Import,
) -> Result<()> {
    for _ in 0..reader.u32()? {
        let id = reader.u32()?;
        let Some(info) = tileset.as_mut().and_then(|tileset| tileset.tiles.get_mut(&id)) else {
            fail!("the tileset before it has no tile {id}");
        };
        info.size = Some(vector(reader)?).filter(|size| *size != Vec2::ZERO);
        for _ in 0..reader.u32()? {
            for outline in outline(reader, import)? {
                import.budgets.spend_on_outline(&outline)?;
                info.outlines.push(outline);
            }
        }
    }
    Ok(())
}
