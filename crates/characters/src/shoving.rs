//! Shoving a crate. A walker also eases a block round the corner of a doorway.

use tilehit::bodies::{Bodies, BodyId, Role};
use tilehit::{Grid, Vec2};

use crate::Error;
use crate::corner_correction::sidestep_among_blocks;

/// More floats than the edges of two boxes can be rounded by.
const ROOM_FLOATS: f32 = 4.0;

/// How a character shoves during one step.
#[derive(Clone, Copy)]
pub(crate) struct Shover {
    /// A block that catches a corner by at most this much is eased round it.
    pub(crate) corner_rounding: f32,
}

/// What has come of a shove.
pub(crate) enum Shoved {
    Moved,
    /// Something holds the crate where it is.
    Stuck,
    /// The shove was so short that it was rounded away.
    TooLittle,
}

impl Shover {
    /// Shoves a crate by `delta`.
    pub(crate) fn shove(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        id: BodyId,
        delta: Vec2,
    ) -> Result<Shoved, Error> {
        let Some(from) = bodies.get(id).map(|body| body.aabb.center) else {
            return Ok(Shoved::Stuck);
        };
        let walked = bodies.walk(grid, id, delta)?;
        if delta.y == 0.0 && walked.position.y > from.y {
            // A crate that has gone down a slope may be lower than the character's feet. It gets a
            // little more room, so that rounding can't set the character down on its corner.
            let size = bodies.get(id).map_or(0.0, |body| body.aabb.size.x);
            let room = (from.x.abs() + delta.x.abs() + size) * ROOM_FLOATS * f32::EPSILON;
            bodies.walk(grid, id, [room.copysign(delta.x), 0.0])?;
        }
        let is_stopped = walked.sideways.is_some() || walked.vertical.is_some();
        let outcome = if walked.position != from {
            Shoved::Moved
        } else if is_stopped {
            Shoved::Stuck
        } else {
            Shoved::TooLittle
        };
        // Against a side that leans, rounding can move a jammed block to and fro by a float.
        let rounding = (from.length() + delta.length()) * ROOM_FLOATS * f32::EPSILON;
        if self.corner_rounding <= 0.0
            || !is_stopped
            || (walked.position - from).length() > rounding
        {
            return Ok(outcome);
        }
        let Some((jammed, shift)) = self.way_round_corner(grid, bodies, id, delta) else {
            return Ok(outcome);
        };
        // Doing this once a step keeps the block from going sideways faster than the walker walks.
        self.corner_rounding = 0.0;
        let share = (delta.length() / shift.length()).min(1.0);
        bodies.walk(grid, jammed, shift * share)?;
        bodies.walk(grid, id, delta)?;
        Ok(Shoved::Moved)
    }

    /// The block of a row that is jammed on a corner, and the move that takes it past that corner.
    fn way_round_corner(
        self,
        grid: &Grid,
        bodies: &Bodies,
        mut id: BodyId,
        delta: Vec2,
    ) -> Option<(BodyId, Vec2)> {
        for _ in 0..Bodies::MAX_ROW {
            let (space, block) = (bodies.space_of(grid, id).ok()?, bodies.get(id)?);
            if block.role != Role::Pushable {
                break;
            }
            let contact = space.cast_box(block.aabb, delta)?;
            let is_near = |shift: Vec2| shift.length() <= self.corner_rounding;
            if let Some(shift) = sidestep_among_blocks(&space, block.aabb, &contact, is_near) {
                return Some((id, shift));
            }
            id = contact.body?;
        }
        None
    }
}
