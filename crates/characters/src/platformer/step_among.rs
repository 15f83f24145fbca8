//! A platformer's step as one body among others: lifts, crates, triggers and other characters.

use tilehit::Grid;
use tilehit::bodies::{Bodies, BodyId};

use super::Platformer;
use crate::among_bodies::{self, Start};
use crate::{Error, Event, Input, Report};

impl Platformer {
    /// Advances by one tick, as the body `id`: usually an [actor](tilehit::bodies::Body::actor)
    /// that was made from the [`hitbox`](Self::hitbox). The platformer shoves pushable bodies.
    /// [Drive](Bodies::drive) the lifts first.
    ///
    /// The step starts from where the body has been carried to, unless the game has put the
    /// platformer elsewhere. The report also has what ran into the body since the last step.
    /// Afterwards the body has the platformer's hitbox, filter and squeeze.
    ///
    /// # Errors
    ///
    /// If there is no such body.
    pub fn step_among(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        id: BodyId,
        input: Input,
    ) -> Result<Report, Error> {
        let body = among_bodies::body(bodies, id)?;
        let mut report = among_bodies::start_report(bodies, id);
        let start = if self.is_new {
            Start::of_first_step(self.hitbox(), self.ended_at.center, body.aabb)
        } else {
            Start::after_step(self.hitbox(), self.ended_at.center, body.aabb)
        };
        self.move_to_start(&start);
        self.is_crushed = report.events.contains(Event::Crushed);
        self.push_out_before_step(bodies.space_of(grid, id)?, &mut report);

        let before = *self;
        let mut filter = self.settings.filter;
        among_bodies::step_and_shove(
            grid,
            bodies,
            id,
            before.position,
            &mut report,
            |space, attempt, report| {
                *self = before;
                let outcome = self.tick(space, input, start.carried, attempt, report);
                filter = outcome.filter;
                outcome.blocked
            },
        )?;
        among_bodies::update_body(bodies, id, before.hitbox(), &report, |body| {
            body.aabb = self.hitbox();
            body.filter = filter;
            body.squeeze = self.settings.squeeze;
        });
        Ok(report)
    }

    /// Moves the platformer to where its step starts. The end of its last step moves along, so that
    /// being carried is not taken for a change by the game.
    fn move_to_start(&mut self, start: &Start) {
        if self.ended_at.center == self.position {
            self.ended_at.center = start.center;
        } else {
            self.ended_at.center += start.carried;
        }
        self.position = start.center;
    }
}
