//! A map with a start and a finish, and how far a tee still has to go.

use serde::{Deserialize, Serialize};
use tilehit::Vec2;
use tilehit::classic::TILE_SIZE;
use tilehit::ddnet::{Layers, ids};
use tilehit_characters::ddnet::{Map, Stage, Tee};

use crate::Error;
use crate::distances::{UNREACHABLE, Way, furthest_from, is_open, ways_to};
use crate::rays::Walls;

/// All that a course is made from.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Plan {
    /// The map.
    pub layers: Layers,
    /// The cell to start in, in place of the map's spawns.
    pub start: Option<[i32; 2]>,
    /// The cell to reach, in place of the map's finish line. If there is neither, the goal is the
    /// cell that is furthest from the start.
    pub goal: Option<[i32; 2]>,
}

/// A map that is ready to be raced on.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Plan")]
pub struct Course {
    pub(crate) plan: Plan,
    pub(crate) map: Map,
    pub(crate) walls: Walls,
    /// The spawns from which a way leads to the finish. There is at least one.
    pub(crate) spawns: Vec<Vec2>,
    /// The pixels from the first spawn to the finish.
    pub length: f32,
    /// For each cell, the way to the finish.
    to_finish: Vec<Way>,
    /// For each cell, the way to the finish by way of the start line. It is present if the map has
    /// both lines, since the game's own clock then decides when a tee has finished.
    to_start: Option<Vec<Way>>,
}

impl Serialize for Course {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plan.serialize(serializer)
    }
}

impl TryFrom<Plan> for Course {
    type Error = Error;

    fn try_from(plan: Plan) -> Result<Self, Error> {
        let (layers, layout) = (&plan.layers, *plan.layers.layout());
        let cells_with = |wanted: &[u8]| -> Vec<usize> {
            let has_one = |&index: &usize| wanted.iter().any(|&id| layers.at(index).has(id));
            (0..layout.cell_count()).filter(has_one).collect()
        };
        let index_of_chosen = |cell: Option<[i32; 2]>, name: &str| {
            let Some(cell) = cell else { return Ok(None) };
            match layout.index_of(cell) {
                Some(index) if is_open(layers.at(index)) => Ok(Some(index)),
                Some(_) => Err(Error(format!("the {name} is in a wall, death or a teleporter"))),
                None => Err(Error(format!("the {name} is outside the level"))),
            }
        };
        let spawns = index_of_chosen(plan.start, "start")?.map_or_else(
            || cells_with(&[ids::SPAWN, ids::RED_SPAWN, ids::BLUE_SPAWN]),
            |it| vec![it],
        );
        let &first = spawns
            .first()
            .ok_or_else(|| Error("the level has no spawn; make a Course with a start".into()))?;

        let (start_line, finish_line) = (cells_with(&[ids::START]), cells_with(&[ids::FINISH]));
        let is_timed = plan.goal.is_none() && !start_line.is_empty() && !finish_line.is_empty();
        let goals = match index_of_chosen(plan.goal, "goal")? {
            Some(goal) => vec![goal],
            None if finish_line.is_empty() => vec![furthest_from(layers, first)],
            None => finish_line,
        };
        let to_finish = ways_to(layers, goals.into_iter().map(|goal| (goal, 0)));
        let with_rest = start_line.into_iter().map(|index| (index, to_finish[index].distance));
        let to_start = is_timed.then(|| ways_to(layers, with_rest));

        let ways = to_start.as_ref().unwrap_or(&to_finish);
        let columns = layout.size()[0] as usize;
        let center = |index: usize| {
            layout.cell_bounds([index % columns, index / columns].map(|it| it as i32)).center
        };
        let has_way = |&index: &usize| ![0, UNREACHABLE].contains(&ways[index].distance);
        let spawns: Vec<_> = spawns.into_iter().filter(has_way).map(center).collect();
        if spawns.is_empty() {
            return Err(Error(
                "no way leads from the start to the finish, or they are the same cell".into(),
            ));
        }
        let length = ways[layout.index_of(cell_of(spawns[0])).unwrap_or(first)].distance as f32;
        Ok(Self {
            map: Map::new(layers.clone())?,
            walls: Walls::of(layers),
            plan,
            spawns,
            length,
            to_finish,
            to_start,
        })
    }
}

/// What is left of a tee's race.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Remainder {
    /// In pixels.
    pub(crate) distance: f32,
    /// The unit vector along the way, or zero.
    pub(crate) heading: Vec2,
}

impl Course {
    /// What is left of a tee's race. Returns `None` if no way leads on from its cell.
    #[inline]
    pub(crate) fn remainder(&self, tee: &Tee) -> Option<Remainder> {
        let (position, has_started) = (tee.position, tee.race.stage != Stage::NotStarted);
        let ways = match &self.to_start {
            Some(to_start) if !has_started => to_start,
            _ => &self.to_finish,
        };
        let cell = cell_of(position);
        let way = ways[self.map.layers().layout().index_of(cell)?];
        let [x, y] =
            [0, 1].map(|axis| (cell[axis] as f32 + f32::from(way.step[axis]) + 0.5) * TILE_SIZE);
        let (to_next, step) = (Vec2::new(x, y) - position, Vec2::from(way.step.map(f32::from)));
        let length = to_next.length();
        // The distance is measured by way of the next cell's centre, so that it also shrinks while
        // the tee moves within one cell.
        (way.distance != UNREACHABLE).then(|| Remainder {
            distance: way.distance as f32 + length - step.length() * TILE_SIZE,
            heading: to_next / length.max(1.0),
        })
    }

    #[inline]
    pub(crate) fn has_finished(&self, tee: &Tee) -> bool {
        if self.to_start.is_some() {
            return matches!(tee.race.stage, Stage::Finished(_));
        }
        let index = self.map.layers().layout().index_of(cell_of(tee.position));
        index.is_some_and(|index| self.to_finish[index].distance == 0)
    }
}

#[inline]
pub(crate) fn cell_of(position: Vec2) -> [i32; 2] {
    position.to_array().map(|pixel| (pixel as i32).div_euclid(TILE_SIZE as i32))
}
