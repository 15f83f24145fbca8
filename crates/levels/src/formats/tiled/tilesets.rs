//! Tilesets, in the map or in files of their own.

use std::collections::BTreeMap;

use tilehit::{Outline, Shape, Tile, Vec2};

use super::objects::{self, Templates};
use super::properties::Properties;
use super::render_size::{self, Fill};
use super::{classes, model, syntax, xml};
use crate::error::Result;
use crate::escape::quoted;
use crate::formats::shared::images::{self, Sheet};
use crate::import::Import;
use crate::io::paths::join;
use crate::model::{Frame, stand_in};
use crate::shapes::Figure;
use crate::vocabulary::{Claim, Subject};
use crate::{TileInfo, Tileset};

/// What it takes to place a tileset's tiles as objects.
#[derive(Clone)]
pub(super) struct Placing {
    /// The path of the tileset's file, from the map's folder. Empty if the map embeds the tileset.
    pub(super) path: String,
    pub(super) anchor: [f64; 2],
    pub(super) tile_size: Vec2,
    /// The properties of each tile that has any, by the tile's id in the map.
    pub(super) properties: BTreeMap<u32, Properties>,
}

struct TilesetReader<'a, 'import> {
    path: &'a str,
    name: &'a str,
    tile_size: [u32; 2],
    templates: &'a mut Templates,
    import: &'a mut Import<'import>,
}

/// `grid` is the size of the map's cells.
pub(super) fn read(
    source: model::Tileset,
    grid: [u32; 2],
    templates: &mut Templates,
    import: &mut Import,
) -> Result<(Tileset, Placing)> {
    let first_id = source.firstgid;
    let path = join("", &source.source);
    let whole = if path.is_empty() {
        Ok(source)
    } else {
        syntax::parse_file(&path, "tileset", xml::tileset, import)
    };
    let source = match whole {
        Ok(source) => source,
        Err(error) => {
            import.warn(format_args!("a tileset is left out: {error}"));
            import.do_without(&path, &error);
            let tileset = Tileset {
                name: path.clone(),
                first_id,
                missing: Some(error.to_string()),
                ..Tileset::default()
            };
            return Ok((
                tileset,
                Placing {
                    path,
                    anchor: objects::anchor(""),
                    tile_size: Vec2::ZERO,
                    properties: BTreeMap::new(),
                },
            ));
        }
    };
    let tile_size = [source.tilewidth, source.tileheight];
    let anchor = objects::anchor(&source.objectalignment);
    let name = source.name.clone();
    let of_tiles = source.tiles.0.iter().map(|tile| (tile.id, &tile.properties));
    let properties = of_tiles
        .chain(source.tileproperties.iter().map(|(id, properties)| (*id, properties)))
        .filter(|(_, properties)| !properties.typed.is_empty())
        .map(|(id, properties)| (first_id.saturating_add(id), properties.clone()))
        .collect();
    let fill = Fill::of(&source);
    let mut tileset = TilesetReader { path: &path, name: &name, tile_size, templates, import }
        .convert(source, first_id)?;
    if let Some(fill) = fill {
        render_size::fit_to_grid(&mut tileset, grid, fill, import)?;
    }
    let tile_size = tileset.tile_size.unwrap_or_default();
    Ok((tileset, Placing { path, anchor, tile_size, properties }))
}

impl TilesetReader<'_, '_> {
    fn convert(&mut self, source: model::Tileset, first_id: u32) -> Result<Tileset> {
        let mut sheet = Sheet {
            tile_size: self.tile_size,
            margin: source.margin,
            spacing: source.spacing,
            columns: source.columns,
        };
        let fitting = sheet.fit(0, source.imagewidth) * sheet.fit(1, source.imageheight);
        // A collection of images may have gaps in its ids, and an old sheet no count.
        let listed = source.tiles.0.iter().map(|tile| tile.id.saturating_add(1)).max();
        let count = if source.image.is_empty() {
            source.tilecount.max(listed)
        } else if source.tilecount.is_none() && fitting > 0 {
            Some(fitting)
        } else {
            source.tilecount
        };
        let offset = Vec2::new(source.tileoffset.x, source.tileoffset.y);
        let mut tileset = Tileset {
            name: source.name,
            first_id,
            end_id: count.map(|count| first_id.saturating_add(count)),
            columns: source.columns,
            tile_size: Some(self.tile_size.map(|side| side as f32).into()),
            offset: if offset.length().is_finite() { offset } else { Vec2::ZERO },
            ..Tileset::default()
        };

        let mut old_properties: BTreeMap<_, _> = source.tileproperties.into_iter().collect();
        let mut tiles = source.tiles.0;
        for tile in &mut tiles {
            tile.properties
                .as_text
                .extend(old_properties.remove(&tile.id).unwrap_or_default().as_text);
        }
        let only_properties =
            |(id, properties)| model::Tile { id, properties, ..model::Tile::default() };
        for tile in tiles.into_iter().chain(old_properties.into_iter().map(only_properties)) {
            tileset.tiles.insert(first_id.saturating_add(tile.id), self.tile_info(tile)?);
        }

        if let Some(mut image) = images::load(self.path, &source.image, self.import) {
            let key = u32::from_str_radix(source.transparentcolor.trim_start_matches('#'), 16);
            if let Ok([_, key @ ..]) = key.map(u32::to_be_bytes) {
                let keyed = images::without_color(&image, key, self.import);
                image = images::or_warn(keyed, self.import).unwrap_or(image);
            }
            if sheet.columns == 0 {
                sheet.columns = sheet.fit(0, image.size[0]);
            }
            let cut = sheet.cut(&image, &mut tileset, self.import);
            images::or_warn(cut, self.import);
        }
        Ok(tileset)
    }

    fn tile_info(&mut self, mut tile: model::Tile) -> Result<TileInfo> {
        let class = if tile.kind.is_empty() { &tile.class } else { &tile.kind };
        classes::add_defaults(class, &mut tile.properties, self.import)?;
        self.import.budgets.known_tiles.spend(1)?;
        let image = images::load(self.path, &tile.image, self.import).and_then(|image| {
            let part = images::part_or_all(
                image,
                [tile.x, tile.y],
                [tile.width, tile.height],
                self.import,
            );
            images::or_warn(part, self.import)
        });
        let of_image = image.as_ref().map_or([0; 2], |image| image.size);
        let sizes = [
            [tile.width, tile.height],
            [tile.imagewidth, tile.imageheight],
            of_image,
            self.tile_size,
        ];
        let size = sizes
            .into_iter()
            .find(|size| !size.contains(&0))
            .map(|size| size.map(|side| side as f32).into());
        let names: Vec<_> =
            [tile.kind, tile.class].into_iter().filter(|name| !name.is_empty()).collect();
        let claim = Claim::of(Subject::Tile { names: &names }, &tile.properties.as_text);

        let shapes = tile.objectgroup.unwrap_or_default().objects;
        let mut outlines = self.outlines(tile.id, shapes, claim)?;
        // A wall whose only shapes are spikes or the like is still a wall.
        let is_wall = claim.kind().is_some_and(|kind| kind.shape() == Shape::Full);
        let only_senses = !outlines.is_empty()
            && outlines.iter().all(|outline| outline.kind().shape() == Shape::Empty);
        if is_wall
            && only_senses
            && let Some(size) = size
        {
            outlines.push(Figure::rectangle(Vec2::to_array(size).map(f64::from)).to_outline()?);
        }
        let collision = if outlines.is_empty() {
            claim.kind()
        } else {
            Some(stand_in(&outlines, size.unwrap_or_default()))
        };
        Ok(TileInfo {
            image,
            names,
            properties: tile.properties.as_text,
            collision,
            outlines,
            size,
            ..TileInfo::default()
        })
    }

    fn outlines(
        &mut self,
        id: u32,
        shapes: Vec<model::Object>,
        tile: Claim,
    ) -> Result<Vec<Outline>> {
        let mut outlines = Vec::new();
        for mut shape in shapes {
            self.templates.apply(&mut shape, self.path, self.import)?;
            let class = shape.class().to_owned();
            classes::add_defaults(&class, &mut shape.properties, self.import)?;
            let claim = Claim::of(
                Subject::Object { name: &shape.name, class: shape.class() },
                &shape.properties.as_text,
            );
            let kind = claim.within(tile).unwrap_or(Tile::SOLID);
            if kind == Tile::EMPTY {
                continue;
            }
            let Some(figure) = shape.figure(Frame::at([0.0; 2])) else { continue };
            let Self { name, import, .. } = self;
            for outline in figure.to_outlines(|fault| {
                import
                    .warn(format_args!("a shape on tile {id} of tileset {} {fault}", quoted(name)))
            }) {
                self.import.budgets.spend_on_outline(&outline)?;
                outlines.push(outline.with_kind(kind));
            }
        }
        Ok(outlines)
    }
}
