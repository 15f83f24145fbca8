//! Ceilings: a jump slides along a sloped one, and slips past a corner that it barely catches.

use tilehit::Vec2;

use super::mover::{Mover, deflect};
use crate::corner_correction::sidestep;
use crate::leaning::is_level;

impl Mover<'_> {
    /// Moves up by `height`. The box slips past a corner only if that doesn't take it against its
    /// sideways speed `run`. Returns whether a ceiling stopped the box.
    pub(super) fn rise(&mut self, height: f32, run: f32) -> bool {
        let Some(mut blocked) = self.advance(Vec2::new(0.0, -height)) else { return false };
        let is_allowed =
            |shift: Vec2| shift.x.abs() <= self.corner_correction && shift.x * run >= 0.0;
        if is_level(&blocked.contact)
            && let Some(shift) =
                sidestep(self.space(), self.aabb, &blocked.contact, is_allowed, |_| true)
        {
            if self.advance(shift).is_some() {
                return true;
            }
            let Some(behind) = self.advance_past_lean(blocked.rest) else { return false };
            blocked = behind;
        }
        let is_sloped = blocked.contact.normal.x != 0.0;
        !is_sloped || self.advance(deflect(blocked)).is_some()
    }
}
