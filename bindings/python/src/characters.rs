//! The platformer and the top-down walker.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use tilehit_characters::{Input, platformer, walker};

use crate::arguments::{Pair, aabb, extent, invalid, motion, names_of, pair, point, within};
use crate::bodies::Bodies;
use crate::grid::{Contact, Grid};
use crate::pickling::{Reduced, load, reduce};

#[pyclass(module = "tilehit", frozen, get_all, eq)]
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    events: Vec<&'static str>,
    contacts: Vec<Contact>,
    ground: Option<Contact>,
    tags: u8,
}

#[pymethods]
impl Report {
    fn __repr__(&self) -> String {
        format!("{self:?}")
    }
}

impl From<tilehit_characters::Report> for Report {
    fn from(report: tilehit_characters::Report) -> Self {
        Self {
            events: names_of(report.events),
            contacts: report.contacts().map(Into::into).collect(),
            ground: report.ground.map(Into::into),
            tags: report.tags.bits(),
        }
    }
}

/// A character's bodies, and its own among them.
type Among<'py> = Option<(PyRefMut<'py, Bodies>, u64)>;

#[pyclass(module = "tilehit")]
pub struct Platformer(platformer::Platformer);

#[pymethods]
impl Platformer {
    #[new]
    #[pyo3(signature = (position, tile_size, **settings))]
    fn new(
        position: [f32; 2],
        tile_size: [f32; 2],
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let mut new = Self(platformer::Platformer::new(point(position)?, extent(tile_size)?));
        for (name, value) in settings.into_iter().flatten() {
            new.set(&name.to_string(), value.extract()?)?;
        }
        Ok(new)
    }

    fn set(&mut self, name: &str, value: f32) -> PyResult<()> {
        self.0.settings.set_by_name(name, value).map_err(invalid)
    }

    #[getter]
    fn position(&self) -> Pair {
        pair(self.0.position)
    }

    #[getter]
    fn velocity(&self) -> Pair {
        pair(self.0.velocity)
    }

    #[getter]
    fn size(&self) -> Pair {
        pair(self.0.hitbox().size)
    }

    #[getter]
    fn is_grounded(&self) -> bool {
        self.0.is_grounded()
    }

    fn teleport(&mut self, position: [f32; 2]) -> PyResult<()> {
        point(position).map(|position| self.0.teleport(position))
    }

    fn launch(&mut self, velocity: [f32; 2]) -> PyResult<()> {
        motion(velocity).map(|velocity| self.0.launch(velocity))
    }

    #[pyo3(signature = (grid, direction = 0.0, jump = false, vertical = 0.0, *, among = None))]
    fn step(
        &mut self,
        grid: &Grid,
        direction: f32,
        jump: bool,
        vertical: f32,
        among: Among,
    ) -> PyResult<Report> {
        let stick =
            [within(direction, -1.0, 1.0, "direction")?, within(vertical, -1.0, 1.0, "vertical")?];
        let input = Input::NONE.with_stick(stick).with_jump(jump);
        let Some((mut bodies, own)) = among else {
            return Ok(self.0.step(&grid.0, input, &[]).into());
        };
        let own = bodies.known(own)?;
        self.0.step_among(&grid.0, &mut bodies.0, own, input).map(Into::into).map_err(invalid)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        load(state).map(Self)
    }
}

#[pyclass(module = "tilehit")]
pub struct Walker(walker::Walker);

#[pymethods]
impl Walker {
    #[new]
    #[pyo3(signature = (center, size, corner_rounding = 0.0))]
    fn new(center: [f32; 2], size: [f32; 2], corner_rounding: f32) -> PyResult<Self> {
        let mut walker = walker::Walker::from_hitbox(aabb(center, size)?);
        walker.corner_rounding =
            within(corner_rounding, 0.0, tilehit::MAX_SPEED, "corner_rounding")?;
        Ok(Self(walker))
    }

    #[getter]
    fn position(&self) -> Pair {
        pair(self.0.hitbox().center)
    }

    #[pyo3(signature = (grid, delta, *, among = None))]
    fn step(&mut self, grid: &Grid, delta: [f32; 2], among: Among) -> PyResult<Report> {
        let delta = motion(delta)?;
        let Some((mut bodies, own)) = among else { return Ok(self.0.step(&grid.0, delta).into()) };
        let own = bodies.known(own)?;
        self.0.step_among(&grid.0, &mut bodies.0, own, delta).map(Into::into).map_err(invalid)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        load(state).map(Self)
    }
}
