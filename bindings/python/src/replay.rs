//! Recorded runs.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit_characters::replay;
use tilehit_levels::internal::decode_text;
use tilehit_levels::{Disk, Store};
use tilehit_studio::game::map_of;

use crate::arguments::{invalid, naming, parsed};
use crate::batch::{Array, PART, array, in_parts};
use crate::level::Level;

/// 1 GiB of rows.
const MAX_ROWS: usize = (1 << 30) / size_of::<[f64; 6]>();

#[pyclass(module = "tilehit", frozen)]
pub struct Replay(pub replay::Replay);

#[pymethods]
impl Replay {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        parsed(text).map(Self)
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        Self::new(&decode_text(&Disk.read(&path).map_err(naming(&path))?))
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        Disk.write(&path, self.0.to_string().as_bytes()).map_err(naming(&path))
    }

    #[getter]
    fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    fn play<'py>(&self, py: Python<'py>, level: &Level) -> PyResult<Array<'py, f64>> {
        let level = level.whole(py)?;
        let map = map_of(&level, self.0.rules()).map_err(invalid)?;
        let mut playback = self.0.play(map).map_err(invalid)?;
        let mut rows = Vec::new();
        in_parts(py, self.0.ticks() as usize, PART, |part| {
            for _ in part {
                let Some(simulation) = playback.step() else { break };
                rows.extend(simulation.actors().map(|actor| {
                    let (position, velocity) = (actor.character.position(), actor.velocity);
                    [
                        simulation.tick().into(),
                        actor.id as f64,
                        position.x.into(),
                        position.y.into(),
                        velocity.x.into(),
                        velocity.y.into(),
                    ]
                }));
            }
            if rows.len() > MAX_ROWS {
                Err(invalid("the replay gives over 1 GiB of rows"))
            } else {
                Ok(())
            }
        })?;
        let shape = [rows.len(), 6];
        array(py, rows.into_flattened(), &shape)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
