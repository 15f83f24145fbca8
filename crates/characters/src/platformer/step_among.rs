//! A platformer's step as one body among others: lifts, crates, triggers and other characters.

use tilehit::bodies::{Bodies, BodyId, Space};
use tilehit::internal::{self, Load};
use tilehit::{Grid, Vec2};

use super::Platformer;
use super::head_room::without_liftable_load;
use super::tick::Driven;
use crate::among_bodies::{self, Start};
use crate::drawing::LastMove;
use crate::shoving::Shover;
use crate::spaces::ignoring;
use crate::{Error, Event, Input, Report};

impl Platformer {
    /// Advances by one tick, as the body `id`: usually an [actor](tilehit::bodies::Body::actor)
    /// that was made from the [`hitbox`](Self::hitbox). The platformer shoves pushable bodies,
    /// and [carries](super::Settings::carries) what stands on it.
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
        let input = self.unless_stunned(input);
        let mut start = Start::find(bodies, id, self.hitbox(), self.ended_at.center, self.is_new)?;
        let hitbox = self.hitbox();
        if self.is_just_teleported()
            && hitbox.size != self.ended_at.size
            && bodies.get(id).is_some_and(|body| body.aabb.overlaps(hitbox))
        {
            // A body that the game has placed here too still has the centre of the old size.
            start = Start { center: self.position, carried: Vec2::ZERO };
        }
        let touches = internal::take_touches(bodies, id);
        let mut report = among_bodies::start_report(touches);
        let has_ladder_risen = touches.risen_tags.intersects(self.settings.ladders);
        let ladder_rise = if has_ladder_risen { touches.risen_height } else { 0.0 };
        let driven = Driven { carried: start.carried, ladder_rise };
        self.move_to_start(&start);
        self.is_crushed = report.events.contains(Event::Crushed);
        let load = self.load(grid, bodies, id, has_ladder_risen || self.may_rise(input));
        let (space, settings) = (bodies.space_of(grid, id)?, self.settings);
        if load.is_some() {
            without_liftable_load(space, &settings, 0.0, |it| {
                self.push_out_before_step(it, &mut report)
            });
        } else {
            self.push_out_before_step(space, &mut report);
        }

        let before = *self;
        let report_before_load = load.map(|_| report);
        let mut filter = self.settings.filter;
        let mut is_first_try = true;
        let mut try_step = |platformer: &mut Self, space: Space, attempt, report: &mut Report| {
            if !is_first_try {
                *platformer = before;
            }
            is_first_try = false;
            let outcome = platformer.tick(space, input, driven, attempt, report);
            filter = outcome.filter;
            outcome.blocked
        };
        let attempt = among_bodies::step_and_shove(
            grid,
            bodies,
            id,
            before.hitbox(),
            Shover { corner_rounding: 0.0 },
            &mut report,
            |space, attempt, report| match &load {
                None => try_step(self, space, attempt, report),
                Some(load) => {
                    ignoring(space, |id, _| load.has(id), |it| try_step(self, it, attempt, report))
                }
            },
        )?;
        if let (Some(load), Some(report_before)) = (&load, &report_before_load)
            && !load.lift(bodies, grid, self.hitbox())
        {
            // The load has risen as far as it can, and is a ceiling now.
            report = *report_before;
            try_step(self, bodies.space_of(grid, id)?, attempt, &mut report);
        }
        among_bodies::update_body(bodies, id, before.hitbox(), &report, |body| {
            body.aabb = self.hitbox();
            body.filter = filter;
            body.squeeze = self.settings.squeeze;
        });
        if let Some(load) = &load {
            load.follow(bodies, grid, self.hitbox());
        }
        self.last_move = LastMove(self.position - before.position + start.carried);
        Ok(report)
    }

    /// What stands on the platformer's head, if it carries that. A load is still where it was before the
    /// game resized the platformer, but stays behind if the game has put the platformer elsewhere.
    fn load(&self, grid: &Grid, bodies: &mut Bodies, id: BodyId, may_rise: bool) -> Option<Load> {
        if !self.settings.carries {
            return None;
        }
        let (hitbox, body) = (self.hitbox(), bodies.get(id)?.aabb);
        let from = if hitbox.size != body.size && hitbox.overlaps(body) { body } else { hitbox };
        let is_rising = may_rise || self.settings.size.y > body.size.y;
        Load::on(bodies, grid, id, from, is_rising)
    }

    /// Whether the keys or the game may take the platformer up in this step. A slope doesn't count.
    fn may_rise(&self, input: Input) -> bool {
        let given = [
            Some(self.velocity),
            Some(self.pushed),
            self.steering,
            self.dash.map(|it| it.velocity),
        ];
        input.jump || input.vertical < 0 || given.into_iter().flatten().any(|it| it.y < 0.0)
    }

    /// Moves the platformer to where its step starts. The end of its last step moves along, so that
    /// being carried is not taken for a change by the game.
    fn move_to_start(&mut self, start: &Start) {
        self.end_drop_if_put_higher(start);
        self.leave_anchor_if_put_elsewhere(start);
        if self.ended_at.center == self.position {
            self.ended_at.center = start.center;
        } else {
            self.ended_at.center += start.carried;
        }
        self.position = start.center;
    }
}
