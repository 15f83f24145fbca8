//! Shortest paths for a box, seen from above.
//!
//! A shortest path turns only at the outer corners of the walls, grown by the box. `corners` finds those,
//! `graph` links the pairs that the box can go between, and `search` and `flow` run over the links. A shadow
//! scan in `sight` says which pairs are worth trying, but each link is decided by the game's own cast.

mod beam;
mod blockers;
mod corners;
mod flow;
mod graph;
mod legs;
mod nearest;
mod path;
mod regions;
mod rows;
mod search;
mod shapes;
mod sight;
mod walls;

use core::fmt;

pub use flow::Flow;
use graph::Graph;
pub use path::Path;
pub use search::Search;
use tilehit::{Aabb, ErrorKind, Filter, Grid, MAX_SPEED, Vec2};
use walls::Walls;

use crate::Error;
use crate::error::check_box;
use crate::plane::Rect;

/// A level, made ready for the paths of a box of one size. [`Search`] and [`Flow`] find those.
///
/// It has its own copy of the collision, so tell it of each change with [`update`](Self::update).
#[derive(Clone)]
pub struct Nav {
    walls: Walls,
    graph: Graph,
}

impl Nav {
    /// The largest width and height of a level, in pixels. A leg must fit into one cast.
    pub const MAX_EXTENT: f32 = MAX_SPEED;

    /// Gets a level ready for a box of a size. What is one-way counts as solid, unless the filter ignores it.
    ///
    /// # Errors
    ///
    /// If the size is NaN or negative, or the level is larger than [`MAX_EXTENT`](Self::MAX_EXTENT).
    pub fn new(grid: &Grid, size: impl Into<[f32; 2]>, filter: Filter) -> Result<Self, Error> {
        let walls = checked_walls(grid, Vec2::from(size.into()), filter)?;
        Ok(Self { graph: Graph::new(&walls), walls })
    }

    /// The size of the box.
    pub fn size(&self) -> Vec2 {
        self.walls.size
    }

    /// Takes over the tiles and outlines that a level now has in an area. The area must touch each one that
    /// has changed. A level with another layout is taken over as a whole.
    ///
    /// # Errors
    ///
    /// If the area is NaN or beyond the limits, or as [`new`](Self::new).
    pub fn update(&mut self, grid: &Grid, area: Aabb) -> Result<(), Error> {
        check_box("the changed area", area)?;
        if grid.layout() != self.walls.grid.layout() {
            let mut walls = checked_walls(grid, self.walls.size, self.walls.filter)?;
            walls.doors = core::mem::take(&mut self.walls.doors);
            *self = Self { graph: Graph::new(&walls), walls };
        } else if let Some(changed) = self.walls.copy_from(grid, Rect::of(area))? {
            self.graph.renew(&self.walls, changed);
        }
        Ok(())
    }

    /// Puts a solid box such as a door in the way, in place of any that has this `id`.
    ///
    /// # Errors
    ///
    /// If the box is NaN or beyond the limits, or has a negative size.
    pub fn put(&mut self, id: u64, door: Aabb) -> Result<(), Error> {
        if let Some(old) = self.walls.doors.put(id, door)? {
            self.graph.renew(&self.walls, Rect::of(old));
        }
        self.graph.renew(&self.walls, Rect::of(door));
        Ok(())
    }

    /// Takes away the box with an `id`. Returns whether there was one.
    pub fn remove(&mut self, id: u64) -> bool {
        let Some(old) = self.walls.doors.remove(id) else { return false };
        self.graph.renew(&self.walls, Rect::of(old));
        true
    }

    /// The nearest place where the box is clear, within a distance. That gives a large enemy a goal when a
    /// small player stands against a wall.
    pub fn clear_place_near(&self, place: impl Into<[f32; 2]>, max_distance: f32) -> Option<Vec2> {
        let aabb = Aabb::new(place, self.walls.size);
        let push = self.walls.doors.bodies.space(&self.walls.grid).push_out(aabb, max_distance)?;
        Some(aabb.center + push).filter(|&place| self.walls.is_clear(place))
    }
}

fn checked_walls(grid: &Grid, size: Vec2, filter: Filter) -> Result<Walls, Error> {
    check_box("the box", Aabb::new(Vec2::ZERO, size))?;
    let extent = grid.layout().bounds().size;
    if extent.x.max(extent.y) > Nav::MAX_EXTENT {
        let message = format_args!(
            "paths need a level of at most {} px a side, but this one is {} x {} px; cell paths have no such limit",
            Nav::MAX_EXTENT,
            extent.x,
            extent.y
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Walls::new(grid, size, filter)
}

impl fmt::Debug for Nav {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let link_ends: usize = self.graph.nodes.iter().map(|node| node.links.len()).sum();
        f.debug_struct("Nav")
            .field("size", &self.walls.size)
            .field("corners", &self.graph.nodes.len())
            .field("links", &(link_ends / 2))
            .finish_non_exhaustive()
    }
}
