//! Moves that pass from body to body: along a row that is shoved, and up a stack that is carried.

use super::axis::{X, Y, axis_of, coordinate};
use super::crush::space_while_pushed;
use super::holes::first_hole;
use super::movable::{AtSlope, Movable, Pusher, resting_slack, sides};
use super::ride::{is_carried, rests_on, ride};
use super::{Bodies, Body, BodyId, Role, Space};
use crate::float::{HOLE_DEPTH, RESTING_FLOATS, SLOPE_MARGIN};
use crate::geometry::Bounds;
use crate::sweep::among_bodies::{Path, flush_with};
use crate::sweep::{Contact, Response};
use crate::{Aabb, Grid, Vec2};

/// A heap of bodies can pass a push on along very many ways. One push stops after this many moves.
const MAX_MOVES: u32 = 16_384;
/// The depth in its chain of a body that a driven body carries or pushes directly.
pub(super) const FIRST_DEPTH: usize = 1;
/// Bodies are pushed up slopes of this rise over run, and up any slope tile.
const MAX_SLOPE: f32 = 2.0;

/// All the moves that follow from one body's walk, or from one driven body's push.
pub(super) struct Chain<'a> {
    bodies: &'a mut Bodies,
    grid: &'a Grid,
    /// The driven body that began the chain. A walk has none.
    driver: Option<Pusher>,
    /// All the bodies that are being driven, lowest id first.
    driven: &'a [Pusher],
    moves_left: u32,
}

/// One body of a chain. When it moves, it shoves what is in its way and carries what stands on it.
pub(super) struct Link<'a, 'b> {
    chain: &'b mut Chain<'a>,
    id: BodyId,
    /// The body as it was when the link was made.
    body: Body,
    /// How many bodies have passed the move on to this one. The body that walks has 0.
    depth: usize,
}

/// How much room a shoved body has made.
enum Shoved {
    /// It is out of the way.
    Clear,
    /// Something stopped it here, still in the way.
    StoppedAt(Aabb),
}

impl Bodies {
    /// The longest row or stack that is shoved or carried as one.
    pub const MAX_ROW: usize = 64;

    /// Puts the actors and pushable bodies near a path that pass a test on the waiting stack, with
    /// the lowest id on top.
    #[inline]
    pub(super) fn queue_movable(&mut self, path: Path, test: impl Fn(BodyId, &Body) -> bool) {
        let mut waiting = core::mem::take(&mut self.scratch.waiting);
        let first_new = waiting.len();
        self.for_each_near(path, |id, body, _| {
            if body.is_movable() && test(id, body) {
                waiting.push(id);
            }
        });
        waiting[first_new..].sort_unstable_by(|a, b| b.cmp(a));
        self.scratch.waiting = waiting;
    }

    /// Puts the bodies that stand on a carrier, when that is at `aabb`, on the waiting stack.
    pub(super) fn queue_riders(&mut self, carrier: BodyId, aabb: Aabb) {
        if self.is_top_down {
            return;
        }
        let Bounds { min: [left, top], max: [right, _] } = sides(aabb);
        // A taller rider has coarser floats, and so a wider gap. This covers one 256 times as tall.
        let widest_gap = 256.0 * resting_slack(aabb, aabb);
        let above = Bounds { min: [left, top - widest_gap], max: [right, top] };
        let is_rider = |id, body: &Body| id != carrier && rests_on(body.aabb, aabb);
        self.queue_movable(Path::still(above), is_rider);
    }
}

impl<'a> Chain<'a> {
    pub(super) fn of_walk(bodies: &'a mut Bodies, grid: &'a Grid) -> Self {
        Self { bodies, grid, driver: None, driven: &[], moves_left: MAX_MOVES }
    }

    pub(super) fn of_drive(
        bodies: &'a mut Bodies,
        grid: &'a Grid,
        driver: Pusher,
        driven: &'a [Pusher],
    ) -> Self {
        Self { driver: Some(driver), driven, ..Self::of_walk(bodies, grid) }
    }

    /// The link of the body that walks.
    pub(super) fn first_link(&mut self, id: BodyId, body: Body) -> Link<'a, '_> {
        Link { chain: self, id, body, depth: 0 }
    }

    /// The link of a body that another moves. Returns `None` if the chain has reached its limits.
    pub(super) fn link(&mut self, id: BodyId, depth: usize) -> Option<Link<'a, '_>> {
        if depth > Bodies::MAX_ROW || self.moves_left == 0 {
            return None;
        }
        let body = *self.bodies.get(id)?;
        Some(Link { chain: self, id, body, depth })
    }

    /// Takes bodies off the waiting stack until `keep` are left, and lets each ride a carrier.
    pub(super) fn carry_riders(&mut self, keep: usize, carrier: &Pusher, depth: usize) {
        self.put_front_rider_on_top(keep, carrier.motion().x);
        while self.bodies.scratch.waiting.len() > keep
            && let Some(id) = self.bodies.scratch.waiting.pop()
        {
            if self.driver.is_some() && depth == FIRST_DEPTH {
                // Each stack on a lift has a budget of its own, so a lift carries any number.
                self.moves_left = MAX_MOVES;
            }
            if let Some(mut rider) = self.link(id, depth)
                && is_carried(&rider, carrier)
            {
                ride(&mut rider, carrier);
            }
        }
    }

    /// Sorts the waiting riders, all but `keep`, so that the one in front moves first. No rider then
    /// has to shove its neighbours, which in a large heap would pass the limit on a chain's depth.
    fn put_front_rider_on_top(&mut self, keep: usize, sideways: f32) {
        if sideways == 0.0 || self.bodies.scratch.waiting.len() < keep + 2 {
            return;
        }
        let mut waiting = core::mem::take(&mut self.bodies.scratch.waiting);
        let lead =
            |id| self.bodies.get(id).map_or(0.0, |body| body.aabb.center.x * sideways.signum());
        waiting[keep..].sort_unstable_by(|&a, &b| lead(a).total_cmp(&lead(b)).then(b.cmp(&a)));
        self.bodies.scratch.waiting = waiting;
    }

    /// Whether a body with some role gives way to one that touches its side with this normal.
    fn gives_way(&self, role: Role, normal: Vec2) -> bool {
        if matches!(role, Role::Fixed | Role::Trigger) {
            false
        } else if self.driver.is_some() {
            true
        } else if self.bodies.is_top_down || normal.y == 0.0 {
            role == Role::Pushable
        } else {
            // A walking body lifts what is on top of it, and does not press down what it stands on.
            normal.y > 0.0
        }
    }
}

impl Link<'_, '_> {
    pub(super) fn squeeze(&self) -> f32 {
        self.body.squeeze
    }

    /// Moves this body along the ground until its centre is at `goal` on one axis. A crate keeps to
    /// a slope, and drops into a hole on its way. A driven body would crush it in that hole, and so
    /// pushes it over.
    pub(super) fn slide_to(&mut self, axis: usize, goal: f32) -> Option<Contact> {
        let start = self.aabb();
        let is_crate_on_floor =
            axis == X && self.body.role == Role::Pushable && !self.is_top_down();
        if !is_crate_on_floor || self.chain.driver.is_some() || goal == start.center.x {
            return self.move_to(axis, goal, AtSlope::Follow);
        }
        let depth = self.chain.grid.layout().tile_size().y * HOLE_DEPTH;
        if let Some(hole) = first_hole(&self.space(), start, goal, depth) {
            if let Some(obstacle) = self.move_to(X, hole, AtSlope::Follow) {
                return Some(obstacle);
            }
            // Once the crate has sunk a little, the hole's far side stops it.
            self.move_to(Y, start.center.y + depth, AtSlope::Stop);
        }
        let obstacle = self.move_to(X, goal, AtSlope::Follow);
        self.keep_to_slope(start);
        obstacle
    }

    /// Sets a crate down again that has been shoved from `start` down a slope, or off either end of one.
    /// Gravity alone would let it fly on, over the head of whoever shoves it.
    fn keep_to_slope(&mut self, start: Aabb) {
        let (now, space) = (self.aabb(), self.space());
        let run = now.center.x - start.center.x;
        // Far from the origin, the crate may have rested a float or two to the side of its slope.
        let slack = 2.0 * resting_slack(start, start);
        let drop = [0.0, (run.abs() + slack) * self.max_slope() * SLOPE_MARGIN];
        let lowered = space.sweep(now, drop, Response::Stop);
        let Some(floor) = lowered.contacts().next() else { return };
        let was_on_slope = || {
            let under = space.cast_box(start, [0.0, slack]);
            under.is_some_and(|under| under.normal.x != 0.0)
        };
        let has_risen = now.center.y < start.center.y;
        let is_aloft = lowered.position.y > now.center.y;
        if floor.normal.x * run > 0.0
            || (is_aloft && floor.normal.x == 0.0 && (has_risen || was_on_slope()))
        {
            self.move_to(Y, lowered.position.y, AtSlope::Stop);
        }
    }

    /// Moves this body alone toward `goal`, and returns what stopped it.
    fn sweep_to(&mut self, goal: Vec2) -> Option<Contact> {
        let aabb = self.aabb();
        let space = match &self.chain.driver {
            Some(driver) => space_while_pushed(self, driver),
            None => self.space(),
        };
        let moved = space.sweep(aabb, goal - aabb.center, Response::Stop);
        let mut obstacle = moved.contacts().next();
        if obstacle.is_none() && moved.position == aabb.center && goal != aabb.center {
            // A move of one float can meet nothing, and yet be rounded into a body that is just beyond it.
            // The solver then takes the move back, so that body has to be shoved all the same.
            let further = (goal - aabb.center) * RESTING_FLOATS;
            obstacle = space.cast_box(aabb, further).filter(|contact| contact.body.is_some());
        }

        let Chain { bodies, grid, moves_left, .. } = self.chain;
        *moves_left = moves_left.saturating_sub(1);
        bodies.scratch.remember_start(self.id, aabb.center);
        bodies.commit_move(self.id, &moved);
        if self.depth > 0 {
            bodies.record_forced_move(grid, self.id, &moved);
        }
        obstacle
    }

    /// Pushes the touched body out of the way, so that this body can reach `goal`. Returns `None`
    /// if that body can't be pushed, or need not be.
    fn shove(&mut self, contact: &Contact, goal: Vec2) -> Option<Shoved> {
        let id = contact.body?;
        if !self.chain.gives_way(self.chain.bodies.get(id)?.role, contact.normal) {
            return None;
        }
        let room = room_needed(self.aabb(), goal);
        let mut other = self.chain.link(id, self.depth + 1)?;
        let axis = axis_of(contact.normal);
        let clear_at = coordinate(flush_with(other.aabb(), room, -contact.normal), axis);
        let excess = coordinate(other.aabb().center, axis) - clear_at;
        let is_in_the_way = excess * coordinate(contact.normal, axis) > 0.0;
        if !is_in_the_way {
            return None;
        }
        match other.slide_to(axis, clear_at) {
            None => Some(Shoved::Clear),
            Some(_) => Some(Shoved::StoppedAt(other.aabb())),
        }
    }

    /// Moves this body toward `goal`, and shoves the bodies in its way. Returns what stopped it.
    fn shove_through_to(&mut self, mut goal: Vec2) -> Option<Contact> {
        let mut obstacle = self.sweep_to(goal);
        let mut stuck_body = None;
        while let Some(contact) = obstacle
            && let Some(shoved) = self.shove(&contact, goal)
        {
            // If one body has made only some room, the others in the way need make no more.
            let aabb = self.aabb();
            if let Shoved::StoppedAt(other) = shoved
                && let Some(stop) = aabb.cast(goal - aabb.center, other)
            {
                stuck_body = Some(contact);
                goal = stop.position;
            }
            obstacle = self.sweep_to(goal);
        }
        obstacle.or(stuck_body)
    }
}

impl Movable for Link<'_, '_> {
    fn aabb(&self) -> Aabb {
        self.chain.bodies.get(self.id).map_or(self.body.aabb, |body| body.aabb)
    }

    fn start(&self) -> Aabb {
        self.chain.bodies.scratch.start_of(self.id, &self.body)
    }

    fn max_slope(&self) -> f32 {
        let tile = self.chain.grid.layout().tile_size();
        MAX_SLOPE.max(tile.y / tile.x)
    }

    fn is_top_down(&self) -> bool {
        self.chain.bodies.is_top_down
    }

    fn is_floor(&self, id: BodyId) -> bool {
        let Chain { bodies, driven, .. } = &self.chain;
        let is_moving = match driven.binary_search_by_key(&id, |pusher| pusher.id) {
            Ok(index) => driven[index].from != driven[index].to,
            Err(_) => false,
        };
        !is_moving && bodies.get(id).is_some_and(|body| body.role == Role::Fixed)
    }

    fn space(&self) -> Space<'_> {
        self.chain.bodies.space_of_body(self.chain.grid, self.id, &self.body)
    }

    fn move_straight(&mut self, delta: Vec2) -> Option<Contact> {
        let before = self.aabb();
        // The riders have to be found before the body moves out from under them.
        let already_waiting = self.chain.bodies.scratch.waiting.len();
        self.chain.bodies.queue_riders(self.id, before);

        let obstacle = self.shove_through_to(before.center + delta);

        let carrier = Pusher { id: self.id, from: self.start(), to: self.aabb() };
        if carrier.to == before {
            self.chain.bodies.scratch.waiting.truncate(already_waiting);
        } else {
            self.chain.carry_riders(already_waiting, &carrier, self.depth + 1);
        }
        obstacle
    }
}

/// The room that a box needs to move its centre to `goal`. That covers both its sides there, which
/// are rounded, and the exact move of the sides that it has now.
fn room_needed(aabb: Aabb, goal: Vec2) -> Bounds {
    let start = sides(aabb);
    let mut room = sides(aabb.at(goal));
    for axis in [X, Y] {
        let delta = f64::from(coordinate(goal - aabb.center, axis));
        room.min[axis] = room.min[axis].min(round_down(f64::from(start.min[axis]) + delta));
        room.max[axis] = room.max[axis].max(round_up(f64::from(start.max[axis]) + delta));
    }
    room
}

fn round_down(exact: f64) -> f32 {
    let nearest = exact as f32;
    if f64::from(nearest) > exact { nearest.next_down() } else { nearest }
}

fn round_up(exact: f64) -> f32 {
    let nearest = exact as f32;
    if f64::from(nearest) < exact { nearest.next_up() } else { nearest }
}
