//! Ceilings: a jump slides along a sloped one, and slips past a corner that it barely catches.

use tilehit::Vec2;

use super::mover::{Mover, deflect};
use crate::corner_correction::sidestep;

impl Mover<'_> {
    /// Moves up by `height`. The box slips past a corner only if that doesn't take it against its
    /// sideways speed `run`. Returns whether a ceiling stopped the box.
    pub(super) fn rise(&mut self, height: f32, run: f32) -> bool {
        let Some(blocked) = self.advance(Vec2::new(0.0, -height)) else { return false };
        let is_sloped = blocked.contact.normal.x != 0.0;
        if is_sloped {
            return self.advance(deflect(blocked)).is_some();
        }
        let is_allowed =
            |shift: Vec2| shift.x.abs() <= self.corner_correction && shift.x * run >= 0.0;
        match sidestep(self.space(), self.aabb, &blocked.contact, is_allowed) {
            Some(shift) => self.advance(shift).is_some() || self.advance(blocked.rest).is_some(),
            None => true,
        }
    }
}
