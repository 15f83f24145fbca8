//! The platformer and the top-down walker.

use serde::{Deserialize, Serialize};
use tilehit_characters::{Input, platformer, walker};
use wasm_bindgen::prelude::*;

use crate::bodies::Bodies;
use crate::grid::{Contact, Grid};
use crate::values::{
    JsBox, JsControls, JsReport, JsVec2, PlainBox, Result, aabb, error, motion, names_of, point,
    read, within, write,
};

#[derive(Serialize)]
struct Report {
    events: Vec<&'static str>,
    contacts: Vec<Contact>,
    ground: Option<Contact>,
}

fn write_report(report: tilehit_characters::Report) -> Result<JsReport> {
    if report.refused {
        return Err(error("the step goes beyond the limits"));
    }
    write(&Report {
        events: names_of(report.events),
        contacts: report.contacts().map(Into::into).collect(),
        ground: report.ground.map(Into::into),
    })
}

#[derive(Deserialize)]
struct Controls {
    direction: Option<f32>,
    vertical: Option<f32>,
    jump: Option<bool>,
}

fn input(controls: JsControls) -> Result<Input> {
    let Controls { direction, vertical, jump } = read(controls, "{ direction, vertical, jump }")?;
    let axis = |value: Option<f32>, name| within(value.unwrap_or_default(), -1.0, 1.0, name);
    let stick = [axis(direction, "direction")?, axis(vertical, "vertical")?];
    Ok(Input::NONE.with_stick(stick).with_jump(jump.unwrap_or_default()))
}

/// A character that runs, jumps, climbs and swims.
#[wasm_bindgen]
pub struct Platformer(platformer::Platformer);

#[wasm_bindgen]
impl Platformer {
    /// With settings that suit the tile size, at 60 steps a second.
    #[wasm_bindgen(constructor)]
    pub fn new(
        center: JsVec2,
        #[wasm_bindgen(js_name = tileSize)] tile_size: JsVec2,
    ) -> Result<Self> {
        Ok(Self(platformer::Platformer::new(point(center)?, motion(tile_size)?)))
    }

    /// Changes a setting, by its name in a replay, such as "jump_speed" or "width".
    pub fn set(&mut self, name: &str, value: f32) -> Result {
        Ok(self.0.settings.set_by_name(name, value)?)
    }

    #[wasm_bindgen(getter, js_name = box)]
    pub fn aabb(&self) -> Result<JsBox> {
        write(&PlainBox::of(self.0.hitbox()))
    }

    #[wasm_bindgen(getter)]
    pub fn velocity(&self) -> Result<JsVec2> {
        write(&self.0.velocity.to_array())
    }

    #[wasm_bindgen(getter, js_name = isGrounded)]
    pub fn is_grounded(&self) -> bool {
        self.0.is_grounded()
    }

    pub fn teleport(&mut self, center: JsVec2) -> Result {
        point(center).map(|center| self.0.teleport(center))
    }

    pub fn launch(&mut self, velocity: JsVec2) -> Result {
        motion(velocity).map(|velocity| self.0.launch(velocity))
    }

    pub fn step(&mut self, grid: &Grid, controls: JsControls) -> Result<JsReport> {
        write_report(self.0.step(&grid.0.borrow(), input(controls)?, &[]))
    }

    /// `own` is its actor among the bodies.
    #[wasm_bindgen(js_name = stepAmong)]
    pub fn step_among(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        own: u64,
        controls: JsControls,
    ) -> Result<JsReport> {
        let own = bodies.known(own)?.0;
        write_report(self.0.step_among(&grid.0.borrow(), &mut bodies.0, own, input(controls)?)?)
    }
}

/// A character that is seen from above.
#[wasm_bindgen]
pub struct Walker(walker::Walker);

#[wasm_bindgen]
impl Walker {
    /// It slips round a corner that it misses by up to `rounding` pixels.
    #[wasm_bindgen(constructor)]
    pub fn new(shape: JsBox, rounding: Option<f32>) -> Result<Self> {
        let mut walker = walker::Walker::from_hitbox(aabb(shape)?);
        walker.corner_rounding =
            within(rounding.unwrap_or_default(), 0.0, tilehit::MAX_SPEED, "rounding")?;
        Ok(Self(walker))
    }

    #[wasm_bindgen(getter, js_name = box)]
    pub fn aabb(&self) -> Result<JsBox> {
        write(&PlainBox::of(self.0.hitbox()))
    }

    pub fn step(&mut self, grid: &Grid, delta: JsVec2) -> Result<JsReport> {
        write_report(self.0.step(&grid.0.borrow(), motion(delta)?))
    }

    /// `own` is its actor among the bodies.
    #[wasm_bindgen(js_name = stepAmong)]
    pub fn step_among(
        &mut self,
        grid: &Grid,
        bodies: &mut Bodies,
        own: u64,
        delta: JsVec2,
    ) -> Result<JsReport> {
        let own = bodies.known(own)?.0;
        write_report(self.0.step_among(&grid.0.borrow(), &mut bodies.0, own, motion(delta)?)?)
    }
}
