//! The tees of Teeworlds 0.6 and 0.7.

use serde::{Deserialize, Serialize};
use tilehit_characters::{Input, tee};
use wasm_bindgen::prelude::*;

use crate::grid::Grid;
use crate::values::{JsVec2, Result, error, names_of, point, read, write};

#[derive(Deserialize)]
struct Keys {
    direction: Option<i32>,
    jump: Option<bool>,
    hook: Option<bool>,
    aim: Option<[i32; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Tee {
    position: [f32; 2],
    velocity: [f32; 2],
    hook_state: i32,
    hook_tip: [f32; 2],
    hooked_tee: Option<u32>,
    events: Vec<&'static str>,
}

fn no_tee(id: usize) -> JsError {
    error(format_args!("there is no tee {id}"))
}

/// Up to 64 tees of Teeworlds.
#[wasm_bindgen]
pub struct TeeWorld(tee::World);

#[wasm_bindgen]
impl TeeWorld {
    /// The rules are "0.6", the default, or "0.7".
    #[wasm_bindgen(constructor)]
    pub fn new(rules: Option<String>) -> Result<Self> {
        Ok(Self(tee::World::with_rules(rules.as_deref().unwrap_or("0.6").parse()?)))
    }

    /// Returns its id.
    pub fn add(&mut self, position: JsVec2) -> Result<usize> {
        Ok(self.0.add(point(position)?)?)
    }

    pub fn remove(&mut self, id: usize) -> Result {
        self.0.remove(id).map(drop).ok_or_else(|| no_tee(id))
    }

    pub fn tune(&mut self, name: &str, value: f32) -> Result {
        Ok(self.0.tuning_mut().set(name.parse()?, value)?)
    }

    /// The keys that a tee holds from now on.
    #[wasm_bindgen(js_name = setKeys)]
    pub fn set_keys(
        &mut self,
        id: usize,
        #[wasm_bindgen(unchecked_param_type = "TeeKeys")] keys: JsValue,
    ) -> Result {
        let Keys { direction, jump, hook, aim } = read(keys, "{ direction, jump, hook, aim }")?;
        let input = Input::NONE
            .with_direction(direction.unwrap_or_default())
            .with_jump(jump.unwrap_or_default())
            .with_hook(hook.unwrap_or_default())
            .with_aim(aim.unwrap_or_default());
        Ok(self.0.set_input(id, input)?)
    }

    pub fn tick(&mut self, grid: &Grid) -> Result {
        Ok(self.0.tick(&*grid.0.borrow())?)
    }

    #[wasm_bindgen(unchecked_return_type = "Tee")]
    pub fn tee(&self, id: usize) -> Result<JsValue> {
        let tee = self.0.get(id).ok_or_else(|| no_tee(id))?;
        write(&Tee {
            position: tee.position.into(),
            velocity: tee.velocity.into(),
            hook_state: tee.hook.state.number(),
            hook_tip: tee.hook.tip.into(),
            hooked_tee: tee.hook.tee.map(|id| id as u32),
            events: names_of(tee.events),
        })
    }

    /// For rollback.
    #[wasm_bindgen(js_name = clone)]
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }
}
