//! The grid, and the swept queries.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use tilehit::{Filter, Outline, OutlineId, sweep};
use wasm_bindgen::prelude::*;

use crate::values::{
    JsBox, JsContact, JsMoved, JsResponse, JsVec2, PlainResponse, Result, aabb, cell, error,
    motion, point, read, within, write,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contact {
    time: f32,
    position: [f32; 2],
    point: [f32; 2],
    normal: [f32; 2],
    cell: [i32; 2],
    tile: String,
    outline: Option<u32>,
    body: Option<u64>,
    started_inside: bool,
}

impl From<sweep::Contact> for Contact {
    fn from(contact: sweep::Contact) -> Self {
        Self {
            time: contact.time,
            position: contact.position.into(),
            point: contact.point.into(),
            normal: contact.normal.into(),
            cell: contact.cell.into(),
            tile: contact.tile.to_string(),
            outline: contact.outline.map(OutlineId::number),
            body: contact.body.map(|id| id.to_bits()),
            started_inside: contact.started_inside,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moved {
    position: [f32; 2],
    velocity: [f32; 2],
    on_floor: bool,
    on_wall: bool,
    on_ceiling: bool,
    started_inside: bool,
    contacts: Vec<Contact>,
    sensors: Vec<String>,
}

pub fn write_moved(moved: &sweep::Moved, grid: &tilehit::Grid) -> Result<JsMoved> {
    if moved.refused {
        return Err(error("the move goes beyond the limits"));
    }
    write(&Moved {
        position: moved.position.into(),
        velocity: moved.velocity.into(),
        on_floor: moved.on_floor(),
        on_wall: moved.on_wall(),
        on_ceiling: moved.on_ceiling(),
        started_inside: moved.started_inside,
        contacts: moved.contacts().map(Into::into).collect(),
        sensors: grid.sensors_crossed(moved).map(|sensor| sensor.tile.to_string()).collect(),
    })
}

/// Tiles and outlines, and the swept queries on them.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Grid(pub(crate) Rc<RefCell<tilehit::Grid>>);

impl From<tilehit::Grid> for Grid {
    fn from(grid: tilehit::Grid) -> Self {
        Self(Rc::new(grid.into()))
    }
}

#[wasm_bindgen]
impl Grid {
    /// An empty grid of some columns and rows, from (0, 0).
    #[wasm_bindgen(constructor)]
    pub fn new(
        size: JsVec2,
        #[wasm_bindgen(js_name = tileSize)] tile_size: JsVec2,
    ) -> Result<Self> {
        let size: [u32; 2] = read(size, "[columns, rows]")?;
        Ok(tilehit::Grid::new(size, point(tile_size)?)?.into())
    }

    /// Its columns and rows.
    #[wasm_bindgen(getter)]
    pub fn size(&self) -> Result<JsVec2> {
        write(&self.0.borrow().size())
    }

    #[wasm_bindgen(getter, js_name = tileSize)]
    pub fn tile_size(&self) -> Result<JsVec2> {
        write(&self.0.borrow().layout().tile_size().to_array())
    }

    #[wasm_bindgen(getter)]
    pub fn origin(&self) -> Result<JsVec2> {
        write(&self.0.borrow().layout().origin().to_array())
    }

    /// The kind at a column and a row, such as "solid" or "one-way+tag0".
    pub fn tile(&self, at: JsVec2) -> Result<String> {
        Ok(self.0.borrow().tile(cell(at)?).to_string())
    }

    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&self, at: JsVec2, kind: &str) -> Result {
        let (cell, tile) = (cell(at)?, kind.parse()?);
        Ok(self.0.borrow_mut().fill(cell, [1, 1], tile)?)
    }

    /// Adds a polygon, or an open line, and returns its id.
    #[wasm_bindgen(js_name = addOutline)]
    pub fn add_outline(
        &self,
        corners: Vec<JsVec2>,
        closed: bool,
        kind: Option<String>,
    ) -> Result<u32> {
        let corners = corners.into_iter().map(point).collect::<Result<Vec<_>>>()?;
        let outline = if closed { Outline::polygon(corners) } else { Outline::line(corners) }?;
        let outline = outline.with_kind(kind.as_deref().unwrap_or("solid").parse()?);
        Ok(self.0.borrow_mut().add_outline(outline)?.number())
    }

    #[wasm_bindgen(js_name = removeOutline)]
    pub fn remove_outline(&self, id: u32) -> Result {
        let removed =
            OutlineId::from_number(id).and_then(|id| self.0.borrow_mut().remove_outline(id));
        removed.map(drop).ok_or_else(|| error(format_args!("there is no outline {id}")))
    }

    pub fn overlaps(&self, shape: JsBox) -> Result<bool> {
        Ok(self.0.borrow().overlaps(aabb(shape)?, Filter::DEFAULT))
    }

    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(&self, origin: JsVec2, delta: JsVec2) -> Result<JsContact> {
        write(
            &self
                .0
                .borrow()
                .cast_ray(point(origin)?, point(delta)?, Filter::DEFAULT)
                .map(Contact::from),
        )
    }

    #[wasm_bindgen(js_name = castBox)]
    pub fn cast_box(&self, shape: JsBox, delta: JsVec2) -> Result<JsContact> {
        write(
            &self
                .0
                .borrow()
                .cast_box(aabb(shape)?, motion(delta)?, Filter::DEFAULT)
                .map(Contact::from),
        )
    }

    /// Moves a box. By default it slides.
    #[wasm_bindgen(js_name = move)]
    pub fn sweep(
        &self,
        shape: JsBox,
        delta: JsVec2,
        response: Option<JsResponse>,
    ) -> Result<JsMoved> {
        let response = response.map_or(Ok(PlainResponse::Slide), |it| read(it, "a response"))?;
        let grid = self.0.borrow();
        write_moved(
            &grid.sweep(aabb(shape)?, motion(delta)?, response.checked()?, Filter::DEFAULT),
            &grid,
        )
    }

    /// The shortest push, up to a distance, that makes a box clear.
    #[wasm_bindgen(js_name = pushOut, unchecked_return_type = "Vec2 | undefined")]
    pub fn push_out(&self, shape: JsBox, distance: f32) -> Result<JsValue> {
        let distance = within(distance, 0.0, tilehit::MAX_SPEED, "the distance")?;
        write(
            &self
                .0
                .borrow()
                .push_out(aabb(shape)?, distance, Filter::DEFAULT)
                .map(|it| it.to_array()),
        )
    }
}
