//! Courses, batches of races, and the search.

use std::sync::Arc;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit_race::{self as race, Action, Outcome, Plan, Rules, Senses, Task};

use crate::arguments::invalid;
use crate::batch::{Array, array, in_parts, table};
use crate::level::Level;
use crate::pickling::{Reduced, load, reduce, store};
use crate::replay::Replay;

/// How many tees' ticks are done between two looks at the clock.
const TICKS_PER_PART: usize = 1024;

#[pyclass(module = "tilehit", frozen)]
pub struct Course(Arc<race::Course>);

#[pymethods]
impl Course {
    #[new]
    #[pyo3(signature = (level, start = None, goal = None))]
    fn new(
        py: Python,
        level: &Level,
        start: Option<[i32; 2]>,
        goal: Option<[i32; 2]>,
    ) -> PyResult<Self> {
        let plan = Plan { layers: level.whole(py)?.to_ddnet().map_err(invalid)?, start, goal };
        Ok(Self(Arc::new(py.detach(|| plan.try_into()).map_err(invalid)?)))
    }

    #[getter]
    fn length(&self) -> f32 {
        self.0.length
    }

    fn _explore(&self, py: Python, task: &[u8]) -> PyResult<Vec<u8>> {
        let task: Task = load(task)?;
        store(&py.detach(|| task.run(&self.0)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        load(state).map(Self)
    }
}

#[pyclass(module = "tilehit._native")]
pub struct Search {
    search: race::Search,
    course: Arc<race::Course>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(course: &Course, seed: u64) -> Self {
        Self { search: race::Search::new(&course.0, seed), course: course.0.clone() }
    }

    fn task(&mut self) -> PyResult<Vec<u8>> {
        store(&self.search.task())
    }

    fn absorb(&mut self, findings: &[u8]) -> PyResult<()> {
        load(findings).map(|findings| self.search.absorb(findings))
    }

    fn progress(&self) -> (bool, f32, u64) {
        (self.search.has_finished, self.search.distance, self.search.ticks)
    }

    fn replay(&self) -> PyResult<Replay> {
        self.search.replay(&self.course).map(Replay).map_err(invalid)
    }
}

/// Observations and rewards; and who is terminated, truncated and has finished.
type Step<'py> =
    (Array<'py, f32>, Array<'py, f32>, Array<'py, bool>, Array<'py, bool>, Array<'py, bool>);

#[pyclass(module = "tilehit._native")]
#[derive(Clone)]
pub struct Races(race::Races);

impl Races {
    fn racers(&self) -> usize {
        self.0.count() * self.0.rules().players
    }

    /// Lets `change` have each race by its index, and observes it while it is still in the cache.
    fn observe_after<'py>(
        &mut self,
        py: Python<'py>,
        change: impl Fn(&mut race::Races, usize) + Sync,
    ) -> PyResult<Array<'py, f32>> {
        let Rules { players, ticks_per_step, senses, .. } = *self.0.rules();
        let (shape, per_race) = ([self.racers(), senses.size()], players * senses.size());
        let mut values = Vec::new();
        values
            .try_reserve_exact(shape[0] * shape[1])
            .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        values.resize(shape[0] * shape[1], 0.0);
        in_parts(py, self.0.count(), TICKS_PER_PART.div_ceil(players * ticks_per_step), |part| {
            for index in part {
                change(&mut self.0, index);
                self.0.observe(index, &mut values[index * per_race..][..per_race]);
            }
            Ok(())
        })?;
        array(py, values, &shape)
    }

    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        of: impl Fn(Outcome) -> T,
    ) -> PyResult<Array<'py, T>> {
        array(py, self.0.outcomes().map(of).collect(), &[self.racers()])
    }
}

#[pymethods]
impl Races {
    #[new]
    #[pyo3(signature = (course, count, players, *, ticks_per_step = 3, max_steps = 2000, weapons = false, rays = 16, hook_probes = false, crop = 0))]
    #[expect(clippy::too_many_arguments, reason = "Python passes most of them by keyword")]
    fn new(
        course: &Course,
        count: usize,
        players: usize,
        ticks_per_step: usize,
        max_steps: usize,
        weapons: bool,
        rays: usize,
        hook_probes: bool,
        crop: usize,
    ) -> PyResult<Self> {
        let senses = Senses { rays, hook_probes, crop };
        let rules = Rules { players, ticks_per_step, max_steps, weapons, senses };
        race::Races::new(course.0.clone(), count, rules).map(Self).map_err(invalid)
    }

    #[getter]
    fn observation_size(&self) -> usize {
        self.0.rules().senses.size()
    }

    #[getter]
    fn choices(&self) -> Vec<u32> {
        let parts = &Action::PARTS[..if self.0.rules().weapons { 6 } else { 4 }];
        parts.iter().map(|&(_, count)| count.into()).collect()
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> PyResult<Array<'py, f32>> {
        self.0.reset(seed);
        self.observe_after(py, |_, _| {})
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: &Bound<'py, PyAny>) -> PyResult<Step<'py>> {
        let (parts, players) = (self.choices().len(), self.0.rules().players);
        let table = table::<i64>(actions, Some(parts))?;
        let actions = table.as_slice()?.chunks_exact(parts).map(Action::new);
        let actions = actions.collect::<Result<Vec<_>, _>>().map_err(invalid)?;
        if actions.len() != self.racers() {
            return Err(invalid(format_args!(
                "expected {} actions, not {}",
                self.racers(),
                actions.len()
            )));
        }
        Ok((
            self.observe_after(py, |races, index| {
                races.step(index, &actions[index * players..][..players])
            })?,
            self.column(py, |it| it.reward)?,
            self.column(py, |it| it.is_terminated)?,
            self.column(py, |it| it.is_truncated)?,
            self.column(py, |it| it.has_finished)?,
        ))
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let positions = self.0.positions().flat_map(|it| it.map_or([f32::NAN; 2], Into::into));
        array(py, positions.collect(), &[self.racers(), 2])
    }

    fn is_like(&self, other: &Self) -> bool {
        self.0.is_like(&other.0)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        let races: race::Races = load(state)?;
        races.check().map(|()| Self(races)).map_err(invalid)
    }
}
