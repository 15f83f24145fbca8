//! Levels, their entities and their pictures.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use tilehit::{Aabb, ErrorKind};
use tilehit_levels::{Format, Options, Properties, Value};
use tilehit_studio::draw::Picture;

use crate::arguments::{Pair, invalid, naming, pair, point, within};
use crate::batch::{Array, array};
use crate::grid::Grid;
use crate::pickling::Reduced;

fn unreadable(error: tilehit_levels::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io => PyOSError::new_err(error.to_string()),
        _ => invalid(error),
    }
}

fn with_all_art() -> Options {
    let mut options = Options::default();
    options.all_art = true;
    options
}

/// Reads the keywords of `Level(path, **options)`. A keyword that is `None` keeps its default.
fn options_from(keywords: Option<&Bound<PyDict>>) -> PyResult<Options> {
    let mut options = with_all_art();
    let Some(keywords) = keywords else { return Ok(options) };
    for (name, value) in keywords {
        if !value.is_none() {
            let name = name.to_string();
            options.set(&name, &option_text(&name, &value)).map_err(invalid)?;
        }
    }
    Ok(options)
}

/// Writes a keyword's value as the command line has it: `16x8` for a size, and `1,2` for ids.
fn option_text(name: &str, value: &Bound<PyAny>) -> String {
    let Ok(numbers) = value.extract::<Vec<f64>>() else { return value.to_string() };
    let numbers: Vec<_> = numbers.iter().map(f64::to_string).collect();
    numbers.join(if name == "tile_size" { "x" } else { "," })
}

#[pyclass(module = "tilehit", frozen, get_all)]
pub struct Entity {
    kind: String,
    name: String,
    class_name: String,
    id: String,
    layer: String,
    position: Pair,
    size: Pair,
    path: Vec<Pair>,
    properties: Py<PyDict>,
}

fn dict_of<'py>(py: Python<'py>, properties: &Properties) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in properties.iter() {
        dict.set_item(name, object_of(py, value)?)?;
    }
    Ok(dict)
}

fn object_of(py: Python, value: &Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Bool(truth) => truth.into_py_any(py),
        Value::Int(number) => number.into_py_any(py),
        Value::Float(number) => number.into_py_any(py),
        Value::Text(text) | Value::Reference(text) => text.into_py_any(py),
        Value::Color([red, green, blue, alpha]) => (red, green, blue, alpha).into_py_any(py),
        Value::Point(point) => pair(*point).into_py_any(py),
        Value::List(items) => {
            let items: PyResult<Vec<_>> = items.iter().map(|item| object_of(py, item)).collect();
            items?.into_py_any(py)
        }
        Value::Group(properties) => dict_of(py, properties)?.into_py_any(py),
        _ => Ok(py.None()),
    }
}

#[pyclass(module = "tilehit", frozen)]
pub struct Level {
    as_read: tilehit_levels::Level,
    /// The grid is a Python object of its own, which the user may edit.
    #[pyo3(get)]
    grid: Py<Grid>,
}

impl Level {
    fn of(py: Python, level: tilehit_levels::Level) -> PyResult<Self> {
        Ok(Self { grid: Py::new(py, Grid(level.grid.clone()))?, as_read: level })
    }

    /// The level with the edits that the user has made to its grid.
    pub fn whole(&self, py: Python) -> PyResult<tilehit_levels::Level> {
        let mut level = self.as_read.clone();
        level.grid.clone_from(&self.grid.try_borrow(py)?.0);
        Ok(level)
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (path, **options))]
    fn new(py: Python, path: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        // Python has an error for each reason why a file is out of reach, such as FileNotFoundError.
        std::fs::metadata(&path).map_err(naming(&path))?;
        let options = options_from(options)?;
        let level = py.detach(|| tilehit_levels::Level::open_with(path, &options));
        Self::of(py, level.map_err(unreadable)?)
    }

    #[classmethod]
    fn from_bytes(class: &Bound<PyType>, data: &[u8]) -> PyResult<Self> {
        let no_files = |_: &str| Err(std::io::ErrorKind::NotFound.into());
        let level = tilehit_levels::Level::read(data, &with_all_art(), no_files);
        Self::of(class.py(), level.map_err(unreadable)?)
    }

    #[getter]
    fn spawns(&self) -> Vec<Pair> {
        self.as_read.spawns().map(pair).collect()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.as_read.source.warnings.clone()
    }

    #[getter]
    fn entities(&self, py: Python) -> PyResult<Vec<Entity>> {
        let convert = |entity: &tilehit_levels::Entity| {
            Ok(Entity {
                kind: entity.kind.to_string(),
                name: entity.name.clone(),
                class_name: entity.class.clone(),
                id: entity.id.clone(),
                layer: entity.layer.clone(),
                position: pair(entity.position),
                size: pair(entity.size),
                path: entity.path.iter().copied().map(pair).collect(),
                properties: dict_of(py, &entity.properties)?.unbind(),
            })
        };
        self.as_read.entities.iter().map(convert).collect()
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<Vec<String>> {
        let level = self.whole(py)?;
        let losses = level.losses_at(&path).map_err(unreadable)?;
        level.save(path).map(|()| losses).map_err(unreadable)
    }

    #[pyo3(signature = (*, scale = None, region = None, art = true))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        scale: Option<f32>,
        region: Option<[f32; 4]>,
        art: bool,
    ) -> PyResult<Array<'py, u8>> {
        let level = self.whole(py)?;
        let mut picture = Picture::new(&level, "");
        picture.scale = scale.map(|scale| within(scale, 0.001, 64.0, "scale")).transpose()?;
        picture.style.art = art;
        if let Some([left, top, right, bottom]) = region {
            if !(left < right && top < bottom) {
                return Err(invalid(
                    "a region is its left, top, right and bottom, with room between them",
                ));
            }
            picture.region = Aabb::from_corners(point([left, top])?, point([right, bottom])?);
        }
        if let Some(most) = picture.shrunk_scale() {
            return Err(invalid(format_args!(
                "the picture would be too large; choose a region, or a scale up to {most}"
            )));
        }
        let ([width, height], pixels) = py.detach(|| picture.to_pixels());
        array(py, pixels, &[height as usize, width as usize, 4])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let bytes = self.whole(py)?.to_bytes(Format::Thit).map_err(unreadable)?;
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (bytes,)))
    }
}
