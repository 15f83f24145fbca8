//! Teeworlds' queries.

use serde::Serialize;
use tilehit::classic::Rules;
use wasm_bindgen::prelude::*;

use crate::grid::Grid;
use crate::values::{JsBox, JsVec2, Result, aabb, motion, point, within, write};

#[derive(Serialize)]
struct LineHit {
    flags: u8,
    position: [f32; 2],
    before: [f32; 2],
}

#[derive(Serialize)]
struct MovedPoint {
    position: [f32; 2],
    velocity: [f32; 2],
    bounces: u32,
}

#[derive(Serialize)]
struct MovedBox {
    position: [f32; 2],
    velocity: [f32; 2],
    death: bool,
}

fn checked(elasticity: Option<f32>) -> Result<f32> {
    within(elasticity.unwrap_or_default(), -1024.0, 1024.0, "elasticity")
}

/// Teeworlds' CCollision, on a grid with 32 px tiles from (0, 0).
#[wasm_bindgen]
pub struct Classic {
    grid: Grid,
    rules: Rules,
}

impl Classic {
    fn ask<T>(&self, query: impl FnOnce(tilehit::classic::Classic) -> T) -> Result<T> {
        Ok(query(self.grid.0.borrow().classic(self.rules)?))
    }
}

#[wasm_bindgen]
impl Classic {
    /// The rules are "0.6", the default, or "0.7".
    #[wasm_bindgen(constructor)]
    pub fn new(grid: &Grid, rules: Option<String>) -> Result<Self> {
        let view = Self { grid: grid.clone(), rules: rules.as_deref().unwrap_or("0.6").parse()? };
        view.ask(|_| ())?;
        Ok(view)
    }

    /// 1 for solid, plus 2 for death, plus 4 for no-hook.
    #[wasm_bindgen(js_name = collisionAt)]
    pub fn collision_at(&self, position: JsVec2) -> Result<u8> {
        let position = point(position)?;
        self.ask(|map| map.collision_at(position).bits())
    }

    #[wasm_bindgen(js_name = testBox)]
    pub fn test_box(&self, shape: JsBox) -> Result<bool> {
        let aabb = aabb(shape)?;
        self.ask(|map| map.test_box(aabb))
    }

    #[wasm_bindgen(js_name = intersectLine, unchecked_return_type = "{ flags: number; position: Vec2; before: Vec2 } | undefined")]
    pub fn intersect_line(&self, from: JsVec2, to: JsVec2) -> Result<JsValue> {
        let (from, to) = (point(from)?, point(to)?);
        let hit = self.ask(|map| map.intersect_line(from, to))?;
        write(&hit.map(|hit| LineHit {
            flags: hit.flags.bits(),
            position: hit.position.into(),
            before: hit.before.into(),
        }))
    }

    #[wasm_bindgen(js_name = movePoint, unchecked_return_type = "{ position: Vec2; velocity: Vec2; bounces: number }")]
    pub fn move_point(
        &self,
        position: JsVec2,
        velocity: JsVec2,
        elasticity: Option<f32>,
    ) -> Result<JsValue> {
        let (position, velocity, elasticity) =
            (point(position)?, motion(velocity)?, checked(elasticity)?);
        let moved = self.ask(|map| map.move_point(position, velocity, elasticity))?;
        write(&MovedPoint {
            position: moved.position.into(),
            velocity: moved.velocity.into(),
            bounces: moved.bounces,
        })
    }

    #[wasm_bindgen(js_name = moveBox, unchecked_return_type = "{ position: Vec2; velocity: Vec2; death: boolean }")]
    pub fn move_box(
        &self,
        shape: JsBox,
        velocity: JsVec2,
        elasticity: Option<f32>,
    ) -> Result<JsValue> {
        let (aabb, velocity, elasticity) = (aabb(shape)?, motion(velocity)?, checked(elasticity)?);
        let moved = self.ask(|map| map.move_box(aabb, velocity, elasticity))?;
        write(&MovedBox {
            position: moved.position.into(),
            velocity: moved.velocity.into(),
            death: moved.death,
        })
    }
}
