//! A* over the corners.

use alloc::vec::Vec;

use tilehit::Vec2;

use super::nearest::Nearest;
use super::regions::Regions;
use super::{Nav, Path};
use crate::NoWay;
use crate::error::is_within_limits;
use crate::open_list::{OpenList, rank_of};
use crate::plane::{Rect, distance};

/// The parent of a corner that the path goes to straight from its start.
const START: u32 = u32::MAX;

/// Marks an entry of the open list whose leg from the start has yet to be cast. Most never come up.
const UNTRIED: u32 = 1 << 31;

/// Finds shortest paths, and keeps the memory for that between calls.
///
/// A search remembers which parts of its last level are cut off from each other, so a game with several
/// [`Nav`]s is fastest with a search for each.
#[derive(Clone, Debug)]
pub struct Search {
    limit: usize,
    /// By the corners' ids. Each is reset when its search ends.
    visits: Vec<Visit>,
    visited: Vec<u32>,
    open: OpenList<u64>,
    /// The corners that may be in sight of the start, and of the goal.
    near_start: Vec<u32>,
    near_goal: Vec<u32>,
    turns: Vec<u32>,
    regions: Regions,
    nearest: Nearest,
    path: Path,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The length of the best way here so far.
    cost: f64,
    parent: u32,
    is_expanded: bool,
    is_near_goal: bool,
}

const UNVISITED: Visit =
    Visit { cost: f64::INFINITY, parent: START, is_expanded: false, is_near_goal: false };

impl Default for Search {
    fn default() -> Self {
        Self::with_limit(usize::MAX)
    }
}

impl Search {
    /// A search that goes on until it has an answer.
    pub fn new() -> Self {
        Self::default()
    }

    /// A search that gives up with [`NoWay::OutOfWork`] once it has tried so many corners.
    pub fn with_limit(corners: usize) -> Self {
        Self {
            limit: corners,
            visits: Vec::new(),
            visited: Vec::new(),
            open: OpenList::default(),
            near_start: Vec::new(),
            near_goal: Vec::new(),
            turns: Vec::new(),
            regions: Regions::default(),
            nearest: Nearest::default(),
            path: Path::default(),
        }
    }

    /// The shortest way for the box's centre from one place to another.
    ///
    /// # Errors
    ///
    /// If the box isn't clear at either place, if there is no way, or at the limit on the work.
    pub fn path(
        &mut self,
        nav: &Nav,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
    ) -> Result<&Path, NoWay> {
        self.find(nav, from.into().into(), to.into().into())?;
        Ok(&self.path)
    }

    /// The shortest way to a goal or, if there is none, to the place nearest to that goal that the box can
    /// get to. The goal may be in a wall, or off the grid.
    ///
    /// # Errors
    ///
    /// If the box isn't clear at the start, if the goal is NaN or beyond the limits, or at the limit on the work.
    pub fn nearest(
        &mut self,
        nav: &Nav,
        from: impl Into<[f32; 2]>,
        goal: impl Into<[f32; 2]>,
    ) -> Result<&Path, NoWay> {
        let (from, goal) = (Vec2::from(from.into()), Vec2::from(goal.into()));
        match self.find(nav, from, goal) {
            Ok(()) => {}
            Err(NoWay::Goal | NoWay::Apart) if is_within_limits(goal) => {
                list_corners(nav, from, None, &mut self.near_start);
                self.regions.label(nav);
                self.regions.connect(&self.near_start, |id| {
                    nav.walls.leg(from, nav.graph.place_of(id)).is_some()
                });
                let place = self.nearest.find(nav, &self.regions, [from, goal], self.limit)?;
                self.find(nav, from, place)?;
            }
            Err(no_way) => return Err(no_way),
        }
        Ok(&self.path)
    }

    fn find(&mut self, nav: &Nav, from: Vec2, to: Vec2) -> Result<(), NoWay> {
        if !nav.walls.is_clear(from) {
            return Err(NoWay::Start);
        }
        if !nav.walls.is_clear(to) {
            return Err(NoWay::Goal);
        }
        let to = if to == from { to } else { nav.walls.attainable(to) };
        self.path.begin(nav, from);
        if self.path.go_to(&nav.walls, from, to) {
            return Ok(());
        }
        list_corners(nav, to, None, &mut self.near_goal);
        if self.regions.are_labelled(nav) {
            // Only the corners that have a way to the goal are of any use, and a small region is soon looked at.
            self.regions
                .connect(&self.near_goal, |id| nav.walls.leg(nav.graph.place_of(id), to).is_some());
            let bounds = self.regions.bounds().ok_or(NoWay::Apart)?;
            list_corners(nav, from, Some(bounds), &mut self.near_start);
            self.near_start.retain(|&id| self.regions.is_connected(id));
        } else {
            list_corners(nav, from, None, &mut self.near_start);
        }

        let last_turn = self.find_last_turn(nav, from, to);
        self.turns.clear();
        let mut turn = last_turn.unwrap_or(START);
        while turn != START {
            self.turns.push(turn);
            turn = self.visits[turn as usize].parent;
        }
        for &id in self.visited.iter().chain(&self.near_goal) {
            self.visits[id as usize] = UNVISITED;
        }
        if last_turn == Err(NoWay::Apart) {
            self.regions.label(nav);
        }
        last_turn?;

        let mut at = from;
        for next in self.turns.iter().rev().map(|&id| nav.graph.place_of(id)).chain([to]) {
            if at != from && next != to && !nav.graph.has_inexact_links {
                self.path.add(&nav.walls, next);
            } else {
                let is_clear = self.path.go_to(&nav.walls, at, next);
                debug_assert!(is_clear, "each leg was found to be clear before it was used");
            }
            at = next;
        }
        Ok(())
    }

    /// The corner from which the shortest path goes straight to the goal.
    fn find_last_turn(&mut self, nav: &Nav, from: Vec2, to: Vec2) -> Result<u32, NoWay> {
        let Nav { walls, graph } = nav;
        self.visits.resize(graph.nodes.len(), UNVISITED);
        self.visited.clear();
        self.open.clear();
        for &id in &self.near_goal {
            self.visits[id as usize].is_near_goal = true;
        }
        for &id in &self.near_start {
            let place = graph.place_of(id);
            self.open.push(rank_of(distance(from, place) + distance(place, to)), id | UNTRIED);
        }

        let mut work = 0;
        while let Some((_, entry)) = self.open.pop() {
            let id = entry & !UNTRIED;
            let visit = self.visits[id as usize];
            if visit.is_expanded {
                continue;
            }
            if entry != id {
                if walls.leg(from, graph.place_of(id)).is_some() {
                    self.improve(nav, id, START, distance(from, graph.place_of(id)), to);
                }
                continue;
            }
            if work == self.limit {
                return Err(NoWay::OutOfWork);
            }
            work += 1;
            self.visits[id as usize].is_expanded = true;
            // The estimate for the rest of the way is exact for this corner, and no other has a lower one.
            if visit.is_near_goal && walls.leg(graph.place_of(id), to).is_some() {
                return Ok(id);
            }
            for link in &graph.nodes[id as usize].links {
                let (cost, other) =
                    (visit.cost + f64::from(link.length), &self.visits[link.to as usize]);
                if cost < other.cost && !other.is_expanded {
                    self.improve(nav, link.to, id, cost, to);
                }
            }
        }
        Err(NoWay::Apart)
    }

    /// Notes a better way to a corner.
    fn improve(&mut self, nav: &Nav, id: u32, parent: u32, cost: f64, goal: Vec2) {
        let visit = &mut self.visits[id as usize];
        if visit.cost == f64::INFINITY {
            self.visited.push(id);
        }
        (visit.cost, visit.parent) = (cost, parent);
        self.open.push(rank_of(cost + distance(nav.graph.place_of(id), goal)), id);
    }
}

fn list_corners(nav: &Nav, place: Vec2, within: Option<Rect>, ids: &mut Vec<u32>) {
    ids.clear();
    nav.graph.for_each_grazed(&nav.walls, place, within, |corner| ids.push(corner.id));
}
