//! Tilesets, in the map or in files of their own.

use std::collections::BTreeMap;

use tilehit::Vec2;

use super::{model, objects, syntax, xml};
use crate::error::Result;
use crate::formats::shared::images::{self, Sheet};
use crate::import::Import;
use crate::io::paths::join;
use crate::vocabulary::own_collision;
use crate::{TileInfo, Tileset};

/// Also returns the anchor of its tiles as objects.
pub(super) fn read(source: model::Tileset, import: &mut Import) -> Result<(Tileset, [f32; 2])> {
    let (first_id, path) = (source.firstgid, join("", &source.source));
    if path.is_empty() {
        return convert(source, first_id, "", import);
    }
    match syntax::parse_file(&path, "tileset", xml::tileset, import) {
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

    let mut old_properties: BTreeMap<_, _> = source.tileproperties.into_iter().collect();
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

    if let Some(mut image) = images::load(path, &source.image, import) {
        let key = u32::from_str_radix(source.transparentcolor.trim_start_matches('#'), 16);
        if let Ok([_, key @ ..]) = key.map(u32::to_be_bytes) {
            let keyed = images::without_color(&image, key, import);
            image = images::or_warn(keyed, import).unwrap_or(image);
        }
        if sheet.columns == 0 {
            sheet.columns = sheet.fit(0, image.size[0]);
        }
        let cut = sheet.cut(&image, &mut tileset, import);
        images::or_warn(cut, import);
    }
    Ok((tileset, objects::anchor(&source.objectalignment)))
}

fn tile_info(
    tile: model::Tile,
    tile_size: [u32; 2],
    path: &str,
    import: &mut Import,
) -> Result<TileInfo> {
    import.budgets.known_tiles.spend(1)?;
    let sizes = [[tile.width, tile.height], [tile.imagewidth, tile.imageheight]];
    let size = sizes.into_iter().find(|size| !size.contains(&0)).unwrap_or(tile_size);
    let shape = tile.objectgroup.and_then(|group| {
        objects::nearest_shape(&group.objects, size.map(|side| side as f32).into())
    });
    let image = images::load(path, &tile.image, import).and_then(|image| {
        let part = images::part_or_all(image, [tile.x, tile.y], [tile.width, tile.height], import);
        images::or_warn(part, import)
    });
    let mut info = TileInfo {
        image,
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
