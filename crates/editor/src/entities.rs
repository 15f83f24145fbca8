//! Placing, moving, changing and erasing entities.

use tilehit::{Cell, ErrorKind, MAX_COORDINATE, Vec2};
use tilehit_levels::internal::stretch_line;
use tilehit_levels::{Entity, EntityKind, Format};

use crate::selection::Selection;
use crate::{Editor, Error};

impl Editor {
    /// Replaces the entity at an index, as one step to undo. An entity that is given a name such as
    /// `start` becomes a spawn.
    ///
    /// # Errors
    ///
    /// If there is no entity with this index, or a number is NaN or beyond the limits.
    pub fn set_entity(&mut self, index: usize, mut entity: Entity) -> Result<(), Error> {
        let Some(old) = self.level().entities.get(index) else {
            let count = self.level().entities.len();
            let message = format_args!("there is no entity {index}: the level has {count}");
            return Err(Error::new(ErrorKind::NotFound, message));
        };
        if !is_within_limits(&entity) {
            let message = format_args!(
                "an entity's position, size and path must be within {MAX_COORDINATE} px, and its \
                 size must not be negative"
            );
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        stretch_line(&mut entity, old);
        // The kind follows a new name, unless the caller or the file chose a kind of its own.
        let is_renamed = old.name != entity.name || old.class != entity.class;
        if is_renamed && entity.kind == old.kind_by_name() {
            entity.kind = entity.kind_by_name();
        }
        self.end_step();
        self.canvas.edit_entities(|entities| entities[index] = entity);
        self.end_step();
        Ok(())
    }

    /// The index of the smallest entity at a point. Among equals, the one in front wins. Each
    /// entity counts as at least as large as a cell, so that a point can be clicked.
    pub(crate) fn entity_at(&self, point: Vec2) -> Option<usize> {
        let tile = self.canvas.layout().tile_size();
        let mut found = None;
        let mut smallest_diagonal = u32::MAX;
        for (index, entity) in self.level().entities.iter().enumerate() {
            let size = Vec2::new(entity.size.x.max(tile.x), entity.size.y.max(tile.y));
            let offset = point - entity.position;
            let is_hit = offset.x.abs() <= size.x / 2.0 && offset.y.abs() <= size.y / 2.0;
            let diagonal = size.length() as u32;
            if is_hit && diagonal <= smallest_diagonal {
                found = Some(index);
                smallest_diagonal = diagonal;
            }
        }
        found
    }

    /// Puts a copy of an entity into a cell, and selects it.
    pub(crate) fn place_entity(&mut self, mut entity: Entity, cell: Cell) {
        let moved_spawn = self.spawn_to_move_for(&entity);
        if let Some(index) = moved_spawn {
            entity = self.level().entities[index].clone();
        }
        let position = self.position_in(cell, entity.size);
        let mut offset = position - entity.position;
        // LDtk's points are cells, so they can only move by whole ones.
        if self.level().source.format == Some(Format::Ldtk) {
            let tile = self.canvas.layout().tile_size();
            let whole = |pixels: f32, side: f32| (pixels / side).round() * side;
            offset = Vec2::new(whole(offset.x, tile.x), whole(offset.y, tile.y));
        }
        entity.map_points(|point| point + offset);
        entity.position = position;
        if !self.canvas.has(cell) || !is_within_limits(&entity) {
            return;
        }

        self.canvas.clear_game_tile(cell);
        let mut index = self.level().entities.len();
        if let Some(spawn) = moved_spawn {
            index = spawn;
            self.canvas.edit_entities(|entities| entities[spawn] = entity);
        } else if let Some(replaced) = self.entity_replaced_by(&entity) {
            index = replaced;
            self.replace_entity(replaced, entity);
        } else {
            self.canvas.add_entities(vec![entity]);
        }
        self.selection = Selection::Entity(index);
    }

    /// Puts a new entity in the place of an old one, unless it differs from that only in its id.
    fn replace_entity(&mut self, index: usize, mut new: Entity) {
        let old = &self.level().entities[index];
        let original_id = std::mem::replace(&mut new.id, old.id.clone());
        if new != *old {
            new.id = original_id;
            self.canvas.add_entities(vec![new]);
            self.canvas.edit_entities(|entities| _ = entities.swap_remove(index));
        }
    }

    /// Painting a spawn moves the level's only spawn, except in a Teeworlds map, which has many.
    /// Returns the index of that spawn.
    fn spawn_to_move_for(&self, painted: &Entity) -> Option<usize> {
        if painted.kind != EntityKind::Spawn || self.is_for_tees() {
            return None;
        }
        let entities = &self.level().entities;
        let is_spawn = |entity: &Entity| entity.kind == EntityKind::Spawn;
        let first = entities.iter().position(is_spawn)?;
        if entities[first + 1..].iter().any(is_spawn) { None } else { Some(first) }
    }

    /// A new entity replaces one of the same name in the same place. In a Teeworlds map it replaces
    /// one of any name, since a cell there holds only one thing.
    fn entity_replaced_by(&self, new: &Entity) -> Option<usize> {
        let is_for_tees = self.is_for_tees();
        let is_replaced =
            |old: &Entity| old.position == new.position && (is_for_tees || old.name == new.name);
        self.level().entities.iter().position(is_replaced)
    }

    /// Where the centre of an entity goes in a cell. An entity with a size stands on the cell's
    /// floor, and a wide one starts at the cell's left edge.
    fn position_in(&self, cell: Cell, size: Vec2) -> Vec2 {
        let bounds = self.canvas.layout().cell_bounds(cell);
        if size == Vec2::ZERO {
            return bounds.center;
        }
        Vec2::new(bounds.min().x + size.x.max(bounds.size.x) / 2.0, bounds.max().y - size.y / 2.0)
    }

    pub(crate) fn erase_entity_at(&mut self, point: Vec2) {
        // A stroke erases only one entity, or it would go on to those that lie underneath.
        let has_erased_one = self.canvas.history.open.entities.is_some();
        if !has_erased_one && let Some(index) = self.entity_at(point) {
            self.remove_entity(index);
        }
    }

    pub(crate) fn remove_entity(&mut self, index: usize) {
        self.canvas.edit_entities(|entities| {
            entities.remove(index);
        });
    }

    pub(crate) fn move_selected_entity(&mut self, [columns, rows]: [i32; 2]) {
        let Some(index) = self.selected_entity() else { return };
        if columns == 0 && rows == 0 {
            return;
        }
        let tile = self.canvas.layout().tile_size();
        let offset = Vec2::new(columns as f32 * tile.x, rows as f32 * tile.y);
        let mut moved = self.level().entities[index].clone();
        moved.map_points(|point| point + offset);
        if is_within_limits(&moved) {
            self.canvas.edit_entities(|entities| entities[index] = moved);
        }
    }
}

/// Whether all of an entity's numbers are usable. NaN fails each of the comparisons.
fn is_within_limits(entity: &Entity) -> bool {
    let is_near = |point: &Vec2| point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE;
    is_near(&entity.position)
        && is_near(&entity.size)
        && entity.path.iter().all(is_near)
        && entity.size.x >= 0.0
        && entity.size.y >= 0.0
}
