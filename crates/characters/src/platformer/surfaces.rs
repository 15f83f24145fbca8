//! What a floor's surface does to a platformer: grip, a belt, and a bounce.

use tilehit::{Grid, Surface, internal};

use super::Platformer;
use super::mover::Mover;
use crate::Event;

/// A bounce dies away once it would rise for fewer ticks than this.
const SHORTEST_BOUNCE_TICKS: f32 = 4.0;

impl Platformer {
    /// The surface that the platformer stands on, unless that is plain ground: for footsteps.
    pub fn surface<'a>(&self, grid: &'a Grid) -> Option<&'a Surface> {
        internal::surface(grid, self.surface?)
    }

    /// Throws the platformer back up, if it has landed on a bouncy surface.
    pub(super) fn bounce(&mut self, mover: &mut Mover, landing_speed: f32) {
        let Some(surface) = self.surface(mover.space().grid()) else { return };
        let speed = landing_speed * surface.bounce;
        if speed > 0.0 && speed > self.settings.gravity * SHORTEST_BOUNCE_TICKS {
            self.velocity.y = -speed;
            // The jump key may improve on a small bounce, but must not spoil a high one.
            self.is_launched = speed > self.settings.jump_speed;
            mover.report.events.add(Event::Bounced);
            if self.dash.is_some() {
                self.end_dash_by_bounce(mover);
            }
        }
    }
}
