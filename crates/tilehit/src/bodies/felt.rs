//! What has happened to an actor between its own moves. A character adds it to its next report.

use super::{Bodies, BodyId, Role};
use crate::sweep::Moved;
use crate::{Grid, Tile};

/// It is for the characters' crate, and is not API.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Felt {
    /// The flags and tags of all that has run into it, and of all that it was pushed through.
    pub marks: Tile,
    /// The last body to run into it.
    pub by: Option<BodyId>,
    /// That was a driven one, and there was no room.
    pub is_crushed: bool,
}

impl Bodies {
    /// What a body has felt since this was last asked.
    #[doc(hidden)]
    pub fn take_felt(&mut self, id: BodyId) -> Felt {
        self.felt_of(id).map(core::mem::take).unwrap_or_default()
    }

    /// Lets a body feel that another has run into it, or through it.
    #[doc(hidden)]
    #[inline]
    pub fn note_touch(&mut self, id: BodyId, by: BodyId) {
        let kind = self.get(by).map_or(Tile::EMPTY, |body| body.kind);
        if let Some(felt) = self.felt_of(id) {
            felt.marks = felt.marks.union(kind);
            felt.by = felt.by.filter(|_| felt.is_crushed).or(Some(by));
        }
    }

    pub(super) fn note_crush(&mut self, id: BodyId, by: BodyId) {
        if let Some(felt) = self.felt_of(id) {
            felt.by = Some(by);
            felt.is_crushed = true;
        }
    }

    /// Lets a body feel what another has moved it through, and into.
    pub(super) fn note_passage(&mut self, grid: &Grid, id: BodyId, moved: &Moved) {
        let Some(body) = self.get(id).filter(|body| body.role == Role::Actor) else { return };
        let space = self.space_as(grid, id, body);
        let mut marks = Tile::EMPTY;
        if grid.may_cross_sensors(moved) || space.crosses_any(moved) {
            let sensors = grid.sensors_crossed(moved).map(|sensor| sensor.tile);
            let bodies = space.crossed(moved).filter_map(|other| Some(self.get(other)?.kind));
            marks = sensors.chain(bodies).fold(marks, Tile::union);
        }
        let marks = moved.contacts().map(|contact| contact.tile).fold(marks, Tile::union);
        if let Some(felt) = self.felt_of(id) {
            felt.marks = felt.marks.union(marks);
        }
    }

    /// Only actors feel.
    #[inline]
    fn felt_of(&mut self, id: BodyId) -> Option<&mut Felt> {
        self.get(id).filter(|body| body.role == Role::Actor)?;
        Some(&mut self.slots[id.index()].felt)
    }
}
