//! Boxes that collide with the level and with each other.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit::bodies::{self, Body, BodyId, Responses};

use crate::arguments::{Pair, aabb, invalid, missing, motion, pair, parsed, point};
use crate::grid::{Contact, Grid, Moved, response_named};
use crate::pickling::{Reduced, load, reduce};

#[pyclass(module = "tilehit")]
pub struct Bodies(pub bodies::Bodies);

impl Bodies {
    pub fn known(&self, id: u64) -> PyResult<BodyId> {
        BodyId::from_bits(id)
            .filter(|&id| self.0.get(id).is_some())
            .ok_or_else(|| missing("body", id))
    }
}

#[pymethods]
impl Bodies {
    #[new]
    #[pyo3(signature = (*, top_down = false))]
    fn new(top_down: bool) -> Self {
        Self(if top_down { bodies::Bodies::top_down() } else { bodies::Bodies::new() })
    }

    #[pyo3(signature = (role, center, size, *, kind = None, groups = 1, ignoring = 0, response = "slide", elasticity = 0.0))]
    #[expect(clippy::too_many_arguments, reason = "Python passes most of them by keyword")]
    fn add(
        &mut self,
        role: &str,
        center: [f32; 2],
        size: [f32; 2],
        kind: Option<&str>,
        groups: u32,
        ignoring: u32,
        response: &str,
        elasticity: f32,
    ) -> PyResult<u64> {
        let with_role = match role {
            "fixed" => Body::fixed,
            "actor" => Body::actor,
            "pushable" => Body::pushable,
            "trigger" => Body::trigger,
            _ => {
                return Err(invalid(format_args!(
                    "{role:?} is none of fixed, actor, pushable and trigger"
                )));
            }
        };
        let responses = Responses::all(response_named(response, elasticity)?).ignoring(ignoring);
        let mut body = with_role(aabb(center, size)?).in_groups(groups).with_responses(responses);
        body.kind = kind.map_or(Ok(body.kind), parsed)?;
        self.0.insert(body).map(BodyId::to_bits).map_err(invalid)
    }

    fn remove(&mut self, id: u64) -> PyResult<()> {
        self.0.remove(self.known(id)?);
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn center(&self, id: u64) -> PyResult<Pair> {
        let body = BodyId::from_bits(id).and_then(|id| self.0.get(id));
        body.map(|body| pair(body.aabb.center)).ok_or_else(|| missing("body", id))
    }

    fn place(&mut self, id: u64, center: [f32; 2]) -> PyResult<()> {
        self.0.place(self.known(id)?, point(center)?).map_err(invalid)
    }

    #[pyo3(name = "move")]
    fn move_by(&mut self, grid: &Grid, id: u64, delta: [f32; 2]) -> PyResult<Moved> {
        let moved = self.0.move_by(&grid.0, self.known(id)?, motion(delta)?).map_err(invalid)?;
        Moved::of(&moved, &grid.0)
    }

    fn walk(&mut self, grid: &Grid, id: u64, delta: [f32; 2]) -> PyResult<Pair> {
        Ok(pair(self.0.walk(&grid.0, self.known(id)?, motion(delta)?).map_err(invalid)?.position))
    }

    fn drive(&mut self, grid: &Grid, moves: Vec<(u64, [f32; 2])>) -> PyResult<Vec<(u64, u64)>> {
        let checked = |(id, delta)| Ok((self.known(id)?, motion(delta)?));
        let moves = moves.into_iter().map(checked).collect::<PyResult<Vec<_>>>()?;
        let crushes = self.0.drive(&grid.0, moves).map_err(invalid)?;
        Ok(crushes.map(|crush| (crush.body.to_bits(), crush.by.to_bits())).collect())
    }

    fn overlapping(&self, center: [f32; 2], size: [f32; 2]) -> PyResult<Vec<u64>> {
        Ok(self.0.overlapping(aabb(center, size)?).map(BodyId::to_bits).collect())
    }

    #[pyo3(signature = (grid, origin, delta, *, without = None))]
    fn cast_ray(
        &self,
        grid: &Grid,
        origin: [f32; 2],
        delta: [f32; 2],
        without: Option<u64>,
    ) -> PyResult<Option<Contact>> {
        let mut space = self.0.space(&grid.0);
        if let Some(id) = without {
            space = space.without(self.known(id)?);
        }
        Ok(space.cast_ray(point(origin)?, point(delta)?).map(Into::into))
    }

    fn trigger_events(&mut self) -> Vec<(u64, u64, bool)> {
        self.0
            .trigger_events()
            .map(|it| (it.trigger.to_bits(), it.body.to_bits(), it.entered))
            .collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        load(state).map(Self)
    }
}
