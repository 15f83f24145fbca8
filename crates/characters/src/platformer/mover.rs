//! How a platformer's box gets about among tiles and platforms.

use tilehit::sweep::{Contact, Response};
use tilehit::{Aabb, Filter, Grid, Shape, Vec2};

use super::Platform;
use super::platform::{depth, first_contact, tolerance};
use crate::Report;
use crate::sidestep::{along, sidestep};

/// The most changes of gradient that one tick's walk follows.
const MAX_BENDS: usize = 8;
/// A move along a slope veers off it by this factor, so that rounding can't meet that slope again.
const VEER: f32 = 1.0001;
/// Ground counts from this many tolerances beyond the depth that was asked for, since the box and
/// a platform have each been rounded at both ends of the tick.
const GROUND_TOLERANCES: f32 = 4.0;

/// Slopes are compared with this much to spare, for rounding and for a climb that has veered.
const SLOPE_MARGIN: f32 = 1.001;
/// Drawn shapes seldom meet exactly. Among outlines, a walk goes over a lip of up to this share of
/// a tile: a pixel in 16, and a little.
const LIP: f32 = 1.01 / 16.0;

/// What stopped a straight move.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) normal: Vec2,
    /// The part of the move that was left.
    rest: Vec2,
    tile_contact: Option<Contact>,
}

impl Obstacle {
    /// The rest of the move, turned along the surface.
    fn deflected(self) -> Vec2 {
        self.rest - self.normal * (self.rest.dot(self.normal) * VEER)
    }
}

/// A box during one tick, with the platforms already at their destinations.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub(super) grid: &'a Grid,
    pub(super) platforms: &'a [Platform],
    pub(super) filter: Filter,
    pub(super) is_dropping: bool,
    pub(super) max_slope: f32,
    /// The platform that is moving the box just now. It may already be past it.
    pub(super) pusher: Option<&'a Platform>,
    pub(super) aabb: Aabb,
    pub(super) report: Report,
}

impl<'a> Mover<'a> {
    fn blocking_platforms(&self) -> impl Iterator<Item = &'a Platform> + use<'a> {
        let is_dropping = self.is_dropping;
        self.platforms.iter().filter(move |platform| !(platform.one_way && is_dropping))
    }

    /// Moves in a straight line, up to the first obstacle.
    pub(super) fn advance(&mut self, delta: Vec2) -> Option<Obstacle> {
        let others = self.blocking_platforms().filter(|&platform| Some(platform) != self.pusher);
        let contacts = others.filter_map(|platform| {
            let contact = first_contact(self.aabb, delta, platform.destination());
            contact.filter(|&(_, axis)| !platform.one_way || axis == 1 && delta.y > 0.0)
        });
        let platform = contacts.min_by(|a, b| a.0.total_cmp(&b.0));
        let share = platform.map_or(1.0, |(time, _)| time);
        let moved = self.grid.sweep(self.aabb, delta * share, Response::Stop, self.filter);
        self.report.note_move(self.grid, &moved);
        self.aabb.center = moved.position;

        let tile_contact = moved.contacts().next();
        let (time, normal) = match (tile_contact, platform) {
            (Some(contact), _) => (contact.time * share, contact.normal),
            (None, Some((time, axis))) => (time, along(axis, -delta.to_array()[axis].signum())),
            (None, None) => return None,
        };
        Some(Obstacle { normal, rest: delta * (1.0 - time), tile_contact })
    }

    /// Whether a surface faces up, and isn't too steep to stand on.
    fn is_ground(&self, obstacle: &Obstacle) -> bool {
        let Vec2 { x, y } = obstacle.normal;
        // Far from the origin, rounding makes each slope tile a little different.
        let is_slope_tile =
            x != 0.0 && obstacle.tile_contact.is_some_and(|contact| contact.outline.is_none());
        let tile = self.grid.layout().tile_size();
        let [rise, run] = if is_slope_tile { [tile.y, tile.x] } else { [x.abs(), -y] };
        y < 0.0 && rise <= run * self.max_slope * SLOPE_MARGIN
    }

    /// The height of a lip that doesn't count. Tiles alone have none.
    fn lip(&self) -> Option<f32> {
        self.grid.outlines().next().map(|_| self.grid.layout().tile_size().y * LIP)
    }

    /// Moves sideways, climbing slopes at full speed. Returns whether a wall stopped it.
    pub(super) fn walk(&mut self, distance: f32, is_grounded: bool) -> bool {
        let mut delta = Vec2::new(distance, 0.0);
        for _ in 0..MAX_BENDS {
            let Some(obstacle @ Obstacle { normal, rest, .. }) = self.advance(delta) else {
                return false;
            };
            delta = if self.is_ground(&obstacle) {
                let climb = rest.x * normal.x / -normal.y;
                Vec2::new(rest.x, climb * VEER)
            } else if normal.x == 0.0 || is_grounded && self.step_over_lip(rest.x) {
                Vec2::new(rest.x, 0.0)
            } else {
                return true;
            };
        }
        true
    }

    /// Rises by a lip's height, if that gets it past what blocks it and onto ground.
    fn step_over_lip(&mut self, onward: f32) -> bool {
        let Some(lip) = self.lip() else { return false };
        let mut raised = *self;
        raised.advance(Vec2::new(0.0, -lip));
        let mut beyond = raised;
        let obstacle = beyond.advance(Vec2::new(lip.copysign(onward), 0.0));
        let is_past =
            obstacle.is_none_or(|obstacle| self.is_ground(&obstacle)) && beyond.snap_down(lip);
        if is_past {
            *self = raised;
        }
        is_past
    }

    /// A one-way outline doesn't block a walk, so its lip would let the box pass under it. This is
    /// the same walk from a lip above where it `climbed` to, if there is such an outline near and
    /// it ends on ground.
    pub(super) fn walked_over_one_way_lip(mut self, run: f32, climbed: f32) -> Option<Self> {
        let height = self.lip()? + climbed;
        let reach = Vec2::new(run.abs(), height + run.abs()) * 2.0;
        let around = Aabb::new(self.aabb.center, self.aabb.size + reach);
        let mut is_near = false;
        self.grid.for_each_outline_near(around, |_, outline| {
            is_near |= outline.kind().shape() == Shape::OneWay;
        });
        if !is_near {
            return None;
        }
        let height_before = self.aabb.center.y;
        self.advance(Vec2::new(0.0, -height));
        let is_blocked = self.walk(run, false);
        let climbed = height_before - self.aabb.center.y;
        (!is_blocked && self.follow_ground(run.abs(), climbed)).then_some(self)
    }

    /// Moves down onto ground that is within `depth`, if there is any.
    pub(super) fn snap_down(&mut self, depth: f32) -> bool {
        let mut lowered = *self;
        let depth = depth + GROUND_TOLERANCES * tolerance(self.aabb);
        let obstacle = lowered.advance(Vec2::new(0.0, depth));
        let is_ground = obstacle.is_some_and(|obstacle| self.is_ground(&obstacle));
        if is_ground {
            *self = lowered;
        }
        is_ground
    }

    /// After a walk, moves down as far as a slope can have dropped away, on top of any climb that
    /// overshot a crest. Returns whether there is ground.
    pub(super) fn follow_ground(&mut self, run: f32, climbed: f32) -> bool {
        let tile = self.grid.layout().tile_size();
        let descent = match self.lip() {
            None => run * tile.y / tile.x * SLOPE_MARGIN,
            Some(lip) => (run * self.max_slope * SLOPE_MARGIN).min(run + tile.y) + lip,
        };
        self.snap_down(descent + climbed)
    }

    /// Moves down, and on along what is too steep to stand on. Returns whether it stands.
    pub(super) fn fall(&mut self, depth: f32) -> bool {
        let mut delta = Vec2::new(0.0, depth);
        for _ in 0..MAX_BENDS {
            let Some(obstacle @ Obstacle { normal, rest, .. }) = self.advance(delta) else {
                return false;
            };
            delta = obstacle.deflected();
            if self.is_ground(&obstacle) {
                return true;
            }
            // Between two steep sides it is held as well as on a floor.
            if rest.x * normal.x < 0.0 && normal.y < 0.0 || delta.y <= 0.0 {
                return true;
            }
        }
        true
    }

    /// Moves up, past a corner that it catches by at most `forgiveness`, and along sloped ceilings.
    /// Returns whether a ceiling stopped it.
    pub(super) fn rise(&mut self, height: f32, forgiveness: f32) -> bool {
        let Some(obstacle @ Obstacle { normal, rest, tile_contact }) =
            self.advance(Vec2::new(0.0, -height))
        else {
            return false;
        };
        if normal.x != 0.0 {
            return self.advance(obstacle.deflected()).is_some();
        }
        let shift = tile_contact
            .and_then(|contact| sidestep(self.grid, self.aabb, &contact, forgiveness, self.filter));
        shift.is_none_or(|shift| self.advance(shift).is_some() || self.advance(rest).is_some())
    }

    /// The place of the platform that the box stands on, when each is at `place`.
    pub(super) fn platform_below(&self, place: impl Fn(&Platform) -> Aabb) -> Option<usize> {
        let slack = tolerance(self.aabb);
        self.platforms.iter().position(|platform| {
            let [across, down] = depth(self.aabb, place(platform));
            let is_on_top = across > slack
                && down.abs() <= slack
                && self.aabb.center.y < place(platform).center.y;
            is_on_top && !(platform.one_way && self.is_dropping)
        })
    }

    /// Lets the platforms carry and push the box. Returns the place of one that crushes it.
    pub(super) fn yield_to_platforms(&mut self, may_ride: bool) -> Option<usize> {
        let start = self.aabb;
        let slack = tolerance(start);
        let ridden = self
            .platform_below(|platform| platform.aabb)
            .filter(|_| may_ride)
            .map(|index| &self.platforms[index]);
        if let Some(platform) = ridden {
            self.move_flush_with(platform, 1, -1.0);
            self.walk(platform.motion.x, false);
        }
        for platform in self.blocking_platforms().filter(|&platform| Some(platform) != ridden) {
            // Seen from the platform, it is the box that moves.
            let delta = self.aabb.center - start.center - platform.motion;
            let Some((_, axis)) = first_contact(start, delta, platform.aabb) else { continue };
            if !platform.one_way || axis == 1 && delta.y > 0.0 {
                self.move_flush_with(platform, axis, -delta.to_array()[axis].signum());
            }
        }
        let crushes = |platform: &Platform| {
            depth(self.aabb, platform.destination()).iter().all(|depth| *depth > slack)
        };
        self.platforms.iter().position(|platform| !platform.one_way && crushes(platform))
    }

    /// Moves along an axis to the platform's face on the given side, as far as there is room.
    fn move_flush_with(&mut self, platform: &'a Platform, axis: usize, side: f32) {
        let target = platform.destination();
        let offset = (target.center - self.aabb.center).to_array()[axis];
        let distance = offset + side * ((target.size + self.aabb.size) * 0.5).to_array()[axis];
        self.pusher = Some(platform);
        if axis == 0 {
            self.walk(distance, false);
        } else {
            self.advance(along(1, distance));
        }
        self.pusher = None;
    }
}
