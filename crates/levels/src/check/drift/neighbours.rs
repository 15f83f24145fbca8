//! Tells which cells of a room may show the art of another room of its world.

use std::collections::HashMap;

use tilehit::Cell;

use super::looks::{Looks, UNDER_OTHER_ART};
use crate::{Level, RoomPlace};

/// The art of a stitched world, for judging its rooms one by one.
#[derive(Debug)]
pub struct Neighbours<'a> {
    world: &'a Level,
    looks: Option<Looks<'a>>,
    rooms: HashMap<&'a str, &'a RoomPlace>,
}

impl<'a> Neighbours<'a> {
    /// Looks at the art of all of a world's rooms.
    pub fn in_world(world: &'a Level) -> Self {
        let rooms = world.rooms().iter().map(|room| (room.name.as_str(), room)).collect();
        Self { world, looks: Looks::of(world), rooms }
    }

    /// Whether the world has a room of this name.
    pub fn has_room(&self, name: &str) -> bool {
        self.rooms.contains_key(name)
    }

    /// Whether another room's art may lie over a cell of a room. `room` is that room, opened alone.
    pub fn may_cover(&self, name: &str, room: &Level, cell: Cell) -> bool {
        let (Some(place), Some(looks)) = (self.rooms.get(name), &self.looks) else { return false };
        let layout = room.grid.layout();
        let own = layout.cell_bounds(cell);
        let bounds = own.at(own.center - layout.origin() + place.grid_bounds.min());
        let in_world = self.world.grid.layout().cell_at(bounds.center);
        let others = self.world.rooms().iter().filter(|other| other.name != name);
        in_world.is_some_and(|cell| looks.at(cell) == UNDER_OTHER_ART)
            || others.flat_map(|other| &other.layers).any(|layer| layer.bounds.overlaps(bounds))
    }
}
