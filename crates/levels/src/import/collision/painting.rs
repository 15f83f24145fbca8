//! Puts the tiles and the objects of a layer on the canvas.

use std::sync::Arc;

use tilehit::{Cell, Outline, Tile, Vec2};

use super::canvas::Canvas;
use super::placed::Placed;
use super::reading::Reading;
use super::stamps::{ObjectKind, Stamp, Stamper, of_object};
use crate::error::Result;
use crate::escape::quoted;
use crate::import::budget::Budgets;
use crate::import::{Body, Import, Object, ObjectLayer};
use crate::model::{CellRange, EntityShape, StitchedLayer, shifted};
use crate::{ArtTile, Decal, Layer, Level, Tileset};

/// A tile that is painted in a layer: the tile of a cell, or a decal.
#[derive(Clone, Copy)]
pub(super) struct PaintedTile {
    /// The layer's own cell.
    cell: Cell,
    pub(super) tile: ArtTile,
    /// How far a decal lies from its cell, in the tile's pixels.
    offset: Vec2,
}

impl PaintedTile {
    pub(super) fn on_cell(cell: Cell, tile: ArtTile) -> Self {
        Self { cell, tile, offset: Vec2::ZERO }
    }

    /// The tiles in a range of a layer's own cells, and then the decals. In a world, those are the
    /// ones of one room's `part`.
    pub(super) fn all_in(
        layer: &Layer,
        part: Option<&StitchedLayer>,
        cells: CellRange,
    ) -> impl Iterator<Item = Self> {
        let own_tiles = part.map(|part| &*part.own_tiles).filter(|it| !it.is_empty());
        let own_at = move |cell: Cell| own_tiles?.get(&cell);
        let tiles = cells.cells().map(move |cell| {
            Self::on_cell(cell, own_at(cell).map_or(layer.tile(cell), |(tile, _)| *tile))
        });
        let rows = cells.first.row..cells.end.row;
        let decals =
            rows.flat_map(move |row| layer.decals(row, cells.first.column..cells.end.column));
        let decals = decals.filter(move |decal| own_at(decal.cell).is_none());
        let own_decals = own_tiles.into_iter().flat_map(move |_| cells.cells().filter_map(own_at));
        let own_decals = own_decals.flat_map(|(_, decals)| decals.iter().copied());
        tiles.chain(decals.chain(own_decals).map(Self::from))
    }

    /// Whether the tile's collision belongs to its cell. If not, it is put down as free shapes.
    pub(super) fn fills_cell(&self, layer: &Layer, tilesets: &[Tileset], stamp: &Stamp) -> bool {
        self.offset == Vec2::ZERO && stamp.fills_cell(layer, self.tileset(layer, tilesets, stamp))
    }

    /// The tileset whose offset moves the tile's collision. A stamp without a size is its cell,
    /// wherever the picture is drawn, so it has none.
    fn tileset<'a>(&self, layer: &Layer, all: &'a [Tileset], stamp: &Stamp) -> Option<&'a Tileset> {
        stamp.size?;
        layer.tileset_of(all, self.tile.id()?)
    }
}

impl From<Decal> for PaintedTile {
    fn from(decal: Decal) -> Self {
        Self { cell: decal.cell, tile: decal.tile, offset: decal.offset }
    }
}

pub(super) fn paint_layer(
    layer: &Layer,
    reading: Reading,
    stamper: &mut Stamper,
    canvas: &mut Canvas,
    import: &mut Import,
) -> Result<()> {
    let stamps = stamper.of_layer(layer, reading, import)?;
    let on_cells = layer.painted().map(|(cell, tile)| PaintedTile::on_cell(cell, tile));
    let decals = layer.decals.iter().copied().map(PaintedTile::from);
    let offset = layer.offset_from(&canvas.layout);
    let on_grid = LayerOnGrid { layer, tilesets: stamper.tilesets, offset };
    for painted in on_cells.chain(decals) {
        if let Some(id) = painted.tile.id() {
            on_grid.paint_tile(painted, &stamps[&id], canvas, &mut import.budgets)?;
        }
    }
    Ok(())
}

/// A layer, with what it takes to put its tiles on a canvas.
#[derive(Clone, Copy)]
pub(super) struct LayerOnGrid<'a> {
    pub(super) layer: &'a Layer,
    pub(super) tilesets: &'a [Tileset],
    /// What to add to a cell of the grid to get the layer's own. `None` if they don't line up.
    pub(super) offset: Option<[i32; 2]>,
}

impl LayerOnGrid<'_> {
    /// Whether a tile's collision comes and goes over its cell's own. In a layer that `is_all_loose` it
    /// does, unless the tile was assigned a kind in the editor, which then is the cell's own collision.
    pub(super) fn is_loose(
        self,
        painted: PaintedTile,
        stamp: &Stamp,
        is_all_loose: bool,
        level: &Level,
    ) -> bool {
        let is_assigned = || {
            self.offset.is_some()
                && level.info_of(self.layer, painted.tile).is_some_and(|it| it.is_assigned)
        };
        (is_all_loose && !is_assigned()) || !painted.fills_cell(self.layer, self.tilesets, stamp)
    }

    /// Puts the collision of one tile on the canvas.
    #[inline]
    pub(super) fn paint_tile(
        self,
        painted: PaintedTile,
        stamp: &Stamp,
        canvas: &mut Canvas,
        budgets: &mut Budgets,
    ) -> Result<()> {
        let Self { layer, tilesets, offset } = self;
        if stamp.tile == Tile::EMPTY {
            return Ok(());
        }
        let tile = painted.tile.flips().turn(stamp.tile);
        let mut home = None;
        if let Some([columns, rows]) = offset
            && painted.fills_cell(layer, tilesets, stamp)
        {
            let cell = shifted(painted.cell, [-columns, -rows]);
            if canvas.has(cell) {
                if stamp.outlines.is_empty() {
                    return canvas.put_tile(cell, tile, budgets);
                }
                home = Some((cell, tile));
            }
        }

        let tileset = painted.tileset(layer, tilesets, stamp);
        let in_world = [painted.offset.x * layer.scale.x, painted.offset.y * layer.scale.y];
        let frame = layer.frame_of(painted.cell.into(), painted.tile, tileset, stamp.size);
        let frame = frame.shifted(in_world.map(f64::from));
        let pixel = if stamp.is_traced { Some(layer.scale) } else { None };
        for outline in stamp.outlines_within(stamp.size.unwrap_or(layer.cell_in_pixels())) {
            canvas.put(Placed { outline: frame.place(&outline)?, home, pixel }, budgets)?;
        }
        Ok(())
    }
}

/// Puts the objects of a layer on the canvas. Each one's entity keeps its shape, so that the
/// collision can follow when the entity is moved. If the user or a rules file is to edit the level,
/// this returns the shapes of the objects that don't become entities.
pub(super) fn paint_objects(
    layer: &mut ObjectLayer,
    reading: Reading,
    stamper: &Stamper,
    canvas: &mut Canvas,
    import: &mut Import,
) -> Result<Vec<Outline>> {
    let rules = import.options.rules.as_ref().filter(|rules| rules.has_tile_rules());
    let mut fixed_outlines = Vec::new();
    for object in &mut layer.objects {
        // In LDtk, a spawn is never drawn as a wall that only happens to have its name.
        if layer.has_only_entities && object.entity.kind.is_spawn() {
            continue;
        }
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
        let outlines = outlines_of(object, kind, import)?;
        for outline in &outlines {
            canvas.put(Placed::free(outline.clone()), &mut import.budgets)?;
        }
        if !object.is_only_collision(reading == Reading::WALLS && !layer.has_only_entities) {
            let shape = EntityShape { aabb: object.entity.aabb(), outlines };
            object.entity.shape.0 = Some(Arc::new(shape));
        } else if import.options.is_for_editing || import.options.has_overrides {
            fixed_outlines.extend(outlines);
        }
    }
    Ok(fixed_outlines)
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
