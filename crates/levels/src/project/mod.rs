//! All the levels of a file, each in its place.

mod art;
mod stitch;

use std::collections::HashSet;

use tilehit::{Aabb, ErrorKind, MAX_COORDINATE, Vec2};

use crate::error::{Context, Error, Result, fail};
use crate::escape::quoted;
use crate::formats::{File, Placement};
use crate::import::Import;
use crate::import::budget::Budget;
use crate::{Level, Value};

const MAX_ROOMS: usize = 8192;
const MAX_NEIGHBOURS: u64 = 1 << 20;

/// The levels of an LDtk project or of a Tiled `.world` file, from one parse. Any other file is a
/// project of one room.
///
/// ```no_run
/// use tilehit_levels::Project;
///
/// let project = Project::open("castle.ldtk")?;
/// let ground_floor = project.stitch(0, 0)?;
/// let start = ground_floor.spawns().next().unwrap_or_default();
/// if let Some(room) = project.room_at(0, 0, start) {
///     println!("{} has {} neighbours", room.name, room.neighbours.len());
/// }
/// # Ok::<(), tilehit_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Project {
    /// The rooms, in the order of the file.
    pub rooms: Vec<Room>,
}

/// One level of a project.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// The room's name, as [`Options::level`](crate::Options::level) takes it.
    pub name: String,
    /// Which of the project's worlds the room is in, from 0. Most projects have only one.
    pub world: usize,
    /// The room's depth in that world: 0, unless LDtk has put levels above and below each other.
    pub depth: i32,
    /// Where the level's own (0, 0) is in the world.
    pub offset: Vec2,
    /// The part of the world that the room takes up.
    pub bounds: Aabb,
    /// The indices in [`Project::rooms`] of the rooms that touch this one, if only at a corner, and
    /// of the rooms that overlap it one depth away.
    pub neighbours: Vec<usize>,
    /// The level, in its own coordinates. Its tilesets keep only the tiles that it uses. In a Tiled
    /// world, an entity's id has the room's name before it: `cave.tmx/12`.
    pub level: Level,
}

impl Project {
    /// The first room at a point of a world and a depth. A room owns its left and top edges.
    pub fn room_at(&self, world: usize, depth: i32, point: impl Into<[f32; 2]>) -> Option<&Room> {
        let [x, y] = point.into();
        self.rooms_at(world, depth).find(|room| {
            let (min, max) = (room.bounds.min(), room.bounds.max());
            (min.x..max.x).contains(&x) && (min.y..max.y).contains(&y)
        })
    }

    /// All the rooms of a world and a depth as one level, in the world's coordinates, with no seam
    /// where two rooms meet. The space between rooms is empty, or solid if the first room's outside
    /// is. The level has the first room's properties.
    ///
    /// # Errors
    ///
    /// If there is no such room, if their tiles don't lie on one grid, or if the level would be
    /// beyond the limits.
    pub fn stitch(&self, world: usize, depth: i32) -> Result<Level, Error> {
        let mut level = self.stitch_without_surfaces(world, depth)?;
        level.read_surfaces(false);
        Ok(level)
    }

    /// All the levels of a file, for a game.
    pub(crate) fn of_all(file: &File, import: &mut Import) -> Result<Self> {
        let mut project = Self::of(file, |_| true, import)?;
        for room in &mut project.rooms {
            room.level.read_surfaces(false);
        }
        Ok(project)
    }

    fn stitch_without_surfaces(&self, world: usize, depth: i32) -> Result<Level> {
        let rooms: Vec<_> = self.rooms_at(world, depth).collect();
        if rooms.is_empty() {
            fail!(NotFound, "world {world} has no level at depth {depth}");
        }
        stitch::stitch(&rooms).at("stitching the levels")
    }

    pub(crate) fn of(
        file: &File,
        is_wanted: impl Fn(&Placement) -> bool,
        import: &mut Import,
    ) -> Result<Self> {
        let (names, placements) = (file.level_names(), file.placements());
        if placements.len() > MAX_ROOMS {
            fail!(TooLarge, "there are more levels than the limit of {MAX_ROOMS}");
        }
        import.begin_project();
        let (mut pictures, mut used_names) = (HashSet::new(), HashSet::new());
        let mut rooms = Vec::new();
        let mut first_io_error = None;
        for (index, placement) in placements.iter().enumerate() {
            if !is_wanted(placement) {
                continue;
            }
            let name = names.get(index).map_or(import.name, String::as_str);
            let which = format!("room {}", quoted(name));
            let (mut level, scale) = match file.level_and_scale(index, import).at(&which) {
                Ok(read) => read,
                // Going on lets `Gathered` learn of every room's missing file in one pass.
                Err(error) if error.kind() == ErrorKind::Io => {
                    first_io_error.get_or_insert(error);
                    continue;
                }
                Err(error) => return Err(first_io_error.unwrap_or(error)),
            };
            if import.options.is_for_editing {
                level = level.with_one_extent().at(&which)?;
            }
            if !import.options.all_art {
                art::drop_unused_tiles(&mut level);
            }
            art::share_pictures(&mut level, &mut pictures);
            if file.has_a_map_for_each_level() {
                // A world may list a map more than once.
                let is_first = used_names.insert(name);
                let prefix = if is_first {
                    format!("{name:.200}/")
                } else {
                    format!("{name:.200}#{index}/")
                };
                prefix_ids(&mut level, &prefix, import)?;
            }
            rooms.push(Room::new(name, level, placement, scale).at(&which)?);
        }
        if let Some(error) = first_io_error {
            return Err(error);
        }
        find_neighbours(&mut rooms)?;
        Ok(Self { rooms })
    }

    fn rooms_at(&self, world: usize, depth: i32) -> impl Iterator<Item = &Room> {
        self.rooms.iter().filter(move |room| (room.world, room.depth) == (world, depth))
    }
}

/// The level of a file that the options ask for: alone, or stitched to the rest of its world.
pub(crate) fn chosen_level(file: &File, import: &mut Import) -> Result<Level> {
    let index = file.chosen_index(import.options)?;
    let mut level = if import.options.stitch {
        let chosen = file.placements()[index];
        let project = Project::of(file, |other| other.is_stitched_to(&chosen), import)?;
        let mut world = project.stitch_without_surfaces(chosen.world, chosen.depth)?;
        world.source.level_id = file.home(index).id;
        world
    } else {
        file.level(index, import)?
    };
    level.source.levels = file.level_names();
    level.read_surfaces(import.options.is_for_editing);
    Ok(level)
}

impl Room {
    fn new(name: &str, level: Level, placement: &Placement, scale: Vec2) -> Result<Self> {
        let scaled = |Vec2 { x, y }| Vec2::new(x * scale.x, y * scale.y);
        let offset = scaled(placement.corner);
        let own = match placement.size {
            Some(size) if size.x > 0.0 && size.y > 0.0 => {
                Aabb::from_corners(Vec2::ZERO, scaled(size))
            }
            _ => level.grid.layout().bounds(),
        };
        if !(offset.x.abs().max(offset.y.abs()) <= MAX_COORDINATE && own.size.length().is_finite())
        {
            fail!(OutOfRange, "it is not within {MAX_COORDINATE} px of (0, 0)");
        }
        let Placement { world, depth, .. } = *placement;
        let bounds = own.at(own.center + offset);
        Ok(Self {
            name: name.to_owned(),
            world,
            depth,
            offset,
            bounds,
            neighbours: Vec::new(),
            level,
        })
    }

    fn is_next_to(&self, other: &Self) -> bool {
        if self.world != other.world {
            return false;
        }
        let is_up_to = |a: Vec2, b: Vec2| a.x <= b.x && a.y <= b.y;
        let (own, others) = (self.bounds, other.bounds);
        match self.depth.abs_diff(other.depth) {
            0 => is_up_to(own.min(), others.max()) && is_up_to(others.min(), own.max()),
            1 => own.overlaps(others),
            _ => false,
        }
    }
}

fn find_neighbours(rooms: &mut [Room]) -> Result<()> {
    let mut budget = Budget::new("pairs of rooms that touch", MAX_NEIGHBOURS);
    for index in 0..rooms.len() {
        let is_near = |&other: &usize| other != index && rooms[index].is_next_to(&rooms[other]);
        let neighbours: Vec<_> = (0..rooms.len()).filter(is_near).collect();
        budget.spend(neighbours.len() as u64)?;
        rooms[index].neighbours = neighbours;
    }
    Ok(())
}

/// Makes entities' ids unique in a Tiled world, where each map counts its objects from 1.
fn prefix_ids(level: &mut Level, prefix: &str, import: &mut Import) -> Result<()> {
    level.source.next_ids.add_prefix(prefix);
    let mut count = 0;
    let mut add_prefix = |id: &mut String| {
        count += 1;
        id.insert_str(0, prefix);
    };
    for entity in &mut level.entities {
        if !entity.id.is_empty() {
            add_prefix(&mut entity.id);
        }
    }
    let of_entities = level.entities.iter_mut().map(|entity| &mut entity.properties);
    for properties in of_entities.chain([&mut level.properties]) {
        properties.for_each_leaf(&mut |value| {
            if let Value::Reference(id) = value {
                add_prefix(id);
            }
        });
    }
    import.budgets.details.spend(count * prefix.len() as u64)
}
