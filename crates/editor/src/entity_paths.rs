//! The path tool, which adds and removes the stops of an entity's path.

use tilehit::{Aabb, Cell, Vec2};
use tilehit_levels::{Entity, EntityStorage};

use crate::Editor;

impl Editor {
    /// Removes the selected entity's stop in a cell, or adds a stop there if it has none.
    pub(crate) fn toggle_stop(&mut self, cell: Cell) {
        let Some(index) = self.selected_entity() else { return };
        let layout = self.canvas.layout();
        let mut entity = self.level().entities[index].clone();
        let is_polyline = is_polyline(&entity);

        let mut path = entity.path.clone();
        if let Some(stop) = path.iter().position(|&stop| layout.cell_at(stop) == Some(cell)) {
            // A polyline needs two points.
            if is_polyline && path.len() <= 2 {
                return;
            }
            path.remove(stop);
        } else {
            path.push(layout.cell_bounds(cell).center + self.stop_offset(&entity));
        }

        if is_polyline && let Some(bounds) = Aabb::around(path.iter().copied()) {
            entity.position = bounds.center;
            entity.size = bounds.size;
        }
        entity.set_path(path);
        self.canvas.edit_entities(|entities| entities[index] = entity);
    }

    /// How far a new stop is from the centre of its cell. A stop lies in its cell as the entity
    /// lies in its own, so that a lift goes straight up or straight across.
    fn stop_offset(&self, entity: &Entity) -> Vec2 {
        // LDtk can only store whole cells as stops.
        if is_polyline(entity) || self.level().abilities().entities == EntityStorage::ObjectsOnCells
        {
            return Vec2::ZERO;
        }
        let layout = self.canvas.layout();
        match layout.cell_at(entity.position) {
            Some(cell) => entity.position - layout.cell_bounds(cell).center,
            None => Vec2::ZERO,
        }
    }
}

/// Whether an entity is only a line, as drawn in Tiled. Its box is then just the bounds of its path.
pub(crate) fn is_polyline(entity: &Entity) -> bool {
    Aabb::around(entity.path.iter().copied()) == Some(entity.aabb())
}
