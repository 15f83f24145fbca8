//! The grid, and the swept queries.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilehit::sweep::{self, Response};
use tilehit::{Filter, Layout, Outline, OutlineId, Tile};

use crate::arguments::{Pair, aabb, extent, invalid, missing, motion, pair, parsed, point, within};
use crate::batch::{Array, answer_rows, array, table};
use crate::pickling::{Reduced, load, reduce};

#[pyclass(module = "tilehit", frozen, get_all, eq)]
#[derive(Clone, Debug, PartialEq)]
pub struct Contact {
    time: f32,
    position: Pair,
    point: Pair,
    normal: Pair,
    cell: (i32, i32),
    tile: String,
    outline: Option<u32>,
    body: Option<u64>,
    started_inside: bool,
}

#[pymethods]
impl Contact {
    fn __repr__(&self) -> String {
        format!("{self:?}")
    }
}

impl From<sweep::Contact> for Contact {
    fn from(contact: sweep::Contact) -> Self {
        Self {
            time: contact.time,
            position: pair(contact.position),
            point: pair(contact.point),
            normal: pair(contact.normal),
            cell: (contact.cell.column, contact.cell.row),
            tile: contact.tile.to_string(),
            outline: contact.outline.map(OutlineId::number),
            body: contact.body.map(|id| id.to_bits()),
            started_inside: contact.started_inside,
        }
    }
}

#[pyclass(module = "tilehit", frozen, get_all, eq)]
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    position: Pair,
    velocity: Pair,
    on_floor: bool,
    on_wall: bool,
    on_ceiling: bool,
    started_inside: bool,
    contacts: Vec<Contact>,
    sensors: Vec<String>,
}

#[pymethods]
impl Moved {
    fn __repr__(&self) -> String {
        format!("{self:?}")
    }
}

impl Moved {
    pub fn of(moved: &sweep::Moved, grid: &tilehit::Grid) -> PyResult<Self> {
        if moved.refused {
            return Err(invalid("the move goes beyond the limits"));
        }
        Ok(Self {
            position: pair(moved.position),
            velocity: pair(moved.velocity),
            on_floor: moved.on_floor(),
            on_wall: moved.on_wall(),
            on_ceiling: moved.on_ceiling(),
            started_inside: moved.started_inside,
            contacts: moved.contacts().map(Into::into).collect(),
            sensors: grid.sensors_crossed(moved).map(|sensor| sensor.tile.to_string()).collect(),
        })
    }
}

pub fn response_named(name: &str, elasticity: f32) -> PyResult<Response> {
    match name {
        "slide" => Ok(Response::Slide),
        "stop" => Ok(Response::Stop),
        "bounce" => Ok(Response::Bounce(within(elasticity, 0.0, 1.0, "elasticity")?)),
        "pass" => Ok(Response::PassThrough),
        _ => Err(invalid(format_args!("{name:?} is not slide, stop, bounce or pass"))),
    }
}

#[pyclass(module = "tilehit")]
pub struct Grid(pub tilehit::Grid);

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (solid, tile_size = [32.0; 2], origin = [0.0; 2]))]
    fn new(solid: &Bound<PyAny>, tile_size: [f32; 2], origin: [f32; 2]) -> PyResult<Self> {
        table::<bool>(solid, None)?;
        // NumPy takes any byte but 0 for true, and Rust only 1.
        let table = table::<u8>(&solid.call_method1("view", ("uint8",))?, None)?;
        let size = [1, 0].map(|axis| table.shape()[axis].try_into().unwrap_or(u32::MAX));
        let (layout, solid) =
            (Layout::new(size, tile_size, origin).map_err(invalid)?, table.as_slice()?);
        let is_solid = |cell| layout.index_of(cell).is_some_and(|index| solid[index] != 0);
        let tile = |cell| if is_solid(cell) { Tile::SOLID } else { Tile::EMPTY };
        tilehit::Grid::from_fn(layout, tile).map(Self).map_err(invalid)
    }

    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size().into()
    }

    #[getter]
    fn tile_size(&self) -> Pair {
        pair(self.0.layout().tile_size())
    }

    #[getter]
    fn origin(&self) -> Pair {
        pair(self.0.layout().origin())
    }

    fn flags<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let [columns, rows] = self.0.size().map(|side| side as usize);
        array(py, self.0.tiles().map(|(_, tile)| tile.flags().bits()).collect(), &[rows, columns])
    }

    fn __getitem__(&self, cell: [i32; 2]) -> String {
        self.0.tile(cell).to_string()
    }

    fn __setitem__(&mut self, cell: [i32; 2], kind: &str) -> PyResult<()> {
        self.0.fill(cell, [1, 1], parsed(kind)?).map_err(invalid)
    }

    #[pyo3(signature = (corners, *, closed = true, kind = "solid"))]
    fn add_outline(&mut self, corners: Vec<[f32; 2]>, closed: bool, kind: &str) -> PyResult<u32> {
        let outline = if closed { Outline::polygon(corners) } else { Outline::line(corners) };
        let outline = outline.map_err(invalid)?.with_kind(parsed(kind)?);
        self.0.add_outline(outline).map(OutlineId::number).map_err(invalid)
    }

    fn remove_outline(&mut self, id: u32) -> PyResult<()> {
        let removed = OutlineId::from_number(id).and_then(|id| self.0.remove_outline(id));
        removed.map(drop).ok_or_else(|| missing("outline", id))
    }

    fn overlaps(&self, center: [f32; 2], size: [f32; 2]) -> PyResult<bool> {
        Ok(self.0.overlaps(aabb(center, size)?, Filter::DEFAULT))
    }

    fn cast_ray(&self, origin: [f32; 2], delta: [f32; 2]) -> PyResult<Option<Contact>> {
        Ok(self.0.cast_ray(point(origin)?, point(delta)?, Filter::DEFAULT).map(Into::into))
    }

    fn cast_box(
        &self,
        center: [f32; 2],
        size: [f32; 2],
        delta: [f32; 2],
    ) -> PyResult<Option<Contact>> {
        Ok(self.0.cast_box(aabb(center, size)?, motion(delta)?, Filter::DEFAULT).map(Into::into))
    }

    #[pyo3(name = "move", signature = (center, size, delta, response = "slide", elasticity = 0.0))]
    fn sweep(
        &self,
        center: [f32; 2],
        size: [f32; 2],
        delta: [f32; 2],
        response: &str,
        elasticity: f32,
    ) -> PyResult<Moved> {
        let (aabb, response) = (aabb(center, size)?, response_named(response, elasticity)?);
        Moved::of(&self.0.sweep(aabb, motion(delta)?, response, Filter::DEFAULT), &self.0)
    }

    fn push_out(
        &self,
        center: [f32; 2],
        size: [f32; 2],
        max_distance: f32,
    ) -> PyResult<Option<Pair>> {
        let most = within(max_distance, 0.0, tilehit::MAX_SPEED, "max_distance")?;
        Ok(self.0.push_out(aabb(center, size)?, most, Filter::DEFAULT).map(pair))
    }

    fn slide_boxes<'py>(
        &self,
        boxes: &Bound<'py, PyAny>,
        size: [f32; 2],
    ) -> PyResult<Array<'py, f32>> {
        let size = extent(size)?.to_array();
        let check = |center, delta| Ok((aabb(center, size)?, motion(delta)?));
        answer_rows(boxes, check, |boxes, answers| {
            for (&(aabb, delta), answer) in boxes.iter().zip(answers) {
                let sweep::Moved { position, velocity, .. } =
                    self.0.slide(aabb, delta, Filter::DEFAULT);
                *answer = [position.x, position.y, velocity.x, velocity.y];
            }
        })
    }

    fn cast_rays<'py>(&self, rays: &Bound<'py, PyAny>) -> PyResult<Array<'py, f32>> {
        let check = |origin, delta| Ok((point(origin)?, point(delta)?));
        answer_rows(rays, check, |rays, answers| {
            for (&(origin, delta), answer) in rays.iter().zip(answers) {
                let hit = self.0.cast_ray(origin, delta, Filter::DEFAULT);
                *answer =
                    hit.map_or([f32::INFINITY, 0.0, 0.0], |it| [it.time, it.normal.x, it.normal.y]);
            }
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, &self.0)
    }

    #[classmethod]
    fn _load(_class: &Bound<PyType>, state: &[u8]) -> PyResult<Self> {
        load(state).map(Self)
    }
}
