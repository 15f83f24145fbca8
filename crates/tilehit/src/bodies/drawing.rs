//! Where to draw a body in a frame that falls between two ticks.

use super::{Bodies, BodyId};
use crate::Vec2;

impl Bodies {
    /// Remembers where every body is, for [`drawn_at`](Self::drawn_at). Call it before anything
    /// moves in a tick. It changes no result, and what it remembers is neither saved nor compared.
    pub fn begin_tick(&mut self) {
        self.tick_starts.clear();
        self.tick_starts.extend(self.slots.iter().map(|slot| Some(slot.body?.aabb.center)));
    }

    /// A body's centre, `alpha` of the way from where it was at [`begin_tick`](Self::begin_tick) to
    /// where it is. A body that has been added or [placed](Self::place) since then is drawn where
    /// it is, and so is any body if `alpha` is NaN. Returns `None` if there is no such body.
    pub fn drawn_at(&self, id: BodyId, alpha: f32) -> Option<Vec2> {
        let center = self.get(id)?.aabb.center;
        Some(match self.tick_starts.get(id.index()) {
            Some(&Some(start)) => center.part_way_back(center - start, alpha),
            _ => center,
        })
    }

    pub(super) fn forget_tick_start(&mut self, id: BodyId) {
        if let Some(start) = self.tick_starts.get_mut(id.index()) {
            *start = None;
        }
    }
}
