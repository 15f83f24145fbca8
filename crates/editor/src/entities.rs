//! Placing and changing entities.

use std::collections::HashSet;

use tilehit::{Aabb, Cell, ErrorKind, MAX_COORDINATE, Vec2};
use tilehit_levels::editing::{self, error};
use tilehit_levels::{Entity, EntityKind, Format, Value};

use crate::selection::Selection;
use crate::{Editor, Error};

impl Editor {
    /// Entities to paint with: a start, a lift, a crate, and one of each sort that the level has.
    /// A Teeworlds map gets its spawns, flags and pickups instead.
    pub fn entity_palette(&self) -> Vec<Entity> {
        let (level, tile) = (self.level(), self.canvas.layout().tile_size());
        let mut palette: Vec<_> =
            EntityKind::all().map(|kind| Entity::new(kind, Vec2::ZERO)).collect();
        palette.retain(|entity| entity.kind != EntityKind::Other);
        if !self.is_for_tees() {
            let named = |name: &str, size: Vec2| {
                let mut entity = Entity::new(EntityKind::Other, Vec2::ZERO);
                (entity.name, entity.size) = (name.to_owned(), size);
                entity
            };
            let mut lift = named("lift", Vec2::new(3.0 * tile.x, tile.y));
            lift.properties.set("speed", Value::Float(f64::from(tile.x) / 16.0));
            palette.truncate(1);
            // A slice has to have a size.
            palette[0].size =
                if level.source.format == Some(Format::Aseprite) { tile } else { Vec2::ZERO };
            palette.extend([lift, named("crate", tile)]);
        }
        let mut sorts = HashSet::new();
        let own = level.entities.iter().filter(|entity| sorts.insert(entity.name.to_lowercase()));
        let own: Vec<_> = own.cloned().collect();
        let has_start = level.entities.iter().any(|entity| entity.kind == EntityKind::Spawn);
        palette
            .retain(|it| !sorts.contains(&it.name) && (it.kind != EntityKind::Spawn || !has_start));
        palette.extend(own);
        palette.sort_by_key(|entity| (entity.kind as u8, entity.name.to_lowercase()));
        palette
    }

    /// Puts another entity in the place of one, as one step to undo. One that gets a name such as
    /// `start` becomes a spawn.
    ///
    /// # Errors
    ///
    /// If there is none with this index, or a number is NaN or beyond the limits.
    pub fn set_entity(&mut self, index: usize, mut entity: Entity) -> Result<(), Error> {
        let Some(old) = self.level().entities.get(index) else {
            return Err(error(ErrorKind::NotFound, format_args!("there is no entity {index}")));
        };
        if !is_sane(&entity) {
            return Err(error(
                ErrorKind::OutOfRange,
                format_args!(
                    "an entity must be within {MAX_COORDINATE} px, and have no negative size"
                ),
            ));
        }
        if (&old.name, &old.class) != (&entity.name, &entity.class)
            && entity.kind == editing::kind_by_name(old)
        {
            entity.kind = editing::kind_by_name(&entity);
        }
        self.end_step();
        self.canvas.edit_entities(|entities| entities[index] = entity);
        self.end_step();
        Ok(())
    }

    fn is_for_tees(&self) -> bool {
        let level = self.level();
        let is_teeworlds_own =
            |entity: &Entity| !matches!(entity.kind, EntityKind::Spawn | EntityKind::Other);
        level.source.format == Some(Format::Teeworlds)
            || level.ddnet.is_some()
            || level.entities.iter().any(is_teeworlds_own)
    }

    /// The smallest one at a point. Each is at least as large as a cell.
    pub(crate) fn entity_at(&self, point: Vec2) -> Option<usize> {
        let (entities, tile) = (&self.level().entities, self.canvas.layout().tile_size());
        let reach =
            |entity: &Entity| Vec2::new(entity.size.x.max(tile.x), entity.size.y.max(tile.y));
        let is_at = |index: &usize| {
            let (offset, reach) = (point - entities[*index].position, reach(&entities[*index]));
            offset.x.abs() <= reach.x / 2.0 && offset.y.abs() <= reach.y / 2.0
        };
        (0..entities.len())
            .rev()
            .filter(is_at)
            .min_by_key(|&index| reach(&entities[index]).length() as u32)
    }

    /// One with a size stands on the cell's floor, from its left edge.
    pub(crate) fn place_entity(&mut self, mut entity: Entity, cell: Cell) {
        let entities = &self.level().entities;
        let starts: Vec<_> =
            (0..entities.len()).filter(|&it| entities[it].kind == EntityKind::Spawn).collect();
        let replaced = match starts[..] {
            [only] if entity.kind == EntityKind::Spawn && !self.is_for_tees() => Some(only),
            _ => None,
        };
        entity.id.clear();
        let mut entity = replaced.map_or(entity, |index| entities[index].clone());
        let bounds = self.canvas.layout().cell_bounds(cell);
        let position = if entity.size == Vec2::ZERO {
            bounds.center
        } else {
            Vec2::new(
                bounds.min().x + entity.size.x.max(bounds.size.x) / 2.0,
                bounds.max().y - entity.size.y / 2.0,
            )
        };
        let offset = position - entity.position;
        editing::map_points(&mut entity, |point| point + offset);
        entity.position = position;
        if !self.canvas.has(cell) || !is_sane(&entity) {
            return;
        }

        // A map's cell holds one thing.
        let is_for_tees = self.is_for_tees();
        let taken = entities
            .iter()
            .position(|it| it.position == position && (is_for_tees || it.name == entity.name));
        let index = replaced.or(taken).unwrap_or(entities.len());
        self.canvas.clear_game_tile(cell);
        self.canvas.edit_entities(|entities| {
            _ = entities.splice(index..entities.len().min(index + 1), [entity])
        });
        self.selection = Selection::Entity(index);
    }

    pub(crate) fn erase_entity_at(&mut self, point: Vec2) {
        // A stroke takes one, and not also those that lie under it.
        if let Some(index) =
            self.entity_at(point).filter(|_| self.canvas.history.open.entities.is_none())
        {
            self.canvas.edit_entities(|entities| _ = entities.remove(index));
        }
    }

    pub(crate) fn move_selected_entity(&mut self, [columns, rows]: [i32; 2]) {
        let Some(index) = self.selected_entity().filter(|_| [columns, rows] != [0; 2]) else {
            return;
        };
        let tile = self.canvas.layout().tile_size();
        let offset = Vec2::new(columns as f32 * tile.x, rows as f32 * tile.y);
        let mut moved = self.level().entities[index].clone();
        editing::map_points(&mut moved, |point| point + offset);
        if is_sane(&moved) {
            self.canvas.edit_entities(|entities| entities[index] = moved);
        }
    }

    /// A stop lies in its cell as the entity does in its own, so that a lift goes straight.
    pub(crate) fn toggle_stop(&mut self, cell: Cell) {
        let Some(index) = self.selected_entity() else { return };
        let (layout, mut entity) = (self.canvas.layout(), self.level().entities[index].clone());
        let mut path = entity.path.clone();
        let is_line = Aabb::around(path.iter().copied()) == Some(entity.aabb());
        let is_of_cells = is_line || self.level().source.format == Some(Format::Ldtk);
        let home = layout.cell_at(entity.position).filter(|_| !is_of_cells);
        let within =
            home.map_or(Vec2::ZERO, |home| entity.position - layout.cell_bounds(home).center);
        match path.iter().position(|&stop| layout.cell_at(stop) == Some(cell)) {
            Some(_) if is_line && path.len() <= 2 => return,
            Some(place) => _ = path.remove(place),
            None => path.push(layout.cell_bounds(cell).center + within),
        }
        if let Some(bounds) = Aabb::around(path.iter().copied()).filter(|_| is_line) {
            (entity.position, entity.size) = (bounds.center, bounds.size);
        }
        editing::set_path(&mut entity, path);
        self.canvas.edit_entities(|entities| entities[index] = entity);
    }
}

fn is_sane(entity: &Entity) -> bool {
    let mut points = entity.path.iter().chain([&entity.position, &entity.size]);
    points.all(|point| point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE)
        && entity.size.x.min(entity.size.y) >= 0.0
}
