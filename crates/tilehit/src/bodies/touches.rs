//! What has touched an actor between its own moves. A character adds that to its next report.

use super::{Bodies, Body, BodyId, Role};
use crate::sweep::Moved;
use crate::{Grid, Tags, Tile};

/// What has happened to an actor since its character last took a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
pub struct Touches {
    /// The flags and tags of everything that ran into the actor, or that it was pushed through.
    #[cfg_attr(feature = "serde", serde(rename = "marks"))]
    pub flags_and_tags: Tile,
    /// The body that crushed the actor or, if none did, the last body that ran into it.
    pub by: Option<BodyId>,
    /// Whether a driven body left the actor no room.
    pub is_crushed: bool,
    /// The tags of the driven bodies that don't block the actor, and whose tops rose past its bottom.
    /// Only the character knows whether it stands on such a top, as it does on a ladder's.
    #[cfg_attr(feature = "serde", serde(default))]
    pub risen_tags: Tags,
    /// How far above the actor's bottom the highest of those tops has ended.
    #[cfg_attr(feature = "serde", serde(default))]
    pub risen_height: f32,
}

impl Bodies {
    /// Returns what has touched a body since the last call, and forgets it.
    pub(crate) fn take_touches(&mut self, id: BodyId) -> Touches {
        self.touches_of(id).map(core::mem::take).unwrap_or_default()
    }

    /// Records that the body `by` has run into a body, or through it.
    #[inline]
    pub(crate) fn record_touch(&mut self, id: BodyId, by: BodyId) {
        let kind = self.get(by).map_or(Tile::EMPTY, |body| body.kind);
        if let Some(touches) = self.touches_of(id) {
            touches.flags_and_tags = touches.flags_and_tags.union(kind);
            if !touches.is_crushed {
                touches.by = Some(by); // A crusher outranks a later touch.
            }
        }
    }

    /// Records that the driven body `by` has crushed a body.
    pub(super) fn record_crush(&mut self, id: BodyId, by: BodyId) {
        if let Some(touches) = self.touches_of(id) {
            touches.by = Some(by);
            touches.is_crushed = true;
        }
    }

    /// Records that the top of the driven body `by` has risen past a body's bottom, without lifting it.
    pub(super) fn record_risen_top(&mut self, id: BodyId, by: BodyId) {
        let (Some(body), Some(other)) = (self.get(id), self.get(by)) else { return };
        let (tags, height) = (other.kind.tags(), body.aabb.max().y - other.aabb.min().y);
        if !tags.is_empty()
            && let Some(touches) = self.touches_of(id)
        {
            touches.risen_tags |= tags;
            touches.risen_height = touches.risen_height.max(height);
        }
    }

    /// Records what a body passed through and ran into, in a move that another body forced on it.
    pub(super) fn record_forced_move(&mut self, grid: &Grid, id: BodyId, moved: &Moved) {
        let Some(body) = self.actor(id) else { return };
        let space = self.space_of_body(grid, id, body);
        let mut met = Tile::EMPTY;
        if space.may_cross_anything(moved) {
            for sensor in grid.sensors_crossed(moved) {
                met = met.union(sensor.tile);
            }
            for other in space.crossed(moved).filter_map(|other| self.get(other)) {
                met = met.union(other.kind);
            }
        }
        for contact in moved.contacts() {
            met = met.union(contact.tile);
        }
        let touches = &mut self.slots[id.index()].touches;
        touches.flags_and_tags = touches.flags_and_tags.union(met);
    }

    /// Touches are kept only for actors, so this returns `None` for any other body.
    #[inline]
    fn touches_of(&mut self, id: BodyId) -> Option<&mut Touches> {
        self.actor(id)?;
        Some(&mut self.slots[id.index()].touches)
    }

    #[inline]
    fn actor(&self, id: BodyId) -> Option<&Body> {
        self.get(id).filter(|body| body.role == Role::Actor)
    }
}
