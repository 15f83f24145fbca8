//! The platformer's own part of a step, after lifts have carried and pushed it: the keys give a
//! velocity, and the box moves by that.

use tilehit::bodies::Space;
use tilehit::{Filter, Vec2, internal};

use super::Platformer;
use super::anchor::Anchor;
use super::mover::{Mover, Stops};
use super::raft::Raft;
use crate::among_bodies::{Attempt, Blocked};
use crate::spaces::ignoring;
use crate::{Event, Input, Report};

/// What driven bodies have done to a platformer since its last step.
#[derive(Clone, Copy, Default)]
pub(super) struct Driven {
    /// How far they have moved the platformer.
    pub(super) carried: Vec2,
    /// How far the top of a ladder has risen past the feet, or 0 if none has.
    pub(super) ladder_rise: f32,
}

/// What a step among bodies needs to know of a tick.
pub(super) struct TickOutcome {
    /// What stopped the platformer's sideways move, which may be a crate to shove.
    pub(super) blocked: Option<Blocked>,
    /// The filter that the platformer ended the tick with. It ignores ledges during a drop.
    pub(super) filter: Filter,
}

impl Platformer {
    #[inline]
    pub(super) fn tick(
        &mut self,
        space: Space,
        input: Input,
        driven: Driven,
        attempt: Attempt,
        report: &mut Report,
    ) -> TickOutcome {
        let outcome = if let Some(plank) = self.dropped_from {
            let raft = self.raft;
            let is_raft = |id, body: &_| raft.has(&space, plank, id, body);
            ignoring(space, is_raft, |space| self.tick_in(space, input, driven, attempt, report))
        } else {
            self.tick_in(space, input, driven, attempt, report)
        };
        if let Some(plank) = self.dropped_from {
            self.raft = Raft::around(&space, plank, self.hitbox());
        }
        outcome
    }

    fn tick_in(
        &mut self,
        space: Space,
        input: Input,
        driven: Driven,
        attempt: Attempt,
        report: &mut Report,
    ) -> TickOutcome {
        let Driven { carried, ladder_rise } = driven;
        let mut mover = Mover::new(space, self.hitbox(), &self.settings, *report);
        mover.is_crate_stuck = attempt.is_crate_stuck;
        if ladder_rise > 0.0 && !self.is_climbing && !self.drops_by_down_alone(input) {
            mover.rise_with_ladder_top(ladder_rise);
        }
        let anchor_motion = self.follow_anchor(&mut mover, carried);
        if self.drops_by_down_alone(input) {
            mover.drop_through_ledges();
        }
        let was_grounded = self.grounded.unwrap_or_else(|| mover.snap_down(0.0));
        self.choose_velocity(&mut mover, input, was_grounded);
        self.hold_up_if_stuck(&mover);
        let filter_of_keys = mover.filter();

        let belt = self.surface(space.grid()).map_or(0.0, |surface| surface.belt_speed);
        let mut extra = core::mem::take(&mut self.pushed) + Vec2::new(belt, 0.0);
        if self.ledge != 0 {
            extra = Vec2::ZERO;
        }
        let motion = Vec2::new(self.velocity.x + self.drift, self.velocity.y) + extra;
        let top_before = mover.aabb.min().y;
        let stops = self.move_by(&mut mover, motion, was_grounded, carried);
        // Running into a crate that gives way costs no speed.
        if stops.wall.is_some() && !attempt.has_shoved {
            self.stop_at_wall(motion.x, extra.x);
        }
        // A push into a floor or a ceiling doesn't take the speed away from it.
        if stops.vertical && self.velocity.y * motion.y >= 0.0 {
            self.velocity.y = 0.0;
        }
        let mut is_grounded = stops.vertical && motion.y >= 0.0;
        if self.is_climbing {
            is_grounded = self.get_off_ladder(&mut mover, is_grounded);
        }

        self.update_wall_side(&mover, stops.wall, is_grounded);
        if self.settings.ledge_grab && self.wall != 0 {
            self.grab_ledge(&mut mover, input, top_before);
        }
        if !is_grounded {
            self.leave_support(&mover, anchor_motion, carried, belt);
        }
        if is_grounded && ladder_rise == 0.0 && mover.ladder_underfoot().is_some() {
            mover.prefer_floor_to_ladder_top(self.ground);
        }
        self.finish_tick(&mut mover, is_grounded);
        if self.settings.ledge_grab && self.wall != 0 && self.anchor.is_none() && !self.is_climbing
        {
            self.anchor = stops.wall.and_then(|wall| Anchor::to(&mover, wall.contact.body?));
        }
        if is_grounded && !was_grounded {
            mover.report.events.add(Event::Landed);
            self.bounce(&mut mover, motion.y);
        }
        *report = mover.report;
        // A platformer shoves only sideways, even while it climbs a slope.
        let blocked = stops.wall.map(|wall| Blocked { rest: Vec2::new(wall.rest.x, 0.0), ..wall });
        // Until the next step, a ledge must hold a climber that has come to its ladder's foot.
        let is_mid_ladder = self.is_climbing && self.has_ladder_below(&mover);
        TickOutcome { blocked, filter: if is_mid_ladder { mover.filter() } else { filter_of_keys } }
    }

    /// Moves the box sideways, and then up, down or along the ground.
    fn move_by(
        &mut self,
        mover: &mut Mover,
        motion: Vec2,
        was_grounded: bool,
        carried: Vec2,
    ) -> Stops {
        let Vec2 { x: run, y: fall } = motion;
        if self.dash.is_some() {
            return mover.dash(motion, was_grounded);
        }
        if was_grounded && !self.is_climbing && fall >= 0.0 {
            // Being pushed along the level's ground can lead down a slope. Riding a body can't.
            let pushed = if self.ground.is_none() { carried.x } else { 0.0 };
            let Stops { wall, vertical } = self.walk(mover, motion, pushed);
            return Stops { wall, vertical: vertical || mover.fall(fall) };
        }
        let wall = if run == 0.0 { None } else { mover.walk(run) };
        let vertical = if self.is_climbing {
            self.move_along_ladder(mover, fall, run)
        } else if fall < 0.0 {
            mover.rise(-fall, run)
        } else {
            mover.fall(fall)
        };
        Stops { wall, vertical }
    }

    fn walk(&mut self, mover: &mut Mover, motion: Vec2, pushed: f32) -> Stops {
        // A knock, a belt or the wind can take a platformer over an edge all the same.
        let is_own_walk = self.velocity.x * motion.x > 0.0 && self.stun_ticks == 0;
        if !self.settings.stops_at_edges || !is_own_walk {
            return mover.walk_on_ground(motion, pushed);
        }
        let (stops, is_at_edge) = mover.walk_to_edge(motion, pushed);
        if is_at_edge {
            self.velocity.x = 0.0;
        }
        stops
    }

    /// `run` is the sideways move that met the wall, and `extra` its part from pushes and belts.
    fn stop_at_wall(&mut self, run: f32, extra: f32) {
        // A platformer that wind presses against a wall must be able to gain speed away from it.
        if extra == 0.0 || self.velocity.x * run > 0.0 {
            self.velocity.x = 0.0;
            self.lock_ticks = 0;
        }
        self.drift = 0.0;
    }

    /// In a tick that ends off the ground, takes leave of a body or a belt that moved the platformer.
    fn leave_support(&mut self, mover: &Mover, anchor: Option<Vec2>, carried: Vec2, belt: f32) {
        let belt = Vec2::new(belt, 0.0);
        if let Some(motion) = anchor {
            self.inherit_velocity(motion);
        } else if let Some(ground) = self.ground {
            self.start_drop_through_body(mover, ground, carried);
            self.inherit_velocity(carried + belt);
        } else if belt.x != 0.0 {
            self.inherit_velocity(belt);
        }
    }

    /// Stores where the tick has left the platformer.
    fn finish_tick(&mut self, mover: &mut Mover, is_grounded: bool) {
        self.stun_ticks = self.stun_ticks.saturating_sub(1);
        self.lock_ticks = self.lock_ticks.saturating_sub(1);
        if is_grounded || self.is_climbing || self.is_swimming {
            self.drift = 0.0;
        }
        // The game may launch the platformer before its next step sees that it has had footing.
        if is_grounded || self.is_climbing || self.ledge != 0 {
            self.air_jumps_made = 0;
        }
        if mover.report.refused {
            self.velocity = Vec2::ZERO;
            self.drift = 0.0;
        }
        if !is_grounded {
            mover.report.ground = None;
        }
        self.end_drop_through_body(mover, is_grounded);
        let ground = mover.report.ground;
        self.ground = ground.and_then(|ground| ground.body);
        self.surface = ground.and_then(|it| internal::surface_id_of(mover.space().grid(), &it));
        let held = match self.held_ledge(mover) {
            Some(ledge) => ledge.body,
            None => self.ladder_body(mover),
        };
        self.anchor = held.and_then(|body| Anchor::to(mover, body));
        self.grounded = Some(is_grounded);
        self.position = mover.aabb.center;
        self.ended_at = mover.aabb;
        self.is_new = false;
    }
}
