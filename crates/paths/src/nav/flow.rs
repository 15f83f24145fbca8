//! One goal for a crowd.

use alloc::vec::Vec;

use tilehit::{Aabb, Vec2};

use super::legs::exact_step;
use super::{Nav, Path};
use crate::NoWay;
use crate::open_list::{OpenList, rank_of};
use crate::plane::{along, distance, minus, narrow, widen};
use crate::stamp::Stamp;

/// A mover turns this many corners at most in one [advance](Flow::advance).
const MAX_TURNS: usize = 16;

/// The shortest ways to one goal from everywhere. Asking it changes nothing, so threads can share it.
#[derive(Debug, Default)]
pub struct Flow {
    limit: Option<usize>,
    /// The goal, and the state of the level that it was aimed in.
    aim: Option<(Vec2, Stamp)>,
    /// For each corner, the length of the way from there.
    lengths: Vec<f64>,
    /// Whether the limit has left some corners out.
    is_partial: bool,
    open: OpenList<u64>,
}

tilehit::__clone_by_field!(Flow { limit, aim, lengths, is_partial, open });

/// The first leg of a way.
struct Onward {
    next: Vec2,
    /// The length of the whole way.
    length: f64,
}

impl Flow {
    /// A flow that covers the whole level. It has no goal yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flow that covers only so many corners around its goal. Further out, it says [`NoWay::OutOfWork`].
    pub fn with_limit(corners: usize) -> Self {
        Self { limit: Some(corners), ..Self::default() }
    }

    /// Works out the ways to a goal.
    ///
    /// # Errors
    ///
    /// If the box isn't clear at the goal. The flow then keeps its old goal.
    pub fn aim(&mut self, nav: &Nav, goal: impl Into<[f32; 2]>) -> Result<(), NoWay> {
        let (Nav { walls, graph }, goal) = (nav, Vec2::from(goal.into()));
        if !walls.is_clear(goal) {
            return Err(NoWay::Goal);
        }
        let goal = walls.attainable(goal);
        if self.aim == Some((goal, graph.stamp)) {
            return Ok(());
        }
        self.aim = Some((goal, graph.stamp));
        self.lengths.clear();
        self.lengths.resize(graph.nodes.len(), f64::INFINITY);
        graph.for_each_grazed(walls, goal, None, |corner| {
            if walls.leg(corner.place, goal).is_some() {
                self.improve(corner.id, distance(corner.place, goal));
            }
        });

        let mut work = 0;
        self.is_partial = false;
        while let Some((rank, id)) = self.open.pop() {
            let length = self.lengths[id as usize];
            if rank != rank_of(length) {
                continue;
            }
            if self.limit == Some(work) {
                self.lengths[id as usize] = f64::INFINITY;
                self.is_partial = true;
                continue;
            }
            work += 1;
            for link in &graph.nodes[id as usize].links {
                self.improve(link.to, length + f64::from(link.length));
            }
        }
        Ok(())
    }

    /// Whether the flow has no goal yet, or the level has changed since it was aimed.
    pub fn is_outdated(&self, nav: &Nav) -> bool {
        self.goal_in(nav).is_err()
    }

    /// The place to go straight to from `at`. At the goal, that is the goal.
    ///
    /// # Errors
    ///
    /// If the flow is outdated, the box isn't clear at `at`, or the flow has no way from there.
    pub fn next_corner(&self, nav: &Nav, at: impl Into<[f32; 2]>) -> Result<Vec2, NoWay> {
        Ok(self.onward(nav, at.into().into())?.next)
    }

    /// The length of the way from `at` to the goal.
    ///
    /// # Errors
    ///
    /// As [`next_corner`](Self::next_corner).
    pub fn length_from(&self, nav: &Nav, at: impl Into<[f32; 2]>) -> Result<f32, NoWay> {
        Ok(self.onward(nav, at.into().into())?.length as f32)
    }

    /// The whole way from `at` to the goal, as for drawing it. Unlike the other questions, this allocates.
    ///
    /// # Errors
    ///
    /// As [`next_corner`](Self::next_corner).
    pub fn path_from(&self, nav: &Nav, at: impl Into<[f32; 2]>) -> Result<Path, NoWay> {
        let (goal, mut at) = (self.goal_in(nav)?, Vec2::from(at.into()));
        let mut path = Path::default();
        path.begin(nav, at);
        // A way turns at no corner twice, and may stand off a wall on each side of one.
        for _ in 0..3 * (self.lengths.len() + 1) {
            let next = self.next_corner(nav, at)?;
            path.go_to(&nav.walls, at, next);
            if next == goal {
                return Ok(path);
            }
            at = next;
        }
        Err(NoWay::OutOfWork)
    }

    /// Where a box is after it has gone some pixels from `at` toward the goal. It is clear there.
    /// In a slanted gap that has no float for the box to stop at, it goes on to the gap's end.
    ///
    /// # Errors
    ///
    /// As [`next_corner`](Self::next_corner).
    pub fn advance(&self, nav: &Nav, at: impl Into<[f32; 2]>, pixels: f32) -> Result<Vec2, NoWay> {
        let (mut at, mut left) = (Vec2::from(at.into()), pixels);
        for _ in 0..MAX_TURNS {
            let next = self.next_corner(nav, at)?;
            let leg = (next - at).length();
            if leg == 0.0 || left.is_nan() || left <= 0.0 {
                break;
            }
            if leg > left {
                return Ok(part_way(self, nav, [at, next], left));
            }
            (at, left) = (next, left - leg);
        }
        Ok(at)
    }

    fn goal_in(&self, nav: &Nav) -> Result<Vec2, NoWay> {
        match self.aim {
            Some((goal, stamp)) if stamp == nav.graph.stamp => Ok(goal),
            _ => Err(NoWay::Outdated),
        }
    }

    fn improve(&mut self, id: u32, length: f64) {
        if length < self.lengths[id as usize] {
            self.lengths[id as usize] = length;
            self.open.push(rank_of(length), id);
        }
    }

    fn onward(&self, nav: &Nav, at: Vec2) -> Result<Onward, NoWay> {
        let (Nav { walls, graph }, goal) = (nav, self.goal_in(nav)?);
        if !walls.is_clear(at) {
            return Err(NoWay::Start);
        }
        let first_stop = |to: Vec2| Some(walls.leg(at, to)?.stops_after(at).next().unwrap_or(to));
        if let Some(next) = first_stop(goal) {
            return Ok(Onward { next, length: distance(at, goal) });
        }
        let near = 4.0 * f64::from(walls.margin);
        let (mut best, mut best_rank) = (None, f64::INFINITY);
        graph.for_each_grazed(walls, at, None, |corner| {
            let leg = distance(at, corner.place);
            let length = leg + self.lengths[corner.id as usize];
            // A box that has just left a corner must not be sent back to it by rounding.
            let rank = if leg < near { length + near } else { length };
            if rank < best_rank
                && leg > 0.0
                && let Some(next) = first_stop(corner.place)
            {
                (best, best_rank) = (Some(Onward { next, length }), rank);
            }
        });
        best.ok_or(if self.is_partial { NoWay::OutOfWork } else { NoWay::Apart })
    }
}

/// A clear place that is some pixels along a clear leg, and from which the flow leads on.
fn part_way(flow: &Flow, nav: &Nav, [from, to]: [Vec2; 2], pixels: f32) -> Vec2 {
    // A point part of the way along a slope may round into it, and a slide never does.
    let (walls, leg) = (&nav.walls, to - from);
    let motion = leg * (pixels / leg.length());
    let moved = walls.doors.bodies.space(&walls.grid).check(Aabb::new(from, walls.size), motion);
    if from + motion == from {
        return from;
    }
    let is_held_up = (moved.position - from).length() < pixels / 2.0;
    if !is_held_up && walls.leg(moved.position, to).is_some() {
        return moved.position;
    }
    // Between two slopes that the box just fits, only some floats lie on the leg. Those that are a round distance
    // from one of its ends are the likeliest.
    let (longer, wanted) = (leg.x.abs().max(leg.y.abs()), motion.x.abs().max(motion.y.abs()));
    let step = f64::from(exact_step(wanted / 64.0));
    let (whole, wanted) = (f64::from(longer), f64::from(wanted));
    for count in 0..32 {
        let from_start = (libm::floor(wanted / step) - f64::from(count)) * step;
        let from_end = (libm::ceil((whole - wanted) / step) + f64::from(count)) * step;
        for gone in [whole - from_end, from_start] {
            let place = narrow(along(widen(from), minus(widen(to), widen(from)), gone / whole));
            if walls.is_clear(place)
                && walls.leg(from, place).is_some()
                && walls.leg(place, to).is_some()
            {
                return place;
            }
        }
    }
    let [before, after] = [from, moved.position].map(|place| flow.length_from(nav, place));
    if before.is_ok_and(|before| after.is_ok_and(|after| after < before - pixels / 2.0)) {
        return moved.position;
    }
    // The box has nowhere to stop on this leg, so it goes all the way.
    to
}
