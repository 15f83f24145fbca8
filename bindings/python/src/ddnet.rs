//! DDNet's world.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit_characters::ddnet::{Ability, Map, Selection, Stage, World};

use crate::arguments::{Pair, invalid, missing, names_of, pair, parsed, point};
use crate::batch::{PART, in_parts};
use crate::level::Level;
use crate::pickling::{Reduced, load, reduce};
use crate::tees::keys;

#[pyclass(module = "tilehit", frozen, get_all, eq)]
#[derive(Clone, Debug, PartialEq)]
pub struct DdnetTee {
    position: Pair,
    velocity: Pair,
    hook_state: i32,
    hook_tip: Pair,
    hooked_tee: Option<usize>,
    air_jump_used: bool,
    events: Vec<&'static str>,
    freeze: i32,
    weapon: &'static str,
    abilities: Vec<&'static str>,
    race_ticks: Option<i32>,
    has_finished: bool,
}

#[pymethods]
impl DdnetTee {
    fn __repr__(&self) -> String {
        format!("{self:?}")
    }
}

#[pyclass(module = "tilehit")]
#[derive(Clone)]
pub struct DdnetWorld {
    map: Arc<Map>,
    world: World,
}

#[pymethods]
impl DdnetWorld {
    #[new]
    #[pyo3(signature = (level, seed = None))]
    fn new(py: Python, level: &Level, seed: Option<[u64; 2]>) -> PyResult<Self> {
        let map = Map::new(level.whole(py)?.to_ddnet().map_err(invalid)?).map_err(invalid)?;
        let mut world = World::new(&map);
        seed.inspect(|&[state, stream]| world.seed(state, stream));
        Ok(Self { map: map.into(), world })
    }

    #[getter]
    fn now(&self) -> i32 {
        self.world.now()
    }

    fn join(&mut self) -> PyResult<usize> {
        self.world.join().map_err(invalid)
    }

    fn spawn(&mut self, id: usize, position: [f32; 2]) -> PyResult<()> {
        self.world.spawn(&self.map, id, point(position)?).map_err(invalid)
    }

    fn kill(&mut self, id: usize) -> PyResult<()> {
        self.world.get(id).ok_or_else(|| missing("tee", id))?;
        self.world.kill(id);
        Ok(())
    }

    #[pyo3(signature = (id, direction = 0, jump = false, hook = false, aim = [0, -1], fire = false))]
    fn set_input(
        &mut self,
        id: usize,
        direction: i32,
        jump: bool,
        hook: bool,
        aim: [i32; 2],
        fire: bool,
    ) -> PyResult<()> {
        let set = self.world.set_input(id, keys(direction, jump, hook, aim)?);
        set.and_then(|()| self.world.set_fire_key(id, fire)).map_err(|_| missing("player", id))
    }

    fn give(&mut self, id: usize, weapon: &str) -> PyResult<()> {
        self.world.get(id).ok_or_else(|| missing("tee", id))?;
        self.world.give(id, parsed(weapon)?);
        Ok(())
    }

    fn select(&mut self, id: usize, weapon: &str) -> PyResult<()> {
        self.world
            .select(id, Selection::Wanted(Some(parsed(weapon)?)))
            .map_err(|_| missing("player", id))
    }

    #[pyo3(signature = (ticks = 1))]
    fn tick(&mut self, py: Python, ticks: usize) -> PyResult<()> {
        in_parts(py, ticks, PART, |part| {
            part.for_each(|_| self.world.tick(&self.map));
            Ok(())
        })
    }

    #[getter]
    fn living(&self) -> Vec<usize> {
        self.world.tees().map(|(id, _)| id).collect()
    }

    fn tee(&self, id: usize) -> PyResult<DdnetTee> {
        let tee = self.world.get(id).ok_or_else(|| missing("tee", id))?;
        Ok(DdnetTee {
            position: pair(tee.position),
            velocity: pair(tee.velocity),
            hook_state: tee.hook.state.number(),
            hook_tip: pair(tee.hook.tip),
            hooked_tee: tee.hook.tee,
            air_jump_used: tee.air_jump_used,
            events: names_of(tee.events),
            freeze: tee.freeze,
            weapon: tee.weapon.name(),
            abilities: Ability::ALL.iter().filter(|&&it| tee.has(it)).map(|it| it.name()).collect(),
            race_ticks: match tee.race.stage {
                Stage::Finished(ticks) => Some(ticks),
                Stage::Running => Some(self.world.now() - tee.race.start),
                _ => None,
            },
            has_finished: matches!(tee.race.stage, Stage::Finished(_)),
        })
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &(self.map.layers(), &self.world))
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        let (layers, world) = load(state)?;
        Ok(Self { map: Map::new(layers).map_err(invalid)?.into(), world })
    }
}
