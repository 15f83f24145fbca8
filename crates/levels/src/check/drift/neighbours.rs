//! Tells which cells of a room may show the art of another room of its world.

use tilehit::{Aabb, Cell};

use super::looks::other_pictures;
use crate::{Level, Project, Room};

/// Where the rooms of a world have art, for judging those rooms one by one. Their tiles need not lie
/// on one grid.
#[derive(Debug)]
pub struct Neighbours<'a> {
    rooms: Vec<RoomArt<'a>>,
}

/// The places of one room's art, in the world's coordinates.
#[derive(Debug)]
struct RoomArt<'a> {
    room: &'a Room,
    /// The boxes of its layers, its large tiles and its tile objects.
    boxes: Vec<Aabb>,
    around_all: Option<Aabb>,
}

impl<'a> Neighbours<'a> {
    /// Looks at the rooms of the same world and depth as the room with a name, or else the first.
    pub fn in_project(project: &'a Project, name: Option<&str>) -> Self {
        let named = project.rooms.iter().find(|room| Some(room.name.as_str()) == name);
        let floor = named.or(project.rooms.first()).map(|room| (room.world, room.depth));
        let on_floor = project.rooms.iter().filter(|room| Some((room.world, room.depth)) == floor);
        Self { rooms: on_floor.map(RoomArt::of).collect() }
    }

    /// Whether the world has a room of this name.
    pub fn has_room(&self, name: &str) -> bool {
        self.rooms.iter().any(|art| art.room.name == name)
    }

    /// Whether another room's art may lie over a cell of a room. `level` is that room, opened alone.
    pub fn may_cover(&self, name: &str, level: &Level, cell: Cell) -> bool {
        let own = level.grid.layout().cell_bounds(cell);
        // A world may list a map more than once.
        for place in self.rooms.iter().filter(|art| art.room.name == name) {
            let in_world = own.at(own.center + place.room.offset);
            let mut others = self.rooms.iter().filter(|art| art.room.name != name);
            if others.any(|art| art.overlaps(in_world)) {
                return true;
            }
        }
        false
    }
}

impl<'a> RoomArt<'a> {
    fn of(room: &'a Room) -> Self {
        let mut boxes = other_pictures(&room.level);
        let of_tiles = room.level.layers.iter().filter(|layer| layer.has_cells());
        boxes.extend(of_tiles.map(|layer| layer.layout.bounds()));
        for bounds in &mut boxes {
            bounds.center += room.offset;
        }
        let around_all = Aabb::around(boxes.iter().flat_map(|it| [it.min(), it.max()]));
        Self { room, boxes, around_all }
    }

    fn overlaps(&self, bounds: Aabb) -> bool {
        self.around_all.is_some_and(|all| all.overlaps(bounds))
            && self.boxes.iter().any(|art| art.overlaps(bounds))
    }
}
