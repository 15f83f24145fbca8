//! The platformer's own part of a step, after lifts have carried and pushed it: the keys give a
//! velocity, and the box moves by that.

use tilehit::bodies::Space;
use tilehit::{Filter, Vec2};

use super::Platformer;
use super::mover::{Mover, Stops};
use crate::among_bodies::{Attempt, Blocked};
use crate::{Event, Input, Report};

/// What a step among bodies needs to know of a tick.
pub(super) struct TickOutcome {
    /// What stopped the platformer's sideways move, which may be a crate to shove.
    pub(super) blocked: Option<Blocked>,
    /// The filter that the platformer ended the tick with. It ignores ledges during a drop.
    pub(super) filter: Filter,
}

impl Platformer {
    /// `carried` is how far other bodies have moved the platformer in this tick.
    pub(super) fn tick(
        &mut self,
        space: Space,
        input: Input,
        carried: Vec2,
        attempt: Attempt,
        report: &mut Report,
    ) -> TickOutcome {
        let space = self.dropped_from.map_or(space, |id| space.without(id));
        let mut mover = Mover::new(space, self.hitbox(), &self.settings, *report);
        if self.drops_by_down_alone(input) {
            mover.drop_through_ledges();
        }
        let was_grounded = self.grounded.unwrap_or_else(|| mover.snap_down(0.0));
        self.choose_velocity(&mut mover, input, was_grounded);

        let stops = self.move_by_velocity(&mut mover, was_grounded, carried);
        let mut is_grounded = stops.vertical && self.velocity.y >= 0.0;
        // Running into a crate that gives way costs no speed.
        if stops.wall.is_some() && attempt == Attempt::First {
            self.velocity.x = 0.0;
            self.drift = 0.0;
        }
        if stops.vertical {
            self.velocity.y = 0.0;
        }
        if self.is_climbing {
            is_grounded = self.get_off_ladder(&mut mover, is_grounded);
        }
        mover.report.events.add_if(is_grounded && !was_grounded, Event::Landed);

        self.update_wall_side(stops.wall, is_grounded);
        if !is_grounded && let Some(ground) = self.ground {
            self.start_drop_through_body(&mover, ground, carried);
            self.inherit_velocity(carried);
        }
        self.finish_tick(&mut mover, is_grounded);
        *report = mover.report;
        // A platformer shoves only sideways, even while it climbs a slope.
        let blocked = stops.wall.map(|wall| Blocked { rest: Vec2::new(wall.rest.x, 0.0), ..wall });
        TickOutcome { blocked, filter: mover.filter() }
    }

    /// Moves the box sideways, and then up, down or along the ground.
    fn move_by_velocity(&self, mover: &mut Mover, was_grounded: bool, carried: Vec2) -> Stops {
        let (run, fall) = (self.velocity.x + self.drift, self.velocity.y);
        if was_grounded && !self.is_climbing && fall >= 0.0 {
            // Being pushed along the level's ground can lead down a slope. Riding a body can't.
            let pushed = if self.ground.is_none() { carried.x } else { 0.0 };
            let Stops { wall, vertical } = mover.walk_on_ground(Vec2::new(run, fall), pushed);
            return Stops { wall, vertical: vertical || mover.fall(fall) };
        }
        let wall = if run == 0.0 { None } else { mover.walk(run) };
        let vertical = if fall < 0.0 { mover.rise(-fall, run) } else { mover.fall(fall) };
        Stops { wall, vertical }
    }

    /// Stores where the tick has left the platformer.
    fn finish_tick(&mut self, mover: &mut Mover, is_grounded: bool) {
        if is_grounded || self.is_climbing || self.is_swimming {
            self.drift = 0.0;
        }
        if mover.report.refused {
            self.velocity = Vec2::ZERO;
            self.drift = 0.0;
        }
        if !is_grounded {
            mover.report.ground = None;
        }
        self.end_drop_through_body(mover);
        self.ground = mover.report.ground.and_then(|ground| ground.body);
        self.grounded = Some(is_grounded);
        self.position = mover.aabb.center;
        self.ended_at = mover.aabb;
        self.is_new = false;
    }
}
