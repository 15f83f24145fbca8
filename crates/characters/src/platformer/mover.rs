//! How a platformer's box gets about, one straight move at a time.

use tilehit::bodies::Space;
use tilehit::sweep::{Contact, Moved, Response};
use tilehit::{Aabb, Filter, Shape, Tags, Vec2};

use super::Settings;
use crate::Report;
use crate::sidestep::sidestep;

/// The most changes of gradient that one tick's walk follows.
const MAX_BENDS: usize = 8;
/// A move along a slope veers off it by this factor, so that rounding can't meet that slope again.
const VEER: f32 = 1.0001;
/// Slopes are compared with this much to spare, for rounding and for a climb that has veered.
pub(super) const SLOPE_MARGIN: f32 = 1.001;

/// More than rounding can leave between a box and the ground that it has come down on.
pub(super) fn ground_gap(aabb: Aabb) -> f32 {
    /// What it stands on may have its centre this many of the box's sizes away.
    const SIZES: f32 = 16.0;
    const ROUNDINGS: f32 = 8.0;
    let magnitude = aabb.center.x.abs().max(aabb.center.y.abs()) + SIZES * aabb.size.length();
    magnitude * ROUNDINGS * f32::EPSILON
}

/// What stopped a straight move.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) contact: Contact,
    /// The part of the move that was left.
    pub(super) rest: Vec2,
}

impl Obstacle {
    /// The rest of the move, turned along the surface.
    fn deflected(self) -> Vec2 {
        let normal = self.contact.normal;
        self.rest - normal * (self.rest.dot(normal) * VEER)
    }
}

/// A box during one tick, with all else already where it ends that tick.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    space: Space<'a>,
    filter: Filter,
    is_dropping: bool,
    ladders: Tags,
    pub(super) max_slope: f32,
    pub(super) step_height: f32,
    corner_correction: f32,
    pub(super) aabb: Aabb,
    pub(super) report: Report,
}

impl<'a> Mover<'a> {
    pub(super) fn new(space: Space<'a>, aabb: Aabb, settings: &Settings, report: Report) -> Self {
        let Settings { filter, ladders, max_slope, step_height, corner_correction, .. } = *settings;
        let space = space.with_filter(filter);
        Self {
            space,
            filter,
            is_dropping: false,
            ladders,
            max_slope,
            step_height,
            corner_correction,
            aabb,
            report,
        }
    }

    pub(super) fn space(&self) -> Space<'a> {
        self.space
    }

    pub(super) fn filter(&self) -> Filter {
        self.filter
    }

    pub(super) fn is_dropping(&self) -> bool {
        self.is_dropping
    }

    /// The same box with no bodies around it.
    pub(super) fn in_level_alone(self) -> Self {
        Self { space: Space::from(self.space.grid()).with_filter(self.filter), ..self }
    }

    /// From now on, neither one-way things nor the tops of ladders hold it.
    pub(super) fn drop_through_ledges(&mut self) {
        self.is_dropping = true;
        self.filter = self.filter.ignoring_one_way();
        self.space = self.space.with_filter(self.filter);
    }

    /// For a box on the ground: whether it could drop through that.
    pub(super) fn stands_on_ledge(mut self) -> bool {
        self.drop_through_ledges();
        !self.snap_down(0.0)
    }

    /// Whether a tile, an outline or a body with one of some tags is in an area.
    pub(super) fn has_tag_in(&self, area: Aabb, tags: Tags) -> bool {
        if tags.is_empty() {
            return false;
        }
        let mut found = Report::default();
        found.note_move(&self.space, &self.space.sweep(area, Vec2::ZERO, Response::Stop));
        found.tags.intersects(tags)
    }

    /// Which way, -1 or 1, leads away from the nearer wall within reach.
    pub(super) fn away_from_wall(&self, reach: f32) -> Option<f32> {
        let contacts = [-reach, reach].map(|x| self.space.cast_box(self.aabb, [x, 0.0]));
        let walls = contacts.into_iter().flatten().filter(|contact| contact.normal.x.abs() == 1.0);
        walls.min_by(|a, b| a.time.total_cmp(&b.time)).map(|wall| wall.normal.x)
    }

    /// Moves in a straight line, up to the first obstacle.
    pub(super) fn advance(&mut self, delta: Vec2) -> Option<Obstacle> {
        let moved = self.sweep(delta);
        self.report.note_move(&self.space, &moved);
        self.aabb.center = moved.position;
        let contact = moved.contacts().next()?;
        Some(Obstacle { contact, rest: delta * (1.0 - contact.time) })
    }

    fn sweep(&self, delta: Vec2) -> Moved {
        self.onto_ladder(delta)
            .unwrap_or_else(|| self.space.sweep(self.aabb, delta, Response::Stop))
    }

    /// A move down with ladders as walls, unless it meets one anywhere but on its top.
    fn onto_ladder(&self, delta: Vec2) -> Option<Moved> {
        if self.ladders.is_empty() || self.is_dropping || delta.y <= 0.0 {
            return None;
        }
        let solid_ladders = self.space.with_filter(self.filter.blocking_tags(self.ladders));
        let moved = solid_ladders.sweep(self.aabb, delta, Response::Stop);
        let is_in_vain = moved.contacts().any(|contact| {
            let above =
                Aabb::new(contact.point - Vec2::new(0.0, ground_gap(self.aabb)), Vec2::ZERO);
            self.filter.shape_of(contact.tile) == Shape::Empty
                && (contact.normal.y >= 0.0 || self.has_tag_in(above, self.ladders))
        });
        (!is_in_vain).then_some(moved)
    }

    /// Whether a surface faces up, and isn't too steep to stand on.
    fn is_ground(&self, contact: &Contact) -> bool {
        let Vec2 { x, y } = contact.normal;
        // Far from the origin, rounding makes each slope tile a little different.
        let is_slope_tile = x != 0.0 && contact.outline.is_none();
        let tile = self.space.grid().layout().tile_size();
        let [rise, run] = if is_slope_tile { [tile.y, tile.x] } else { [x.abs(), -y] };
        y < 0.0 && rise <= run * self.max_slope * SLOPE_MARGIN
    }

    /// Moves sideways, climbing slopes at full speed. Returns a wall that stopped it.
    pub(super) fn walk(&mut self, distance: f32) -> Option<Obstacle> {
        let mut obstacle = self.advance(Vec2::new(distance, 0.0))?;
        for _ in 1..MAX_BENDS {
            let Obstacle { contact: contact @ Contact { normal, .. }, rest } = obstacle;
            let climb = match normal.x {
                _ if self.is_ground(&contact) => rest.x * normal.x / -normal.y * VEER,
                0.0 => 0.0,
                _ => break,
            };
            obstacle = self.advance(Vec2::new(rest.x, climb))?;
        }
        Some(obstacle)
    }

    /// Moves down onto ground that is within `depth`, if there is any.
    pub(super) fn snap_down(&mut self, depth: f32) -> bool {
        let delta = Vec2::new(0.0, depth + ground_gap(self.aabb));
        let moved = self.sweep(delta);
        let Some(ground) = moved.contacts().find(|contact| self.is_ground(contact)) else {
            return false;
        };
        self.report.note_move(&self.space, &moved);
        self.report.ground = Some(ground);
        self.aabb.center = moved.position;
        true
    }

    /// Moves down, and on along what is too steep to stand on. Returns whether it stands.
    pub(super) fn fall(&mut self, depth: f32) -> bool {
        let mut delta = Vec2::new(0.0, depth);
        for _ in 0..MAX_BENDS {
            let Some(obstacle @ Obstacle { contact, rest }) = self.advance(delta) else {
                return false;
            };
            self.report.ground = Some(contact);
            delta = obstacle.deflected();
            // Between two steep sides it is held as well as on a floor.
            let is_wedged = rest.x * contact.normal.x < 0.0 && contact.normal.y < 0.0;
            if self.is_ground(&contact) || is_wedged || delta.y <= 0.0 {
                break;
            }
        }
        true
    }

    /// Moves up, along sloped ceilings, and past a corner that it barely catches, unless that would
    /// take it against its `run`. Returns whether a ceiling stopped it.
    pub(super) fn rise(&mut self, height: f32, run: f32) -> bool {
        let Some(obstacle @ Obstacle { contact, rest }) = self.advance(Vec2::new(0.0, -height))
        else {
            return false;
        };
        if contact.normal.x != 0.0 {
            return self.advance(obstacle.deflected()).is_some();
        }
        let is_allowed =
            |shift: Vec2| shift.x.abs() <= self.corner_correction && shift.x * run >= 0.0;
        let shift = sidestep(&self.space, self.aabb, &contact, is_allowed);
        shift.is_none_or(|shift| self.advance(shift).is_some() || self.advance(rest).is_some())
    }
}
