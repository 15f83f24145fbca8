//! Joins many rooms into one level.

use tilehit::{Grid, Outside, Tile};

use super::Room;
use super::art::Art;
use crate::error::{Result, fail};
use crate::escape::quoted;
use crate::import::budget::Budgets;
use crate::import::collision::{note_shared_cells, second_shape};
use crate::model::{
    CellCollision, RoomPlace, cells_between, moved, moved_outline, shifted, united,
};
use crate::{Level, Source};

/// `rooms` must not be empty.
pub(super) fn stitch(rooms: &[&Room]) -> Result<Level> {
    let mut level = Level::new(grid(rooms)?);
    level.properties = rooms[0].level.properties.clone();
    level.properties.map_points(|point| point + rooms[0].offset);
    if let [only] = rooms {
        level.ddnet = only.level.ddnet.clone();
        level.original_map = only.level.original_map.clone();
    }
    let mut art = Art::default();
    let (mut warnings, mut unreadable_files) = (Vec::new(), Vec::new());
    let mut places = Vec::new();
    let (mut tile_objects, mut fixed_outlines) = (Vec::new(), Vec::new());
    let mut next_ids = rooms[0].level.source.next_ids.clone();
    for (index, room) in rooms.iter().enumerate() {
        art.add(index, room)?;
        let (first_entity, first_outline) = (level.entities.len(), fixed_outlines.len());
        for entity in &room.level.entities {
            let mut entity = entity.clone();
            entity.map_points(|point| point + room.offset);
            level.entities.push(entity);
        }
        for warning in &room.level.source.warnings {
            warnings.push(format!("room {}: {warning}", quoted(&room.name)));
        }
        for object in &room.level.source.tile_objects {
            tile_objects.push(object.at(object.center + room.offset));
        }
        let source = &room.level.source;
        fixed_outlines
            .extend(source.fixed_outlines.iter().map(|it| moved_outline(it, room.offset)));
        unreadable_files.extend_from_slice(&source.unreadable_files);
        next_ids.add_counts_of(&source.next_ids);
        let place = RoomPlace {
            name: room.name.clone(),
            bounds: room.bounds,
            grid_bounds: moved(room.level.grid.layout(), room.offset)?.bounds(),
            id: source.level_id.clone(),
            id_prefix: source.next_ids.prefix().to_owned(),
            layers: Vec::new(),
            fixed_outlines: first_outline..fixed_outlines.len(),
            shared_cells: Default::default(),
            told: source.told.clone(),
            object_layers: source.object_layers.as_slice().into(),
        };
        place.adopt(&mut level.entities[first_entity..]);
        places.push(place);
    }
    level.source = Source {
        doubts: rooms.iter().flat_map(|room| &room.level.source.doubts).cloned().collect(),
        object_layers: rooms
            .iter()
            .flat_map(|room| &room.level.source.object_layers)
            .cloned()
            .collect(),
        has_collision_objects: rooms.iter().any(|room| room.level.source.has_collision_objects),
        rules_should_cover: rooms.iter().all(|room| room.level.source.rules_should_cover),
        stated_cells: Vec::new(),
        tile_objects,
        warnings,
        unreadable_files,
        next_ids,
        rooms: places,
        fixed_outlines: fixed_outlines.into(),
        ..rooms[0].level.source.clone()
    };
    art.put_into(&mut level)?;
    let layout = level.grid.layout();
    let starts: Vec<[i32; 2]> =
        level.rooms().iter().map(|it| it.cells(layout).first.into()).collect();
    note_shared_cells(&mut level, |index, cell| {
        let own_cell = shifted(cell, starts[index].map(i32::saturating_neg));
        CellCollision::of(&rooms[index].level.grid, own_cell).moved(rooms[index].offset)
    })?;
    Ok(level)
}

fn grid(rooms: &[&Room]) -> Result<Grid> {
    let parts = rooms.iter().map(|room| moved(room.level.grid.layout(), room.offset));
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let mut whole = parts[0];
    for (room, part) in rooms.iter().zip(&parts) {
        let Some(both) = united(&whole, part) else {
            let (name, first) = (quoted(&room.name), quoted(&rooms[0].name));
            let tile = whole.tile_size();
            fail!(
                Unsupported,
                "the tiles of {name} don't line up with those of {first}; give both tiles of {} x {} px, and put them a whole number of tiles apart",
                tile.x,
                tile.y
            );
        };
        whole = both?;
    }
    let starts: Vec<_> =
        parts.iter().map(|part| cells_between(&whole, part).unwrap_or_default()).collect();

    // A cell that no room covers stays `None`. Where rooms overlap, their tiles are combined.
    let mut tiles: Vec<Option<Tile>> = vec![None; whole.cell_count()];
    let mut second_shapes = Vec::new();
    for (room, &start) in rooms.iter().zip(&starts) {
        for cell in room.level.grid.layout().cells() {
            let Some(index) = whole.index_of(shifted(cell, start)) else { continue };
            let tile = room.level.grid.tile(cell);
            let both = tiles[index].unwrap_or_default().union(tile);
            if tile.shape() != both.shape() {
                second_shapes.extend(second_shape(&whole, shifted(cell, start), both, tile)?);
            }
            tiles[index] = Some(both);
        }
    }
    let outside = rooms[0].level.grid.outside();
    let between = if outside == Outside::Solid { Tile::SOLID } else { Tile::EMPTY };
    let mut tiles = tiles.into_iter();
    let mut grid = Grid::from_fn(whole, |_| tiles.next().flatten().unwrap_or(between))?;
    grid.set_outside(outside);

    let mut budgets = Budgets::default();
    for outline in second_shapes {
        budgets.spend_on_placing(&outline, &whole)?;
        grid.add_outline(outline)?;
    }
    for (room, &start) in rooms.iter().zip(&starts) {
        for (_, outline) in room.level.grid.outlines() {
            let offset = room.offset.to_array().map(f64::from);
            let mut outline = outline.transformed(offset, [[1.0, 0.0], [0.0, 1.0]])?;
            if let Some((cell, stand_in)) = outline.stand_in() {
                outline = outline.on_tile(shifted(cell, start), stand_in);
            }
            budgets.spend_on_placing(&outline, &whole)?;
            grid.add_outline(outline)?;
        }
    }
    Ok(grid)
}
