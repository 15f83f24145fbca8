//! Boxes that collide with the level and with each other.

use serde::{Deserialize, Serialize};
use tilehit::bodies::{self, Body, BodyId, Responses};
use wasm_bindgen::prelude::*;

use crate::grid::{Contact, Grid, write_moved};
use crate::values::{
    JsBox, JsContact, JsMoved, JsVec2, PlainBox, PlainResponse, Result, aabb, error, motion, point,
    read, write,
};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Role {
    Fixed,
    Actor,
    Pushable,
    Trigger,
}

#[derive(Deserialize)]
struct NewBody {
    role: Role,
    r#box: PlainBox,
    kind: Option<String>,
    groups: Option<u32>,
    ignoring: Option<u32>,
    response: Option<PlainResponse>,
}

#[derive(Serialize)]
struct Crush {
    body: u64,
    by: u64,
}

#[derive(Serialize)]
struct TriggerEvent {
    trigger: u64,
    body: u64,
    entered: bool,
}

/// Boxes that collide with a grid and with each other.
#[wasm_bindgen]
pub struct Bodies(pub(crate) bodies::Bodies);

impl Bodies {
    pub(crate) fn known(&self, id: u64) -> Result<(BodyId, &Body)> {
        let found = BodyId::from_bits(id).and_then(|id| Some((id, self.0.get(id)?)));
        found.ok_or_else(|| error(format_args!("there is no body {id}")))
    }
}

#[wasm_bindgen]
impl Bodies {
    /// In a game that is seen from above, nothing rides on anything.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(js_name = topDown)] top_down: Option<bool>) -> Self {
        Self(if top_down == Some(true) {
            bodies::Bodies::top_down()
        } else {
            bodies::Bodies::new()
        })
    }

    /// Returns its id.
    pub fn add(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "NewBody")] body: JsValue,
    ) -> Result<u64> {
        let new: NewBody = read(body, "{ role, box }")?;
        let with_role = match new.role {
            Role::Fixed => Body::fixed,
            Role::Actor => Body::actor,
            Role::Pushable => Body::pushable,
            Role::Trigger => Body::trigger,
        };
        let responses = Responses::all(new.response.unwrap_or_default().checked()?);
        let mut body = with_role(new.r#box.checked()?).in_groups(new.groups.unwrap_or(1));
        body.responses = responses.ignoring(new.ignoring.unwrap_or(0));
        body.kind = new.kind.map_or(Ok(body.kind), |kind| kind.parse())?;
        Ok(self.0.insert(body)?.to_bits())
    }

    pub fn remove(&mut self, id: u64) -> Result {
        self.0.remove(self.known(id)?.0);
        Ok(())
    }

    #[wasm_bindgen(js_name = box)]
    pub fn aabb(&self, id: u64) -> Result<JsBox> {
        write(&PlainBox::of(self.known(id)?.1.aabb))
    }

    pub fn place(&mut self, id: u64, center: JsVec2) -> Result {
        Ok(self.0.place(self.known(id)?.0, point(center)?)?)
    }

    /// Moves a body with its own response. It pushes nothing.
    #[wasm_bindgen(js_name = move)]
    pub fn move_by(&mut self, grid: &Grid, id: u64, delta: JsVec2) -> Result<JsMoved> {
        let grid = grid.0.borrow();
        write_moved(&self.0.move_by(&grid, self.known(id)?.0, motion(delta)?)?, &grid)
    }

    /// Moves a body, and lets it push crates. Returns its new centre.
    pub fn walk(&mut self, grid: &Grid, id: u64, delta: JsVec2) -> Result<JsVec2> {
        write(
            &self.0.walk(&grid.0.borrow(), self.known(id)?.0, motion(delta)?)?.position.to_array(),
        )
    }

    /// Moves fixed bodies together. They carry and push others, and crush those that have no room.
    #[wasm_bindgen(unchecked_return_type = "{ body: bigint; by: bigint }[]")]
    pub fn drive(
        &mut self,
        grid: &Grid,
        #[wasm_bindgen(unchecked_param_type = "[bigint, Vec2][]")] moves: JsValue,
    ) -> Result<JsValue> {
        let moves: Vec<(u64, [f32; 2])> = read(moves, "a list of [id, [x, y]]")?;
        let known = |(id, delta)| Ok((self.known(id)?.0, delta));
        let moves = moves.into_iter().map(known).collect::<Result<Vec<_>>>()?;
        let crushes = self.0.drive(&grid.0.borrow(), moves)?;
        write(
            &crushes
                .map(|it| Crush { body: it.body.to_bits(), by: it.by.to_bits() })
                .collect::<Vec<_>>(),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "bigint[]")]
    pub fn overlapping(&self, shape: JsBox) -> Result<JsValue> {
        write(&self.0.overlapping(aabb(shape)?).map(BodyId::to_bits).collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(
        &self,
        grid: &Grid,
        origin: JsVec2,
        delta: JsVec2,
        without: Option<u64>,
    ) -> Result<JsContact> {
        let grid = grid.0.borrow();
        let mut space = self.0.space(&grid);
        if let Some(id) = without {
            space = space.without(self.known(id)?.0);
        }
        write(&space.cast_ray(point(origin)?, point(delta)?).map(Contact::from))
    }

    /// Those since the last call.
    #[wasm_bindgen(js_name = triggerEvents, unchecked_return_type = "{ trigger: bigint; body: bigint; entered: boolean }[]")]
    pub fn trigger_events(&mut self) -> Result<JsValue> {
        let events = self.0.trigger_events().map(|it| TriggerEvent {
            trigger: it.trigger.to_bits(),
            body: it.body.to_bits(),
            entered: it.entered,
        });
        write(&events.collect::<Vec<_>>())
    }
}
