//! The tees of Teeworlds 0.6 and 0.7.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit_characters::{Input, tee};

use crate::arguments::{Pair, invalid, missing, motion, names_of, pair, parsed, point};
use crate::batch::{PART, in_parts};
use crate::grid::Grid;
use crate::pickling::{Reduced, load, reduce};

#[pyclass(module = "tilehit", frozen, get_all, eq)]
#[derive(Clone, Debug, PartialEq)]
pub struct Tee {
    position: Pair,
    velocity: Pair,
    hook_state: i32,
    hook_tip: Pair,
    hooked_tee: Option<usize>,
    air_jump_used: bool,
    events: Vec<&'static str>,
}

#[pymethods]
impl Tee {
    fn __repr__(&self) -> String {
        format!("{self:?}")
    }
}

pub fn keys(direction: i32, jump: bool, hook: bool, aim: [i32; 2]) -> PyResult<Input> {
    if !(-1..=1).contains(&direction) {
        return Err(invalid(format_args!("direction must be -1, 0 or 1, not {direction}")));
    }
    Ok(Input::NONE.with_direction(direction).with_jump(jump).with_hook(hook).with_aim(aim))
}

#[pyclass(module = "tilehit")]
pub struct TeeWorld(tee::World);

impl TeeWorld {
    fn tee_mut(&mut self, id: usize) -> PyResult<&mut tee::Tee> {
        self.0.get_mut(id).ok_or_else(|| missing("tee", id))
    }
}

#[pymethods]
impl TeeWorld {
    #[new]
    #[pyo3(signature = (rules = "0.6"))]
    fn new(rules: &str) -> PyResult<Self> {
        Ok(Self(tee::World::with_rules(parsed(rules)?)))
    }

    fn add(&mut self, position: [f32; 2]) -> PyResult<usize> {
        self.0.add(point(position)?).map_err(invalid)
    }

    fn remove(&mut self, id: usize) -> PyResult<()> {
        self.0.remove(id).map(drop).ok_or_else(|| missing("tee", id))
    }

    fn tune(&mut self, name: &str, value: f32) -> PyResult<()> {
        self.0.tuning_mut().set(parsed(name)?, value).map_err(invalid)
    }

    #[pyo3(signature = (id, direction = 0, jump = false, hook = false, aim = [0, -1]))]
    fn set_input(
        &mut self,
        id: usize,
        direction: i32,
        jump: bool,
        hook: bool,
        aim: [i32; 2],
    ) -> PyResult<()> {
        self.tee_mut(id)?.set_input(keys(direction, jump, hook, aim)?);
        Ok(())
    }

    fn push(&mut self, id: usize, force: [f32; 2]) -> PyResult<()> {
        self.tee_mut(id)?.velocity += motion(force)?;
        Ok(())
    }

    #[pyo3(signature = (grid, ticks = 1))]
    fn tick(&mut self, py: Python, grid: &Grid, ticks: usize) -> PyResult<()> {
        // An unsuitable grid is refused even for no ticks.
        let map = grid.0.classic(self.0.rules()).map_err(invalid)?;
        in_parts(py, ticks, PART, |part| {
            for _ in part {
                self.0.tick(&map).map_err(invalid)?;
            }
            Ok(())
        })
    }

    fn tee(&self, id: usize) -> PyResult<Tee> {
        let tee = self.0.get(id).ok_or_else(|| missing("tee", id))?;
        Ok(Tee {
            position: pair(tee.position),
            velocity: pair(tee.velocity),
            hook_state: tee.hook.state.number(),
            hook_tip: pair(tee.hook.tip),
            hooked_tee: tee.hook.tee,
            air_jump_used: tee.air_jump_used,
            events: names_of(tee.events),
        })
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        load(state).map(Self)
    }
}
