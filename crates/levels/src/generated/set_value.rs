//! Changing a value of an IntGrid while a game runs.

use tilehit::Cell;

use super::{art_updates, put_stacks};
use crate::error::{Error, fail};
use crate::escape::quoted;
use crate::import::collision::derive_as_on_reading;
use crate::model::shifted;
use crate::{ArtTile, Flips, Level};

impl Level {
    /// Changes a cell of an LDtk IntGrid, as when a wall is broken or built. The collision and the
    /// surface follow, and so do the layers that auto-layer rules draw from that IntGrid. `layer` is an index in
    /// [`layers`](Self::layers), `cell` is one of that layer's own, and a `value` of 0 empties it.
    ///
    /// Returns each cell that has changed, after the index of its layer: first the one that was set,
    /// and then those whose [tile](crate::Layer::tile) or [decals](crate::Layer::decals) are to be
    /// drawn again. A cell with decals may lie beyond its layer's border.
    ///
    /// ```no_run
    /// use tilehit_levels::Level;
    ///
    /// let mut level = Level::open("cave.ldtk")?;
    /// let walls = level.layers.iter().position(|layer| layer.name == "Walls").unwrap();
    /// for (layer, cell) in level.set_value(walls, [12, 7], 0)? {
    ///     println!("{cell} now has {:?}", level.layers[layer].tile(cell));
    /// }
    /// # Ok::<(), tilehit_levels::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the layer is not an IntGrid that was read from an LDtk project, if it has no such cell or
    /// no such value, or if it collides and its cells aren't the grid's. Nothing changes then.
    pub fn set_value(
        &mut self,
        layer: usize,
        cell: impl Into<[i32; 2]>,
        value: u32,
    ) -> Result<Vec<(usize, Cell)>, Error> {
        let cell = Cell::from(cell.into());
        let tile = if value == 0 { ArtTile::NONE } else { ArtTile::new(value, Flips::default()) };
        self.check_value(layer, cell, tile)?;
        // Where rooms overlap, the values of all but the first are decals.
        let had_decals = !self.layers[layer].replace_decals(cell, &[]).is_empty();
        if self.layers[layer].set(cell, tile) == Some(tile) && !had_decals {
            return Ok(Vec::new());
        }
        let mut changed = vec![(layer, cell)];
        for (index, stacks) in art_updates(self, &changed) {
            put_stacks(&mut self.layers[index], &stacks);
            changed.extend(stacks.iter().map(|stack| (index, stack.cell)));
        }

        let (mut repainted, mut colliding) = (Vec::new(), Vec::new());
        for &(index, cell) in &changed {
            self.forget_own_tiles(index, cell);
            let Some([columns, rows]) = self.layers[index].offset_from(self.grid.layout()) else {
                continue;
            };
            let in_grid = shifted(cell, [-columns, -rows]);
            repainted.push(in_grid);
            if self.source.collision_layers.contains(&index) {
                colliding.push(in_grid);
            }
        }
        derive_as_on_reading(self, colliding);
        self.renew_surfaces(&repainted);
        Ok(changed)
    }

    fn check_value(&self, index: usize, cell: Cell, tile: ArtTile) -> Result<(), Error> {
        let Some(layer) = self.layers.get(index) else {
            fail!(NotFound, "there is no layer {index}");
        };
        let name = quoted(&layer.name);
        if !layer.has_values() {
            fail!(Unsupported, "layer {name} is not an IntGrid of an LDtk project");
        }
        if !layer.has_part_at(cell) || layer.layout.index_of(cell).is_none() {
            fail!(OutOfRange, "layer {name} has no cell {cell}");
        }
        if let Some(value) = tile.id()
            && self.info_of(layer, tile).is_none()
        {
            fail!(NotFound, "layer {name} has no value {value}");
        }
        let collides = self.source.collision_layers.contains(&index);
        if collides && layer.offset_from(self.grid.layout()).is_none() {
            fail!(Unsupported, "the cells of layer {name} don't line up with those of the grid");
        }
        Ok(())
    }
}
