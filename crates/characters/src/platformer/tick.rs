//! One step, once the platforms have moved: the keys give a velocity, and the box travels by it.

use tilehit::bodies::Space;
use tilehit::{Filter, Shape, Vec2};

use super::Platformer;
use super::mover::Mover;
use crate::embodied::Blocked;
use crate::{Event, Input, Report};

/// The outcome of a step.
pub(super) struct Tick {
    pub(super) blocked: Blocked,
    /// What blocked it, which leaves out ledges while it drops.
    pub(super) filter: Filter,
}

impl Platformer {
    /// `carried` is how far other bodies have moved it in this tick. If it `has_shoved` something,
    /// running into that costs it no speed.
    pub(super) fn tick(
        &mut self,
        space: Space,
        input: Input,
        carried: Vec2,
        has_shoved: bool,
        report: &mut Report,
    ) -> Tick {
        let space = self.dropped_from.map_or(space, |id| space.without(id));
        let mut mover = Mover::new(space, self.hitbox(), &self.settings, *report);
        if self.drops_by_down_alone(input) {
            mover.drop_through_ledges();
        }
        let was_grounded = self.grounded.unwrap_or_else(|| mover.snap_down(0.0));
        self.choose_velocity(&mut mover, input, was_grounded);

        let fall = self.velocity.y;
        let run = self.velocity.x + self.drift;
        let pushed = if self.ground.is_none() { carried.x } else { 0.0 };
        let stride = mover.stride(Vec2::new(run, fall), was_grounded && !self.is_climbing, pushed);
        if stride.wall.is_some() && !has_shoved {
            self.velocity.x = 0.0;
            self.drift = 0.0;
        }
        if stride.is_stopped {
            self.velocity.y = 0.0;
        }
        let mut grounded = stride.is_stopped && fall >= 0.0;
        if self.is_climbing {
            grounded = self.get_off_ladder(&mut mover, grounded);
        }
        mover.report.events.add_if(grounded && !was_grounded, Event::Landed);

        let upright = stride.wall.filter(|wall| wall.contact.normal.y == 0.0 && !grounded);
        self.wall = upright.map_or(0, |wall| -wall.contact.normal.x as i8);
        if !grounded && self.ground.is_some() {
            self.leave_platform(&mover, carried);
        }
        self.finish(&mut mover, grounded);
        let blocked = stride.wall.map(|wall| (wall.contact, Vec2::new(wall.rest.x, 0.0)));
        *report = mover.report;
        Tick { blocked, filter: mover.filter() }
    }

    pub(super) fn drops_by_down_alone(&self, input: Input) -> bool {
        input.vertical > 0 && !self.settings.drops_with_jump
    }

    /// Takes over the speed of the body that it stood on, which has `carried` it.
    fn leave_platform(&mut self, mover: &Mover, carried: Vec2) {
        let ground = self.ground.and_then(|id| mover.space().body(id));
        let is_ledge = ground.is_some_and(|ground| ground.kind.shape() == Shape::OneWay);
        if mover.is_dropping() && is_ledge && !self.is_jumping {
            self.velocity.y += carried.y.max(0.0);
            self.dropped_from = self.ground;
        }
        if self.settings.inherits_velocity && !self.is_climbing {
            self.drift = carried.x;
            if self.is_jumping {
                self.velocity.y += carried.y.min(0.0);
            }
        }
    }

    fn finish(&mut self, mover: &mut Mover, grounded: bool) {
        if grounded || self.is_climbing || self.is_swimming {
            self.drift = 0.0;
        }
        if mover.report.refused {
            self.velocity = Vec2::ZERO;
            self.drift = 0.0;
        }
        if !grounded {
            mover.report.ground = None;
        }
        let is_still_in = |id: &_| {
            let body = mover.space().body(*id);
            body.is_some_and(|body| {
                body.aabb.overlaps(mover.aabb) && body.kind.shape() == Shape::OneWay
            })
        };
        self.dropped_from = self.dropped_from.filter(is_still_in);
        self.ground = mover.report.ground.and_then(|ground| ground.body);
        self.grounded = Some(grounded);
        self.position = mover.aabb.center;
        self.ended_at = mover.aabb;
        self.is_new = false;
    }
}
