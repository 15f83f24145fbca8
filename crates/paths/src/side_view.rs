//! What the two searches through a platformer's moves share.

use tilehit::{Grid, Vec2};
use tilehit_characters::platformer::Platformer;
use tilehit_characters::{Event, Input, Report};

use crate::plane::Rect;

/// A platformer that is this many tiles beside or above a level is followed no further. A level whose
/// outside is clamped has floors and walls without end.
const TILES_AROUND: f32 = 16.0;

/// Steps a platformer in a level, and counts the steps.
pub(crate) struct Stepper<'a> {
    pub(crate) grid: &'a Grid,
    /// Outside this, a platformer is lost.
    bounds: Rect,
    pub(crate) steps: u64,
}

impl<'a> Stepper<'a> {
    /// `content` is around all that a platformer can stand on.
    pub(crate) fn new(grid: &'a Grid, content: Rect) -> Self {
        let tile = grid.layout().tile_size();
        let mut bounds = content.grown(tile * TILES_AROUND);
        bounds.max.y = content.max.y + tile.y;
        Self { grid, bounds, steps: 0 }
    }

    /// `None` if the platformer dies, or is lost.
    #[inline]
    pub(crate) fn step(&mut self, mover: &mut Platformer, input: Input) -> Option<Report> {
        self.steps += 1;
        let report = mover.step(self.grid, input, &[]);
        let head = mover.position - Vec2::new(0.0, mover.settings.size.y / 2.0);
        let is_lost = !self.bounds.holds(head) || report.refused;
        (!is_lost && !report.events.contains(Event::TouchedDeath)).then_some(report)
    }
}
