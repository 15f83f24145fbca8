//! Growing and cutting a level on any side.

use std::sync::Arc;

use tilehit::ddnet::Layers;
use tilehit::{Grid, Layout, Tile, Vec2};

use super::{
    Abilities, Entity, Format, Layer, Level, Scenery, cells_between, moved_outline, moved_outlines,
    shifted,
};
use crate::error::{Result, fail};

impl Level {
    /// Whether it is from a map with no fixed extent.
    pub(crate) fn is_infinite(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_cropped)
    }

    /// How many columns and rows resizing has moved the content by, since the level was read.
    pub(crate) fn shift_in_cells(&self) -> [i32; 2] {
        let (shift, tile) = (self.source.shift, self.grid.layout().tile_size());
        [shift.x / tile.x, shift.y / tile.y].map(|cells| cells.round() as i32)
    }

    /// A [resized](Self::resize) copy, in which all the collision has simply moved.
    pub(crate) fn recut(&self, first: [i32; 2], size: [u32; 2]) -> Result<Self> {
        let old = *self.grid.layout();
        let origin = if self.is_infinite() { old.cell_corner(first) } else { old.origin() };
        let new = Layout::new(size, old.tile_size(), origin)?;
        let shift = origin - old.cell_corner(first);

        let is_cut_too_far = |axis: usize| size[axis] < old.size()[axis].min(Scenery::MIN_SIDE);
        if self.source.format == Some(Format::Teeworlds) && (0..2).any(is_cut_too_far) {
            fail!(OutOfRange, "DDNet can't load a map of less than 2 x 2 tiles");
        }

        let mut level = self.clone();
        level.grid = recut_grid(&self.grid, new, first)?;
        level.ddnet = self.ddnet.as_ref().map(|it| recut_ddnet(it, first, size)).transpose()?;
        for layer in &mut level.layers {
            *layer = layer.resized(&old, &new, first, self.source.abilities)?;
        }
        for entity in &mut level.entities {
            entity.map_points(|point| point + shift);
        }
        level.properties.map_points(|point| point + shift);
        level.drop_entities_cut_off(&moved(&old, shift)?);
        level.source.shift += shift;
        for cell in &mut level.source.stated_cells {
            *cell = shifted(*cell, first.map(i32::saturating_neg));
        }
        level.source.fixed_outlines = moved_outlines(&self.source.fixed_outlines, shift);
        let under_shapes = self.under_shapes.0.iter().map(|(&cell, collision)| {
            (shifted(cell, first.map(i32::saturating_neg)), collision.clone().moved(shift))
        });
        level.under_shapes.0 = Arc::new(under_shapes.collect());
        Ok(level)
    }

    /// Drops the entities that were within `old`, and are not within the grid.
    fn drop_entities_cut_off(&mut self, old: &Layout) {
        let is_in = |layout: &Layout, entity: &Entity| {
            layout.cell_at(entity.position).and_then(|cell| layout.index_of(cell)).is_some()
        };
        self.entities.retain(|entity| is_in(self.grid.layout(), entity) || !is_in(old, entity));
    }
}

impl Layer {
    /// The layer of a level whose grid goes from the layout `old` to `new`.
    fn resized(
        &self,
        old: &Layout,
        new: &Layout,
        first: [i32; 2],
        abilities: Abilities,
    ) -> Result<Self> {
        let shift = new.origin() - old.cell_corner(first);
        let mut layer = match self.offset_from(old).filter(|_| self.has_cells()) {
            Some(start) if self.layout == *old || self.is_cropped => {
                self.recut(*new, shifted(first.into(), start).into())
            }
            // The layer keeps its offset, and gains or loses as many cells as the grid.
            _ if abilities.layers_share_size && self.has_cells() && !self.is_cropped => {
                let size = [0, 1].map(|axis| {
                    let own = self.layout.size()[axis] + new.size()[axis];
                    own.saturating_sub(old.size()[axis]).max(1)
                });
                self.recut(Layout::new(size, self.layout.tile_size(), self.layout.origin())?, first)
            }
            // A map's group with an offset moves as a whole. Any other group stays at the map's
            // corner, so the tiles move within its layers.
            _ if self.scenery.is_some()
                && self.has_cells()
                && !self.has_parallax
                && self.layout.origin() == old.origin() =>
            {
                let size = [0, 1].map(|axis| {
                    let own = self.layout.size()[axis];
                    own.saturating_add_signed(-first[axis]).max(Scenery::MIN_SIDE)
                });
                self.recut(Layout::new(size, new.tile_size(), self.layout.origin())?, first)
            }
            _ => Self { layout: moved(&self.layout, shift)?, ..self.clone() },
        };
        if let Some(scenery) = layer.scenery.as_mut().map(Arc::make_mut) {
            scenery.clip = scenery.clip.map(|clip| clip.at(clip.center + shift));
            let corners = scenery.quads.iter_mut().flat_map(|quad| &mut quad.corners);
            corners.for_each(|corner| *corner += shift);
        }
        Ok(layer)
    }
}

/// The same cells, in another place.
pub(crate) fn moved(layout: &Layout, offset: Vec2) -> Result<Layout> {
    Ok(Layout::new(layout.size(), layout.tile_size(), layout.origin() + offset)?)
}

/// The smallest layout with the cells of both. `None` if they don't line up.
pub(crate) fn united(layout: &Layout, other: &Layout) -> Option<Result<Layout>> {
    let start = cells_between(layout, other)?;
    let first = start.map(|index| index.min(0));
    let size = [0, 1].map(|axis| {
        let end = start[axis].saturating_add_unsigned(other.size()[axis]);
        end.max(layout.size()[axis] as i32).abs_diff(first[axis])
    });
    Some(Layout::new(size, layout.tile_size(), layout.cell_corner(first)).map_err(Into::into))
}

/// The same collision in other cells. `first` is the old cell that becomes the top-left one.
pub(crate) fn recut_grid(old: &Grid, layout: Layout, first: [i32; 2]) -> Result<Grid> {
    let mut grid = Grid::from_fn(layout, |cell| {
        let cell = shifted(cell, first);
        old.layout().index_of(cell).map_or(Tile::EMPTY, |_| old.tile(cell))
    })?;
    grid.set_outside(old.outside());
    let shift = layout.origin() - old.layout().cell_corner(first);
    for (_, outline) in old.outlines() {
        let outline = moved_outline(outline, shift);
        match outline.stand_in().map(|(cell, tile)| (shifted(cell, first.map(|it| -it)), tile)) {
            None => _ = grid.add_outline(outline)?,
            Some((cell, _)) if layout.index_of(cell).is_none() => {}
            Some((cell, stand_in)) => _ = grid.add_outline(outline.on_tile(cell, stand_in))?,
        }
    }
    Ok(grid)
}

fn recut_ddnet(old: &Layers, first: [i32; 2], size: [u32; 2]) -> Result<Layers> {
    let mut layers = Layers::new(size)?;
    layers.settings.clone_from(&old.settings);
    layers.has_switch_layer = old.has_switch_layer;
    for (cell, tiles) in old.painted() {
        let cell = shifted(cell, first.map(|index| -index));
        if layers.layout().index_of(cell).is_some() {
            layers.edit(cell, |place| *place = tiles)?;
        }
    }
    Ok(layers)
}
