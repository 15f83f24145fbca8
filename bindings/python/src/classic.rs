//! Teeworlds' queries.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit::classic::{self, Body, Line, LineHit, MovedBox, Rules};

use crate::arguments::{Pair, aabb, extent, invalid, motion, pair, parsed, point, within};
use crate::batch::{Array, PART, answer_rows};
use crate::grid::Grid;

fn checked_elasticity(elasticity: f32) -> PyResult<f32> {
    within(elasticity, -1024.0, 1024.0, "elasticity")
}

#[pyclass(module = "tilehit", frozen)]
pub struct Classic {
    grid: Py<Grid>,
    rules: Rules,
}

impl Classic {
    fn with_map<T>(
        &self,
        py: Python,
        query: impl FnOnce(classic::Classic) -> PyResult<T>,
    ) -> PyResult<T> {
        query(self.grid.try_borrow(py)?.0.classic(self.rules).map_err(invalid)?)
    }
}

#[pymethods]
impl Classic {
    #[new]
    #[pyo3(signature = (grid, rules = "0.6"))]
    fn new(py: Python, grid: Py<Grid>, rules: &str) -> PyResult<Self> {
        let view = Self { grid, rules: parsed(rules)? };
        view.with_map(py, |_| Ok(()))?;
        Ok(view)
    }

    fn collision_at(&self, py: Python, position: [f32; 2]) -> PyResult<u8> {
        self.with_map(py, |map| Ok(map.collision_at(point(position)?).bits()))
    }

    fn test_box(&self, py: Python, center: [f32; 2], size: [f32; 2]) -> PyResult<bool> {
        self.with_map(py, |map| Ok(map.test_box(aabb(center, size)?)))
    }

    fn intersect_line(
        &self,
        py: Python,
        start: [f32; 2],
        end: [f32; 2],
    ) -> PyResult<Option<(u8, Pair, Pair)>> {
        let hit = self.with_map(py, |map| Ok(map.intersect_line(point(start)?, point(end)?)))?;
        Ok(hit.map(|hit| (hit.flags.bits(), pair(hit.position), pair(hit.before))))
    }

    #[pyo3(signature = (position, velocity, elasticity = 0.0))]
    fn move_point(
        &self,
        py: Python,
        position: [f32; 2],
        velocity: [f32; 2],
        elasticity: f32,
    ) -> PyResult<(Pair, Pair, u32)> {
        let (position, velocity, elasticity) =
            (point(position)?, motion(velocity)?, checked_elasticity(elasticity)?);
        let moved = self.with_map(py, |map| Ok(map.move_point(position, velocity, elasticity)))?;
        Ok((pair(moved.position), pair(moved.velocity), moved.bounces))
    }

    #[pyo3(signature = (center, size, velocity, elasticity = 0.0))]
    fn move_box(
        &self,
        py: Python,
        center: [f32; 2],
        size: [f32; 2],
        velocity: [f32; 2],
        elasticity: f32,
    ) -> PyResult<(Pair, Pair, bool)> {
        let (aabb, velocity, elasticity) =
            (aabb(center, size)?, motion(velocity)?, checked_elasticity(elasticity)?);
        let moved = self.with_map(py, |map| Ok(map.move_box(aabb, velocity, elasticity)))?;
        Ok((pair(moved.position), pair(moved.velocity), moved.death))
    }

    #[pyo3(signature = (boxes, size, elasticity = 0.0))]
    fn move_boxes<'py>(
        &self,
        boxes: &Bound<'py, PyAny>,
        size: [f32; 2],
        elasticity: f32,
    ) -> PyResult<Array<'py, f32>> {
        let (size, elasticity) = (extent(size)?, checked_elasticity(elasticity)?);
        let check = |center, velocity| Ok(Body::new(point(center)?, motion(velocity)?));
        self.with_map(boxes.py(), |map| {
            answer_rows(boxes, check, |bodies, answers| {
                let moves = &mut [MovedBox::default(); PART][..bodies.len()];
                map.move_boxes(bodies, size, elasticity, moves).expect("both are as long");
                for (MovedBox { position, velocity, .. }, answer) in moves.iter().zip(answers) {
                    *answer = [position.x, position.y, velocity.x, velocity.y];
                }
            })
        })
    }

    fn intersect_lines<'py>(&self, lines: &Bound<'py, PyAny>) -> PyResult<Array<'py, f32>> {
        let check = |start, end| Ok(Line::new(point(start)?, point(end)?));
        self.with_map(lines.py(), |map| {
            answer_rows(lines, check, |lines, answers| {
                for (&Line { from, to }, answer) in lines.iter().zip(answers) {
                    let of_hit = |LineHit { flags, position, before, .. }| {
                        [flags.bits().into(), position.x, position.y, before.x, before.y]
                    };
                    *answer =
                        map.intersect_line(from, to).map_or([0.0, to.x, to.y, to.x, to.y], of_hit);
                }
            })
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Py<Grid>, String)) {
        (py.get_type::<Self>(), (self.grid.clone_ref(py), self.rules.to_string()))
    }
}
