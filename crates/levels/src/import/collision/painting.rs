//! Puts the tiles and the objects of a layer on the canvas.

use tilehit::{Cell, Outline, Tile, Vec2};

use super::canvas::{Canvas, Placed};
use super::stamps::{ObjectKind, Stamp, Stamper, of_object};
use super::steps::Reading;
use crate::error::Result;
use crate::import::{Body, Import, Object, ObjectLayer};
use crate::io::escape::quoted;
use crate::model::Frame;
use crate::{ArtTile, Layer};

pub(super) fn paint_layer(
    layer: &Layer,
    reading: Reading,
    stamper: &mut Stamper,
    canvas: &mut Canvas,
    import: &mut Import,
) -> Result<()> {
    let stamps = stamper.of_layer(layer, reading, import)?;
    let to_layer = layer.offset_from(&canvas.layout);
    let cell_size = layer.cell_in_pixels();
    let on_cells = layer.painted().map(|(cell, art)| (cell, art, Vec2::ZERO));
    let decals = layer.decals.iter().map(|decal| (decal.cell, decal.tile, decal.offset));
    for (cell, art, nudge) in on_cells.chain(decals) {
        let Some((id, stamp)) = art.id().map(|id| (id, &stamps[&id])) else { continue };
        if stamp.tile == Tile::EMPTY {
            continue;
        }
        let tileset = layer.tileset_of(stamper.tilesets, id).filter(|_| stamp.size.is_some());
        let fills_cell = stamp.size.is_none_or(|size| size == cell_size)
            && nudge == Vec2::ZERO
            && tileset.is_none_or(|tileset| tileset.offset == Vec2::ZERO);
        let home = to_layer
            .map(|[columns, rows]| Cell::new(cell.column - columns, cell.row - rows))
            .filter(|&home| fills_cell && canvas.layout.index_of(home).is_some());
        let tile = art.flips().turn(stamp.tile);
        if let Some(home) = home.filter(|_| stamp.outlines.is_empty()) {
            canvas.put_tile(home, tile, import)?;
            continue;
        }

        let frame = frame_of(layer, cell, art, nudge, stamp, stamper);
        for outline in stamp.outlines_within(stamp.size.unwrap_or(cell_size)) {
            let pixel = stamp.is_traced.then_some(layer.scale);
            canvas.put(
                Placed {
                    outline: frame.place(&outline)?,
                    home: home.map(|home| (home, tile)),
                    pixel,
                },
                import,
            )?;
        }
    }
    Ok(())
}

fn frame_of(
    layer: &Layer,
    cell: Cell,
    art: ArtTile,
    nudge: Vec2,
    stamp: &Stamp,
    stamper: &Stamper,
) -> Frame {
    let tileset = art.id().and_then(|id| layer.tileset_of(stamper.tilesets, id));
    let frame =
        layer.frame_of(cell.into(), art, tileset.filter(|_| stamp.size.is_some()), stamp.size);
    frame.shifted([nudge.x * layer.scale.x, nudge.y * layer.scale.y].map(f64::from))
}

pub(super) fn paint_objects(
    layer: &ObjectLayer,
    reading: Reading,
    stamper: &Stamper,
    canvas: &mut Canvas,
    import: &mut Import,
) -> Result<()> {
    let rules = import.options.rules.as_ref();
    for object in &layer.objects {
        let Some(kind) = of_object(object, &layer.name, reading, stamper.tilesets, rules) else {
            continue;
        };
        if object.entity.kind.is_spawn() {
            import.warn(format_args!(
                "object {} {} is named like a spawn, but it is in a collision layer, so it is collision",
                object.number,
                quoted(&object.entity.name)
            ));
        }
        for outline in outlines_of(object, kind, import)? {
            canvas.put(Placed { outline, home: None, pixel: None }, import)?;
        }
    }
    Ok(())
}

fn outlines_of(
    object: &Object,
    ObjectKind { kind, tile, shape }: ObjectKind,
    import: &mut Import,
) -> Result<Vec<Outline>> {
    let mut outlines = match &object.body {
        _ if kind == Some(Tile::EMPTY) => Vec::new(),
        Body::Nothing => Vec::new(),
        Body::Figure(figure) => figure.to_outlines(|fault| {
            import.warn(format_args!("object {} {} {fault}", object.number, quoted(&object.name)));
        }),
        Body::Tile { frame, size, .. } => {
            let typed = shape.map(|shape| shape.on_tile(size.to_array().map(f64::from)));
            let drawn = || tile.map(|info| info.outlines.clone()).unwrap_or_default();
            let stamp = Stamp {
                tile: kind.or(tile.and_then(|info| info.collision)).unwrap_or_default(),
                outlines: typed.transpose()?.map_or_else(drawn, |outline| vec![outline]),
                ..Stamp::default()
            };
            stamp
                .outlines_within(*size)
                .iter()
                .map(|outline| frame.place(outline))
                .collect::<Result<_, _>>()?
        }
    };
    if let Some(kind) = kind {
        outlines = outlines.into_iter().map(|outline| outline.with_kind(kind)).collect();
    }
    Ok(outlines)
}
