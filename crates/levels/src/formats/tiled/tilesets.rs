//! Tilesets, in the map or in files of their own.

use tilehit::Vec2;

use super::{model, objects, parse, xml};
use crate::collision::own_collision;
use crate::error::{Context, Result};
use crate::formats::images::{self, Sheet};
use crate::import::{Import, join};
use crate::{TileInfo, Tileset, files};

/// Also returns the anchor of its tiles as objects.
pub(super) fn read(source: model::Tileset, import: &mut Import) -> Result<(Tileset, [f32; 2])> {
    let (first_id, path) = (source.firstgid, join("", &source.source));
    if path.is_empty() {
        return convert(source, first_id, "", import);
    }
    let external = import.read(&path).and_then(|bytes| {
        parse(&files::decode_text(&bytes), "tileset", xml::tileset).at(format_args!("{path:?}"))
    });
    match external {
        Ok(external) => convert(external, first_id, &path, import),
        Err(error) => {
            import.warn(format_args!("a tileset is left out: {error}"));
            let missing = Some(error.to_string());
            Ok((
                Tileset { name: path, first_id, missing, ..Tileset::default() },
                objects::anchor(""),
            ))
        }
    }
}

fn convert(
    source: model::Tileset,
    first_id: u32,
    path: &str,
    import: &mut Import,
) -> Result<(Tileset, [f32; 2])> {
    let tile_size = [source.tilewidth, source.tileheight];
    let mut sheet = Sheet {
        tile_size,
        margin: source.margin,
        spacing: source.spacing,
        columns: source.columns,
    };
    let fitting = sheet.fit(0, source.imagewidth) * sheet.fit(1, source.imageheight);
    // A collection of images may have gaps in its ids, and an old sheet no count.
    let listed = source.tiles.0.iter().map(|tile| tile.id.saturating_add(1)).max();
    let count = if source.image.is_empty() {
        source.tilecount.max(listed)
    } else {
        source.tilecount.or((fitting > 0).then_some(fitting))
    };
    let mut tileset = Tileset {
        name: source.name,
        first_id,
        end_id: count.map(|count| first_id.saturating_add(count)),
        offset: Vec2::new(source.tileoffset.x, source.tileoffset.y),
        ..Tileset::default()
    };
    if !tileset.offset.length().is_finite() {
        tileset.offset = Vec2::ZERO;
    }

    let mut old_properties = source.tileproperties;
    for mut tile in source.tiles.0 {
        tile.properties.0.extend(old_properties.remove(&tile.id).unwrap_or_default().0);
        tileset
            .tiles
            .insert(first_id.saturating_add(tile.id), tile_info(tile, tile_size, path, import)?);
    }
    for (id, properties) in old_properties {
        let tile = model::Tile { properties, ..model::Tile::default() };
        tileset
            .tiles
            .insert(first_id.saturating_add(id), tile_info(tile, tile_size, path, import)?);
    }

    if let Some(mut image) = (!source.image.is_empty())
        .then(|| images::load(&join(path, &source.image), import))
        .flatten()
    {
        if let Ok(key) = u32::from_str_radix(source.transparentcolor.trim_start_matches('#'), 16) {
            image
                .pixels
                .iter_mut()
                .filter(|pixel| pixel[..3] == key.to_be_bytes()[1..])
                .for_each(|pixel| pixel[3] = 0);
        }
        if sheet.columns == 0 {
            sheet.columns = sheet.fit(0, image.size[0]);
        }
        sheet.cut(&image, &mut tileset, import)?;
    }
    Ok((tileset, objects::anchor(&source.objectalignment)))
}

fn tile_info(
    tile: model::Tile,
    tile_size: [u32; 2],
    path: &str,
    import: &mut Import,
) -> Result<TileInfo> {
    import.known_tiles.spend(1)?;
    let sizes = [[tile.width, tile.height], [tile.imagewidth, tile.imageheight]];
    let size = sizes.into_iter().find(|size| !size.contains(&0)).unwrap_or(tile_size);
    let shape = tile.objectgroup.and_then(|group| {
        objects::nearest_shape(&group.objects, size.map(|side| side as f32).into())
    });
    let image =
        (!tile.image.is_empty()).then(|| images::load(&join(path, &tile.image), import)).flatten();
    let mut info = TileInfo {
        image: image.map(|image| {
            image.part([tile.x, tile.y].map(u64::from), [tile.width, tile.height]).unwrap_or(image)
        }),
        names: [tile.kind, tile.class].into_iter().filter(|name| !name.is_empty()).collect(),
        properties: tile.properties.0,
        ..TileInfo::default()
    };
    info.collision = own_collision(&info, shape.map(|(shape, _)| shape));
    info.is_approximated = shape.is_some_and(|(shape, is_exact)| {
        !is_exact && info.collision.is_some_and(|tile| tile.shape() == shape)
    });
    Ok(info)
}
