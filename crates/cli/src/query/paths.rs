//! The answers about paths, and the levels that are kept ready for them.

use tilehit::bodies::Bodies;
use tilehit::{Aabb, Cell, Filter, Grid, Vec2};
use tilehit_paths::{CellNav, CellSearch, Flow, Nav, NoWay, Search};
use tilehit_studio::draw::{Figure, Ink, ways};

use super::Answer;
use super::answer::Value::{Cells, Count, Number, Vector, Vectors, Word};

/// A level is kept ready for this many sizes of box: the ones that were last asked for.
const MAX_NAVS: usize = 8;

/// What the queries have made of a level so far.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub(super) grid: &'a Grid,
    pub(super) filter: Filter,
    pub(super) bodies: &'a Bodies,
}

#[derive(Debug, Default)]
pub(super) struct Paths {
    navs: Vec<(Nav, Search)>,
    cells: Option<(CellNav, CellSearch)>,
    flow: Flow,
    /// Whether the answer to a flow has marks for the whole level, which is too much work for a mere answer.
    pub(super) draws_flows: bool,
}

impl Paths {
    pub(super) fn forget_levels(&mut self) {
        self.navs.clear();
        self.cells = None;
    }

    pub(super) fn update(&mut self, grid: &Grid, area: Aabb) -> anyhow::Result<()> {
        for (nav, _) in &mut self.navs {
            nav.update(grid, area)?;
        }
        if let Some((nav, _)) = &mut self.cells {
            nav.update(grid, area)?;
        }
        Ok(())
    }

    pub(super) fn put(&mut self, number: u32, body: Aabb) -> anyhow::Result<()> {
        for (nav, _) in &mut self.navs {
            nav.put(number.into(), body)?;
        }
        if let Some((nav, _)) = &mut self.cells {
            nav.put(number.into(), body)?;
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, number: u32) {
        for (nav, _) in &mut self.navs {
            nav.remove(number.into());
        }
        if let Some((nav, _)) = &mut self.cells {
            nav.remove(number.into());
        }
    }

    pub(super) fn path(
        &mut self,
        world: World,
        start: Aabb,
        goal: Vec2,
        answer: &mut Answer,
    ) -> anyhow::Result<()> {
        let (nav, search) = nav_for(&mut self.navs, world, start.size)?;
        match search.path(nav, start.center, goal) {
            Ok(path) => answer.way(start, path.length(), path.corners().collect()),
            Err(no_way) => answer.no_way(no_way, [start, start.at(goal)]),
        }
        Ok(())
    }

    pub(super) fn flow(
        &mut self,
        world: World,
        start: Aabb,
        goal: Vec2,
        answer: &mut Answer,
    ) -> anyhow::Result<()> {
        let (nav, _) = nav_for(&mut self.navs, world, start.size)?;
        let aimed = self.flow.aim(nav, goal);
        if aimed.is_ok() && self.draws_flows {
            answer.marks.extend(ways::flow(&self.flow, nav, world.grid.layout()));
        }
        let is_start_clear = nav.clear_place_near(start.center, 0.0).is_some();
        let aimed = if is_start_clear { aimed } else { Err(NoWay::Start) };
        match aimed.and_then(|()| self.flow.path_from(nav, start.center)) {
            Ok(path) => answer.way(start, path.length(), path.corners().collect()),
            Err(no_way) => answer.no_way(no_way, [start, start.at(goal)]),
        }
        Ok(())
    }

    pub(super) fn nearest(
        &mut self,
        world: World,
        start: Aabb,
        goal: Vec2,
        answer: &mut Answer,
    ) -> anyhow::Result<()> {
        let (nav, search) = nav_for(&mut self.navs, world, start.size)?;
        match search.nearest(nav, start.center, goal) {
            Ok(path) => {
                let gap =
                    (f64::from(goal.x - path.end().x)).hypot(f64::from(goal.y - path.end().y));
                answer.field("distance", Number(gap as f32)).field("position", Vector(path.end()));
                answer.marks.extend(ways::path(start, path.corners()));
                answer.marks.push(Ink::POSITION.mark(Figure::Dot(goal, 3.0)));
            }
            Err(no_way) => answer.no_way(no_way, [start, start.at(goal)]),
        }
        Ok(())
    }

    pub(super) fn cell_path(
        &mut self,
        world: World,
        ends: [Cell; 2],
        answer: &mut Answer,
    ) -> anyhow::Result<()> {
        let (nav, search) = match &mut self.cells {
            Some(cells) => cells,
            unmade => {
                let mut nav = CellNav::new(world.grid, world.filter);
                for (_, body) in world.bodies.iter() {
                    nav.put(body.user_data, body.aabb)?;
                }
                unmade.insert((nav, CellSearch::new()))
            }
        };
        let bounds_of = |cell| world.grid.layout().cell_bounds(cell);
        match search.path(nav, ends[0], ends[1]) {
            Ok(path) => {
                answer.field("straight", Count(path.straight_steps()));
                answer.field("diagonal", Count(path.diagonal_steps()));
                answer.field("turns", Cells(path.turns().collect()));
                answer.marks.extend(ways::path(
                    bounds_of(ends[0]),
                    path.turns().map(|it| bounds_of(it).center),
                ));
            }
            Err(no_way) => answer.no_way(no_way, ends.map(bounds_of)),
        }
        Ok(())
    }
}

fn nav_for<'a>(
    navs: &'a mut Vec<(Nav, Search)>,
    world: World,
    size: Vec2,
) -> anyhow::Result<&'a mut (Nav, Search)> {
    let entry = match navs.iter().position(|(nav, _)| nav.size() == size) {
        Some(index) => navs.remove(index),
        None => {
            let mut nav = Nav::new(world.grid, size, world.filter)?;
            for (_, body) in world.bodies.iter() {
                nav.put(body.user_data, body.aabb)?;
            }
            (nav, Search::new())
        }
    };
    navs.insert(0, entry);
    navs.truncate(MAX_NAVS);
    Ok(&mut navs[0])
}

impl Answer {
    fn way(&mut self, start: Aabb, length: f32, corners: Vec<Vec2>) {
        self.marks.extend(ways::path(start, corners.iter().copied()));
        self.field("length", Number(length)).field("corners", Vectors(corners));
    }

    fn no_way(&mut self, no_way: NoWay, [start, goal]: [Aabb; 2]) {
        let reason = match no_way {
            NoWay::Start => "start",
            NoWay::Goal => "goal",
            _ => "apart",
        };
        self.field("result", Word("none".to_owned())).field("reason", Word(reason.to_owned()));
        self.marks.extend([start, goal].map(|aabb| Ink::BLOCKED.mark(Figure::Frame(aabb))));
    }
}
