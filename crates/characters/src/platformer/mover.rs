//! A platformer's box during one tick, and the straight moves that all its other moves are made of.

use tilehit::bodies::{BodyId, Space};
use tilehit::sweep::{Moved, Response};
use tilehit::{Aabb, Filter, Tags, Vec2, internal};

use super::ladder_top::land_on_ladder_top;
use super::settings::Settings;
use super::tolerances::{VEER, ground_gap};
use crate::Report;
use crate::among_bodies::Blocked;
use crate::leaning::squared_normal;

/// A platformer's box during one tick. Everything else is already where it ends that tick.
///
/// To try a move out, make it with a copy, and keep the copy if the result is better.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    space: Space<'a>,
    /// The filter that `space` has.
    filter: Filter,
    /// Whether the box is dropping through ledges in this tick.
    is_dropping: bool,
    ladders: Tags,
    pub(super) max_slope: f32,
    pub(super) step_height: f32,
    pub(super) corner_correction: f32,
    /// Whether the crate in the way has been shoved in vain, and so may be stepped onto.
    pub(super) is_crate_stuck: bool,
    pub(super) aabb: Aabb,
    /// What the box has met so far.
    pub(super) report: Report,
}

/// What stopped the two parts of a tick's move.
pub(super) struct Stops {
    /// The wall that stopped the sideways part.
    pub(super) wall: Option<Blocked>,
    /// Whether the ground or a ceiling stopped the vertical part.
    pub(super) vertical: bool,
}

impl<'a> Mover<'a> {
    #[inline]
    pub(super) fn new(space: Space<'a>, aabb: Aabb, settings: &Settings, report: Report) -> Self {
        let Settings { filter, ladders, max_slope, step_height, corner_correction, .. } = *settings;
        let space = space.with_filter(filter);
        // A level without ladders is spared the search for their tops.
        let may_have_ladders = internal::possible_tags(&space).intersects(ladders);
        Self {
            space,
            filter,
            is_dropping: false,
            ladders: if may_have_ladders { ladders } else { Tags::NONE },
            max_slope,
            step_height,
            corner_correction,
            is_crate_stuck: false,
            aabb,
            report,
        }
    }

    pub(super) fn space(&self) -> &Space<'a> {
        &self.space
    }

    pub(super) fn filter(&self) -> Filter {
        self.filter
    }

    pub(super) fn is_dropping(&self) -> bool {
        self.is_dropping
    }

    pub(super) fn tile_size(&self) -> Vec2 {
        self.space.grid().layout().tile_size()
    }

    /// A copy that meets only the level, and no bodies.
    pub(super) fn without_bodies(self) -> Self {
        Self { space: Space::from(self.space.grid()).with_filter(self.filter), ..self }
    }

    /// A copy that doesn't meet one body.
    pub(super) fn without_body(self, id: BodyId) -> Self {
        Self { space: self.space.without(id), ..self }
    }

    /// The vertical line through the middle of the box.
    pub(super) fn middle_line(&self) -> Aabb {
        Aabb::new(self.aabb.center, [0.0, self.aabb.size.y])
    }

    /// For the rest of the tick, neither one-way things nor the tops of ladders hold the box.
    pub(super) fn drop_through_ledges(&mut self) {
        self.is_dropping = true;
        self.filter = self.filter.ignoring_one_way();
        self.space = self.space.with_filter(self.filter);
    }

    /// Moves in a straight line, up to the first obstacle.
    pub(super) fn advance(&mut self, delta: Vec2) -> Option<Blocked> {
        let moved = self.sweep(delta);
        self.report.note_move(&self.space, &moved);
        self.aabb.center = moved.position;
        let contact = moved.contacts().next()?;
        Some(Blocked { contact, rest: delta * (1.0 - contact.time) })
    }

    /// [Advances](Self::advance) along an axis, and slides on along a side that only leans into the way.
    pub(super) fn advance_past_lean(&mut self, delta: Vec2) -> Option<Blocked> {
        let blocked = self.advance(delta)?;
        let is_grazed = squared_normal(&blocked.contact).is_some_and(|it| it.dot(delta) == 0.0);
        if is_grazed { self.advance(deflect(blocked)) } else { Some(blocked) }
    }

    /// [Advances](Self::advance) as if no ladder had a top.
    pub(super) fn advance_past_ladders(&mut self, delta: Vec2) {
        let ladders = core::mem::replace(&mut self.ladders, Tags::NONE);
        self.advance(delta);
        self.ladders = ladders;
    }

    /// Moves down onto ground that is within `depth`. Returns false, and stays, if there is none.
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

    /// Where a straight move would end. The box does not move.
    fn sweep(&self, delta: Vec2) -> Moved {
        let passes_ladders = self.ladders.is_empty() || self.is_dropping || delta.y <= 0.0;
        if !passes_ladders
            && let Some(moved) =
                land_on_ladder_top(&self.space, self.filter, self.ladders, self.aabb, delta)
        {
            return moved;
        }
        self.space.sweep(self.aabb, delta, Response::Stop)
    }
}

/// The rest of a blocked move, turned along the surface that blocked it.
pub(super) fn deflect(Blocked { contact, rest }: Blocked) -> Vec2 {
    rest - contact.normal * (rest.dot(contact.normal) * VEER)
}
