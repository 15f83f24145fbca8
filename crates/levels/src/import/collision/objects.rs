//! The outlines that a level's objects bring, each with the room that it is from.

use tilehit::Outline;

use crate::model::{CellRange, Like, center_of};
use crate::{Entity, Level};

/// Which objects are wanted.
#[derive(Clone, Copy)]
pub(super) struct Objects {
    pub(super) entities: bool,
    /// Those that are only collision, and that edits can't change.
    pub(super) fixed: bool,
}

/// An outline of an entity, or of an object that is only collision.
#[derive(Clone)]
pub(super) struct ObjectOutline {
    pub(super) outline: Outline,
    /// The index of the object's room, or 0 if the level is no world.
    pub(super) room: usize,
}

impl ObjectOutline {
    pub(super) fn all_of(entities: &[Entity], level: &Level) -> Vec<Self> {
        let mut all = Vec::new();
        for entity in entities.iter().filter(|entity| entity.shape.0.is_some()) {
            let room = level.room_of(entity).unwrap_or(0);
            all.extend(entity.outlines().into_iter().map(|outline| Self { outline, room }));
        }
        all
    }
}

impl Like for ObjectOutline {
    fn is_like(&self, other: &Self) -> bool {
        self.room == other.room && self.outline.is_like(&other.outline)
    }
}

/// The outlines of those objects of some kinds that can matter to a window of the grid.
pub(super) fn objects_near(level: &Level, window: CellRange, kinds: Objects) -> Vec<ObjectOutline> {
    let layout = level.grid.layout();
    let surroundings = window.grown(1).bounds(layout);
    // An outline beyond the border counts as being in the nearest cell of the grid.
    let is_near = |outline: &Outline| {
        outline.bounds().overlaps(surroundings)
            || window.contains(CellRange::nearest_cell(center_of(outline), layout))
    };
    let mut objects = Vec::new();
    if kinds.entities {
        objects = ObjectOutline::all_of(&level.entities, level);
        objects.retain(|object| is_near(&object.outline));
    }
    if kinds.fixed {
        for (index, outline) in level.source.fixed_outlines.iter().enumerate() {
            if is_near(outline) {
                let room = level.rooms().partition_point(|room| room.fixed_outlines.end <= index);
                objects.push(ObjectOutline { outline: outline.clone(), room });
            }
        }
    }
    objects
}
